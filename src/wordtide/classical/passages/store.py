"""The bundled set passages, and a user's own."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from wordtide.classical.passages.fingerprints import Fingerprints
from wordtide.classical.passages.letters import Kanji
from wordtide.classical.passages.table import read_passages
from wordtide.classical.storage import Section
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.models import load_model, unpack_strings

KIND, VERSION = "classical-passages", 1
KANJI_TABLES = ("readings", "with_okurigana", "variants")
SET_PASSAGE, MODEL = "set passage", "model"


@cache
def bundled() -> tuple[Fingerprints, Kanji]:
    arrays = load_model(None, KIND, VERSION).arrays
    tables = (
        dict(line.split("\t") for line in unpack_strings(arrays[f"kanji.{name}"])) for name in KANJI_TABLES
    )
    return Fingerprints(Section(arrays, "passages.")), Kanji(*tables)


@lru_cache(maxsize=2)
def _own(path: Path, modified: int) -> Fingerprints:
    from wordtide.classical.passages.compiling import compiled

    passages = [each._replace(work=each.work or path.stem) for each in read_passages(path)]
    try:
        return compiled(passages, bundled()[1])
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


@dataclass(frozen=True)
class Sources:
    """Which tables a run uses, as workers receive it."""

    uses_bundled: bool = False
    own: Path | None = None

    def tables(self) -> list[Fingerprints]:
        """The one that wins comes first."""
        own = [_own(self.own, self.own.stat().st_mtime_ns if self.own.is_file() else 0)] if self.own else []
        return [*own, bundled()[0]] if self.uses_bundled else own

    @property
    def setting(self) -> str:
        return ", ".join([str(self.own)] * bool(self.own) + ["bundled"] * self.uses_bundled) or "none"


def sources(set_passages: bool, table: FilePath | None, model: object) -> Sources:
    """A user's own model is not overruled by the bundled table. A fault in `table` is reported at once."""
    chosen = Sources(set_passages and model is None, None if table is None else Path(table).absolute())
    if table is not None:
        chosen.tables()
    return chosen
