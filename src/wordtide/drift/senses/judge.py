"""A loanword's row: the verdict of the table, or else of the model, and always the model's drift."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from wordtide.drift import verdicts
from wordtide.drift.model import DriftModel, ModelSource, load
from wordtide.drift.senses import table
from wordtide.drift.senses.offensive import is_offensive
from wordtide.drift.senses.table import Sense, SenseFiles, SenseTable, load_senses, sense_names
from wordtide.languages.english import bare_letters, same_word

SENSE_COLUMNS = ("sense", "other_senses", "explanation", "wrong", "right")
COLUMNS = (*verdicts.COLUMNS, *SENSE_COLUMNS)
MARKED = (*verdicts.MISLEADING, verdicts.NOT_ENGLISH)  # the verdicts that come with advice

_NO_LOANWORD = {
    table.NAME: ("name", "a name"),
    table.NATIVE: ("homophone", "a Japanese word written in katakana"),
    table.PIECE: ("phrase", "a piece of names and phrases"),
}


@dataclass(frozen=True)
class Judge:
    model: DriftModel
    senses: SenseTable

    @classmethod
    def of(cls, model: ModelSource, senses: SenseFiles) -> Self:
        opened = load(model)
        return cls(opened, load_senses(senses, bundled=opened.is_bundled))

    def __contains__(self, word: str) -> bool:
        return word in self.senses or word in self.model.loanwords

    def loanwords_of(self, source: str) -> list[str]:
        """The words that come from a lower-case source, or look as if they did."""
        found = self.senses.words_of(source) + self.model.loanwords.words_of(source)
        return list(dict.fromkeys(found))

    def word_row(self, word: str, source: str | None = None) -> dict[str, Any]:
        """Out of context: over all its senses from `source`, or else from its usual source."""
        senses = self.senses.get(word, ())
        if senses and source is None and all(sense.status in table.NOT_LOANWORDS for sense in senses):
            return self._not_a_loanword(word, senses[0])
        if not (of_source := _senses_from(senses, source)):
            return self._model_row(word, source)
        usual, misleading = of_source[0], _telling(of_source)
        row = self.sense_row(word, misleading, senses, source)
        if misleading is not usual:
            row["verdict"] = verdicts.SHIFTED
            row["note"] = f"usually “{source or usual.origin[0]}” will do, but not for “{misleading.label}”"
        if senses[0].status in table.NOT_LOANWORDS:
            row["flags"].append(_NO_LOANWORD[senses[0].status][0])
        elif row["verdict"] == verdicts.STABLE and (row["drift"] or 0) > self.model.usual_drift:
            row["flags"].append("other use")
        return row

    def compared_source(self, word: str) -> str:
        """The source against which `word_row` measures a word if none is given; empty if there is none."""
        if not (of_source := _senses_from(self.senses.get(word, ()), None)):
            return verdicts.compared_source(self.model, word)
        sense = _telling(of_source)
        return "" if sense.status == table.FOREIGN else sense.origin[0]

    def named_sense_row(self, word: str, label: str | None) -> dict[str, Any] | None:
        """In the sense that a row's `sense` names, if the word has one."""
        senses = self.senses.get(word, ())
        named = {name: sense for sense, name in sense_names(senses).items()}.get(label or "")
        return self.sense_row(word, named, senses) if named else None

    def usual_english(self, row: Mapping[str, Any]) -> str:
        """What the word mostly means, if a `word_row` warns of a rarer sense; or else nothing."""
        senses = self.senses.get(row["loanword"], ())
        of_source = _senses_from(senses, row["source"])
        if row["verdict"] != verdicts.SHIFTED or not of_source or of_source[0].status in table.MISLEADING:
            return ""
        return of_source[0].label if row["sense"] == sense_names(senses)[_telling(of_source)] else ""

    def sense_row(
        self, word: str, sense: Sense, rivals: tuple[Sense, ...] = (), spelt: str | None = None
    ) -> dict[str, Any]:
        """`rivals` are the senses to show beside this one, and `spelt` is its source as the user gave it."""
        source, language = spelt or sense.origin[0], sense.origin[1]
        is_compared = bool(spelt) or sense.status != table.FOREIGN
        row = self._model_row(word, source if is_compared else None)
        is_own_loan = row["formation"] in ("wasei", "clipping") and sense.status == table.FALSE
        senses = self.senses[word]
        sources = [each.origin[0] for each in senses if each.source] + row["other_sources"]
        row |= {
            "source": source,
            "verdict": table.VERDICT_OF[sense.status],
            "basis": self._basis(word),
            "say_instead": [] if sense.status == table.FINE else sense.equivalents or [source],
            "formation": row["formation"] if is_own_loan else table.FORMATION_OF.get(sense.status, "loan"),
            "donor": language or ("" if sense.status == table.FOREIGN else "English"),
            "flags": [],
            "other_sources": [each for each in dict.fromkeys(sources) if not same_word(each, source)],
            "note": "",
            "sense": sense_names(senses)[sense],
            "other_senses": [_described(each) for each in rivals if each != sense],
            "explanation": sense.explanation,
            "wrong": sense.wrong,
            "right": sense.right,
        }
        if not is_compared:  # its vector was compared with an English look-alike, if at all
            row |= dict.fromkeys(("drift", "cosine", "low", "high", "percentile"))
        return _screened(row)

    def _model_row(self, word: str, source: str | None) -> dict[str, Any]:
        blank = {"sense": "", "other_senses": [], "explanation": "", "wrong": "", "right": ""}
        return _screened(verdicts.assess(self.model, word, source) | blank)

    def _not_a_loanword(self, word: str, sense: Sense) -> dict[str, Any]:
        flag, note = _NO_LOANWORD[sense.status]
        said = {"verdict": verdicts.TOO_LITTLE, "basis": self._basis(word), "say_instead": []}
        return self._model_row(word, None) | said | {"flags": [flag], "note": note}

    def _basis(self, word: str) -> str:
        return "your table" if word in self.senses.own else "table"


def _senses_from(senses: tuple[Sense, ...], source: str | None) -> list[Sense]:
    """Those that come from `source`, or else from the word's usual source."""
    loans = [sense for sense in senses if sense.status not in table.NOT_LOANWORDS]
    if source is None and len(loans) < 2:
        return loans
    wanted = source or (loans[0].origin[0] if loans else "")
    alike = [sense for sense in loans if same_word(sense.origin[0], wanted)]
    exact = [sense for sense in alike if bare_letters(sense.origin[0]) == bare_letters(wanted)]
    return exact or alike  # "bass" is no inflection of "base" where both are listed


def _telling(senses: list[Sense]) -> Sense:
    """The usual sense, unless that is harmless and another is a false friend."""
    if senses[0].status in table.MISLEADING:
        return senses[0]
    return next(
        (each for each in senses if table.VERDICT_OF[each.status] == verdicts.FALSE_FRIEND), senses[0]
    )


def _described(sense: Sense) -> str:
    if sense.status in table.NOT_LOANWORDS:
        return _NO_LOANWORD[sense.status][1]
    return f"{sense.label} ({table.VERDICT_OF[sense.status]})"


def _screened(row: dict[str, Any]) -> dict[str, Any]:
    """Flag a word that is unfit for a class. One that merely has such a gloss loses the gloss."""
    if any(map(is_offensive, [row["loanword"], *row["say_instead"][:1]])):
        row["flags"] = [*dict.fromkeys([*row["flags"], "offensive"])]
    else:
        row["say_instead"] = [each for each in row["say_instead"] if not is_offensive(each)]
    return row
