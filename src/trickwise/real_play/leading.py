"""The chance that an expert leads each card of a hand.

A small network scores a card from its own suit and from the auction, and a hand's cards then share
the chance by their scores. So the work is done once for each holding, however many hands have it.
"""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.auction import Auction
from trickwise.cards.contracts import Contract
from trickwise.cards.holdings import LENGTH, Holdings
from trickwise.cards.names import SUITS, Strain
from trickwise.cards.play import Card
from trickwise.real_play.network import Array, Parameters
from trickwise.real_play.traits import Floats

FILE = Path(__file__).with_name("leads.npz")
_AT_RANDOM = 0.01  # of leads, so that an odd one rules nothing out


def suit_traits(contract: Contract, auction: Auction | None) -> Floats:
    """`(4, traits)`: what the leader knows of each suit, apart from the cards."""
    bids = auction.bids if auction else []
    common = [
        contract.strain == Strain.NOTRUMP,
        contract.level >= 6,
        contract.level <= 2,
        contract.doubled > 0,
        bool(bids),
    ]
    rows = []
    for suit in SUITS:
        bidders = [seat for seat, bid in bids if bid.strain == suit]
        seats = [contract.leader.moved(turn) for turn in range(4)]
        named = [seat in bidders for seat in seats] + [[seat] == bidders[:1] for seat in seats]
        rows.append([*common, suit == contract.strain, suit < 2, *named])
    return np.array(rows, np.float32)


def card_traits(holdings: NDArray[np.integer], ranks: NDArray[np.integer]) -> Floats:
    """`(n, traits)`, for one card of each holding."""
    holdings, ranks = holdings.astype(np.int32), ranks.astype(np.int32)
    length, above = LENGTH[holdings], LENGTH[holdings >> ranks + 1]
    near = holdings << 3 >> ranks  # with the card itself in bit 3
    parts = [
        ranks.clip(4)[:, None] == np.arange(4, 13),
        length.clip(max=7)[:, None] == np.arange(1, 8),
        above.clip(max=5)[:, None] == np.arange(6),
        holdings[:, None] >> np.arange(7, 13) & 1,
        near[:, None] >> np.array([0, 1, 2, 4, 5]) & 1,
        np.column_stack([above + 1 == length, LENGTH[holdings >> 9] / 2, ranks / 12]),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def scores(xp: Any, p: Parameters, cards: Array, suits: Array) -> Array:
    """From those two kinds of trait."""
    first = xp.maximum(cards @ p["card"] + suits @ p["suit"] + p["first_bias"], 0)
    return xp.maximum(first @ p["second"] + p["second_bias"], 0) @ p["out"]


def lead_chances(p: Parameters, hands: Holdings, card: Card, suits: Floats) -> NDArray[np.float64]:
    """`(n,)`: that each of these `(n, 4)` hands would lead the card."""
    own, total = np.zeros((2, len(hands)))
    for suit in SUITS:
        holdings, places = np.unique(hands[:, suit], return_inverse=True)
        rows, ranks = np.nonzero(holdings[:, None] >> np.arange(13) & 1)
        odds = np.zeros((len(holdings), 13))
        odds[rows, ranks] = np.exp(scores(np, p, card_traits(holdings[rows], ranks), suits[suit]))
        total += odds.sum(axis=1)[places]
        own += odds[places, card % 13] * (suit == card // 13)
    return np.asarray((1 - _AT_RANDOM) * own / total + _AT_RANDOM / 13)


def lead_model_in(content: bytes) -> Parameters:
    with np.load(BytesIO(content)) as file:
        return {name: file[name].astype(np.float32) for name in file}


@cache
def lead_model() -> Parameters:
    return lead_model_in(FILE.read_bytes())
