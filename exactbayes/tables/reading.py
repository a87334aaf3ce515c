"""From a file or a text to its grid: choosing the reader, and choosing the table."""

import re
from importlib import import_module
from pathlib import Path

from ..errors import LimitError, TableError
from . import console, delimited, spaced
from .grid import MAX_FILE_BYTES, Grid, Row, check_size
from .layout import arrange
from .selection import Candidate, choose

_MARKUP_SUFFIXES = {
    **dict.fromkeys((".tex", ".latex", ".ltx"), "latex"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), "markdown"),
}
_MARKUP_SIGNS = {
    "markdown": re.compile(r"^(?=[^\n|]*\|)(?=[^\n-]*-)[ >]*[|:-][-|: \t]*$", re.M),
    "html": re.compile(r"<table[\s>]", re.I),
    "latex": re.compile(r"\\begin *\{(?:tabu|longt|array|tblr)|^[^&\n]*&[^\n]*\\\\", re.M),
}
_UNREADABLE_SUFFIXES = (".pdf", ".doc", ".docx", ".xls", ".xlsb", ".ods", ".odt", ".numbers")


def read_table(path: Path, select: str | int | None = None) -> Grid:
    """The table in a file. `select` is a label, caption text, sheet name or position from 1."""
    source, suffix = path.name, path.suffix.lower()
    if suffix in _UNREADABLE_SUFFIXES:
        raise TableError(
            f"{source}: {suffix} files cannot be read. Save the table as .xlsx or .csv, "
            "or paste it into a .txt file"
        )
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise TableError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{source} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    if suffix in (".xlsx", ".xlsm"):
        from . import xlsx

        return choose(xlsx.find_tables(data, source), select, source)
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return _read(text or "", source, select, 1, _MARKUP_SUFFIXES.get(suffix))


def read_text(text: str, source: str, select: str | int | None = None, first_line: int = 1) -> Grid:
    """The table in a text of any format, which starts at `first_line` of the file `source`.

    >>> grid = read_text("x;lower\\n1;0,016\\n2;0,065", "limits")
    >>> grid.header, grid.rows[1].cells, grid.rows[1].line
    ([['x', 'lower']], ['2', '0,065'], 3)
    """
    return _read(text, source, select, first_line, None)


def _read(
    text: str, source: str, select: str | int | None, first_line: int, markup: str | None
) -> Grid:
    if "\0" in text:
        raise TableError(f"{source} is not a text file. Save it as UTF-8 text, or as .xlsx")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_size(text.count("\n"), 1, source)
    markup = markup or _markup_of(text[:1_000_000])
    if markup:
        reader = import_module(f"{__package__}.{markup}")
        try:
            candidates = reader.find_tables(text, source, first_line)
            # Markdown without a table of its own may hold console output.
            if candidates or markup != "markdown":
                return choose(candidates, select, source)
        except RecursionError:
            raise LimitError(f"{source}: the markup is nested too deeply") from None
    grid = arrange(_read_plain(console.without_frames(text), source, first_line), source)
    return choose([Candidate(lambda: grid, grid.caption)], select, source)


def _markup_of(text: str) -> str | None:
    signs = _MARKUP_SIGNS.items() if any(map(text.__contains__, "|<\\")) else ()
    return next((name for name, sign in signs if sign.search(text)), None)


def _read_plain(text: str, source: str, first_line: int) -> list[Row]:
    if separator := delimited.find_separator(text):
        return delimited.read(text, separator, source, first_line)
    return spaced.read(text, source, first_line)
