"""The rules of play, and a position in it. A card is 13 × its suit + its rank."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import Hand
from trickwise.cards.holdings import ranks_of
from trickwise.cards.names import RANKS, SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS, SUITS, Seat, Strain
from trickwise.errors import InputError, ParseError

Card = int

CARD_NAMES = [suit + rank for suit in SUIT_LETTERS for rank in RANKS]
_ROUND_FROM = [[Seat((leader + turn) % 4) for turn in range(4)] for leader in Seat]

_SUIT_SIGNS = "SHDC♠♥♦♣♤♡♢♧"
_SUIT, _RANK = f"([{_SUIT_SIGNS}])[\ufe0e\ufe0f]?", "(10|[2-9TJQKA])"
_BETWEEN = r"[\s,;./|–-]*"
_SUIT_FIRST = re.compile(rf"{_SUIT} ?{_RANK}{_BETWEEN}", re.IGNORECASE | re.ASCII)
_RANK_FIRST = re.compile(rf"{_RANK}{_SUIT}{_BETWEEN}", re.IGNORECASE | re.ASCII)


def card_name(card: Card) -> str:
    """Such as SK."""
    return CARD_NAMES[card]


def cards_english(cards: Iterable[Card]) -> str:
    """Such as ♠K, or ♠KQ ♦4."""
    by_suit = groupby(
        sorted(cards, key=lambda card: (card // 13, -card)), key=lambda card: card // 13
    )
    return " ".join(
        SUIT_SYMBOLS[suit] + "".join(RANKS[card % 13] for card in same) for suit, same in by_suit
    )


def parse_cards(text: str, field: str | None = None) -> list[Card]:
    """Cards in order, written as SK, ♠K or KS."""
    if not isinstance(text, str):
        raise InputError(f"The cards are a text such as 'SK S2', not {text!r}.", field)
    cards, done = [], len(text) - len(text.lstrip())
    while done < len(text):
        if match := _SUIT_FIRST.match(text, done):
            suit, rank = match.groups()
        elif match := _RANK_FIRST.match(text, done):
            rank, suit = match.groups()
        else:
            raise ParseError(
                "A card has a suit and a rank, as in SK, ♥10 or 4C.", text, done, field
            )
        rank = rank.upper().replace("10", "T")
        cards.append(_SUIT_SIGNS.index(suit.upper()) % 4 * 13 + RANKS.index(rank))
        done = match.end()
    return cards


def cards_in(hand: Hand) -> list[Card]:
    """By suit, and from the top down."""
    return [13 * suit + rank for suit in SUITS for rank in ranks_of(hand[suit])]


def trick_winner(leader: Seat, trick: Sequence[Card], strain: Strain) -> Seat:
    """Who is winning so far."""
    best = trick[0]
    for card in trick:
        if card > best if card // 13 == best // 13 else card // 13 == strain:
            best = card
    return _ROUND_FROM[leader][trick.index(best)]


def players_of(cards: Sequence[Card], contract: Contract) -> list[Seat]:
    """Who played each card, and then who is on turn. It takes no hands to tell."""
    leader, seats = contract.leader, []
    for end in range(4, len(cards) + 1, 4):
        seats += _ROUND_FROM[leader]
        leader = trick_winner(leader, cards[end - 4 : end], contract.strain)
    return seats + _ROUND_FROM[leader][: len(cards) % 4 + 1]


def seen_by(turn: Seat, contract: Contract, is_dummy_down: bool) -> list[Seat]:
    """The hands in view of whoever chooses the card of the seat on turn."""
    player = contract.declarer if turn.side == contract.declarer.side else turn
    return [player, contract.declarer.partner] if is_dummy_down else [player]


@dataclass(frozen=True)
class Position:
    """`hands` are from North on, and lack the cards in `trick`. `won` is by side."""

    hands: tuple[Hand, ...]
    strain: Strain
    leader: Seat
    trick: tuple[Card, ...] = ()
    won: tuple[int, int] = (0, 0)

    @classmethod
    def opening(cls, hands: Iterable[Hand], contract: Contract) -> Self:
        return cls(tuple(map(tuple, hands)), contract.strain, contract.leader)

    @property
    def turn(self) -> Seat:
        return Seat((self.leader + len(self.trick)) % 4)

    @property
    def tricks_left(self) -> int:
        """With the one in progress."""
        return sum(map(int.bit_count, self.hands[self.turn]))

    @property
    def trick_number(self) -> int:
        return sum(self.won) + 1

    @property
    def legal(self) -> list[Card]:
        held = cards_in(self.hands[self.turn])
        following = [card for card in held if self.trick and card // 13 == self.trick[0] // 13]
        return following or held

    def fault(self, card: Card) -> str | None:
        """Why this card may not come next, if it may not."""
        hand, (suit, rank) = self.hands[self.turn], divmod(card, 13)
        led = self.trick[0] // 13 if self.trick else suit
        if hand[suit] >> rank & 1 and (suit == led or not hand[led]):
            return None
        who, played = self.turn.title, cards_english([card])
        if not any(hand):
            return f"{played} comes after the last trick."
        if not hand[suit] >> rank & 1:
            return f"At trick {self.trick_number}, {who} does not hold {played}."
        return (
            f"At trick {self.trick_number}, {who} revokes: {played} is played to a "
            f"{SUIT_NAMES[led][:-1]} lead, with {cards_english(self.legal)} still in hand."
        )

    def after(self, card: Card) -> Self:
        if fault := self.fault(card):
            raise InputError(fault, "played")
        hands, hand, trick = list(self.hands), list(self.hands[self.turn]), (*self.trick, card)
        hand[card // 13] ^= 1 << card % 13
        hands[self.turn] = tuple(hand)
        if len(trick) < 4:
            return replace(self, hands=tuple(hands), trick=trick)
        winner = trick_winner(self.leader, trick, self.strain)
        won = self.won[0] + (winner.side == 0), self.won[1] + (winner.side == 1)
        return replace(self, hands=tuple(hands), leader=winner, trick=(), won=won)

    def line(self, cards: Iterable[Card]) -> tuple[list[Self], str | None]:
        """This position and the one after each card, up to any that is illegal, and its fault."""
        positions = [self]
        for card in cards:
            if fault := positions[-1].fault(card):
                return positions, fault
            positions.append(positions[-1].after(card))
        return positions, None
