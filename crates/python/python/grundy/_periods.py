"""Periods and misère quotients, with their proofs."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Unpack

from . import _native
from ._answer import Answer
from ._arguments import Path, Rule, Whole, heap_rule, optional_natural, optional_path
from ._limits import Limits, run


@dataclass(frozen=True, repr=False)
class Pattern(Answer):
    """A repetition that has held so far, and may yet fail."""

    preperiod: int
    period: int
    saltus: int


@dataclass(frozen=True, repr=False)
class Period(Answer):
    """What a search for a period found.

    If it is `proven`, the table repeats with `period` from the heap `preperiod` on, as the heaps up
    to `checked_to` show. If not, `reason` says why, and `apparent` is any pattern that it ends in.
    """

    proven: bool
    checked_to: int
    preperiod: int | None = None
    period: int | None = None
    saltus: int | None = None
    apparent: Pattern | None = None
    reason: str | None = None


@dataclass(frozen=True, repr=False)
class Growth(Answer):
    """The size of the quotient of the heaps up to one at which it grew."""

    heap: int
    order: int
    p_order: int


@dataclass(frozen=True, repr=False)
class Quotient(Answer):
    """A misère quotient: of all heaps if it is `proven`, and otherwise of those to `checked_to`.

    It has `order` elements, of which `p_order` are `losing`. `heaps[n]` is the element of a heap.
    """

    order: int
    p_order: int
    proven: bool
    checked_to: int
    generators: list[str]
    relations: list[str]
    losing: list[str]
    heaps: list[str]
    growth: list[Growth]
    preperiod: int | None = None
    period: int | None = None
    reason: str | None = None


def period(
    rule: Rule,
    *,
    limit: Whole | None = None,
    saltus: bool = False,
    outcomes: bool = False,
    misere: bool = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Period:
    """The least period of a rule's table. Look at `proven`: running out of time raises nothing.

    Args:
        rule: As for `table`.
        limit: The last heap to compute. Without it or a checkpoint, the time limit is 60 seconds.
        saltus: Let each period add a constant to the values.
        outcomes: Only wins and losses.
        misere: Whoever makes the last move loses.
        checkpoint: A file in which to save the work, and from which to resume it.
    """
    which = SimpleNamespace(
        misere=bool(misere), outcomes=bool(outcomes), checkpoint=optional_path(checkpoint)
    )
    last = optional_natural(limit, "the limit")
    found = _native.period(run(limits), heap_rule(rule), which, last, bool(saltus))
    if "apparent" in found:
        found["apparent"] = Pattern(**found["apparent"])
    return Period(**found)


def misere(
    rule: Rule,
    *,
    limit: Whole | None = None,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Quotient:
    """The misère quotient of a rule, and its period. The arguments are those of `period`."""
    last = optional_natural(limit, "the limit")
    found = _native.misere(run(limits), heap_rule(rule), last, optional_path(checkpoint))
    found["growth"] = [Growth(**step) for step in found["growth"]]
    return Quotient(**found)
