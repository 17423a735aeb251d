"""A user's game as the engine takes it: the methods that it overrides, each with its name."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ._arguments import optional_natural
from ._game import Game, Misere, Partizan, Side
from ._values import form_of, ratio

# The methods that the engine need not call while they are left at their defaults.
_OPTIONAL = (
    "payoff",
    "reward",
    "moves_again",
    "position_bytes",
    "canonical",
    "bounds",
    "candidates",
    "moves_left",
    "position_number",
    "split",
    "difficulty",
    "estimate",
    "known_value",
)


def _calls(game: Any, base: type) -> SimpleNamespace:
    if isinstance(game, type) and issubclass(game, base):
        raise TypeError(f"the game is an instance of its class: write {game.__name__}()")
    if not isinstance(game, base):
        raise TypeError(f"the game must be a grundy.{base.__name__}, not {game!r:.60}")
    calls: dict[str, Any] = {"fixed_payoff": -1, "position_count": None, "sides": tuple(Side)}
    for name in ("moves", "play", "owned_bytes"):
        calls[name] = (name, getattr(game, name))
    for name in _OPTIONAL:
        default = getattr(base, name, None)
        method = default and getattr(game, name)
        is_overridden = getattr(method, "__func__", method) is not default
        if is_overridden and not callable(method):
            raise TypeError(
                f"`{name}` is a method of a game, so keep {method!r:.40} by another name"
            )
        calls[name] = (name, method) if is_overridden else None
    return SimpleNamespace(**calls)


def game_calls(game: Game[Any, Any]) -> SimpleNamespace:
    calls = _calls(game, Game)
    calls.position_count = optional_natural(game.position_count(), "`position_count`")
    play = game.play

    def play_all(position: Any, moves: tuple[Any, ...]) -> list[Any]:
        # A comprehension would be one more call, before Python 3.12.
        positions = []
        for move in moves:
            positions.append(play(position, move))
        return positions

    calls.play_all = play_all
    if type(game) is Misere:
        normal = game_calls(game._game)
        calls.fixed_payoff = -normal.fixed_payoff
        for name in ("payoff", "reward", "moves_left"):
            if getattr(normal, name) is None:
                setattr(calls, name, None)
    return calls


def _converting(method: Any, convert: Callable[[Any], Any]) -> Any:
    """The same method, with `convert` applied to whatever it returns but `None`."""
    if method is None:
        return None
    name, ask = method

    def converted(position: Any) -> Any:
        answer = ask(position)
        return None if answer is None else convert(answer)

    return name, converted


def partizan_calls(game: Partizan[Any, Any]) -> SimpleNamespace:
    calls = _calls(game, Partizan)
    play = game.play
    calls.play_all = lambda position, side, moves: [play(position, side, move) for move in moves]
    calls.bounds = _converting(calls.bounds, lambda pair: [ratio(bound) for bound in pair])
    calls.known_value = _converting(calls.known_value, form_of)
    return calls
