"""Checks that a game keeps the promises of its class."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from . import _native
from ._answer import Answer
from ._calls import game_calls, partizan_calls
from ._game import Game, P, Partizan, Side


@dataclass(frozen=True, repr=False)
class Coverage(Answer):
    """The positions at which every hint was checked, and those too large to solve for that."""

    solved: int
    unsolved: int


def _check(
    check: Callable[[Any, Any], tuple[int, int]], calls: Any, start: Any, *sides: Side
) -> Coverage:
    """Runs one of the engine's checks, after one for a fault that Rust's types rule out."""
    (_, moves), (_, play) = calls.moves, calls.play
    for given in [(start, side) for side in sides] or [(start,)]:
        for move in islice(moves(*given), 1):
            if play(*given, move) != play(*given, move):
                raise ValueError(
                    f"the move {move!r:.60}, played twice, gives positions that are not equal\n"
                    "  hint: a position needs `__eq__` and `__hash__`, as a frozen dataclass has"
                )
    return Coverage(*check(calls, start))


def check_game(game: Game[P, Any], start: P) -> Coverage:
    """Compares a game's hints with a search of its bare rules, and equal positions with each other.

    It examines up to 20,000 positions near `start`, and those of 100 seeded random games. A fault
    is a `ValueError` that shows the first position at which it was found.
    """
    return _check(_native.check_game, game_calls(game), start)


def check_impartial(game: Game[P, Any], start: P) -> Coverage:
    """As `check_game`, and also checks `split` and the rules of normal play."""
    return _check(_native.check_impartial, game_calls(game), start)


def check_partizan(game: Partizan[P, Any], start: P) -> Coverage:
    """As `check_game`, for the hints of a partizan game."""
    return _check(_native.check_partizan, partizan_calls(game), start, *Side)
