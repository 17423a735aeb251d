"""The solvers of a `Partizan` game.

Each question about a side is about the sum of a position and of other games, of any rules, that are
worth `others` together.
"""

from __future__ import annotations

from typing import Generic, Unpack

from . import _native
from ._answer import OutcomeClass
from ._calls import partizan_calls
from ._game import M, P, Partizan, Side
from ._limits import Limits, run
from ._solvers import Kept, Work
from ._turns import Turns
from ._values import Value, ValueLike, form_of, wrap


class Evaluator(Generic[P, M]):
    """Finds the values of a partizan game, and remembers them between calls."""

    def __init__(self, game: Partizan[P, M], **limits: Unpack[Limits]) -> None:
        self._in_turn = Turns()
        self._solver = _native.Evaluator(run(limits), partizan_calls(game))

    def value(self, position: P) -> Value:
        """The canonical form of a position."""
        return wrap(self._in_turn(self._solver.value, position))

    def winning_moves(self, position: P, side: Side | str, others: ValueLike = 0) -> list[M]:
        """The moves in `position` with which `side` wins its sum with `others`."""
        return self._in_turn(self._solver.winning_moves, position, side, form_of(others))

    def work(self) -> Work:
        """The work done so far."""
        return Work(*self._in_turn(self._solver.work))


class Decider(Kept[P], Generic[P, M]):
    """Finds who wins a partizan game without its value, and so reaches far larger positions."""

    _solver: _native.Decider

    def __init__(self, game: Partizan[P, M], **limits: Unpack[Limits]) -> None:
        super().__init__()
        self._solver = _native.Decider(run(limits), partizan_calls(game))

    def winner(self, position: P, others: ValueLike = 0) -> OutcomeClass:
        """Who wins the sum of `position` and `others`: "left", "right", "first" or "second"."""
        return self._ask(self._solver.winner, position, form_of(others))

    def wins(self, position: P, side: Side | str, others: ValueLike = 0) -> bool:
        """Whether `side` wins by moving first."""
        return self._ask(self._solver.wins, position, side, form_of(others))

    def winning_move(self, position: P, side: Side | str, others: ValueLike = 0) -> M | None:
        """A move in `position` with which `side` wins, if there is one."""
        move: M | None = self._ask(self._solver.winning_move, position, side, form_of(others))
        return move

    def winning_moves(self, position: P, side: Side | str, others: ValueLike = 0) -> list[M]:
        """Every move in `position` with which `side` wins."""
        return self._ask(self._solver.winning_moves, position, side, form_of(others))
