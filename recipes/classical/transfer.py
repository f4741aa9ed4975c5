"""Train the plain style again, as a change to the tables or the parser asks: about five minutes.

python recipes/classical/transfer.py DATA WORK [-o FOLDER]
"""

import argparse
import json
import sys
from pathlib import Path

import texts

from wordtide.classical.model import load
from wordtide.classical.modern import modern_words
from wordtide.classical.parsing import load_parser
from wordtide.classical.transfer.generation.rhetorical import without_answer
from wordtide.classical.transfer.learning.training import examples, particle_habits, train_transfer
from wordtide.classical.transfer.usage import KIND
from wordtide.models import BUNDLED

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

# How much a sentence counts. Genji's translator is freer than a textbook.
STYLES = {"school": 1.0, "genji": 0.3}


def habits(data, work):
    path = work / "habits.json"
    if not path.exists():
        path.write_text(json.dumps(particle_habits(map(modern_words, texts.modern_prose(data)))))
    return json.loads(path.read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds classical/ and ja-dated/")
    parser.add_argument("work", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED / KIND)
    options = parser.parse_args()
    require(options.data, *texts.NEEDED)
    options.work.mkdir(parents=True, exist_ok=True)
    modern, analyser = habits(options.data, options.work), load().analyser
    pairs = [pair for pair in texts.aligned(options.data, "train") if pair.work in STYLES]
    pairs += texts.school_pairs(options.data)
    parsed = (
        (load_parser().parse(analysis, analyser.lexicon), without_answer(pair.target), pair.work)
        for pair, analysis in zip(pairs, analyser.analyse_all(pair.source for pair in pairs), strict=True)
    )
    train_transfer(list(examples(parsed, modern)), STYLES, modern).save(options.output)


if __name__ == "__main__":
    main()
