import random

import numpy as np
import pytest

from wordtide import InputError, change


def test_only_the_word_that_changed_topic_is_called_changed(tmp_path, lines):
    for name, topic in (("a.txt", 0), ("b.txt", 1)):
        (tmp_path / name).write_text("\n".join(lines(topic, topic)))
    first, *others = change.rank(tmp_path / "a.txt", tmp_path / "b.txt").rows
    assert (first["word"], first["verdict"]) == ("mouse", "changed")
    assert [first[side][0][0] for side in ("near_before", "near_after")] == ["a", "b"]
    assert {row["verdict"] for row in others} == {"stable"}


def test_a_dated_corpus_gives_the_period_and_the_first_use(dated):
    result = change.show(["Mouse", "newword", "absent"], dated, span=10)
    mouse, new, absent = result.by_word()
    assert [row["period"] for row in mouse] == ["1960–1969", "1970–1979", "1980–1989"]
    assert mouse[0]["since"] == "1980–1989"
    assert mouse[1]["moved"] < 0.01 and mouse[2]["moved"] > 0.1
    assert (new[0]["verdict"], new[0]["first_seen"], new[0]["first_use"]) == (
        "too little evidence",
        "1984",
        "aax newword abx",
    )
    assert not any(row["count"] for row in absent)
    assert result.html().count('class="timeline"') == 2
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


def test_one_line_a_side_is_no_evidence(tmp_path, lines):
    for seed in (0, 1):
        (tmp_path / f"{seed}.txt").write_text(" ".join(lines(seed, 0)[:30]))
    assert not change.rank(tmp_path / "0.txt", tmp_path / "1.txt", min_count=1).rows


def test_grammar_is_left_out_unless_asked_for(dated):
    every, content = change.rank(dated, content_words=False).rows, change.rank(dated).rows
    assert len(every) == 201
    assert [row["word"] for row in content] == [row["word"] for row in every if row["kind"] == "content"]
    assert len(content) in (51, 52)


def test_listed_words_are_all_answered(dated, tmp_path):
    (tmp_path / "words.txt").write_text("absent\nAAX\n\nmouse\nMouse\nnewword\n")
    rows = change.rank(dated, words=tmp_path / "words.txt").rows
    assert [(row["word"], row["verdict"]) for row in rows] == [
        ("mouse", "changed"),
        ("aax", "stable"),
        ("absent", "too little evidence"),
        ("newword", "too little evidence"),
    ]


def test_show_groups_sentences_by_sense(dated):
    result = change.show("mouse", dated, span=10)
    assert [sorted(np.round(row["shares"], 1)) for row in result.rows] == [[0, 1]] * 3
    first, _, last = result.rows
    assert (first["shares"][0] > 0.9, last["shares"][1] > 0.9) == (True, True)
    assert [name[:3] for name in first["senses"]] == ["1 a", "2 b"]
    assert all("【mouse】" in sentence and " b" in sentence for sentence in last["examples"])
    assert last["example_sources"][0].endswith("1983")
    assert last["examples"][0] in str(result) and last["examples"][0] in result.html()


def by_authors(lines, path, column, mouse_topics):
    """Eight authors a period, each with the topic in which they use mouse."""
    rows = [
        f"{1900 + 50 * (author >= 8)}\tw{author}\t{line}\n"
        for author in range(16)
        for line in lines(author, mouse_topics.get(author))[: 2000 if author == 15 else 250]
    ]
    path.write_text(f"year\t{column}\ttext\n" + "".join(rows))
    return change.rank(path, words=["mouse"])


@pytest.mark.parametrize(
    ("column", "kind"), [("author", "author"), ("title", "source"), ("other", "passage")]
)
def test_the_largest_blocks_are_shuffled_and_named(tmp_path, lines, column, kind):
    result = by_authors(lines, tmp_path / "a.tsv", column, {author: author // 8 for author in range(16)})
    assert result.settings["shuffled_by"] == kind and f"whole {kind}s" in result.notes[0]
    assert result[0]["verdict"] == "changed"
    assert kind == "passage" or (result[0]["range_before"], result[0]["range_after"]) == (8, 8)


def test_no_author_carries_a_word(tmp_path, lines):
    outnumbered = by_authors(lines, tmp_path / "a.tsv", "author", dict.fromkeys(range(15), 0) | {15: 1})[0]
    assert outnumbered["verdict"] == "stable"
    alone = by_authors(lines, tmp_path / "a.tsv", "author", dict.fromkeys(range(8), 0) | {15: 1})[0]
    assert (alone["verdict"], alone["range_after"]) == ("too little evidence", 1)
    assert alone["count_after"] > 20


def test_a_new_construction_is_shown_as_one_and_not_as_a_sense(tmp_path, lines):
    for seed, after in enumerate(("mouse of", "mouse to")):
        (tmp_path / f"{seed}.txt").write_text("\n".join(lines(seed, 0)).replace("mouse", after))
    result = change.show("mouse", tmp_path / "0.txt", tmp_path / "1.txt")
    assert [sorted(row["frames"][:2]) for row in result.rows] == [
        ["~ of 100%", "~ to 0%"],
        ["~ of 0%", "~ to 100%"],
    ]
    assert len(result[0]["senses"]) == 1
    assert "~ to 100%" in str(result) and "~ to 100%" in result.html()


def test_examples_are_different_sentences_and_no_headings(tmp_path, lines):
    refrain = "aax abx acx mouse adx aex afx"
    for seed in (0, 1):
        text = [each for line in lines(seed, 0) for each in (line, *["mouse", refrain] * ("mouse" in line))]
        (tmp_path / f"{seed}.txt").write_text("\n".join(text))
    for row in change.show("mouse", tmp_path / "0.txt", tmp_path / "1.txt").rows:
        shown = list(zip(row["example_senses"], row["examples"], strict=True))
        assert len(set(shown)) == len(shown) and row["examples"][0] != "【mouse】"


def test_a_thin_periods_few_uses_make_no_construction(tmp_path, lines):
    chance, rows = random.Random(0), ["year\tauthor\ttext"]
    others = [line for line in lines(0, 0) if "mouse" not in line]
    for year, authors in ((1960, 2), (1970, 30), (1980, 30)):
        for author in range(authors):
            after = "of" if year == 1960 or author == 0 else chance.choice(["to", "by"])
            rows.append(f"{year}\t{year}-{author}\tthe mouse {after} aax abx acx")
            rows += [f"{year}\t{year}-{author}\t{line}" for line in chance.sample(others, 40)]
    (tmp_path / "a.tsv").write_text("\n".join(rows))
    frames = [frame for row in change.show("mouse", tmp_path / "a.tsv").rows for frame in row["frames"]]
    assert not [frame for frame in frames if frame.startswith("~ of")]
