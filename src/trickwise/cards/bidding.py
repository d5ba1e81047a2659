"""What a setting keeps of the auction that it was read from."""

from dataclasses import dataclass

from trickwise.cards.auction import PASS, Auction
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.errors import InputError


@dataclass(frozen=True)
class Bidding:
    auction: Auction
    vul: Vul
    systems: str  # in words
    own_side: Side | None = None  # the user's, if the hands that they described show it

    @property
    def side(self) -> Side:
        """The user's: the side outside the brackets, or that of their own hand, or the only one to
        have bid. Otherwise it is North–South."""
        for known in (self.auction.unbracketed, self.own_side):
            if known is not None:
                return known
        sides = {seat.side for seat, _ in self.auction.actions}
        return sides.pop() if len(sides) == 1 else Side.NS

    @property
    def standing(self) -> Contract:
        """What is reached if all pass from here."""
        return self.auction.closed().contract or Contract(0)

    @property
    def contract(self) -> Contract:
        """The standing one, which must be one to play."""
        if (contract := self.standing).is_passed_out:
            raise InputError("Nobody has bid in this auction, so it has no contract.", "auction")
        return contract

    @property
    def our_next_caller(self) -> Seat:
        turn = self.auction.turn
        return turn if turn.side == self.side else turn.left

    def declarer(self, strain: Strain, ours: Side) -> Seat:
        """The strain of a finished auction is its declarer's. Any other belongs to the side that
        named it first, since the other side's bids in it are cue bids, or else it is `ours`."""
        reached = self.auction.contract
        if reached and not reached.is_passed_out and reached.strain == strain:
            return reached.declarer
        sides = [seat.side for seat, bid in self.auction.bids if bid.strain == strain]
        is_ours = not sides or (strain == Strain.NOTRUMP and ours in sides)
        return self.auction.declarer(strain, ours if is_ours else sides[0])

    @property
    def english(self) -> str:
        calls = ["P" if call == PASS else call.english for call in self.auction.calls]
        return f"Auction, from {self.auction.dealer.title}: {' '.join(calls)} ({self.systems})"
