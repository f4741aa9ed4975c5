"""Short English glosses of donor words, and the Persian forms of Arabic words."""

import csv
import lzma
import re
from collections import defaultdict

import wordfreq
from donors import cedict_entries, shared_spelling

SENSES, LONGEST = 2, 24
IN_PERSIAN = 2e-6  # an Arabic word this frequent in Persian text is a Persian word too
COMMON_CHINESE = 3e-6
LEAST_RUSSIAN = 6  # letters; a shorter word may be native in Kazakh
_PLAIN = re.compile(r"[A-Za-z][a-z -]*[a-z]")
_NO_SENSE = re.compile(r"\b(of|form|forms|Synonyms?|plural|surname|name|see|variant|classifier|abbr)\b")


def equivalents(definition):
    """The whole short equivalents in a definition, without its notes in brackets."""
    parts = (part.strip() for part in re.split("[,;|/]", re.sub(r"\([^()]*\)", "", definition)))
    return [
        part
        for part in parts
        if len(part) <= LONGEST and _PLAIN.fullmatch(part) and not _NO_SENSE.search(part)
    ]


def _definitions(data):
    """(donor, word, definition). Kazakh spells its Russian loans as Russian does, so it glosses those."""
    with lzma.open(data / "donors" / "glosses" / "wiktionary.tsv.xz", "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            word, definition = row["word"], row["gloss_en"]
            if row["language"] == "persian":
                yield "persian", word, definition
            elif row["language"] == "arabic":  # a long line is cut short, so its last part may be too
                yield "arabic", word, re.sub("(?<=.{40})[,;][^,;]*$", "", definition)
            elif row["language"] == "kazakh" and len(word) >= LEAST_RUSSIAN:
                yield "russian", word.replace("ё", "е"), definition
    frequencies = wordfreq.get_frequency_dict("zh")
    for word, _, definition in cedict_entries():
        if frequencies.get(word, 0) >= COMMON_CHINESE or word.endswith("子"):
            yield "chinese", word, definition


def read_glosses(data):
    """By (donor, word). Things and qualities are borrowed, not verbs, so a verb's senses are left out.

    A spelling with several entries gets the first sense of each, since any of them may be the source.
    """
    entries = defaultdict(list)
    for donor, word, definition in _definitions(data):
        if (senses := equivalents(definition)) and not senses[0].startswith("to "):
            entries[donor, word].append([sense for sense in senses if not sense.startswith("to ")])
    return {key: _first_senses(each) for key, each in entries.items()}


def _first_senses(entries):
    ranked = sorted(
        ((rank, sense) for senses in entries for rank, sense in enumerate(senses)), key=lambda x: x[0]
    )
    return ", ".join(list(dict.fromkeys(sense for _, sense in ranked))[:SENSES])


def persian_forms(arabic_words, glosses):
    """For each Arabic word that is established in Persian, its spellings there, the commonest first."""
    frequencies = wordfreq.get_frequency_dict("fa")
    established = {word for word, frequency in frequencies.items() if frequency >= IN_PERSIAN}
    established |= {word for donor, word in glosses if donor == "persian"}
    forms = defaultdict(list)
    for word in sorted(established, key=lambda word: (-frequencies.get(word, 0), word)):
        if not re.search("[ةيك]", word):
            forms[shared_spelling(word)].append(word)
    return {word: forms[key] for word in arabic_words if (key := shared_spelling(word)) in forms}
