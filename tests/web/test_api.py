import gzip
import shutil
from contextlib import closing

import pytest

from wordtide import drift
from wordtide.languages.japanese.script import kana_order
from wordtide.lexicon import bundled_lexicon, traits
from wordtide.scan import scan_text
from wordtide.web.workbench import Workbench

ESSAY = "駅前のマンションでピアノを弾く。"


def build(api, *files, **options):
    return api.post("/api/corpora", files=[("files", file) for file in files], data=options)


def test_the_description_lists_the_api_and_no_page(api):
    paths = api.get("/api/openapi.json").json()["paths"]
    assert {"/api/scan", "/api/loanword", "/api/review/decisions", "/api/corpora"} <= set(paths)
    assert all(path.startswith("/api/") for path in paths)
    assert all(operation["description"] for path in paths.values() for operation in path.values())


def test_results_are_those_of_the_python_functions(api):
    scanned = api.post("/api/scan", json={"text": ESSAY}).json()["rows"]
    assert [(row["word"], row["verdict"]) for row in scanned] == [
        (row["word"], row["verdict"]) for row in scan_text(ESSAY).rows
    ]
    [shown] = api.get("/api/loanword", params={"word": "マンション"}).json()["rows"]
    assert shown["drift"] == pytest.approx(drift.show("マンション")[0]["drift"])
    ranked = api.get("/api/ranking", params={"verdict": "false friend", "min_count": 100}).json()["rows"]
    expected = drift.rank(unscored=True, verdict=["false friend"], min_count=100).rows
    assert expected and [row["loanword"] for row in ranked] == [row["loanword"] for row in expected]


@pytest.mark.parametrize("text", ["駅前《えきまえ》の｜ホテル《ルビ》", "ホ\0テル\r\nに泊まる\\ud800"])
def test_pasted_text_is_read_as_a_file_would_be(api, text):
    body = '{"text": "' + text.replace("\0", "\\u0000").replace("\r\n", "\\r\\n") + '"}'
    reply = api.post("/api/scan", content=body, headers={"content-type": "application/json"})
    assert [row["word"] for row in reply.json()["rows"]] == ["ホテル"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "/api/scan", {"text": " \n"}, 400, "Paste a text"),
        ("POST", "/api/scan", {"text": "あ" * 400_001}, 413, "400,000 characters"),
        ("POST", "/api/scan", {"text": "あ", "lang": "fr"}, 422, "lang:"),
        ("POST", "/api/scan", None, 422, "must be a JSON object"),
        ("POST", "/api/teaching/quiz", {"words": ["ホテル", 3]}, 422, "words.1."),
        ("GET", "/api/ranking?verdict=odd", None, 400, "no verdict 'odd'"),
        ("POST", "/api/teaching/quiz", {"words": ["ヌゾヌゾヌ"]}, 400, "too little evidence"),
        ("POST", "/api/review/decisions", {"word": " ", "verdict": "accept"}, 400, "needs a word"),
        ("POST", "/api/review/find", {"corpus": "none"}, 404, "no such corpus"),
    ],
    ids=range(9),
)
def test_a_bad_request_is_told_its_cause(api, method, path, body, status, cause):
    reply = api.request(method, path, json=body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_broken_json_is_named_with_its_place(api):
    reply = api.post("/api/scan", content='{"text":', headers={"content-type": "application/json"})
    assert reply.json()["detail"] == "The body is not JSON: Expecting value at character 9."


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("テンション\u3000マンション、ホテル", ["テンション", "マンション", "ホテル"]),
        ("salary man", ["サラリーマン"]),
        ("テンション・マンション", ["テンション", "マンション"]),
        ("1. 「テンション」\n2. ﾏﾝｼｮﾝ；" * 20, ["テンション", "マンション"]),
        ("mansion, tension", ["マンション", "テンション"]),
        ("Mansions", ["マンション"]),
        ("ホテルマンション", ["ホテル", "マンション"]),
    ],
)
def test_a_look_up_takes_several_loanwords_or_one_english_phrase(api, typed, found):
    rows = api.get("/api/loanword", params={"word": typed}).json()["rows"]
    assert [row["loanword"] for row in rows] == found


def test_loanwords_are_ordered_as_in_a_dictionary():
    words = ["カード", "ガーナ", "カイロ", "ハット", "バット", "パット", "ハンド", "ビール", "ヒル"]
    assert sorted(set(words), key=kana_order) == words


def test_the_editors_dictionary_serves_japanese_and_not_uyghur(api, bench, tmp_path):
    def words(text):
        return [
            row.get("word") or row["stem"]
            for row in api.post("/api/scan", json={"text": text}).json()["rows"]
        ]

    assert "ヌゾヌゾヌ" in words("ヌゾヌゾヌを見た。")
    (tmp_path / "mine.txt").write_text("ヌゾヌゾヌ\n", encoding="utf-8")
    bench.known.append(tmp_path / "mine.txt")
    assert "ヌゾヌゾヌ" not in words("ヌゾヌゾヌを見た。")
    assert "ئاپتوبۇس" in words("ئاپتوبۇس بىلەن باردۇق.")


def test_messages_follow_the_language_and_a_page_gets_a_page(api):
    reply = api.get("/corpora?corpus=none", headers={"accept": "text/html", "accept-language": "ja,en"})
    assert reply.status_code == 404
    assert "<p>そのコーパスはありません。</p>" in reply.text


def test_a_small_file_that_unpacks_to_a_long_text_is_refused(api, bench):
    reply = api.post("/api/text", files={"file": ("long.txt.gz", gzip.compress("ホテル\n".encode() * 10**6))})
    assert reply.status_code == 413
    assert not list(bench.folder.glob("unfinished/*"))


def test_a_corpus_outlasts_the_server_and_tells_of_no_folder(api, bench, finished):
    assert build(api, ("v1.2.txt", ESSAY), ("v1.2.txt", "ピアノを買う。")).status_code == 202
    busy = build(api, ("b.txt", ESSAY))
    assert (busy.status_code, finished()["state"]) == (409, "done")
    [listed] = api.get("/api/corpora").json()
    hits = api.get(f"/api/corpora/{listed['id']}/search", params={"text": "ピアノ"}).json()["rows"]
    assert [hit["source"] for hit in hits] == ["v1.2.txt", "2-v1.2.txt"]
    bench.close()
    with closing(Workbench(bench.folder, max_upload=1)) as later:
        assert (later.corpora.current.name, later.corpora.current.facts["lines"]) == ("v1.2", 2)


def test_a_failed_build_names_the_file_and_leaves_nothing(api, bench, finished):
    build(api, ("news.csv", "text,date\nホテル,yesterday\n"))
    job = finished()
    assert job["state"] == "failed"
    assert job["error"].startswith("news.csv, line 2")
    assert api.get("/api/corpora").json() == []
    assert not list(bench.folder.glob("unfinished/*"))


def test_decisions_train_the_ranking_and_are_not_asked_again(api, bench, finished, sentences):
    lexicon, wanted = bundled_lexicon(), traits.COMMON | traits.NOUN
    nouns = [word for word in lexicon.headwords if len(word) == 2 and min(word) >= "一"]
    nouns = sorted(word for word in nouns if lexicon.traits(word) & wanted == wanted)[::50][:100]
    coined = [first + second for first in "猫犬朝夜雨駅海山雲虹" for second in "爆推沼盛映萌鬼神"]
    build(api, ("a.txt", "\n".join(line for word in nouns + coined for line in sentences(word, 6))))
    finished()
    finding = {"corpus": bench.corpora.current.id, "ranking": "trained"}
    assert "No ranking is trained" in api.post("/api/review/find", json=finding).json()["detail"]
    finding["ranking"] = "train"
    assert "Decide on some words" in api.post("/api/review/find", json=finding).json()["detail"]
    api.post("/api/review/decisions", json={"word": "よその語", "verdict": "accept"})
    api.post("/api/review/find", json=finding)
    assert finished()["error"].startswith("None of your 1 decisions") and not bench.has_ranking
    api.post("/api/review/decisions", json={"word": "猫爆", "verdict": "accept"})
    api.post("/api/review/find", json=finding)
    assert finished()["notes"] == ["The ranking learned from 1 of your 2 decisions."]
    listed = api.get("/api/review/candidates?limit=1000").json()
    assert listed["settings"]["model"].startswith("adapted")
    words = {row["word"] for row in listed["rows"]}
    assert "犬爆" in words and "猫爆" not in words

    # A search that ends without a list, after training, leaves the list and the ranking.
    trained = bench.ranking.stat().st_ino
    api.post("/api/review/find", json=finding | {"kind": "verb"})
    assert finished()["error"].startswith("No undecided candidate")
    assert (api.get("/api/review/candidates?limit=1000").json(), bench.ranking.stat().st_ino) == (
        listed,
        trained,
    )
    bench.corpora.add("other", shutil.copytree(bench.corpora.current.path, bench.folder / "copy"))
    assert f'value="{finding["corpus"]}" selected' in api.get("/review").text


def test_a_long_list_is_shown_a_screen_at_a_time(api, bench):
    bench.reviews.set_queue([{"word": f"語{at}"} for at in range(5000)], {"method": "model"})
    page = api.get("/review?after=4000").text
    assert "5,000" in page and ">語4000<" in page
    assert page.count("data-rank") < 20
    assert ">語0<" in api.get("/review?after=5000").text


def test_reports_go_on_after_the_last_correction_is_dropped(api):
    def verdict():
        return api.post("/api/scan", json={"text": "ピアノを弾く。"}).json()["rows"][0]["verdict"]

    api.post("/api/senses", json={"word": "ピアノ", "status": "false", "source": "piano", "english": "organ"})
    assert verdict() == "false friend"
    api.delete("/api/senses", params={"word": "ピアノ"})
    assert verdict() == "stable"
