"""The cells of a Parquet file, through PyArrow."""

import io
import itertools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from wordtide.errors import require
from wordtide.files.delimited import Cells
from wordtide.files.records import typed_cells
from wordtide.files.streams import as_damage, read_whole

_ROWS_AT_ONCE = 1024


def parquet_cells(stream: IO[bytes], name: str, choose: Callable[[list[str]], Iterable[str]]) -> Cells:
    """The header and the rows of the columns that `choose` picks. Others may hold sound or pictures."""
    parquet = require("pyarrow.parquet", "formats")
    on_disk = name.lower().endswith(".parquet") and Path(name).is_file()
    with as_damage(name):
        file = parquet.ParquetFile(name if on_disk else io.BytesIO(read_whole(stream, name)))
    header = list(choose(file.schema_arrow.names))
    batches = file.iter_batches(_ROWS_AT_ONCE, columns=header)
    rows = (map(row.get, header) for batch in batches for row in batch.to_pylist())
    return typed_cells(itertools.chain([header], rows), name)
