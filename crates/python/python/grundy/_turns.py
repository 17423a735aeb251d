"""One call at a time on each solver."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Turns:
    """Makes threads wait for each other, and refuses a call from within another."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._is_busy = False

    def __call__(self, work: Callable[..., T], *arguments: Any) -> T:
        with self._lock:
            if self._is_busy:
                raise RuntimeError("a game cannot call the solver that is at work on it")
            try:
                self._is_busy = True
                return work(*arguments)
            finally:
                self._is_busy = False
