"""The network that gives the chance of each call.

Dealing asks about one auction and many thousands of hands. So a large network reads the auction,
once, and what it puts out is the weights of a small one, which reads a hand. The large one treats
the five strains alike, so that a raise in clubs teaches it about a raise in hearts.

The same code runs on NumPy's arrays and, for fitting, on JAX's.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from trickwise.judgement.features import BID_LEVELS, BID_STRAINS

Array = Any  # NumPy's or JAX's
Parameters = Mapping[str, Array]

HIDDEN = 64  # units in the small network


class Reader(NamedTuple):
    """The small network, for each of a batch of turns."""

    by_suit: Array  # (turns, 4, 12, HIDDEN): for a suit's length, and then its honours
    by_hand: Array  # (turns, 17, HIDDEN): for the shape, the points and the aces
    bias: Array  # (turns, HIDDEN)
    out: Array  # (turns, 38, HIDDEN)
    out_bias: Array  # (turns, 38)


def read_turns(
    xp: Any, p: Parameters, calls: Array, table: Array, strains: Array, jumps: Array
) -> tuple[Reader, Array, Array]:
    """With what it has made of the whole auction, and of each strain. `xp` is the array library."""

    def layer(name: str, inputs: Array) -> Array:
        flat = inputs.reshape(-1, inputs.shape[-1]) @ p[name] + p[f"{name}_bias"]
        return flat.reshape(*inputs.shape[:-1], -1)

    def active(values: Array) -> Array:
        return xp.maximum(values, 0)

    count = len(table)
    each = active(layer("strain", strains) + layer("table", table)[:, None])
    whole = layer("whole", xp.concatenate([calls, table, strains.reshape(count, -1)], axis=1))
    for step in "12":
        both = xp.concatenate([active(whole), each.max(axis=1), each.mean(axis=1)], axis=1)
        whole = whole + layer(f"up{step}", active(layer(f"mix{step}", both)))
        heard = layer(f"own{step}", each) + layer(f"down{step}", active(whole))[:, None]
        each = each + layer(f"next{step}", active(heard))
    whole = active(whole)

    by_suit = layer("suit_weights", layer("suit_roles", each[:, :4]))
    by_hand = layer("hand_weights", layer("hand_roles", whole))
    bids, others = layer("bids", each)[:, BID_STRAINS], layer("others", whole).reshape(count, 3, -1)
    out = bids[..., :HIDDEN] * p["by_level"][BID_LEVELS] + p["by_bid"]
    out = out + bids[..., HIDDEN:] * ((jumps[..., None] == xp.arange(4)) @ p["by_jump"])
    heights = layer("heights", each)
    bid_bias = heights[:, BID_STRAINS, BID_LEVELS] + layer("bid", whole)
    bid_bias = bid_bias + (heights[:, BID_STRAINS, 7:] * (jumps[..., None] == xp.arange(4))).sum(-1)
    reader = Reader(
        by_suit.reshape(count, 4, -1, HIDDEN),
        by_hand.reshape(count, -1, HIDDEN),
        layer("bias", whole) + layer("suit_bias", each.sum(axis=1)),
        xp.concatenate([others[..., :HIDDEN], out], axis=1),
        xp.concatenate([others[..., HIDDEN], bid_bias], axis=1),
    )
    return reader, whole, each
