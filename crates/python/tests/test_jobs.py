"""The command's other jobs, against published values and against the command."""

import pytest

import grundy


def test_periods():
    kayles = grundy.period("kayles")
    assert (kayles.proven, kayles.preperiod, kayles.period) == (True, 71, 12)
    lasker = grundy.period("take 1..n; split", saltus=True)
    assert (lasker.proven, lasker.period, lasker.saltus) == (True, 4, 4)


def test_a_pattern_of_a_function_is_only_apparent():
    found = grundy.period(lambda n: [n - 1], limit=100)
    assert (found.proven, found.period, found.apparent.period) == (False, None, 2)


def test_heaps_of_any_size():
    answer = grundy.heaps("nim", [10**40, 4, 5])
    assert (answer.outcome, answer.grundy) == ("win", 10**40 ^ 1)
    assert [(move.heap, move.leaves) for move in answer.winning_moves] == [(0, [1])]
    assert grundy.heaps("kayles", [12 * 10**5000 + 3]).grundy == 8


def test_misere(command):
    assert grundy.heaps("nim", [1, 1], misere=True).outcome == "win"
    quotient = grundy.misere("0.77")
    assert (quotient.order, quotient.p_order, quotient.proven) == (40, 9, True)
    assert quotient.relations == command("misere", "0.77")["relations"]


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [({}, []), ({"circle": True}, ["--circle"]), ({"one_end": True}, ["--one-end"])],
)
def test_pots(command, arguments, flags):
    answer = grundy.pots([5, 2, 7, 8, 30], **arguments)
    printed = command("pots", "5,2,7,8,30", *flags)
    assert (answer.first, answer.second) == (printed["first"], printed["second"])
    assert sum(turn.coins for turn in answer.line if turn.player == 1) == answer.first


@pytest.mark.parametrize(
    ("game", "position"),
    [("chomp", "3x4"), ("tictactoe", ""), ("connect4:4x4", "22"), ("domineering", "3x3")],
)
def test_a_board_is_solved_as_by_the_command(command, game, position):
    solved = grundy.solve(game, position, line=True, distance=True)
    printed = command("solve", game, position, "--line", "--distance")
    for key in ("outcome", "value", "best_move", "grundy", "distance", "line"):
        assert getattr(solved, key) == printed.get(key), key


def test_many_positions_and_a_strategy():
    assert [each.grundy for each in grundy.solve_all("chomp", ["2x2", "3x4"])] == [2, 9]
    root = grundy.strategy("chomp", "2x2")[0]
    assert [branch.move for branch in root.moves] == ["b2"]


def test_a_graph_keeps_its_own_nodes():
    solved = grundy.graph([(1, 2), (2, 1), ((0, 0), "end")])
    assert solved.outcomes == {1: "draw", 2: "draw", (0, 0): "win", "end": "loss"}
    assert grundy.solve("node-kayles", [(0, 1), (1, 2)]).best_move == 1
    tokens = grundy.graph({"a": ["b", "c"], "b": ["c"]}, tokens=["a", "b"]).tokens
    assert (tokens.outcome, tokens.grundy) == ("win", 3)


def test_a_graph_from_a_file_as_windows_saves_it(tmp_path):
    file = tmp_path / "edges.txt"
    file.write_bytes("a b\r\nb c\r\n".encode("utf-8-sig"))
    assert grundy.graph(file) == grundy.graph([("a", "b"), ("b", "c")])


def test_surveys(command, tmp_path):
    totals = grundy.survey("subtraction", max_move=12, summary=True)
    assert (totals.periods, totals.preperiods, totals.longest) == (58_582, 7_434, 87)

    files = [tmp_path / f"{shard}.json" for shard in (1, 2)]
    for shard, file in enumerate(files, 1):
        flags = ["--digits", 2, "--limit", 300, "--shard", f"{shard}/2"]
        command("survey", "octal", *flags, "--output", file)
    assert grundy.merge_shards(files) == grundy.survey("octal", digits=2, limit=300)
    parts = [grundy.survey("octal", digits=2, limit=300, shard=(i, 2)) for i in (1, 2)]
    assert sorted(parts[0] + parts[1], key=repr) == sorted(grundy.merge_shards(files), key=repr)


def test_a_missing_file(tmp_path):
    for job in (grundy.graph, grundy.merge_shards):
        with pytest.raises(FileNotFoundError):
            job(tmp_path / "missing")


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (lambda: grundy.heaps("nim", [-1]), "negative"),
        (lambda: grundy.pots([2**70]), "64 bits"),
        (lambda: grundy.solve("chess"), "not a known game"),
        (lambda: grundy.solve("nim", [3, 4]), r"grundy\.heaps\(\)"),
        (lambda: grundy.solve("chomp", (3, 4)), "3x4"),
        (lambda: grundy.survey(["1,2"], shard=(3, 2)), "shard"),
        (lambda: grundy.solve("connect4", "8"), "8"),
        (lambda: grundy.graph({"a": []}, tokens=["b"]), "b"),
        (lambda: grundy.survey("octal"), "digits"),
        (lambda: grundy.value("{3|"), "column 4"),
    ],
)
def test_bad_input_names_its_cause(job, cause):
    with pytest.raises(ValueError, match=cause):
        job()
