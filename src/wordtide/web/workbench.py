"""What the workbench keeps in its folder: corpora, decisions and a ranking trained on them."""

import hashlib
import json
import shutil
import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from wordtide.corpus import Corpus, info
from wordtide.errors import InputError
from wordtide.files import FilePath, is_corpus
from wordtide.files.atomic import atomic_file, check_replaceable
from wordtide.lexicon import load_lexicon
from wordtide.results import Row
from wordtide.reviews import Reviews
from wordtide.web.jobs import Jobs
from wordtide.web.refusals import Refusal

FORMAT = 1
_CATALOGUE = "workbench.json"


@dataclass
class Listed:
    """Requests know a corpus by its `id`, which is looked up and never made into a path."""

    id: str
    name: str
    path: Path
    owned: bool  # built here, and so ours to delete

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.path)

    @cached_property
    def facts(self) -> Row:
        return info(self.corpus)[0]

    @property
    def is_dated(self) -> bool:
        return bool(self.facts["first_date"] != self.facts["last_date"])


class Workbench:
    def __init__(
        self,
        folder: FilePath,
        corpora: Sequence[FilePath] = (),
        reviews: FilePath | None = None,
        lexicon: Sequence[FilePath] = (),
        known: Sequence[FilePath] = (),
        *,
        max_upload: int,
    ) -> None:
        self.folder = Path(folder).resolve()
        self.ranking = self.folder / "ranking"
        self.lexicon, self.known = ([Path(each).resolve() for each in paths] for paths in (lexicon, known))
        self.max_upload = max_upload
        self._scratch = self.folder / "unfinished"
        self._changing = threading.RLock()
        self.corpora: dict[str, Listed] = {}
        self._open = self._address = ""
        if lexicon or known:
            load_lexicon(self.lexicon or None, self.known)  # a bad file is told now, in the terminal
        given = [_given(Path(path)) for path in corpora]
        check_replaceable(self.folder, _CATALOGUE)
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            self._claim(stack)
            self._load(given)
            self.reviews = stack.enter_context(
                Reviews(Path(reviews or self.folder / "reviews.sqlite").resolve())
            )
            shutil.rmtree(self._scratch, ignore_errors=True)  # what a killed server left
            self.jobs = Jobs()
            stack.callback(self.jobs.cancel)
            self.close = stack.pop_all().close

    def announce(self, address: str) -> None:
        self._address = address
        self._save()

    def scratch(self) -> Path:
        """A new empty folder, on the same disk as the corpora."""
        self._scratch.mkdir(exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @property
    def current(self) -> Listed | None:
        """The open corpus, which gives look-ups their examples and timeline."""
        return self.corpora.get(self._open)

    def listed(self, id: str) -> Listed:
        if id not in self.corpora:
            raise Refusal(
                "There is no such corpus. It may have been deleted.", "そのコーパスはありません。", 404
            )
        return self.corpora[id]

    def open(self, id: str) -> None:
        with self._changing:
            self._open = self.listed(id).id
            self._save()

    def add(self, name: str, built: Path) -> None:
        """Move a finished corpus in, and open it."""
        id = hashlib.sha256(bytes(built)).hexdigest()[:12]
        path = self.folder / "corpora" / id
        path.parent.mkdir(exist_ok=True)
        with self._changing:
            self.corpora = {**self.corpora, id: Listed(id, name, built.rename(path), owned=True)}
            self.open(id)

    def delete(self, id: str) -> None:
        with self._changing:
            gone = self.listed(id)
            if not gone.owned:
                raise Refusal(
                    "This corpus was named with --corpus, and is not the workbench's to delete.",
                    "--corpus で指定されたコーパスは、ここでは削除できません。",
                )
            self.jobs.require_idle()
            self.corpora = {key: each for key, each in self.corpora.items() if key != id}
            self._save()
        if "corpus" in vars(gone):
            gone.corpus.store.close()  # Windows deletes no mapped file
        shutil.rmtree(gone.path, ignore_errors=True)

    def _claim(self, stack: ExitStack) -> None:
        if not (self.folder / _CATALOGUE).exists():
            self._save()
        try:
            stack.enter_context(FileLock(self.folder / "server.lock").acquire(blocking=False))
        except Timeout:
            self._load([])
            raise InputError(
                f"The workbench in {self.folder} is running already: open {self._address} "
                "or give another --folder."
            ) from None

    def _load(self, given: list[Listed]) -> None:
        path = self.folder / _CATALOGUE
        try:
            saved = json.loads(path.read_bytes())
            version = saved["format"]
            if version == FORMAT:
                names, self._open, self._address = dict(saved["corpora"]), saved["open"], saved["address"]
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path} is damaged. Restore it, or give another --folder.") from None
        if version != FORMAT:
            raise InputError(f"{path} has format {version}, not {FORMAT}. Upgrade wordtide.")
        own = [Listed(id, name, self.folder / "corpora" / id, owned=True) for id, name in names.items()]
        self.corpora = {each.id: each for each in (*given, *own) if is_corpus(each.path)}
        if given and self._open not in [each.id for each in given]:
            self._open = given[0].id

    def _save(self) -> None:
        names = {each.id: each.name for each in self.corpora.values() if each.owned}
        saved = {"format": FORMAT, "corpora": names, "open": self._open, "address": self._address}
        with self._changing, atomic_file(self.folder / _CATALOGUE) as draft:
            draft.write_text(json.dumps(saved, ensure_ascii=False, indent=1), encoding="utf-8")


def _given(path: Path) -> Listed:
    whole = Corpus(path).path.resolve()
    return Listed(hashlib.sha256(bytes(whole)).hexdigest()[:12], whole.name, whole, owned=False)
