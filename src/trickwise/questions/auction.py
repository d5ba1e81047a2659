"""What an auction shows."""

from typing import Annotated

import trickwise as tw
from trickwise.facade import facade
from trickwise.progress import Progress
from trickwise.questions.fields import BiddingSystem, EastWestSystem, FirstToCall, Vulnerability
from trickwise.questions.question import Ask, Pace, Question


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
        from trickwise.auctions.settings import reading_of

        reading = reading_of(
            self.calls, self.dealer, self.vul, self.system, self.ew_system, "calls"
        )
        return facade(tw.AuctionReading, reading)
