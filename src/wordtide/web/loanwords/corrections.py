"""A teacher's corrections, kept as their own table of senses, which `--senses` takes too."""

import csv
import threading
from collections.abc import Sequence
from pathlib import Path

from wordtide import drift
from wordtide.drift.senses import table
from wordtide.drift.senses.table import Sense, load_senses
from wordtide.files.atomic import atomic_file
from wordtide.web.refusals import Refusal

_STATUS_OF = {"false friend": table.FALSE, "shifted": table.SHIFTED, "not English": table.FOREIGN}


class Corrections:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._changing = threading.Lock()

    @property
    def files(self) -> tuple[Path, ...]:
        """For `senses=`."""
        return (self.path,) if self.path.exists() else ()

    @property
    def words(self) -> list[str]:
        return list(load_senses(self.files, bundled=False))

    def senses(self, word: str) -> list[Sense]:
        """As they now hold. A word that no table has gets the model's verdict as its one sense."""
        if found := load_senses(self.files).get(word):
            return list(found)
        row = drift.show(word, top=1)[0]
        return [
            Sense(row["source"], _STATUS_OF.get(row["verdict"], table.FINE), "; ".join(row["say_instead"]))
        ]

    def correct(self, word: str, number: int, edits: dict[str, str], pattern: str = "") -> None:
        """Change a sense, or add one past the last. `pattern` is a context that is to choose it."""
        with self._changing:
            senses = self.senses(word)
            if number >= len(senses):
                number, senses = len(senses), [*senses, Sense("", "")]
            old = senses[number]
            new = old._replace(**{name: " ".join(value.split()) for name, value in edits.items()})
            if (new.status, new.english) != (old.status, old.english):  # these spoke for the old verdict
                explanation = (
                    "" if new.explanation == old.explanation and new.status != old.status else new.explanation
                )
                new = new._replace(explanation=explanation, wrong="", right="")
            _check(new)
            senses[number] = new
            for at, sense in enumerate(senses if pattern else ()):
                cues = [cue for cue in sense.cues.split() if cue != pattern]
                senses[at] = sense._replace(cues=" ".join([*cues, pattern] if at == number else cues))
            self._save(word, senses)

    def forget(self, word: str) -> None:
        with self._changing:
            self._save(word, ())

    def _save(self, word: str, senses: Sequence[Sense]) -> None:
        entries = {**load_senses(self.files, bundled=False), word: senses}
        if not any(entries.values()):  # a table without entries would be refused
            self.path.unlink(missing_ok=True)
            return
        with atomic_file(self.path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
            writer.writerow(["word", *Sense._fields])
            writer.writerows([each, *sense] for each, lines in entries.items() for sense in lines)


def _check(sense: Sense) -> None:
    if sense.status in table.MISLEADING and not sense.equivalents:
        raise Refusal("Fill in what to say instead.", "「英語では」を入力してください。")
    if sense.status not in table.NOT_LOANWORDS and not sense.source:
        raise Refusal("Fill in the word that it comes from.", "「原語」を入力してください。")
