"""From an auction, and whatever else the user says of the hands, to a text for each seat."""

from collections.abc import Mapping
from typing import Any

from trickwise.bidding.notation import parse_auction
from trickwise.bidding.reading import Reading, read
from trickwise.bidding.system_file import source_of, system_of
from trickwise.cards.auction import Auction
from trickwise.cards.bidding import Bidding
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.algebra import TRUE
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.seat_text import new_scope
from trickwise.counting.box import box_of
from trickwise.errors import blaming, collecting_warnings, warn
from trickwise.setting.fields import AuctionFields, DealFields, SeatFields, SettingFields, given_in
from trickwise.setting.setting import Hands


def auction_of(calls: str, fields: AuctionFields, field: str = "auction") -> Auction:
    """A fault in the calls is laid to `field`."""
    first = Seat.parse(fields.dealer or "north", "dealer")
    with blaming(field):
        return parse_auction(calls, first)


def reading_of(auction: Auction, fields: AuctionFields) -> Reading:
    north_south = system_of(fields.system or "standard", "system")
    east_west = system_of(fields.ew_system, "ew_system") if fields.ew_system else north_south
    return read(auction, Vul.parse(fields.vul or "none"), [north_south, east_west])


def hands_after(fields: SettingFields) -> tuple[Hands, dict[str, Any]]:
    """With the fields of a request for them. It warns of all that is in doubt."""
    reading, side = reading_of(auction_of(fields.auction or "", fields), fields), None
    seats = {seat.key: reading.texts[seat] for seat in Seat}
    own = {key: text for key, text in given_in(fields, SeatFields).items() if text != seats[key]}
    if own:
        with collecting_warnings():  # they are given when all four are read
            given = Constraints.read(
                own, fields.types, new_scope(reading.vul, reading.auction.dealer)
            )
        described = {
            one.seat: one.formula for one in given.conditions.values() if one.seat is not None
        }
        formulas = dict.fromkeys(map(Seat.parse, own), TRUE) | described
        reading = read(reading.auction, reading.vul, reading.systems, formulas)
        seats, side = (
            {seat.key: reading.texts[seat] for seat in Seat} | own,
            _own_side(given, described),
        )
    for caution in reading.cautions():
        warn(caution)
    hands = Hands(seats=seats, systems=reading.bidding.systems, side=side)
    return hands, {"auction": str(reading.auction), **fields_of(reading), **own}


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
