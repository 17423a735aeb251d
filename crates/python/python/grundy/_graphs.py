"""A token on a graph."""

import os
import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, Unpack

from . import _native
from ._answer import Answer, Outcome
from ._arguments import Path, existing
from ._limits import Limits, run

Edges: TypeAlias = Path | Mapping[Any, Iterable[Hashable]] | Iterable[Iterable[Hashable]]


@dataclass(frozen=True, repr=False)
class TokenMove(Answer):
    """The token at this place in the list, counted from 0, moves from one node to another."""

    token: int
    from_: Any
    to: Any


@dataclass(frozen=True, repr=False)
class Tokens(Answer):
    """Who wins several tokens, their nimber if each has one, and the moves that leave a loss."""

    outcome: Outcome
    grundy: int | None
    winning_moves: list[TokenMove]


@dataclass(frozen=True, repr=False)
class GraphSolution(Answer):
    """Dictionaries by node. A draw has no distance, and a graph with a cycle has no `grundy`."""

    outcomes: dict[Any, Outcome]
    distances: dict[Any, int | None]
    best_moves: dict[Any, Any]
    grundy: dict[Any, int] | None = None
    tokens: Tokens | None = None


def _pair(edge: Iterable[Hashable]) -> tuple[Hashable, ...]:
    pair = tuple(edge) if isinstance(edge, Iterable) and not isinstance(edge, str) else ()
    if len(pair) != 2:
        raise ValueError(f"an edge is a pair of nodes, not {edge!r:.60}")
    return pair


def numbered(
    edges: Edges, counted: bool | None, limits: Limits
) -> tuple[list[Any], list[tuple[int, int]]]:
    """The nodes in the order in which they are named, and the edges by the places of their ends."""
    if isinstance(edges, str | os.PathLike):
        found, doubts = _native.read_graph(run(limits), existing(edges), counted)
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=3)
        return found
    if counted is not None:
        raise ValueError("`counted` is for the file of a graph")
    places: dict[Hashable, int] = {}

    def place(node: Hashable) -> int:
        return places.setdefault(node, len(places))

    if isinstance(edges, Mapping):
        sources = [(place(node), options) for node, options in edges.items()]
        pairs = [(source, place(option)) for source, options in sources for option in options]
    else:
        pairs = [(place(source), place(target)) for source, target in map(_pair, edges)]
    return list(places), pairs


def graph(
    edges: Edges,
    *,
    tokens: Iterable[Hashable] | None = None,
    misere: bool = False,
    counted: bool | None = None,
    **limits: Unpack[Limits],
) -> GraphSolution:
    """Who wins from each node, when a move slides a token along an edge. Endless play is a draw.

    Args:
        edges: Pairs of nodes; a mapping from each node to those that it leads to; or a file in any
            form that the command reads. A node is any hashable object.
        tokens: Also solve tokens on these nodes at once, where a move slides one of them.
        misere: Whoever makes the last move loses.
        counted: Whether the file's first line counts nodes and edges, if that is in doubt.
    """
    nodes, pairs = numbered(edges, counted, limits)
    names = {node: str(place) for place, node in enumerate(nodes)}
    try:
        placed = [] if tokens is None else [names[node] for node in tokens]
    except KeyError as missing:
        raise ValueError(f"there is no node {missing}") from None
    if tokens is not None and not placed:
        raise ValueError("`tokens` needs some nodes")
    found = _native.graph(run(limits), (list(names.values()), pairs), placed, bool(misere))

    def by_node(by_name: dict[str, Any]) -> dict[Any, Any]:
        return dict(zip(nodes, by_name.values(), strict=True))

    def node(name: str | None) -> Any:
        return None if name is None else nodes[int(name)]

    together = None
    if answer := found.get("tokens"):
        moves = answer["winning_moves"]
        winning = [TokenMove(move["token"], node(move["from"]), node(move["to"])) for move in moves]
        together = Tokens(answer["outcome"], answer.get("grundy"), winning)
    return GraphSolution(
        outcomes=by_node(found["outcomes"]),
        distances=by_node(found["distances"]),
        best_moves={source: node(name) for source, name in by_node(found["best_moves"]).items()},
        grundy=by_node(found["grundy"]) if "grundy" in found else None,
        tokens=together,
    )
