"""Pots of gold."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answer import Answer
from ._arguments import Whole, natural, whole
from ._limits import Limits, run


@dataclass(frozen=True, repr=False)
class Turn(Answer):
    """Player 1 or 2 takes `count` pots from an `end`. The leftmost is at `index` in the row."""

    player: int
    end: Literal["left", "right"]
    index: int
    count: int
    coins: int


@dataclass(frozen=True, repr=False)
class Pots(Answer):
    """Each player's coins after perfect play, and a `line` of such play."""

    first: int
    second: int
    line: list[Turn] | None = None


def _row(coins: Iterable[Whole]) -> NDArray[np.int64]:
    if type(coins) is np.ndarray and coins.ndim == 1 and np.can_cast(coins.dtype, np.int64):
        return np.require(coins, np.int64, ["CONTIGUOUS", "ALIGNED"])
    try:
        return np.fromiter((whole(pot, "the coins in a pot") for pot in coins), np.int64)
    except OverflowError:
        raise ValueError("the coins in a pot must fit in 64 bits, with their sign") from None


def pots(
    coins: Iterable[Whole],
    *,
    take: Whole = 1,
    one_end: bool = False,
    circle: bool = False,
    line: bool = True,
    **limits: Unpack[Limits],
) -> Pots:
    """Two players take turns to take pots from an end of a row, to finish with the most coins.

    Args:
        coins: The coins in each pot, as a list or an array.
        take: A turn takes from 1 to this many pots from one end.
        one_end: Pots come from the left end only.
        circle: The pots stand in a circle, so the first one taken may be any.
        line: Whether to list the turns, which for millions of pots takes most of the time.
    """
    rules = (natural(take, "take"), bool(one_end), bool(circle))
    first, second, turns = _native.pots(run(limits), _row(coins), *rules, bool(line))
    return Pots(first, second, None if turns is None else [Turn(*turn) for turn in turns])
