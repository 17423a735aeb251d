"""The same rules under `functools.cache`, and under easyAI."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import easyAI

import grundy

AnyGame = grundy.Game[Any, Any]


def cached_nimber(game: AnyGame, start: Any) -> int:
    moves, play = game.moves, game.play

    @functools.cache
    def nimber(position: Any) -> int:
        options = {nimber(play(position, move)) for move in moves(position)}
        least = 0
        while least in options:
            least += 1
        return least

    return nimber(start)


def cached_sign(game: AnyGame, start: Any) -> int:
    """The value of a game that pays -1, 0 or 1. It stops at the first move that wins."""
    moves, play, payoff = game.moves, game.play, game.payoff

    @functools.cache
    def value(position: Any) -> int:
        best = None
        for move in moves(position):
            worth = -value(play(position, move))
            if worth == 1:
                return 1
            if best is None or worth > best:
                best = worth
        return payoff(position) if best is None else best

    return value(start)


def cached_score(game: AnyGame, start: Any) -> int:
    moves, play, reward, payoff = game.moves, game.play, game.reward, game.payoff

    @functools.cache
    def value(position: Any) -> int:
        worths = [reward(position, move) - value(play(position, move)) for move in moves(position)]
        return max(worths) if worths else payoff(position)

    return value(start)


def cached_table(rule: Callable[[int], Iterable[Iterable[int]]], last: int) -> list[int]:
    @functools.cache
    def nimber(heap: int) -> int:
        options = set()
        for left in rule(heap) if heap else ():
            total = 0
            for part in left:
                total ^= nimber(part)
            options.add(total)
        least = 0
        while least in options:
            least += 1
        return least

    return [nimber(heap) for heap in range(last + 1)]


class Copied(easyAI.TwoPlayerGame):  # type: ignore[misc]
    """A game with the methods that easyAI requires, and a table. It is copied for each move."""

    game: AnyGame

    def __init__(self, game: AnyGame, start: Any) -> None:
        # The rules are kept on the class, so that only the position is copied.
        type(self).game = game
        self.position = start
        self.players = [None, None]
        self.current_player = 1

    def possible_moves(self) -> list[Any]:
        return list(self.game.moves(self.position))

    def make_move(self, move: Any) -> None:
        self.position = self.game.play(self.position, move)

    def is_over(self) -> bool:
        return not self.game.moves(self.position)

    def scoring(self) -> int:
        return self.game.payoff(self.position)

    def ttentry(self) -> Any:
        return self.position


class Undone(Copied):
    """A game for easyAI at its best: it undoes moves, so that nothing is copied."""

    def __init__(self, game: AnyGame, start: Any) -> None:
        super().__init__(game, start)
        self.history: list[Any] = []

    def make_move(self, move: Any) -> None:
        self.history.append(self.position)
        self.position = self.game.play(self.position, move)

    def unmake_move(self, move: Any) -> None:
        self.position = self.history.pop()


def easy_sign(played: Copied, depth: int) -> int:
    search = easyAI.Negamax(depth, win_score=1, tt=easyAI.TranspositionTable())
    search(played)
    return int(search.alpha > 0) - int(search.alpha < 0)
