"""Exact counts, in process, with every table made afresh. icepool is the peer."""

import resource
from collections.abc import Callable
from fractions import Fraction

import icepool

import trickwise as tw
from benchmarks.measure import RARE, duration, header, row, timed
from trickwise.conditions import algebra, compiling
from trickwise.counting import layouts


def forget_tables() -> None:
    for kept in (
        algebra._folded,
        algebra.within,
        compiling._measure,
        layouts._lay_out,
        layouts._blocks_of,
    ):
        kept.cache_clear()


def afresh(call: Callable[[], object], repeats: int = 5) -> str:
    def run() -> None:
        forget_tables()
        call()

    return duration(timed(run, repeats))


class _PatternAndPoints(icepool.MultisetEvaluator):
    """Cards come as (suit, points), in order of suit."""

    def initial_state(self, *_: object) -> tuple[tuple[int, ...], int, int]:
        return (), 0, 0

    def next_state(self, state: tuple, order: object, card: tuple[int, int], count: int) -> tuple:
        finished, length, points = state
        length, points = length + count, points + count * card[1]
        if card[1] == (4 if order == icepool.Order.Ascending else 0):
            return tuple(sorted((*finished, length))), 0, points
        return finished, length, points


def _by_icepool() -> icepool.Die:
    deck = icepool.Deck(
        {(suit, points): 1 if points else 9 for suit in range(4) for points in range(5)}
    )
    return _PatternAndPoints().evaluate(deck.deal(13))


def main() -> None:
    table, theirs = tw.distribution("pattern", "hcp"), _by_icepool()
    assert table["4432", 12] == Fraction(theirs.probability(((2, 3, 4, 4), 0, 12)))
    header("Measure", "Trickwise", "icepool", "Target")
    row(
        "Pattern × points",
        afresh(lambda: tw.distribution("pattern", "hcp")),
        duration(timed(_by_icepool, 3)),
        "50 ms",
    )

    def odds(*texts: str) -> str:
        assert tw.probability(tw.Setting(*texts)).exact
        return afresh(lambda: tw.probability(tw.Setting(*texts)), 3)

    for text in ("bm15M17", "m11M15s5Q0L7x11.h4|d4"):
        row(f"One seat, `{text.replace('|', chr(92) + '|')}`", odds(text), "", "20 ms")
    for north, south in (("h3H3m6M9", "bh5m15M18"), ("um11M15", "um8")):
        row(f"Two seats, `{north}` and `{south}`", odds(north, "", south), "", "0.5 s")
    for name, texts in RARE.items():
        row(f"Four seats, {name}, exactly", odds(*texts), "", "10 s")
    row(
        "Four seats with 10 points each",
        afresh(lambda: tw.probability(tw.Setting(*["m10M10"] * 4)), 1),
        "",
        "",
    )

    def key(lengths: object, honours: object, points: object) -> tuple:
        return lengths.max(axis=0), points

    row("`hand_map`, vectorised", afresh(lambda: tw.hand_map(key, vectorised=True), 3), "", "1 s")
    row(
        "Peak memory of all these",
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB",
        "",
        "1 GB",
    )


if __name__ == "__main__":
    main()
