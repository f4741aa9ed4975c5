"""Compile what `classical parse` reads: python recipes/classical/parse_tables.py [DATA]

Without DATA only the tables of tables/classical are compiled again; the corpus counts are kept.
"""

import argparse
import re
import sys
from collections import Counter
from itertools import pairwise, starmap
from pathlib import Path

import analyser_data
import numpy as np

from wordtide.classical.model import load
from wordtide.classical.parsing.glossary import PATTERN, read_glossary
from wordtide.classical.parsing.index import Glossary, compiled
from wordtide.classical.parsing.knowledge import KIND, VERSION
from wordtide.classical.storage import prefixed
from wordtide.files import read_table
from wordtide.languages.classical_japanese.conjugation import (
    final_ending,
    modern_base,
    paradigm,
    split_ending,
)
from wordtide.languages.classical_japanese.connection import AUXILIARIES, auxiliary_name, connects, state_of
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.repair.costs import (
    count_keys,
    count_words,
    homophone_key,
    is_known,
)
from wordtide.languages.classical_japanese.spelling import AFTER_STOP, has_kanji, modern_kana
from wordtide.languages.classical_japanese.words import Word
from wordtide.models import BUNDLED, load_model, pack_strings, save_model, unpack_strings

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

TABLES = Path(__file__).parents[2] / "tables" / "classical"
COLUMNS = {
    "grammar": ["before", "words", "after", "wordings"],
    "words": ["word", "spellings", "class", "reading"],
    "pillow_words": ["word", "spellings", "heads"],
    "pivot_words": ["sound", "first", "first_cues", "second", "second_cues"],
}
SEGMENTED = ("genji", "kyogen_torahiro")
OF_EACH_WORK = {"heian": 25_000, "kamakura": 40_000, "edo": 20_000, "meiji": 3_000}  # characters
TABLE_WORD_COUNT = 20  # a table's word is taken to be as frequent as a lemma seen this often
COMMON_LEMMA = 10  # uses
UNIT_CLASSES = {"形容動詞": "形状詞", "連語": "副詞", "副助詞": "助詞-副助詞", "終助詞": "助詞-終助詞"}


def read_tables(folder):
    return {
        name: [[row[each] for each in columns] for row in read_table(folder / f"{name}.tsv", columns)]
        for name, columns in COLUMNS.items()
    }


def all_forms(word, stem, conjugation):
    name = conjugation.replace("ザ行変格", "サ行変格")
    for form, ending in paradigm(conjugation):
        if stem and (ending or has_kanji(stem) or len(stem) > 1):
            yield word._replace(surface=stem + ending, conjugation=name, form=form)


def listed_forms(kana, spellings, pos, conjugation):
    """A table's word as UniDic would have it, in every spelling and form."""
    name = conjugation.removesuffix("活用")
    if pos == "形容動詞":
        kana, spellings = kana[:-2], [each[:-2] for each in spellings]
    usual = next(filter(has_kanji, spellings), kana)
    if pos not in ("動詞", "形容詞"):
        for spelt in spellings:
            if pos not in ("接続助詞", "格助詞") and (len(spelt) > 1 or has_kanji(spelt)):
                yield Word(spelt, usual, UNIT_CLASSES.get(pos, pos), modern_kana(kana), "", "")
        return
    name = (
        f"形容詞-{name}" if pos == "形容詞" else name if name.endswith("変格") else f"{name[2:]}-{name[:2]}"
    )
    name = "文語ザ行変格" if name == "サ行変格" and kana.endswith("ず") else f"文語{name}"
    final = final_ending(name)
    lemma = modern_base(usual.removesuffix(final), name)[0]
    reading = modern_base(modern_kana(kana.removesuffix(final), long_vowels=pos != "動詞"), name)[0]
    if name == "文語カ行変格":
        lemma, reading = lemma.removesuffix("来") + "来る", reading + "くる"
    for spelt in spellings:
        if spelt.endswith(final):
            yield from all_forms(Word("", lemma, pos, reading, "", ""), spelt.removesuffix(final), name)


def auxiliary_forms(lexicon):
    """The forms of the school paradigms, under the names that the analyser gives each auxiliary."""
    for name, auxiliary in AUXILIARIES.items():
        known = (word for word in lexicon.words(auxiliary.base) if word.pos == "助動詞")
        model = next((word for word in known if auxiliary_name(word) == name), None)
        model = model or Word("", name, "助動詞", name, f"文語助動詞-{name}", "")
        for surface, forms in auxiliary.forms.items():
            yield from (model._replace(surface=surface, form=f"{form}-一般") for form in forms)


def with_large_tsu(lexicon):
    """Adverbs and the like as editions print them: もつとも, ざつと."""
    for surface in sorted(lexicon.spellings.keys()):
        if "っ" in surface[:-1] and len(surface) > 2:
            words = (word for word in lexicon.words(surface) if not word.form and word.pos != "名詞")
            yield from (word._replace(surface=surface.replace("っ", "つ")) for word in words)


def usual_lemmas(lexicon, counts):
    """For each set of verbs that sound alike, the commonest."""
    words = (word for surface in sorted(lexicon.spellings.keys()) for word in lexicon.words(surface))
    uses = {word: counts.get(count_keys(word)[2], 0) for word in words if word.pos == "動詞" and word.reading}
    common = sorted((word for word in uses if uses[word] >= COMMON_LEMMA), key=uses.get)
    return sorted({homophone_key(word): word.lemma for word in common}.items())


def table_arrays(tables, glossary, lexicon, corpus_counts):
    words = [*auxiliary_forms(lexicon), *with_large_tsu(lexicon)]
    listed = []
    for entry in glossary:
        if entry.pos != PATTERN:
            listed += listed_forms(entry.headword, entry.spellings, entry.pos, entry.conjugation)
    for word, spellings, word_class, _ in tables["words"]:
        listed += listed_forms(word, [word, *spellings.split()], *word_class.partition(" ")[::2])
    counts = {key: corpus_counts.get(key, 0) + TABLE_WORD_COUNT for *_, key in map(count_keys, listed)}
    tables = tables | {"usual_lemmas": usual_lemmas(lexicon, corpus_counts)}
    arrays = {name: pack_strings(map("\t".join, rows)) for name, rows in tables.items()}
    return prefixed("tables.", arrays | _word_arrays(words + listed, counts, lexicon))


def _word_arrays(words, counts, lexicon):
    """The words that the analyser's list lacks, and the counts."""
    new = [word for word in words if word.tag not in {each.tag for each in lexicon.words(word.surface)}]
    keys = sorted(counts)
    return Lexicon.build(new).arrays() | {
        "keys": pack_strings(keys),
        "counts": np.array([counts[key] for key in keys], np.uint32),
    }


def completed(words):
    """Every form of each verb and adjective, also with its okurigana cut short: 聞ゆ for 聞こゆ."""
    stems = {}
    for word in words:
        parts = (
            split_ending(word.surface, word.conjugation, word.form)
            if word.pos in ("動詞", "形容詞")
            else None
        )
        if parts and parts.stem and word.reading and len(parts.stem) < len(word.reading):
            name = (
                "文語ザ行変格"
                if (parts.final, word.conjugation) == ("ず", "文語サ行変格")
                else word.conjugation
            )
            stems.setdefault((parts.stem, name), word)
            if (
                word.pos == "動詞"
                and len(parts.stem) > 1
                and has_kanji(parts.stem[-2])
                and not has_kanji(parts.stem[-1])
            ):
                stems.setdefault((parts.stem[:-1], name), word)
    return [form for (stem, name), word in stems.items() for form in all_forms(word, stem, name)]


def other_works(folder):
    """The opening of each work besides Genji."""
    taken = Counter()
    for period, most in OF_EACH_WORK.items():
        for row in read_table(folder / f"{period}.tsv.xz", ["work", "source"]):
            if row["work"] not in SEGMENTED and taken[row["work"]] < most:
                taken[row["work"]] += len(row["source"])
                yield row["source"]


def analysed_counts(lines, analyser, seen):
    """The analyser's own reading, which is trusted with grammar and with lemmas written in kanji."""
    sentences = (sentence for line in lines for sentence in re.split(AFTER_STOP, line) if sentence)
    analysed = (analysis.words for analysis in analyser.analyse_all(sentences))
    sound = [words for words in analysed if all(map(is_known, words)) and is_grammatical(words)]
    counts = count_words(sound)
    spelt = Counter(count_keys(word)[2] for words in sound for word in words if has_kanji(word.surface))
    kept = {
        key: count
        for key, count in counts.items()
        if "|" not in key or (key.startswith("助") and count > 2) or (key in seen and " " in key)
    }
    lemmas = {key: count for key, count in spelt.items() if count > 2}
    return Counter(kept | lemmas), sum(map(len, sound))


def is_grammatical(words):
    return all(starmap(connects, pairwise(map(state_of, words))))


def corpus_arrays(folder, analyser):
    held_out = analyser_data.DEV_CHAPTERS + analyser_data.TEST_CHAPTERS
    genji = [
        words
        for chapter, words in analyser_data.read_segmented(folder / "segmented" / "genji.tsv.xz")
        if chapter not in held_out
    ]
    kyogen = [
        word
        for _, words in analyser_data.read_segmented(folder / "segmented" / "kyogen.tsv.xz")
        for word in words
    ]
    seen = [word for words in genji for word in words]
    listed, nouns = analyser_data.dictionary_words()
    patterns = analyser_data.pattern_sentences(seen, listed + kyogen, nouns)
    counts = count_words(genji)
    # The patterns' random words are no evidence of frequency; their grammar is.
    counts += Counter(
        {key: count for key, count in count_words(patterns).items() if "|" not in key or key.startswith("助")}
    )
    counts.update(count_keys(word)[2] for word in kyogen if not word.is_grammar)
    others, total = analysed_counts(other_works(folder / "mono"), analyser, counts)
    counts += others
    counts["total"] = len(seen) + total
    words = completed([word for word, _ in Counter(seen + kyogen).most_common()])
    adjectival = pack_strings(sorted(analyser_data.adjectival_nouns()))
    return prefixed(
        "corpus.", _word_arrays(words, counts, analyser.lexicon) | {"adjectival_nouns": adjectival}
    )


def build(data=None, tables=TABLES, output=BUNDLED / KIND):
    lexicon = load().analyser.lexicon
    if data is None:
        stored = load_model(None, KIND, VERSION).arrays
        arrays = {name: stored[name] for name in stored if name.startswith("corpus.")}
    else:
        arrays = corpus_arrays(data / "classical", load().analyser)
    counts = dict(zip(unpack_strings(arrays["corpus.keys"]), arrays["corpus.counts"].tolist(), strict=True))
    glossary = compiled(read_glossary(tables / "glossary.tsv"))
    arrays |= table_arrays(read_tables(tables), Glossary(glossary), lexicon, counts)
    save_model(output, KIND, VERSION, {}, arrays | prefixed("glossary.", glossary), compress=True)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, nargs="?")
    data = options.parse_args().data
    if data is not None:
        require(data, "classical/segmented/*", "classical/mono/*")
    build(data)


if __name__ == "__main__":
    main()
