"""Pages from the templates that reports and the workbench share. Every value is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wordtide import __version__
from wordtide.errors import InputError
from wordtide.results.cells import cell_text, is_numeric

LANGUAGES = ("en", "ja")


@cache
def environment(language: str) -> Environment:
    """Templates give each phrase in both languages: {{ t("Source", "原語") }}."""
    if language not in LANGUAGES:
        raise InputError(f"Reports are in {' or '.join(LANGUAGES)}, not in {language!r}.")
    pages = Environment(
        loader=PackageLoader("wordtide.results"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(
        t=lambda english, japanese: japanese if language == "ja" else english,
        language=language,
        version=__version__,
        is_numeric=is_numeric,
    )
    pages.filters["cell"] = cell_text
    return pages


def render(template: str, *, language: str = "en", fragment: bool = False, **values: Any) -> str:
    return environment(language).get_template(template).render(fragment=fragment, **values)
