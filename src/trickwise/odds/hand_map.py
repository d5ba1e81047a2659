"""Exact tables from a Python function of the hand, for questions that no language covers.

Hands with the same lengths and the same AKQJ holdings are one case, weighted by the ways to fill
in the small cards. That leaves under six million cases, taken one shape at a time.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import HCP, holding_text
from trickwise.cards.names import JACK
from trickwise.cards.shapes import SHAPES
from trickwise.counting.classes import Weights, classify, weigh
from trickwise.errors import InputError
from trickwise.odds.distribution import Distribution, Layout, exact_cell

_HANDS = comb(52, 13)
_NAMES = [holding_text(honours << JACK) for honours in range(16)]
_POINTS = HCP[np.arange(16) << JACK]
# For each length: the AKQJ holdings that it can have, and the ways to fill each up.
_HONOURS = [[h for h in range(16) if 0 <= length - h.bit_count() <= 9] for length in range(14)]
_WAYS = [
    np.array([comb(9, length - h.bit_count()) for h in _HONOURS[length]], dtype=np.float64)
    for length in range(14)
]

_Place = tuple[Any, Any]


def hand_map(key: Callable[..., Any], *, vectorised: bool = False) -> Distribution:
    """The exact table of `key(lengths, honours, points)` over all hands.

    `lengths` has the four suit lengths and `honours` the four AKQJ holdings, such as "AQ", in the
    order ♠ ♥ ♦ ♣. `key` returns a row, or a row and a column, or None to leave the hand out.

    With `vectorised`, `key` gets many hands at once: `lengths` and `honours` are `(4, n)` arrays,
    an honour holding being the sum of A 8, K 4, Q 2 and J 1. It returns `rows`, `(rows, cols)` or
    `(rows, cols, keep)`, where `cols` may be None and `keep` is false for a hand to leave out.
    """
    counts: Counter[_Place] = Counter()
    for shape in SHAPES.tolist():
        ways = reduce(np.multiply.outer, (_WAYS[length] for length in shape)).ravel()
        points = reduce(np.add.outer, (_POINTS[_HONOURS[length]] for length in shape)).ravel()
        for place, count in (_at_once if vectorised else _one_by_one)(
            key, tuple(shape), points, ways
        ):
            counts[place] += int(count)
    if not counts:
        raise InputError("The key leaves out every hand, so this table is impossible.", "key")
    if len({col is None for _, col in counts}) > 1:
        raise InputError("The key gives a column for some hands and not for others.", "key")

    total = counts.total()
    places = sorted(counts, key=lambda place: (_order(place[0]), _order(place[1])))
    cols = sorted({col for _, col in places if col is not None}, key=_order)
    cells = tuple(exact_cell(*place, counts[place], total, _HANDS) for place in places)
    layout = Layout(notes=[f"Exact, over {total:,} hands."], col_order=cols)
    across = "column" if cols else None
    return Distribution(title="Hand map", rows="Row", cols=across, cells=cells, layout=layout)


def _order(label: Any) -> tuple[bool, Any]:
    return (False, label) if isinstance(label, int | float) else (True, str(label))


def _one_by_one(
    key: Callable[..., Any], shape: tuple[int, ...], points: NDArray[np.int32], ways: Weights
) -> Iterator[tuple[_Place, float]]:
    counts: dict[Any, float] = {}
    honours = product(*([_NAMES[holding] for holding in _HONOURS[length]] for length in shape))
    for holdings, hcp, count in zip(honours, points.tolist(), ways.tolist(), strict=True):
        if (place := key(shape, holdings, hcp)) is not None:
            counts[place] = counts.get(place, 0) + count
    for place, count in counts.items():
        if isinstance(place, tuple) and len(place) != 2:
            raise InputError(
                f"The key must return a row, a row and a column, or None, not {place!r}.", "key"
            )
        row, col = place if isinstance(place, tuple) else (place, None)
        yield (_plain(row), _plain(col)), count


def _plain(label: Any) -> Any:
    return label.item() if isinstance(label, np.generic) else label


def _at_once(
    key: Callable[..., Any], shape: tuple[int, ...], points: NDArray[np.int32], ways: Weights
) -> Iterator[tuple[_Place, float]]:
    size = len(ways)
    honours = np.empty((4, *(len(_HONOURS[length]) for length in shape)), dtype=np.int32)
    for suit, axis in enumerate(np.ix_(*(_HONOURS[length] for length in shape))):
        honours[suit] = axis
    lengths = np.broadcast_to(np.array(shape, dtype=np.int32)[:, None], (4, size))
    answer = key(lengths, honours.reshape(4, size), points)
    if answer is None:
        return
    rows, cols, keep = (*(answer if isinstance(answer, tuple) else [answer]), None, None)[:3]
    try:
        kept = slice(None) if keep is None else np.flatnonzero(np.broadcast_to(keep, size))
        axes = [np.broadcast_to(axis, size)[kept] for axis in (rows, cols) if axis is not None]
    except ValueError:
        raise InputError("A vectorised key must return one value for each hand.", "key") from None
    codes = (a if a.dtype.kind in "biu" else np.unique(a, return_inverse=True)[1] for a in axes)
    classes, examples = classify(codes, len(axes[0]))
    labels = [axis[examples].tolist() for axis in axes] + [[None] * len(examples)]
    yield from zip(
        zip(*labels[:2], strict=True),
        weigh(classes, ways[kept], len(examples)).tolist(),
        strict=True,
    )
