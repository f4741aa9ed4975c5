import itertools
import json
import math
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from wordtide import InputError, classical, loans, neologisms, progress
from wordtide.corpus import build, encoding
from wordtide.shards import in_background, in_thread, map_shards


@pytest.mark.parametrize("options", [{"workers": 1}, {"workers": 2}, {"workers": 2, "threads": True}])
def test_results_come_in_order_from_an_endless_stream(options):
    results = map_shards(math.factorial, itertools.count(), **options)
    assert list(itertools.islice(results, 6)) == [1, 1, 2, 6, 24, 120]
    results.close()


@pytest.mark.parametrize("workers", [1, 2])
def test_background_work_comes_in_order_whoever_does_it(workers):
    with in_background(math.factorial, range(12), workers) as results:
        assert results() == list(map(math.factorial, range(12)))


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_background_work_stops_cleanly_when_the_callers_share_fails():
    started = time.monotonic()
    with (
        pytest.raises(ValueError, match="negative"),
        in_background(time.sleep, [30] * 9 + [-1], 2) as results,
    ):
        results()
    assert time.monotonic() - started < 20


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

    @contextmanager
    def losing_a_worker(self):
        """Yield the address; one of two workers is killed once the job's second result is in."""
        address, doomed = self.with_two_workers(), self.processes[-1]
        with progress.watching(lambda description, done, total: done == 2 and doomed.kill()):
            yield address
        assert doomed.wait(10) != 0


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


@pytest.fixture
def table(tmp_path, monkeypatch):
    """table(lines): a file that every command cuts into many shards."""
    monkeypatch.setattr(encoding, "SHARD_BYTES", 500)
    monkeypatch.setattr("wordtide.loans.batches.BATCH_CHARACTERS", 100)
    monkeypatch.setattr("wordtide.classical.pieces._BATCH", 10)

    def saved(lines):
        (tmp_path / "a.tsv").write_text("\n".join(["text", *lines]), encoding="utf-8")
        return tmp_path / "a.tsv"

    return saved


def test_a_cluster_that_loses_a_worker_builds_the_same_corpus(cluster, table, tmp_path):
    text = table(f"{n}番のバスに乗った。" for n in range(300))
    build(text, tmp_path / "local", workers=1)
    with cluster.losing_a_worker() as address:
        assert build(text, tmp_path / "remote", scheduler=address)[0]["shards"] > 10
    for local in (tmp_path / "local").glob("*.bin"):
        assert (tmp_path / "remote" / local.name).read_bytes() == local.read_bytes()


def test_a_cluster_that_loses_a_worker_finds_the_same_words(cluster, table, tmp_path):
    build(table(f"{n}回目の猫税{'がをのは'[n % 4]}話題だ。" for n in range(300)), tmp_path / "c", workers=1)
    local = neologisms.find(tmp_path / "c")
    with cluster.losing_a_worker() as address:
        assert neologisms.find(tmp_path / "c", scheduler=address).rows == local.rows
    assert "猫税" in [row["word"] for row in local]


@pytest.mark.parametrize(
    ("command", "line"),
    [(loans.tag, "مەن مەكتەپتە {} كىتاب ئوقۇدۇم."), (classical.translate, "その{}日、花咲きけり。")],
    ids=["tag", "translate"],
)
def test_a_cluster_that_loses_a_worker_tags_and_translates_the_same(cluster, table, command, line):
    text = table(line.format(n) for n in range(30))
    local = command(text, workers=1)
    with cluster.losing_a_worker() as address:
        assert list(command(text, scheduler=address)) == list(local) != []


def test_workers_parse_as_one_process_does(table):
    text = table(f"その{n}日、花咲きけり。" for n in range(6))
    rows = classical.parse(text, workers=2).rows
    assert rows == classical.parse(text, workers=1).rows
    assert {row["line"] for row in rows} == {1, 2, 3, 4, 5, 6}


def test_work_in_a_thread_gives_its_result_and_stops_when_the_block_is_left():
    with in_thread(lambda: sum(progress.track(range(4), "Adding"))) as result:
        assert result() == 6
    with (
        pytest.raises(KeyError),
        in_thread(lambda: sum(progress.track(itertools.count(), "Adding for ever"))),
    ):
        raise KeyError
