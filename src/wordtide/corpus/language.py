"""A corpus has one tokeniser, so its files must all be Japanese or all be written with spaces."""

import logging
import re
from collections.abc import Iterable, Iterator

from wordtide.errors import InputError
from wordtide.files import Document, name_of
from wordtide.languages import PRETOKENIZED, guess_language

logger = logging.getLogger(__name__)

_STRETCH = 1 << 20  # characters of a long file that are judged together
_WINDOWS, _WINDOW = 16, 40
_ARABIC_OR_EAST_ASIAN = re.compile("[\u0600-\u06ff\u3041-\uffff]")
_KANA, _LEAST_KANA = re.compile("[ぁ-ヺ]"), 0.02
_WORDS = re.compile(r"[^\W\d_]\s+[^\W\d_]+\s+[^\W\d_]")


class LanguageCheck:
    """Watches documents go by. A language that was `stated` gets a warning where another is refused."""

    def __init__(self, lang: str | None, *, stated: bool) -> None:
        self.lang, self._stated = lang, stated
        self._settled_by = "the corpus so far"
        self._watching = lang != PRETOKENIZED
        self._faint_guess = "en"
        self._unjudged: tuple[list[str], str] = [], ""

    def settle(self) -> str:
        """The language, from the text so far, and even if that does not show it."""
        if self.lang is None:
            self._judge(*self._unjudged)
        self.lang = self.lang or self._faint_guess
        return self.lang

    def watch(self, documents: Iterable[Document], path: str) -> Iterator[Document]:
        """The documents of one input. Each member of a zip is a file of its own."""
        name = name_of(path)
        members = f"{name}/" if name.lower().endswith(".zip") else None
        texts: list[str] = []
        size, is_judged = 0, False
        for document in documents:
            if members and document.source != name and document.source.startswith(members):
                self._judge(texts, name)
                name, texts, size, is_judged = document.source, [], 0, False
            texts.append(document.text)
            self._unjudged = texts, name
            size += len(document.text) + 1
            if size >= _STRETCH:
                self._judge(texts, name)
                texts, size, is_judged = [], 0, True
            yield document
        if not is_judged or size > _STRETCH // 500:  # a long file's last lines prove nothing
            self._judge(texts, name)

    def _judge(self, texts: list[str], name: str) -> None:
        if not (texts and self._watching):
            return
        sample = _sample("\n".join(texts))
        guessed = guess_language(sample) if _ARABIC_OR_EAST_ASIAN.search(sample) else "en"
        if self.lang is not None and self.lang.startswith("ja") == (guessed == "ja"):
            return
        if self.lang is not None and self.lang.startswith("ja") and _is_partly_japanese(sample):
            return
        if guessed != "ja" and not _WORDS.search(sample):  # numbers, an address, a word or two
            self._faint_guess = guessed
        elif self.lang is None:
            self.lang, self._settled_by = guessed, name
        elif self._stated:
            self._watching = False
            logger.warning("%s does not look like %s. It is read as that all the same.", name, self.lang)
        else:
            raise InputError(
                f"{name} looks like {guessed}, but {self._settled_by} is {self.lang}, and a corpus has one "
                "language. Build a corpus for each, or give --lang to have them all tokenised as one."
            )


def _is_partly_japanese(sample: str) -> bool:
    """As a half-translated manual is. The Japanese tokeniser copes with its English, but not the reverse."""
    return len(_KANA.findall(sample)) >= _LEAST_KANA * len(sample)


def _sample(text: str) -> str:
    step = max(_WINDOW, len(text) // _WINDOWS)
    return "".join(text[at : at + _WINDOW] for at in range(0, len(text), step))
