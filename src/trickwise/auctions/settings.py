"""From an auction, and whatever else the user says of the hands, to a setting."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trickwise.auctions.notation import parse_auction
from trickwise.auctions.reading import Reading, read
from trickwise.auctions.system import System
from trickwise.auctions.system_file import load_system, source_of, system_named
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.algebra import TRUE
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.seat_text import new_scope
from trickwise.counting.box import box_of
from trickwise.errors import blaming, collecting_warnings, warn
from trickwise.files import File


def system_of(source: str | File, field: str) -> System:
    """A bare text is a shipped system's name or a whole system, and never a path."""
    with blaming(field):
        return load_system(source) if isinstance(source, File) else system_named(source)


def reading_of(
    calls: str,
    dealer: str | None,
    vul: str | None,
    system: str | File | None,
    ew_system: str | File | None,
    field: str = "auction",
) -> Reading:
    """From the fields of a request or a study file. A fault in the calls is laid to `field`."""
    first = Seat.parse(dealer or "north", "dealer")
    with blaming(field):
        auction = parse_auction(calls, first)
    north_south = system_of(system or "standard", "system")
    east_west = system_of(ew_system, "ew_system") if ew_system else north_south
    return read(auction, Vul.parse(vul or "none"), [north_south, east_west])


def constraints_after(
    reading: Reading, seats: Mapping[str, str], where: str, types: Mapping[str, str]
) -> Constraints:
    """The texts of `seats` replace those seats' readings. It warns of all that is in doubt."""
    own = {
        seat: seats[seat.key]
        for seat in Seat
        if seats.get(seat.key, reading.texts[seat]) != reading.texts[seat]
    }
    scope = new_scope(reading.vul, reading.auction.dealer)
    if own:
        with collecting_warnings():  # they are given below
            texts = tuple(own.get(seat, "") for seat in Seat)
            parts = Constraints.read(texts, "", types, scope).parts
        formulas = dict.fromkeys(own, TRUE) | {
            s: parts[s.title].formula for s in own if own[s].strip()
        }
        reading = read(reading.auction, reading.vul, reading.systems, formulas)
    for caution in reading.cautions():
        warn(caution)
    texts = tuple(own.get(seat, reading.texts[seat]) for seat in Seat)
    constraints = Constraints.read(texts, where, types, scope)
    side = _own_side([seat for seat in own if own[seat].strip()], constraints)
    said = fields_of(reading) | {seat.key: text for seat, text in own.items()}
    return constraints.after(replace(reading.bidding, own_side=side), said)


def fields_of(reading: Reading) -> dict[str, str]:
    """Those of a request that reads this auction."""
    auction, (ours, theirs) = reading.auction, map(source_of, reading.systems)
    fields = {"auction": str(auction), "dealer": auction.dealer.key, "vul": reading.vul.value}
    return fields | {"system": ours} | ({} if theirs == ours else {"ew_system": theirs})


def _own_side(described: Sequence[Seat], constraints: Constraints) -> Side | None:
    """A player knows all their own cards, and usually sits North or South."""
    box = box_of(constraints.formula)
    known = {seat.side for seat in described if box.names_all_cards_of(seat)}
    if len(known) == 1:
        return known.pop()
    return Side.NS if {seat.side for seat in described} == {Side.NS} else None
