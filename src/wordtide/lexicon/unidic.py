"""What UniDic makes of a word, or of a stretch of text around one.

Every caller shares one tagger, since each tagger maps the dictionary into memory anew.
"""

from wordtide.languages.japanese.mecab import mecab

# The fields of a node. The surface has the spaces before it; an unknown word has no lemma.
SURFACE, POS, LEMMA, READING, ORIGIN, COST = range(6)
_KNOWN, _UNKNOWN = r"%M\v%F-[0,1]\v%f[7]\v%f[17]\v%f[12]\v%c", r"%M\v%F-[0,1]\v\v%m\v\v%c"


def nodes(text: str) -> list[list[str]]:
    """Of a short line, as plain lists: named tuples would take as long as the tagging."""
    text = text.replace("\t", " ").replace("\v", " ")  # they part the nodes and the fields
    return [node.split("\v") for node in mecab(None, _KNOWN, _UNKNOWN).nodes([text]) if node]
