"""Who wins a partizan sum, without its value."""

from dataclasses import dataclass
from typing import Unpack

from . import _native
from ._answer import Answer, OutcomeClass
from ._limits import Limits, run


@dataclass(frozen=True, repr=False)
class TermMove(Answer):
    """A move in the term of a sum at this place, counted from 0."""

    term: int
    move: str


@dataclass(frozen=True, repr=False)
class Winner(Answer):
    """Who wins, and the moves with which each side does if those were asked for."""

    outcome: OutcomeClass
    nodes: int
    left_moves: list[TermMove] | None = None
    right_moves: list[TermMove] | None = None


def winner(expression: str, *, moves: bool = False, **limits: Unpack[Limits]) -> Winner:
    """Who wins a sum such as "domineering(6x6) - 1". It reaches far beyond what `value` can."""
    found = _native.winner(run(limits), expression, bool(moves))
    for side in found.keys() & {"left_moves", "right_moves"}:
        found[side] = [TermMove(**move) for move in found[side]]
    return Winner(**found)
