"""A result's raw rows, for a spreadsheet or pandas."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    import pandas

Value = str | int | float | None


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Iterable[Sequence[Value]]  # may be read only once

    def write_csv(self, file: TextIO) -> None:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(_inert, self.columns))
        writer.writerows(map(_inert, row) for row in self.rows)

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError:
            raise ImportError("to_pandas() needs pandas: run `pip install pandas`.") from None
        return pandas.DataFrame(list(self.rows), columns=list(self.columns))


def _inert(value: Value) -> Value:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value
