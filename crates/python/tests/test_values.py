from fractions import Fraction

import pytest

import grundy
from grundy import value


def test_sums_and_the_partial_order():
    assert value("{3|1}") + value("*") > value("0")
    assert value("^") + value("^") + value("*") > 0
    assert value("{3|1}") - value("{3|1}") == 0
    assert -value("{3|1}") == value("{-1|-3}")
    assert [n * value("^*") for n in (0, 2, -3)] == [0, value("^+^"), value("v+v+v+*")]
    star = value("*")
    assert [star > 0, star < 0, star >= 0, star <= 0, star == 0] == [False] * 5
    assert grundy.compare("^", "*") == "confused"


def test_a_number_is_equal_to_pythons_and_hashes_alike():
    assert value("{0|1}") == Fraction(1, 2)
    assert {value("{0|1}"), value("{1|}")} == {Fraction(1, 2), 2}
    assert 1 - value("1/4") == value("3/4")
    assert value(2**-30) == Fraction(1, 2**30)
    for number in (Fraction(1, 3), 0.1):
        with pytest.raises(ValueError, match="power of two"):
            value(number)


def test_heat():
    hot = value("{3|{2*|1*}}")
    assert (hot.mean, hot.temperature) == (Fraction(9, 4), Fraction(3, 4))
    assert hot.cooled(1) == Fraction(9, 4)
    assert hot.left_options == [value(3)]


def test_a_repr_makes_the_value_again():
    hot = value("{3|{2*|1*}}")
    assert eval(repr(hot)) == hot


def test_who_wins_a_sum(command):
    found = grundy.winner("{3|1} + * - 2", moves=True)
    printed = command("winner", "{3|1} + * - 2", "--moves")
    assert found.outcome == printed["outcome"] == "first"
    assert [vars(move) for move in found.left_moves] == printed["left_moves"]
