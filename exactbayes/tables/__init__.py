"""Tables in any usual format, each read to the same grid of cell texts with positions."""

from .grid import Grid, Row
from .reading import read_table, read_text

__all__ = ["Grid", "Row", "read_table", "read_text"]
