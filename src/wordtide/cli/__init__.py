"""The `wordtide` command. Each group lives in the module of its name, and is loaded only when it runs."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from wordtide import InputError, __version__

COMMANDS = {
    "scan": "All that wordtide can say about a text",
    "drift": "Loanwords that no longer mean what their source means",
    "change": "Words whose meaning differs between corpora or periods",
    "neologisms": "Words that a dictionary lacks",
    "classical": "Classical Japanese into today's Japanese",
    "loans": "Borrowed words, their donor language and source word",
    "corpus": "Build and search a corpus",
    "vectors": "Train, query and convert word vectors",
    "data": "Fetch dictionaries and corpora from their publishers",
    "serve": "Open the workbench in a browser",
}

_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # imports and rows make no garbage, so looking for some is lost time


def _usage() -> str:
    listing = "\n".join(f"  {name:<12}{purpose}" for name, purpose in COMMANDS.items())
    return (
        f"Usage: wordtide COMMAND ...\n\n{listing}\n\n"
        "Start with: wordtide scan essay.txt -o report.html\nOptions:    wordtide COMMAND --help"
    )


def _dispatch(arguments: Sequence[str]) -> None:
    name = arguments[0] if arguments else "--help"
    if name in ("--help", "-h"):
        print(_usage())
    elif name == "--version":
        print(f"wordtide {__version__}")
    elif name in COMMANDS:
        import_module(f"wordtide.cli.{name}").app.main(
            list(arguments[1:]),
            prog_name=f"wordtide {name}",
            help_option_names=["-h", "--help"],
            max_content_width=120,
        )
    else:
        raise InputError(f"There is no command {name!r}.\n\n{_usage()}")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a redirected Windows console is not UTF-8
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger, handler = logging.getLogger("wordtide"), logging.StreamHandler()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        _dispatch(sys.argv[1:] if arguments is None else arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"wordtide: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        logger.removeHandler(handler)
    return 0


def run() -> NoReturn:
    """The program: `main` in a process of its own."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = main()
    gc.freeze()  # or Python searches every object once more on its way out
    sys.exit(status)
