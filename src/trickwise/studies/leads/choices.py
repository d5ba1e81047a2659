"""The leads to compare: the cards of a known hand, or else kinds of lead."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import EVERY_HOLDING, HCP, LENGTH, Holdings, ranks_of
from trickwise.cards.names import RANKS, SUIT_LETTERS, SUIT_SYMBOLS, SUITS, TEN, Strain

NOT_AVAILABLE = -1
_TOP = np.frexp(EVERY_HOLDING)[1] - 1
_LOWEST = _TOP[EVERY_HOLDING & -EVERY_HOLDING]


@dataclass(frozen=True)
class LeadChoice:
    name: str
    cards: tuple[str, ...]  # none where the card differs from deal to deal
    card: NDArray[np.int8]  # (deals,): 13 × suit + rank, or NOT_AVAILABLE


def _choice(
    name: str, cards: tuple[str, ...], suit: NDArray[np.intp] | int, rank: NDArray[np.int32]
) -> LeadChoice:
    return LeadChoice(
        name, cards, np.where(rank >= 0, 13 * suit + rank, NOT_AVAILABLE).astype(np.int8)
    )


def cards_of(hands: Holdings) -> Iterator[LeadChoice]:
    """For `(deals, 4)` hands that are all the same: each run of touching cards."""
    for suit in SUITS:
        ranks = ranks_of(int(hands[0, suit]))
        for _, run in groupby(enumerate(ranks), key=sum):
            touching = [rank for _, rank in run]
            name = SUIT_SYMBOLS[suit] + "".join(RANKS[rank] for rank in touching)
            cards = tuple(SUIT_LETTERS[suit] + RANKS[rank] for rank in touching)
            yield _choice(name, cards, suit, np.full(len(hands), touching[0], dtype=np.int32))


def kinds_of(hands: Holdings, strain: Strain) -> Iterator[LeadChoice]:
    everyone = np.arange(len(hands))
    longest = ((LENGTH[hands] << 17) + (HCP[hands] << 13) + hands).argmax(axis=1)
    yield _choice("Top of the longest suit", (), longest, _TOP[hands[everyone, longest]])
    yield _choice("Low from the longest suit", (), longest, _LOWEST[hands[everyone, longest]])

    # Of two singletons, a player leads the lower card.
    singletons = np.where((LENGTH[hands] == 1) & (np.arange(4) != strain), _TOP[hands], 13)
    lowest = singletons.min(axis=1)
    yield _choice(
        "A side singleton", (), singletons.argmin(axis=1), np.where(lowest < 13, lowest, -1)
    )
    if strain != Strain.NOTRUMP:
        yield _choice("The lowest trump", (), int(strain), _LOWEST[hands[:, strain]])

    for suit in SUITS:
        for rank in range(12, TEN - 1, -1):
            held = np.where(hands[:, suit] >> rank & 1, rank, -1)
            yield _choice(
                SUIT_SYMBOLS[suit] + RANKS[rank], (SUIT_LETTERS[suit] + RANKS[rank],), suit, held
            )
        yield _choice(
            f"Lowest {SUIT_SYMBOLS[suit]} spot", (), suit, _LOWEST[hands[:, suit] & (1 << TEN) - 1]
        )
