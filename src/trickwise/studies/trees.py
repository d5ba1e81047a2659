"""An option played out on the deals, node by node, and how such a tree is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.scoring import scores_by_tricks
from trickwise.counting.classes import Indices
from trickwise.studies.options import Plan
from trickwise.studies.statistics import mean
from trickwise.views import charts
from trickwise.views.figures import counted, percent, signed, with_error
from trickwise.views.report import Emphasis, Table

__all__ = ["TreeNode"]

TOO_TIGHT = (
    "No deal took this branch. Its condition may be too tight, or an earlier branch too loose."
)
TrickTable = Mapping[tuple[Strain, Seat], NDArray[np.int8]]


@dataclass(frozen=True)
class TreeNode:
    """A node that no deal reached has None for its figures. `make` is over the deals that were
    not passed out, and the `contribution`s of an option's leaves add up to its score."""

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

    def to_dict(self) -> dict[str, Any]:
        hint = None if self.deals else TOO_TIGHT
        return vars(self) | {
            "hint": hint,
            "branches": [branch.to_dict() for branch in self.branches],
        }


@dataclass(frozen=True)
class Played:
    """What one option comes to on each deal."""

    plan: Plan
    reached: dict[Plan, Indices]
    contracts: list[Contract]
    contract: NDArray[np.int32]  # an index into `contracts`
    tricks: NDArray[np.int8]  # -1 where it is passed out
    made: NDArray[np.bool_]
    scores: NDArray[np.int32]

    def outcome(self, deal: int) -> list[str]:
        """The option, its contract, the tricks and the score on one deal."""
        tricks = str(self.tricks[deal]) if self.tricks[deal] >= 0 else ""
        contract = self.contracts[self.contract[deal]]
        return [self.plan.label, str(contract), tricks, signed(int(self.scores[deal]), 0)]

    def tree(self, node: Plan | None = None, parent_deals: int = 0) -> TreeNode:
        node = node or self.plan
        deals, total = self.reached[node], len(self.scores)
        scores, was_played = self.scores[deals], self.tricks[deals] >= 0
        score = mean(scores) if len(deals) else None
        return TreeNode(
            label=node.label,
            english=node.condition.english if node.condition else None,
            contract=str(node.contract) if node.contract else None,
            deals=len(deals),
            share_of_parent=1.0 if node is self.plan else len(deals) / max(parent_deals, 1),
            share=len(deals) / total,
            score=score.value if score else None,
            score_se=score.error if score else None,
            make=float(self.made[deals][was_played].mean()) if was_played.any() else None,
            contribution=float(scores.sum(dtype=np.int64) / total),
            branches=tuple(self.tree(branch, len(deals)) for branch in node.branches),
        )


def play(
    plan: Plan, reached: dict[Plan, Indices], table: TrickTable, vul: Vul, side: Side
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
            played.tricks[deals] = tricks = table[contract.strain, contract.declarer][deals]
            played.made[deals] = tricks >= contract.tricks_needed
            played.scores[deals] = scores_by_tricks(contract, vul, side)[tricks]
    return played


def _caption(node: TreeNode) -> str:
    return (
        f"{node.label} → {node.contract}" if node.contract not in (None, node.label) else node.label
    )


def _indented(node: TreeNode, first: str = "", rest: str = "") -> Iterator[tuple[str, TreeNode]]:
    yield first + _caption(node), node
    for index, branch in enumerate(node.branches, 1):
        last = index == len(node.branches)
        yield from _indented(
            branch, rest + ("└ " if last else "├ "), rest + ("  " if last else "│ ")
        )


def tree_table(trees: Sequence[TreeNode]) -> Table:
    lines = [line for tree in trees for line in _indented(tree)]
    emphasis: dict[int, Emphasis] = {}
    rows = []
    for index, (caption, node) in enumerate(lines):
        if any(node is tree for tree in trees):
            emphasis[index] = "strong"
        if node.score is None:
            emphasis[index] = "faint"
            rows.append([caption, "none", *[""] * 5])
            continue
        make = "" if node.make is None else percent(node.make)
        shares = [percent(node.share_of_parent), percent(node.share)]
        rows.append(
            [
                caption,
                f"{node.deals:,}",
                *shares,
                with_error(node.score, node.score_se, 0),
                make,
                signed(node.contribution, 1),
            ]
        )
    columns = ["", "Deals", "Of parent", "Of all", "Score", "Makes", "Contributes"]
    note = f"none: {TOO_TIGHT}" if "faint" in emphasis.values() else ""
    return Table("The trees, as walked", columns, rows, emphasis=emphasis, note=note)


def tree_chart(trees: Sequence[TreeNode], title: str) -> charts.Chart:
    flows: list[charts.Flow] = []

    def add(node: TreeNode, label: str, parent: int | None, colour: int) -> int:
        assert node.score is not None
        make = "" if node.make is None else f", makes {percent(node.make)}"
        detail = (
            f"{counted(node.deals, 'deal')}, score {with_error(node.score, node.score_se, 0)}{make}"
        )
        flows.append(charts.Flow(label, parent, node.deals, detail, colour))
        return len(flows) - 1

    def add_branches(node: TreeNode, parent: int, colour: int) -> None:
        for branch in filter(lambda branch: branch.deals, node.branches):
            add_branches(
                branch,
                add(branch, f"{_caption(branch)} ({percent(branch.share, 0)})", parent, colour),
                colour,
            )

    for colour, tree in enumerate(trees):
        root = add(tree, f"{tree.label} {signed(tree.score or 0, 0)}", None, colour)
        if tree.contract:
            add(tree, tree.contract, root, colour)
        add_branches(tree, root, colour)
    return charts.ribbons(title, flows)
