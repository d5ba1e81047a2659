"""The last step: slams are dealt a little stronger, until they take the tricks that real ones do.

Those who bid a slam know more about how their hands fit than any trait says. So with the traits
right, the deals still take too few tricks. They are made to lean towards the traits that take more.
"""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import product
from multiprocessing import get_context

import numpy as np
from threadpoolctl import threadpool_limits

from fitting.contracts import Floats
from fitting.tables import Table, setting_of
from trickwise.bidding.weighing import AuctionWeights
from trickwise.cards.names import Strain
from trickwise.dealing.dealer import Dealer, no_tricks
from trickwise.judgement.contracts import KINDS, SLAMS, kind_of, traits
from trickwise.judgement.model import model_in
from trickwise.progress import Progress
from trickwise.solving.solver import Solver

_DEALS = 8  # beside each real one
_SYSTEMS = ("unknown", "standard")
_RIDGE = 0.01

_model = cache(model_in)


def _solved(content: bytes, seed: int, case: tuple[Table, str]) -> Floats:
    """`(1 + deals, 1 + traits)`: the tricks and then the traits, with the real deal first."""
    threadpool_limits(1)
    table, setting = case[0], setting_of(*case).constraints
    contract, weights = table.auction.contract, setting.weights
    assert contract and isinstance(weights, AuctionWeights)
    dealer = Dealer(replace(setting, weights=replace(weights, model=_model(content))), seed)
    deals = np.concatenate([table.deal[None], dealer.take(_DEALS, no_tricks, Progress())])
    wanted = [(contract.strain, contract.declarer)]
    (tricks,) = Solver(workers=1).declarers(deals, wanted, False, Progress())
    return np.hstack([tricks, traits(deals, contract)])


def slam_lean(content: bytes, tables: Sequence[Table], seed: int) -> Floats:
    """What to add to each kind's worths. `content` is the file so far."""
    ends = ((one, one.auction.contract) for one in tables if one.part == "contracts")
    slams = [(one, end) for one, end in ends if end and KINDS[kind_of(end)] in SLAMS]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        cases = product((one for one, _ in slams), _SYSTEMS)
        found = np.array(list(pool.map(partial(_solved, content, seed), cases, chunksize=10)))
    lacking = (found[:, 0, 0] - found[:, 1:, 0].mean(axis=1)).mean()
    print(f"Slams lack {lacking:.2f} tricks, on {len(slams)} tables", flush=True)
    is_notrump = np.repeat([end.strain == Strain.NOTRUMP for _, end in slams], len(_SYSTEMS))
    lean = np.zeros((len(KINDS), found.shape[2] - 1))
    for in_notrump in np.unique(is_notrump):
        dealt = found[is_notrump == in_notrump, 1:]
        spread = np.cov(np.concatenate(dealt - dealt.mean(axis=1, keepdims=True)).T)
        slopes = np.linalg.solve(spread[1:, 1:] + _RIDGE * np.eye(lean.shape[1]), spread[1:, 0])
        kinds = [KINDS.index(name) for name in SLAMS if name.endswith("NT") == in_notrump]
        lean[kinds] = slopes * lacking / (slopes @ spread[1:, 0])
    return lean
