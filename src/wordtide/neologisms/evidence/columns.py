"""The columns that let an editor accept or reject a candidate at a glance."""

from collections.abc import Mapping
from functools import partial

from wordtide.arrays import Array
from wordtide.neologisms.candidates.extraction import Candidates
from wordtide.neologisms.counting import cues
from wordtide.neologisms.evidence import trends
from wordtide.neologisms.evidence.examples import examples
from wordtide.neologisms.evidence.full_forms import Expansion
from wordtide.neologisms.evidence.parts_of_speech import parts_of_speech
from wordtide.neologisms.evidence.readings import reading_of
from wordtide.neologisms.paper.frames import frames_seen
from wordtide.neologisms.results import Columns
from wordtide.neologisms.scoring.inspection import Doubt


def evidence(
    found: Candidates, expansions: Mapping[str, Expansion], doubts: Mapping[str, Doubt], unlikely: Array
) -> Columns:
    """The `unlikely` rows get only a quick guess at their reading."""
    forms, variants = list(map(expansions.get, found.words)), list(map(found.variants.get, found.words))
    doubted = [doubts.get(word, Doubt("")) for word in found.words]
    spellings = [
        variant.entry if variant else doubt.entry if doubt.label == "variant" else ""
        for variant, doubt in zip(variants, doubted, strict=True)
    ]
    cited = examples(found)
    terms, sentences = [form.term if form else "" for form in forms], [list(each) for each in cited]
    read = list(
        map(
            partial(reading_of, lexicon=found.morphology),
            found.words,
            spellings,
            terms,
            sentences,
            unlikely.tolist(),
        )
    )
    columns: Columns = {
        "documents": found.counters[:, cues.DOCUMENTS].tolist(),
        "passages": found.counters[:, cues.PASSAGES].tolist(),
        "frames": frames_seen(found.counters).tolist(),
        "introduced": found.counters[:, cues.INTRODUCED].tolist(),
        "reading": [each.first for each in read],
        "pos": parts_of_speech(found),
        "full_form": terms,
        "full_form_basis": [form.basis if form else "" for form in forms],
        "entry": [spelling or doubt.entry for spelling, doubt in zip(spellings, doubted, strict=True)],
        "share": [variant.share if variant else None for variant in variants],
    }
    if found.text.bytes_by_day:
        columns.update(first_date=trends.first_dates(found), trend=trends.trends(found))
    columns.update(
        reading_basis=[each.basis for each in read], other_readings=[" ".join(each.others) for each in read]
    )
    return columns | {"examples": sentences, "sources": [list(each.values()) for each in cited]}
