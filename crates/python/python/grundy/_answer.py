"""What all answers share."""

import dataclasses
import reprlib
from typing import Any, Literal, TypeAlias

Outcome: TypeAlias = Literal["win", "loss", "draw"]
"""The result for the player to move."""

OutcomeClass: TypeAlias = Literal["left", "right", "first", "second"]
"""Who wins a partizan game."""


class _Brief(reprlib.Repr):
    """Cuts long lists and numbers short."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = 12
        self.maxstring = self.maxlong = 120
        self.maxother = 400

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write the digits of a very long integer.
        if x.bit_length() > 2000:
            return f"<an integer of {x.bit_length()} bits>"
        return super().repr_int(x, level)


_BRIEF = _Brief()


class Answer:
    """A dataclass whose `repr` leaves out the fields that do not apply, and stays short."""

    def __repr__(self) -> str:
        answer: Any = self
        values = ((field, getattr(self, field.name)) for field in dataclasses.fields(answer))
        shown = (
            f"{field.name}={_BRIEF.repr(value)}"
            for field, value in values
            if value is not None or field.default is not None
        )
        return f"{type(self).__name__}({', '.join(shown)})"
