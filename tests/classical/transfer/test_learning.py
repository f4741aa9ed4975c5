"""The plain style learns its choices from translations."""

import pytest

from wordtide.classical.model import load
from wordtide.classical.modern import modern_words
from wordtide.classical.parsing import load_parser
from wordtide.classical.transfer.learning.training import examples, particle_habits, train_transfer


def parsed(source):
    analyser = load().analyser
    return load_parser().parse(analyser.analyse([source])[0], analyser.lexicon)


def found_in(*pairs):
    return list(examples(((parsed(source), target, "school") for source, target in pairs), {}))


def test_the_wordings_that_a_translator_took_are_found():
    [example] = found_in(("花咲きぬれば、翁、文を書く。", "花が咲いてしまったので、老人は、手紙を書く。"))
    assert {"〜が", "〜してしまったので", "〜は", "手紙"} <= set(example.wordings)


def test_a_phrase_whose_end_is_unlike_any_option_teaches_only_its_word():
    [example] = found_in(("山にて花を見る。", "山なんぞで花を見る。"))
    assert example.wordings[:2] == ["山", "花"]


@pytest.mark.parametrize(
    ("modern", "expected"), [("が、", "峠を越えるが、"), ("けれども、", "峠を越えるけれども、")]
)
def test_a_translators_habits_and_words_are_learnt(modern, expected):
    verbs = [("見れ", "見る"), ("登れ", "登る"), ("下れ", "下る"), ("歩め", "歩む")]
    found = found_in(*((f"坂を{old}ども、", f"峠を{new}{modern}") for old, new in verbs)) * 5
    transfer = train_transfer(found, {"school": 1.0}, {})
    assert (
        "".join(phrase.target for phrase in transfer.phrases([parsed("坂を越ゆれども、")], False)[0])
        == expected
    )


def test_a_verb_has_the_particles_before_it_and_a_noun_those_after_it():
    habits = particle_habits([modern_words("今、犬が骨を食べる。")] * 4)
    assert (habits["犬"][0], habits["骨"][0], habits["食べる"][0]) == ("が", "を", "を")
