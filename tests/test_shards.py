import itertools
import json
import math
import os
import subprocess
import sys
import time

import pytest

from wordtide import InputError, progress
from wordtide.corpus import build, encoding
from wordtide.shards import map_shards


@pytest.mark.parametrize("options", [{"workers": 1}, {"workers": 2}, {"workers": 2, "threads": True}])
def test_results_come_in_order_from_an_endless_stream(options):
    results = map_shards(math.factorial, itertools.count(), **options)
    assert list(itertools.islice(results, 6)) == [1, 1, 2, 6, 24, 120]
    results.close()


def test_errors_and_deaths_of_workers_reach_the_caller():
    with pytest.raises(ValueError, match="negative"):
        list(map_shards(math.factorial, [1, -1], workers=2))
    with pytest.raises(InputError, match="worker process died"):
        list(map_shards(os._exit, [1, 1], workers=2))


class Cluster:
    """A real scheduler and workers on loopback, started as a user would start them."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self):
        self.run("scheduler", "--port", "0")
        self.address = self.wait_for(
            lambda: json.loads((self.folder / "scheduler.json").read_text())["address"]
        )

    def run(self, *arguments):
        options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *options, "--scheduler-file", "scheduler.json"]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))

    def wait_for(self, answer):
        for _ in range(1200):
            try:
                return answer()
            except (OSError, ValueError):
                time.sleep(0.1)
        return answer()

    def with_two_workers(self):
        from distributed import Client

        while sum(process.poll() is None for process in self.processes) < 3:
            self.run("worker", "--nthreads", "1", "--no-nanny")
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        return self.address

    def kill_a_worker(self):
        self.processes[-1].kill()
        self.processes[-1].wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_builds_the_same_corpus(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(encoding, "SHARD_BYTES", 500)
    (tmp_path / "a.csv").write_text(
        "text\n" + "\n".join(f"{n}番のバスに乗った。" for n in range(300)), encoding="utf-8"
    )
    build(tmp_path / "a.csv", tmp_path / "local", workers=1)
    address = cluster.with_two_workers()
    with progress.watching(lambda description, done, total: done == 3 and cluster.kill_a_worker()):
        assert build(tmp_path / "a.csv", tmp_path / "remote", scheduler=address)[0]["shards"] > 10
    assert cluster.processes[-1].poll() is not None
    for local in (tmp_path / "local").glob("*.bin"):
        assert (tmp_path / "remote" / local.name).read_bytes() == local.read_bytes()
