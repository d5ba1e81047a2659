"""What the model of play sees of a deal, and of an opening lead. It never sees the level."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.holdings import EVERY_HOLDING, FULL_SUIT, HCP, LENGTH
from trickwise.cards.names import ACE, JACK, KING, QUEEN, TEN, Seat, Strain

Floats = NDArray[np.float64]
Counts = NDArray[np.int32]

_FROM_THE_TOP = 13 - np.frexp(FULL_SUIT - EVERY_HOLDING)[1]  # the ace, and the cards that touch it
_HONOURS = np.array([ACE, KING, QUEEN, JACK, TEN])


class DealTraits(NamedTuple):
    suits: Floats  # (n, 4, ·)
    is_trump: Floats  # (n, 4)
    whole: Floats  # (n, ·)
    winners: Counts  # that declarer can cash, with no guess
    losers: Counts  # that the defenders can cash
    fewest: Counts  # tricks, since some trumps must win whatever is played
    most: Counts  # unless a defender throws a winner away


def _cashable(one: Counts, other: Counts, their_longer: Counts) -> Counts:
    tops, longer = _FROM_THE_TOP[one | other], np.maximum(LENGTH[one], LENGTH[other])
    return np.where(tops >= their_longer, longer, np.minimum(tops, longer))


def _sure_trumps(held: Counts, against: Counts) -> Counts:
    """Each higher trump can capture only one of a hand's."""
    return np.asarray(np.max([LENGTH[held >> n] - LENGTH[against >> n] for n in range(14)], axis=0))


def _sure_aces(lengths: Counts, their_tops: Counts, is_side: NDArray[np.bool_]) -> Counts:
    """The side suits in which a loser can be neither thrown away nor stolen. `lengths` are those of
    declarer and dummy."""
    spare = np.maximum(lengths[::-1] - lengths, 0) * is_side
    rounds = (lengths + spare - spare.sum(axis=2, keepdims=True)).min(axis=0)
    is_lost = is_side & (rounds > 0) & (their_tops > 0) & (rounds + their_tops > 2)
    return np.asarray(is_lost.sum(axis=1))


def deal_traits(deals: DealArray, strain: Strain, declarer: Seat) -> DealTraits:
    hands = np.roll(deals, -declarer, axis=1).transpose(1, 0, 2).astype(np.int32)
    mine, leader, dummy, third = hands
    lengths, points, ours = LENGTH[hands], HCP[hands], mine | dummy
    longer, shorter = lengths[::2].max(axis=0), lengths[::2].min(axis=0)
    is_trump, is_notrump = np.arange(4) == strain, strain == Strain.NOTRUMP
    winners = _cashable(mine, dummy, lengths[1::2].max(axis=0))
    losers = _cashable(leader, third, longer)
    sure, their_tops = np.zeros((4, len(deals)), np.int32), _FROM_THE_TOP[leader | third]
    if is_notrump:
        most = np.maximum(longer - np.minimum(losers, their_tops), 0).sum(axis=1)
    else:
        losers = np.minimum(losers, np.where(is_trump, longer, shorter))
        trumps = hands[..., strain]
        sure = _sure_trumps(trumps, np.roll(trumps, 1, axis=0) | np.roll(trumps, -1, axis=0))
        most = 13 - sure[1::2].max(axis=0) - _sure_aces(lengths[::2], their_tops, ~is_trump)
    ace, king, queen, jack, ten = (ours >> rank & 1 for rank in _HONOURS)
    suits = [
        *((lengths - 3.25) / 1.5),
        *(hand >> rank & 1 for hand in hands for rank in _HONOURS),
        (longer - 4) / 1.5,
        (shorter - 2.5) / 1.5,
        shorter < 2,
        abs(lengths[1] - lengths[3]) / 2,
        (winners - 1.5) / 2,
        losers / 1.5,
        (HCP[ours] - 6) / 3,
        ace & king & ~queen & jack & (longer > 2),
        ace & king & ~queen & jack & ten & (longer > 2),
        ~ace & king & ~queen & jack & (longer > 1),
        ace & ~king & queen,
        is_trump,
        is_notrump,
    ]
    by_hand = points.sum(axis=2)
    whole = [
        *((by_hand - 10) / 4),
        (by_hand[0] + by_hand[2] - 24) / 4,
        ace.sum(axis=1) - 2.5,
        (winners.sum(axis=1) - 6) / 2.5,
        (losers.sum(axis=1) - 2) / 2,
        is_notrump,
    ]
    return DealTraits(
        np.stack(np.broadcast_arrays(*suits), axis=2, dtype=np.float64),
        np.tile(is_trump * 1.0, (len(deals), 1)),
        np.stack(np.broadcast_arrays(*whole), axis=1, dtype=np.float64),
        winners.sum(axis=1),
        losers.sum(axis=1),
        sure[::2].max(axis=0),
        most,
    )


class LeadTraits(NamedTuple):
    suit: Floats  # (n, 4): 1 for the one that is led
    kinds: Floats  # (n, ·), all 0 if the lead is not known


def lead_kinds(hands: DealArray, cards: Counts, strain: Strain) -> dict[str, NDArray[np.bool_]]:
    """For the leader's `(n, 4)` hands. Cards that touch are the same lead."""
    suit, rank = np.divmod(cards, 13)
    held = hands[np.arange(len(hands)), suit].astype(np.int32)
    above = held >> rank
    top = rank + LENGTH[above & ~(above + 1)] - 1
    is_honour, is_sequence = top >= TEN, (top >= TEN) & (held << 1 >> top & 1 > 0)
    is_away = ~is_honour & (held >> JACK > 0)
    return {
        "any": np.ones(len(hands), np.bool_),
        "ace": top == ACE,
        "bare ace": (top == ACE) & ~is_sequence,
        "trump": suit == strain,
        "singleton": (LENGTH[held] == 1) & (suit != strain),
        "doubleton": (LENGTH[held] == 2) & (suit != strain),
        "sequence": is_sequence,
        "bare honour": is_honour & ~is_sequence & (top < ACE),
        "away from an honour": is_away,
        "away from the ace": is_away & (held >> ACE > 0),
        "away from the king": is_away & (held >> KING & 1 > 0),
        "away from the queen": is_away & (held >> QUEEN & 1 > 0),
        "small cards": ~is_honour & ~is_away,
    }


def lead_traits(hands: DealArray, cards: Counts, strain: Strain, costs: Counts) -> LeadTraits:
    """`costs` are the tricks that each lead gives away, double dummy."""
    kinds = [*lead_kinds(hands, cards, strain).values(), costs > 0, costs > 1]
    return LeadTraits(np.eye(4)[cards // 13], np.stack(kinds, axis=1, dtype=np.float64))
