import collections
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import (
    Chomp,
    Domineering,
    Kayles,
    Scored,
    Squares,
    TicTacToe,
    board,
    plain_nimber,
    plain_worth,
)

import grundy


def test_known_values():
    assert grundy.Negamax(Squares()).value(20) == -1
    assert grundy.Negamax(Squares()).best_move(29) == 9
    assert grundy.SpragueGrundy(Squares()).nimber(29) == 5
    assert grundy.SpragueGrundy(Chomp()).nimbers([(4,) * 3, (8,) * 6]) == [9, 32]
    assert grundy.Negamax(TicTacToe()).outcome("." * 9) == "draw"


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("misere", [False, True])
def test_negamax_agrees_with_a_recursion(seed, misere):
    game = grundy.Misere(Scored(seed)) if misere else Scored(seed)
    worth, value = plain_worth(game)
    solver = grundy.Negamax(game)
    for node in (59, 30, 58):
        assert solver.value(node) == value(node)
        assert solver.move_values(node) == [(move, worth(node, move)) for move in game.moves(node)]


@pytest.mark.parametrize("turns", range(3))
def test_games_that_are_only_won_or_lost(turns):
    game = Chomp()
    for _ in range(turns):
        game = grundy.Misere(game)
    starts = [(a, b, c) for a in range(1, 6) for b in range(a + 1) for c in range(b + 1)]
    assert grundy.Negamax(game).values(starts) == [*map(plain_worth(game)[1], starts)]


def counted(game, name):
    """Counts the calls of one method with each list of arguments."""
    calls, method = collections.Counter(), getattr(game, name)
    setattr(game, name, lambda *arguments: calls.update([arguments]) or method(*arguments))
    return calls


def test_notes_spare_calls_and_answers_survive_their_loss():
    def most_listings(memory):
        game = TicTacToe()
        calls = counted(game, "moves")
        solver = grundy.Negamax(game, memory=memory)
        assert solver.move_values("x" + "." * 8) == [(i, -(i != 4)) for i in range(1, 9)]
        return max(calls.values())

    assert most_listings(None) <= 2 < most_listings(400_000)


def test_split_and_canonical():
    solver = grundy.SpragueGrundy(Kayles())
    assert solver.nimbers((n,) for n in range(40)) == grundy.table("kayles", 39).values.tolist()
    nimber, rows = plain_nimber(Kayles()), [(3,), (4, 1)]
    winning = [
        (place, move)
        for place, row in enumerate(rows)
        for move in Kayles().moves(row)
        if nimber(Kayles().play(row, move)) == nimber(rows[1 - place])
    ]
    assert solver.winning_moves(rows) == winning != []


class Hinted(Scored):
    def bounds(self, node):
        return -9 * node - 5, 9 * node + 5

    def candidates(self, node):
        return sorted(self.moves(node), key=lambda move: -move[1])

    def position_count(self):
        return len(self.edges)

    def position_number(self, node):
        return node


@pytest.mark.parametrize("seed", range(10))
def test_hints_are_used_and_change_no_answer(seed):
    game = Hinted(seed, size=300)
    calls = [counted(game, name) for name in ("bounds", "candidates", "position_number")]
    assert grundy.Negamax(game).values(range(300)) == [*map(plain_worth(game)[1], range(300))]
    assert all(calls)


def test_a_game_deeper_than_pythons_stack():
    class Long(grundy.Game):
        def moves(self, n):
            return [1] if n else []

        def play(self, n, move):
            return n - 1

    assert grundy.Negamax(Long()).value(200_001) == 1
    assert grundy.SpragueGrundy(Long()).nimber(200_001) == 1


def test_positions_whose_hashes_collide_stay_apart():
    class Heap(int):
        def __hash__(self):
            return self % 2

    class Colliding(Squares):
        def play(self, stones, taken):
            return Heap(stones - taken)

    assert grundy.SpragueGrundy(Colliding()).nimber(Heap(29)) == 5


def test_a_solver_frees_its_game():
    game = Squares()
    alive = weakref.ref(game)
    assert grundy.Negamax(game).value(100) == 1
    del game
    gc.collect()
    assert alive() is None


def test_threads_that_share_a_solver_take_turns():
    heaps = [3000, 4000, 5000, 6000]
    with ThreadPoolExecutor(4) as pool:
        nimbers = list(pool.map(grundy.SpragueGrundy(Squares()).nimber, heaps))
    assert nimbers == grundy.table("squares", 6000).values[heaps].tolist()


def test_retrograde():
    assert len(grundy.Retrograde(TicTacToe()).analyse(["." * 9])) == 5_478

    class Loop(grundy.Game):
        def moves(self, node):
            return {"a": "b", "b": "a", "c": "ad", "d": ""}[node]

        def play(self, node, move):
            return move

    fates = grundy.Retrograde(Loop()).analyse(["c"])
    assert (fates["a"].outcome, fates["c"].outcome, fates["c"].distance) == ("draw", "win", 1)
    assert fates.best_move("c") == "d"
    with pytest.raises(ValueError, match="cycle"):
        grundy.Negamax(Loop()).value("a")


def test_solve_takes_a_game_of_ones_own():
    solved = grundy.solve(Squares(), 29, line=True)
    assert (solved.outcome, solved.grundy, solved.best_move) == ("win", 5, 9)
    assert sum(solved.line) == 29
    with pytest.raises(TypeError, match="position"):
        grundy.solve(Squares())
    assert grundy.solve(Squares(), 1, misere=True).outcome == "loss"
    assert grundy.solve(Domineering(), board(1, 2), right=True).outcome == "win"


def test_the_check_passes_true_hints_and_finds_false_ones():
    assert grundy.check_game(Hinted(1), 59).solved > 10
    assert grundy.check_impartial(Kayles(), (7,)).solved > 10

    class Boastful(Squares):
        def bounds(self, stones):
            return 1, 1

    with pytest.raises(ValueError, match="bounds"):
        grundy.check_game(Boastful(), 20)

    class Nameless(Squares):
        def play(self, stones, taken):
            return object()

    with pytest.raises(ValueError, match="__eq__"):
        grundy.check_game(Nameless(), 20)


@pytest.mark.parametrize(("rows", "columns"), [(1, 4), (2, 2), (2, 5), (3, 3), (3, 4)])
def test_a_partizan_game_agrees_with_the_built_in_one(rows, columns):
    expected = grundy.value(f"domineering({rows}x{columns})")
    empty = board(rows, columns)
    evaluator, decider = grundy.Evaluator(Domineering()), grundy.Decider(Domineering())
    assert evaluator.value(empty) == expected
    assert decider.winner(empty) == expected.outcome
    assert decider.winner(empty, others=-expected) == "second"
    for side in grundy.Side:
        assert decider.winning_moves(empty, side) == evaluator.winning_moves(empty, side)


def test_partizan_hints():
    class Known(Domineering):
        def known_value(self, empty):
            return "{1|-1}" if empty == board(2, 2) else None

    class Wrong(Domineering):
        def known_value(self, empty):
            return 7 if len(empty) == 2 else None

    game = Known()
    calls = counted(game, "moves")
    assert grundy.Evaluator(game).value(board(2, 2)) == grundy.value("{1|-1}")
    assert not calls
    assert grundy.check_partizan(Known(), board(2, 3)).solved > 1
    with pytest.raises(ValueError, match="known_value"):
        grundy.check_partizan(Wrong(), board(2, 3))
