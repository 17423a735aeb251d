import pickle
from pathlib import Path

import pytest
from games import Squares

import grundy

STORED = Path(__file__).parents[3] / "tests/data/python-1/answers.pickle"

# Each is stored under its text, so one may be added but none changed.
ANSWERS = [
    'table("1,4,5", 23)',
    'table("wythoff", (3, 4))',
    'table("kayles", 100, summary=True)',
    'table("kayles", 5, genus=True)',
    'period("kayles")',
    'period("take 1..n; split")',
    'heaps("nim", [10**40, 4, 5])',
    'misere("0.75")',
    "pots([5, 2, 7, 8])",
    'solve("chomp", "2x2", moves=True, line=True)',
    'strategy("chomp", "2x2")',
    'graph({"a": ["b"]}, tokens=["a"])',
    'value("{3|{2*|1*}}")',
    'value("{3|{2*|1*}}").thermograph',
    'winner("{3|1} + *", moves=True)',
    'survey("octal", digits=1, limit=500)',
    'survey("subtraction", max_move=4, summary=True)',
]


def answer(text):
    return eval(f"grundy.{text}", {"grundy": grundy})


@pytest.mark.parametrize("text", ANSWERS)
def test_an_answer_pickles_and_shows_itself(text):
    made = answer(text)
    assert pickle.loads(pickle.dumps(made)) == made
    assert "object at" not in repr(made)


def test_answers_that_differ_are_unequal():
    assert grundy.table("1,2", 5) != grundy.table("1,2", 6)
    assert grundy.table("1,2", 1) != grundy.table("1,3", 1)


@pytest.mark.parametrize("text", ANSWERS)
def test_a_stored_answer_opens(text):
    stored, made = pickle.loads(STORED.read_bytes())[text], answer(text)
    if hasattr(made, "nodes"):
        # The count of work is free to change.
        vars(made)["nodes"] = stored.nodes
    assert stored == made


def test_an_analysis_pickles_without_its_game():
    made = grundy.Retrograde(Squares()).analyse([30])
    for pickled in (pickle.dumps(made), STORED.with_name("analysis.pickle").read_bytes()):
        opened = pickle.loads(pickled)
        assert opened == made
        assert (opened.best_move(29), 31 in opened) == (made.best_move(29), False)
