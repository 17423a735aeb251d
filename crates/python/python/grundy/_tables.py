"""Tables of one heap and of two."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal, TypeAlias, Unpack, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answer import Answer
from ._arguments import (
    Path,
    Rule,
    TwoHeapRule,
    Whole,
    heap_rule,
    natural,
    optional_path,
    two_heap_rule,
)
from ._limits import Limits, run

Array: TypeAlias = NDArray[np.integer[Any]]
Corner: TypeAlias = tuple[Whole, Whole] | list[int]


class _Drawn(Answer):
    """An answer that has an array of values, and a picture of them."""

    title: str
    values: Array

    def svg(self) -> str:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.svg()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __eq__(self, other: Any) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(np.array_equal(mine, vars(other)[name]) for name, mine in vars(self).items())

    def __repr__(self) -> str:
        shown = np.array2string(self.values, threshold=200, edgeitems=6, max_line_width=100)
        return f"{self.title}:\n{shown}"


@dataclass(frozen=True, eq=False, repr=False)
class Table(_Drawn):
    """The values of one heap of each size. In a notebook it draws itself.

    `values[i]` is for the heap `start + i`. If a pattern was proven on the way, the table repeats
    with that `period` from the heap `preperiod` on, and each repetition adds `saltus`.
    """

    title: str
    values: Array
    start: int
    preperiod: int | None = None
    period: int | None = None
    saltus: int | None = None

    def svg(self) -> str:
        """Value against heap, as the text of an SVG file."""
        pattern = None
        if self.preperiod is not None and self.period is not None:
            pattern = (self.preperiod, self.period, self.saltus or 0)
        return _native.draw_table(self.title, self.start, _unsigned(self.values), pattern)

    def __repr__(self) -> str:
        if self.period is None:
            return super().__repr__()
        rise = f" and saltus {self.saltus}" if self.saltus else ""
        repeats = f"It repeats with period {self.period}{rise} from heap {self.preperiod} on."
        return f"{super().__repr__()}\n{repeats}"


@dataclass(frozen=True, eq=False, repr=False)
class TwoHeapTable(_Drawn):
    """`values[a, b]` is for heaps of a and b. In a notebook it draws itself."""

    title: str
    values: Array
    outcomes: bool

    def svg(self) -> str:
        """A map of the values beside one of the losses, as the text of an SVG file."""
        cells = _unsigned(self.values).reshape(-1)
        return _native.draw_grid(self.title, cells, self.values.shape[1], self.outcomes)


@dataclass(frozen=True, repr=False)
class Summary(Answer):
    """A table in a few numbers. `max_at` is the first heap, or pair of heaps, that has `max`."""

    sum: int
    zeros: int
    max: int
    max_at: int | tuple[int, int]
    last: int
    rare_mask: int | None = None
    rare_flipped_at_parity: int | None = None
    rare_count: int | None = None
    rare_last: int | None = None


@dataclass(frozen=True, repr=False)
class Genus(Answer):
    """A heap's nimber, and its misère values beside 0, 1, 2… Nim heaps of 2. `str` gives `text`."""

    nimber: int
    misere: list[int]
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class GenusTable(Answer):
    """`genus[i]` is for the heap `start + i`."""

    genus: list[Genus]
    start: int


def _unsigned(values: Array) -> Array:
    return np.ascontiguousarray(values).view(f"u{values.itemsize}")


def _signed(values: Array) -> Array:
    """The same memory as signed numbers, whose differences cannot wrap, wherever they fit."""
    if values.itemsize == 4 or int(values.max()) < 1 << 63:
        values = values.view(f"i{values.itemsize}")
    values.flags.writeable = False
    return values


@overload
def table(
    rule: Rule,
    to: Whole,
    *,
    start: Whole = 0,
    outcomes: bool = False,
    misere: bool = False,
    summary: Literal[False] = False,
    genus: Literal[False] = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Table: ...
@overload
def table(
    rule: TwoHeapRule,
    to: Corner,
    *,
    outcomes: bool = False,
    misere: bool = False,
    summary: Literal[False] = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> TwoHeapTable: ...
@overload
def table(
    rule: TwoHeapRule,
    to: Whole | Corner,
    *,
    start: Whole = 0,
    outcomes: bool = False,
    misere: bool = False,
    summary: Literal[True],
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Summary: ...
@overload
def table(
    rule: Rule, to: Whole, *, start: Whole = 0, genus: Literal[True], **limits: Unpack[Limits]
) -> GenusTable: ...
@overload
def table(
    rule: TwoHeapRule,
    to: Whole | Corner,
    *,
    start: Whole = 0,
    outcomes: bool = False,
    misere: bool = False,
    summary: bool = False,
    genus: bool = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Table | TwoHeapTable | Summary | GenusTable: ...
def table(
    rule: TwoHeapRule,
    to: Whole | Corner,
    *,
    start: Whole = 0,
    outcomes: bool = False,
    misere: bool = False,
    summary: bool = False,
    genus: bool = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Table | TwoHeapTable | Summary | GenusTable:
    """The Grundy values of the heaps from `start` to `to`, both included.

    Args:
        rule: Text such as "1,4,5", "0.77" or "take 1..n/2"; the amounts that may be taken; or a
            function that lists, for a heap, the heaps that each move leaves.
        to: The last heap. A pair makes it a table of two heaps, whose rule is text such as
            "wythoff"; the pairs of amounts that may be taken; or a function that lists, for two
            heaps, the pair that each move leaves.
        start: The first heap.
        outcomes: Only wins (1) and losses (0).
        misere: Whoever makes the last move loses.
        summary: A few figures in place of the values, which then need not fit in memory.
        genus: Each heap's genus in place of its value.
        checkpoint: A file in which to save the work, and from which to resume it.
    """
    job = run(limits)
    which = SimpleNamespace(
        misere=bool(misere), outcomes=bool(outcomes), checkpoint=optional_path(checkpoint)
    )
    if isinstance(to, tuple | list):
        if len(to) != 2:
            raise ValueError("a table ends at one heap, or at a pair of them")
        if start != 0 or genus:
            raise ValueError("`start` and `genus` are for a table of one heap")
        given = two_heap_rule(rule)
        corner = (natural(to[0], "the last heap"), natural(to[1], "the last heap"))
        if summary:
            return Summary(**_native.grid_summary(job, given, which, corner))
        title, values = _native.grid(job, given, which, corner)
        return TwoHeapTable(title, _signed(values).reshape(-1, corner[1] + 1), which.outcomes)

    given = heap_rule(cast(Rule, rule))
    first, last = natural(start, "the first heap"), natural(to, "the last heap")
    if first > last:
        raise ValueError(f"the first heap, {first}, is beyond the last, {last}")
    if genus:
        if summary or outcomes or checkpoint is not None:
            raise ValueError("`genus` cannot go with `summary`, `outcomes` or `checkpoint`")
        return GenusTable([Genus(*each) for each in _native.genus(job, given, first, last)], first)
    if summary:
        return Summary(**_native.summary(job, given, which, first, last))
    title, values, pattern = _native.table(job, given, which, first, last)
    return Table(f"{title}, heaps {first} to {last}", _signed(values), first, *pattern or ())
