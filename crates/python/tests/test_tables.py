import functools
import operator
import random
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from games import mex

import grundy


@pytest.mark.parametrize("rule", ["1,4,5", "squares", "0.07", "grundy", "take 1..n/2"])
@pytest.mark.parametrize("flag", [None, "outcomes", "misere"])
def test_a_table_is_the_commands(command, rule, flag):
    flags = [f"--{flag}"] if flag else []
    table = grundy.table(rule, 20, start=3, **{name[2:]: True for name in flags})
    [printed] = command("table", rule, "--to", 20, "--from", 3, *flags).values()
    assert table.values.tolist() == [{"win": 1, "loss": 0}.get(it, it) for it in printed]


def test_values_are_an_array_that_shares_the_engines_memory_and_cannot_change():
    values = grundy.table([1, 4, 5], 7).values
    assert isinstance(values, np.ndarray)
    assert not values.flags.owndata
    assert np.diff(values).tolist() == [1, -1, 1, 1, 1, -1, 1]
    with pytest.raises(ValueError, match="read-only"):
        values[0] = 1


@pytest.mark.parametrize("seed", range(20))
def test_a_function_gives_what_a_recursion_does(seed):
    chance = random.Random(seed)
    options = [
        [[chance.randrange(n) for _ in range(chance.randrange(4))] for _ in range(n and n % 7)]
        for n in range(150)
    ]

    @functools.cache
    def nimber(n):
        return mex(functools.reduce(operator.xor, map(nimber, left), 0) for left in options[n])

    assert grundy.table(options.__getitem__, 149).values.tolist() == [*map(nimber, range(150))]


def test_a_function_may_give_bare_numbers_tuples_or_a_generator():
    expected = grundy.table("1,4,5", 40).values.tolist()
    for shape in (int, np.int64, lambda n: (n,), lambda n: iter([n])):
        table = grundy.table(lambda n, s=shape: (s(n - k) for k in (1, 4, 5) if k <= n), 40)
        assert table.values.tolist() == expected


def test_two_heaps(command):
    def queen(a, b):
        diagonal = [(a - k, b - k) for k in range(1, min(a, b) + 1)]
        return [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + diagonal

    printed = command("table", "wythoff", "--to", "9x14")["values"]
    assert grundy.table("wythoff", (9, 14)).values.tolist() == printed
    assert grundy.table(queen, (9, 14)).values.tolist() == printed


def test_two_heaps_take_a_list_of_pairs():
    table = grundy.table([(1, 2), (2, 1)], (5, 5))
    assert np.array_equal(np.asarray(table), grundy.table("(1,2),(2,1)", (5, 5)).values)


def test_a_summary_is_that_of_the_table():
    values = grundy.table("0.6", 5000).values
    summary = grundy.table("0.6", 5000, summary=True)
    assert (summary.sum, summary.zeros) == (values.sum(), (values == 0).sum())
    assert (summary.max, summary.max_at) == (values.max(), values.argmax())


def test_genus():
    assert grundy.table("kayles", 5, genus=True).genus[5].text == "4^146"


def test_pictures_are_svg_and_keep_a_name_as_text():
    def rule(n):
        return [n - 1]

    rule.__name__ = rule.__qualname__ = "<b>&"
    hot = grundy.value("{3|{2*|1*}}").thermograph
    for drawn in (grundy.table(rule, 9), grundy.table("wythoff", (5, 5)), hot):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")
    assert "<b>&" in "".join(ElementTree.fromstring(grundy.table(rule, 9).svg()).itertext())


@pytest.mark.parametrize(
    ("rule", "to", "cause"),
    [
        ("kayels", 5, "not a known rule"),
        ("1,2", -1, "negative"),
        ("1,2", 2**64, "below 2"),
        ("1,2", (3, 3), "to=100"),
        ("wythoff", 3, r"to=\(20, 30\)"),
        (lambda n: [[n]], 5, "not a smaller heap"),
        (lambda n: [[-1]], 5, "leaves -1"),
        (lambda n: [n - 2], 5, r"<lambda>\(1\)"),
        ([0, 1], 5, "cannot be 0"),
        ([1, 2], (3, 3), "a pair of amounts"),
        (lambda a, b: [a], (2, 2), "not a pair"),
    ],
)
def test_bad_input_names_its_cause(rule, to, cause):
    with pytest.raises(ValueError, match=cause):
        grundy.table(rule, to)
