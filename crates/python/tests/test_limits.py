"""Long work: its limits, its progress, Ctrl-C, and checkpoints."""

import _thread
import itertools
import multiprocessing
import threading

import pytest
from games import Chomp, Squares

import grundy

# No period of this game is known, so this runs until it is stopped.
ENDLESS = {"rule": "0.6", "limit": 10**9}


def test_limits_raise_pythons_own_exceptions():
    with pytest.raises(TimeoutError):
        grundy.table("0.6", 10**9, summary=True, time_limit=0.05)
    assert "time limit" in grundy.period(**ENDLESS, time_limit=0.05).reason
    with pytest.raises(MemoryError):
        grundy.table("0.6", 10**9, memory=10**6)
    solver = grundy.SpragueGrundy(Chomp(), time_limit=0.2)
    with pytest.raises(TimeoutError):
        solver.nimber((16,) * 16)
    with pytest.raises(MemoryError, match=r"1\.0 MiB"):
        grundy.Retrograde(Chomp(), memory=2**20).analyse([(16,) * 16])


@pytest.mark.parametrize("limit", [{"threads": 0}, {"memory": -1}, {"time_limit": "1m"}])
def test_a_bad_limit_is_named(limit):
    with pytest.raises(ValueError, match=next(iter(limit))):
        grundy.table("1,2", 5, **limit)


def interrupt(done, total):
    """Does what Ctrl-C does."""
    _thread.interrupt_main()


def test_other_threads_run_during_long_work_and_can_interrupt_it():
    # The job is the only thing that waits here, so the timer can fire only if it frees the lock.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        grundy.period(**ENDLESS)


def test_progress_is_a_bar_when_asked_for(capfd):
    grundy.period(**ENDLESS, time_limit=1.5, progress=True)
    assert "/s" in capfd.readouterr().err


def test_ctrl_c_saves_a_table_that_the_command_resumes(command, tmp_path):
    file = tmp_path / "officers.ckpt"
    with pytest.raises(KeyboardInterrupt):
        grundy.period(**ENDLESS, checkpoint=file, progress=interrupt)
    assert file.stat().st_size > 1000
    resumed = command("table", "0.6", "--to", 500, "--checkpoint", file)
    assert resumed["values"] == grundy.table("0.6", 500).values.tolist()


def test_ctrl_c_in_a_function_loses_no_heap(tmp_path):
    file, asked = tmp_path / "own.ckpt", []

    def rule(n):
        asked.append(n)
        if n == 5000 and not file.with_suffix(".stopped").exists():
            file.with_suffix(".stopped").touch()
            raise KeyboardInterrupt
        return [n - k for k in (1, 4, 5) if k <= n]

    with pytest.raises(KeyboardInterrupt):
        grundy.table(rule, 6000, checkpoint=file)
    asked.clear()
    resumed = grundy.table(rule, 6000, checkpoint=file)
    assert resumed.values.tolist() == grundy.table("1,4,5", 6000).values.tolist()
    assert len(asked) < 2000


def test_ctrl_c_saves_a_search(tmp_path):
    file, start = tmp_path / "chomp.ckpt", (4, 4, 4)
    plays = itertools.count()

    class Interrupted(Chomp):
        def play(self, rows, bite):
            if next(plays) == 300_000:
                _thread.interrupt_main()
            return super().play(rows, bite)

    solver = grundy.SpragueGrundy(Interrupted())
    assert solver.checkpoint(file, start) == 0
    with pytest.raises(KeyboardInterrupt):
        solver.nimber((16,) * 16)
    again = grundy.SpragueGrundy(Chomp())
    assert again.checkpoint(file, start) > 0
    assert again.nimber(start) == 9


def test_a_checkpoint_needs_position_bytes(tmp_path):
    with pytest.raises(ValueError, match="position_bytes"):
        grundy.Negamax(Squares()).checkpoint(tmp_path / "squares.ckpt", 20)


def proven(digits):
    return grundy.survey("octal", digits=digits, limit=500, summary=True).proven


def test_a_forked_process_has_threads_of_its_own():
    expected = proven(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(proven, [2]).get(timeout=60) == expected
