"""MeCab, printing just the features that its caller needs: node objects take several times as long."""

import re
import shlex
import threading
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from wordtide.errors import InputError

# MeCab's memory grows with the line, so a long one is cut after punctuation, a particle or anywhere.
LONGEST_LINE = 4000
_STRETCH = re.compile(
    rf".{{1,{LONGEST_LINE}}}(?:$|(?<=[。、!?])|(?= ))"
    rf"|.{{1,{LONGEST_LINE}}}(?<=[ぁ-ゖ])(?![ぁ-ゖー])|.{{1,{LONGEST_LINE}}}"
)


class Mecab:
    """`known` and `unknown` are MeCab's formats for a node, without tabs. `flags` are MeCab's own."""

    def __init__(self, dictionary: str | None, known: str, unknown: str, *flags: str) -> None:
        import fugashi
        import unidic_lite

        folder = Path(dictionary or unidic_lite.DICDIR)
        settings = Path(unidic_lite.DICDIR) / "mecabrc"  # empty, but MeCab insists on one
        formats = ["-O", "", "-F", rf"{known}\t", "-U", rf"{unknown}\t", "-E", r"\t"]
        try:
            self._tagger = fugashi.GenericTagger(
                shlex.join(["-r", str(settings), "-d", str(folder), *formats, *flags])
            )
        except RuntimeError:
            raise InputError(
                f"{folder} is not a MeCab dictionary. Give the folder that holds sys.dic and dicrc."
            ) from None
        if (charset := self._tagger.dictionary_info[0]["charset"]).lower().replace("-", "") != "utf8":
            raise InputError(f"The dictionary {folder} is in {charset}. Give its UTF-8 build.")
        self._lock = threading.Lock()  # a tagger has one lattice

    def nodes(self, lines: Iterable[str]) -> list[str]:
        """Of lines up to LONGEST_LINE, with a line feed between one line's and the next's."""
        with self._lock:
            return "\t\n\t".join(map(self._tagger.parse, lines)).split("\t")

    def line_nodes(self, line: str) -> list[str]:
        """Of one line of any length."""
        stretches = [line] if len(line) <= LONGEST_LINE else _STRETCH.findall(line)
        return [node for stretch in stretches for node in self.nodes([stretch]) if node]


@lru_cache(maxsize=16)
def mecab(dictionary: str | None, known: str, unknown: str | None = None) -> Mecab:
    """A shared tagger. No dictionary means unidic-lite."""
    return Mecab(dictionary, known, unknown or known)


def feature_count(dictionary: str | None) -> int:
    """How many columns the dictionary has for a word, which tells UniDic, IPADIC and JUMAN apart."""
    return mecab(dictionary, "%H").line_nodes("の")[0].count(",") + 1
