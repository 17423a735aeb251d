"""An exception in a user's code comes back as itself, and spoils nothing."""

import itertools

import pytest
from games import Chomp, Domineering, Kayles, Scored, Squares, board

import grundy


class OwnError(Exception):
    pass


def failing(method, at):
    """The same method, but that one call raises."""
    calls = itertools.count()

    def flaky(*arguments):
        if next(calls) == at:
            raise OwnError(at)
        return method(*arguments)

    return flaky


CASES = [
    (grundy.Negamax, "value", lambda: Scored(3), 59, ["moves", "play", "reward", "moves_again"]),
    (grundy.SpragueGrundy, "nimber", Kayles, (14,), ["moves", "play", "split", "canonical"]),
    (grundy.Evaluator, "value", Domineering, board(3, 4), ["moves", "play"]),
    (grundy.Decider, "winner", Domineering, board(4, 4), ["moves", "play"]),
]


@pytest.mark.parametrize(("solver", "question", "new_game", "start", "methods"), CASES)
@pytest.mark.parametrize("at", [0, 1, 5, 11])
def test_a_solver_can_be_used_again(solver, question, new_game, start, methods, at):
    expected = getattr(solver(new_game()), question)(start)
    for name in methods:
        game = new_game()
        setattr(game, name, failing(getattr(game, name), at))
        ask = getattr(solver(game), question)
        with pytest.raises(OwnError) as raised:
            ask(start)
        assert raised.traceback[-1].name == "flaky"
        assert ask(start) == expected


@pytest.mark.parametrize(
    "job",
    [
        lambda game: grundy.solve(game, (4, 4)),
        lambda game: grundy.check_game(game, (4, 4)),
        lambda game: grundy.Retrograde(game).analyse([(4, 4)]),
        lambda game: grundy.table(failing(lambda n: [n - 1], 9), 20),
        lambda game: grundy.period(failing(lambda n: [n - 1], 9)),
        lambda game: grundy.heaps(failing(lambda n: [n - 1], 9), [20]),
        lambda game: grundy.misere(failing(lambda n: [n - 1], 2)),
        lambda game: grundy.table(failing(lambda a, b: [], 9), (5, 5)),
    ],
)
def test_every_job_passes_it_on(job, capfd):
    game = Chomp()
    game.play = failing(game.play, 9)
    with pytest.raises(OwnError):
        job(game)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "returned", "kind", "cause"),
    [
        ("moves", None, TypeError, "`moves` returned None"),
        ("play", [1], TypeError, "must be hashable"),
        ("payoff", 0.5, TypeError, "`payoff` returned 0.5"),
        ("reward", 2**70, OverflowError, "`reward` returned"),
    ],
)
def test_a_wrong_return_names_its_cause(name, returned, kind, cause):
    game = Squares()
    setattr(game, name, lambda *arguments: returned)
    with pytest.raises(kind, match=cause):
        grundy.Negamax(game).value(5)


def test_a_game_with_scores_has_no_nimber():
    with pytest.raises(ValueError, match=r"reward|again|payoff"):
        grundy.SpragueGrundy(Scored(1)).nimber(59)


def test_a_solver_cannot_be_entered_from_its_own_game():
    game = Squares()
    game.payoff = lambda stones: solver.value(1)
    solver = grundy.Negamax(game)
    with pytest.raises(RuntimeError, match="at work on it"):
        solver.value(2)
