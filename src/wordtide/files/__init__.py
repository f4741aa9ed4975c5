"""Reading what users bring: any supported file, to documents, lines or rows."""

from wordtide.files.conllu import ConlluWord, read_conllu
from wordtide.files.document import Document
from wordtide.files.inputs import Inputs, as_paths, input_files, is_corpus
from wordtide.files.reading import read_documents
from wordtide.files.streams import FilePath, name_of, open_bytes
from wordtide.files.tables import Row, read_table
from wordtide.files.text import read_lines

__all__ = [
    "ConlluWord",
    "Document",
    "FilePath",
    "Inputs",
    "Row",
    "as_paths",
    "input_files",
    "is_corpus",
    "name_of",
    "open_bytes",
    "read_conllu",
    "read_documents",
    "read_lines",
    "read_table",
]
