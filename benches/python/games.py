"""Games as a Python programmer might write them, with no hints."""

import math
import random
from collections.abc import Iterable

import grundy

Rows = tuple[int, ...]
Square = tuple[int, int]


class Chomp(grundy.Game[Rows, Square]):
    """A position is the length of each row. The poisoned square is never eaten."""

    def moves(self, rows: Rows) -> Iterable[Square]:
        return [(r, c) for r, length in enumerate(rows) for c in range(length) if r or c]

    def play(self, rows: Rows, bite: Square) -> Rows:
        r, c = bite
        return rows[:r] + tuple(min(length, c) for length in rows[r:])


class Squares(grundy.Game[int, int]):
    def moves(self, stones: int) -> Iterable[int]:
        return [k * k for k in range(1, math.isqrt(stones) + 1)]

    def play(self, stones: int, taken: int) -> int:
        return stones - taken


class Nim(grundy.Game[Rows, Square]):
    def moves(self, heaps: Rows) -> Iterable[Square]:
        return [(place, left) for place, heap in enumerate(heaps) for left in range(heap)]

    def play(self, heaps: Rows, move: Square) -> Rows:
        place, left = move
        return (*heaps[:place], left, *heaps[place + 1 :])


class InARow(grundy.Game[Square, int]):
    """Tic-tac-toe or, with gravity, Connect Four. A position is each player's bits, mover first."""

    def __init__(self, rows: int, columns: int, length: int, gravity: bool) -> None:
        self.squares = [1 << square for square in range(rows * columns)]
        self.floor = (1 << columns) - 1 if gravity else -1
        self.columns = columns
        self.lines = [
            sum(1 << (r + i * down) * columns + c + i * across for i in range(length))
            for r in range(rows)
            for c in range(columns)
            for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
            if r + (length - 1) * down < rows and 0 <= c + (length - 1) * across < columns
        ]

    def has_line(self, stones: int) -> bool:
        return any(stones & line == line for line in self.lines)

    def moves(self, position: Square) -> Iterable[int]:
        mine, theirs = position
        if self.has_line(theirs):
            return []
        free = (self.floor | (mine | theirs) << self.columns) & ~(mine | theirs)
        return [square for square in self.squares if square & free]

    def play(self, position: Square, square: int) -> Square:
        return position[1], position[0] | square

    def payoff(self, position: Square) -> int:
        return -1 if self.has_line(position[1]) else 0


class Domineering(grundy.Game[Square, int]):
    """A position is the filled squares, and the side to move."""

    def __init__(self, rows: int, columns: int) -> None:
        squares = range(rows * columns)
        self.dominoes = [
            [(1 | 1 << columns) << square for square in squares[:-columns]],
            [3 << square for square in squares if (square + 1) % columns],
        ]

    def moves(self, position: Square) -> Iterable[int]:
        filled, side = position
        return [domino for domino in self.dominoes[side] if not domino & filled]

    def play(self, position: Square, domino: int) -> Square:
        return position[0] | domino, 1 - position[1]


class Coins(grundy.Game[Square, int]):
    """Take a coin from either end of a row, and keep it."""

    def __init__(self, count: int) -> None:
        self.coins = random.Random(1).choices(range(1, 100), k=count)

    def moves(self, ends: Square) -> Iterable[int]:
        return [ends[0], ends[1] - 1] if ends[0] < ends[1] else []

    def play(self, ends: Square, place: int) -> Square:
        return (place + 1, ends[1]) if place == ends[0] else (ends[0], place)

    def reward(self, ends: Square, place: int) -> int:
        return self.coins[place]

    def payoff(self, ends: Square) -> int:
        return 0
