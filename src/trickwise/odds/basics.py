"""The numbers of hands and of deals."""

import math

from trickwise.counting.groups import ALL_DEALS
from trickwise.records.record import Record, derived
from trickwise.views import charts
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet


class Count(Record):
    row: str
    col: None = None
    count: int


class Basics(Result):
    exact: bool = True
    hands: int
    deals: int
    hands_for_even_chance_of_a_repeat: int

    @derived
    def cells(self) -> list[Count]:
        names = ("hands", "deals", "hands_for_even_chance_of_a_repeat")
        return [Count(row=name, count=getattr(self, name)) for name in names]

    def _rows(self) -> list[tuple[str, int]]:
        return [(one.row.replace("_", " ").capitalize(), one.count) for one in self.cells]

    def report(self) -> Report:
        rows = [(name, f"{count:,}") for name, count in self._rows()]
        return Report("The basic counts", tables=[Table("list", "", ["", "Count"], rows)])

    def sheet(self) -> Sheet:
        return Sheet(["row", "count"], [(one.row, one.count) for one in self.cells])

    def chart(self) -> charts.Chart:
        digits = charts.Series("Count", [math.log10(count) for _, count in self._rows()])
        return charts.bars(
            "The basic counts", "", "powers of ten", [name for name, _ in self._rows()], [digits]
        )


def basics() -> Basics:
    hands = math.comb(52, 13)
    dealt, log_all_differ = 0, 0.0
    while log_all_differ > -math.log(2):
        log_all_differ += math.log1p(-dealt / hands)
        dealt += 1
    return Basics(hands=hands, deals=ALL_DEALS, hands_for_even_chance_of_a_repeat=dealt)
