"""An auction as the player on turn sees it, and a hand, as numbers for the network."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.auction import BIDS, CALLS, DOUBLE, PASS, Auction
from trickwise.cards.holdings import EVERY_HOLDING, HCP, LENGTH, Holdings
from trickwise.cards.names import Vul
from trickwise.cards.shapes import SHAPES
from trickwise.conditions.hand_sets import POINTS

Floats = NDArray[np.float32]

CALL_NUMBERS = {call: number for number, call in enumerate(CALLS)}
BID_STRAINS = np.array([bid.strain for bid in BIDS], np.intp)
BID_LEVELS = np.array([bid.level - 1 for bid in BIDS])

_RECENT, _OPENING = 6, 3  # calls that are known by their place, and each player's first actions
_BY_PLAYER = 12  # traits of one player's calls in one strain
_HONOURS = 5


class Turn(NamedTuple):
    """Players are counted from the caller: then the left-hand opponent, partner and the other."""

    calls: NDArray[np.uint8]  # which call stands in each of some places
    table: Floats  # the vulnerability, the passes, and how often each has acted
    strains: Floats  # (5, ·): who has bid each, when and how high
    jumps: NDArray[np.intp]  # (35,): the levels that each bid would skip, up to 3
    legal: NDArray[np.bool_]  # (38,)


def turns(auction: Auction, vul: Vul) -> Iterator[Turn]:
    """Before each call, and after the last."""
    strains = np.zeros((5, 4, _BY_PLAYER), np.float32)
    firsts = np.zeros((4, _OPENING, len(CALLS)), np.uint8)
    recent = np.zeros((_RECENT, len(CALLS)), np.uint8)
    actions, passed_first = np.zeros(4, np.intp), np.zeros(4, np.float32)
    ranks, now = np.arange(1, len(BIDS) + 1), Auction(auction.dealer)
    for index, call in enumerate([*auction.calls, None]):
        seat, standing = now.turn, now.bids[-1][1] if now.bids else PASS
        order = (seat + np.arange(4)) % 4
        skipped = (ranks - standing.rank - 1) // 5
        own = np.zeros((5, 14), np.float32)
        own[range(5), range(5)] = 1
        own[BID_STRAINS[skipped == 0], 5 + BID_LEVELS[skipped == 0]] = 1
        own[:, 13] = standing.level / 4
        if standing.strain is not None:
            own[standing.strain, 12] = 1
        legal = [not now.fault(one) for one in CALLS[:3]]
        is_vulnerable = [vul.covers(seat.side), vul.covers(seat.side.other)]
        bidder = order == (now.bids[-1][0] if now.bids else -1)
        counts = (actions[order, None] > np.arange(4)).ravel()
        place = np.arange(4) == index
        yield Turn(
            np.concatenate([recent.ravel(), firsts[order].ravel()]),
            np.concatenate(
                [is_vulnerable, legal[1:], bidder, counts, place, passed_first[order]],
                dtype=np.float32,
            ),
            np.hstack([strains[:, order].reshape(5, -1), own]),
            skipped.clip(0, 3),
            np.concatenate([legal, skipped >= 0]),
        )
        if call is None:
            return
        recent = np.roll(recent, 1, axis=0)
        recent[0] = np.arange(len(CALLS)) == CALL_NUMBERS[call]
        strains[:, seat, 0] = 0
        if call == PASS:
            passed_first[seat] = max(passed_first[seat], not actions[seat])
        else:
            strains[:, seat, 1] = 0
            if actions[seat] < _OPENING:
                firsts[seat, actions[seat], CALL_NUMBERS[call]] = 1
            if call.strain is not None:
                traits, jump = strains[call.strain, seat], skipped[call.rank - 1]
                if not traits[2]:
                    is_new = not strains[call.strain, :, 2].any()
                    traits[4:9] = is_new, actions[seat] == 0, actions[seat] == 1, jump > 0, jump > 1
                    traits[9] = call.level / 4
                traits[[0, 1, 2, 3, 10]] = 1, 1, 1, traits[2], call.level / 4
            elif call == DOUBLE and standing.strain is not None:
                strains[standing.strain, seat, 11] = 1
            actions[seat] += 1
        now = now.then(call)


# A hand's features are in three parts, so that the network can work on its shape and its points
# alone. The third has what is left: its honours, less what those two would lead one to expect.


@cache
def suit_features() -> Floats:
    """`(560, 4, 7)`, by shape and suit."""
    steps = [least <= SHAPES for least in (2, 3, 4, 5, 6)]
    is_longest = SHAPES.max(axis=1, keepdims=True) == SHAPES
    return np.stack(
        [(SHAPES - 3.25) / 1.5, *np.subtract(steps, 0.5), is_longest], -1, dtype=np.float32
    )


@cache
def shape_features() -> Floats:
    """`(560, 4)`: how uneven it is."""
    pattern = np.sort(SHAPES)
    is_balanced = (pattern[:, 0] >= 2) & (pattern[:, 1] >= 3)
    lengths = [pattern[:, 3] - 5, pattern[:, 2] - 3.5, pattern[:, 0] - 1.5]
    return np.stack([is_balanced, *lengths], -1, dtype=np.float32)


@cache
def point_features() -> Floats:
    """`(38, 7)`, by points."""
    ramps = [((POINTS - middle) / 1.5).clip(-1, 1) for middle in (5.5, 8.5, 11.5, 14.5, 17.5, 20.5)]
    return np.stack([(POINTS - 10) / 2.5, *ramps], -1, dtype=np.float32)


@cache
def _usual_honours() -> tuple[Floats, Floats]:
    """By points: the number of each honour, and the chance of each number of aces."""
    from math import comb

    counts = np.indices((5,) * 4).reshape(4, -1).T  # of aces, kings, queens and jacks
    left = 13 - counts.sum(axis=1)
    ways = np.array([comb(36, n) if n >= 0 else 0 for n in left], np.float64)
    ways *= np.array([1, 4, 6, 4, 1])[counts].prod(axis=1)
    chances = ((counts @ [4, 3, 2, 1]) == POINTS[:, None]) * ways
    chances /= chances.sum(axis=1, keepdims=True)
    honours, aces = np.column_stack([counts, left / 9]), counts[:, :1] == np.arange(5)
    return (chances @ honours).astype(np.float32), (chances @ aces).astype(np.float32)


@cache
def _honours_held() -> Floats:
    return (EVERY_HOLDING[:, None] >> np.arange(12, 12 - _HONOURS, -1) & 1).astype(np.float32)


def honour_features(hands: Holdings) -> tuple[Floats, Floats]:
    """`(n, 4, 5)` for each suit's ace to ten, and `(n, 6)` for the number of aces and then a 1,
    which says that the honours are known."""
    held, points = _honours_held()[hands], HCP[hands].sum(axis=1)
    honours, aces = (one[points] for one in _usual_honours())
    share = LENGTH[hands].astype(np.float32) / np.float32(13)
    count = held[:, :, 0].sum(axis=1, keepdims=True) == np.arange(5)
    whole = np.column_stack([count - aces, np.ones(len(hands), np.float32)])
    return 2 * (held - share[:, :, None] * honours[:, None]), whole
