"""Who wins a sum of heaps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from . import _native
from ._answer import Answer, Outcome
from ._arguments import Rule, Whole, heap_rule, natural
from ._limits import Limits, run


@dataclass(frozen=True, repr=False)
class HeapMove(Answer):
    """In the heap at the place `heap`, counted from 0, leave heaps of the sizes `leaves`."""

    heap: int
    leaves: list[int]


@dataclass(frozen=True, repr=False)
class HeapSum(Answer):
    """The outcome for the mover, the nimber in normal play, and up to 100 winning moves."""

    outcome: Outcome
    grundy: int | None
    winning_moves: list[HeapMove]
    more_moves: bool


def heaps(
    rule: Rule, sizes: Iterable[Whole], *, misere: bool = False, **limits: Unpack[Limits]
) -> HeapSum:
    """Who wins heaps of these sizes, which may be integers of any length, and with which moves.

    In misère play, or with a heap above 2**32, the time limit is 60 seconds unless one is given.
    """
    checked = [natural(size, "the size of a heap", bits=None) for size in sizes]
    outcome, nimber, moves, more = _native.heaps(
        run(limits), heap_rule(rule), checked, bool(misere)
    )
    return HeapSum(outcome, nimber, [HeapMove(*move) for move in moves], more)
