"""Finds readings that cannot hold together, and gives up the least certain.

One hand's claims clash if they leave it next to no hands. The four hands clash if they can hardly
share out the 40 points, or the 13 cards of each suit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import factorial

import numpy as np

from trickwise.bidding.hand_sets import HandSet, chance, chances, common, real_hands
from trickwise.bidding.phrases import Phrase, formula_of
from trickwise.cards.names import Seat
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import algebra
from trickwise.conditions.formula import Formula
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


def reconciled(claims: Sequence[Claim], given: Sequence[HandSet], known: Formula) -> list[Claim]:
    """The claims to keep, in their order. The user's own hands are beyond doubt: they are `known`,
    and leave each seat the hands that are `given`."""
    surest_first = sorted(claims, key=lambda claim: claim.doubt)
    least_sharing = _LEAST_AGREEMENT * (_sharing(given) if known.cells else _free_sharing())
    kept = _accepted(surest_first, given, None)
    if _sharing([given[seat] & hands_of(kept, seat) for seat in Seat]) <= least_sharing:
        kept = _accepted(surest_first, given, least_sharing)
    while doubtful := _doubtful_feature(kept, known):
        kept.remove(doubtful)
    return [claim for claim in claims if claim in kept]


def _accepted(
    claims: Sequence[Claim], given: Sequence[HandSet], least_sharing: float | None
) -> list[Claim]:
    kept, hands = [], list(given)
    for claim in claims:
        narrowed = hands.copy()
        narrowed[claim.seat] = hands[claim.seat] & claim.phrase.may
        if np.array_equal(narrowed[claim.seat], hands[claim.seat]) or (
            agrees(hands[claim.seat], claim.phrase)
            and (least_sharing is None or _sharing(narrowed) > least_sharing)
        ):
            kept.append(claim)
            hands = narrowed
    return kept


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


def _doubtful_feature(claims: Sequence[Claim], known: Formula) -> Claim | None:
    """The least certain claim about particular cards, if such claims are proved to clash."""
    features = [claim for claim in claims if _turns_on_cards(claim, claims)]
    distinct = {(claim.phrase.text, claim.seat) for claim in features}
    suits = [formula_of(text, seat).suits for text, seat in distinct]
    # The grid has already seen to a suit that only one claim is about.
    are_apart = sum(map(len, suits)) == len(frozenset().union(*suits))
    if not features or (are_apart and all(len(s) < 2 for s in suits) and not known.cells):
        return None
    whole = algebra.all_of([known, *(formula_of(one.phrase.text, one.seat) for one in claims)])
    return features[-1] if is_impossible(whole, _PROOF_SECONDS) else None
