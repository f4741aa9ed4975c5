"""Pages from the templates that reports and the workbench share. Every value is escaped."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket

from wordtide import __version__
from wordtide.errors import InputError
from wordtide.results.cells import cell_text, is_numeric

LANGUAGES = ("en", "ja")
_DICT_METHODS = frozenset(dir(dict))


class _Pages(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja finds `row.word` only after catching an AttributeError, which is most of a page's time."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)


class _CompiledTemplates(FileSystemBytecodeCache):
    """Kept beside Python's own bytecode, since compiling a report's takes longer than a short scan."""

    def __init__(self) -> None:
        pattern = f"template-%s-{__version__}-{jinja2.__version__}.cache"
        super().__init__(str(Path(__file__).with_name("__pycache__")), pattern)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # where the package is read-only, each run compiles
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment(language: str) -> Environment:
    """Templates give each phrase in both languages: {{ t("Source", "原語") }}."""
    if language not in LANGUAGES:
        raise InputError(f"Reports are in {' or '.join(LANGUAGES)}, not in {language!r}.")
    pages = _Pages(
        loader=PackageLoader("wordtide.results"),
        bytecode_cache=_CompiledTemplates(),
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
