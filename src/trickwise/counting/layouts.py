"""The ways to lay out one suit, with those that a condition cannot tell apart in one row.

Ranks that no table tells apart form a block, such as the ten to the two for points. The groups
take their cards in turn, so many from each block. A rank is tracked only until the last group that
cares about it has taken its turn, so one fussy seat does not multiply the rows by 4¹³.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import EVERY_HOLDING, FULL_SUIT, Holdings
from trickwise.conditions.formula import Values
from trickwise.counting.box import Mask
from trickwise.counting.budget import TooHard
from trickwise.counting.classes import Indices, Weights, spread

Blocks = tuple[int, ...]  # holdings that share out the 13 ranks
CHOOSE = np.array([[comb(n, k) for k in range(14)] for n in range(14)], dtype=np.float64)


@dataclass(frozen=True)
class Layouts:
    holdings: Holdings  # (rows, 4): one layout of the row, by seat
    weights: Weights  # (rows,): how many layouts the row stands for
    turns: tuple[tuple[int, Blocks], ...]  # each seat in turn, with the blocks that it takes from

    def only(self, rows: Indices) -> "Layouts":
        return Layouts(self.holdings.take(rows, axis=0), self.weights[rows], self.turns)


def lay_out(tables: dict[int, list[Values]], allowed: dict[int, Mask], most_rows: int) -> Layouts:
    """`tables` has, for the first seat of each group, every table that will be asked of its
    holding. `allowed` limits the holdings of some seats."""
    needs = {
        seat: _refined([_blocks_of(table.astype(np.int32).tobytes()) for table in asked])
        for seat, asked in tables.items()
    }
    allowed = _without_others_cards(allowed, list(tables))
    for seat, mask in allowed.items():
        needs[seat] = _refined([needs[seat], _blocks_of(mask.astype(np.int32).tobytes())])
    order = sorted(tables, key=lambda seat: -len(needs[seat]))
    turns = tuple(
        (seat, _refined([needs[later] for later in order[turn:]]))
        for turn, seat in enumerate(order)
    )
    limits = tuple(allowed[seat].tobytes() if seat in allowed else None for seat in order)
    return _lay_out(turns, limits, most_rows)


def _without_others_cards(allowed: dict[int, Mask], seats: Sequence[int]) -> dict[int, Mask]:
    certain = {seat: np.bitwise_and.reduce(EVERY_HOLDING[mask]) for seat, mask in allowed.items()}
    narrowed = dict(allowed)
    for owner, cards in certain.items():
        for seat in seats if cards > 0 else ():
            if seat != owner and seat in allowed:
                narrowed[seat] = narrowed[seat] & (EVERY_HOLDING & cards == 0)
    return narrowed


@lru_cache(maxsize=4)  # the four suits are often alike
def _lay_out(
    turns: tuple[tuple[int, Blocks], ...], limits: tuple[bytes | None, ...], most_rows: int
) -> Layouts:
    holdings = np.zeros((1, 4), dtype=np.uint16)
    left, weights = np.array([FULL_SUIT], dtype=np.uint16), np.ones(1)
    for turn, ((seat, blocks), limit) in enumerate(zip(turns, limits, strict=True)):
        options = None if limit is None else np.flatnonzero(np.frombuffer(limit, dtype=np.bool_))
        is_last = turn == len(turns) - 1
        decided = 0
        for block in (FULL_SUIT,) if is_last else blocks:
            if is_last:
                holdings[:, seat] = left
            else:
                size = np.bitwise_count(left & block).astype(np.intp)
                if size.sum() + len(size) > most_rows:
                    raise TooHard
                rows, count = spread(size + 1)
                taken = _lowest_cards()[(left & block)[rows], count]
                holdings, left = holdings.take(rows, axis=0), left[rows] ^ taken
                holdings[:, seat] |= taken
                weights = weights[rows] * CHOOSE[size[rows], count]
            decided |= block
            if options is not None:
                viable = np.zeros(FULL_SUIT + 1, dtype=np.bool_)
                viable[options & decided] = True
                rows = np.flatnonzero(viable[holdings[:, seat]])
                holdings, left, weights = holdings.take(rows, axis=0), left[rows], weights[rows]
    return Layouts(holdings, weights, turns)


@cache
def _lowest_cards() -> Holdings:
    """`(8192, 14)`: the lowest so many cards of each holding."""
    table = np.zeros((FULL_SUIT + 1, 14), dtype=np.uint16)
    for count in range(13):
        rest = EVERY_HOLDING ^ table[:, count]
        table[:, count + 1] = table[:, count] | (rest & -rest)
    return table


@lru_cache(maxsize=256)
def _blocks_of(table_bytes: bytes) -> Blocks:
    """Two ranks share a block if swapping them never changes the table."""
    table = np.frombuffer(table_bytes, dtype=np.int32)
    blocks: list[int] = []
    for card in (1 << rank for rank in range(13)):
        for index, block in enumerate(blocks):
            one, other = _swapped(card, block & -block)
            if np.array_equal(table.take(one), table.take(other)):
                blocks[index] |= card
                break
        else:
            blocks.append(card)
    return tuple(blocks)


@cache
def _swapped(card: int, other: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    holdings = np.flatnonzero(EVERY_HOLDING & (card | other) == card)
    return holdings, holdings ^ (card | other)


def _refined(partitions: Sequence[Blocks]) -> Blocks:
    blocks = {FULL_SUIT}
    for partition in set(partitions):
        blocks = {ours & theirs for ours in blocks for theirs in partition} - {0}
    return tuple(sorted(blocks, reverse=True))
