"""What a source word means, and whether Persian lies between an Arabic word and Uyghur."""

from collections.abc import Sequence

from wordtide.loans.origins import NAME, Origin
from wordtide.loans.uyghur.lookup import Lookup

_TA_MARBUTA = "ة"


def gloss_key(donor: str, source: str) -> str:
    return f"{donor} {source.replace('ё', 'е')}"


def gloss_line(gloss: str, persian_forms: Sequence[str]) -> str:
    return "|".join([gloss, *persian_forms])


def with_glosses(glosses: Lookup, stems: Sequence[str], origins: Sequence[Origin]) -> list[Origin]:
    """Each origin with the gloss of its source, unless it has one, and that source's Persian form."""
    glossed = list(origins)
    rows = [row for row, origin in enumerate(origins) if origin.sources and origin.kind != NAME]
    keys = (gloss_key(origins[row].language, origins[row].sources[0].word) for row in rows)
    for row, line in zip(rows, glosses.lines(keys), strict=True):
        if line is not None:
            origin, (gloss, *forms) = origins[row], line.split("|")
            via = _persian_form(stems[row], origin.sources[0].word, forms)
            glossed[row] = origin._replace(gloss=origin.gloss or gloss, via_persian=via)
    return glossed


def _persian_form(stem: str, source: str, forms: Sequence[str]) -> str:
    """Persian took Arabic's feminine ending as -at or as -e. A word that came through it has the same one."""
    if source.endswith(_TA_MARBUTA):
        forms = [form for form in forms if form.endswith("ت") == stem.endswith("t")]
    return forms[0] if forms else ""
