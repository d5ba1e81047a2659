"""A result's raw rows, for a spreadsheet or pandas."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    import pandas

Value = str | int | float | None

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_LIKE_A_DATE = re.compile(
    rf"\d+( ?[-/:] ?\d+)+|\d+\.\d+\.\d+|(\d+[-/ ]?{_MONTH}|{_MONTH}[-/ ]?\d+)([-/ ,]+\d+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Iterable[Sequence[Value]]  # may be read only once

    def write_csv(self, file: IO[str]) -> None:
        self._write(file, _inert)

    def write_for_spreadsheets(self, file: IO[str]) -> None:
        """A CSV that is only for opening in a spreadsheet, where 3-2 must not become a date."""
        self._write(file, _never_a_date)

    def _write(self, file: IO[str], written: Callable[[Value], Value]) -> None:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(written, self.columns))
        writer.writerows(map(written, row) for row in self.rows)

    def to_pandas(self) -> "pandas.DataFrame":
        return data_frame(self.columns, self.rows)


def data_frame(columns: Sequence[str], rows: Iterable[Sequence[Value]]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError:
        raise ImportError("A data frame needs pandas: run `pip install pandas`.") from None
    return pandas.DataFrame(list(rows), columns=list(columns))


def _inert(value: Value) -> Value:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


def _never_a_date(value: Value) -> Value:
    """Quotes alone would not stop the conversion, but a formula that gives the text does."""
    if isinstance(value, str) and _LIKE_A_DATE.fullmatch(value.strip()):
        return f'="{value}"'
    return _inert(value)
