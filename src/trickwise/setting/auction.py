"""From an auction, and whatever else the user says of the hands, to a text for each seat."""

from collections.abc import Mapping
from typing import Any

from trickwise.bidding.notation import parse_auction
from trickwise.bidding.reading import Reading, read
from trickwise.bidding.system_file import source_of, system_of
from trickwise.bidding.weighing import AuctionWeights
from trickwise.cards.auction import Auction
from trickwise.cards.bidding import Bidding
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.algebra import TRUE
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula
from trickwise.conditions.seat_text import new_scope
from trickwise.counting.box import box_of
from trickwise.errors import blaming, collecting_warnings, warn
from trickwise.judgement.model import fitted_model
from trickwise.setting.fields import AuctionFields, DealFields, SeatFields, SettingFields, given_in
from trickwise.setting.setting import Hands, added_by


def auction_of(calls: str, fields: AuctionFields, field: str = "auction") -> Auction:
    """A fault in the calls is laid to `field`."""
    first = Seat.parse(fields.dealer, "dealer") if fields.dealer else None
    with blaming(field):
        return parse_auction(calls, first)


def reading_of(auction: Auction, fields: AuctionFields) -> Reading:
    north_south = system_of(fields.system or "standard", "system")
    east_west = system_of(fields.ew_system, "ew_system") if fields.ew_system else north_south
    return read(auction, Vul.parse(fields.vul or "none"), [north_south, east_west])


def hands_after(fields: SettingFields, in_view: str | None) -> tuple[Hands, dict[str, Any]]:
    """With the fields of a request for them. It warns of all that is in doubt. `in_view` is what
    the play has shown, in the long form."""
    reading, side = reading_of(auction_of(fields.auction or "", fields), fields), None
    written = given_in(fields, SeatFields).items()
    said = {key: text for key, text in written if text != reading.texts[Seat.parse(key)]}
    added = {key: addition for key, text in said.items() if (addition := added_by(text))}
    own = {key: text for key, text in said.items() if key not in added}
    if own or in_view:
        with collecting_warnings():  # they are given when all four are read
            scope = new_scope(reading.vul, reading.auction.dealer)
            given = Constraints.read(own, fields.types, scope)
        described = {Seat.parse(name): one.formula for name, one in given.conditions.items()}
        formulas = dict.fromkeys(map(Seat.parse, own), TRUE) | described
        seen = given.condition(in_view, "played").formula if in_view else TRUE
        reading = read(reading.auction, reading.vul, reading.systems, formulas, seen)
        side = _own_side(given, described)
    for caution in reading.cautions():
        warn(caution)
    seats = {
        seat.key: ", ".join(filter(None, [added.get(seat.key), reading.texts[seat]]))
        for seat in Seat
    }
    hands = Hands(
        seats=seats | own,
        systems=reading.bidding.systems,
        side=side,
        judged=[seat.key for seat in Seat if seat.key not in own],
        model=fitted_model().name,
    )
    return hands, {"auction": str(reading.auction), **fields_of(reading), **said}


def weights_of(fields: DealFields, hands: Hands, conditions: Formula) -> AuctionWeights | None:
    """A contract ties a hand to its partner's, unless that is only described."""
    seats, box = frozenset(map(Seat.parse, hands.judged)), box_of(conditions)
    auction = auction_of(fields.auction or "", fields)
    if not (callers := seats & {auction.seat_at(index) for index in range(len(auction.calls))}):
        return None
    sure = {seat for seat in Seat if seat in seats or box.names_all_cards_of(seat)}
    with collecting_warnings():  # they were given with the hands
        reading = reading_of(auction, fields)
    return AuctionWeights(reading, callers, [side for side in Side if sure >= {*side.seats}])


def fields_of(reading: Reading) -> dict[str, str]:
    """Those of a request that reads an auction in this way."""
    ours, theirs = map(source_of, reading.systems)
    fields = {"dealer": reading.auction.dealer.key, "vul": reading.vul.value, "system": ours}
    return fields if theirs == ours else fields | {"ew_system": theirs}


def stored_fields(fields: SettingFields) -> dict[str, Any]:
    return (
        {"auction": fields.auction} | given_in(fields, AuctionFields) | given_in(fields, SeatFields)
    )


def bidding_of(fields: DealFields, hands: Hands) -> Bidding:
    auction, vul = auction_of(fields.auction or "", fields), Vul.parse(fields.vul or "none")
    return Bidding(
        auction, vul, hands.systems or "", Side.parse(hands.side) if hands.side else None
    )


def _own_side(given: Constraints, described: Mapping[Seat, object]) -> str | None:
    """A player knows all their own cards, and usually sits North or South."""
    box = box_of(given.formula)
    known = {seat.side for seat in described if box.names_all_cards_of(seat)}
    if len(known) == 1:
        return known.pop().key
    return "ns" if {seat.side for seat in described} == {Side.NS} else None
