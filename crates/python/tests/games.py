"""Games for the tests, and the plain recursions that their answers are held against."""

import functools
import math
import random

import grundy


class Squares(grundy.Impartial):
    def moves(self, stones):
        return [k * k for k in range(1, math.isqrt(stones) + 1)]

    def play(self, stones, taken):
        return stones - taken


class Chomp(grundy.Impartial):
    def moves(self, rows):
        return ((r, c) for r, length in enumerate(rows) for c in range(length) if r or c)

    def play(self, rows, bite):
        r, c = bite
        return rows[:r] + tuple(min(length, c) for length in rows[r:])

    def position_bytes(self, rows):
        return bytes(rows)


class Kayles(grundy.Impartial):
    """A position is a tuple of rows. A move is a list, which has no hash."""

    def moves(self, rows):
        for place, row in enumerate(rows):
            for taken in (1, 2):
                for left in range(row - taken + 1):
                    yield [place, left, row - taken - left]

    def play(self, rows, move):
        place, *left = move
        return (*rows[:place], *left, *rows[place + 1 :])

    def canonical(self, rows):
        return tuple(sorted(row for row in rows if row))

    def split(self, rows):
        return [(row,) for row in rows]


class TicTacToe(grundy.Game):
    LINES = ("012", "345", "678", "036", "147", "258", "048", "246")

    def has_line(self, board):
        return any({board[int(i)] for i in line} in ({"x"}, {"o"}) for line in self.LINES)

    def moves(self, board):
        return [] if self.has_line(board) else [i for i in range(9) if board[i] == "."]

    def play(self, board, square):
        return board[:square] + "ox"[board.count(".") % 2] + board[square + 1 :]

    def payoff(self, board):
        return -1 if self.has_line(board) else 0


class Scored(grundy.Game):
    """A seeded random graph, with rewards and extra turns. Each move is its target and effects."""

    def __init__(self, seed, size=60):
        chance = random.Random(seed)
        self.edges = [
            [
                (chance.randrange(max(0, node - 9), node), chance.randint(-9, 9), chance.random())
                for _ in range(chance.randrange(node > 9, 6) if node else 0)
            ]
            for node in range(size)
        ]
        self.payoffs = [chance.randint(-5, 5) for _ in range(size)]

    def moves(self, node):
        return self.edges[node]

    def play(self, node, move):
        return move[0]

    def reward(self, node, move):
        return move[1]

    def moves_again(self, node, move):
        return move[2] < 0.2

    def payoff(self, node):
        return self.payoffs[node]


class Domineering(grundy.Partizan):
    """A position is the set of empty squares. Left's dominoes are upright."""

    def moves(self, empty, side):
        down, across = (1, 0) if side == grundy.Side.LEFT else (0, 1)
        pairs = (((r, c), (r + down, c + across)) for r, c in sorted(empty))
        return [pair for pair in pairs if pair[1] in empty]

    def play(self, empty, side, domino):
        return empty.difference(domino)


def board(rows, columns):
    return frozenset((r, c) for r in range(rows) for c in range(columns))


def mex(values):
    seen = set(values)
    return next(n for n in range(len(seen) + 1) if n not in seen)


def plain_worth(game):
    """A function from a position and a move to what the move is worth, and one for the value."""

    def worth(position, move):
        sign = 1 if game.moves_again(position, move) else -1
        return game.reward(position, move) + sign * value(game.play(position, move))

    @functools.cache
    def value(position):
        worths = [worth(position, move) for move in game.moves(position)]
        return max(worths) if worths else game.payoff(position)

    return worth, value


def plain_nimber(game):
    @functools.cache
    def nimber(position):
        return mex(nimber(game.play(position, move)) for move in game.moves(position))

    return nimber
