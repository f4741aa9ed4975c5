"""`drift show` and `scan` as whole commands, against starting Python with NumPy.

python benchmarks/drift_speed.py
"""

import sys
from pathlib import Path
from statistics import median

from timing import WORDTIDE, measure

ROUNDS = 9
COMMANDS = {
    "import numpy": [sys.executable, "-c", "import numpy"],
    "drift show": [*WORDTIDE, "drift", "show", "テンション", "マンション"],
    "scan": [*WORDTIDE, "scan", Path(__file__).parents[1] / "examples" / "essay.txt", "--format", "html"],
}


def main() -> None:
    rounds = [{name: measure(command).seconds for name, command in COMMANDS.items()} for _ in range(ROUNDS)]
    times = {name: median(each[name] for each in rounds) for name in COMMANDS}
    for name, seconds in times.items():
        print(f"{name}: {1000 * seconds:.0f} ms, {seconds / times['import numpy']:.1f}x")


if __name__ == "__main__":
    main()
