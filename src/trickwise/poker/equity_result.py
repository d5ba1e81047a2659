"""Equities, as users have them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NotRequired, TypedDict

from trickwise.estimates import share_and_error
from trickwise.poker.recording import PokerResult
from trickwise.views import charts
from trickwise.views.figures import Figure, chance, counted, fraction_text, percent, with_error
from trickwise.views.report import Cell, Report, Table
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
    fraction: Fraction | None
    se: float | None


class HandEquityJson(TypedDict):
    hand: str
    combinations: int
    wins: int
    ties: int
    equity: float
    fraction: NotRequired[str]
    se: NotRequired[float | None]


class EquityJson(TypedDict):
    answer: str
    exact: bool
    boards: int
    hands: list[HandEquityJson]
    seed: NotRequired[int]


@dataclass(frozen=True, repr=False)
class Equity(PokerResult):
    """With ranges, `boards` counts each board once for each way to hold the hands. In an estimate,
    which has a `seed`, it is the number that were dealt."""

    boards: int
    hands: tuple[HandEquity, ...]
    seed: int | None
    _game: str
    _context: tuple[str, ...]
    _boards_each: int  # for one holding of each hand

    @property
    def exact(self) -> bool:
        return self.seed is None

    @property
    def answer(self) -> str:
        *most, last = (f"{one.hand} has {_share(one.equity, one.se)}" for one in self.hands)
        sentence = f"{', '.join(most)} and {last}."
        return sentence if self.exact else f"Estimate: {sentence}"

    def _json(self) -> EquityJson:
        hands = list(map(_hand_json, self.hands))
        answer = EquityJson(answer=self.answer, exact=self.exact, boards=self.boards, hands=hands)
        return answer if self.seed is None else {**answer, "seed": self.seed}

    def _report(self) -> Report:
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
        return Report(self.answer, [self._game, *self._context], [table], [self._method()])

    def _method(self) -> str:
        if not self.exact:
            return (
                f"An estimate from {self.boards:,} fair deals with seed {self.seed}; ± is one "
                "standard error."
            )
        matchups = self.boards // self._boards_each
        for_each = f" for each of the {matchups:,} ways to hold these hands" if matchups > 1 else ""
        return f"Exact, over {counted(self._boards_each, 'board')}{for_each}."

    def _sheet(self) -> Sheet:
        columns = ["hand", "combinations", "wins", "ties", "equity", "se"]
        rows = [[*(getattr(one, name) for name in columns), self.boards] for one in self.hands]
        return Sheet([*columns, "boards"], rows)

    def _chart(self) -> charts.Chart:
        errors = None if self.exact else [100 * (one.se or 0) for one in self.hands]
        series = charts.Series("Equity", [100 * one.equity for one in self.hands], errors)
        names = [f"{place}. {one.hand}" for place, one in enumerate(self.hands, 1)]
        title = self._game if self.exact else f"Estimate (seed {self.seed}): {self._game}"
        return charts.bars("\n".join([title, *self._context]), "", "Equity, %", names, [series])


def _share(share: float, error: float | None) -> Cell:
    if error:
        figure = with_error(100 * share, 100 * error, sign=False)
        assert isinstance(figure, Figure)
        return Figure(f"{figure.value}%", figure.error)
    return percent(share, 2) if 0.0001 <= share <= 0.9999 else chance(share)


def _hand_json(one: HandEquity) -> HandEquityJson:
    counts = HandEquityJson(
        hand=one.hand,
        combinations=one.combinations,
        wins=one.wins,
        ties=one.ties,
        equity=one.equity,
    )
    if one.fraction is None:
        return {**counts, "se": one.se}
    return {**counts, "fraction": fraction_text(one.fraction)}
