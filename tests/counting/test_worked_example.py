"""The numbers in the architecture page's example: how often South holds a strong notrump."""

from itertools import combinations
from math import comb
from unittest.mock import patch

import trickwise as tw
from trickwise.counting import counter

SOUTH = 2


def holdings(length, points):
    return sum(sum(cards) == points for cards in combinations([4, 3, 2, 1] + [0] * 9, length))


def test_the_worked_example_is_true():
    with patch.object(counter, "join", wraps=counter.join) as join:
        answer = tw.probability(tw.Setting(south="bm15M17"))
    _, suits, halves, majors, minors, _ = join.call_args.args

    spades = suits.tables[0]
    assert spades.matrix.shape == (4, 11)
    assert spades.matrix.tolist() == [
        [holdings(length, points) for points in range(11)] for length in (5, 4, 3, 2)
    ]
    assert spades.matrix[1, 4] == 120 == comb(9, 3) + comb(9, 2)  # Axxx and KJxx

    assert (len(halves.majors.splits[0]), halves.majors.size) == (12, 6)
    assert majors.layouts.shape == minors.layouts.shape == (6, 18)
    three_three = halves.majors.lengths[:, SOUTH].tolist().index([3, 3])
    assert majors.layouts[three_three, 0] == 7056 == comb(9, 3) ** 2
    assert sum(len(pairs) for pairs, _ in halves.pairs()) == 8

    assert (answer.count, answer.total) == (30_897_212_184, comb(52, 13))
