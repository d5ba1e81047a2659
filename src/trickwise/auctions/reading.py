"""An auction's reading, as a result."""

from collections.abc import Mapping
from typing import Literal

from trickwise.bidding.hand_sets import common, point_span
from trickwise.bidding.phrases import phrase, split
from trickwise.bidding.reading import ReadCall, Reading
from trickwise.cards.names import Seat, Side
from trickwise.errors import collecting_warnings
from trickwise.records.record import Record, derived, hidden
from trickwise.records.writing import Json
from trickwise.setting.fields import AuctionFields, given_in
from trickwise.setting.setting import Setting
from trickwise.views import charts
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet


class CallReading(Record):
    number: int  # from 1
    seat: str
    call: str
    source: Literal["system", "natural", "none"]
    name: str
    shows: str
    denies: list[str]  # calls
    meaning: str  # all of that, as one line for a reader
    loosened: list[str]


class SeatReading(Record):
    text: str
    english: str
    calls: list[CallReading]


class AuctionReading(Result):
    """What each call of an auction showed, and what that makes of each hand. The `contract` is such
    as `3NT-N`, `4SX-S` or `Pass`, and None if the auction is unfinished."""

    auction: str
    dealer: str
    vul: str
    systems: dict[str, str]
    contract: str | None
    turn: str | None
    legal: list[str]
    calls: list[CallReading]
    seats: dict[str, SeatReading]
    unread: list[CallReading]
    notes: list[str]
    reading: Reading = hidden()
    read_with: AuctionFields = hidden()

    @derived  # type: ignore[misc]
    def setting(self) -> Setting:  # type: ignore[override]
        """The four hands. It warns of calls that were given no meaning, or were loosened."""
        return self.setting_with()

    def to_dict(self) -> Json:
        with collecting_warnings():  # those of the setting are in `notes`
            return super().to_dict()

    def setting_with(
        self,
        north: str | None = None,
        east: str | None = None,
        south: str | None = None,
        west: str | None = None,
        *,
        where: str | None = None,
        types: Mapping[str, str] | None = None,
    ) -> Setting:
        """As `setting`, but a text given here, such as your own hand, replaces that seat's."""
        fields = given_in(self.read_with, AuctionFields)
        fields.update(auction=self.auction, where=where, types=types)
        return Setting(north, east, south, west, **fields)

    def report(self) -> Report:
        reading, auction = self.reading, self.reading.auction
        if auction.contract:
            headline = auction.contract.english[0].upper() + auction.contract.english[1:]
        else:
            headline = f"{auction.turn.title} to call"
            if auction.bids and (standing := auction.closed().contract):
                headline += f". If all pass, it is {standing.english}"
        ns, ew = (system.name for system in reading.systems)
        systems = f"Both sides play {ns}" if ns == ew else f"North–South play {ns}, East–West {ew}"
        context = [
            f"{auction.dealer.title} deals, {reading.vul.english}. {systems}.",
            *(f"{seat.title}: {reading.texts[seat] or 'any hand'}" for seat in Seat),
        ]
        marks = {"natural": " *"}
        rows = [
            (one.seat.title, one.call.english, one.meaning.line + marks.get(one.meaning.source, ""))
            for one in reading.calls
        ]
        emphasis: dict[int, Emphasis] = {
            row: "strong" for row, one in enumerate(reading.calls) if one.meaning.source == "none"
        }
        is_inferred = any(one.meaning.source == "natural" for one in reading.calls)
        note = "* The system has no rule here, so this is a natural inference."
        columns = ("Seat", "Call", "Meaning")
        table = Table("calls", "", columns, rows, 3, emphasis, note=note if is_inferred else "")
        return Report(headline, context, [table] if rows else [], reading.cautions())

    def sheet(self) -> Sheet:
        rows = [(one.number, one.seat, one.call, one.source, one.meaning) for one in self.calls]
        return Sheet(("number", "seat", "call", "source", "meaning"), rows)

    def chart(self) -> charts.Chart:
        spans = [
            point_span(common(*(phrase(part).may for part in split(text))))
            for text in self.reading.texts
        ]
        least, most = zip(*spans, strict=True)
        series = [charts.Series("At least", least), charts.Series("At most", most)]
        return charts.bars("Points shown", "", "HCP", [seat.title for seat in Seat], series)


def _call(number: int, one: ReadCall) -> CallReading:
    return CallReading(
        number=number,
        seat=one.seat.key,
        call=one.call.name,
        source=one.meaning.source,
        name=one.meaning.name,
        shows=", ".join(one.meaning.shows),
        denies=[call.name for call, _ in one.meaning.denies],
        meaning=one.meaning.line,
        loosened=list(one.loosened),
    )


def as_result(reading: Reading, read_with: AuctionFields) -> AuctionReading:
    auction, conditions = reading.auction, reading.constraints.conditions
    calls = [_call(number, one) for number, one in enumerate(reading.calls, 1)]
    return AuctionReading(
        auction=str(auction),
        dealer=auction.dealer.key,
        vul=reading.vul.value,
        systems={side.key: reading.systems[side].name for side in Side},
        contract=auction.contract.in_full if auction.contract else None,
        turn=None if auction.is_finished else auction.turn.key,
        legal=[call.name for call in auction.legal_calls()],
        calls=calls,
        seats={
            seat.key: SeatReading(
                text=reading.texts[seat],
                english=conditions[seat.title].english if seat.title in conditions else "any hand",
                calls=[call for call in calls if call.seat == seat.key],
            )
            for seat in Seat
        },
        unread=[call for call in calls if call.source == "none"],
        notes=reading.cautions(),
        reading=reading,
        read_with=read_with,
    )
