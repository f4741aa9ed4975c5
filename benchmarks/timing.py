"""Wall time and peak memory of a command, for every benchmark."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread

import psutil

WORDTIDE = [sys.executable, "-m", "wordtide"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of the process and its children together, sampled


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return sum(member.memory_info().rss for member in [process, *process.children(recursive=True)])
    return 0


def measure(command, env=None) -> Cost:
    started = time.perf_counter()
    child = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, env=env)
    process, samples = psutil.Process(child.pid), [0]

    def sample():
        while child.returncode is None:
            time.sleep(0.05)
            samples.append(_resident(process))

    Thread(target=sample, daemon=True).start()
    if child.wait():
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Cost(time.perf_counter() - started, max(samples) / 1e6)
