"""Today's Japanese is inflected by rule."""

import random
import re

import pytest

from wordtide.classical.parsing.knowledge import table_rows
from wordtide.classical.transfer.generation.paradigms import NOUN, Wording, wording_of
from wordtide.classical.transfer.generation.templates import SLOT, attached


def chained(word, *templates):
    host = wording_of(word)
    for template in templates:
        host = host and attached(host, template)
    return host and host.text


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ("読む 〜している 〜した", "読んでいた"),
        ("泳ぐ 〜した 〜した 〜するので", "泳いだので"),
        ("行く 〜してしまう 〜した 〜するならば", "行ってしまったならば"),
        ("問う 〜した", "問うた"),
        ("ある 〜しない 〜した", "なかった"),
        ("来る 〜せよ", "来い"),
        ("やってくる 〜しない", "やってこない"),
        ("見る 〜させる 〜される 〜しよう", "見させられよう"),
        ("参上する 〜せず", "参上せず"),
        ("こする 〜しない", "こすらない"),
        ("おっしゃる 〜します 〜した", "おっしゃいました"),
        ("おっしゃる 〜なさる", "おっしゃる"),
        ("書く お〜になる 〜した", "お書きになった"),
        ("物を言う お〜になる", "物をおっしゃる"),
        ("待つ お〜する 〜しよう", "お待ちしよう"),
        ("書く 〜します 〜しない 〜した", "書きませんでした"),
        ("書く 〜します 〜しないだろう", "書きませんでしょう"),
        ("歩く 〜できない", "歩くことができない"),
        ("高い 〜した 〜して", "高くて"),
        ("高い 〜するべきだ", "高くあるべきだ"),
        ("高い 〜していらっしゃる", "高くていらっしゃる"),
        ("静かだ 〜するので", "静かなので"),
        ("静かだ 〜するだろう 〜するか", "静かだろうか"),
        ("静かだ 〜します", "静かでございます"),
        ("静かだ 〜し", "静かに"),
        ("同じだ 〜する…", "同じ"),
        ("越える 〜したい 〜と", "越えたいと"),
        ("咲いている 〜している 〜するのは", "咲いているのは"),
        ("子どもたち 〜たち", "子どもたち"),
        ("もの 〜の", "ものの"),
        ("見たがる 〜して 〜するか 〜するか", "見たがってか"),
        ("参上する 〜なさる 〜した", "参上なさった"),
        ("お呼びになる 〜せよ", "お呼びなさい"),
        ("思われる 〜される 〜した", "思われた"),
        ("耐えることができる 〜することができる", "耐えることができる"),
        ("読む 〜するようだ 〜するようだ", "読むようだ"),
        ("わけもわからない 〜し", "わけもわからず"),
        ("わけもわからない 〜く", "わけもわからなく"),
        ("少ない 〜し", "少なく"),
        ("静かだ 〜く", "静かに"),
        ("趣がある 〜く", "趣があるように"),
        ("心 お〜", "お心"),
        ("命令 ご〜", "ご命令"),
    ],
)
def test_wordings_are_joined(parts, expected):
    assert chained(*parts.split()) == expected


@pytest.mark.parametrize(
    "parts",
    ["参上する お〜になる", "申し上げる お〜になる", "咲く 〜した 〜すると", "している 〜し", "心 ご〜",
     "している 〜せず", "静かだ 〜しないで"],
)  # fmt: skip
def test_what_cannot_be_said_is_refused(parts):
    assert chained(*parts.split()) is None


def test_a_noun_takes_a_particle_as_it_is_and_the_copula_before_a_tense():
    noun = Wording("学者", NOUN)
    assert [attached(noun, each).text for each in ("〜たち", "〜が", "〜した")] == [
        "学者たち",
        "学者が",
        "学者であった",
    ]
    assert attached(Wording("目の前で", NOUN), "〜を").text == "目の前で"


def test_any_chain_of_the_tables_wordings_keeps_the_stem_and_shows_no_notation():
    templates = sorted(
        {each for row in table_rows("grammar") for each in row[-1].split("・") if SLOT in each}
    )
    choose = random.Random(0).choice
    for _ in range(3000):
        word = choose(["泳ぐ", "捨てる", "青い", "静かだ", "決心する"])
        text = chained(word, *(choose(templates) for _ in range(3)))
        assert text is None or (word[0] in text and not re.search("[〜…]", text))
