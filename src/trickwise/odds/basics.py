"""The numbers of hands and of deals."""

import math
from dataclasses import dataclass
from typing import TypedDict

from trickwise.counting.groups import ALL_DEALS
from trickwise.odds.tabulation import distribution
from trickwise.views import charts
from trickwise.views.origin import Origin
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["Basics"]


class CountJson(TypedDict):
    row: str
    col: None
    count: int


class BasicsJson(TypedDict):
    exact: bool
    hands: int
    deals: int
    hands_for_even_chance_of_a_repeat: int
    cells: list[CountJson]


@dataclass(frozen=True, repr=False)
class Basics(Result):
    hands: int
    deals: int
    hands_for_even_chance_of_a_repeat: int

    def _origin(self) -> Origin:
        return Origin(asked={"name": "basics"})

    def _json(self) -> BasicsJson:
        return BasicsJson(
            exact=True,
            hands=self.hands,
            deals=self.deals,
            hands_for_even_chance_of_a_repeat=self.hands_for_even_chance_of_a_repeat,
            cells=[
                CountJson(row=name, col=None, count=count) for name, count in vars(self).items()
            ],
        )

    def _rows(self) -> list[tuple[str, int]]:
        return [(name.replace("_", " ").capitalize(), count) for name, count in vars(self).items()]

    def _report(self) -> Report:
        rows = [(name, f"{count:,}") for name, count in self._rows()]
        return Report("The basic counts", tables=[Table("list", "", ["", "Count"], rows)])

    def _sheet(self) -> Sheet:
        return Sheet(["row", "count"], vars(self).items())

    def _chart(self) -> charts.Chart:
        digits = charts.Series("Count", [math.log10(count) for _, count in self._rows()])
        return charts.bars(
            "The basic counts", "", "powers of ten", [name for name, _ in self._rows()], [digits]
        )


def basics() -> Basics:
    hands = sum(cell.count or 0 for cell in distribution("longest"))
    dealt, log_all_differ = 0, 0.0
    while log_all_differ > -math.log(2):
        log_all_differ += math.log1p(-dealt / hands)
        dealt += 1
    return Basics(hands, ALL_DEALS, dealt)
