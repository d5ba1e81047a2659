"""Time each build of the engine on one core, beside DDS and an earlier release.

    python -m benchmarks.engine [--scale 2]

The engines take turns on each deal, so a change in the machine's load falls on all of them. The
deals are from a seed that no tuning used. A node is a position at the start of a trick.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np
import psutil
from endplay.dds import calc_dd_table
from endplay.types import Deal as EndplayDeal

import trickwise as tw
from benchmarks.builds import RELEASE, ReleasedEngine, WasmEngine, compile_release, unpack_release
from benchmarks.measure import duration, header, row, timed
from native.tools.compare import full_table
from native.tools.deals import NOTRUMP, Deal, best_fit
from trickwise.cards.deals import deal_lines, parse_hand
from trickwise.solving.dds import DdsEngine
from trickwise.solving.engine import Engine
from trickwise.solving.native import NativeEngine

HEARTS, SOUTH = 1, 2


def stronger_side(deal: Deal) -> int:
    """North or East, whichever side has more high-card points."""
    points = sum((rank - 8) * (deal >> rank & 1).sum(axis=1) for rank in range(9, 13))
    return int(points[0] + points[2] < 20)


def in_notrump(deal: Deal) -> tuple[int, int]:
    return NOTRUMP, stronger_side(deal)


class Workload(NamedTuple):
    name: str
    deals: int
    contract: Callable[[Deal], tuple[int, int]] | None  # a strain and declarer, or else all twenty
    leads: bool = False
    auction: str | None = None
    target: str = ""  # against the release

    def ask(self, engine: Engine, deal: Deal) -> np.ndarray:
        if self.contract is None and isinstance(engine, DdsEngine):  # it has a quicker call
            return np.array(calc_dd_table(EndplayDeal(deal_lines(deal[None])[0])).to_list())
        if self.contract is None:
            return full_table(engine, deal)
        strain, declarer = self.contract(deal)
        if self.leads:
            return engine.leads(deal[None], strain, declarer)
        return engine.tricks(deal[None], strain, [declarer])


WORKLOADS = [
    Workload("Suit contract", 1000, best_fit, target="1.2×"),
    Workload("Notrump contract", 1000, in_notrump, target="1.2×"),
    Workload("Every lead, suit", 500, best_fit, leads=True, target="1.4×"),
    Workload("Every lead, notrump", 500, in_notrump, leads=True, target="1.4×"),
    Workload("Full table", 100, None, target="1.4×"),
    Workload("1NT–3NT", 400, lambda _: (NOTRUMP, SOUTH), auction="1NT-3NT"),
    Workload("1♥–2♥", 400, lambda _: (HEARTS, SOUTH), auction="1H-2H"),
]
BUILDS = ["Fastest", "Portable", "WebAssembly"]
FREAKS = {
    "Four 5-4-4-0 hands": ".Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962",
    "Four 7-6 hands": "KJ9753..AQT8642. ..KJ9753.AQT8642 .AQT8642..KJ9753 AQT8642.KJ9753..",
}


def measure(engines: dict[str, Engine], workload: Workload, deal: Deal) -> list[list[float]]:
    """The milliseconds and nodes of each engine."""
    answers, costs = [], []
    for engine in engines.values():
        clock = (lambda e=engine: e.seconds) if hasattr(engine, "seconds") else time.process_time
        nodes, start = engine.nodes, clock()
        answers.append(workload.ask(engine, deal))
        costs.append([1000 * (clock() - start), engine.nodes - nodes])
    if not all(np.array_equal(answers[0], answer) for answer in answers):
        raise SystemExit(f"The engines disagree on {deal.tolist()}.")
    return costs


def start_engines(folder: Path, released: ModuleType) -> dict[str, Engine]:
    ours = [NativeEngine(), NativeEngine(portable=True), WasmEngine(folder / "ours.wasm")]
    theirs = [ReleasedEngine(released, portable=portable) for portable in (False, True)]
    theirs.append(WasmEngine(folder / "released.wasm", folder))
    names = ["DDS", *BUILDS, *(f"{RELEASE}, {build}" for build in BUILDS)]
    return dict(zip(names, [DdsEngine(), *ours, *theirs], strict=True))


def compare(engines: dict[str, Engine], scale: float, seed: int) -> None:
    print("\nMean milliseconds a deal, and speed against DDS.\n")
    header("Workload", "Deals", *engines)
    costs = []
    for index, workload in enumerate(WORKLOADS):
        count = max(1, round(workload.deals * scale))
        setting = tw.read_auction(workload.auction).setting if workload.auction else tw.Setting()
        deals = tw.deal(setting, count, seed=seed + index).array
        costs.append(np.array([measure(engines, workload, deal) for deal in deals]))
        dds, *ours = costs[-1][..., 0].mean(axis=0)
        row(workload.name, count, f"{dds:.1f}", *(f"{one:.1f} ({dds / one:.1f}×)" for one in ours))

    print("\nThe 99th percentile in milliseconds, and mean nodes where they are counted.\n")
    header("Workload", *engines)
    for workload, cost in zip(WORKLOADS, costs, strict=True):
        pairs = zip(np.percentile(cost[..., 0], 99, axis=0), cost[..., 1].mean(axis=0), strict=True)
        cells = [f"{tail:,.0f}" + (f" / {nodes:,.0f}" if nodes else "") for tail, nodes in pairs]
        row(workload.name, *cells)

    print(f"\nSpeed against the same build of {RELEASE}.\n")
    header("Workload", *BUILDS, "Target")
    for workload, cost in zip(WORKLOADS, costs, strict=True):
        ours, theirs = cost[:, 1:, 0].mean(axis=0).reshape(2, -1)
        row(workload.name, *(f"{speed:.2f}×" for speed in theirs / ours), workload.target)


def solve_freak(engine: Engine, deal: Deal) -> tuple[np.ndarray, float, str]:
    """The table, the seconds, and those with the memory that a fresh engine grows by."""
    before, start = psutil.Process().memory_info().rss, time.process_time()
    table = full_table(engine, deal)
    seconds, grown = time.process_time() - start, psutil.Process().memory_info().rss - before
    return table, seconds, f"{duration(seconds)}, {grown / 2**20:.0f} MB"


def compare_freaks(released: ModuleType) -> None:
    print("\nFull tables of freak deals.\n")
    header("Deal", "Fastest", RELEASE, "Speed")
    for name, line in FREAKS.items():
        deal = np.array([parse_hand(hand) for hand in line.split()], np.uint16)
        table, seconds, cost = solve_freak(NativeEngine(), deal)
        old_table, old_seconds, old_cost = solve_freak(
            ReleasedEngine(released, portable=False), deal
        )
        if not np.array_equal(table, old_table):
            raise SystemExit(f"The engines disagree on {line}.")
        row(name, cost, old_cost, f"{old_seconds / seconds:.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()

    print(f"The fastest build here is {NativeEngine().instructions}.")
    print(f"An engine starts in {duration(timed(NativeEngine, 5))}.")
    with tempfile.TemporaryDirectory() as folder:
        unpack_release(Path(folder))
        released = compile_release(Path(folder))
        compare(start_engines(Path(folder), released), options.scale, options.seed)
        compare_freaks(released)


if __name__ == "__main__":
    main()
