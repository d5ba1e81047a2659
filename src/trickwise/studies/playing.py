"""Plans played out on solved deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.scoring import scores_by_tricks
from trickwise.counting.classes import Indices
from trickwise.progress import Progress
from trickwise.solving.queries import Tricks
from trickwise.studies.basis import Scoring
from trickwise.studies.plans import Plan, route
from trickwise.studies.solved_deals import Declared, SolvedDeals
from trickwise.studies.statistics.rivals import Rivals


@dataclass(frozen=True)
class Played:
    """What one option comes to on each deal."""

    plan: Plan
    reached: dict[Plan, Indices]
    contracts: list[Contract]
    contract: NDArray[np.int32]  # an index into `contracts`
    tricks: Tricks  # -1 where it is passed out
    made: NDArray[np.bool_]
    scores: NDArray[np.int32]


def play(
    store: SolvedDeals, plans: Sequence[Plan], scoring: Scoring, progress: Progress
) -> list[Played]:
    # Routing comes first, so that a deal with no branch is found before any solving. Every deal is
    # solved for every leaf, so that a changed condition solves nothing.
    routes = []
    for plan in plans:
        progress.advance(0)
        routes.append(route(plan, store.deals, store.host.trick_source(progress)))
    leaves = [node.contract for plan in plans for node in plan.nodes() if node.contract]
    tricks = store.tricks((declared(leaf) for leaf in leaves if not leaf.is_passed_out), progress)
    return [_played(plan, one, tricks, scoring) for plan, one in zip(plans, routes, strict=True)]


def declared(contract: Contract) -> Declared:
    return Declared(contract.strain, contract.declarer)


def as_rivals(played: Sequence[Played]) -> Rivals:
    return Rivals(np.array([one.scores for one in played]))


def _played(
    plan: Plan, reached: dict[Plan, Indices], table: Mapping[Declared, Tricks], scoring: Scoring
) -> Played:
    size = len(reached[plan])
    leaves = [(node.contract, reached[node]) for node in plan.nodes() if node.contract]
    played = Played(
        plan,
        reached,
        [contract for contract, _ in leaves],
        np.zeros(size, dtype=np.int32),
        np.full(size, -1, dtype=np.int8),
        np.zeros(size, dtype=np.bool_),
        np.zeros(size, dtype=np.int32),
    )
    for index, (contract, deals) in enumerate(leaves):
        played.contract[deals] = index
        if not contract.is_passed_out:
            played.tricks[deals] = tricks = table[declared(contract)][deals]
            played.made[deals] = tricks >= contract.tricks_needed
            played.scores[deals] = scores_by_tricks(contract, scoring.vul, scoring.side)[tricks]
    return played
