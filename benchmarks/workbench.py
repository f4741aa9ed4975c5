"""How quickly the workbench answers: a look-up during a build, and a short and a long review list.

python benchmarks/workbench.py DATA/ja-modern

Times are of whole HTTP requests for the pages. Conditions take turns, so that both meet the same noise.
"""

import argparse
import itertools
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from timing import workbench

from wordtide import drift
from wordtide.files import read_documents
from wordtide.reviews import Reviews

MEGABYTES = 100
ROUNDS = 3
REQUESTS = 100
PAUSE = 0.01  # between requests, so that a build has every core when the next one arrives


@contextmanager
def warm_workbench(folder, *options):
    with workbench(folder, *options) as (client, server):
        for path in ("/lookup", "/lookup?word=ホテル", "/review"):
            client.get(path).raise_for_status()
        yield client, server


def milliseconds(request, *arguments, **options):
    time.sleep(PAUSE)
    started = time.perf_counter()
    request(*arguments, **options).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def report(name, base, other):
    for label, figure in (
        ("median", statistics.median),
        ("95th", lambda x: statistics.quantiles(x, n=20)[-1]),
    ):
        first, second = figure(base), figure(other)
        print(f"{name:<34}{label:<8}{first:7.1f} ms{second:7.1f} ms{second / first:7.2f}x")


def processor_seconds(server):
    return sum(sum(child.cpu_times()[:2]) for child in server.children(recursive=True))


def look_ups(data, folder):
    with (folder / "text.txt").open("w", encoding="utf-8") as text:
        for document in read_documents(data):
            if text.write(document.text + "\n") and text.tell() > MEGABYTES << 20:
                break
    words = [row["loanword"] for row in drift.rank().rows[::10][:REQUESTS]]
    idle, building, cores = [], [], []
    with warm_workbench(folder / "look-ups") as (client, server):
        while server.cpu_percent(1) > 10:  # until it has loaded what it loads in the background
            pass
        print(f"The idle server holds {server.memory_info().rss / 1e6:.0f} MB.")
        for _ in range(ROUNDS):
            idle += [milliseconds(client.get, "/lookup", params={"word": word}) for word in words]
            with (folder / "text.txt").open("rb") as text:
                client.post("/api/corpora", files={"files": text}).raise_for_status()
            while (job := client.get("/api/job").json())["state"] == "running" and not job["done"]:
                time.sleep(0.1)
            started, used = time.perf_counter(), processor_seconds(server)
            building += [milliseconds(client.get, "/lookup", params={"word": word}) for word in words]
            cores.append((processor_seconds(server) - used) / (time.perf_counter() - started))
            if client.post("/api/job/cancel").json()["state"] != "cancelled":
                raise SystemExit("The build ended before the look-ups did. Give more text.")
    report("look-up: idle, building", idle, building)
    print(f"The build used {statistics.mean(cores):.1f} cores meanwhile.")


def review_lists(folder):
    """One server for both lists: two would differ by the cores that they land on."""
    kanji = [chr(code) for code in range(0x4E00, 0x4F00)]
    evidence = {"kind": "two-kanji", "score": 0.5, "count": 9, "reading": "よみ", "pos": "n"}
    words = ["".join(pair) for pair in itertools.product(kanji, kanji)]
    rows = [{"word": word, **evidence, "examples": [word + "の例文" * 20] * 3} for word in words]
    opening, deciding = {500: [], 50_000: []}, {500: [], 50_000: []}
    with (
        Reviews(folder / "reviews.sqlite") as stored,
        warm_workbench(folder / "review", "--reviews", stored.path) as (client, _),
    ):
        for size in [*opening] * ROUNDS:
            stored.set_queue(rows[:size], {"method": "model"})
            opening[size] += [milliseconds(client.get, "/review") for _ in range(REQUESTS)]
            for row in stored.pending(10):
                choice = {"word": row["word"], "verdict": "reject"}
                deciding[size].append(milliseconds(client.post, "/api/review/decisions", json=choice))
    report("review page: 500, 50,000 rows", *opening.values())
    report("a decision: 500, 50,000 rows", *deciding.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"{MEGABYTES} MB or more of Japanese text")
    with tempfile.TemporaryDirectory() as scratch:
        look_ups(parser.parse_args().data, Path(scratch))
        review_lists(Path(scratch))
