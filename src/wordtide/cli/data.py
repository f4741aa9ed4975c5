"""wordtide data"""

from typing import Annotated

import typer

from wordtide import data
from wordtide.cli.options import Format, Output, check_output, emit

app = typer.Typer(no_args_is_help=True, help="Fetch dictionaries and corpora from their publishers.")


@app.command("list")
def list_datasets(output: Output = None, format: Format = None) -> None:
    """Show what can be fetched, its licence, and what is here already."""
    check_output(output, format)
    emit(data.list(), output, format)


@app.command()
def fetch(
    name: str,
    refresh: Annotated[bool, typer.Option("--refresh", help="Download it even if it is here.")] = False,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A copy of the publisher's server.")
    ] = None,
) -> None:
    """Download a data set and print its path. Run it again to resume after an interruption."""
    print(data.fetch(name, refresh=refresh, mirror=mirror)[0]["path"])
