"""Every command, its Python function and its web route, on a small and a large input, beside a floor.

    python -m benchmarks.commands.run DATA WORK [--only drift] [--sample N] [-o FILE]

`command` and `floor` are whole processes. `python` and `web` are timed in a process that has done the job
once on other input. `first_run` is what an empty Numba cache adds to the command. Quick ones are medians.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir, contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.commands import jobs
from benchmarks.commands.inputs import prepare
from benchmarks.timing import WORDTIDE, Cost, measure, serving, watch, workbench
from wordtide.results import Table

FLOORS = [sys.executable, str(Path(__file__).with_name("floors.py"))]
COLUMNS = (
    "job", "input", "floor_is", "floor", "command", "ratio", "python", "web", "first_run",
    "floor_mb", "command_mb", "python_mb", "web_mb",
)  # fmt: skip
_QUICK_SECONDS = 1.5
_quietly = partial(measure, stderr=subprocess.DEVNULL)


def in_fresh_output(run):
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    return run()


def steady(run) -> Cost:
    costs = [in_fresh_output(run)]
    if costs[0].seconds < _QUICK_SECONDS:
        costs += [in_fresh_output(run) for _ in range(2)]
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def filled(arguments: str) -> list[str]:
    return shlex.split(arguments.format(look_ups=jobs.text("look-ups.txt"), mirror=jobs.mirror()))


def command_of(job: jobs.Job) -> list[str]:
    name = ["scan"] if job.name.startswith("scan") else job.name.split()
    return [*WORDTIDE, *name, *filled(job.arguments)]


def compiling_seconds(job: jobs.Job) -> float:
    with tempfile.TemporaryDirectory() as empty:
        run = partial(_quietly, command_of(job), env=os.environ | {"NUMBA_CACHE_DIR": empty})
        first = in_fresh_output(run).seconds
        return first - in_fresh_output(run).seconds if any(Path(empty).rglob("*.nbc")) else 0.0


def in_python(job: jobs.Job, warm_up: Path) -> Cost:
    with chdir(warm_up):
        in_fresh_output(lambda: None)
    cost = in_fresh_output(lambda: _quietly([sys.executable, jobs.__file__, job.name, warm_up, Path.cwd()]))
    return replace(cost, seconds=float(Path("out", jobs.PYTHON_SECONDS).read_text()))


def on_the_web(job: jobs.Job, warm_up: Path) -> Cost:
    folders = {"warm-up": warm_up, "timed": Path.cwd()}
    with tempfile.TemporaryDirectory() as home:
        reviews = shutil.copy("reviews.sqlite", home)
        names = ("ja-corpus", "dated-corpus")
        listed = [f"--corpus={folder / name}" for folder in folders.values() for name in names]
        with workbench(Path(home) / "bench", "--reviews", reviews, *listed) as (client, server):
            ids = [corpus["id"] for corpus in client.get("/api/corpora").json()]
            with chdir(warm_up):
                job.route(client, dict(zip(names, ids[:2], strict=True)))
            while server.cpu_percent(0.2) > 10:  # until it has loaded what it loads in the background
                pass
            return watch(server.pid, lambda: job.route(client, dict(zip(names, ids[2:], strict=True))))


def until_first_page(server) -> Cost:
    started = time.perf_counter()
    with server as (client, process):
        client.get("/").raise_for_status()
        return Cost(time.perf_counter() - started, process.memory_info().rss / 1e6)


def row(name: str, size: str, floor_is: str, first_run: float | None, **costs: Cost) -> dict:
    return {
        "job": name,
        "input": size,
        "floor_is": floor_is,
        "ratio": costs["command"].seconds / costs["floor"].seconds,
        "first_run": first_run,
        **{interface: cost.seconds for interface, cost in costs.items()},
        **{f"{interface}_mb": round(cost.megabytes) for interface, cost in costs.items()},
    }


def timed(job: jobs.Job, work: Path, given: argparse.Namespace):
    with chdir(work / "warm-up"):
        trial = in_fresh_output(
            lambda: subprocess.run(command_of(job), capture_output=True, encoding="utf-8")
        )
        if trial.returncode:
            raise SystemExit(f"{job.name} failed:\n{trial.stderr}")
    for size in given.size or ("small", "large"):
        with chdir(work / size):
            costs = {
                "floor": steady(lambda: _quietly([*FLOORS, *filled(job.floor)])),
                "command": steady(lambda: _quietly(command_of(job))),
            }
            if given.commands_only:
                yield row(job.name, size, job.floor.split()[0], None, **costs)
                continue
            costs["python"] = in_python(job, work / "warm-up")
            if job.route:
                costs["web"] = on_the_web(job, work / "warm-up")
            first_run = compiling_seconds(job) if size == "small" else None
            yield row(job.name, size, job.floor.split()[0], first_run, **costs)


def timed_serve(work: Path) -> dict:
    with chdir(work / "small"):
        floor = steady(lambda: until_first_page(serving([*FLOORS, "fastapi"])))
        command = steady(lambda: until_first_page(workbench("out/bench")))
    return row("serve", "small", "fastapi", None, floor=floor, command=command)


@contextmanager
def mirror_of(folder: Path):
    """`data fetch` downloads from this computer."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.environ[jobs.MIRROR_VARIABLE] = f"http://127.0.0.1:{server.server_port}"
        yield
        server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", action="append", help="jobs whose name starts so")
    parser.add_argument("--size", action="append", choices=("small", "large"))
    parser.add_argument("--commands-only", action="store_true", help="time only commands and their floors")
    parser.add_argument("--sample", type=int, default=1, help="which stretch of each source to take")
    parser.add_argument("--edict", type=Path, default=Path("/usr/share/edict/edict"), help="for drift fit")
    parser.add_argument("-o", "--output", type=Path)
    given = parser.parse_args()
    work, wanted = (given.work / f"sample-{given.sample}").resolve(), tuple(given.only or [""])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    os.environ["WORDTIDE_CACHE"] = "out/cache"
    prepare(given.data, work, given.sample, given.edict)
    rows = []
    with mirror_of(work):
        for job in (job for job in jobs.JOBS if job.name.startswith(wanted)):
            for each in timed(job, work, given):
                print(f"{job.name}, {each['input']}: {each['ratio']:.1f} times its floor", file=sys.stderr)
                rows.append(each)
    if "serve".startswith(wanted):
        rows.append(timed_serve(work))
    Table(COLUMNS, rows, {"sample": given.sample}, "Every command").write(given.output, top=len(rows))


if __name__ == "__main__":
    main()
