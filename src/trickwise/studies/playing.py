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
from trickwise.studies.declarers import check_declarer
from trickwise.studies.plans import Plan, leaves_of, route
from trickwise.studies.solved_deals import Declared, SolvedDeals
from trickwise.studies.statistics.prospects import Ending, Prospects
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
    scoring: Scoring

    def prospects(self, node: Plan) -> Prospects:
        """What a deal that reaches this node could score."""
        parts = list(node.nodes())
        identity = [
            (one.condition and one.condition.formula, one.contract, len(one.branches))
            for one in parts
        ]
        endings = [
            Ending(
                None if leaf.is_passed_out else declared(leaf),
                scores_by_tricks(leaf, self.scoring.vul, self.scoring.side),
                leaf.tricks_needed,
                self.tricks[self.reached[one]],
            )
            for one in parts
            if (leaf := one.contract)
        ]
        return Prospects.of(tuple(identity), endings)

    def by_side(self, node: Plan) -> tuple[Indices, Indices]:
        """The deals at this node that were played. If both sides have contracts under it, the
        second has the other side's; if not, the first has them all."""
        deals = self.reached[node]
        deals = deals[self.tricks[deals] >= 0]
        if len({one.declarer.side for one in leaves_of([node]) if not one.is_passed_out}) < 2:
            return deals, deals[:0]
        sides = np.array([one.declarer.side for one in self.contracts])
        is_ours = sides[self.contract[deals]] == self.scoring.side
        return deals[is_ours], deals[~is_ours]


def play(
    store: SolvedDeals, plans: Sequence[Plan], scoring: Scoring, progress: Progress
) -> list[Played]:
    # Routing comes first, so that a deal with no branch is found before any solving. Every deal is
    # solved for every leaf, so that a changed condition solves nothing.
    routes = []
    for plan in plans:
        progress.advance(0)
        routes.append(route(plan, store.deals, store.host.trick_source(progress)))
        for node, deals in routes[-1].items():
            if node.contract:
                some = store.typical_deals(progress) if node is plan else store.deals[deals[:1000]]
                check_declarer(node.contract, some, store)
    wanted = (declared(leaf) for leaf in leaves_of(plans) if not leaf.is_passed_out)
    tricks, played = store.tricks(wanted, progress), []
    for plan, reached in zip(plans, routes, strict=True):
        progress.advance(0)
        played.append(_played(plan, reached, tricks, scoring))
    return played


def declared(contract: Contract) -> Declared:
    return Declared(contract.strain, contract.declarer)


def as_rivals(store: SolvedDeals, played: Sequence[Played]) -> Rivals:
    prospects = [one.prospects(one.plan) for one in played]
    return Rivals(np.array([one.scores for one in played]), prospects, store.estimator)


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
        scoring,
    )
    for index, (contract, deals) in enumerate(leaves):
        played.contract[deals] = index
        if not contract.is_passed_out:
            played.tricks[deals] = tricks = table[declared(contract)][deals]
            played.made[deals] = tricks >= contract.tricks_needed
            played.scores[deals] = scores_by_tricks(contract, scoring.vul, scoring.side)[tricks]
    return played
