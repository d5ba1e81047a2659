"""Seats that a condition cannot tell apart are counted and dealt as one large hand.

That covers the seats that it never mentions, and a partnership of which it knows only totals. The
group's cards are all shown in its first seat, where every formula still gives the right value.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import factorial

import numpy as np

from trickwise.cards.holdings import card_points
from trickwise.conditions.formula import ByHolding, Formula, Shape
from trickwise.conditions.tree import bottom_up
from trickwise.counting.box import Box

Groups = tuple[tuple[int, ...], ...]

ALL_DEALS = factorial(52) // factorial(13) ** 4


def outcomes(groups: Groups) -> int:
    """The number of ways to share the pack among the groups."""
    ways = factorial(52)
    for group in groups:
        ways //= factorial(13 * len(group))
    return ways


def group_seats(box: Box, formulas: Sequence[Formula]) -> Groups:
    roots = [*box.bounds, *formulas]
    singled_out = {seat for seat, _ in box.holdings}
    singled_out |= {seat for seat in range(4) if not box.shapes[seat].all()}
    singled_out |= {root.seat for root in roots if isinstance(root, ByHolding | Shape)}
    roles: dict[int, set[object]] = defaultdict(set)
    for parent in bottom_up(roots, lambda formula: formula.operands):
        for part in parent.operands:
            if parent.kind == "+" and isinstance(part, ByHolding) and _counts_card_by_card(part):
                roles[part.seat].add((parent, part.suit, part.table_key))
            elif isinstance(part, ByHolding | Shape):
                singled_out.add(part.seat)

    groups: dict[object, list[int]] = defaultdict(list)
    for seat in range(4):
        groups[seat if seat in singled_out else frozenset(roles[seat])].append(seat)
    return tuple(map(tuple, groups.values()))


def _counts_card_by_card(part: ByHolding) -> bool:
    return np.array_equal(part.table, card_points(part.table[1 << np.arange(12, -1, -1)].tolist()))
