"""A classical word itself, as it is spelt and inflected today. Its meaning may have moved."""

from collections.abc import Sequence

from wordtide.classical.modern import PILLOW, full_width, modernised
from wordtide.classical.transfer.generation.paradigms import NOUN, PARADIGMS, UNINFLECTED, Wording
from wordtide.languages.classical_japanese.school.words import NOMINALS, PREDICATES
from wordtide.languages.classical_japanese.spelling import modern_kana
from wordtide.languages.classical_japanese.words import Word


def _text(units: Sequence[Word]) -> str:
    return "".join(
        modern_kana(unit.surface, long_vowels=False) if unit.form else modernised(unit)[0] for unit in units
    )


def _predicate(pos: str, lead: str, last: Word) -> Wording:
    if last.lemma == "為る":
        return (
            Wording(f"{lead}じる", "一段") if last.surface[0] in "ぜじず" else Wording(f"{lead}する", "する")
        )
    if last.lemma == "同じい":
        return Wording(f"{lead}同じだ", "同じ")
    base, kind = modernised(last._replace(pos=pos))
    kind = {"サ行変格": "する", "五段": f"五段{base[-1]}"}.get(kind, kind)
    inflects = kind in PARADIGMS and base.endswith(PARADIGMS[kind]["cited"])
    return Wording(lead + base, kind if inflects else UNINFLECTED)


def respelt(pos: str, units: Sequence[Word]) -> Wording:
    """From a word's class in the parse, and its short units."""
    last = units[-1]
    if pos in ("記号", PILLOW):
        return Wording("".join(full_width(unit.surface) for unit in units))
    if pos == "形容動詞":
        stem = _text(units[:-1] if last.pos.startswith("助") else units)
        return Wording(f"{stem}とする", "する") if last.lemma in ("たり", "と") else Wording(f"{stem}だ", pos)
    if pos in PREDICATES:
        return _predicate(pos, _text(units[:-1]), last)
    return Wording(_text(units), NOUN if pos in (*NOMINALS, "接尾辞") else UNINFLECTED)
