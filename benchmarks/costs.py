"""The cost model beside the processor time that its steps really take.

Each row is some of the functions in `counting/costs.py`. Its ratio is real time over estimated
work, so multiply their rates by it to fit this machine. A wide range over the questions means that
a formula has the wrong form, which no factor will mend.
"""

import inspect
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

import trickwise as tw
from benchmarks.counting import forget_tables
from benchmarks.measure import RARE, duration, header, row
from trickwise.counting import costs, counter, halves, join, suits
from trickwise.counting.classes import one_blas_thread
from trickwise.dealing import mixture
from trickwise.odds import sampling

_TOO_BRIEF = 0.005  # seconds, for one question's ratio to mean anything


@dataclass(frozen=True)
class Stage:
    """The `estimates` are for the time in these `functions`, less that of any stage within."""

    estimates: tuple[str, ...]
    functions: tuple[tuple[object, str], ...]


def _stage(estimates: str, owner: object, functions: str) -> Stage:
    return Stage(tuple(estimates.split()), tuple((owner, name) for name in functions.split()))


COUNTING = [
    _stage("breaking_down", counter, "box_of break_down group_seats"),
    _stage("laying_out", suits, "_lay_out_suits _within_reach"),
    _stage("suit_matrix", suits, "_table"),
    _stage("pairing_splits", halves, "_half"),
    _stage("pairing_amounts", counter, "_half_matrix"),
    _stage("half_at_once", counter._SuitProduct, "at_once"),
    _stage("half_by_class", counter._SuitProduct, "by_class"),
    _stage("sorting_into_kinds joining_lengths", counter, "join"),
    _stage("testing_kinds", join._Piece, "_roots"),
    _stage("adding_partners product_for_total product_for_keys", join._Piece, "_of_one_kind"),
]
DEALING = [
    _stage("drawing", mixture.Mixture, "draw"),
    _stage("boxing building", mixture.Mixture, "improve"),
]
ESTIMATING = [_stage("tallying", sampling, "evaluate classify sort_classes")]


class Meter:
    """Estimated and real seconds, by stage."""

    def __init__(self) -> None:
        self.estimated: Counter[Stage] = Counter()
        self.real: Counter[Stage] = Counter()
        self._running: list[Stage] = []

    @contextmanager
    def watching(self, stages: list[Stage]) -> Iterator[None]:
        with ExitStack() as patches:
            for stage in stages:
                for name in stage.estimates:
                    noted = partial(self._note, stage, getattr(costs, name))
                    patches.enter_context(patch.object(costs, name, noted))
                for owner, name in stage.functions:
                    timed = self._timed(stage, getattr(owner, name))
                    patches.enter_context(patch.object(owner, name, timed))
            yield

    def _note(self, stage: Stage, cost: Callable[..., float], *sizes: int, **named: int) -> float:
        seconds = cost(*sizes, **named)
        self.estimated[stage] += seconds
        return seconds

    def _timed(self, stage: Stage, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: object) -> Any:
            self._running.append(stage)
            started = time.process_time()
            try:
                result = function(*arguments)
                return list(result) if inspect.isgenerator(result) else result
            finally:
                seconds = time.process_time() - started
                self.real[self._running.pop()] += seconds
                if self._running:
                    self.real[self._running[-1]] -= seconds

        return timed


def measure(stages: list[Stage], question: Callable[[], object]) -> Meter:
    forget_tables()
    meter = Meter()
    with meter.watching(stages), one_blas_thread():
        question()
    return meter


def report(stages: list[Stage], questions: list[Callable[[], object]]) -> None:
    meters = [measure(stages, question) for question in questions]
    for stage in stages:
        times = [(one.real[stage], one.estimated[stage]) for one in meters if one.estimated[stage]]
        real, estimated = sum(one for one, _ in times), sum(one for _, one in times)
        ratios = [taken / expected for taken, expected in times if taken > _TOO_BRIEF]
        row(
            ", ".join(f"`{name}`" for name in stage.estimates),
            duration(estimated),
            duration(real),
            f"{real / estimated:.2f}" if estimated else "never estimated",
            f"{min(ratios):.2f}–{max(ratios):.2f}" if ratios else "",
        )


def main() -> None:
    rare = [tw.Setting(*texts) for texts in RARE.values()]
    counted = [
        *rare,
        tw.Setting(south="m8M20a1|l6L9Q1|x21v3|z0t11iTS"),
        tw.Setting(south="M13{cccc >= 1500}"),
        tw.Setting(north="um11M15x11", south="um8L8Q0"),
        tw.Setting(north="um8M17L7", south="um8M17L7"),
        tw.Setting(*["m8"] * 4),
        tw.Setting(where="hcp(ns) >= 24 and losers(ns) <= 14 and fit(ns) >= 8"),
        tw.Setting(where="fit(ns) + fit(ew) >= 18 and longest(west) > longest(north)"),
    ]
    tables = [
        ("pattern", "hcp", None),
        ("fit(ns)", "hcp(ns)", tw.Setting(north="@1nt")),
        ("losers(north)", "hcp(south)", tw.Setting(north="s5m11", south="s4")),
    ]
    dealt = [
        *rare,
        tw.Setting(),
        tw.Setting(north="h3H3m6M9", south="bh5m15M18"),
        tw.Setting(north="s6Q0M9|h6Q1M9|bm22", south="m10.s5|h5!"),
        tw.Setting("@1s", "@quiet", "s4m13", "@quiet"),
    ]
    estimated = [("cccc(north) / 100", "cccc(east) / 100"), ("cccc(ns)", "quality(ew) / 100")]

    header("Cost", "Estimated", "Real", "Ratio", "Range over the questions")
    report(
        COUNTING,
        [partial(tw.probability, setting) for setting in counted]
        + [partial(tw.distribution, *table) for table in tables],
    )
    report(DEALING, [partial(tw.deal, setting, 10_000, seed=1) for setting in dealt])
    report(
        ESTIMATING, [partial(tw.distribution, *axes, seed=1, deals=100_000) for axes in estimated]
    )


if __name__ == "__main__":
    main()
