"""Rows as CSV for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.files import write_whole

Cell = str | int | float
_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel reads it in the system's old encoding."""
    text = io.StringIO()
    # Quoted, or a spreadsheet that parts cells at semicolons would find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def write_sheet(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """It replaces only a file whose name ends in .csv. Raises RecordError."""
    if path.is_file() and path.suffix.lower() != ".csv" and path.stat().st_size:
        raise RecordError("record-exists", path=path)
    write_whole(path.resolve(), csv_bytes(rows))


def _as_text(cell: str) -> str:
    """An apostrophe keeps it from being a formula. Chinese and Japanese Excel take full-width signs too."""
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_SIGNS) else cell
