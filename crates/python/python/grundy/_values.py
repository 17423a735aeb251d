"""Values of partizan games."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._answer import Answer, OutcomeClass
from ._limits import Limits, run

Number: TypeAlias = int | Fraction | float
Order: TypeAlias = Literal["less", "equal", "greater", "confused"]

# A numerator, and the exponent of the power of two that it is over.
Ratio: TypeAlias = tuple[int, int]


def ratio(number: Number) -> Ratio:
    """A number of the theory is an integer over a power of two."""
    if not isinstance(number, Rational | float):
        raise TypeError(f"{number!r:.40} is not a number")
    exact: Any = number
    if isinstance(number, float):
        # One with many bits stands for its digits, so that 0.1 is not taken for its neighbour.
        has_few_bits = (math.frexp(number)[0] * 2**32).is_integer()
        exact = Fraction(number) if has_few_bits else Fraction(str(number))
    numerator, denominator = int(exact.numerator), int(exact.denominator)
    if denominator.bit_count() > 1:
        raise ValueError(f"{number} is not a short game: its denominator is not a power of two")
    if numerator.bit_length() > 127:
        raise OverflowError("the number is too large to hold exactly")
    return numerator, denominator.bit_length() - 1


def _fraction(ratio: Ratio) -> Fraction:
    return Fraction(ratio[0], 1 << ratio[1])


class Value:
    """The canonical form of a short game, as `value` makes it.

    Values add, subtract and compare, with each other and with integers and fractions. The order is
    partial: if two are confused, as `*` and 0 are, then `<`, `==` and `>` are all false.
    """

    __slots__ = ("_form",)
    _form: _native.Form

    def __init__(self, *arguments: Any) -> None:
        raise TypeError("make a Value with grundy.value() or Value.of_options()")

    @staticmethod
    def of_options(left: Iterable[ValueLike], right: Iterable[ValueLike]) -> Value:
        """The value of `{left | right}`."""
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("each side's options are a list")
        return wrap(_native.Form.of_options([*map(form_of, left)], [*map(form_of, right)]))

    @property
    def value(self) -> str:
        """Its notation, which `str` also gives, or the words `too long to print`."""
        return self._form.text()

    @property
    def outcome(self) -> OutcomeClass:
        """Who wins: "left", "right", "first" or "second"."""
        return self._form.winner()

    @property
    def mean(self) -> Fraction:
        """What each of many copies is worth."""
        return _fraction(self._form.thermograph()[0])

    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move."""
        return _fraction(self._form.thermograph()[1])

    @property
    def left_stop(self) -> Fraction:
        """The number at which play stops if Left begins."""
        return _fraction(self._form.stop("left"))

    @property
    def right_stop(self) -> Fraction:
        """The number at which play stops if Right begins."""
        return _fraction(self._form.stop("right"))

    @property
    def birthday(self) -> int:
        """The height of its game tree."""
        return self._form.birthday()

    @property
    def left_options(self) -> list[Value]:
        """Left's canonical options, in no particular order."""
        return [wrap(form) for form in self._form.options("left")]

    @property
    def right_options(self) -> list[Value]:
        """Right's canonical options, in no particular order."""
        return [wrap(form) for form in self._form.options("right")]

    @property
    def thermograph(self) -> Thermograph:
        """How its stops change as each move is taxed."""
        walls = self._form.thermograph()[2]
        left, right = ([(_fraction(tax), _fraction(stop)) for tax, stop in wall] for wall in walls)
        return Thermograph(self, left, right)

    def cooled(self, by: Number) -> Value:
        """The game with a tax of `by`, at least 0, on each move."""
        return wrap(self._form.cooled(ratio(by)))

    def heated(self, by: ValueLike) -> Value:
        """The game in which whoever moves gains `by`, until a number is reached."""
        return wrap(self._form.heated(form_of(by)))

    def reduced(self) -> Value:
        """The simplest game that differs from it by an infinitesimal."""
        return wrap(self._form.reduced())

    def atomic_weight(self) -> Value:
        """About how many ups an all-small game is worth."""
        return wrap(self._form.atomic_weight())

    def __add__(self, other: Value | Number) -> Value:
        if not _is_operand(other):
            return NotImplemented
        return wrap(self._form.plus(form_of(other)))

    __radd__ = __add__

    def __sub__(self, other: Value | Number) -> Value:
        if not _is_operand(other):
            return NotImplemented
        return wrap(self._form.minus(form_of(other)))

    def __rsub__(self, other: Number) -> Value:
        return -self + other if _is_operand(other) else NotImplemented

    def __mul__(self, copies: int) -> Value:
        """The sum of so many copies."""
        if not isinstance(copies, int):
            return NotImplemented
        total = value(0)
        for bit in f"{abs(copies):b}":
            total += total + self if bit == "1" else total
        return -total if copies < 0 else total

    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return wrap(self._form.negative())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return compare(self, other) == "equal"
        if not _is_operand(other):
            return NotImplemented
        number = self._form.number()
        return number is not None and _fraction(number) == other

    def __lt__(self, other: Value | Number) -> bool:
        return compare(self, other) == "less" if _is_operand(other) else NotImplemented

    def __le__(self, other: Value | Number) -> bool:
        return compare(self, other) in ("less", "equal") if _is_operand(other) else NotImplemented

    def __gt__(self, other: Value | Number) -> bool:
        return compare(other, self) == "less" if _is_operand(other) else NotImplemented

    def __ge__(self, other: Value | Number) -> bool:
        return compare(other, self) in ("less", "equal") if _is_operand(other) else NotImplemented

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:
        number = self._form.number()
        return self._form.fingerprint() if number is None else hash(_fraction(number))

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"value({self.value!r})"

    def __getstate__(self) -> list[Any]:
        return self._form.lines()

    def __setstate__(self, lines: list[Any]) -> None:
        self._form = _native.Form.of_lines(lines)


ValueLike: TypeAlias = Value | Number | str


@dataclass(frozen=True, repr=False)
class Thermograph(Answer):
    """The corners of each wall as (temperature, stop), up to the mast. It draws itself."""

    game: Value
    left_wall: list[tuple[Fraction, Fraction]]
    right_wall: list[tuple[Fraction, Fraction]]

    def svg(self) -> str:
        """The picture, as the text of an SVG file."""
        return form_of(self.game).draw()

    def _repr_svg_(self) -> str:
        return self.svg()


def _is_operand(other: object) -> bool:
    # Text is not, so that `==` never has an expression to work out.
    return isinstance(other, Value | Rational | float)


def wrap(form: _native.Form) -> Value:
    made = Value.__new__(Value)
    made._form = form
    return made


def form_of(game: ValueLike) -> _native.Form:
    if isinstance(game, Value):
        return game._form
    if isinstance(game, str):
        return _native.Form.read(run({}), game)
    return _native.Form.of_number(ratio(game))


def value(expression: ValueLike, **limits: Unpack[Limits]) -> Value:
    """The value of a number, or of an expression such as "{3|1} + ^*" or "domineering(4x4)"."""
    job = run(limits)
    if isinstance(expression, str):
        return wrap(_native.Form.read(job, expression))
    return wrap(form_of(expression))


def compare(a: ValueLike, b: ValueLike, **limits: Unpack[Limits]) -> Order:
    """How one game stands to another: "less", "equal", "greater" or "confused"."""
    if limits:
        a, b = value(a, **limits), value(b, **limits)
    return form_of(a).order(form_of(b))
