"""Hands that the user gives, which take the place of what their calls showed."""

from collections.abc import Sequence

import numpy as np

from trickwise.bidding.clashes import Claim
from trickwise.bidding.phrases import formula_of
from trickwise.cards.names import Seat
from trickwise.cards.shapes import SHAPE_INDEX
from trickwise.conditions import algebra
from trickwise.conditions.compiling import compile_all
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import NO_HAND, HandSet, real_hands
from trickwise.conditions.quantities import CARDS, HCP
from trickwise.conditions.tree import Measure
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.costs import QUICK_PROOF
from trickwise.counting.counter import count
from trickwise.counting.proof import is_impossible


def hands_allowed(own: Formula, seat: Seat) -> HandSet:
    """The shapes and points that it leaves open, or all of them if that cannot be told."""
    measures = [*(Measure(CARDS, (seat,), suit) for suit in range(3)), Measure(HCP, (seat,), None)]
    try:
        cells = count(own, compile_all(measures), Budget(QUICK_PROOF)).cells
    except TooHard:
        return real_hands()
    if not cells:
        return real_hands()  # whatever uses the setting will say which of its terms clash
    *lengths, points = np.array(list(cells)).T
    hands = NO_HAND.copy()
    hands[SHAPE_INDEX[tuple(lengths)], points] = True
    return hands


def misfits(own: Formula, claims: Sequence[Claim]) -> list[Claim]:
    """Those of its own seat's claims that it is proved to break."""
    formulas = [formula_of(claim.phrase.text, claim.seat) for claim in claims]
    if not is_impossible(algebra.all_of([own, *formulas])) or is_impossible(own):
        return []
    return [
        claim
        for claim, formula in zip(claims, formulas, strict=True)
        if is_impossible(algebra.all_of([own, formula]))
    ]
