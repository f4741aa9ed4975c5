"""A parsed word as a row, with the glossary's senses or else what translators made of it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from wordtide.classical.modern import modern_words, modernised
from wordtide.classical.parsing.parser import Parse
from wordtide.classical.transfer.usage import load_usage, name_of
from wordtide.languages.classical_japanese.school.words import SchoolWord
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

_BREAKS = ("初句切れ", "二句切れ", "三句切れ", "四句切れ")
_RENDERINGS_SHOWN = 3
_LEAST_SHARE = 0.1
_EVIDENCE = 6  # times a word must have been translated before it is called a false friend
_SELDOM = 0.12


def word_rows(line: str, parse: Parse) -> Iterator[dict[str, Any]]:
    """The rows of one piece of a line, without the `line` column."""
    measures, devices = _poetry(parse)
    for word in parse.words:
        if word.pos == "記号":
            continue
        renderings, false_friend, basis = _meanings(word)
        yield {
            "word": line[word.start : word.end],
            "reading": word.reading,
            "base": word.base,
            "pos": word.pos,
            "conjugation": word.conjugation,
            "form": f"{word.form}（{word.sound_change}）" if word.sound_change else word.form,
            "function": word.meaning or word.honorific,
            "renderings": renderings,
            "false_friend": false_friend,
            "start": word.start,
            "end": word.end,
            "sense": word.sense.text if word.sense else "",
            "sense_basis": basis,
            "reason": word.reason or ("辞書にない語。活用語尾から推定した" if word.guessed else ""),
            "runner_up": word.runner_up,
            "subsidiary": word.subsidiary,
            "honorific": word.honorific,
            "respect": f"{word.respect_from}→{word.respect_to}" if word.respect_from else "",
            "binding": word.binding,
            "bound_to": "" if word.partner is None else parse.words[word.partner].surface,
            "measure": measures.get(word.index),
            "devices": devices.get(word.index, []),
        }


def _meanings(word: SchoolWord) -> tuple[list[str], bool, str]:
    """The glossary's senses, the chosen one first; else what translators made of the word."""
    if word.senses or word.sense:
        senses = sorted(word.senses or filter(None, [word.sense]), key=lambda sense: sense != word.sense)
        is_unchanged = senses[0].wording in (word.base, word.lemma)  # 見る may well mean 見る
        return [sense.text for sense in senses], senses[0].false_friend and not is_unchanged, "glossary"
    if len(word.units) != 1 or word.pattern:
        return [], False, ""
    renderings, false_friend = _usual_renderings(word.units[0], name_of(word.base, word.pos, word.lemma))
    return renderings, false_friend, "translations" if renderings else ""


def _poetry(parse: Parse) -> tuple[dict[int, int], dict[int, list[str]]]:
    """By a word's index: the number of its 句, and the devices to point out there."""
    measures: dict[int, int] = {}
    devices: dict[int, list[str]] = {}
    for poem in parse.poems:
        measures |= {at: number for number, measure in enumerate(poem.measures, 1) for at in measure}
        notes = [
            *((at, f"枕詞（「{parse.words[head].surface}」にかかる）") for at, head in poem.pillows),
            *((pivot.at, f"掛詞（{pivot.first}／{pivot.second}）") for pivot in poem.pivots),
            *((poem.measures[number - 1][-1], _BREAKS[number - 1]) for number in poem.breaks),
            *([(poem.measures[-1][-1], "体言止め")] if poem.noun_ending else []),
        ]
        for at, note in notes:
            devices.setdefault(at, []).append(note)
    return measures, devices


@lru_cache(1 << 15)
def _usual_renderings(word: Word, name: str) -> tuple[list[str], bool]:
    """With them, whether the word looks modern though translators seldom keep it."""
    if word.pos == "助動詞" or word.pos.startswith("助詞"):
        return [], False  # their sense is spread over the words around them; `function` gives it
    texts = dict(load_usage().learnt.get(name, ()))
    total, most = sum(texts.values()), max(texts.values(), default=0)
    usual = [text for text, count in texts.items() if count >= max(_LEAST_SHARE * most, min(most, 2))]
    return usual[:_RENDERINGS_SHOWN], total >= _EVIDENCE and _misleads(word, texts)


def _misleads(word: Word, texts: Mapping[str, int]) -> bool:
    own = modernised(word)[0]
    looks_modern = own in load_usage().modern and len(own) > 1 and not word.is_grammar
    if not looks_modern or word.pos.startswith(("代名詞", "名詞-")):
        return False
    kept = sum(count for text, count in texts.items() if _is_same_word(word, own, text))
    return kept < _SELDOM * sum(texts.values())


def _is_same_word(word: Word, own: str, rendering: str) -> bool:
    kanji = set(filter(has_kanji, word.surface))
    return (
        own in rendering
        or bool(kanji and kanji <= set(rendering))
        or any(word.lemma == each.lemma or word.reading == each.reading for each in modern_words(rendering))
    )
