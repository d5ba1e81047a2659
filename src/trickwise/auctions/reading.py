"""An auction's reading, as a result."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from trickwise.bidding.reading import ReadCall, Reading
from trickwise.cards.names import Seat, Side
from trickwise.dealing.usual import NOTE, Usual, as_lines, usual_hands
from trickwise.dealing.weighted import TRIAL_SEED
from trickwise.errors import collecting_warnings
from trickwise.judgement.model import fitted_model
from trickwise.records.record import Record, derived, hidden
from trickwise.records.writing import Json
from trickwise.setting.fields import AuctionFields, given_in
from trickwise.setting.setting import Setting
from trickwise.views import charts
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet


class CallReading(Record):
    number: int  # from 1
    seat: str
    call: str
    source: Literal["system", "explanation", "natural", "none"]
    name: str
    shows: str
    denies: list[str]  # calls
    meaning: str  # all of that, as one line for a reader
    loosened: list[str]


class SeatReading(Record):
    """`text` has the limits that hold for certain."""

    text: str
    english: str
    usually: Usual | None  # None until the seat has called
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
    unread: list[CallReading]
    notes: list[str]
    reading: Reading = hidden()
    read_with: AuctionFields = hidden()

    @derived  # type: ignore[misc]
    def setting(self) -> Setting:  # type: ignore[override]
        """The four hands. It warns of calls that were given no meaning, or were loosened."""
        return self.setting_with()

    @derived
    def seats(self) -> dict[str, SeatReading]:
        conditions = self.reading.constraints.conditions
        return {
            seat.key: SeatReading(
                text=self.reading.texts[seat],
                english=conditions[seat.title].english if seat.title in conditions else "any hand",
                usually=self._usual.get(seat.key),
                calls=[call for call in self.calls if call.seat == seat.key],
            )
            for seat in Seat
        }

    @derived
    def model(self) -> str:
        return fitted_model().name

    @cached_property
    def _usual(self) -> dict[str, Usual]:
        with collecting_warnings():
            return usual_hands(self.setting.constraints)

    @property
    def headline(self) -> str:
        auction = self.reading.auction
        if auction.contract:
            return auction.contract.english[0].upper() + auction.contract.english[1:]
        if auction.bids and (standing := auction.closed().contract):
            return f"{auction.turn.title} to call. If all pass, it is {standing.english}"
        return f"{auction.turn.title} to call"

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
        ns, ew = (system.name for system in reading.systems)
        systems = f"Both sides play {ns}" if ns == ew else f"North–South play {ns}, East–West {ew}"
        context = [
            f"{auction.dealer.title} deals, {reading.vul.english}. {systems}.",
            *(f"{seat}: {line}" for seat, line in as_lines(self._usual).items()),
        ]
        rows = [(one.seat.title, one.call.english, one.meaning.line) for one in reading.telling]
        note = "These limits always hold. Within them, and for other calls, hands follow experts."
        table = Table("calls", "", ("Seat", "Call", "Meaning"), rows, 3, note=note)
        notes = [f"{NOTE} The averages are estimates, from seed {TRIAL_SEED}."] * bool(self._usual)
        return Report(self.headline, context, [table] if rows else [], [*self.notes, *notes])

    def sheet(self) -> Sheet:
        rows = [(one.number, one.seat, one.call, one.source, one.meaning) for one in self.calls]
        return Sheet(("number", "seat", "call", "source", "meaning"), rows)

    def chart(self) -> charts.Chart:
        points = [one.points for one in self._usual.values()]
        series = charts.Series("Mean", points, [one.points_se for one in self._usual.values()])
        return charts.bars("Points dealt", "", "HCP", list(as_lines(self._usual)), [series])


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
    auction = reading.auction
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
        unread=[call for call in calls if call.source == "none"],
        notes=reading.cautions(),
        reading=reading,
        read_with=read_with,
    )
