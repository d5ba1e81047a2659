"""What the play so far says about the hands as they were dealt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, Hand
from trickwise.cards.names import RANKS, SUIT_LETTERS, SUIT_NAMES, TEN, Seat
from trickwise.cards.play import Card, cards_english, players_of
from trickwise.errors import InputError


@dataclass(frozen=True)
class Evidence:
    contract: Contract
    played: Sequence[Card]

    @cached_property
    def seats(self) -> list[Seat]:
        """Of each card, and then the seat on turn."""
        return players_of(self.played, self.contract)

    def plays(self) -> Iterator[tuple[int, Seat, Card]]:
        return zip(range(52), self.seats, self.played, strict=False)

    def held_by(self, seat: Seat, suit: int, since: int = 0) -> list[Card]:
        """The cards of a suit that a seat played, from this place in the play on."""
        return [
            card
            for at, one, card in self.plays()
            if at >= since and (one, card // 13) == (seat, suit)
        ]

    def has_shown_out(self, seat: Seat, suit: int) -> bool:
        return any(
            one == seat and self.played[place // 4 * 4] // 13 == suit != card // 13
            for place, one, card in self.plays()
        )

    def check(self, known: dict[Seat, Hand]) -> None:
        """Refuse a play that no deal allows. `known` is what each seat is sure to hold."""
        for place, seat, card in self.plays():
            fault = self._fault(place, seat, card, known)
            if fault:
                raise InputError(f"At trick {place // 4 + 1}, {seat.title} {fault}.", "played")
        if len(self.played) >= 52:
            raise InputError("All 52 cards have been played.", "played")

    def _fault(self, place: int, seat: Seat, card: Card, known: dict[Seat, Hand]) -> str | None:
        name, (suit, rank) = cards_english([card]), divmod(card, 13)
        if card in self.played[:place]:
            return f"plays {name}, which has been played already"
        for other, hand in known.items():
            if other != seat and hand[suit] >> rank & 1:
                return f"does not hold {name}, which is {other.title}'s"
        if sum(map(int.bit_count, known[seat])) == 13 and not known[seat][suit] >> rank & 1:
            return f"does not hold {name}"
        led = self.played[place // 4 * 4] // 13
        sure = {13 * led + one for one in range(13) if known[seat][led] >> one & 1}
        left = sure.difference(self.played[:place]).union(self.held_by(seat, led, place))
        if suit != led and left:
            lead = f"{SUIT_NAMES[led][:-1]} lead"
            return (
                f"revokes: {name} is played to a {lead}, with {cards_english(left)} still in hand"
            )
        return None

    @property
    def condition(self) -> str:
        """In the long form: each seat held what it played, and no more of a suit that it failed to
        follow."""
        terms = []
        for place, seat, card in self.plays():
            terms.append(f"hascard({seat.key}, {RANKS[card % 13]}{SUIT_LETTERS[card // 13]})")
            if (led := self.played[place // 4 * 4] // 13) != card // 13:
                terms.append(f"{SUIT_NAMES[led]}({seat.key}) == {len(self.held_by(seat, led))}")
        return " and ".join(dict.fromkeys(terms))

    def likelihood(self, deals: DealArray, hidden: Sequence[Seat]) -> NDArray[np.float64]:
        """Restricted choice: how likely the hidden hands were to play the honours that they did, if
        they pick at random among equals. It is 1 if they hold no equals but those since played."""
        chances = np.ones(len(deals))
        for place, seat, card in self.plays():
            if seat in hidden and card % 13 >= TEN:
                shown = sum(1 << one % 13 for one in self.held_by(seat, card // 13))
                fewest = self._equals(place, np.array([shown], np.uint16))
                chances *= fewest / self._equals(place, deals[:, seat, card // 13])
        return chances

    def _equals(self, place: int, holdings: NDArray[np.uint16]) -> NDArray[np.int64]:
        """How many honours in each holding then touched the card played, counting itself. Cards of
        earlier tricks no longer separate them."""
        card, equals = self.played[place], np.ones(len(holdings), np.int64)
        gone = self.played[: place // 4 * 4]
        for ranks in (range(card % 13 + 1, 13), range(card % 13 - 1, TEN - 1, -1)):
            touches = np.ones(len(holdings), np.bool_)
            for rank in ranks:
                if card // 13 * 13 + rank not in gone:
                    touches &= holdings >> rank & 1 == 1
                    equals += touches
        return equals
