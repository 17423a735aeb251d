"""The classes through which a game's rules reach the solvers."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from enum import StrEnum
from typing import Any, Generic, TypeVar

from ._values import Number, ValueLike

P = TypeVar("P", bound=Hashable)
M = TypeVar("M")

MOST_POINTS = 2**63 - 1


class Side(StrEnum):
    """A player of a partizan game. Each is equal to its name in lower case."""

    LEFT = "left"
    RIGHT = "right"


def _bytes_of(thing: Any, depth: int) -> int:
    # Python shares its small integers, its single characters and its constants.
    is_shared = (
        thing is None
        or (isinstance(thing, int) and -5 <= thing <= 256)
        or (isinstance(thing, str) and len(thing) <= 1)
    )
    if is_shared:
        return 0
    parts = (
        thing if isinstance(thing, tuple | frozenset) else getattr(thing, "__dict__", {}).values()
    )
    within = sum(_bytes_of(part, depth - 1) for part in parts) if depth > 0 else 0
    return sys.getsizeof(thing) + within


class Positions(Generic[P]):
    """The methods that games with and without sides share."""

    def position_bytes(self, position: P, /) -> bytes | None:
        """The position as bytes, which lets a search be kept in a checkpoint.

        Different positions must have different bytes, and the same ones in every run. For tuples of
        numbers and strings, `repr(position).encode()` will do; the order of a set may change.
        """
        return None

    def canonical(self, position: P, /) -> P:
        """Hint: one representative of the positions that have the same game tree."""
        return position

    def split(self, position: P, /) -> Iterable[P]:
        """Hint: independent parts whose sum is this position. `Negamax` does not use it."""
        return [position]

    def owned_bytes(self, position: P, /) -> int:
        """Hint: the memory that a position takes. It is asked of a sample, for the memory limit."""
        return _bytes_of(position, depth=2)


class Game(Positions[P], ABC, Generic[P, M]):
    """The rules of a two-player game with no chance and nothing hidden.

    `moves` and `play` make a game, in which whoever cannot move loses. A position is any hashable
    object, and says all that decides the rest of the game. A move is any object. Every method must
    give the same answer whenever it is asked the same question, and change nothing.

    A hint changes the time that a solver takes and never its answer, provided that it is true.
    `check_game` tests that.
    """

    @abstractmethod
    def moves(self, position: P, /) -> Iterable[M]:
        """Every legal move. The game is over when there are none."""

    @abstractmethod
    def play(self, position: P, move: M, /) -> P:
        """The position after one of the legal moves."""

    def payoff(self, position: P, /) -> int:
        """What a finished game is worth to the player who would move. Override it for draws."""
        return -1

    def reward(self, position: P, move: M, /) -> int:
        """Points that the mover banks at once, so that the score stays out of the position."""
        return 0

    def moves_again(self, position: P, move: M, /) -> bool:
        """Whether the mover also makes the next move."""
        return False

    def bounds(self, position: P, /) -> tuple[int, int]:
        """Hint: the least and the greatest that the value can be."""
        return -MOST_POINTS, MOST_POINTS

    def candidates(self, position: P, /) -> Iterable[M]:
        """Hint: the moves worth searching, best first, with an optimal one. Empty means all."""
        return ()

    def moves_left(self, position: P, margin: int, /) -> int | None:
        """Hint: how long every game from here lasts that the mover ends with this margin."""
        return None

    def position_count(self) -> int | None:
        """Hint: how many numbers `position_number` needs. A solver's memo is then an array."""
        return None

    def position_number(self, position: P, /) -> int | None:
        """Hint: a number below `position_count` that no other position has."""
        return None

    def difficulty(self, part: P, /) -> float:
        """Hint for `SpragueGrundy`: about how hard a part is. Easy options are tried first."""
        return sum(1 for _ in self.moves(part))


class Impartial(Game[P, M]):
    """A `Game` that promises no rewards, extra turns or draws, so that `solve` gives its nimber."""


class Misere(Game[P, M]):
    """A game with its aim reversed: whoever would have won loses, and every score changes sign."""

    def __init__(self, game: Game[P, M]) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"Misere takes an instance of a grundy.Game, not {game!r:.60}")
        self._game = game
        # What is the same in both is asked of the game directly, which spares a call each time.
        same = ("moves", "play", "moves_again", "canonical", "position_count", "position_number")
        vars(self).update({name: getattr(game, name) for name in (*same, "owned_bytes")})

    def moves(self, position: P, /) -> Iterable[M]:
        return self._game.moves(position)

    def play(self, position: P, move: M, /) -> P:
        return self._game.play(position, move)

    def payoff(self, position: P, /) -> int:
        return -self._game.payoff(position)

    def reward(self, position: P, move: M, /) -> int:
        return -self._game.reward(position, move)

    def moves_left(self, position: P, margin: int, /) -> int | None:
        return self._game.moves_left(position, -margin)

    def position_bytes(self, position: P, /) -> bytes | None:
        # One byte more than in normal play, so that neither can take the other's checkpoint.
        normal = self._game.position_bytes(position)
        return None if normal is None else normal + b"m"


class Partizan(Positions[P], ABC, Generic[P, M]):
    """The rules of a game in which each side has its own moves, and whoever cannot move loses.

    A position does not say who is to move, since in a sum one side may move in it twice running.
    `canonical` must not exchange the sides.
    """

    @abstractmethod
    def moves(self, position: P, side: Side, /) -> Iterable[M]:
        """Every legal move of `side`."""

    @abstractmethod
    def play(self, position: P, side: Side, move: M, /) -> P:
        """The position after one of the legal moves of `side`."""

    def bounds(self, position: P, /) -> tuple[Number, Number] | None:
        """Hint for `Decider`: two numbers between which the value lies, in the order of games."""
        return None

    def estimate(self, position: P, /) -> float | None:
        """Hint for `Decider`: about how many moves ahead Left is. A poor guess costs only time."""
        return None

    def known_value(self, part: P, /) -> ValueLike | None:
        """Hint: the value of a part, where a theorem gives it. Such a part is never searched."""
        return None
