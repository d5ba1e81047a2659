"""Grouping the equal rows of a table, and adding them up without rounding."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]  # only 32 bits in a browser: anything that can outgrow an array is int64
Weights = NDArray[np.float64]
BigIntegers = NDArray[np.object_]

_EXACT_BITS = 53  # a float holds every whole number up to here
_SMALL_TABLE = 1 << 16  # up to here, marking the codes in use is always quicker than sorting


def classify(columns: Iterable[NDArray[Any]], rows: int) -> tuple[Indices, Indices]:
    """Each row's class, numbered in order of the columns' values, and one row of each class."""
    code, size = np.zeros(rows, dtype=np.int64), 1
    for column in columns if rows else ():
        digits, span = _from_zero(column)
        if size * span > max(4 * rows, _SMALL_TABLE):
            classes, size = _renumbered(code, size)
            code = classes.astype(np.int64, copy=False)
        code = code * span + digits
        size *= span
    classes, size = _renumbered(code, size)
    examples = np.empty(size, dtype=np.intp)
    examples[classes] = np.arange(rows)
    return classes, examples


def _from_zero(column: NDArray[Any]) -> tuple[NDArray[np.int64], int]:
    """Numbers in the column's order, and a limit on them that fits in 32 bits."""
    least, most = int(column.min()), int(column.max())
    if max(-least, most) >= 1 << 31:
        distinct, ranks = np.unique(column, return_inverse=True)
        return ranks.astype(np.int64, copy=False), len(distinct)
    return column.astype(np.int64, copy=False) - least, most - least + 1


def _renumbered(code: NDArray[np.int64], size: int) -> tuple[Indices, int]:
    if size > max(16 * len(code), _SMALL_TABLE):
        distinct, renumbered = np.unique(code, return_inverse=True)
        return renumbered, len(distinct)
    places = code.astype(np.intp, copy=False)
    used = np.zeros(size, dtype=np.bool_)
    used[places] = True
    return (np.cumsum(used) - 1).take(places), int(used.sum())


def sort_classes(classes: Indices, count: int) -> tuple[Indices, Indices]:
    """The rows in order of class, and the `count + 1` places where the classes start and end."""
    small = classes.astype(np.uint16) if count <= 1 << 16 else classes  # sorts by radix
    ends = np.cumsum(np.bincount(classes, minlength=count))
    return np.argsort(small, kind="stable"), np.concatenate([[0], ends])


def weigh(classes: Indices, weights: Weights, count: int) -> Weights:
    """The total weight in each class."""
    return np.asarray(np.bincount(classes, weights, count), dtype=np.float64)


def spread(counts: Indices) -> tuple[Indices, Indices]:
    """Row i `counts[i]` times over, and beside each copy its number from 0."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]


def one_blas_thread() -> AbstractContextManager[object]:
    """BLAS threads wait for each other by spinning, which is ten times slower on busy cores."""
    if (blas := _blas()) is None:
        return nullcontext()
    limit: AbstractContextManager[object] = blas.limit(limits=1, user_api="blas")
    return limit


@cache
def _blas() -> Any:
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:  # a host with no threads
        return None
    return ThreadpoolController()


def exact_products(left: Weights, right: Weights) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """`left.T @ right` for whole numbers, as pieces to be shifted up and added.

    The product can need 96 bits. Cut into short enough digits, it still runs through BLAS with no
    rounding at all.
    """
    room = _EXACT_BITS - len(left).bit_length()
    bits = [int(side.max()).bit_length() for side in (left, right)]
    left_bits = max(min(bits[0], max(room // 2, room - bits[1])), 1)
    right_digits = list(_digits(right, bits[1], room - left_bits))
    for left_shift, left_digit in _digits(left, bits[0], left_bits):
        for right_shift, right_digit in right_digits:
            yield left_shift + right_shift, (left_digit.T @ right_digit).astype(np.int64)


def exact_dot(left: Weights, right: Weights) -> int:
    return sum(
        int(part.item()) << shift for shift, part in exact_products(left[:, None], right[:, None])
    )


def _digits(values: Weights, bits: int, width: int) -> Iterator[tuple[int, Weights]]:
    if bits <= width:
        yield 0, values
        return
    whole = values.astype(np.int64)
    for shift in range(0, bits, width):
        yield shift, (whole >> shift & (1 << width) - 1).astype(np.float64)


def exact_sums(values: NDArray[np.int64], starts: Indices) -> BigIntegers:
    """The sum of each run of `values`, however far it passes 64 bits."""
    high, low = (np.add.reduceat(half, starts) for half in (values >> 27, values & (1 << 27) - 1))
    return np.asarray((high.astype(object) << 27) + low.astype(object))


def exact_run_dots(left: Weights, right: Weights, starts: Indices) -> BigIntegers:
    """The sum of each run of `left * right`."""
    totals = np.zeros(len(starts), dtype=object)
    right_digits = [
        (shift, digit.astype(np.int64)) for shift, digit in _digits(right, _EXACT_BITS, 27)
    ]
    for left_shift, left_digit in _digits(left, _EXACT_BITS, 27):
        for right_shift, right_digit in right_digits:
            totals += (
                exact_sums(left_digit.astype(np.int64) * right_digit, starts)
                << left_shift + right_shift
            )
    return totals
