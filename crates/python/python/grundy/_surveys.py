"""The period of every rule in a family."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from . import _native
from ._answer import Answer
from ._arguments import Path, Whole, existing, natural, optional_natural, optional_path, rule_text
from ._limits import Limits, run

if TYPE_CHECKING:
    from distributed import Client

Family: TypeAlias = str | Iterable[str | Iterable[int]]


@dataclass(frozen=True, repr=False)
class SurveyRow(Answer):
    """A rule, and what `period` finds for it."""

    rule: str
    proven: bool
    checked_to: int
    preperiod: int | None = None
    period: int | None = None


@dataclass(frozen=True, repr=False)
class SurveySummary(Answer):
    """How many rules there are and how many are proven, the longest period, and two sums."""

    rules: int
    proven: int
    longest: int
    periods: int
    preperiods: int


def _family(
    family: Family, digits: Whole | None, max_move: Whole | None, size: Whole | None
) -> SimpleNamespace:
    numbers = {"digits": digits, "max_move": max_move, "size": size}
    takes = {"octal": ["digits"], "subtraction": ["max_move", "size"]}
    rules, allowed = [], []
    if not isinstance(family, str):
        rules = [rule_text(rule) for rule in family]
    elif family not in takes:
        raise ValueError(
            f"a family is 'octal', 'subtraction' or a list of rules, not {family!r:.40}"
        )
    else:
        allowed = takes[family]
        if numbers[allowed[0]] is None:
            raise ValueError(f"a survey of {family} games needs `{allowed[0]}`")
    for name, number in numbers.items():
        if number is not None and name not in allowed:
            raise ValueError(f"`{name}` is for another family of rules")
    checked = {name: optional_natural(number, name, bits=32) for name, number in numbers.items()}
    return SimpleNamespace(rules=rules, **checked)


def _answer(
    rows: list[Any], totals: dict[str, int], summary: bool
) -> list[SurveyRow] | SurveySummary:
    return SurveySummary(**totals) if summary else [SurveyRow(*row[1:]) for row in rows]


def _refuse_both(records: bool, summary: bool) -> None:
    if records and summary:
        raise ValueError("ask for `records` or for a `summary`, not both")


@overload
def survey(
    family: Family,
    *,
    digits: Whole | None = None,
    max_move: Whole | None = None,
    size: Whole | None = None,
    limit: Whole | None = None,
    records: bool = False,
    summary: Literal[False] = False,
    checkpoint: Path | None = None,
    client: Client | None = None,
    shards: Whole | None = None,
    shard: tuple[Whole, Whole] | None = None,
    **limits: Unpack[Limits],
) -> list[SurveyRow]: ...
@overload
def survey(
    family: Family,
    *,
    digits: Whole | None = None,
    max_move: Whole | None = None,
    size: Whole | None = None,
    limit: Whole | None = None,
    summary: Literal[True],
    checkpoint: Path | None = None,
    client: Client | None = None,
    shards: Whole | None = None,
    shard: tuple[Whole, Whole] | None = None,
    **limits: Unpack[Limits],
) -> SurveySummary: ...
@overload
def survey(
    family: Family,
    *,
    digits: Whole | None = None,
    max_move: Whole | None = None,
    size: Whole | None = None,
    limit: Whole | None = None,
    records: bool = False,
    summary: bool = False,
    checkpoint: Path | None = None,
    client: Client | None = None,
    shards: Whole | None = None,
    shard: tuple[Whole, Whole] | None = None,
    **limits: Unpack[Limits],
) -> list[SurveyRow] | SurveySummary: ...
def survey(
    family: Family,
    *,
    digits: Whole | None = None,
    max_move: Whole | None = None,
    size: Whole | None = None,
    limit: Whole | None = None,
    records: bool = False,
    summary: bool = False,
    checkpoint: Path | None = None,
    client: Client | None = None,
    shards: Whole | None = None,
    shard: tuple[Whole, Whole] | None = None,
    **limits: Unpack[Limits],
) -> list[SurveyRow] | SurveySummary:
    """A row for each rule of a family, in a fixed order.

    Args:
        family: "octal", "subtraction", or a list of rules.
        digits: For "octal", the most digits of a code.
        max_move: For "subtraction", the largest move of a set.
        size: For "subtraction", only the sets of this many moves.
        limit: The last heap to compute; by default 10**8 for "subtraction" and otherwise 2**16.
        records: Only each rule whose period is longer than all before it.
        summary: A few figures in place of the rows.
        checkpoint: A file in which to keep the rows. With a client it is a folder, for a file for
            each shard, and every worker must be able to reach it.
        client: A `dask.distributed` client, whose workers then do the work. `threads` and `memory`
            are for each of their tasks.
        shards: How many tasks to make for the client; by default 64, or more for a huge family.
        shard: A pair (i, n), for only the i-th of n parts of the family, counted from 1.
    """
    checkpoint = optional_path(checkpoint)
    if shard is not None and client is not None:
        raise ValueError("a `client` runs every shard, so it cannot go with `shard`")
    _refuse_both(records, summary)
    request = SimpleNamespace(
        family=_family(family, digits, max_move, size),
        limit=optional_natural(limit, "the limit"),
        records=bool(records),
        summary=bool(summary),
    )
    job = run(limits)
    here = job if client is None else run({})
    count = _native.rule_count(here, request.family, request.records, request.summary)
    if client is not None:
        from ._cluster import spread

        tasks = optional_natural(shards, "shards")
        return _answer(*spread(client, request, count, tasks, checkpoint, limits), summary)
    if shards is not None:
        raise ValueError("`shards` goes with a `client`")
    part = None
    if shard is not None:
        number, parts = shard
        part = (natural(number, "a shard's number", 32), natural(parts, "the number of shards", 32))
    return _answer(*_native.survey(job, request, part, checkpoint), summary)


@overload
def merge_shards(
    files: Iterable[Path],
    *,
    records: bool = False,
    summary: Literal[False] = False,
    **limits: Unpack[Limits],
) -> list[SurveyRow]: ...
@overload
def merge_shards(
    files: Iterable[Path], *, summary: Literal[True], **limits: Unpack[Limits]
) -> SurveySummary: ...
@overload
def merge_shards(
    files: Iterable[Path], *, records: bool = False, summary: bool = False, **limits: Unpack[Limits]
) -> list[SurveyRow] | SurveySummary: ...
def merge_shards(
    files: Iterable[Path], *, records: bool = False, summary: bool = False, **limits: Unpack[Limits]
) -> list[SurveyRow] | SurveySummary:
    """As `survey`, from the files that `grundy survey --shard` wrote: all of them, each whole."""
    _refuse_both(records, summary)
    paths = [*map(existing, [files] if isinstance(files, str | os.PathLike) else files)]
    if not paths:
        raise ValueError("there are no files to merge")
    return _answer(*_native.merge(run(limits), paths, bool(records), bool(summary)), summary)
