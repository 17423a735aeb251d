"""Surveys on a Dask cluster of processes, on the loopback address."""

import os
import signal

import distributed
import pytest

import grundy

CODES = {"family": "octal", "digits": 3, "limit": 400}


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **settings) as cluster, cluster.get_client() as it:
        yield it


@pytest.mark.parametrize("wanted", [{}, {"records": True}, {"summary": True}])
def test_a_cluster_gives_what_a_local_run_does(client, wanted):
    spread = grundy.survey(**CODES, **wanted, client=client, shards=7)
    assert spread == grundy.survey(**CODES, **wanted)


def test_the_client_need_not_be_the_newest(client):
    with distributed.Client(client.scheduler.address):
        assert grundy.survey(**CODES, client=client, time_limit=60) == grundy.survey(**CODES)


def test_a_list_of_rules_and_a_bad_one(client):
    assert [row.period for row in grundy.survey(["kayles", "1,2"], client=client)] == [12, 3]
    with pytest.raises(ValueError, match="kayels"):
        grundy.survey(["kayels"], client=client)


def test_checkpoints_are_a_folder_of_shards(client, tmp_path):
    for _ in range(2):
        rows = grundy.survey(**CODES, client=client, shards=3, checkpoint=tmp_path)
        assert rows == grundy.survey(**CODES)
    assert len(list(tmp_path.glob("*-of-3.ckpt"))) == 3


def test_a_survey_that_is_stopped_frees_the_workers(client):
    with pytest.raises(TimeoutError):
        grundy.survey(["0.6", "0.007"], limit=10**9, client=client, time_limit=1)
    assert grundy.survey(["1,2"], client=client)[0].period == 3


class DiesHalfway(distributed.WorkerPlugin):
    """Kills the first worker to finish a quarter of the shards, which is half of its share."""

    def __init__(self, mark):
        self.mark = mark
        self.finished = 0

    def transition(self, key, start, finish, **details):
        self.finished += (start, finish) == ("executing", "memory")
        if self.finished == 10 and not self.mark.exists():
            self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_worker_killed_halfway_loses_and_repeats_nothing(client, tmp_path):
    workers = set(client.nthreads())
    client.register_plugin(DiesHalfway(tmp_path / "killed"), name="dies")
    rows = grundy.survey(**CODES, client=client, shards=40, checkpoint=tmp_path / "shards")
    assert (tmp_path / "killed").exists()
    assert not workers <= set(client.nthreads())
    assert rows == grundy.survey(**CODES)
    assert len({row.rule for row in rows}) == 1024
