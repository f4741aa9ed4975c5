"""Build the bundled lexicon from Debian's edict and enamdict: python recipes/lexicon.py /usr/share/edict"""

import argparse
from itertools import chain
from pathlib import Path

from wordtide.lexicon import Lexicon, read_entries, release_date
from wordtide.models import BUNDLED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the files edict and enamdict")
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED / "lexicon")
    arguments = parser.parse_args()
    files = [arguments.folder / "edict", arguments.folder / "enamdict"]
    title = "bundled " + ", ".join(f"{file.name.upper()} {release_date(file)}" for file in files)
    lexicon = Lexicon.from_entries(chain.from_iterable(map(read_entries, files)), title)
    lexicon.save(arguments.output)
    print(lexicon)


if __name__ == "__main__":
    main()
