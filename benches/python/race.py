"""Times the package beside its peers, and checks that their answers are the same.

Arguments choose the jobs whose names contain them.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import games
import peers

import grundy

Work = Callable[[], object]


def race(job: str, ours: Work, peer: str, theirs: Work) -> None:
    """Runs both by turns, up to five times, and prints the best time of each."""
    if sys.argv[1:] and not any(word in f"{job} {peer}" for word in sys.argv[1:]):
        return
    best = [float("inf")] * 2
    began = time.perf_counter()
    for _ in range(5):
        answers = []
        for place, work in enumerate([ours, theirs]):
            start = time.perf_counter()
            answers.append(work())
            best[place] = min(best[place], time.perf_counter() - start)
        if answers[0] != answers[1]:
            raise SystemExit(f"{job}: the answer differs from that of {peer}")
        if time.perf_counter() - began > 10:
            break
    print(f"{job:<34} {best[0]:7.3f} s  {peer:<16} {best[1]:7.3f} s {best[1] / best[0]:7.2f}x")


def nimber(game: peers.AnyGame, start: Any) -> int:
    return grundy.SpragueGrundy(game).nimber(start)


def value(game: peers.AnyGame, start: Any) -> int:
    return grundy.Negamax(game).value(start)


def sign(game: peers.AnyGame, start: Any) -> int:
    return {"win": 1, "draw": 0, "loss": -1}[grundy.Negamax(game).outcome(start)]


def table(rule: Callable[[int], list[list[int]]], last: int) -> object:
    return grundy.table(rule, last).values.tolist()


def own_games() -> None:
    impartial: dict[str, tuple[peers.AnyGame, Any]] = {
        "Chomp 9x9": (games.Chomp(), (9,) * 9),
        "squares, 5,000": (games.Squares(), 5_000),
        "Nim 9,10,11,12": (games.Nim(), (9, 10, 11, 12)),
    }
    for name, given in impartial.items():
        cached = partial(peers.cached_nimber, *given)
        race(f"nimber: {name}", partial(nimber, *given), "functools.cache", cached)

    won_or_lost: dict[str, tuple[peers.AnyGame, Any]] = {
        **impartial,
        "tic-tac-toe": (games.InARow(3, 3, 3, gravity=False), (0, 0)),
        "tic-tac-toe 4x4, 3": (games.InARow(4, 4, 3, gravity=False), (0, 0)),
        "Connect Four 5x4": (games.InARow(4, 5, 4, gravity=True), (0, 0)),
        "Domineering 5x5": (games.Domineering(5, 5), (0, 0)),
    }
    for name, given in won_or_lost.items():
        cached = partial(peers.cached_sign, *given)
        race(f"outcome: {name}", partial(sign, *given), "functools.cache", cached)
    coins = (games.Coins(500), (0, 500))
    cached = partial(peers.cached_score, *coins)
    race("value: 500 coins", partial(value, *coins), "functools.cache", cached)

    depths = {"Chomp 9x9": 81, "tic-tac-toe": 9, "tic-tac-toe 4x4, 3": 16, "Nim 9,10,11,12": 42}
    for name, depth in {**depths, "Connect Four 5x4": 20, "Domineering 5x5": 12}.items():
        given = won_or_lost[name]
        for peer, played in [("easyAI, undoing", peers.Undone), ("easyAI", peers.Copied)]:
            easy = partial(peers.easy_sign, played(*given), depth)
            race(f"outcome: {name}", partial(sign, *given), peer, easy)


def tables() -> None:
    rules: dict[str, tuple[Callable[[int], list[list[int]]], int]] = {
        "leave at most half, 3,000": (lambda n: [[rest] for rest in range(n // 2 + 1)], 3_000),
        "Grundy's game, 3,000": (lambda n: [[a, n - a] for a in range(1, (n + 1) // 2)], 3_000),
        "take 1, 4 or 5, 300,000": (lambda n: [[n - k] for k in (1, 4, 5) if k <= n], 300_000),
    }
    for name, given in rules.items():
        cached = partial(peers.cached_table, *given)
        race(f"table: {name}", partial(table, *given), "functools.cache", cached)


def cluster() -> None:
    if sys.argv[1:] and "Dask" not in sys.argv[1:]:
        return
    import distributed

    connect: Any = partial(distributed.Client, threads_per_worker=1, dashboard_address=None)
    survey = partial(grundy.survey, "octal", digits=3, limit=2**15, progress=False)
    with connect(n_workers=2) as two, connect(n_workers=1) as one:
        spread = partial(survey, client=two)
        race("Dask: octal codes, two workers", spread, "one worker", partial(survey, client=one))
        race("Dask: octal codes, two workers", spread, "no cluster", survey)


if __name__ == "__main__":
    # The peers recurse once for each move of a game.
    sys.setrecursionlimit(10**6)
    own_games()
    tables()
    cluster()
