"""The leads to compare: the cards of a known hand, those of one with x's, or else kinds of lead."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import EVERY_HOLDING, FULL_SUIT, HCP, LENGTH, Holdings
from trickwise.cards.names import QUEEN, RANKS, SUIT_LETTERS, SUIT_SYMBOLS, SUITS, TEN, Seat, Strain
from trickwise.cards.play import Card, card_name, cards_english, cards_in
from trickwise.cards.shapes import SHAPES
from trickwise.counting.box import Box, box_of
from trickwise.real_play.model import AtLeast
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.prospects import Prospects

NOT_AVAILABLE = -1
_TOP = np.frexp(EVERY_HOLDING)[1] - 1
_LOWEST = _TOP[EVERY_HOLDING & -EVERY_HOLDING]


@dataclass(frozen=True)
class LeadChoice:
    name: str
    cards: tuple[str, ...]  # none where the card differs from deal to deal
    card: NDArray[np.int8]  # (deals,): 13 × suit + rank, or NOT_AVAILABLE
    at_least: AtLeast | None = None  # declarer's tricks at the table

    def on(self, deals: NDArray[np.intp] | slice) -> Self:
        at_least = None if self.at_least is None else self.at_least[deals]
        return replace(self, card=self.card[deals], at_least=at_least)

    def prospects(self, scores: NDArray[np.int32]) -> Prospects:
        """Leads against one contract share their luck."""
        assert self.at_least is not None
        return Prospects(self.at_least, np.zeros(len(self.card), np.int32), scores[None], [None])

    @property
    def is_offered(self) -> bool:
        return bool((self.card != NOT_AVAILABLE).any())


def choices_for(run: Run, leader: Seat, strain: Strain) -> tuple[LeadChoice, ...]:
    hands, box = run.array[:, leader], box_of(run.constraints.formula)
    if run.estimator.is_exact or box.names_all_cards_of(leader):
        return tuple(runs_of(cards_in(hands[0].tolist()), len(hands)))
    if _lacks_only_spots(box, leader):
        return tuple(_with_spots(hands, box.sure_cards(leader)))
    return tuple(choice for choice in _kinds_of(hands, strain) if choice.is_offered)


def _lacks_only_spots(box: Box, seat: Seat) -> bool:
    """Whether each suit's length and honours are given, as in Kxx or AQ**."""
    for suit, sure in enumerate(box.sure_cards(seat)):
        lengths = np.unique(SHAPES[box.shapes[seat], suit])
        if len(lengths) != 1:
            return False
        allowed = box.holdings.get((seat, suit), True) & (lengths[0] == LENGTH)
        if ((np.flatnonzero(allowed) & ~sure) >> QUEEN).any():
            return False
    return True


def _with_spots(hands: Holdings, named: tuple[int, ...]) -> Iterator[LeadChoice]:
    """The runs of named cards in each suit, and then the lowest of its other cards."""
    for suit, sure in enumerate(named):
        held = [card for card in cards_in(named) if card // 13 == suit]
        yield from runs_of(held, len(hands))
        if (spots := hands[:, suit] & (FULL_SUIT ^ sure)).any():
            yield _choice(f"{SUIT_SYMBOLS[suit]}x", (), suit, _LOWEST[spots])


def _choice(
    name: str, cards: tuple[str, ...], suit: NDArray[np.intp] | int, rank: NDArray[np.int32]
) -> LeadChoice:
    return LeadChoice(
        name, cards, np.where(rank >= 0, 13 * suit + rank, NOT_AVAILABLE).astype(np.int8)
    )


def runs_of(cards: Sequence[Card], deals: int, gone: Collection[Card] = ()) -> Iterator[LeadChoice]:
    """For cards that are held in every deal, by suit and from the top down: each run of those that
    touch, once the cards that are `gone` are left out."""
    runs: list[list[Card]] = []
    for card in cards:
        above = runs[-1][-1] if runs else -1
        if above // 13 != card // 13 or not all(one in gone for one in range(card + 1, above)):
            runs.append([])
        runs[-1].append(card)
    for run in runs:
        names = tuple(map(card_name, run))
        yield LeadChoice(cards_english(run), names, np.full(deals, run[0], np.int8))


def _kinds_of(hands: Holdings, strain: Strain) -> Iterator[LeadChoice]:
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
