"""A system's frequencies, gaps and overlaps, as a result."""

from collections.abc import Sequence
from fractions import Fraction

from trickwise.cards.auction import Auction, Call
from trickwise.cards.names import Seat, Vul
from trickwise.records.record import Record, derived, hidden
from trickwise.views import charts
from trickwise.views.answer import Answer
from trickwise.views.figures import chance, counted, percent_with_error
from trickwise.views.report import Cell, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

SAMPLE = 100_000  # hands, where a count is too hard
SEED = 1
_OVERLAPS_SHOWN = 8


class Share(Record):
    """Of the hands that the caller may hold. Unless it is exact, it is of `SAMPLE` such hands."""

    probability: float
    exact: bool
    fraction: Fraction | None
    se: float | None
    example: str | None


class CallShare(Share):
    meaning: str
    made: Call = hidden()

    @derived
    def call(self) -> str:
        return self.made.name


class Overlap(Share):
    both: tuple[Call, Call] = hidden()

    @derived
    def calls(self) -> list[str]:
        return [one.name for one in self.both]


class SystemText(Answer):
    text: str

    def __repr__(self) -> str:
        return self.text.rstrip()


class SystemCoverage(Result):
    """How often each call fits at one point, and the hands that no call fits or that two do."""

    system: str
    auction: str
    seat: str
    given: str
    calls: list[CallShare]
    uncovered: Share
    doubly_covered: Share
    overlaps: list[Overlap]  # from the commonest
    so_far: Auction = hidden()
    vul: Vul = hidden()
    shown: Sequence[str] = hidden()  # by each seat so far

    def report(self) -> Report:
        seat = self.so_far.turn.title
        place = f"after {self.auction}" if self.so_far.calls else "as dealer"
        headline = f"{self.system}: {seat}'s call {place}"
        if not self.calls:
            return Report(
                headline, ["It has no rule here, so each call is read as experts use it."]
            )
        shown = [f"{one.title}: {self.shown[one]}" for one in Seat if self.shown[one]]
        held = f"{seat}'s hands, by the rules alone, given these limits:" if shown else "all hands."
        context = [f"{self.vul.english.capitalize()}. Shares are of {held}", *shown]
        calls = [(one.made.english, _cell(one), one.meaning) for one in self.calls]
        commonest = self.overlaps[:_OVERLAPS_SHOWN]
        more = len(self.overlaps) - len(commonest)
        rest = f"The JSON and the CSV have the other {counted(more, 'pair')}." if more else ""
        pairs = [(" and ".join(call.english for call in one.both), one) for one in commonest]
        doubts = [(label, one.example or "", _cell(one)) for label, one in [*self._gaps(), *pairs]]
        note = "Every figure is exact."
        if not all(one.exact for _, one in self._shares()):
            note = f"A figure with ± is an estimate from {SAMPLE:,} deals with seed {SEED}."
        tables = [
            Table("calls", "", ("Call", "Share", "Meaning"), calls, 3),
            Table("doubts", "", ("Hands that fit", "Example", "Share"), doubts, 2, note=rest),
        ]
        return Report(headline, context, tables, [note])

    def _gaps(self) -> list[tuple[str, Share]]:
        return [("no call", self.uncovered), ("two or more calls", self.doubly_covered)]

    def _shares(self) -> list[tuple[str, Share]]:
        pairs = ((" and ".join(one.calls), one) for one in self.overlaps)
        return [*((one.call, one) for one in self.calls), *self._gaps(), *pairs]

    def sheet(self) -> Sheet:
        rows = [(label, one.probability, one.se, one.example) for label, one in self._shares()]
        return Sheet(("call", "probability", "se", "example"), rows)

    def chart(self) -> charts.Chart:
        shares = [*((one.made.english, one) for one in self.calls), self._gaps()[0]]
        percents = [100 * share.probability for _, share in shares]
        errors = [share.se and 100 * share.se for _, share in shares]
        series = charts.Series("Hands", percents, errors if any(errors) else None)
        return charts.bars(self.report().headline, "", "%", [one for one, _ in shares], [series])


def _cell(share: Share) -> Cell:
    if share.fraction is not None:
        return chance(share.fraction)
    return percent_with_error(share.probability, share.se)
