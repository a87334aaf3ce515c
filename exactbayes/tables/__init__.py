"""Tables in any usual format, each read to the same grid of cell texts with positions."""

from .grid import Grid, Row
from .reading import read_table, read_text
from .remnants import as_printed

__all__ = ["Grid", "Row", "as_printed", "read_table", "read_text"]
