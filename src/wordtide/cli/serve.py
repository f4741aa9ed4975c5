"""wordtide serve"""

from pathlib import Path
from typing import Annotated

from wordtide.cli.options import Known, Lexicons
from wordtide.cli.signatures import Option, command
from wordtide.web.server import MAX_UPLOAD, PORT, serve


def run(
    port: Annotated[
        int | None, Option(min=0, max=65535, help=f"By default {PORT}, or a free one if that is taken.")
    ] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
    folder: Annotated[
        Path | None, Option(help="Where corpora and decisions are kept; by default your data folder.")
    ] = None,
    corpus: Annotated[list[Path] | None, Option(help="A built corpus to list as well.")] = None,
    reviews: Annotated[Path | None, Option(help="A review file to use instead of the folder's.")] = None,
    lexicon: Lexicons = None,
    known: Known = None,
    max_upload: Annotated[int, Option(min=1, help="The largest upload, in MB.")] = MAX_UPLOAD,
) -> None:
    """Open the workbench in a browser. Ctrl-C stops it."""
    serve(
        port=port,
        browser=browser,
        folder=folder,
        corpus=corpus or (),
        reviews=reviews,
        lexicon=lexicon or (),
        known=known or (),
        max_upload=max_upload,
    )


app = command(run)
