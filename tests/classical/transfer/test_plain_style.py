"""Constructions come out as a school translation has them."""

import random
import re

import pytest

from wordtide import classical
from wordtide.classical.parsing.knowledge import table_rows


def translated(text):
    return classical.translate_text(text, set_passages=False, period="plain")


@pytest.mark.parametrize(
    ("source", "pattern"),
    [
        ("この堀、昔は池にてありけり。", "池であった"),
        ("われは都の者にて候ふ。", "者でございます"),
        ("さやうのことは、え申し候はず。", "ことができません"),
        ("この枝、な折りそ。", "折(らないで|るな)"),
        ("友のがり行きけり。", "のもと[へに]行った"),
        ("かかる道を行くべきかは。", "[^か]か、いや、"),
        ("水をだに飲まず。", "水(さえ|だけでも)"),
        ("雪の降らましかば、行かざらまし。", "ならば.*な(い|かった)だろう"),
        ("酒飲みて、歌うたふ。", "酒を飲んで"),
        ("帝、御文を御覧じて、泣かせ給ふ。", "手紙を[ご御]覧になって、お泣きになる"),
        ("いかなる人にか。", "どのような人(であ|だ|なのだ)ろうか"),
        ("舟を出ださむとす。", "出そうとする"),
        ("いかで都へ行かむ。", "行(こう|きたい)。"),
        ("心細からぬかは。", "か、いや、心細い"),
        ("袖は乾かなくに。", "乾かない"),
        ("恋しくは来ても見よ。", "恋し(いならば|かった|ければ)"),
        ("火桶に向かひてゐたり。", "て(座って)?いる。"),
        ("沖に舟一つ浮かべり。", "舟が一つ浮"),
        ("いかなる者の、この庭には入るぞ。", "入るのか"),
        ("夜も明けぬらむ。", "明け(てしまっ)?た(の)?だろう"),
        ("かの鳥のごとくに飛ぶ。", "鳥のように飛ぶ"),
        ("そのごとく語りけり。", "^そのように"),
        ("遠くへ行くことを得ず。", "行くことができない"),
        ("国を治むるの法あり。", "治める(という)?[方法]"),
        ("え起きまじ。", "^起きることができ(そうに)?ない"),
        ("子、之を聞きて笑ふ。", "これを聞いて"),
        ("恐るるにたらず。", "足りない|価値もない|及ばない"),
        ("友を欺く可からず。", "てはならない|ことができない"),
        ("君、都に帰り玉ひけり。", "お帰りになった|帰りなさった"),
        ("いかで親を捨つべき。", "か、いや、"),
        ("男、沓を脱いで入りけり。", "脱いで"),
        ("その罪、許し難し。", "許し(難|がた|にく)い"),
        ("むかし、業平がり行きけり。", "業平のもと[へに]行った"),
        ("それを見て、思はずも声を立てけり。", "意外にも|思いがけず"),
        ("花の散るは何故ぞや。", "(なぜ|何故|どうして)か。"),
        ("人を欺くを以て恥とす。", "ことを恥とする"),
        ("道遠きを以て、行かず。", "遠い(ので|ことによって)"),
        ("学ばざれば知らず。", "なければ"),
        ("使を遣るも、敵応ぜず。", "(ても|けれども)、"),
        ("日の暮るるにつれて、風寒し。", "につれて"),
        ("これ、雨の多きによるものなり。", "によるもの"),
        ("雲か山かと見ゆ。", "雲か山か"),
        ("明子と申すいまそがりけり。", "方がいらっしゃった"),
        ("たれも之を疑はざるべし。", "疑わない(だろう|はずだ)"),
        ("他人を侮る勿れ。", "てはならない"),
        ("ここに争ひおこる。", "起こる|おこる"),
        ("峠を越て里に出づ。", "越えて"),
        ("法に随ふて行ふ。", "[随従]って"),
        ("これハ友ニて、名ハ知らず。", "^これは友で.*は"),
        ("外ニ道ハあるまいと存候。", "(まい|ないだろう)と存じます。"),
        ("明日出立仕候間、御安心可被下候。", "いたしますので、[御ご]安心ください"),
        ("別条無之候。", "ございません"),
        ("少しも存不申候。", "ないのでございます"),
        ("さらば、え申し候はじ。", "できますまい|できません"),
        ("文の書きやう、いとわろし。", "書き方"),
        ("その夜は、うちも寝ず。", "少しも寝ない"),
        ("昔のこと、夢のごと思ほゆ。", "夢のように"),
        ("親の言ふごと、都へ上る。", "言うように"),
        ("月を見るごとに、思ひ出づ。", "見る(ごと|毎|たび)に"),
        ("鳥の鳴いたる声、聞こゆ。", "鳴い"),
        ("こぞの雪、いまだ消えず。", "^去年の雪"),
        ("野山を見ありき、暮れて帰る。", "見て(歩き)?回"),
        ("念仏まふすべきことにてさふらう。", "(申|唱え).*でございます"),
    ],
)
def test_a_construction_is_rendered(source, pattern):
    assert re.search(pattern, translated(source).text())


def test_a_word_of_today_with_a_suffix_is_not_unknown():
    assert not translated("朝ごとに見る。").rows[0]["unknown"]


def test_signs_that_the_notation_uses_stay_text():
    assert translated("山〜川・海…空").text().startswith("山〜川・海…")


def test_any_run_of_words_is_covered_by_its_phrases():
    choose = random.Random(0).choice
    content, grammar = (
        "花 咲き 見 給ふ 候は え な いと 悲しく",
        "御 の が を に て ば や か こそ ず けり む べし なり そ",
    )
    words = f"{content} {grammar} ども 、 「 」".split()
    lines = ["川" + "".join(choose(words) for _ in range(8)) + "山。" for _ in range(150)]
    for row in translated("\n".join(lines)).rows:
        phrases = [phrase for sentence in row["sentences"] for phrase in sentence["phrases"]]
        assert "".join(phrase["source"] for phrase in phrases) == row["source"]
        assert "〜" not in row["translation"]


def test_each_row_of_the_table_of_grammar_has_wordings_and_conditions_of_its_own():
    rows = table_rows("grammar")
    assert all(all(row[-1].split("・")) for row in rows)
    assert len({tuple(row[:-1]) for row in rows}) == len(rows)
