"""Every command, with its Python function, its web route and its floor. Paths are those of inputs.py.

Run as `jobs.py NAME FOLDER...`, it calls the job's function in each folder and notes the last call's time.
"""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import wordtide as w

PYTHON_SECONDS = "python-seconds"
MIRROR_VARIABLE = "BENCHMARK_MIRROR"


@dataclass(frozen=True)
class Job:
    name: str
    arguments: str  # {look_ups} and {mirror} are filled in
    floor: str
    function: Callable[[], object]
    route: Callable | None = None  # takes a client and the ids of the server's corpora


def text(name):
    return Path(name).read_text("utf-8")


def mirror():
    return f"{os.environ[MIRROR_VARIABLE]}/{Path.cwd().name}/mirror"


def _get(client, path, **query):
    client.get(f"/api/{path}", params=query).raise_for_status()


def _until_done(client, reply):
    job = reply.raise_for_status().json()
    while job["state"] == "running":
        time.sleep(0.02)
        job = client.get("/api/job").json()
    if job["state"] != "done":
        raise RuntimeError(job)


def _scan(lang, file, floor):
    return Job(
        f"scan {lang}",
        f"{file} --lang {lang} -o out/report.html",
        f"{floor} {file}",
        lambda: w.scan.scan(file, lang=lang).html(),
        lambda client, _: client.post(
            "/api/scan", params={"format": "html"}, json={"text": text(file), "lang": lang}
        ).raise_for_status(),
    )


def _build(client, _):
    with Path("ja.txt").open("rb") as file:
        _until_done(client, client.post("/api/corpora", files={"files": file}))


def _look_up(client, _):
    for word in text("look-ups.txt").split():
        _get(client, "loanword", word=word)


_ROWS = "-o out/rows.tsv"
_SMALL_FIT = {"dim": 50, "epochs": 1, "seeds": 1}
_ONE_EPOCH = {"pretokenized": True, "epochs": 1}

JOBS = [
    _scan("ja", "ja-page.txt", "fugashi"),
    _scan("en", "learner.txt", "words"),
    _scan("ja-classical", "classical-page.txt", "fugashi"),
    _scan("ug", "ug.txt", "words"),
    Job("corpus build", "ja.txt -o out/corpus", "fugashi ja.txt",
        lambda: w.corpus.build("ja.txt", "out/corpus"), _build),
    Job("corpus info", "ja-corpus", "read ja.txt",
        lambda: w.corpus.info("ja-corpus"), lambda client, _: _get(client, "corpora")),
    Job("corpus search", f"ja-corpus 京都 {_ROWS}", "read ja.txt",
        lambda: w.corpus.search("ja-corpus", "京都"),
        lambda client, ids: _get(client, f"corpora/{ids['ja-corpus']}/search", text="京都", top=100_000)),
    Job("vectors train", "en.txt --pretokenized --dim 100 --epochs 1 -o out/x.bin", "gensim_train en.txt",
        lambda: w.vectors.train("en.txt", "out/x.bin", dim=100, **_ONE_EPOCH)),
    Job("vectors adapt", "start.bin en.txt --pretokenized --epochs 1 -o out/x.bin", "gensim_train en.txt",
        lambda: w.vectors.adapt("start.bin", "en.txt", "out/x.bin", **_ONE_EPOCH)),
    Job("vectors near", "words.vec the", "gensim_near words.vec the",
        lambda: w.vectors.near("words.vec", "the")),
    Job("vectors convert", "words.vec out/x.bin", "gensim_convert words.vec",
        lambda: w.vectors.convert("words.vec", "out/x.bin")),
    Job("drift show", "{look_ups}", "read look-ups.txt",
        lambda: w.drift.show(text("look-ups.txt").split()), _look_up),
    Job("drift rank", f"--pairs loanwords.tsv {_ROWS}", "read loanwords.tsv",
        lambda: w.drift.rank("loanwords.tsv"),
        lambda client, _: _get(client, "ranking", flagged=True)),
    Job("drift fit",
        "ja-training.txt en-training.txt --dictionary edict --dim 50 --epochs 1 --seeds 1 -o out/model",
        "both_tokenised ja-training.txt en-training.txt",
        lambda: w.drift.fit("ja-training.txt", "en-training.txt", "edict", "out/model", **_SMALL_FIT)),
    Job("drift eval", "--parallel parallel.tsv", "fugashi parallel.tsv",
        lambda: w.drift.eval(parallel="parallel.tsv")),
    Job("change rank", f"dated.tsv {_ROWS}", "fugashi dated.tsv", lambda: w.change.rank("dated.tsv"),
        lambda client, ids: _get(client, "change", corpus=ids["dated-corpus"])),
    Job("change show", "人間 dated-corpus", "fugashi dated.tsv",
        lambda: w.change.show("人間", "dated-corpus"),
        lambda client, ids: _get(client, "timeline", word="人間", corpus=ids["dated-corpus"])),
    Job("neologisms find", f"dated-corpus {_ROWS}", "fugashi dated.tsv",
        lambda: w.neologisms.find("dated-corpus"),
        lambda client, ids: _until_done(
            client, client.post("/api/review/find", json={"corpus": ids["dated-corpus"]}))),
    Job("neologisms train", "ja-training.txt -o out/model", "fugashi ja-training.txt",
        lambda: w.neologisms.train("ja-training.txt", "out/model")),
    Job("neologisms eval", "ja-training.txt", "fugashi ja-training.txt",
        lambda: w.neologisms.eval("ja-training.txt")),
    Job("neologisms review", "reviews.sqlite --accept 推し活", "read accepted.txt",
        lambda: w.neologisms.review("reviews.sqlite", accept=["推し活"]),
        lambda client, _: client.post(
            "/api/review/decisions", json={"word": "推し活", "verdict": "accept"}).raise_for_status()),
    Job("neologisms export", "reviews.sqlite -o out/entries.xml", "read accepted.txt",
        lambda: w.neologisms.export("reviews.sqlite", "out/entries.xml"),
        lambda client, _: _get(client, "review/export", format="jmdict")),
    Job("classical translate", "classical.txt", "fugashi classical.txt",
        lambda: w.classical.translate("classical.txt")),
    Job("classical parse", f"classical.txt {_ROWS}", "fugashi classical.txt",
        lambda: w.classical.parse("classical.txt")),
    Job("classical align", f"original.txt translation.txt {_ROWS}", "fugashi classical-pairs.tsv",
        lambda: w.classical.align("original.txt", "translation.txt")),
    Job("classical train", "classical-pairs.tsv -o out/model", "fugashi classical-pairs.tsv",
        lambda: w.classical.train(["classical-pairs.tsv"], "out/model")),
    Job("classical adapt", "original.txt --contemporary translation.txt -o out/vectors",
        "fugashi classical-pairs.tsv",
        lambda: w.classical.adapt(["original.txt"], "out/vectors", contemporary="translation.txt")),
    Job("classical eval", "classical-pairs.tsv", "fugashi classical-pairs.tsv",
        lambda: w.classical.eval(["classical-pairs.tsv"])),
    Job("loans tag", f"ug.txt {_ROWS}", "words ug.txt", lambda: w.loans.tag("ug.txt")),
    Job("loans classify", f"ug-words.txt {_ROWS}", "words ug-words.txt",
        lambda: w.loans.classify("ug-words.txt")),
    Job("loans dictionary", f"ug.txt {_ROWS}", "words ug.txt", lambda: w.loans.dictionary("ug.txt")),
    Job("loans train", "ug-labelled.tsv --lang ug -o out/model", "sklearn_ngrams ug-labelled.tsv",
        lambda: w.loans.train("ug-labelled.tsv", "out/model", lang="ug")),
    Job("loans eval", "ug-labelled.tsv", "words ug-labelled.tsv",
        lambda: w.loans.eval("ug-labelled.tsv")),
    Job("data list", "", "read", lambda: w.data.list()),
    Job("data fetch", "jmdict --refresh --mirror {mirror}", "urllib {mirror}/pub/Nihongo/JMdict_e.gz",
        lambda: w.data.fetch("jmdict", refresh=True, mirror=mirror())),
]  # fmt: skip


def call(name, *folders):
    function = next(job.function for job in JOBS if job.name == name)
    for folder in folders:
        os.chdir(folder)
        started = time.perf_counter()
        function()
        seconds = time.perf_counter() - started
    Path("out", PYTHON_SECONDS).write_text(str(seconds))


if __name__ == "__main__":
    call(*sys.argv[1:])
