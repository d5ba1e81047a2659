"""The first step: the chance of each call, given the caller's hand and the calls before it."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np

from fitting.adam import Adam
from fitting.tables import Table
from trickwise.cards.auction import PASS
from trickwise.cards.holdings import HCP, LENGTH
from trickwise.cards.shapes import SHAPE_INDEX
from trickwise.judgement import features
from trickwise.judgement.network import HIDDEN, Array, Parameters, read_turns

_WHOLE, _STRAIN, _SUIT_ROLES, _HAND_ROLES = 128, 64, 12, 12  # widths
_BATCH, _RATE, _DECAY = 512, 3e-3, 0.1
_CALLS_HIDDEN = 0.15  # of those known by their place, so that it learns from the strains too
_HONOURS_HIDDEN = 0.1  # of the hands, so that it can judge from shape and points alone
_SIDE_TASKS = 0.1  # the weight of guessing the other hands, which teaches it what calls show

Examples = dict[str, Array]


def examples_of(tables: Sequence[Table]) -> Examples:
    """One for each call."""
    turns, deals, made, is_last = [], [], [], []
    for table in tables:
        calls = table.auction.calls
        last = max((index for index, call in enumerate(calls) if call != PASS), default=-1)
        seen = features.turns(table.auction, table.vul)
        for index, (call, turn) in enumerate(zip(calls, seen, strict=False)):
            turns.append(turn)
            deals.append(np.roll(table.deal, -table.auction.seat_at(index), axis=0))
            made.append(features.CALL_NUMBERS[call])
            is_last.append(index > last)
    cards = np.array(deals)
    lengths, points = LENGTH[cards], HCP[cards].sum(axis=2)
    shapes = SHAPE_INDEX[tuple(lengths[:, 0].T[:3])]
    honours, aces = features.honour_features(cards[:, 0])
    plain = [features.shape_features()[shapes], features.point_features()[points[:, 0]]]
    columns = zip(features.Turn._fields, zip(*turns, strict=True), strict=True)
    return {name: np.array(column) for name, column in columns} | {
        "suits": features.suit_features()[shapes],
        "honours": honours,
        "plain": np.hstack(plain),
        "aces": aces,
        "made": np.array(made),
        "is_last": np.array(is_last, np.float32),
        "lengths": ((lengths - 3.25) / 1.4).transpose(0, 2, 1).astype(np.float32),
        "points": ((points - 10) / 4).astype(np.float32),
    }


def _start(examples: Examples, rng: np.random.Generator) -> dict[str, Array]:
    calls, table, strain = (examples[name].shape[-1] for name in ("calls", "table", "strains"))
    in_a_suit = examples["suits"].shape[-1] + examples["honours"].shape[-1]
    in_a_hand = examples["plain"].shape[-1] + examples["aces"].shape[-1]
    layers = {  # the inputs, the outputs and a scale
        "strain": (strain, _STRAIN, 1.5),
        "table": (table, _STRAIN, 0.5),
        "whole": (calls + table + 5 * strain, _WHOLE, 3),
        "suit_roles": (_STRAIN, _SUIT_ROLES, 1),
        "suit_weights": (_SUIT_ROLES, in_a_suit * HIDDEN, 0.2),
        "hand_roles": (_WHOLE, _HAND_ROLES, 1),
        "hand_weights": (_HAND_ROLES, in_a_hand * HIDDEN, 0.2),
        "bids": (_STRAIN, 2 * HIDDEN, 0.2),
        "others": (_WHOLE, 3 * (HIDDEN + 1), 0.1),
        "heights": (_STRAIN, 11, 0.3),
        "bid": (_WHOLE, 35, 0.3),
        "bias": (_WHOLE, HIDDEN, 0.5),
        "suit_bias": (_STRAIN, HIDDEN, 0.1),
        "is_last": (_WHOLE, 1, 0.3),
        "guess_points": (_WHOLE, 4, 0.3),
        "guess_lengths": (_STRAIN, 4, 0.3),
    }
    for step in "12":
        layers[f"mix{step}"] = (_WHOLE + 2 * _STRAIN, _WHOLE, 1.4)
        layers[f"up{step}"] = (_WHOLE, _WHOLE, 0.5)
        layers[f"own{step}"] = (_STRAIN, _STRAIN, 1.4)
        layers[f"down{step}"] = (_WHOLE, _STRAIN, 0.7)
        layers[f"next{step}"] = (_STRAIN, _STRAIN, 0.5)
    start = {
        "by_level": 0.5 * rng.normal(size=(7, HIDDEN)),
        "by_jump": 0.5 * rng.normal(size=(4, HIDDEN)),
        "by_bid": 0.02 * rng.normal(size=(35, HIDDEN)),
    }
    for name, (inputs, outputs, scale) in layers.items():
        start[name] = rng.normal(size=(inputs, outputs)) * scale / inputs**0.5
        start[f"{name}_bias"] = np.zeros(outputs)
    return start


def _judged(p: Parameters, batch: Examples) -> tuple[Array, Array, Array]:
    """The log of each call's chance, and the large network's view of the auction."""
    turn = (batch[name] for name in ("calls", "table", "strains", "jumps"))
    reader, whole, each = read_turns(jnp, p, *turn)
    suits = jnp.concatenate([batch["suits"], batch["honours"]], axis=2)
    hand = jnp.concatenate([batch["plain"], batch["aces"]], axis=1)
    hidden = (suits[..., None] * reader.by_suit).sum((1, 2)) + reader.bias
    hidden = jnp.maximum(hidden + (hand[..., None] * reader.by_hand).sum(1), 0)
    scores = (reader.out * hidden[:, None]).sum(2) + reader.out_bias
    return jax.nn.log_softmax(jnp.where(batch["legal"], scores, -1e9)), whole, each


def _loss(p: Parameters, batch: Examples) -> Array:
    chances, whole, each = _judged(p, batch)
    ends = (whole @ p["is_last"] + p["is_last_bias"])[:, 0]
    points = whole @ p["guess_points"] + p["guess_points_bias"] - batch["points"]
    lengths = each[:, :4] @ p["guess_lengths"] + p["guess_lengths_bias"] - batch["lengths"]
    side_tasks = (jax.nn.softplus(ends) - ends * batch["is_last"]).mean()
    side_tasks += (points**2).sum(1).mean() + (lengths**2).sum((1, 2)).mean() / 2
    return (
        -jnp.take_along_axis(chances, batch["made"][:, None], 1).mean() + _SIDE_TASKS * side_tasks
    )


def score(p: Parameters, examples: Examples) -> tuple[float, float]:
    """The nats a call, and how often it names the real call."""
    judge, made, chances = jax.jit(_judged), examples["made"], []
    for start in range(0, len(made), 4096):
        batch = {name: one[start : start + 4096] for name, one in examples.items()}
        chances.append(np.asarray(judge(p, batch)[0]))
    every = np.concatenate(chances)
    return float(-every[range(len(made)), made].mean()), float((every.argmax(1) == made).mean())


def fit_calls(fitted: Examples, others: Examples, seed: int, epochs: int) -> dict[str, Array]:
    """`others` are only for reporting how it goes."""
    rng, size = np.random.default_rng(seed), len(fitted["made"])
    batch_size = min(_BATCH, size)
    adam = Adam(_loss, _start(fitted, rng), epochs * (size // batch_size), _RATE, _DECAY)
    for epoch in range(1, epochs + 1):
        for rows in rng.permutation(size)[: size - size % batch_size].reshape(-1, batch_size):
            batch = {name: one[rows] for name, one in fitted.items()}
            is_kept = rng.random(batch["calls"].shape, np.float32) >= _CALLS_HIDDEN
            batch["calls"] = batch["calls"] * is_kept * np.float32(1 / (1 - _CALLS_HIDDEN))
            is_known = rng.random(batch_size) >= _HONOURS_HIDDEN
            batch["honours"] *= is_known[:, None, None]
            batch["aces"] *= is_known[:, None]
            adam.learn(batch)
        nats, right = score(p := adam.parameters, others)
        print(
            f"Epoch {epoch}: {nats:.3f} nats a call, and {right:.1%} named, on other deals",
            flush=True,
        )
    return {name: np.asarray(one) for name, one in p.items() if not name.startswith("guess")}
