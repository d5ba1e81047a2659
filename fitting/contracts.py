"""The second step: the worth of each trait of a pair of hands, for each kind of contract.

It is a conditional logit, which learns to tell the real deal from others that were dealt round the
leader's real hand. Those are dealt once by the first step, and once at random.
"""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from fitting.tables import Table
from trickwise.bidding.phrases import formula_of
from trickwise.bidding.reading import read
from trickwise.bidding.system_file import system_named
from trickwise.bidding.weighing import AuctionWeights
from trickwise.cards.deals import hand_texts
from trickwise.cards.names import Seat
from trickwise.dealing.weighted import quick_sample
from trickwise.judgement.contracts import KINDS, kind_of, traits
from trickwise.judgement.model import model_in

_MOST_OF_A_KIND = 700  # tables
_OTHERS = 96  # deals beside each real one
_RIDGE = 2.0

Floats = NDArray[np.float64]
_model = cache(model_in)


def _choices(content: bytes, seed: int, table: Table) -> tuple[Floats, Floats]:
    """`(1 + others, traits)` twice, with the real deal first."""
    threadpool_limits(1)
    contract, rng = table.auction.contract, np.random.default_rng([seed, *table.deal.ravel()])
    assert contract
    leader = contract.declarer.left
    known = formula_of(hand_texts(table.deal[None, leader])[0], leader)
    reading = read(table.auction, table.vul, [system_named("unknown")] * 2)
    weights = AuctionWeights(reading, frozenset(Seat) - {leader}, (), _model(content))
    found = []
    for sample in (quick_sample(known, weights, rng), quick_sample(known, None, rng)):
        others = rng.choice(len(sample.deals), _OTHERS, p=sample.weights / sample.weights.sum())
        found.append(traits(np.concatenate([table.deal[None], sample.deals[others]]), contract))
    return found[0], found[1]


def conditional_logit(choices: Floats) -> Floats:
    """By Newton's method. In each of `(cases, choices, traits)`, the first was chosen."""
    gaps, worth = choices - choices[:, :1], np.zeros(choices.shape[2])
    for _ in range(40):
        scores = gaps @ worth
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        means = np.einsum("cn,cnt->ct", chances, gaps)
        spread = np.einsum("cnt,cnu->tu", chances[..., None] * gaps, gaps) - means.T @ means
        step = np.linalg.solve(spread + _RIDGE * np.eye(len(worth)), means.sum(0) + _RIDGE * worth)
        worth -= step / max(np.abs(step).max(), 1)
    return worth


def fit_contracts(content: bytes, tables: Sequence[Table], seed: int) -> dict[str, Floats]:
    """`content` is the first step's file. A rare kind is made up with that step's own tables."""
    rng, by_kind = np.random.default_rng(seed), [list[Table]() for _ in KINDS]
    shuffled = [tables[index] for index in rng.permutation(len(tables))]
    for table in sorted(shuffled, key=lambda table: table.part != "contracts"):
        if table.part != "test" and (contract := table.auction.contract) and contract.level:
            by_kind[kind_of(contract)].append(table)
    found: dict[str, list[Floats]] = {"contract": [], "contract_alone": []}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name, some in zip(KINDS, by_kind, strict=True):
            work = partial(_choices, content, seed)
            both = np.array(list(pool.map(work, some[:_MOST_OF_A_KIND], chunksize=25)))
            for column, worths in enumerate(found.values()):
                worths.append(conditional_logit(both[:, column]))
            print(f"{name}, {len(both)} tables: {found['contract'][-1].round(2)}", flush=True)
    return {name: np.array(worths) for name, worths in found.items()}
