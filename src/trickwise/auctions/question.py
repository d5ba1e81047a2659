"""What an auction shows, and how often a system makes each call."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from trickwise.cards.names import Side
from trickwise.errors import InputError
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FirstToCall, Vulnerability
from trickwise.questions.question import Ask, Pace, Question
from trickwise.setting.fields import AuctionFields

if TYPE_CHECKING:
    from trickwise.auctions.coverage_report import SystemCoverage, SystemText
    from trickwise.auctions.reading import AuctionReading
    from trickwise.solving.solver import Solver

_CALLS = "Such as '1S P 2S AP', 1NT-3NT or '1S-(2H)-X'."
_AFTER = "The calls so far, such as 1NT-2C, or '(1H)' for the overcalls."


class ReadAuction(AuctionFields, Question):
    """What each call of an auction shows, and what that makes of each hand."""

    calls: Annotated[str, Ask(_CALLS, "CALLS", positional=True, words=True, is_stated=True)]

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: "Solver", progress: Progress) -> "AuctionReading":
        from trickwise.auctions.reading import as_result
        from trickwise.setting.auction import auction_of, reading_of

        asked = self._by_side()
        return as_result(reading_of(auction_of(self.calls, self, "calls"), asked), asked)

    def _by_side(self) -> AuctionFields:
        """In Python, `system` may be a pair, or a mapping with the keys `ns` and `ew`."""
        both = getattr(self.system, "held", None)
        if isinstance(both, Mapping):
            by_side = {Side.parse(side): source for side, source in both.items()}
            both = [by_side.get(side, "standard") for side in Side]
        if not isinstance(both, Sequence):
            return self
        if len(both) != len(Side):
            message = "Give one system, or a pair: North–South's and then East–West's."
            raise InputError(message, "system")
        ours, theirs = (File(str(one), held=one) for one in both)
        return replace(self, system=ours, ew_system=theirs)


class CheckSystem(Question):
    """How often a bidding system makes each call, and the hands that it leaves in doubt."""

    system: Annotated[
        str | File,
        Ask(
            "standard, sayc, acol or a system file.", "[NAME|FILE]", positional=True, is_stated=True
        ),
    ] = "standard"
    after: Annotated[str, Ask(_AFTER, "CALLS", is_stated=True)] = ""
    dealer: FirstToCall = None
    vul: Vulnerability = None
    text: Annotated[bool, Ask("Print the system's file instead, to read or to copy.")] = False

    def answer(self, solver: "Solver", progress: Progress) -> "SystemCoverage | SystemText":
        from trickwise.auctions.coverage import cover
        from trickwise.auctions.coverage_report import SystemText
        from trickwise.bidding.system_file import system_of

        system = system_of(self.system, "system")
        if self.text and self.after:
            raise InputError("The text is the whole system's, so leave out 'after'.", "after")
        return SystemText(text=system.text) if self.text else cover(self, system, progress)
