"""What a contract says about the two hands together.

Calls are judged one hand at a time, and learnt from few tables where the auction is rare. Players
know better than that what their side holds, so a few traits of the pair correct it.
"""

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.holdings import HCP, LENGTH
from trickwise.cards.names import ACE, KING, QUEEN, Strain

SLAMS = ("slam", "grand", "6NT", "7NT")
KINDS = ("part", "1NT", "game", "3NT", "five", "doubled", "save", *SLAMS)


def kind_of(contract: Contract) -> int:
    level, is_notrump = contract.level, contract.strain == Strain.NOTRUMP
    if contract.doubled and not is_notrump:
        name = "save" if level > 3 else "doubled"
    elif level > 5:
        name = f"{level}NT" if is_notrump else "grand" if level == 7 else "slam"
    elif is_notrump:
        name = "3NT" if level > 2 else "1NT"
    else:
        is_major = contract.strain in (Strain.SPADES, Strain.HEARTS)
        name = "five" if level == 5 else "game" if level == 4 and is_major else "part"
    return KINDS.index(name)


def traits(deals: DealArray, contract: Contract) -> NDArray[np.float64]:
    """`(n, ·)`, of declarer's side. They need only the lengths and the four top honours."""
    one, other = deals[:, contract.declarer].T, deals[:, contract.declarer.partner].T
    both, lengths = (one | other).astype(np.intp), (LENGTH.take(one), LENGTH.take(other))
    fits, longer, shorter = lengths[0] + lengths[1], np.maximum(*lengths), np.minimum(*lengths)
    aces, kings, queens = (both >> rank & 1 for rank in (ACE, KING, QUEEN))
    points = (HCP.take(both).sum(axis=0) - 24) / 4
    found = [points, points**2 / 2, aces.sum(axis=0) - 2.5, kings.sum(axis=0) - 2.5]
    if (trumps := contract.strain) == Strain.NOTRUMP:
        unstopped = (aces | (kings & (longer > 1)) | (queens & (longer > 2))) == 0
        found += [
            fits[:2].max(axis=0) > 7,
            longer.max(axis=0) - 5,
            (fits < 5).sum(axis=0),
            (unstopped & (longer < 5)).sum(axis=0),
            aces.sum(axis=0) < 3,
            aces.sum(axis=0) < 4,
            ((aces | kings) == 0).sum(axis=0),
            np.maximum(points - 1, 0),
        ]
    else:
        side = np.arange(4) != trumps
        lacking = (aces == 0) & ((shorter > 0) | ~side[:, None])  # a void does for an ace
        found += [
            fits[trumps] > 7,
            fits[trumps].clip(6, 11) - 8,
            np.maximum(2 - shorter[side], 0).sum(axis=0),
            (aces + kings + queens)[trumps] - 2,
            lacking.sum(axis=0) + 1 - kings[trumps] > 1,
            lacking.any(axis=0),
            (((aces | kings) == 0) & (shorter > 1)).sum(axis=0),
            np.maximum(points - 1, 0),
        ]
    return np.stack(found, axis=1, dtype=np.float64)
