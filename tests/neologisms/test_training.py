import pytest

from wordtide import InputError, neologisms
from wordtide.neologisms.scoring.classifier import Classifier, Scaler


def test_decisions_teach_the_ranking_of_other_words(write, everyday, sentences, tmp_path):
    terms = [first + second for first in "隊艦路炉港" for second in "況務費役面域益路" if first != second]
    path = write(everyday + [line for term in terms for line in sentences(term, 6)])
    scores = {}
    for verdict in ("accept", "reject"):
        neologisms.review(tmp_path / f"{verdict}.sqlite", **{verdict: [*terms[1:], "混焼"]})
        trained = neologisms.train(path, tmp_path / verdict, reviews=tmp_path / f"{verdict}.sqlite")
        assert trained[0]["reviewed"] == len(terms) - 1
        assert f"1 of the {len(terms)} decisions taught nothing" in trained.notes[-1]
        rows = neologisms.find(path, model=tmp_path / verdict, demote=False).rows
        scores[verdict] = next(row["score"] for row in rows if row["word"] == terms[0])
    assert scores["accept"] > 20 * scores["reject"]


def test_too_little_text_is_refused_and_nothing_is_written(write, sentences, tmp_path):
    with pytest.raises(InputError, match="Too little to learn from"):
        neologisms.train(write(sentences("発災", 5)), tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_hidden_words_are_found_again_by_a_model_that_never_saw_them(write, everyday):
    (row,) = neologisms.eval(write(everyday), kind="two-kanji", retrain=True).rows
    assert row["hidden"] > 20
    assert row["candidates"] > 3 * row["hidden"]
    assert min(row["model"], row["frames"], row["svm"]) > 0.7 > row["frequency"]


def test_eval_demotes_every_method_alike(write, everyday, sentences):
    numerals = [digit + counter for digit in "三四六七八九" for counter in "冊隻軒枚泊缶"]
    path = write(everyday + [line for numeral in numerals for line in sentences(numeral, 20)])
    plain, alike = (
        neologisms.eval(path, kind="two-kanji", method=["model", "frames"], **options)[0]
        for options in ({"demote": False}, {})
    )
    assert alike["frames"] > plain["frames"] + 0.2


def test_a_model_with_the_three_classes_and_fewer_features_of_0_2_0_still_ranks(
    write, everyday, sentences, tmp_path
):
    model, kept = Classifier.load(), slice(-6)
    first, second, first_bias, second_bias = model.layers
    layers = [first[:, kept], second[..., :3], first_bias, second_bias[:, :3]]
    Classifier(Scaler(*(part[kept] for part in model.scaler)), layers, {"title": "old"}).save(
        tmp_path / "old"
    )
    best = neologisms.find(write(everyday + sentences("発災", 14)), model=tmp_path / "old")[0]
    assert (best["word"], best["label"]) == ("発災", "word")
