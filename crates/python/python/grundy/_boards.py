"""Solving a position of a built-in game, or of one's own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeAlias, Unpack

from . import _native
from ._answer import Answer, Outcome
from ._arguments import Path, optional_path, whole
from ._calls import game_calls, partizan_calls
from ._game import Game, Impartial, Partizan
from ._graphs import numbered
from ._limits import Limits, run

AnyGame: TypeAlias = str | Game[Any, Any] | Partizan[Any, Any]

# Gives the move or the position that the engine knows by a name.
Namer: TypeAlias = Callable[[str], Any]


class _Start:
    """Stands for no position, since any object at all may be one."""

    def __repr__(self) -> str:
        return "<the start>"


_START = _Start()


@dataclass(frozen=True, repr=False)
class MoveValue(Answer):
    """A move, and the margin that its maker can force with it."""

    move: Any
    value: int


@dataclass(frozen=True, repr=False)
class Solution(Answer):
    """The outcome and the margin for the player to move, with whatever else was asked for.

    `best_move` is `None` if the game is over, and `distance` is `None` in a draw. `grundy` is the
    nimber of an impartial game, and `final_margin` counts the points that are already banked.
    """

    outcome: Outcome
    value: int
    best_move: Any
    nodes: int
    grundy: int | None = None
    final_margin: int | None = None
    distance: int | None = None
    moves: list[MoveValue] | None = None
    line: list[Any] | None = None
    position: str | None = None


@dataclass(frozen=True, repr=False)
class Branch(Answer):
    """A move to the node whose `id` is `to`, with any points for the strategy's player."""

    move: Any
    to: int
    reward: int | None = None


@dataclass(frozen=True, repr=False)
class StrategyNode(Answer):
    """A position with our one move, or every move of the opponent, or the `payoff` at the end."""

    id: int
    position: Any
    our_turn: bool
    moves: list[Branch]
    payoff: int | None = None


def _text(position: Any) -> str:
    """A built-in game's position, which may be a number or a list."""
    if isinstance(position, str):
        return position
    if isinstance(position, Iterable):
        return ",".join(map(_text, position))
    return str(whole(position, "a position that is not text"))


def _given(game: AnyGame, position: Any, limits: Limits) -> tuple[Any, Namer]:
    if position is _START:
        if not isinstance(game, str):
            raise TypeError("a game of your own needs the position to be solved")
        position = ""
    if isinstance(game, str):
        family = "".join(filter(str.isalnum, game.lower()))
        if family in ("graph", "pots", "heaps"):
            raise ValueError(f"{game} has a function of its own: use grundy.{family}()")
        if family == "nodekayles" and not isinstance(position, str):
            nodes, pairs = numbered(position, None, limits)
            names = [str(node) for node in nodes]
            return (names, pairs), dict(zip(names, nodes, strict=True)).__getitem__
        return (game, _text(position)), str
    named: list[Any] = []
    board = SimpleNamespace(
        calls=partizan_calls(game) if isinstance(game, Partizan) else game_calls(game),
        start=position,
        is_impartial=isinstance(game, Impartial),
        is_partizan=isinstance(game, Partizan),
        named=named,
    )
    return board, lambda name: named[int(name)]


def _solution(found: dict[str, Any], named: Namer) -> Solution:
    if found["best_move"] is not None:
        found["best_move"] = named(found["best_move"])
    if "moves" in found:
        found["moves"] = [MoveValue(named(each["move"]), each["value"]) for each in found["moves"]]
    if "line" in found:
        found["line"] = [named(name) for name in found["line"]]
    return Solution(**found)


def solve(
    game: AnyGame,
    position: Any = _START,
    *,
    moves: bool = False,
    line: bool = False,
    distance: bool = False,
    misere: bool = False,
    right: bool = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Who wins a position, and how.

    Args:
        game: A GAME of the command, such as "connect4", or your own `Game` or `Partizan`.
        position: For a built-in game its text, such as "4453", or a list of its numbers; by default
            the start. "node-kayles" also takes edges, as `graph` does, or the `Path` of their file.
        moves: Give the value of every move.
        line: Give a perfect line of play to the end.
        distance: Count the moves to the end, when the winner hurries and the loser delays.
        misere: Play to lose.
        right: In a partizan game, Right is to move.
        checkpoint: A file in which to keep solved positions, and from which to take them up. For
            your own game it serves this position alone; a solver's `checkpoint` serves any.
    """
    given, named = _given(game, position, limits)
    which = SimpleNamespace(
        misere=bool(misere), right=bool(right), checkpoint=optional_path(checkpoint)
    )
    wanted = (bool(moves), bool(line), bool(distance))
    return _solution(_native.solve(run(limits), given, which, None, wanted)[0], named)


def solve_all(
    game: str,
    positions: Iterable[Any],
    *,
    moves: bool = False,
    line: bool = False,
    distance: bool = False,
    misere: bool = False,
    right: bool = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> list[Solution]:
    """As `solve` for many positions of a built-in game, in one search on all threads."""
    if not isinstance(game, str):
        raise TypeError("for many positions of your own game, use Negamax(game).values(positions)")
    if isinstance(positions, str):
        raise TypeError("`positions` is a list of them; for one, use grundy.solve()")
    texts = [_text(position) for position in positions]
    given, named = _given(game, "", limits)
    which = SimpleNamespace(
        misere=bool(misere), right=bool(right), checkpoint=optional_path(checkpoint)
    )
    wanted = (bool(moves), bool(line), bool(distance))
    found = _native.solve(run(limits), given, which, texts, wanted) if texts else []
    return [_solution(each, named) for each in found]


def strategy(
    game: AnyGame,
    position: Any = _START,
    *,
    distance: bool = False,
    misere: bool = False,
    right: bool = False,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> list[StrategyNode]:
    """The winner's move against every defence or, in a draw, those of the player to move.

    The nodes are in the order of their `id`, and the first is `position`. With `distance`, every
    move is a quickest one. The other arguments are those of `solve`. A built-in game's positions
    are drawn as text.
    """
    given, named = _given(game, position, limits)
    which = SimpleNamespace(
        misere=bool(misere), right=bool(right), checkpoint=optional_path(checkpoint)
    )
    nodes = _native.strategy(run(limits), given, which, bool(distance))
    for node in nodes:
        if not isinstance(game, str):
            node["position"] = named(node["position"])
        node["moves"] = [Branch(named(each.pop("move")), **each) for each in node["moves"]]
    return [StrategyNode(**node) for node in nodes]
