"""Duplicate scores, the IMP scale and matchpoints."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Side, Strain, Vul

# The least difference in score that earns each IMP.
_IMP_STEPS = np.array([
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
])  # fmt: skip


def declarer_score(contract: Contract, tricks: int, vulnerable: bool) -> int:
    if contract.is_passed_out:
        return 0
    margin = tricks - contract.tricks_needed
    if margin < 0:
        return -_penalty(-margin, contract.doubled, vulnerable)

    per_trick = 20 if contract.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
    first_trick_extra = 10 if contract.strain == Strain.NOTRUMP else 0
    trick_score = (per_trick * contract.level + first_trick_extra) << contract.doubled
    bonus = (300, 500)[vulnerable] if trick_score >= 100 else 50
    bonus += {6: (500, 750), 7: (1000, 1500)}.get(contract.level, (0, 0))[vulnerable]
    overtrick = (100, 200)[vulnerable] * contract.doubled or per_trick
    return trick_score + bonus + 50 * contract.doubled + margin * overtrick


def _penalty(down: int, doubled: int, vulnerable: bool) -> int:
    if not doubled:
        return (50, 100)[vulnerable] * down
    if vulnerable:
        return (300 * down - 100) * doubled
    return (200 * down - 100 + 100 * max(down - 3, 0)) * doubled


@cache
def scores_by_tricks(contract: Contract, vul: Vul, side: Side) -> NDArray[np.int32]:
    """`(14,)`: what `side` scores for each number of tricks that declarer takes."""
    sign = 1 if contract.declarer.side == side else -1
    vulnerable = vul.covers(contract.declarer.side)
    scores = [sign * declarer_score(contract, tricks, vulnerable) for tricks in range(14)]
    return np.array(scores, dtype=np.int32)


def imps(difference: ArrayLike) -> NDArray[np.int32]:
    steps = np.searchsorted(_IMP_STEPS, np.abs(difference), side="right")
    return np.asarray(np.sign(difference) * steps, dtype=np.int32)


def matchpoints(difference: ArrayLike) -> NDArray[np.float64]:
    """1 for the better score, a half for a tie, 0 for the worse."""
    return np.asarray((np.sign(difference) + 1) / 2, dtype=np.float64)
