"""What the parse decides shows in the translation."""

import re
from pathlib import Path

import pytest

from wordtide import classical
from wordtide.classical.model import load
from wordtide.classical.pairs import Pair
from wordtide.classical.smt.decoding.readout import translate_phrases
from wordtide.classical.smt.markers import Marker, markers
from wordtide.classical.smt.sentence import Demand
from wordtide.classical.training import cut_pairs
from wordtide.classical.transfer.generation.rhetorical import with_answer, without_answer


def translated(text, **options):
    return classical.translate_text(text, set_passages=False, **options).text()


@pytest.mark.parametrize(
    ("source", "pattern"),
    [
        ("鳥も鳴かざりき。", "鳴かなかった"),
        ("冬来ぬと人は言ふ。", "冬が来た"),
        ("冬の来ぬ里あり。", "来ない"),
        ("宮、いたく泣きたまふ。", "お泣きにな|泣きなさ"),
        ("中宮、御簾を上げさせ給ふ。", "お上げにな|上げなさ"),
        ("童に文を書かせ給ふ。", "書かせ(なさ|にな)"),
        ("文を見たてまつる。", "拝|申し上げ"),
        ("庭に入るべからず。", "ては(なら|いけ)ない"),
        ("海を泳ぎたり。", "泳い"),
        ("いかでこの山を越えばやと思へども、足痛くてえ歩まず。", "越えたい.*([めけ]|でき)ない"),
        ("われは酒を飲まず、肉を食はず。", "飲ま(ず|ないで).*[べわ]ない"),
        ("京には見えぬ鳥なれば、人々あやしがる。", "ない鳥.*人々"),
        ("われ、明日は山へ行かむ。", "行こう"),
        ("明日は雨降らむ。", "降るの?だろう"),
        ("かかる所に住む人あらむや。", "か、いや、いない|か、いや、ない"),
        ("鐘の音に夢よりおどろきぬ。", "目[をが]覚"),
    ],
)
def test_grammar_and_sense_carry_over(source, pattern):
    assert not re.search(pattern, source)
    assert re.search(pattern, translated(source))


def test_a_demand_changes_what_the_search_writes():
    model = load()
    style = model.styles["genji"]
    [sentence], _ = cut_pairs([Pair("行かむ。", "")], model.analyser)

    def text(marker):
        sentence.annotations[0] = sentence.annotations[0]._replace(demand=Demand(int(marker), ~int(marker)))
        weights = {**style.weights, "meaning_lost": -4, "meaning_added": -4}
        [[phrase]] = translate_phrases(model.decoder(style.system), [sentence], style.number, weights, False)
        return phrase.target

    assert text(Marker.VOLITION) in ("行こう。", "行きましょう。")
    assert text(Marker.WISH) == "行きたい。"


@pytest.mark.parametrize(
    ("surface", "word_class", "asserted"),
    [
        ("歩け", "<一段連用>", Marker.POTENTIAL),
        ("受け", "<一段連用>", 0),
        ("行こう", "<五段意志>", Marker.VOLITION),
        ("あろう", "<五段意志>", 0),
        ("なかっ", "<助動詞>", Marker.NEGATIVE),
    ],
)
def test_a_modern_word_brings_its_markers(surface, word_class, asserted):
    assert markers(surface, word_class)[1] == asserted


def test_a_users_glossary_gives_the_wording(tmp_path):
    rows = ["headword spellings class honorific sense cues false_friend".replace(" ", "\t")]
    rows.append("をかし\t\t形容詞 シク\t\t愉快だ\t\t")
    (tmp_path / "mine.tsv").write_text("\n".join(rows), encoding="utf-8")
    assert "愉快" not in translated("雪の降るもをかし。")
    assert "愉快" in translated("雪の降るもをかし。", glossary=tmp_path / "mine.tsv")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("知るだろうか。", "知らない"),
        ("待つことができようか。", "できない"),
        ("ないだろうか」と", "ある"),
        ("捨てないであろうか。", "捨てる"),
        ("鬼であろうか。", "そうではない"),
    ],
)
def test_a_rhetorical_question_is_answered(question, answer):
    answered = with_answer("", question)
    assert re.findall("か、いや、([^。」]*)", answered) == [answer]
    assert without_answer(answered) == question


def test_a_poem_keeps_its_pillow_word_and_is_cut_at_its_break():
    [row] = classical.translate_text("あしひきの山の桜は咲きにけり里の人々いかに見るらむ").rows
    assert re.match("あしひきの、?山の桜[はが]咲い.*。里の", row["translation"])
    assert row["poem"] == [
        "短歌：あしひきの／山の桜は／咲きにけり／里の人々／いかに見るらむ",
        "三句切れ",
        "枕詞：あしひきの→山",
    ]
    assert row["period"] == "plain"


def test_doubt_falls_on_the_phrase_that_is_hard():
    hard, easy = classical.translate_text(
        "男、ぬめりこくふらぎて、ゑびらかしき花を見けり。\n男、花を見けり。"
    ).rows
    phrases = hard["sentences"][0]["phrases"]
    assert hard["unsure"]
    assert not (phrases[0]["unsure"] or phrases[-1]["unsure"])
    assert hard["doubtful"] == [phrase["source"].strip("、") for phrase in phrases if phrase["unsure"]]
    assert (easy["unsure"], easy["doubtful"]) == (False, [])
    assert hard["confidence"] < 0.5 < easy["confidence"]


def test_school_sentences_keep_their_bleu():
    rows = classical.eval(Path(__file__).parents[2] / "benchmarks/labels/classical-school.tsv").rows
    assert {row["name"]: row["bleu"] for row in rows}["dev"] > 46
