"""Trees as a table and as ribbons."""

from collections.abc import Iterator, Sequence

from trickwise.studies.contracts.trees import TOO_TIGHT, TreeNode
from trickwise.views import charts
from trickwise.views.figures import counted, percent, percent_with_error, signed, with_error
from trickwise.views.report import Cell, Emphasis, Table

_MOST_ENDINGS = 6


def _caption(node: TreeNode) -> str:
    return (
        f"{node.label} → {node.contract}" if node.contract not in (None, node.label) else node.label
    )


def _makes(node: TreeNode) -> str:
    """Where both sides declare, the nodes under it have each side's rate."""
    if node.make is None or node.their_make is not None:
        return ""
    return percent(node.make) + f" of {node.played:,}" * (node.played < node.deals)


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
    rows: list[list[Cell]] = []
    for index, (caption, node) in enumerate(lines):
        if any(node is tree for tree in trees):
            emphasis[index] = "strong"
        if node.score is None:
            emphasis[index] = "faint"
            rows.append([caption, "none", *[""] * 5])
            continue
        shares = [percent(node.share_of_parent), percent(node.share)]
        rows.append(
            [
                caption,
                f"{node.deals:,}",
                *shares,
                with_error(node.score, node.score_se, 0),
                _makes(node),
                signed(node.contribution, 1),
            ]
        )
    columns = ["", "Deals", "Of parent", "Of all", "Score", "Makes", "Contributes"]
    note = f"none: {TOO_TIGHT}" if "faint" in emphasis.values() else ""
    return Table("trees", "The trees, as walked", columns, rows, emphasis=emphasis, note=note)


def endings_tables(trees: Sequence[TreeNode]) -> Iterator[Table]:
    """Where the leaves that depend on the deal end, if there are any."""
    rows: list[list[Cell]] = []
    for node in (node for tree in trees for _, node in _indented(tree)):
        for place, one in enumerate(node.ends_in[:_MOST_ENDINGS]):
            name = "" if place else _caption(node)
            rows.append([name, one.contract, percent_with_error(one.share, one.share_se)])
        if others := node.ends_in[_MOST_ENDINGS:]:
            rows.append(["", counted(len(others), "other"), percent(sum(o.share for o in others))])
    if rows:
        yield Table("endings", "Where they end", ["", "Contract", "Deals"], rows, labels=2)


def tree_chart(trees: Sequence[TreeNode], title: str) -> charts.Chart:
    flows: list[charts.Flow] = []

    def add(node: TreeNode, label: str, parent: int | None, colour: int) -> int:
        assert node.score is not None
        make = _makes(node) and f", makes {_makes(node)}"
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
