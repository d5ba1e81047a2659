"""A table of probabilities over one or two quantities, and its views."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import cast

from trickwise.odds.averages import Average, average_line, average_of
from trickwise.records.record import Omitted, Record, derived, hidden
from trickwise.views import charts
from trickwise.views.figures import (
    MOST_COUNT_SHOWN,
    brief_chance,
    chance,
    odds_against,
    percent,
    roughly,
)
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

Label = int | float | str
Share = Fraction | float
_MOST_GRID = 20_000  # cells; a larger table is listed instead


class Cell(Record):
    """`probability` is given the setting, and `raw` is the share of all deals. An exact cell has a
    `fraction` and a `count`; an estimated one has a standard error `se`."""

    row: Label
    col: Label | None
    probability: float
    raw: float
    fraction: Omitted[Fraction] = None
    count: Omitted[int] = None
    se: Omitted[float] = None
    arrangements: Omitted[int] = None  # these two are for patterns
    one_arrangement: Omitted[float] = None
    west_longer: Omitted[float] = None  # and these for breaks
    east_longer: Omitted[float] = None

    @property
    def extras(self) -> dict[str, float]:
        names = ("arrangements", "one_arrangement", "west_longer", "east_longer")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


class Total(Record):
    row: Omitted[Label] = None
    col: Omitted[Label] = None
    probability: float
    at_most: float
    at_least: float


@dataclass(frozen=True)
class Layout:
    context: Sequence[str] = ()
    notes: Sequence[str] = ()
    adds_up: bool = True  # False where cells overlap, or each row is a question of its own
    col_order: Sequence[Label] = ()
    digits: int = 4
    brief: bool = False  # about three figures, whatever `digits` says
    deals: int | None = None  # that an estimate rests on
    steps: dict[str, float] = field(default_factory=dict)  # of its "row" and its "col"

    def chance(self, share: Share) -> str:
        return brief_chance(share) if self.brief else chance(share)

    def running_total(self, share: float) -> str:
        return brief_chance(share) if self.brief else percent(share, 4)

    def in_grid(self, value: float | None, largest: float) -> str:
        """A percentage, in a grid whose greatest is `largest`."""
        if value is None:
            return ""
        if largest < 0.05:
            return f"{value:.{1 if self.brief else 2}e}"
        if not self.brief:
            return f"{value:.{self.digits}f}"
        digits = max(1, 2 - math.floor(math.log10(largest)))
        least = 10**-digits
        return f"<{least:.{digits}f}" if 0 < value < least else f"{value:.{digits}f}"


def _share(cell: Cell) -> Share:
    return cell.probability if cell.fraction is None else cell.fraction


def _text(label: Label | None) -> str:
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def _is_number(label: Label | None) -> bool:
    return type(label) in (int, float) and math.isfinite(cast(float, label))


def _form(label: Label) -> str:
    return re.sub(r"^-|\d+(\.\d+)?", "", str(label))


def exact_cell(row: Label, col: Label | None, count: int, total: int, outcomes: int) -> Cell:
    share, raw = Fraction(count, total), count / outcomes
    return Cell(row=row, col=col, probability=count / total, raw=raw, fraction=share, count=count)


class Distribution(Result):
    """Cells of zero are left out. `table[row]` and `table[row, col]` give probabilities."""

    title: str
    rows: str
    cols: str | None
    cells: tuple[Cell, ...]
    seed: Omitted[int] = None  # of an estimate
    layout: Layout = hidden()

    @derived
    def exact(self) -> bool:
        return self.seed is None

    @derived
    def row_totals(self) -> Omitted[list[Total]]:
        return self._totals("row") if self.layout.adds_up else None

    @derived
    def col_totals(self) -> Omitted[list[Total]]:
        return (self._totals("col") if self.cols else []) if self.layout.adds_up else None

    @derived
    def average(self) -> Omitted[Average]:
        """The mean and the spread of the rows' quantity, if it is a number."""
        return self._average("row")

    @derived
    def col_average(self) -> Omitted[Average]:
        return self._average("col")

    def _average(self, axis: str) -> Average | None:
        shares = self._shares(axis, _share)
        if not (self.layout.adds_up and shares and all(map(_is_number, shares))):
            return None
        step = self.layout.steps.get(axis, 1)
        return average_of(cast(dict[float, Share], shares), self.layout.deals, step)

    def __getitem__(self, place: Label | tuple[Label, Label]) -> Share:
        wanted = list(map(_text, place if isinstance(place, tuple) else [place]))
        if len(wanted) > 1 + bool(self.cols) or (
            self.cols and len(wanted) < 2 and not self.layout.adds_up
        ):
            raise KeyError(f"This table takes {'a row and a column' if self.cols else 'a row'}.")
        for label, axis in zip(wanted, ("row", "col"), strict=False):
            # A label that is written unlike all the others is a mistake, not a chance of zero.
            if _form(label) not in map(_form, self._labels(axis)):
                raise KeyError(
                    f"{label!r} is not like this table's labels, such as {self._labels(axis)[0]!r}."
                )
        cells = (
            one for one in self.cells if [_text(one.row), _text(one.col)][: len(wanted)] == wanted
        )
        return sum((_share(cell) for cell in cells), Fraction(0))

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def _labels(self, axis: str) -> list[Label]:
        if axis == "col" and self.layout.col_order:
            return list(self.layout.col_order)
        return list(dict.fromkeys(getattr(cell, axis) for cell in self.cells))

    def _shares(self, axis: str, share: Callable[[Cell], Share]) -> dict[Label, Share]:
        by_label: dict[Label, Share] = defaultdict(Fraction)
        for cell in self.cells:
            by_label[getattr(cell, axis)] += share(cell)
        return by_label

    def _totals(self, axis: str, share: Callable[[Cell], Share] = _share) -> list[Total]:
        labels, by_label = self._labels(axis), self._shares(axis, share)
        totals = [by_label[label] for label in labels]
        at_least = list(accumulate(reversed(totals)))[::-1]
        return [
            Total(
                row=label if axis == "row" else None,
                col=label if axis == "col" else None,
                probability=float(total),
                at_most=float(most),
                at_least=float(least),
            )
            for label, total, most, least in zip(
                labels, totals, accumulate(totals), at_least, strict=True
            )
        ]

    def sheet(self) -> Sheet:
        records = [cell.to_dict() for cell in self.cells]
        if not self.cols:
            for record, total in zip(records, self.row_totals or (), strict=False):
                record |= total.to_dict()
        keys = [key for key in records[0] if key != "col" or self.cols]
        return Sheet(keys, [[record[key] for key in keys] for record in records])

    def report(self) -> Report:
        rows, cols = self._labels("row"), self._labels("col")
        narrowed = any(cell.raw != cell.probability for cell in self.cells)
        if not self.cols or self.cells[0].extras or len(rows) * len(cols) > _MOST_GRID:
            tables = self._counts_apart(self._list(narrowed))
        else:
            given = ", given the setting" if narrowed and self.layout.adds_up else ""
            tables = [self._grid("grid", f"Percent{given}", _share, self.layout.adds_up)]
            if narrowed:
                tables.append(
                    self._grid(
                        "raw", "Percent of all deals", lambda cell: cell.raw, self.layout.adds_up
                    )
                )
            if not self.exact:
                tables.append(
                    self._grid(
                        "errors",
                        "Standard errors of the first table",
                        lambda cell: cell.se or 0,
                        False,
                    )
                )
        title = self.title if self.exact else f"Estimate: {self.title}"
        lines = [
            average_line(average, name if self.cols else None)
            for name, labels, average in (
                (self.rows, rows, self.average),
                (self.cols, cols, self.col_average),
            )
            if average and not set(labels) <= {0, 1}  # the mean of a yes or no is in the table
        ]
        return Report(title, self.layout.context, tables, [*lines, *self.layout.notes])

    def _counts_apart(self, table: Table) -> list[Table]:
        """Long ones are shown only on request."""
        longest = max(cell.count or 0 for cell in self.cells)
        if table.columns[-1] != "Count" or longest <= MOST_COUNT_SHOWN:
            return [table]
        head, *counts = ([row[0], row[-1]] for row in (table.columns, *table.rows))
        return [
            replace(table, columns=table.columns[:-1], rows=[row[:-1] for row in table.rows]),
            replace(table, key="counts", columns=list(map(str, head)), rows=counts, detail=True),
        ]

    def _list(self, narrowed: bool) -> Table:
        cells, layout = self.cells, self.layout
        columns: dict[str, Iterable[str]] = {self.rows: (str(cell.row) for cell in cells)}
        if self.cols:
            columns[self.cols] = (str(cell.col) for cell in cells)
        labels = len(columns)
        columns["Chance"] = (layout.chance(_share(cell)) for cell in cells)
        if not self.exact:
            columns["± error"] = (layout.chance(cell.se or 0) for cell in cells)
        columns["1 in"] = (
            odds_against(cell.fraction or roughly(cell.probability)) for cell in cells
        )
        for name in cells[0].extras:
            values = [cell.extras[name] for cell in cells]
            columns[name.replace("_", " ").capitalize()] = [
                str(v) if isinstance(v, int) else layout.chance(v) for v in values
            ]
        running = self.layout.adds_up and not self.cols
        if running:
            totals = self._totals("row")
            ordered = isinstance(cells[0].row, int | float)
            columns["At most" if ordered else "Running total"] = [
                layout.running_total(one.at_most) for one in totals
            ]
            if ordered:
                columns["At least"] = [layout.running_total(one.at_least) for one in totals]
        if narrowed and self.layout.adds_up:
            columns["Of all deals"] = (layout.chance(cell.raw) for cell in cells)
        if self.exact and not self.cols:
            columns["Count"] = (f"{cell.count:,}" for cell in cells)
        rows = [list(row) for row in zip(*columns.values(), strict=True)]
        if not self.layout.adds_up:
            return Table("list", "", list(columns), rows, labels)
        total = {
            self.rows: "Total",
            "Chance": "100%",
            "Of all deals": layout.chance(min(sum(c.raw for c in cells), 1)),
        }
        total["Count"] = f"{sum(cell.count or 0 for cell in cells):,}"
        rows.append([total.get(name, "") for name in columns])
        return Table("list", "", list(columns), rows, labels, {len(cells): "strong"})

    def _grid(
        self, key: str, title: str, share: Callable[[Cell], Share], with_totals: bool
    ) -> Table:
        values = {(cell.row, cell.col): 100 * float(share(cell)) for cell in self.cells}
        text = partial(self.layout.in_grid, largest=max(values.values()))
        cols = self._labels("col")
        header = [self.rows, *map(str, cols)]
        rows = [
            [str(row), *(text(values.get((row, col))) for col in cols)]
            for row in self._labels("row")
        ]
        note = "A blank cell cannot happen." if self.exact else "A blank cell did not come up."
        if with_totals:
            header += ["Total", "Running"]
            for row, total in zip(rows, self._totals("row", share), strict=True):
                row += [text(100 * total.probability), text(100 * total.at_most)]
            totals = self._totals("col", share)
            rows.append(
                [
                    "Total",
                    *(text(100 * one.probability) for one in totals),
                    text(sum(values.values())),
                    "",
                ]
            )
            rows.append(["Running", *(text(100 * one.at_most) for one in totals), "", ""])
        emphasis: dict[int, Emphasis] = {len(rows) - 2: "strong"} if with_totals else {}
        return Table(
            key, f"{title}; across: {self.cols}", header, rows, emphasis=emphasis, note=note
        )

    def chart(self) -> charts.Chart:
        title = self.title if self.exact else f"Estimate (seed {self.seed}): {self.title}"
        rows = self._labels("row")
        if not self.cols:
            errors = None if self.exact else [100 * (cell.se or 0) for cell in self.cells]
            series = charts.Series(
                "Chance", [100 * cell.probability for cell in self.cells], errors
            )
            return charts.bars(title, self.rows, "%", list(map(str, rows)), [series])
        cols = self._labels("col")
        values = {(cell.row, cell.col): 100 * cell.probability for cell in self.cells}
        grid = [[values.get((row, col)) for col in cols] for row in rows]
        return charts.heat_map(
            title, self.cols, self.rows, list(map(str, cols)), list(map(str, rows)), grid
        )


def in_brief(table: Distribution) -> Distribution:
    """The same table, whose report has few enough digits for a small screen."""
    return replace(table, layout=replace(table.layout, brief=True))
