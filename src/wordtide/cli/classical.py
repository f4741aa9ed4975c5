"""wordtide classical"""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from wordtide import classical
from wordtide.cli.commands import Command, Commands
from wordtide.cli.options import NEW_MODEL, Argument, Option, written
from wordtide.results import Row, Table, output_format

_TEXTS = Argument("Standard input, if none is given.", metavar="[FILE]...", many=True)
_PAIRS = Argument("Tables with the columns source and target.", metavar="PAIRS...", many=True)
_MODELS = Option("A model folder of your own. Several lstm models make an ensemble.", many=True)
_PERIOD = Option("The style, such as plain, genji or new-testament. Picked for each line if absent.")
_GLOSSARY = Option("A table of your own senses, which replace the bundled ones.")
_UNIDIC = Option("A historical UniDic for MeCab, to cut and tag the words.")
_SET_PASSAGES = Option("Use the stored translations and parses of the passages that schools teach.")
_PASSAGE_TABLE = Option("A table of your own passages, with the columns source and translation.")


def _printed(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        print(row["translation"])
        yield row


def _translate(output: str | None, format: str | None, **options: Any) -> Table | None:
    """Plain lines are printed as they are ready."""
    from wordtide.classical import api, pieces
    from wordtide.classical.translation.lines import Request

    chosen = output_format(output, format)
    if output or chosen != "table":
        return classical.translate(links=chosen in ("json", "html"), **options)
    lines = pieces.file_lines(options.pop("inputs", "-"), options.pop("encoding"))
    running = {name: options.pop(name) for name in ("scheduler", "workers")}
    for note in api.notes_on(_printed(api.translated_rows(lines, Request(**options), **running))):
        logging.getLogger(__name__).info(note)
    return None


app = Commands(
    Command(
        "classical.translate",
        "Print one line of today's Japanese for each line. JSON and HTML add phrase links and alternatives.",
        report=True,
        run=_translate,
        inputs=_TEXTS,
        period=_PERIOD,
        model=_MODELS,
        dictionary=_UNIDIC,
        glossary=_GLOSSARY,
        mark_unknown=Option("Put unknown words in 〔 〕."),
        set_passages=_SET_PASSAGES,
        passage_table=_PASSAGE_TABLE,
        links=None,
        top=None,
    ),
    Command(
        "classical.parse",
        "Analyse each word as school grammar does (品詞分解). HTML is a sheet to print.",
        report=True,
        inputs=_TEXTS,
        glossary=_GLOSSARY,
        set_passages=_SET_PASSAGES,
        passage_table=_PASSAGE_TABLE,
        dictionary=_UNIDIC,
    ),
    Command(
        "classical.align",
        "Turn a text and its translation into sentence pairs.",
        source=Argument("A classical text, or a table of passages (source, target)."),
        translation=Argument("The text's translation."),
        period=Option("Written in each row, for training."),
    ),
    Command(
        "classical.train",
        "Train a translator on your own sentence pairs.",
        rows=False,
        inputs=_PAIRS,
        output=NEW_MODEL,
        dev=Option("Pairs to tune on; by default some are held out.", many=True),
        method=Option("phrases, or lstm for the paper's system."),
        epochs=Option("phrases: passes of the network; 1 unless given.", min=1),
        preset=Option("lstm: paper, small or tiny."),
        steps=Option("lstm: the most updates, instead of the preset's.", min=1),
        validate_every=Option("lstm: steps from one dev BLEU to the next.", min=1),
        patience=Option("lstm: stop after this many that are no better (3); 0 never stops early.", min=0),
        vectors=Option("lstm: word vectors to start from."),
        dictionary=_UNIDIC,
        seed=Option(min=0, max=2**31),
    ),
    Command(
        "classical.adapt",
        "Adapt word vectors from period to period, for the lstm method.",
        rows=False,
        periods=Argument(
            "A text or folder for each period, the newest first.", metavar="PERIOD...", many=True
        ),
        output=written("A folder for each period's vectors.", "DIR"),
        contemporary=Option("Text in today's Japanese, to train the first vectors on.", many=True),
        vectors=Option("Vectors of today's Japanese, to start from instead."),
        dim=Option("Dimensions of the first vectors: the preset's embedding.", min=1),
        dictionary=_UNIDIC,
        seed=Option(min=0, max=2**31),
    ),
    Command(
        "classical.eval",
        "BLEU and chrF by work and period, beside the score of copying the source.",
        inputs=_PAIRS,
        model=_MODELS,
        period=_PERIOD,
        dictionary=_UNIDIC,
        translations=Option("Score these lines instead of a model's."),
        set_passages=Option("Let stored translations stand in for the model's, as translate does."),
    ),
)
