"""What a result looks like to a reader: an answer, some tables and some small print.

Cells are already formatted, so the terminal, a notebook and the web app all show the same figures.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from trickwise.views.figures import Figure

Emphasis = Literal["strong", "faint"]
Cell = str | Figure
LONGER = 4  # times the deals in a longer run, which halves the error


@dataclass(frozen=True)
class Table:
    key: str  # what a page finds it by
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1  # how many leading columns name a row; the others are figures
    emphasis: dict[int, Emphasis] = field(default_factory=dict)  # by row
    line_before: int | None = None  # the row that has a heavy line above it
    note: str = ""
    detail: bool = False  # whether it is shown only on request


@dataclass(frozen=True)
class Report:
    headline: str
    context: Sequence[str] = ()  # the question, read back
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()
    verdict: str = ""  # a short line to go before the headline
    more: Mapping[str, int] | None = None  # options for a longer run, if that could settle it
