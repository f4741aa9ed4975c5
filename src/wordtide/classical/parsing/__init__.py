"""parse: the word-by-word analysis (品詞分解) that students are set."""

from wordtide.classical.parsing.notation import read_notation, write_notation
from wordtide.classical.parsing.parser import Parse, Parser, load_parser
from wordtide.classical.parsing.poetics import Pivot, Poem
from wordtide.languages.classical_japanese.school.words import SchoolWord, Sense

__all__ = [
    "Parse",
    "Parser",
    "Pivot",
    "Poem",
    "SchoolWord",
    "Sense",
    "load_parser",
    "read_notation",
    "write_notation",
]
