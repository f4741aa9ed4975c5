"""What commands return: tables that print, render, convert and save."""

from wordtide.results.cells import Row
from wordtide.results.table import FORMATS, Table, output_format

__all__ = ["FORMATS", "Row", "Table", "output_format"]
