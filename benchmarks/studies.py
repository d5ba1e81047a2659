"""Studies in a warm process with no cache, beside endplay's own batch solver."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from endplay.dds import solve_all_boards
from endplay.dds.solve import SolveMode
from endplay.types import Deal, Denom, Player

import trickwise as tw
from benchmarks.measure import duration, header, row, timed
from trickwise.solving.native import NativeEngine

SETTING = tw.Setting(north="h3H3m6M9", south="bh5m15M18")
HEARTS, SOUTH = 1, 2


class Stopwatch(tw.Progress):
    """Notes how long the solver is at work: from the start of its stage to its last answer."""

    def __init__(self) -> None:
        super().__init__()
        self.solving = self._last = 0.0

    def start(self, stage: str, total: int) -> None:
        self._last = time.perf_counter()
        super().start(stage, total)

    def advance(self, steps: int) -> None:
        now = time.perf_counter()
        self.solving += (now - self._last) * (self.stage == "Solving")
        self._last = now
        super().advance(steps)


def study(solver: tw.Solver, deals: int = 500, progress: tw.Progress | None = None) -> str:
    run = tw.simulate(SETTING, deals, seed=1, solver=solver, progress=progress)
    return repr(run.contracts("2H", "4H", progress=progress))


def warm(**options: object) -> tw.Solver:
    solver = tw.Solver(cache=False, **options)
    study(solver, 40)
    return solver


def by_endplay(seed: int = 1) -> None:
    deals = [
        Deal(line, first=Player.west, trump=Denom.hearts)
        for line in tw.deal(SETTING, 500, seed=seed)
    ]
    for start in range(0, len(deals), 200):  # the most that one call takes
        solve_all_boards(deals[start : start + 200], SolveMode.OptimalOne)


def engines_alone(deals: np.ndarray, threads: int) -> None:
    """Each solves all the deals, with nothing to send or score. That shows what the cores allow."""
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(lambda _: NativeEngine().tricks(deals, HEARTS, [SOUTH]), range(threads)))


def measure_workers(alone: tw.Solver, pair: tw.Solver) -> None:
    """They take turns, so that a change in the machine's load falls on all of them."""
    deals = tw.deal(SETTING, 2000, seed=1).array
    calls = [partial(study, solver, len(deals)) for solver in (alone, pair)]
    calls += [partial(engines_alone, deals[:1000], threads) for threads in (1, 2)]
    one, two, single, double = np.median([list(map(timed, calls)) for _ in range(7)], axis=0)
    peer = f"one worker {duration(one)} ({one / two:.2f}×)"
    row("2,000 deals on two workers", duration(two), peer, "1.9×")
    row("Two bare engines against one", f"{2 * single / double:.2f}×", "", "")


def main() -> None:
    header("Measure", "Trickwise", "Peer", "Target")
    dds, best = warm(engine="dds", workers=2), warm(workers=2)
    theirs = timed(by_endplay, 3)
    for name, solver in (("DDS", dds), ("own engine", best)):
        ours = timed(lambda solver=solver: study(solver), 3)
        peer = f"`solve_all_boards` {duration(theirs)} (ours is {ours / theirs:.2f} of it)"
        row(f"500 deals on two workers, {name}", duration(ours), peer, "1.1")

    watch = Stopwatch()
    whole = timed(lambda: study(dds, progress=watch))
    row("Share of that study not spent solving, DDS", f"{1 - watch.solving / whole:.1%}", "", "10%")
    watch = Stopwatch()
    whole = timed(
        lambda: repr(
            tw.decide(SETTING, "2H", "4H", hands=50, deals=50, seed=1, solver=dds, progress=watch)
        )
    )
    row(
        "The same for `decide`, 50 hands of 50 deals", f"{1 - watch.solving / whole:.1%}", "", "20%"
    )

    measure_workers(warm(workers=1), best)
    run = tw.simulate(SETTING, 500, seed=1, solver=best)
    run.contracts("4H")
    row(
        "Rescoring 500 deals",
        duration(timed(lambda: run.contracts("2H", "3H", "4H", vul="ns"), 9)),
        "",
        "20 ms",
    )


if __name__ == "__main__":
    main()
