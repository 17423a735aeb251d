"""A survey on a Dask cluster.

Each shard is a task that depends on nothing and gives the same rows wherever it runs. So Dask may
run one again when its worker dies, and the client still gets each exactly once.
"""

from __future__ import annotations

import math
import os
import time
import uuid
from types import SimpleNamespace
from typing import Any, TypeAlias

import distributed

from . import _native
from ._arguments import Path
from ._limits import Display, Limits, display, run

# The rows of a shard, each with its place in the family first and its period last, and a summary.
Found: TypeAlias = tuple[list[Any], dict[str, int]]

# Enough to even out the load of a few dozen cores. It cannot follow the size of the cluster, which
# may change between the runs that share a checkpoint.
USUAL_SHARDS = 64
RULES_A_SHARD = 1 << 22
MOST_USUAL_SHARDS = 1 << 14
MOST_SHARDS = 10**6

# The part of a worker's memory that its tasks may use together. Dask pauses a worker at 0.8.
MEMORY_SHARE = 0.6

# The seconds between a task's questions to the scheduler, and between the client's looks at it.
ASK_EVERY = 1.0
LOOK_EVERY = 0.5

# Some of Dask's interface has no types.
dask: Any = distributed


class _Abandonment:
    """Stops a running task, which Dask cannot do, once the client has set an event."""

    def __init__(self, event: str) -> None:
        self._event = event
        self._asked = 0.0

    def __call__(self, done: int, total: int | None) -> None:
        if time.monotonic() > self._asked + ASK_EVERY:
            self._asked = time.monotonic()
            if dask.Event(self._event).is_set():
                raise InterruptedError("the survey was abandoned")


def survey_shard(
    number: int, count: int, request: Any, folder: str | None, limits: Limits, event: str
) -> Found:
    """One task, on a worker."""
    worker = distributed.get_worker()
    memory = limits.get("memory")
    if memory is None and worker.memory_manager.memory_limit:
        memory = int(MEMORY_SHARE * worker.memory_manager.memory_limit / worker.state.nthreads)
    checkpoint = None
    if folder is not None:
        os.makedirs(folder, exist_ok=True)
        checkpoint = os.path.join(folder, f"{number}-of-{count}.ckpt")
    threads = limits.get("threads") or 1
    job = run({"threads": threads, "memory": memory, "progress": _Abandonment(event)})
    return _native.survey(job, request, (number, count), checkpoint)


def _shard_count(rules: int, asked: int | None) -> int:
    if asked is None:
        asked = min(max(USUAL_SHARDS, rules // RULES_A_SHARD), MOST_USUAL_SHARDS)
    if not 1 <= asked <= MOST_SHARDS:
        raise ValueError(f"shards must be from 1 to {MOST_SHARDS:,}")
    return max(1, min(asked, rules))


def _wait(futures: list[Any], rules: int, shown: Display | None, seconds: float) -> list[Found]:
    """The result of every task. The first exception of any is raised at once."""
    deadline = time.monotonic() + seconds
    found: list[Found] = []
    # Left to itself, this would use the loop of the newest client, which may be another.
    finished = dask.as_completed(futures, loop=futures[0].client.loop, with_results=True)
    next_look = time.monotonic() + LOOK_EVERY
    while not finished.is_empty():
        if finished.has_ready():
            found.append(next(finished)[1])
        else:
            time.sleep(0.01)
        if time.monotonic() > deadline:
            raise TimeoutError(f"the time limit of {seconds}s was reached")
        if shown is not None and time.monotonic() > next_look:
            next_look = time.monotonic() + LOOK_EVERY
            shown.show(sum(totals["rules"] for _, totals in found), rules)
    return found


def _joined(shards: list[Found], records: bool) -> Found:
    rows = sorted((row for rows, _ in shards for row in rows), key=lambda row: row[0])
    totals = {name: sum(each[name] for _, each in shards) for name in shards[0][1]}
    totals["longest"] = max(each["longest"] for _, each in shards)
    if not records:
        return rows, totals
    # A record of the whole survey is also one of its shard.
    holders: list[Any] = []
    for row in rows:
        if not holders or row[-1] > holders[-1][-1]:
            holders.append(row)
    return holders, totals


def spread(
    client: distributed.Client,
    request: SimpleNamespace,
    rules: int,
    shards: int | None,
    checkpoint: Path | None,
    limits: Limits,
) -> Found:
    """Runs a survey of so many `rules` on the client's workers."""
    if not isinstance(client, distributed.Client):
        raise TypeError(f"client must be a dask.distributed.Client, not {client!r:.60}")
    count = _shard_count(rules, shards)
    event = f"grundy-survey-{uuid.uuid4().hex}"
    futures = dask.Client.map(
        client,
        survey_shard,
        range(1, count + 1),
        key=event,
        count=count,
        request=request,
        folder=None if checkpoint is None else os.path.abspath(checkpoint),
        limits={"threads": limits.get("threads"), "memory": limits.get("memory")},
        event=event,
    )
    shown = display(limits.get("progress"))
    try:
        found = _wait(futures, rules, shown, limits.get("time_limit") or math.inf)
    except BaseException:
        if client.status == "running":
            dask.Client.cancel(client, futures)
            dask.Event(event, client).set()
        raise
    finally:
        if shown is not None:
            shown.finish()
    return _joined(found, request.records)
