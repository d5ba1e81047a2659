"""Plans played out on solved deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.scoring import scores_by_tricks
from trickwise.counting.classes import Indices
from trickwise.progress import Progress
from trickwise.real_play.model import CERTAIN, AtLeast, play_model
from trickwise.simulation.at_table import table_estimator
from trickwise.simulation.declarers import check_declarer
from trickwise.simulation.hindsight import Best, Leaf, PerfectBidding, Reached, contracts_in
from trickwise.simulation.plans import Plan, leaves_of, route
from trickwise.simulation.result import Scoring
from trickwise.simulation.run import Declared, Run, declared
from trickwise.simulation.statistics.possible_scores import Ending, PossibleScores, anywhere_between
from trickwise.simulation.statistics.prospects import Prospects, spreads
from trickwise.simulation.statistics.rivals import Rivals
from trickwise.solving.queries import Tricks

_PART_SCORE = 100


@dataclass(frozen=True)
class Played:
    """What one option comes to on each deal. At the table it has `prospects`, and its `tricks`,
    `made` and `scores` are their means."""

    plan: Plan
    reached: dict[Plan, Indices]
    contracts: list[Contract]
    contract: NDArray[np.int32]  # an index into `contracts`
    tricks: NDArray[Any]  # -1 where it is passed out
    made: NDArray[Any]
    scores: NDArray[Any]
    scoring: Scoring
    endings: dict[Plan, list[Ending]]  # by leaf
    prospects: Prospects | None = None

    def spread(self, deals: Indices) -> NDArray[Any]:
        """On how many of these deals declarer takes each number of tricks."""
        if self.prospects:
            return np.asarray(spreads(self.prospects.at_least[deals]).sum(axis=0) / CERTAIN)
        return np.bincount(self.tricks[deals], minlength=14)

    def possible_scores(self, node: Plan) -> PossibleScores:
        """What a deal that reaches this node could score."""
        parts = list(node.nodes())
        identity = [
            (one.condition and one.condition.formula, one.contract, len(one.branches))
            for one in parts
        ]
        endings = [ending for one in parts for ending in self.endings.get(one, ())]
        return PossibleScores.of(tuple(identity), endings)

    def by_side(self, node: Plan) -> tuple[Indices, Indices]:
        """The deals at this node that were played. If both sides have contracts under it, the
        second has the other side's; if not, the first has them all."""
        deals = self.reached[node]
        deals = deals[self.tricks[deals] >= 0]
        if len({side for leaf in leaves_of([node]) for side in _choices(leaf).sides}) < 2:
            return deals, deals[:0]
        sides = np.array([one.declarer.side for one in self.contracts])
        is_ours = sides[self.contract[deals]] == self.scoring.side
        return deals[is_ours], deals[~is_ours]


def play(run: Run, plans: Sequence[Plan], scoring: Scoring, progress: Progress) -> list[Played]:
    # Routing comes first, so that a deal with no branch is found before any solving. Every deal is
    # solved for every leaf, so that a changed condition solves nothing.
    routes = []
    for plan in plans:
        progress.advance(0)
        routes.append(route(plan, run, progress))
        for node, deals in routes[-1].items():
            for contract in contracts_in(node.contract) if node.contract else ():
                some = run.typical_deals(progress) if node is plan else run.array[deals[:1000]]
                check_declarer(contract, some, run)
    wanted = (one for leaf in leaves_of(plans) for one in _choices(leaf).needs)
    tricks, played = run.solved_tricks(wanted, progress), []
    for plan, reached in zip(plans, routes, strict=True):
        progress.advance(0)
        played.append(_played(plan, reached, tricks, scoring, progress))
    return played


def knows_the_cards(plans: Sequence[Plan]) -> bool:
    return not all(isinstance(leaf, Contract) for leaf in leaves_of(plans))


def at_table(run: Run, played: Sequence[Played], progress: Progress) -> list[Played]:
    """The same options, as experts would play and defend them."""
    wanted = (declared(end) for one in played for end in one.contracts if end.level)
    chances = {}
    for one, tricks in run.solved_tricks(wanted, progress).items():
        progress.advance(0)
        chances[one] = play_model().chances(run.array, *one, tricks)
    return [_at_table(one, chances) for one in played]


def _at_table(played: Played, chances: Mapping[Declared, AtLeast]) -> Played:
    at_least, made = np.zeros((len(played.tricks), 13), np.int16), np.zeros(len(played.tricks))
    for index, contract in enumerate(played.contracts):
        if contract.level:
            some = played.contract == index
            at_least[some] = chances[declared(contract)][some]
            made[some] = at_least[some, contract.tricks_needed - 1] / CERTAIN
    vul, side = played.scoring.vul, played.scoring.side
    scores = np.array([scores_by_tricks(one, vul, side) for one in played.contracts])
    prospects = Prospects(at_least, played.contract, scores, list(map(declared, played.contracts)))
    tricks = np.where(played.tricks < 0, -1, prospects.mean_tricks)
    return replace(
        played, tricks=tricks, made=made, scores=prospects.mean_scores, prospects=prospects
    )


def as_rivals(run: Run, played: Sequence[Played]) -> Rivals:
    possible_scores = [one.possible_scores(one.plan) for one in played]
    prospects = [one.prospects for one in played if one.prospects]
    estimator = table_estimator(run, "contracts") if prospects else run.estimator
    return Rivals(np.array([one.scores for one in played]), possible_scores, estimator, prospects)


def _choices(leaf: Leaf) -> Best | PerfectBidding:
    """A plain contract is the best of one."""
    return Best((leaf,), leaf.declarer.side) if isinstance(leaf, Contract) else leaf


def _played(
    plan: Plan,
    reached: dict[Plan, Indices],
    table: Mapping[Declared, Tricks],
    scoring: Scoring,
    progress: Progress,
) -> Played:
    size = len(reached[plan])
    played = Played(
        plan,
        reached,
        [],
        np.zeros(size, dtype=np.int32),
        np.full(size, -1, dtype=np.int8),
        np.zeros(size, dtype=np.bool_),
        np.zeros(size, dtype=np.int32),
        scoring,
        {},
    )
    for node in plan.nodes():
        if node.contract:
            leaf, deals = _choices(node.contract), reached[node]
            tricks = {one: table[one][deals] for one in leaf.needs}
            ends = leaf.reach(tricks, len(deals), scoring.vul, progress)
            _record(played, deals, ends, table)
            played.endings[node] = _endings(leaf, ends, tricks, scoring)
    return played


def _record(
    played: Played, deals: Indices, ends: Reached, table: Mapping[Declared, Tricks]
) -> None:
    vul, side = played.scoring.vul, played.scoring.side
    for index, contract in enumerate(ends.contracts):
        some = deals[ends.which == index]
        played.contract[some] = len(played.contracts)
        played.contracts.append(contract)
        if not contract.is_passed_out:
            played.tricks[some] = tricks = table[declared(contract)][some]
            played.made[some] = tricks >= contract.tricks_needed
            played.scores[some] = scores_by_tricks(contract, vul, side)[tricks]


def _endings(
    leaf: Best | PerfectBidding, ends: Reached, tricks: Mapping[Declared, Tricks], scoring: Scoring
) -> list[Ending]:
    endings = []
    for contract in ends.contracts:
        play = None if contract.is_passed_out else declared(contract)
        seen = tricks[play] if play else np.zeros(0, np.int8)
        scores = scores_by_tricks(contract, scoring.vul, scoring.side)
        endings.append(Ending(play, scores, contract.tricks_needed, seen))
    if isinstance(leaf, Best):
        return endings
    # Par may end anywhere, but never in a disaster: a trick either way from where it has ended.
    nearby = [-_PART_SCORE, _PART_SCORE]
    for index, ending in enumerate(endings):
        if ending.play:
            taken = ending.tricks_seen[ends.which == index]
            nearby += ending.scores[max(taken.min() - 1, 0) : taken.max() + 2].tolist()
    return anywhere_between(leaf, min(nearby), max(nearby))
