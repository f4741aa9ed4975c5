"""Wall time and peak memory, for every benchmark."""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

WORDTIDE = [sys.executable, "-m", "wordtide"]
_SAMPLE_SECONDS = 0.02
_SAMPLES_BETWEEN_CENSUSES = 10  # listing a process's children reads every process of the machine


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of the process and its children together, sampled


def watch(pid: int, work: Callable[[], object]) -> Cost:
    """The time that `work` takes, and the peak memory of a process meanwhile."""
    process, samples, done = psutil.Process(pid), [0], Event()

    def sample():
        family = [process]
        while not done.is_set():
            with suppress(psutil.Error):
                if len(samples) % _SAMPLES_BETWEEN_CENSUSES == 0:
                    family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_info().rss for member in family if member.is_running()))
            done.wait(_SAMPLE_SECONDS)

    sampler = Thread(target=sample, daemon=True)
    started = time.perf_counter()
    sampler.start()
    try:
        work()
        seconds = time.perf_counter() - started
    finally:
        done.set()
        sampler.join()
    return Cost(seconds, max(samples) / 1e6)


def measure(command, **options) -> Cost:
    """Run a whole command. The options are those of `subprocess.Popen`."""
    started = time.perf_counter()
    child = subprocess.Popen([str(part) for part in command], **{"stdout": subprocess.DEVNULL, **options})
    launch = time.perf_counter() - started
    cost = watch(child.pid, child.wait)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Cost(launch + cost.seconds, cost.megabytes)


@contextmanager
def serving(command):
    """Start a server that names its address on standard error, and yield a client and its process."""
    import httpx

    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def workbench(folder, *options):
    return serving([*WORDTIDE, "serve", "--no-browser", "--port", "0", "--folder", folder, *options])
