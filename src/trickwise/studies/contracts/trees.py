"""An option's figures, node by node."""

from dataclasses import dataclass

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.records.record import Record
from trickwise.simulation.plans import Plan
from trickwise.simulation.playing import Played
from trickwise.simulation.statistics.means import Estimator

TOO_TIGHT = (
    "No deal took this branch. Its condition may be too tight, or an earlier branch too loose."
)


@dataclass(frozen=True)
class ContractShare:
    contract: str
    share: float
    share_se: float | None


class TreeNode(Record):
    """A node that no deal reached has a `hint`, and None for its figures. `make` is over the deals
    that were `played`, and not passed out. Where both sides declare, those are for the side whose
    scores are shown, and `their_…` for the other. The `contribution`s of the leaves add up to the
    score. A leaf that depends on the deal has the contracts that it `ends_in`, the commonest
    first."""

    label: str
    english: str | None
    contract: str | None
    deals: int
    share_of_parent: float
    share: float
    score: float | None
    score_se: float | None
    make: float | None
    contribution: float
    branches: tuple["TreeNode", ...]
    their_make: float | None
    played: int
    their_played: int
    hint: str | None
    ends_in: tuple[ContractShare, ...]


def tree_of(played: Played, node: Plan, parent_deals: int, estimator: Estimator) -> TreeNode:
    deals, total = played.reached[node], len(played.scores)
    scores = played.scores[deals]
    score = estimator.mean(scores, played.possible_scores(node).span) if len(deals) else None
    ours, theirs = sides = played.by_side(node)
    make, their_make = (float(played.made[some].mean()) if len(some) else None for some in sides)
    return TreeNode(
        label=node.label,
        english=node.condition.english if node.condition else None,
        contract=str(node.contract) if node.contract else None,
        deals=len(deals),
        share_of_parent=len(deals) / max(parent_deals, 1),
        share=len(deals) / total,
        score=score.value if score else None,
        score_se=score.error if score else None,
        make=make,
        contribution=float(scores.sum(dtype=np.float64) / total),
        branches=tuple(tree_of(played, branch, len(deals), estimator) for branch in node.branches),
        their_make=their_make,
        played=len(ours),
        their_played=len(theirs),
        hint=None if len(deals) else TOO_TIGHT,
        ends_in=_ends_in(played, node, estimator),
    )


def _ends_in(played: Played, node: Plan, estimator: Estimator) -> tuple[ContractShare, ...]:
    if node.contract is None or isinstance(node.contract, Contract):
        return ()
    ends = played.contract[played.reached[node]]
    shares = [
        ContractShare(str(played.contracts[index]), *estimator.rate(ends == index))
        for index in np.unique(ends).tolist()
    ]
    return tuple(sorted(shares, key=lambda one: -one.share))
