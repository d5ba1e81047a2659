"""The network, for NumPy or for JAX as `xp`.

It gives the log odds of at least 1 to 13 tricks. Whatever its weights, they fall as more tricks are
asked for, and rise with the double-dummy tricks.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from trickwise.real_play.traits import DealTraits, LeadTraits

Array = Any
Parameters = Mapping[str, Array]

REACH = 4  # tricks either side of a count, past which each is a step of the same size
_TRICKS = np.arange(1, 14)
_STEPS = np.arange(-REACH, REACH) + 0.5
_LEAST_STEP = 0.7  # in the log odds, for a trick against double dummy


def _layer(p: Parameters, name: str, inputs: Array) -> Array:
    return inputs @ p[name] + p[f"{name}_bias"]


def read_deals(xp: Any, p: Parameters, deals: DealTraits) -> tuple[Array, Array]:
    """Its view of each whole deal, and of each suit."""
    suits = xp.maximum(_layer(p, "suit", deals.suits), 0)
    trumps = (suits * deals.is_trump[..., None]).sum(axis=1)
    whole = xp.concatenate([suits.sum(axis=1) - trumps, trumps, deals.whole], axis=1)
    return _layer(p, "whole", whole), suits


def _climb(xp: Any, steps: Array, count: Array) -> Array:
    """`(n, 13)`: the sum of the steps from each number of tricks to a `count`."""
    gap = xp.arange(-13, 14)[:, None]
    taken = (gap > _STEPS) * 1.0 - (_STEPS < 0)
    beyond = xp.maximum(gap - REACH, 0) * (_STEPS > REACH - 1)
    beyond -= xp.maximum(-gap - REACH, 0) * (_STEPS < 1 - REACH)
    places = xp.clip(count[:, None] - _TRICKS, -13, 13) + 13
    return xp.take_along_axis(steps @ (taken + beyond).T, places, axis=1)


def log_odds(
    xp: Any,
    p: Parameters,
    deals: DealTraits,
    view: tuple[Array, Array],
    tricks: Array,
    lead: LeadTraits | None,
) -> Array:
    """`tricks` are double dummy, and after the `lead` if there is one."""
    hidden, suits = view
    if lead is not None:
        led = (suits * lead.suit[..., None]).sum(axis=1)
        hidden = hidden + xp.concatenate([led, lead.kinds], axis=1) @ p["lead"]
    out = _layer(p, "out", xp.maximum(hidden, 0))
    rising = xp.logaddexp(out[:, 1:], 0)
    by_tricks, by_winners, by_losers = xp.split(rising[:, 1:], 3, axis=1)
    by_level = xp.cumsum(xp.logaddexp(p["level_bias"], 0))
    return (
        out[:, :1]
        + rising[:, :1] * (9 - _TRICKS)
        + (by_level[8] - by_level)
        + _climb(xp, by_tricks + _LEAST_STEP, tricks)
        + _climb(xp, by_winners, deals.winners)
        + _climb(xp, by_losers, 13 - deals.losers)
    )
