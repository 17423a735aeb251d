"""Numbers and rules as people write them, in the forms that the engine takes."""

import operator
import os
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, SupportsIndex, TypeAlias

Whole: TypeAlias = SupportsIndex | float
"""An integer, or a float such as 1e6 that is exactly one."""

Path: TypeAlias = str | os.PathLike[str]

Rule: TypeAlias = str | Iterable[int] | Callable[..., Iterable[Any]]
"""A RULE of the command, the amounts that may be taken, or a function that lists what is left."""

TwoHeapRule: TypeAlias = Rule | Iterable[Iterable[int]]


def whole(number: Whole, what: str) -> int:
    """The integer that `number` is."""
    if isinstance(number, float):
        # 1e23 is whole, but it is not 10**23.
        if not number.is_integer() or Decimal(str(number)) != int(number):
            raise ValueError(f"{what} must be a whole number, and {number} is not exactly one")
        return int(number)
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {number!r:.40}") from None


def natural(number: Whole, what: str, bits: int | None = 64) -> int:
    """An integer that is not negative, and has at most so many bits."""
    integer = whole(number, what)
    if integer < 0:
        raise ValueError(f"{what} cannot be negative")
    if bits is not None and integer >> bits:
        raise ValueError(f"{what} must be below 2**{bits}")
    return integer


def optional_natural(number: Whole | None, what: str, bits: int = 64) -> int | None:
    return None if number is None else natural(number, what, bits)


def optional_path(path: Path | None) -> str | None:
    if path is not None and not isinstance(path, str | os.PathLike):
        raise TypeError(f"a checkpoint is the name of a file, not {path!r:.40}")
    return None if path is None else os.fspath(path)


def existing(path: Path) -> Path:
    """A file to be read. To the engine a wrong name is bad input, and to Python an `OSError`."""
    if path != "-":
        os.stat(path)
    return path


def rule_text(rule: str | Iterable[int]) -> str:
    if isinstance(rule, str):
        return rule
    if isinstance(rule, bytes) or not isinstance(rule, Iterable):
        raise TypeError(f"{rule!r:.40} is not a rule: write its text in quotes, as in '0.77'")
    if isinstance(rule, range) and rule and rule.step == 1 and rule.start > 0:
        return f"{rule.start}..{rule[-1]}"
    amounts = [natural(amount, "an amount to take") for amount in rule]
    if 0 in amounts:
        raise ValueError("an amount to take cannot be 0")
    # In braces, the one amount 4 cannot pass for a code.
    return "{" + ",".join(map(str, amounts)) + "}"


def two_heap_rule(rule: TwoHeapRule) -> str | tuple[str, Callable[..., Iterable[Any]]]:
    """As `heap_rule`, where each of a list's moves takes a pair of amounts."""
    if isinstance(rule, str | bytes) or not isinstance(rule, Iterable):
        return heap_rule(rule)
    vectors = []
    for move in rule:
        pair = tuple(move) if isinstance(move, Iterable) else ()
        if len(pair) != 2:
            raise ValueError(f"a move on two heaps takes a pair of amounts, not {move!r:.40}")
        vectors.append("({},{})".format(*(natural(amount, "an amount to take") for amount in pair)))
    return ",".join(vectors)


def heap_rule(rule: Rule) -> str | tuple[str, Callable[..., Iterable[Any]]]:
    """A rule's text, or a function with its name, which titles and checkpoints record."""
    if callable(rule):
        return f"function {getattr(rule, '__name__', type(rule).__name__)}", rule
    return rule_text(rule)
