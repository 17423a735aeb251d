"""What a job may spend, and how it shows its progress."""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypedDict

from . import _native
from ._arguments import Whole, natural

Observer: TypeAlias = Callable[[int, int | None], object]

MOST_THREADS = 1024

# A total as large as this stands for a search with no set end.
ENDLESS = 1 << 48


class Limits(TypedDict, total=False):
    """The keyword arguments that every job and solver takes.

    threads: How many to use; by default one for each core. Rules in Python run on one.
    memory: About how many bytes to use; by default three quarters of what there is.
    time_limit: The seconds after which a call raises `TimeoutError`.
    progress: Whether work of over half a second shows a bar; by default it does in a terminal or a
        notebook. A function is called in its place, with the work done and the total or `None`.
    """

    threads: Whole | None
    memory: Whole | None
    time_limit: float | None
    progress: bool | Observer | None


class Display:
    """Passes progress to the user's function, or else to a bar."""

    def __init__(self, observer: Observer | None) -> None:
        self._observer = observer
        self._bar: Any = None

    def show(self, done: int, total: int | None) -> None:
        total = total if total is not None and total < ENDLESS else None
        if self._observer is not None:
            self._observer(done, total)
        elif self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(initial=done, total=total, unit="", unit_scale=True, leave=False)
        else:
            self._bar.total = total
            self._bar.update(done - self._bar.n)

    def finish(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def display(progress: bool | Observer | None) -> Display | None:
    if callable(progress):
        return Display(progress)
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return Display(None) if progress else None


def _positive(number: Whole | None, what: str) -> int | None:
    if number is None:
        return None
    if number == 0:
        raise ValueError(f"{what} cannot be 0")
    return natural(number, what)


def run(limits: Limits) -> _native.Run:
    """Checks the limits of one job."""
    for name in limits.keys() - Limits.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    threads = _positive(limits.get("threads"), "threads")
    if threads is not None and threads > MOST_THREADS:
        raise ValueError(f"threads can be at most {MOST_THREADS}")
    memory = _positive(limits.get("memory"), "memory, in bytes,")
    seconds = limits.get("time_limit")
    if isinstance(seconds, str) or not (seconds is None or seconds > 0):
        raise ValueError("time_limit must be a positive number of seconds")
    return _native.Run(threads, memory, seconds, display(limits.get("progress")))
