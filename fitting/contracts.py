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
from trickwise.judgement.contracts import KINDS, SLAMS, kind_of, traits
from trickwise.judgement.model import model_in

_MOST_OF_A_KIND = 700  # tables
_OTHERS = 96  # deals beside each real one
_RIDGE = 2.0
_STRENGTH = 4  # the first traits, which mean the same in every strain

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


def _worths(by_kind: Sequence[Floats], is_seen: NDArray[np.bool_]) -> Floats:
    """`(kinds, traits)`. The first step judges the tables that it has seen better than it will
    judge others, so those get further worths for their strength, which are then thrown away."""
    choices, (count, width) = np.concatenate(by_kind), (len(by_kind), by_kind[0].shape[2])
    kind = np.repeat(np.arange(count), list(map(len, by_kind)))
    blocks = [choices * (kind == one)[:, None, None] for one in range(count)]
    blocks.append(choices[..., :_STRENGTH] * is_seen[:, None, None])
    return conditional_logit(np.concatenate(blocks, axis=2))[:-_STRENGTH].reshape(count, width)


def fit_kinds(
    content: bytes, tables: Sequence[Table], seed: int, names: Sequence[str]
) -> tuple[Floats, Floats]:
    """With the first step, and alone. A rare kind is made up with that step's own tables."""
    rng, by_kind = np.random.default_rng(seed), {name: list[Table]() for name in KINDS}
    shuffled = [tables[index] for index in rng.permutation(len(tables))]
    for table in sorted(shuffled, key=lambda table: table.part != "contracts"):
        if table.part != "test" and (contract := table.auction.contract) and contract.level:
            by_kind[KINDS[kind_of(contract)]].append(table)
    chosen, work = (
        [by_kind[name][:_MOST_OF_A_KIND] for name in names],
        partial(_choices, content, seed),
    )
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        both = [np.array(list(pool.map(work, some, chunksize=25))) for some in chosen]
    is_seen = np.array([table.part == "calls" for some in chosen for table in some])
    print(f"{', '.join(names)}: {len(is_seen):,} tables", flush=True)
    return (
        _worths([one[:, 0] for one in both], is_seen),
        _worths([one[:, 1] for one in both], np.zeros_like(is_seen)),
    )


def fit_contracts(content: bytes, tables: Sequence[Table], seed: int) -> dict[str, Floats]:
    """`content` is the first step's file. The slams are rare, and are fitted together."""
    groups = [*([name] for name in KINDS if name not in SLAMS), SLAMS]
    fitted = zip(*(fit_kinds(content, tables, seed, names) for names in groups), strict=True)
    return dict(zip(("contract", "contract_alone"), map(np.concatenate, fitted), strict=True))
