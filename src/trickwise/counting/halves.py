"""Choosing a split for each suit so that every seat has an allowed shape.

There are 37 million choices in all. So ♠♥ and ♦♣ are each paired first, halves that the rest
of the pack completes alike are merged into a class, and classes meet only where their lengths make
up whole hands.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import OF_LENGTH, Holdings
from trickwise.cards.shapes import SHAPES
from trickwise.conditions.formula import Formula, Values
from trickwise.counting import costs
from trickwise.counting.box import Box, Mask
from trickwise.counting.budget import Budget
from trickwise.counting.classes import Indices, classify, sort_classes, spread
from trickwise.counting.groups import Groups
from trickwise.counting.suits import NoDeals, SuitTable, share


@dataclass(frozen=True)
class Half:
    """Two suits. A member is a split of each, and the members are in order of class."""

    splits: tuple[Indices, Indices]  # (members,) twice: rows of the two suits' `lengths`
    starts: Indices  # (classes + 1,)
    lengths: NDArray[np.intp]  # (classes, 4, 2): one member's lengths, by seat and suit

    @property
    def size(self) -> int:
        return len(self.lengths)

    @property
    def member_classes(self) -> Indices:
        return np.repeat(np.arange(self.size), np.diff(self.starts))


@dataclass(frozen=True)
class Halves:
    majors: Half
    minors: Half
    # For each seat that is held to some shapes: whether these major and minor lengths make one.
    fits: dict[int, Mask]
    # For each class of majors, the run of `by_cards` that brings every group its remaining cards.
    first: Indices
    count: Indices
    by_cards: Indices

    @property
    def most_pairs(self) -> int:
        return int(self.count.sum())

    def pairs(self) -> Iterator[tuple[Indices, Indices]]:
        """The classes that make allowed deals together, in order of majors, a piece at a time."""
        piece = np.cumsum(self.count) // costs.PAIRS_AT_ONCE
        for some in np.split(np.arange(self.majors.size), np.flatnonzero(np.diff(piece)) + 1):
            rows, step = spread(self.count[some])
            majors = some[rows]
            minors = self.by_cards[self.first[majors] + step]
            for seat, fits in self.fits.items():
                ours, theirs = (
                    _pair_code(half.lengths[:, seat]) for half in (self.majors, self.minors)
                )
                allowed = np.flatnonzero(fits[ours[majors], theirs[minors]])
                majors, minors = majors[allowed], minors[allowed]
            if len(majors):
                yield majors, minors

    def examples(self, majors: Indices, minors: Indices) -> Holdings:
        """`(n, 4, 4)`: holdings with the lengths of each pair. They are not real deals."""
        deals = np.empty((len(majors), 4, 4), dtype=np.uint16)
        deals[:, :, :2] = OF_LENGTH[self.majors.lengths].take(majors, axis=0)
        deals[:, :, 2:] = OF_LENGTH[self.minors.lengths].take(minors, axis=0)
        return deals


def _pair_code(lengths: Values) -> Values:
    return np.asarray(lengths[:, 0] * 14 + lengths[:, 1])


def halve(
    box: Box,
    groups: Groups,
    suits: Sequence[SuitTable],
    budget: Budget,
    asked: Mapping[int, Sequence[Values]] = {},
    length_sums: Sequence[Formula] = (),
) -> Halves:
    """Merged halves agree on each seat's `asked` shape tables, and on each of `length_sums`."""
    # (2, 196) by seat: the class of its two lengths in each half, or -1 if they are ruled out
    seat_classes: dict[int, Indices] = {}
    fits = {}
    for group in groups:
        seat = group[0]
        if box.shapes[seat].all() and not asked.get(seat):
            cards = np.add.outer(np.arange(14), np.arange(14)).ravel()
            seat_classes[seat] = np.tile(np.where(cards <= 13 * len(group), cards, -1), (2, 1))
        else:
            kinds = np.full((196, 196), -1, dtype=np.int16)
            kind = np.where(box.shapes[seat], classify(asked.get(seat, ()), len(SHAPES))[0], -1)
            kinds[_pair_code(SHAPES[:, :2]), _pair_code(SHAPES[:, 2:])] = kind
            seat_classes[seat] = np.array([_row_classes(kinds), _row_classes(kinds.T)])
            fits[seat] = kinds >= 0

    majors, minors = (
        _half(
            suits,
            side,
            {seat: both[side] for seat, both in seat_classes.items()},
            length_sums,
            budget,
        )
        for side in (0, 1)
    )
    hands = np.zeros(4, dtype=np.intp)
    hands[[group[0] for group in groups]] = [13 * len(group) for group in groups]
    digits = [40**3, 40**2, 40, 1]  # each seat's number of cards, packed into one number
    brought = minors.lengths.sum(axis=2) @ digits
    lacking = (hands - majors.lengths.sum(axis=2)) @ digits
    by_cards = np.argsort(brought, kind="stable")
    first, last = (np.searchsorted(brought[by_cards], lacking, side) for side in ("left", "right"))
    return Halves(majors, minors, fits, first, last - first, by_cards)


def _row_classes(kinds: NDArray[np.int16]) -> list[int]:
    numbers = {np.full(196, -1, dtype=np.int16).tobytes(): -1}
    return [numbers.setdefault(row.tobytes(), len(numbers) - 1) for row in kinds]


def _half(
    suits: Sequence[SuitTable],
    side: int,
    seat_classes: Mapping[int, Indices],
    length_sums: Sequence[Formula],
    budget: Budget,
) -> Half:
    upper, lower = suits[2 * side].lengths, suits[2 * side + 1].lengths
    budget.spend(costs.pairing_splits(len(upper) * len(lower), len(length_sums)))
    grids = [
        by_lengths.astype(np.int16).reshape(14, 14)[upper[:, seat]][:, lower[:, seat]].ravel()
        for seat, by_lengths in seat_classes.items()
    ]
    members = np.flatnonzero(np.minimum.reduce(grids) >= 0)
    if not len(members):
        raise NoDeals
    one, two = np.divmod(members, len(lower))
    columns: list[Values] = [grid.take(members) for grid in grids]
    for total in length_sums:
        shares = [
            share(total, 2 * side + i, OF_LENGTH[lengths])
            for i, lengths in enumerate((upper, lower))
        ]
        columns.append(shares[0][one] + shares[1][two])
    classes, examples = classify(columns, len(members))
    order, starts = sort_classes(classes, len(examples))
    return Half(
        (one[order], two[order]),
        starts,
        np.stack([upper[one[examples]], lower[two[examples]]], axis=2),
    )
