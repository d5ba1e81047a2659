"""Finds readings that cannot hold together, and gives up the least certain.

One hand's claims clash if they leave it next to no hands. The four hands clash if they can hardly
share out the 40 points, or the 13 cards of each suit, or if no deal is found for them.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import factorial

import numpy as np

from trickwise.bidding.phrases import Phrase, formula_of
from trickwise.cards.names import Seat
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import algebra
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import HandSet, chance, chances, common, real_hands
from trickwise.dealing.weighted import is_easily_dealt

# Claims clash if they hold together this much less often than unrelated ones would.
_LEAST_AGREEMENT = 1e-3
_ORDERINGS = np.array([float(factorial(length)) for length in range(14)])[SHAPES].prod(axis=1)


@dataclass(frozen=True, eq=False)
class Claim:
    """One phrase of the meaning of the call at `index`."""

    seat: Seat
    index: int
    phrase: Phrase
    is_a_pass: bool

    @property
    def doubt(self) -> tuple[bool, bool, int]:
        """A denial is less sure than a promise, and a later call than an earlier one."""
        return bool(self.phrase.denied), self.is_a_pass, self.index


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
    if kept and (known.cells or any(_turns_on_cards(one, kept) for one in kept)):
        kept = _dealable(kept, known)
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


def _dealable(claims: list[Claim], known: Formula) -> list[Claim]:
    """They come surest first. The first that leaves no deal is given up, and so on."""

    def can_be_dealt(some: Sequence[Claim]) -> bool:
        formulas = (formula_of(one.phrase.text, one.seat) for one in some)
        return is_easily_dealt(algebra.all_of([known, *formulas]))

    if can_be_dealt(claims) or not can_be_dealt([]):
        return claims
    sure = 0
    while not can_be_dealt(claims):
        ends = range(len(claims) + 1)
        sure = (
            bisect_left(
                ends, True, sure + 1, len(claims), key=lambda end: not can_be_dealt(claims[:end])
            )
            - 1
        )
        claims = claims[:sure] + claims[sure + 1 :]
    return claims
