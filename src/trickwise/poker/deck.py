"""A deck of any ranks and suits, and the straights that it allows.

A set of ranks is an integer with one bit for each of the deck's own ranks, lowest first.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.names import RANKS
from trickwise.views.figures import counted

Integers = NDArray[np.int64]

MOST_SUITS = 32
ACE_RULES = {
    "both": "the ace high or low",
    "high": "the ace high only",
    "low": "the ace low only",
    "wrap": "straights that may turn the corner",
}


class Card(NamedTuple):
    rank: int  # an index into the deck's ranks
    suit: int


@dataclass(frozen=True)
class Deck:
    ranks: str = RANKS
    suits: int = 4

    @property
    def size(self) -> int:
        return len(self.ranks) * self.suits

    @property
    def english(self) -> str:
        return f"{counted(self.size, 'card')}, {self.ranks} in {counted(self.suits, 'suit')}"

    def cards(self) -> list[Card]:
        """Suit by suit, from the top down."""
        ranks = range(len(self.ranks))[::-1]
        return [Card(rank, suit) for suit in range(self.suits) for rank in ranks]

    def rank_sets(self) -> Integers:
        return np.arange(1 << len(self.ranks), dtype=np.int64)

    def spell(self, rank_set: int) -> str:
        return "".join(name for rank, name in enumerate(self.ranks) if rank_set >> rank & 1)[::-1]

    def windows(self, length: int, ace: str = "both") -> list[int]:
        """Every set of `length` ranks in sequence. Neighbours in the deck are in sequence."""
        if length > len(self.ranks):
            return []
        line = list(range(len(self.ranks)))
        if ace == "wrap":
            line += line[: length - 1]
        elif ace != "high" and self.ranks.endswith("A"):
            line = line[-1:] + (line if ace == "both" else line[:-1])
        starts = range(len(line) - length + 1)
        return sorted({rank_set(line[start : start + length]) for start in starts})


def rank_set(ranks: Iterable[int]) -> int:
    return sum(1 << rank for rank in set(ranks))


def holding(cards: Iterable[Card], suit: int) -> int:
    """The ranks that `cards` have in one suit."""
    return rank_set(card.rank for card in cards if card.suit == suit)


def sizes(rank_sets: Integers) -> Integers:
    return np.bitwise_count(rank_sets).astype(np.int64)
