"""One decision, and the dictionary entry that it makes."""

import hashlib
import re
from typing import NamedTuple

from wordtide.languages.japanese.script import KANA, KATAKANA, hiragana, katakana
from wordtide.lexicon.entries import NAME, Entry, Sense

VERDICTS = ("accept", "reject", "name")

_ALL_KANA = re.compile(f"[{KANA}ー・]+")


class Decision(NamedTuple):
    word: str
    verdict: str
    reading: str
    gloss: str  # several are separated by semicolons
    pos: str  # JMdict's codes, separated by commas
    example: str
    decided: str  # UTC, ISO 8601

    def entry(self) -> Entry:
        """A word in kana is its own reading, beside any that sounds otherwise."""
        readings = [self.word] if _ALL_KANA.fullmatch(self.word) else []
        if self.reading and katakana(self.reading) not in map(katakana, readings):
            readings.append(self.reading if readings else _with_katakana(self.reading, self.word))
        glosses = tuple(filter(None, map(str.strip, re.split("[;；]", self.gloss))))
        pos = (NAME,) if self.verdict == "name" else tuple(re.findall(r"[\w-]+", self.pos))
        return Entry((self.word,), tuple(readings), (Sense(glosses, pos),))


def _with_katakana(reading: str, word: str) -> str:
    """JMdict keeps a word's katakana in its reading: 闇バイト is やみバイト."""
    parts = re.split(f"([{KATAKANA}]{{2,}})", word)  # a lone ケ may be read か
    pattern = "(.+?)".join(map(hiragana, parts[1::2]))
    found = re.fullmatch(f"({'.+?' if parts[0] else ''}){pattern}({'.+' if parts[-1] else ''})", reading)
    if len(parts) == 1 or not found:
        return reading
    parts[::2] = found.groups()
    return "".join(parts)


def version_of(decision: Decision | None) -> str:
    """A fingerprint, by which a page says what it was showing. It is empty for no decision."""
    return hashlib.sha256("\n".join(decision).encode()).hexdigest()[:16] if decision else ""
