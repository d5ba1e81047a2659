"""An auction's reading, as a result."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from trickwise.auctions.hand_sets import common, point_span
from trickwise.auctions.notation import parse_auction
from trickwise.auctions.phrases import phrase, split
from trickwise.auctions.reading import ReadCall, Reading, read
from trickwise.auctions.settings import constraints_after, fields_of
from trickwise.auctions.system import System
from trickwise.auctions.system_file import load_system
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.setting import Setting
from trickwise.errors import InputError, blaming
from trickwise.facade import Facade, facade
from trickwise.files import FilePath
from trickwise.views import charts
from trickwise.views.origin import Origin
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["AuctionReading", "read_auction"]


class CallJson(TypedDict):
    number: int  # from 1
    seat: str
    call: str
    source: Literal["system", "natural", "none"]
    name: str
    shows: str
    denies: list[str]  # calls
    meaning: str  # all of that, as one line for a reader
    loosened: list[str]


class SeatReadingJson(TypedDict):
    text: str
    english: str
    calls: list[CallJson]


class AuctionJson(TypedDict):
    auction: str
    dealer: str
    vul: str
    systems: dict[str, str]
    contract: str | None
    turn: str | None
    legal: list[str]
    calls: list[CallJson]
    seats: dict[str, SeatReadingJson]
    unread: list[CallJson]
    notes: list[str]


class AuctionReading(Facade[Reading], Result):
    """What each call of an auction showed, and what that makes of each hand."""

    @property
    def setting(self) -> Setting:
        """The four hands. It warns of calls that were given no meaning, or were loosened."""
        return self.setting_with()

    def setting_with(
        self,
        north: str | None = None,
        east: str | None = None,
        south: str | None = None,
        west: str | None = None,
        *,
        where: str = "",
        types: Mapping[str, str] | None = None,
    ) -> Setting:
        """As `setting`, but a text given here, such as your own hand, replaces that seat's."""
        given = zip(Seat, (north, east, south, west), strict=True)
        seats = {seat.key: text for seat, text in given if text is not None}
        return facade(Setting, constraints_after(self._inner, seats, where, dict(types or {})))

    @property
    def contract(self) -> str | None:
        """Such as `3NT-N`, `4SX-S` or `Pass`. None if the auction is unfinished."""
        contract = self._inner.auction.contract
        return contract.in_full if contract else None

    def _origin(self) -> Origin:
        return Origin(fields_of(self._inner))

    def _json(self) -> AuctionJson:
        reading, auction = self._inner, self._inner.auction
        calls = [_call_json(number, one) for number, one in enumerate(reading.calls, 1)]
        parts = reading.constraints.parts
        return AuctionJson(
            auction=str(auction),
            dealer=auction.dealer.key,
            vul=reading.vul.value,
            systems={side.key: reading.systems[side].name for side in Side},
            contract=self.contract,
            turn=None if auction.is_finished else auction.turn.key,
            legal=[call.name for call in auction.legal_calls()],
            calls=calls,
            seats={
                seat.key: SeatReadingJson(
                    text=reading.texts[seat],
                    english=parts[seat.title].english if seat.title in parts else "any hand",
                    calls=[call for call in calls if call["seat"] == seat.key],
                )
                for seat in Seat
            },
            unread=[call for call in calls if call["source"] == "none"],
            notes=reading.cautions(),
        )

    def _report(self) -> Report:
        reading, auction = self._inner, self._inner.auction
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

    def _sheet(self) -> Sheet:
        rows = [
            (number, one.seat.key, one.call.name, one.meaning.source, one.meaning.line)
            for number, one in enumerate(self._inner.calls, 1)
        ]
        return Sheet(("number", "seat", "call", "source", "meaning"), rows)

    def _chart(self) -> charts.Chart:
        spans = [
            point_span(common(*(phrase(part).may for part in split(text))))
            for text in self._inner.texts
        ]
        least, most = zip(*spans, strict=True)
        series = [charts.Series("At least", least), charts.Series("At most", most)]
        return charts.bars("Points shown", "", "HCP", [seat.title for seat in Seat], series)


def _call_json(number: int, one: ReadCall) -> CallJson:
    return CallJson(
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


def read_auction(
    calls: str,
    dealer: str = "north",
    vul: str = "none",
    system: FilePath | Mapping[str, FilePath] | Sequence[FilePath] = "standard",
) -> AuctionReading:
    """Read an auction such as `1S P 2C P 2H P 3NT AP` or `1S-(2H)-X`.

    `system` is a shipped system's name or a file's path. To give each side its own, pass a pair
    with North–South's first, or a mapping with the keys `ns` and `ew`.
    """
    who = Seat.parse(dealer, "dealer")
    with blaming("calls"):
        auction = parse_auction(calls, who)
    with blaming("system"):
        systems = _systems(system)
    return facade(AuctionReading, read(auction, Vul.parse(vul), systems))


def _systems(given: FilePath | Mapping[str, FilePath] | Sequence[FilePath]) -> list[System]:
    if isinstance(given, Mapping):
        by_side = {Side.parse(side): source for side, source in given.items()}
        return [load_system(by_side.get(side, "standard")) for side in Side]
    if isinstance(given, str) or not isinstance(given, Sequence):
        return [load_system(given)] * 2
    if len(given) != len(Side):
        raise InputError("Give one system, or a pair: North–South's and then East–West's.")
    return [load_system(source) for source in given]
