"""What an auction shows, and the fields of any question that takes one."""

from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.errors import blaming
from trickwise.facade import facade
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import Vulnerability
from trickwise.questions.question import Ask, Pace, Question

if TYPE_CHECKING:
    from trickwise.auctions.reading import Reading
    from trickwise.auctions.system import System

FirstToCall = Annotated[str | None, Ask("Who makes the first call. Default: north.", "SEAT")]
BiddingSystem = Annotated[
    str | File | None,
    Ask("The bidding system: standard, sayc, acol or your own. Default: standard.", "NAME|FILE"),
]
EastWestSystem = Annotated[str | File | None, Ask("East–West's, if it differs.", "NAME|FILE")]


def system_of(source: str | File, field: str) -> "System":
    """A bare text is a shipped system's name or a whole system, and never a path."""
    from trickwise.auctions.system_file import load_system, system_named

    with blaming(field):
        return load_system(source) if isinstance(source, File) else system_named(source)


def reading_of(
    calls: str,
    dealer: str | None,
    vul: str | None,
    system: str | File | None,
    ew_system: str | File | None,
    field: str = "auction",
) -> "Reading":
    """From a request's fields. A fault in the calls is laid to `field`."""
    from trickwise.auctions.notation import parse_auction
    from trickwise.auctions.reading import read
    from trickwise.cards.names import Seat, Vul

    first = Seat.parse(dealer or "north", "dealer")
    with blaming(field):
        auction = parse_auction(calls, first)
    north_south = system_of(system or "standard", "system")
    east_west = system_of(ew_system, "ew_system") if ew_system else north_south
    return read(auction, Vul.parse(vul or "none"), [north_south, east_west])


class ReadAuction(Question):
    """What each call of an auction shows, and what that makes of each hand."""

    calls: Annotated[
        str,
        Ask("Such as '1S P 2S AP', 1NT-3NT or '1S-(2H)-X'.", "CALLS", positional=True, words=True),
    ]
    dealer: FirstToCall = None
    vul: Vulnerability = None
    system: BiddingSystem = None
    ew_system: EastWestSystem = None

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.AuctionReading":
        reading = reading_of(
            self.calls, self.dealer, self.vul, self.system, self.ew_system, "calls"
        )
        return facade(tw.AuctionReading, reading)
