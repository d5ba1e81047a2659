"""The chance of each number of tricks at the table, before the opening lead and after it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from fitting.adam import Adam
from fitting.pairs import contract_choices, error_bound, lead_choices, misses
from fitting.solved import FOLDS, NO_LEAD, Solved
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Strain
from trickwise.real_play.model import PlayModel
from trickwise.real_play.network import REACH, Array, Parameters, log_odds, read_deals
from trickwise.real_play.traits import DealTraits, LeadTraits, deal_traits, lead_traits
from trickwise.simulation.statistics.means import SCALES
from trickwise.solving.solver import Solver

_SUIT, _WHOLE = 16, 32  # widths
_BATCH, _RATE, _DECAY = 256, 6e-3, 0.1
_AT_THE_CONTRACT = 12.0  # the further weight of the trick that makes it
_ODD_SHARE, _ODD_WEIGHT = 0.08, 0.15


class Examples(NamedTuple):
    deals: DealTraits
    lead: LeadTraits
    tricks: Array  # (n, 2): double dummy, before the lead and after it
    weights: Array  # (n, 2, 13)
    taken: Array
    folds: Array


def odd_contracts(tables: Solved, rng: np.random.Generator, solver: Solver) -> Solved:
    """Strains, declarers and leads at random, whose results stray from double dummy as those of any
    table do. They weigh little, so they count only where no expert has played."""
    rows = rng.choice(len(tables.deals), round(_ODD_SHARE * len(tables.deals)), replace=False)
    plays = [Contract(1, Strain(int(rng.integers(5))), Seat(int(rng.integers(4)))) for _ in rows]
    odd = Solved(
        tables.deals[rows], plays, [], tables.taken[rows], tables.leads[rows], tables.by_card[rows]
    )
    odd.solve(solver)
    leads = (rng.random(odd.by_card.shape) * (odd.by_card >= 0)).argmax(axis=1)
    strays = (tables.taken - tables.double_dummy)[rows]
    return replace(odd, leads=leads.astype(np.int8), taken=(odd.double_dummy + strays).clip(0, 13))


def _examples(tables: Solved, weight: float, at_the_contract: float) -> list[Examples]:
    found, tricks = [], np.column_stack([tables.double_dummy, tables.after_lead]).astype(np.int32)
    needed = np.array([one.tricks_needed for one in tables.contracts])
    by_trick = weight + at_the_contract * (needed[:, None] == np.arange(1, 14))
    is_known = np.column_stack([needed > 0, tables.leads != NO_LEAD])
    for strain, declarer, rows in tables.by_play():
        deals, cards = tables.deals[rows], tables.leads[rows].astype(np.int32) % 52
        lead = lead_traits(deals[:, declarer.left], cards, strain, np.diff(tricks[rows])[:, 0])
        weights = is_known[rows, :, None] * by_trick[rows, None]
        rest = tricks[rows], weights, tables.taken[rows], tables.folds[rows]
        found.append(Examples(deal_traits(deals, strain, declarer), lead, *rest))
    return found


def _start(examples: Examples, rng: np.random.Generator) -> dict[str, Array]:
    layers = {  # the inputs, the outputs and a scale
        "suit": (examples.deals.suits.shape[2], _SUIT, 1),
        "whole": (2 * _SUIT + examples.deals.whole.shape[1], _WHOLE, 0.5),
        "lead": (_SUIT + examples.lead.kinds.shape[1], _WHOLE, 0.3),
        "out": (_WHOLE, 2 + 6 * REACH, 0.2),
    }
    start = {
        name: rng.normal(size=(a, b)) * scale / a**0.5 for name, (a, b, scale) in layers.items()
    }
    out = np.repeat([1.0, -2, 1, -2], [1, 1, 2 * REACH, 4 * REACH])
    biases = {
        "suit": np.zeros(_SUIT),
        "whole": np.zeros(_WHOLE),
        "out": out,
        "level": np.full(13, -3.0),
    }
    return start | {f"{name}_bias": one for name, one in biases.items()}


def _loss(p: Parameters, batch: Examples) -> Array:
    view, is_reached = read_deals(jnp, p, batch.deals), batch.taken[:, None] >= np.arange(1, 14)
    loss = 0
    for step, lead in enumerate((None, batch.lead)):
        odds = log_odds(jnp, p, batch.deals, view, batch.tricks[:, step], lead)
        loss += (batch.weights[:, step] * (jax.nn.softplus(odds) - odds * is_reached)).sum(1).mean()
    return loss


def _network(examples: Examples, fold: int, epochs: int, rng: np.random.Generator) -> Parameters:
    rows = np.flatnonzero(examples.folds != fold)
    batches = max(len(rows) // _BATCH, 1)
    adam = Adam(_loss, _start(examples, rng), epochs * batches, _RATE, _DECAY)
    for _ in range(epochs):
        for some in rng.permutation(rows)[: batches * _BATCH].reshape(batches, -1):
            adam.learn(jax.tree.map(lambda one, some=some: one[some], examples))
    return {
        name: np.asarray(one, np.float16).astype(float) for name, one in adam.parameters.items()
    }


def fit_networks(
    tables: Solved, odd: Solved, epochs: int, rng: np.random.Generator
) -> Sequence[Parameters]:
    parts = [*_examples(tables, 1, _AT_THE_CONTRACT), *_examples(odd, _ODD_WEIGHT, 0)]
    examples = jax.tree.map(lambda *columns: np.concatenate(columns), *parts)
    return [_network(examples, fold, epochs, rng) for fold in range(FOLDS)]


def fit_play(tables: Solved, seed: int, epochs: int, solver: Solver) -> dict[str, Any]:
    """The arrays of the model's file."""
    rng = np.random.default_rng(seed)
    networks = fit_networks(tables, odd_contracts(tables, rng, solver), epochs, rng)
    before, after = tables.forecasts(PlayModel("", networks, {}))
    tests = {
        "contracts": (contract_choices(tables), before),
        "leads": (lead_choices(tables), after),
    }
    errors = {
        name: np.array(
            [error_bound(misses(tables, *test, one).values()) for one in SCALES.values()]
        )
        for name, test in tests.items()
    }
    return {name: np.array([one[name] for one in networks]) for name in networks[0]} | errors
