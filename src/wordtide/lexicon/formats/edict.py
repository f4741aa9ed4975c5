"""EDICT, EDICT2 and ENAMDICT: `FORM;FORM [READING;READING] /(tags) gloss/gloss/`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import starmap

from wordtide.errors import InputError
from wordtide.lexicon.entries import NAME, NAME_TYPES, Entry, Sense, Source

LINE = re.compile(r"\s*([^\s\[/]+)\s+(?:\[([^\]]*)\]\s*)?/(.*)")
_HEADER_FORM = "？？？"
_FORM_NOTES = re.compile(r"\([^()\n]*\)")
_LEADING_NOTE = re.compile(r"(?:\(((?:[^()]|\([^()]*\))*)\)|\{([^{}]*)\})(?: +|$)")
_LEADING_NOTES = re.compile(f"(?:{_LEADING_NOTE.pattern})*")
_SOURCE_NOTE = re.compile(r" ?\(((?:wasei|[a-z]{3}):(?:[^()]|\([^()]*\))*)\)")
_SOURCE = re.compile(r"(?:^|, )(wasei|[a-z]{3}): ?")
_POS = re.compile(
    r"n|pn|exp|int|conj|prt|pref|suf|ctr|num|cop|unc|adv|aux|v[1-5iktnrsz]|v[24][a-z]|v5[a-z]+"
    r"|(?:n|adj|adv|aux|cop|v|v[1-5s][a-z]?)-[a-z]+"
)
# Glosses may open with brackets too, as in "(not) at all", so tags come from a closed list.
_TAGS = frozenset(
    """
    abbr arch chn col dated derog euph fam fem form hist hon hum id joc litf m-sl male net-sl
    obs obsc on-mim poet pol proverb quote rare sens sl tradem uk vulg X yoji
    ateji gikun iK ik io oK ok rK rk sK sk uK
    agric anat archeol archit astron audvid aviat baseb biochem biol bot Buddh bus chem Christn
    comp cryst ecol econ elec electr embryo engr ent finc fish food gardn genet geogr geol geom
    gramm grmyth hanaf law ling logic MA mahj math mech med met mil music ornith paleo pathol
    pharm phil photo physics physiol psych Shinto shogi sports stat sumo telec vidg zool
    hob: ksb: ktb: kyb: kyu: nab: osb: rkb: thb: tsb: tsug:
    """.split()  # noqa: SIM905
)


Line = tuple[str, str, str]  # its forms, its readings if it has any, and its senses, as written


def parse_edict(lines: Iterable[str], name: str) -> Iterator[Entry]:
    return starmap(entry_of, split_lines(lines, name))


def split_lines(lines: Iterable[str], name: str) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        if match := LINE.match(line.replace("\xa0", " ")):  # as pasted from a web page
            head, kana, body = match.groups("")
            if head != _HEADER_FORM and line[0] != "#":
                yield head, kana, body
        elif line.strip() and line[0] != "#":
            raise InputError(
                f"{name}, line {number}: expected an EDICT entry, 'WORD [READING] /gloss/', "
                f"found {line[:60]!r}. Mend that line, or give a list of one word a line."
            )


def entry_of(head: str, kana: str, body: str) -> Entry:
    forms, (senses, common) = _spellings(head), _senses(body)
    return Entry(forms, _spellings(kana) if kana else forms, senses, common or "(P)" in head)


def without_form_notes(field: str) -> str:
    return _FORM_NOTES.sub("", field) if "(" in field else field


def _spellings(field: str) -> tuple[str, ...]:
    return tuple(filter(None, without_form_notes(field).split(";")))


@lru_cache(maxsize=1024)  # EDICT repeats them for each spelling
def _senses(body: str) -> tuple[tuple[Sense, ...], bool]:
    """Also whether the entry is marked common."""
    senses: list[Sense] = []
    fields = body.rstrip().split("/")
    for field in fields:
        if not field or field == "(P)" or field.startswith("EntL"):
            continue
        if field[0] in "({" and (notes := _LEADING_NOTES.match(field)):
            kept, opens_sense, pos, tags = _strip_notes(notes[0])
            field = kept + field[notes.end() :]
        else:
            opens_sense, pos, tags = False, (), ()
        sources: tuple[Source, ...] = ()
        if ":" in field and (note := _SOURCE_NOTE.search(field)):
            sources = _sources(note[1])
            field = (field[: note.start()] + field[note.end() :]).strip()
        glosses = (field,) if field else ()
        if opens_sense or not senses:
            senses.append(Sense(glosses, pos or (senses[-1].pos if senses else ()), tags, sources))
        else:
            last = senses[-1]
            senses[-1] = Sense(last.glosses + glosses, last.pos, last.tags + tags, last.sources + sources)
    return tuple(senses), "(P)" in fields


@lru_cache(maxsize=4096)
def _strip_notes(field: str) -> tuple[str, bool, tuple[str, ...], tuple[str, ...]]:
    """Of a gloss's leading brackets: those that belong to it, whether they open a sense, and their codes."""
    opens_sense = False
    pos: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    while note := _LEADING_NOTE.match(field):
        if note[2] is not None:
            tags += tuple(note[2].replace(";", ",").split(","))
        elif note[1].isdigit():
            opens_sense = True
        elif not note[1].startswith(("See ", "ant: ")):
            more_pos, more_tags = _codes(note[1])
            if not (more_pos or more_tags) or (pos and NAME in more_pos):
                break
            opens_sense = opens_sense or bool(more_pos)
            pos, tags = pos + more_pos, tags + more_tags
        field = field[note.end() :]
    return field, opens_sense, pos, tags


def _codes(note: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A bracket's parts of speech and tags; neither if it belongs to the gloss."""
    codes = tuple(note.split(","))
    if all(_POS.fullmatch(code) for code in codes):
        return codes, ()
    if all(code in NAME_TYPES for code in codes):
        return (NAME,), tuple(NAME_TYPES[code] for code in codes)
    if all(code in _TAGS for code in codes):
        return (), tuple(code.rstrip(":") for code in codes)
    return (), ()


def _sources(note: str) -> tuple[Source, ...]:
    """`ger: Urethan, dut: gom` as two sources. EDICT leaves out the language of a wasei word."""
    parts = _SOURCE.split(note)[1:]
    return tuple(
        Source("eng" if language == "wasei" else language, word.strip(), language == "wasei")
        for language, word in zip(parts[::2], parts[1::2], strict=True)
    )
