"""Text whose words are already parted by spaces or tabs. They are kept exactly as written."""

import re

from wordtide.languages.tokens import Encoded, Token, Tokenizer, encoded, number, spaced_chunks

_TOKEN = re.compile(r"\S+", re.ASCII)
_LINE_END = b"\xff"  # in no UTF-8 text


class Pretokenized(Tokenizer):
    def clean(self, text: str) -> str:
        return text

    def word(self, form: str) -> str:
        return form

    def tokens(self, text: str) -> list[Token]:
        return [Token(match[0], match[0], *match.span()) for match in _TOKEN.finditer(text)]

    def encode(self, clean_text: str) -> Encoded:
        # Bytes split at ASCII white space only, as word2vec does.
        chunks = (chunk.encode().replace(b"\n", b" \xff ").split() for chunk in spaced_chunks(clean_text))
        forms, ids = number(chunks)
        return encoded(b" ".join(forms).replace(_LINE_END, b"\n").decode().split(" "), ids)
