"""反語: school translations ask the question, then answer it (あろうか、いや、ない)."""

import re

from wordtide.classical.modern import ModernWord, is_negative, modern_words
from wordtide.languages.classical_japanese.conjugation import modern_forms

_QUESTION = re.compile("か(?=[。、」』]|と(?:いって|言って)?[。、]?$|$)")
_ANSWER = re.compile("(?<=か)[、。]?（?いや、[^。」』）]*?(?:）|(?=[。」』]|と[思言い、おて]|$))")
_LIGHT_VERBS = ("為る", "成る", "居る", "為さる", "申す", "出来る")


def without_answer(translation: str) -> str:
    """For training: the answer translates no source word, so no phrase pair should learn it."""
    return _ANSWER.sub("", translation)


def _negated(words: list[ModernWord], at: int) -> str:
    word, before = words[at], words[at - 1].surface if at else ""
    if word.lemma == "有る":
        return "そうではない" if before in ("で", "は") else "ない"
    if word.lemma == "為る":
        return "どうしようもない" if before.startswith("どう") else "そうはしない"
    if word.lemma == "来る":
        return "来ない"
    forms = modern_forms(word.base, word.kind)
    if not forms or (
        word.lemma in _LIGHT_VERBS and word.lemma != "出来る" and before not in ("", "が", "は")
    ):
        return "そんなことはない"
    return forms.get("未然", forms["連用"]) + "ない"


def _answer(question: str) -> str:
    """The opposite of the question's last predicate."""
    words = modern_words(question)
    # The ある of であろう only carries the conjecture.
    while len(words) > 2 and (words[-2].surface, words[-1].surface) == ("で", "あろう"):
        del words[-2:]
    predicates = [at for at, word in enumerate(words) if word.pos in ("動詞", "形容詞")]
    if not predicates:
        return "そうではない"
    at = predicates[-1]
    lemmas = [word.lemma for word in words[at + 1 :]]
    if words[at].lemma == "無い":
        return words[at - 1].base if at and words[at - 1].pos == "形容詞" else "ある"
    if any(map(is_negative, words[at + 1 :])):
        return "そんなことはない" if words[at].lemma in _LIGHT_VERBS else words[at].base
    if {"れる", "られる", "せる", "させる", "た"}.intersection(lemmas):
        return "そんなことはない"
    return _negated(words, at)


def with_answer(before: str, phrase: str) -> str:
    """`phrase` ends a rhetorical question, which `before` leads up to. If it has no か it stays as it is."""
    if not (found := list(_QUESTION.finditer(phrase))):
        return phrase
    end = found[-1].end()
    return f"{phrase[:end]}、いや、{_answer(before + phrase[: end - 1])}{phrase[end:]}"
