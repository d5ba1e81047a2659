"""Finds readings that cannot hold together, and gives up the least certain.

One hand's claims clash if they leave it next to no hands. The four hands clash if they can hardly
share out the 40 points, or the 13 cards of each suit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import factorial

import numpy as np

from trickwise.auctions.hand_sets import HandSet, chance, chances, common, real_hands
from trickwise.auctions.phrases import Phrase, formula_of
from trickwise.cards.names import Seat
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import algebra
from trickwise.counting.proof import is_impossible

# Claims clash if they hold together this much less often than unrelated ones would.
_LEAST_AGREEMENT = 1e-3
_PROOF_SECONDS = 0.05  # of estimated work
_ORDERINGS = np.array([float(factorial(length)) for length in range(14)])[SHAPES].prod(axis=1)


@dataclass(frozen=True, eq=False)
class Claim:
    """One phrase of the meaning of the call at `index`."""

    seat: Seat
    index: int
    phrase: Phrase
    is_inferred: bool  # by a natural inference, or from a pass

    @property
    def doubt(self) -> tuple[bool, bool, int]:
        """A denial is less sure than a promise, and a later call than an earlier one."""
        return bool(self.phrase.denied), self.is_inferred, self.index


def hands_of(claims: Sequence[Claim], seat: Seat) -> HandSet:
    return common(*(claim.phrase.may for claim in claims if claim.seat == seat))


def agrees(hands: HandSet, phrase: Phrase) -> bool:
    return chance(hands & phrase.may) > _LEAST_AGREEMENT * chance(hands) * phrase.chance


def reconciled(claims: Sequence[Claim]) -> list[Claim]:
    """The claims to keep, in their order."""
    surest_first = sorted(claims, key=lambda claim: claim.doubt)
    kept = _accepted(surest_first, across_seats=False)
    if not _can_share([hands_of(kept, seat) for seat in Seat]):
        kept = _accepted(surest_first, across_seats=True)
    while doubtful := _doubtful_feature(kept):
        kept.remove(doubtful)
    return [claim for claim in claims if claim in kept]


def _accepted(claims: Sequence[Claim], across_seats: bool) -> list[Claim]:
    kept, hands = [], [real_hands()] * 4
    for claim in claims:
        narrowed = hands.copy()
        narrowed[claim.seat] = hands[claim.seat] & claim.phrase.may
        if np.array_equal(narrowed[claim.seat], hands[claim.seat]) or (
            agrees(hands[claim.seat], claim.phrase) and (not across_seats or _can_share(narrowed))
        ):
            kept.append(claim)
            hands = narrowed
    return kept


def _can_share(hands: Sequence[HandSet]) -> bool:
    return _sharing(hands) > _LEAST_AGREEMENT * _free_sharing()


@cache
def _free_sharing() -> float:
    return _sharing([real_hands()] * 4)


def _sharing(hands: Sequence[HandSet]) -> float:
    """In proportion, the chance that four hands drawn apart make up a pack: the chance that
    their points add up, times the chance that their shapes do."""
    points, shapes = [], np.zeros((4, 14, 14, 14))
    for seat, one in enumerate(hands):
        shares = chances() * one / chance(one)
        points.append(shares.sum(axis=0))
        shapes[seat][tuple(SHAPES.T[:3])] = shares.sum(axis=1) / chances().sum(axis=1) / _ORDERINGS
    # Lengths are added modulo 14, which is safe: 27, 13 and 13 cards are more than a pack.
    waves = np.fft.rfftn(shapes, axes=(1, 2, 3)).prod(axis=0)
    packs = np.fft.irfftn(waves, (14, 14, 14), (0, 1, 2))[13, 13, 13]
    return float(reduce(np.convolve, points)[40] * packs)


def _turns_on_cards(claim: Claim, claims: Sequence[Claim]) -> bool:
    """Not so a denial that most of the seat's hands meet by their shape and points alone."""
    if claim.phrase.is_settled:
        return False
    hands = hands_of(claims, claim.seat)
    return not claim.phrase.denied or chance(hands & claim.phrase.must) < chance(hands) / 2


def _doubtful_feature(claims: Sequence[Claim]) -> Claim | None:
    """The least certain claim about particular cards, if such claims are proved to clash."""
    features = [claim for claim in claims if _turns_on_cards(claim, claims)]
    distinct = {(claim.phrase.text, claim.seat) for claim in features}
    suits = [formula_of(text, seat).suits for text, seat in distinct]
    # The grid has already seen to a suit that only one claim is about.
    if sum(map(len, suits)) == len(frozenset().union(*suits)) and all(len(s) < 2 for s in suits):
        return None
    whole = algebra.all_of(formula_of(claim.phrase.text, claim.seat) for claim in claims)
    return features[-1] if is_impossible(whole, _PROOF_SECONDS) else None
