"""Rebuild the bundled table of katakana spellings.

python recipes/spellings.py /usr/share/edict/edict /usr/share/edict/enamdict DATA/ja-modern
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

import marisa_trie
import wordfreq

from wordtide.files import read_documents
from wordtide.files.atomic import atomic_file
from wordtide.languages import normalise
from wordtide.languages.japanese.script import KATAKANA_WORD, is_katakana
from wordtide.languages.japanese.spelling import BY_RULE, TABLE, morae, rule_key
from wordtide.lexicon import read_entries

RUN = re.compile(KATAKANA_WORD)
LOOSE = [
    ("ディ(?=[ジレス])", "デ"),
    ("(?<=[エケセテネヘメレゲゼデベペェ])[イィ]", "ー"),
    ("(?<=[オコソトノホモヨロゴゾドボポョォ])ウ", "ー"),
    ("(?<=[イキシチニヒミリギジビピィ])ヤ", "ア"),
    ("(?<=[テデフ])ィ[イー]?$", "ィ"),
    ("[ーッ]", ""),
]
LARGE_VOWELS = str.maketrans("ァィゥェォヂヅ", "アイウエオジズ")
SHARED_GLOSSES = 0.5
# EDICT lists these as variants of other words, and does not say which senses each spelling has. In running
# text they are words or names of their own: レイト is late, and レート rate.
KEPT_APART = {
    "レイン", "スラヴ", "フアン", "ルーシ", "プラタ", "ヴァレー", "マイナ", "イータ", "クローム", "オッケー",
    "クォータ", "エイチ", "レイト", "ローマン", "グロース", "ラジャー", "クロン", "セイジ", "ドーリア",
}  # fmt: skip
# Today's style guides keep the final ー, so it wins unless the short form is far commoner.
LONG_FORM_BONUS = 3
TRUSTED_FREQUENCY = 1e-6


def loose_key(word):
    """Equal for spellings that might be variants; their meanings then decide."""
    word = rule_key(word)
    for pattern, replacement in LOOSE:
        word = re.sub(pattern, replacement, word)
    return word.translate(LARGE_VOWELS)


def same_meaning(word, head, glosses):
    first, second = glosses[word], glosses[head]
    if head == word + "ー" and first <= second:
        return True
    return len(first & second) > SHARED_GLOSSES * len(first | second)


def may_merge(first, second):
    """Short words are told apart by a single ー too often: バタ, バター; ビル, ビール."""
    return min(len(first), len(second)) >= 3 and not {first, second} & KEPT_APART


def main(edict, enamdict, texts, output):
    counts = Counter(run for text in read_documents(texts) for run in RUN.findall(normalise(text.text).text))
    frequency = {w: f for w, f in wordfreq.get_frequency_dict("ja", "large").items() if is_katakana(w)}
    names = {form for entry in read_entries(enamdict) for form in entry.forms if is_katakana(form)}
    glosses, common = defaultdict(set), set()
    for entry in read_entries(edict):
        for word in filter(is_katakana, entry.spellings):
            glosses[word].update(gloss for sense in entry.senses for gloss in sense.glosses)
            if entry.common:
                common.add(word)

    def preference(word):
        bonus = LONG_FORM_BONUS if word.endswith("ー") else 1
        seen = counts[word] if counts[word] > 1 else 0
        return -bonus * seen, word not in common, -bonus * frequency.get(word, 0), "ヴ" in word, -bonus, word

    usual, heads, by_rule = {}, defaultdict(list), {}
    for word in sorted(glosses, key=preference):
        rivals = heads[loose_key(word)]
        same = [head for head in rivals if may_merge(word, head) and same_meaning(word, head, glosses)]
        usual[word] = same[0] if same else word
        if not same:
            rivals.append(word)
        by_rule.setdefault(rule_key(word), usual[word])
    for word in sorted(frequency.keys() - glosses.keys(), key=preference):
        head = by_rule.setdefault(rule_key(word), word)
        short_name = word in names and morae(word) <= 4 and (head in glosses or morae(word) <= 3)
        usual[word] = word if short_name or not may_merge(word, head) else head

    # A rare spelling that no dictionary vouches for must not draw unlisted words to itself.
    trusted = {
        key: head for key, head in by_rule.items() if head in glosses or frequency[head] >= TRUSTED_FREQUENCY
    }
    table = (
        usual | {word: word for word in KEPT_APART} | {BY_RULE + key: head for key, head in trusted.items()}
    )
    entries = [f"{word}={'' if word.lstrip(BY_RULE) == head else head}" for word, head in table.items()]
    with atomic_file(output) as draft:
        marisa_trie.Trie(entries).save(str(draft))
    print(f"{len(usual):,} spellings of {len(set(usual.values())):,} words; {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edict")
    parser.add_argument("enamdict")
    parser.add_argument("texts", help="Modern Japanese, to tell which spelling is the usual one.")
    parser.add_argument("-o", "--output", type=Path, default=TABLE)
    main(**vars(parser.parse_args()))
