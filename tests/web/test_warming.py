import threading

import pytest

from wordtide.web.routes import read
from wordtide.web.samples import SAMPLES
from wordtide.web.work import warming


@pytest.fixture
def loaded(monkeypatch):
    """The languages that are read, in place of reading them."""
    found, scan = [], read.scan_documents

    def recorded(documents, lang, options):
        found.append(lang)
        return scan(documents, "en", options)

    monkeypatch.setattr(read, "_prepared", set())
    monkeypatch.setattr(read, "scan_documents", recorded)
    return found


def test_starting_loads_japanese_and_only_compiles_the_large_models(bench, loaded, monkeypatch):
    compiled, finished = [], threading.Event()

    def run_apart(task, folder, stop):
        compiled.extend(*task.args)
        finished.set()
        return []

    monkeypatch.setattr(warming, "run_apart", run_apart)
    with warming.warming_up(bench):
        finished.wait(180)
    assert (loaded, compiled) == (["ja"], ["ja-classical", "ug"])


def test_a_model_is_loaded_once_when_such_a_text_is_typed(api, loaded):
    for passage in {"text": SAMPLES["ug"]}, {"text": SAMPLES["ug"]}, {"text": "", "lang": "ja-classical"}:
        assert api.post("/read/prepare", json=passage).status_code == 204
    assert loaded == ["ug", "ja-classical"]
