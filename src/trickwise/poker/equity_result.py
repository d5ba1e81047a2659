"""Equities, as users have them."""

from dataclasses import dataclass
from fractions import Fraction

from trickwise.estimates import share_and_error
from trickwise.records.record import Omitted, derived, hidden
from trickwise.views import charts
from trickwise.views.figures import Figure, chance, counted, percent, with_error
from trickwise.views.report import Cell, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet


@dataclass(frozen=True)
class HandEquity:
    """`wins` are outright, and `equity` is a share of 1 that counts split pots too. It is exactly
    `fraction`, or else has the standard error `se`. A range has several `combinations`."""

    hand: str
    combinations: int
    wins: int
    ties: int
    equity: float
    fraction: Omitted[Fraction]
    se: Omitted[float]


class Equity(Result):
    """With ranges, `boards` counts each board once for each way to hold the hands. In an estimate,
    which has a `seed`, it is the number that were dealt."""

    boards: int
    hands: tuple[HandEquity, ...]
    seed: Omitted[int]
    game: str = hidden()
    board: str = hidden()
    context: tuple[str, ...] = hidden()
    boards_each: int = hidden()  # for one holding of each hand
    is_weighted: bool = hidden()  # so that a board counts as often as its weights say

    @derived
    def exact(self) -> bool:
        return self.seed is None

    @derived
    def answer(self) -> str:
        *most, last = (f"{one.hand} has {_share(one.equity, one.se)}" for one in self.hands)
        sentence = f"{f'On {self.board}, ' * bool(self.board)}{', '.join(most)} and {last}."
        return sentence if self.exact else f"Estimate: {sentence}"

    def report(self) -> Report:
        def rate(boards: int) -> Cell:
            return _share(
                boards / self.boards,
                None if self.exact else share_and_error(boards, self.boards)[1],
            )

        columns: dict[str, list[Cell]] = {
            "Hand": [one.hand for one in self.hands],
            "Equity": [_share(one.equity, one.se) for one in self.hands],
            "Wins": [rate(one.wins) for one in self.hands],
            "Ties": [rate(one.ties) for one in self.hands],
        }
        if any(one.combinations > 1 for one in self.hands):
            columns["Combinations"] = [f"{one.combinations:,}" for one in self.hands]
        note = "Equity is the share of the pot. A win is outright, and a tie splits it."
        table = Table(
            "equity", "", list(columns), list(zip(*columns.values(), strict=True)), note=note
        )
        return Report(self.answer, [self.game, *self.context], [table], [self._method()])

    def _method(self) -> str:
        if not self.exact:
            return (
                f"An estimate from {self.boards:,} fair deals with seed {self.seed}; ± is one "
                "standard error."
            )
        if self.is_weighted:
            boards = counted(self.boards_each, "board")
            return f"Exact, over {boards} for each way to hold these hands, by its weight."
        matchups = self.boards // self.boards_each
        for_each = f" for each of the {matchups:,} ways to hold these hands" if matchups > 1 else ""
        return f"Exact, over {counted(self.boards_each, 'board')}{for_each}."

    def sheet(self) -> Sheet:
        columns = ["hand", "combinations", "wins", "ties", "equity", "se"]
        rows = [[*(getattr(one, name) for name in columns), self.boards] for one in self.hands]
        return Sheet([*columns, "boards"], rows)

    def chart(self) -> charts.Chart:
        errors = None if self.exact else [100 * (one.se or 0) for one in self.hands]
        series = charts.Series("Equity", [100 * one.equity for one in self.hands], errors)
        names = [f"{place}. {one.hand}" for place, one in enumerate(self.hands, 1)]
        title = self.game if self.exact else f"Estimate (seed {self.seed}): {self.game}"
        return charts.bars("\n".join([title, *self.context]), "", "Equity, %", names, [series])


def _share(share: float, error: float | None) -> Cell:
    if error:
        figure = with_error(100 * share, 100 * error, sign=False)
        assert isinstance(figure, Figure)
        return Figure(f"{figure.value}%", figure.error)
    return percent(share, 2) if 0.0001 <= share <= 0.9999 else chance(share)
