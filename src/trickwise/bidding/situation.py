"""What the player on turn knows from the calls so far, in the terms that natural bidding uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from trickwise.bidding.hand_sets import HandSet, length_spans, point_span
from trickwise.bidding.patterns import MAJORS, MINORS
from trickwise.cards.auction import PASS, Auction, Call
from trickwise.cards.names import Seat, Strain

_GAME_LEVELS = (4, 4, 5, 5, 3)  # by strain


def is_game(bid: Call) -> bool:
    """Game or higher."""
    return bid.strain is not None and bid.level >= _GAME_LEVELS[bid.strain]


@dataclass(frozen=True)
class Shown:
    """The range of a hand's points, and the least that it has in each suit."""

    least: int
    most: int
    lengths: tuple[int, ...]

    @classmethod
    def of(cls, hands: HandSet) -> Self:
        return cls(*point_span(hands), tuple(least for least, _ in length_spans(hands)))


@dataclass(frozen=True)
class Situation:
    auction: Auction
    shown: Sequence[Shown]  # by seat
    is_partner_unclear: bool  # whether one of partner's calls was given no meaning

    @cached_property
    def seat(self) -> Seat:
        return self.auction.turn

    @property
    def mine(self) -> Shown:
        return self.shown[self.seat]

    @property
    def partners(self) -> Shown:
        return self.shown[self.seat.partner]

    @property
    def partners_last(self) -> Call:
        return self.auction.calls[-2] if len(self.auction.calls) > 1 else PASS

    def actions_of(self, seat: Seat) -> list[Call]:
        return [call for who, call in self.auction.actions if who == seat]

    def has_bid(self, seat: Seat, strain: Strain) -> bool:
        return any(call.strain == strain for call in self.actions_of(seat))

    def suits_of(self, seat: Seat) -> list[Strain]:
        """Those in which it has shown length, whether or not by bidding them."""
        return [
            suit
            for suit, length in zip(MAJORS + MINORS, self.shown[seat].lengths, strict=True)
            if length >= (3 if self.has_bid(seat, suit) else 4)
        ]

    @property
    def their_suits(self) -> list[Strain]:
        return self.suits_of(self.seat.left) + self.suits_of(self.seat.left.partner)

    @property
    def is_contested(self) -> bool:
        return any(seat.side != self.seat.side for seat, _ in self.auction.bids)

    def is_agreed(self, suit: Strain) -> bool:
        """Whether the side has found eight cards in it, or both have bid it with some length."""
        mine, partners = self.mine.lengths[suit], self.partners.lengths[suit]
        both_bid = self.has_bid(self.seat, suit) and self.has_bid(self.seat.partner, suit)
        return min(mine, partners) >= 2 and mine + partners >= (6 if both_bid else 8)
