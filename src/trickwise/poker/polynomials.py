"""Counting by size: entry k of a list is the number of ways to take k cards.

Independent choices multiply as polynomials do. Python integers keep the products exact.
"""

from collections.abc import Iterator, Sequence
from math import comb


def product(left: Sequence[int], right: Sequence[int], most: int) -> list[int]:
    """The ways to make both choices, for every total from 0 to `most`."""
    ways = [0] * (most + 1)
    for taken, first in enumerate(left[: most + 1]):
        if first:
            for total, second in enumerate(right[: most + 1 - taken], taken):
                ways[total] += first * second
    return ways


def at_least_one(cards: int) -> list[int]:
    """The ways to take some of `cards` cards."""
    return [0, *(comb(cards, taken) for taken in range(1, cards + 1))]


def shapes(size: int, parts: int, cap: int) -> Iterator[tuple[int, ...]]:
    """The ways to write `size` as at most `parts` falling numbers from 1 to `cap`."""
    if size == 0:
        yield ()
        return
    for first in range(min(size, cap), 0, -1):
        if first * parts < size:
            return
        for rest in shapes(size - first, parts - 1, first):
            yield (first, *rest)


def shape_text(shape: Sequence[int]) -> str:
    return "-".join(map(str, shape))
