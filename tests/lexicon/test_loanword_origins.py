from itertools import product

import pytest

from wordtide.lexicon import read_entries
from wordtide.lexicon.loanwords import loanword_origins, native_homophones
from wordtide.lexicon.seeds import seed_pairs
from wordtide.sounds.katakana import SOUNDS_ALIKE, clipped_similarities, similarities

EDICT = """\
ライター /(n) lighter/(P)/
ライター /(n) writer/(P)/
アルバイト /(n) side job (ger: Arbeit)/(P)/
ベビーカー /(n) pushchair (wasei: baby car)/
パソコン /(n) (abbr) personal computer/(P)/
バイク /(n) motorcycle/(P)/
コンピュータ /(n) computer/
珈琲 [コーヒー] /(n) coffee/
ワクワク /(adv) (on-mim) thrilled/
猫 [ねこ] /(n) (small) cat/house cat/
走る [はしる] /(v5r) to run/
鯖 [さば] /(n) mackerel/
"""


@pytest.fixture
def entries(tmp_path):
    (tmp_path / "edict").write_text(EDICT, encoding="utf-8")
    return list(read_entries(tmp_path / "edict"))


def test_origins_come_from_notes_sound_and_unidic(entries):
    found = {
        word: [(o.source, o.formation) for o in origins]
        for word, origins in loanword_origins(entries).items()
    }
    assert found == {
        "ライター": [("lighter", "loan"), ("writer", "loan")],
        "アルバイト": [("Arbeit", "other donor")],
        "ベビーカー": [("baby car", "wasei")],
        "パソコン": [("personal computer", "clipping")],
        "バイク": [("bike", "loan")],
        "コンピューター": [("computer", "loan")],
        "コーヒー": [("coffee", "loan")],
    }


def test_seeds_leave_out_loanwords_in_every_spelling(entries):
    seeds = set(seed_pairs(entries, loanword_origins(entries)))
    assert seeds == {("ワクワク", "thrilled"), ("猫", "cat"), ("走る", "run"), ("鯖", "mackerel")}


def test_native_homophones(entries):
    assert native_homophones(entries, {"サバ", "バイク"}) == {"サバ": ["mackerel"]}


@pytest.mark.parametrize("score", [similarities, clipped_similarities])
def test_a_pair_scores_the_same_in_any_company(score):
    words = ["パソコン", "カー", "タール", "ヵ", "チ", ""]
    pairs = list(
        product(words, ["personal computer", "car", "e", "tar\nbe", "Röntgen-ray", "語", "a\rb", ""])
    )
    assert score(pairs) == [score([pair])[0] for pair in pairs] and score([]) == []


@pytest.mark.parametrize(
    ("katakana", "alike", "unlike"),
    [
        ("テンション", "tension", "mood"),
        ("バス", "bath", "coach"),
        ("ナイト", "knight", "evening"),
        ("チーム", "team", "side"),
        ("フード", "hood", "cowl"),
    ],
)
def test_sound_matching(katakana, alike, unlike):
    high, low = similarities([(katakana, alike), (katakana, unlike)])
    assert high >= SOUNDS_ALIKE > low
