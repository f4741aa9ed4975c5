"""Units that are two words where they stand: にて before あり, とよみ after a poem."""

from collections.abc import Sequence

from wordtide.languages.classical_japanese.connection import (
    ATTRIBUTIVE,
    CONTINUATIVE,
    FINAL,
    IRREALIS,
    REALIS,
)
from wordtide.languages.classical_japanese.words import Word

_BEING = frozenset({"有る", "侍る", "侍う", "候う", "おわす", "おわします", "御座す", "御座します", "坐す"})
COPULA_NI = Word("に", "なり", "助動詞", "なり", "文語助動詞-ナリ-断定", "連用形-ニ")
_NOTHING = Word("", "", "補助記号", "", "", "")
TE = Word("て", "て", "助詞-接続助詞", "て", "", "")
_BA = Word("ば", "ば", "助詞-接続助詞", "ば", "", "")
TO = Word("と", "と", "助詞-格助詞", "と", "", "")
MO = Word("も", "も", "助詞-係助詞", "も", "", "")
_YA = Word("や", "や", "助詞-係助詞", "や", "", "")
_KA = Word("か", "か", "助詞-係助詞", "か", "", "")
_KI = Word("し", "き", "助動詞", "き", "文語助動詞-キ", "連体形-一般")
_KAKU = Word("かく", "斯く", "副詞", "かく", "", "")
_SU = Word("し", "為る", "動詞", "する", "文語サ行変格", f"{CONTINUATIVE}-一般")
_MUZU = {"せんず": FINAL, "せんずる": ATTRIBUTIVE, "せんずれ": REALIS}
SPLIT = frozenset(
    {"にて", "ばや", "しも", "かくし", "かし", "しき", "とよみ", "とよめ", "とよむ", "寝らえ", *_MUZU}
)


def halves(words: Sequence[Word], at: int) -> tuple[Word, Word] | None:
    """For a unit spelt as one of SPLIT."""
    word, rest = words[at], [*words[at + 1 : at + 9], _NOTHING, _NOTHING]
    before = words[at - 1] if at else _NOTHING
    match word.surface:
        case "にて":
            verb = rest[rest[0].pos == "助詞-係助詞"]
            return (COPULA_NI, TE) if verb.lemma in _BEING else None
        case "ばや":  # 折らばや折らむ: a condition, and a question that the conjecture closes
            is_asked = rest[0].pos == "動詞" and rest[1].lemma in ("む", "らむ", "まし")
            return (_BA, _YA) if is_asked else None
        case "しも" if before.pos == "動詞" and before.form.startswith(CONTINUATIVE):  # 生まれしも帰らぬ
            return None if rest[0].lemma == "為る" else (_KI, MO)
        case "かくし":  # nothing is there to hide
            return (_KAKU, _SU) if before.pos in ("助詞-係助詞", "助詞-接続助詞", "補助記号") else None
        case "かし" if (
            word.pos == "動詞" and at > 1 and words[at - 2].surface.startswith(("何", "なに", "いか"))
        ):
            return _KA, _SU  # 何事をかし給ふ
        case "しき" if before.surface == "と" and rest[0].is_symbol:  # 殺さむとしき
            return _SU, _KI._replace(surface="き", form=f"{FINAL}-一般")
        case surface if surface in _MUZU and rest[0].lemma != "所":  # 詮ずる所 is "after all"
            muzu = Word(surface[1:], "むず", "助動詞", "むず", "文語助動詞-ムズ", f"{_MUZU[surface]}-一般")
            return _SU._replace(surface="せ", form=f"{IRREALIS}-一般"), muzu
        case "寝らえ":  # the one verb that らゆ is found with
            rayu = Word("らえ", "らゆ", "助動詞", "らゆ", "文語下二段-ヤ行", word.form)
            return Word("寝", "寝る", "動詞", "ねる", "文語下二段-ナ行", f"{IRREALIS}-一般"), rayu
        case "とよみ" | "とよめ" | "とよむ":
            closes = before.is_symbol or before.pos.startswith("助") or before.form.startswith(FINAL)
            if closes and word.form and before.surface not in ("の", "に", "も"):
                return TO, Word(word.surface[1:], "読む", "動詞", "よむ", "文語四段-マ行", word.form)
    return None
