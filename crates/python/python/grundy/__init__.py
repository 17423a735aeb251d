"""Exact, fast solvers for combinatorial games.

>>> import grundy
>>> grundy.table("1,4,5", 7).values.tolist()
[0, 1, 0, 1, 2, 3, 2, 3]
>>> grundy.period("kayles").period
12

Each job of the `grundy` command but `play` is a function here. Its flags are keyword arguments, and
its JSON keys are the attributes of the answer. To solve a game of your own, subclass `Game`.

Every job and solver also takes the keyword arguments that `Limits` describes.
"""

from . import _native
from ._answer import Outcome, OutcomeClass
from ._boards import Branch, MoveValue, Solution, StrategyNode, solve, solve_all, strategy
from ._checks import Coverage, check_game, check_impartial, check_partizan
from ._game import Game, Impartial, Misere, Partizan, Side
from ._graphs import GraphSolution, TokenMove, Tokens, graph
from ._heaps import HeapMove, HeapSum, heaps
from ._limits import Limits
from ._periods import Growth, Pattern, Period, Quotient, misere, period
from ._pots import Pots, Turn, pots
from ._retrograde import Analysis, Fate, Retrograde
from ._sided import Decider, Evaluator
from ._solvers import Negamax, SpragueGrundy, Work
from ._surveys import SurveyRow, SurveySummary, merge_shards, survey
from ._tables import Genus, GenusTable, Summary, Table, TwoHeapTable, table
from ._values import Thermograph, Value, compare, value
from ._winner import TermMove, Winner, winner

__version__: str = _native.VERSION

__all__ = [
    "Analysis",
    "Branch",
    "Coverage",
    "Decider",
    "Evaluator",
    "Fate",
    "Game",
    "Genus",
    "GenusTable",
    "GraphSolution",
    "Growth",
    "HeapMove",
    "HeapSum",
    "Impartial",
    "Limits",
    "Misere",
    "MoveValue",
    "Negamax",
    "Outcome",
    "OutcomeClass",
    "Partizan",
    "Pattern",
    "Period",
    "Pots",
    "Quotient",
    "Retrograde",
    "Side",
    "Solution",
    "SpragueGrundy",
    "StrategyNode",
    "Summary",
    "SurveyRow",
    "SurveySummary",
    "Table",
    "TermMove",
    "Thermograph",
    "TokenMove",
    "Tokens",
    "Turn",
    "TwoHeapTable",
    "Value",
    "Winner",
    "Work",
    "check_game",
    "check_impartial",
    "check_partizan",
    "compare",
    "graph",
    "heaps",
    "merge_shards",
    "misere",
    "period",
    "pots",
    "solve",
    "solve_all",
    "strategy",
    "survey",
    "table",
    "value",
    "winner",
]

# A pickle names the module of each class in it, and only this module's name is promised to last.
for _name in {*__all__} - {"Outcome", "OutcomeClass"}:
    globals()[_name].__module__ = __name__
