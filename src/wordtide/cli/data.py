"""wordtide data"""

from typing import Annotated

from wordtide import data
from wordtide.cli.options import Format, Output, check_output, emit
from wordtide.cli.signatures import Commands, Option

app = Commands(help="Fetch dictionaries and corpora from their publishers.")


@app.add("list")
def list_datasets(output: Output = None, format: Format = None) -> None:
    """Show what can be fetched, its licence, and what is here already."""
    check_output(output, format)
    emit(data.list(), output, format)


@app.add()
def fetch(
    name: str,
    refresh: Annotated[bool, Option("--refresh", help="Download it even if it is here.")] = False,
    mirror: Annotated[str | None, Option(metavar="URL", help="A copy of the publisher's server.")] = None,
) -> None:
    """Download a data set and print its path. Run it again to resume after an interruption."""
    print(data.fetch(name, refresh=refresh, mirror=mirror)[0]["path"])
