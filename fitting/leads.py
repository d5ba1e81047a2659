"""The chance of each opening lead."""

from collections.abc import Sequence
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from fitting.adam import Adam
from fitting.tables import Table
from trickwise.cards.play import cards_in, parse_cards
from trickwise.real_play.leading import card_traits, scores, suit_traits
from trickwise.real_play.network import Array, Parameters

_WIDTHS = 48, 24
_BATCH, _RATE, _DECAY = 256, 6e-3, 0.1
_UNBID = 0.25  # the share of examples that are shown without their auction


class Examples(NamedTuple):
    cards: Array  # (n, 13, traits)
    suits: Array  # the same
    unbid: Array  # `suits`, with no auction
    led: Array  # (n,): its place in the hand


def examples_of(tables: Sequence[Table]) -> Examples:
    hands, held, suits, unbid, led = [], [], [], [], []
    for table in tables:
        contract = table.auction.contract
        if contract and table.play and not contract.is_passed_out:
            hands.append(table.deal[contract.leader])
            held.append(cards_in(hands[-1].tolist()))
            suits.append(suit_traits(contract, table.auction))
            unbid.append(suit_traits(contract, None))
            led.append(held[-1].index(parse_cards(table.play[:2])[0]))
    cards = np.array(held)
    places = np.arange(len(cards))[:, None], cards // 13
    traits = card_traits(np.array(hands)[places].ravel(), cards.ravel() % 13)
    by_suit = (np.array(one)[places] for one in (suits, unbid))
    return Examples(traits.reshape(len(cards), 13, -1), *by_suit, np.array(led))  # type: ignore[call-arg]


def _loss(p: Parameters, batch: tuple[Array, Array, Array]) -> Array:
    cards, suits, led = batch
    logs = jax.nn.log_softmax(scores(jnp, p, cards, suits))
    return -logs[jnp.arange(len(led)), led].mean()


def score(p: Parameters, test: Examples, suits: Array) -> tuple[float, float]:
    """The nats of a lead, and the share of leads that it names."""
    named = scores(np, p, test.cards, suits).argmax(axis=1) == test.led
    return float(_loss(p, (test.cards, suits, test.led))), float(named.mean())


def fit_leads(examples: Examples, seed: int, epochs: int) -> Parameters:
    rng, (first, second) = np.random.default_rng(seed), _WIDTHS
    shapes = {
        "card": (examples.cards.shape[2], first),
        "suit": (examples.suits.shape[2], first),
        "second": (first, second),
        "out": (second,),
    }
    start = {name: rng.normal(size=shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    start |= {"first_bias": np.zeros(first), "second_bias": np.zeros(second)}
    batches = len(examples.led) // _BATCH
    adam = Adam(_loss, start, epochs * batches, _RATE, _DECAY)
    for _ in range(epochs):
        for rows in rng.permutation(len(examples.led))[: batches * _BATCH].reshape(batches, -1):
            is_unbid = rng.random((len(rows), 1, 1)) < _UNBID
            suits = np.where(is_unbid, examples.unbid[rows], examples.suits[rows])
            adam.learn((examples.cards[rows], suits, examples.led[rows]))
    return {name: np.asarray(one) for name, one in adam.parameters.items()}
