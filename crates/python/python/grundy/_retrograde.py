"""Solving a game backwards from its ends, which allows cycles."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Unpack

from . import _native
from ._answer import Answer, Outcome
from ._calls import game_calls
from ._game import Game, M, P
from ._limits import Limits, run
from ._turns import Turns


@dataclass(frozen=True, repr=False)
class Fate(Answer):
    """The outcome for the player to move, and the moves to the end. A draw has no distance."""

    outcome: Outcome
    distance: int | None


@dataclass
class _Unpickled:
    """Answers as the engine's analysis does, from each position's fate and best move."""

    rows: dict[Any, tuple[tuple[Outcome, int | None], Any]]

    def count(self) -> int:
        return len(self.rows)

    def positions(self) -> list[Any]:
        return list(self.rows)

    def fate(self, position: Any) -> tuple[Outcome, int | None] | None:
        return self.rows[position][0] if position in self.rows else None

    def best_move(self, position: Any) -> Any:
        return self.rows[position][1]


class Analysis(Mapping[P, Fate], Generic[P, M]):
    """A mapping from each position that `Retrograde` reached to its `Fate`.

    Its pickle leaves the game out, and so knows each position only in its `canonical` form.
    """

    def __init__(self, analysis: _native.Analysis) -> None:
        self._analysis: _native.Analysis | _Unpickled = analysis
        self._in_turn = Turns()

    def __getitem__(self, position: P) -> Fate:
        fate = self._in_turn(self._analysis.fate, position)
        if fate is None:
            raise KeyError(position)
        return Fate(*fate)

    def __iter__(self) -> Iterator[P]:
        return iter(self._in_turn(self._analysis.positions))

    def __len__(self) -> int:
        return self._in_turn(self._analysis.count)

    def __getstate__(self) -> dict[str, Any]:
        fates = self.items()
        return {
            "rows": {it: ((fate.outcome, fate.distance), self.best_move(it)) for it, fate in fates}
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._analysis = _Unpickled(state["rows"])
        self._in_turn = Turns()

    def __repr__(self) -> str:
        return f"<Analysis of {len(self)} positions>"

    def best_move(self, position: P) -> M | None:
        """The first move that wins soonest, holds the draw or loses latest. `None` at the end."""
        if position not in self:
            raise KeyError(position)
        move: M | None = self._in_turn(self._analysis.best_move, position)
        return move


class Retrograde(Generic[P, M]):
    """Solves a `Game` that may have cycles, and has no rewards. Endless play is a draw."""

    def __init__(self, game: Game[P, M], **limits: Unpack[Limits]) -> None:
        self._calls = game_calls(game)
        self._limits = limits

    def analyse(self, starts: Iterable[P]) -> Analysis[P, M]:
        """Solves every position that can be reached from any in the list `starts`."""
        return Analysis(_native.Analysis(run(self._limits), self._calls, list(starts)))
