"""The generic solvers of a `Game`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, Unpack

from . import _native
from ._answer import Answer, Outcome
from ._arguments import Path
from ._calls import game_calls
from ._game import Game, M, P
from ._limits import Limits, run
from ._turns import Turns

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Work(Answer):
    """How often the moves of a position were searched, and how many positions are remembered."""

    nodes: int
    stored: int


class Kept(Generic[P]):
    """A solver that can keep its work in a file."""

    _solver: _native.Negamax | _native.SpragueGrundy | _native.Decider
    _file: tuple[str, P] | None = None
    _must_reopen = False

    def __init__(self) -> None:
        self._in_turn = Turns()

    def checkpoint(self, path: Path, start: P) -> int:
        """Keeps what it solves in a file from now on. Returns how many results the file had.

        The game must have `position_bytes`. The file serves for any position, but knows its game by
        a sample of play from `start`, so that must be the same each time. Use a new file after
        changing the rules. It is locked until the solver is dropped.
        """
        return self._in_turn(self._open, os.path.abspath(path), start)

    def work(self) -> Work:
        """The work done so far."""
        return Work(*self._in_turn(self._solver.work))

    def _open(self, path: str, start: P) -> int:
        self._solver.close_checkpoint()
        self._file, self._must_reopen = None, False
        results = self._solver.checkpoint(path, start)
        self._file = (path, start)
        return results

    def _ask(self, question: Callable[..., T], *arguments: Any) -> T:
        answer: T = self._in_turn(self._ask_with_file, question, *arguments)
        return answer

    def _ask_with_file(self, question: Callable[..., T], *arguments: Any) -> T:
        if self._file is None:
            return question(*arguments)
        if self._must_reopen:
            self._solver.checkpoint(*self._file)
            self._must_reopen = False
        try:
            return question(*arguments)
        except BaseException:
            # A traceback keeps this solver alive, as in a notebook, and another may need the file.
            self._solver.close_checkpoint()
            self._must_reopen = True
            raise


class Search(Kept[P], Generic[P, M]):
    """What `Negamax` and `SpragueGrundy` share."""

    _solver: _native.Negamax | _native.SpragueGrundy

    def outcome(self, position: P) -> Outcome:
        """Whether the player to move wins, which is often quicker to find than the exact value."""
        return self._ask(self._solver.outcome, position)

    def best_move(self, position: P) -> M | None:
        """The first optimal move in the order of `moves`, or `None` if the game is over."""
        move: M | None = self._ask(self._solver.best_move, position)
        return move

    def line(self, position: P) -> list[M]:
        """Perfect play to the end of the game: the best move of each position in turn."""
        return self._ask(self._solver.line, position)

    def distance(self, position: P) -> int | None:
        """The moves to the end, when the winner hurries and the loser delays. A draw has none."""
        return self._ask(self._solver.distance, position)

    def quickest_line(self, position: P) -> list[M]:
        """Perfect play that takes just the `distance`."""
        return self._ask(self._solver.quickest_line, position)


class Negamax(Search[P, M]):
    """Solves a `Game` with no cycles, by alpha-beta. It remembers positions between calls."""

    _solver: _native.Negamax

    def __init__(self, game: Game[P, M], **limits: Unpack[Limits]) -> None:
        super().__init__()
        self._solver = _native.Negamax(run(limits), game_calls(game))

    def value(self, position: P) -> int:
        """The margin that the player to move can force, from here on."""
        return self._ask(self._solver.value, position)

    def values(self, positions: Iterable[P]) -> list[int]:
        """The value of each position."""
        return self._ask(self._solver.values, list(positions))

    def move_values(self, position: P) -> list[tuple[M, int]]:
        """Every legal move, with the margin that the mover can force by making it."""
        return self._ask(self._solver.move_values, position)


class SpragueGrundy(Search[P, M]):
    """Finds the nimbers of a game in which whoever cannot move loses, and remembers them."""

    _solver: _native.SpragueGrundy

    def __init__(self, game: Game[P, M], **limits: Unpack[Limits]) -> None:
        super().__init__()
        self._solver = _native.SpragueGrundy(run(limits), game_calls(game))

    def nimber(self, position: P) -> int:
        """The Grundy value of a position."""
        return self._ask(self._solver.nimber, position)

    def nimbers(self, positions: Iterable[P]) -> list[int]:
        """The Grundy value of each position."""
        return self._ask(self._solver.nimbers, list(positions))

    def winning_moves(self, positions: Iterable[P]) -> list[tuple[int, M]]:
        """Every winning move in the sum of `positions`, with the place of the one that it is in."""
        return self._ask(self._solver.winning_moves, list(positions))
