import numpy as np
import pytest

from wordtide import InputError, change

LETTERS = "abcdefghijklmnopqrst"
TOPICS = [[f"{topic}{letter}x" for letter in LETTERS] for topic in LETTERS[:10]]


def lines(seed, mouse_topic):
    random = np.random.default_rng(seed)
    topics = [words + ["mouse"] * (number == mouse_topic) for number, words in enumerate(TOPICS)]
    return [" ".join(random.choice(topics[random.integers(len(topics))], 12)) for _ in range(2000)]


@pytest.fixture(scope="module")
def dated(tmp_path_factory):
    path = tmp_path_factory.mktemp("change") / "dated.tsv"
    rows = [
        f"{year}\t{line}\n"
        for year, topic in ((1961, 0), (1975, 0), (1983, 1))
        for line in lines(year, topic)
    ]
    path.write_text("year\ttext\n" + "".join(rows) + "1984\taax newword abx\n")
    return path


def test_only_the_word_that_changed_topic_is_called_changed(tmp_path):
    for name, topic in (("a.txt", 0), ("b.txt", 1)):
        (tmp_path / name).write_text("\n".join(lines(topic, topic)))
    first, *others = change.rank(tmp_path / "a.txt", tmp_path / "b.txt").rows
    assert (first["word"], first["verdict"]) == ("mouse", "changed")
    assert [{word[0] for word in first[side]} for side in ("near_before", "near_after")] == [{"a"}, {"b"}]
    assert {row["verdict"] for row in others} == {"stable"}


def test_a_dated_corpus_gives_the_period_and_the_first_use(dated):
    result = change.show(["Mouse", "newword", "absent"], dated, span=10)
    mouse, new, absent = result.by_word()
    assert [row["period"] for row in mouse] == ["1960–1969", "1970–1979", "1980–1989"]
    assert mouse[0]["since"] == "1980–1989"
    assert mouse[1]["moved"] < 0.2 < mouse[2]["moved"]
    assert (new[0]["verdict"], new[0]["first_seen"], new[0]["first_use"]) == (
        "too little evidence",
        "1984",
        "aax newword abx",
    )
    assert not any(row["count"] for row in absent)
    assert result.html().count("<svg") == 2
    assert "absent: does not occur" in str(result)


def test_the_commands_run(cli, dated):
    assert cli("change", "rank", dated, "--format", "tsv").out.splitlines()[1].startswith("mouse\t")
    assert cli("change", "show", "mouse", dated, "--span", 10).out.startswith("mouse: changed since 1980")


def test_what_cannot_be_compared_says_why(tmp_path):
    (tmp_path / "a.txt").write_text("one two three\n" * 30)
    with pytest.raises(InputError, match="no dates"):
        change.rank(tmp_path / "a.txt")
    with pytest.raises(InputError, match="Too little text"):
        change.rank(tmp_path / "a.txt", tmp_path / "a.txt")


def test_content_words_leave_out_the_most_frequent(dated):
    every, content = (change.rank(dated, content_words=only).rows for only in (False, True))
    assert (len(every), len(content)) == (201, 51)
    assert {(row["word"], row["change"]) for row in content} < {(row["word"], row["change"]) for row in every}
