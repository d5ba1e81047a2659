"""Time the native engine beside DDS, on one core, and print a Markdown table.

    python -m benchmarks.engine [--scale 2] [--portable]

The engines take turns on each deal, so a change in the machine's load falls on both. The deals are
random, from a seed that no tuning used. A node is a position at the start of a trick.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
from endplay.dds import calc_dd_table
from endplay.types import Deal as EndplayDeal

from native.tools.compare import full_table
from native.tools.deals import NOTRUMP, Deal, best_fit, random_deal
from trickwise.cards.deals import deal_lines
from trickwise.solving.dds import DdsEngine
from trickwise.solving.native import NativeEngine

Question = Callable[[DdsEngine | NativeEngine, Deal], np.ndarray]


def stronger_side(deal: Deal) -> int:
    """North or East, whichever side has more high-card points."""
    points = sum((rank - 8) * (deal >> rank & 1).sum(axis=1) for rank in range(9, 13))
    return int(points[0] + points[2] < 20)


def suit_contract(engine: DdsEngine | NativeEngine, deal: Deal) -> np.ndarray:
    strain, declarer = best_fit(deal)
    return engine.tricks(deal[None], strain, [declarer])


def notrump_contract(engine: DdsEngine | NativeEngine, deal: Deal) -> np.ndarray:
    return engine.tricks(deal[None], NOTRUMP, [stronger_side(deal)])


def suit_leads(engine: DdsEngine | NativeEngine, deal: Deal) -> np.ndarray:
    return engine.leads(deal[None], *best_fit(deal))


def notrump_leads(engine: DdsEngine | NativeEngine, deal: Deal) -> np.ndarray:
    return engine.leads(deal[None], NOTRUMP, stronger_side(deal))


def whole_table(engine: DdsEngine | NativeEngine, deal: Deal) -> np.ndarray:
    if isinstance(engine, NativeEngine):
        return full_table(engine, deal)
    # DDS has a quicker call of its own for this.
    return np.array(calc_dd_table(EndplayDeal(deal_lines(deal[None])[0])).to_list())


WORKLOADS: list[tuple[str, Question, int]] = [
    ("Suit contract", suit_contract, 400),
    ("Notrump contract", notrump_contract, 400),
    ("Every lead, suit", suit_leads, 100),
    ("Every lead, notrump", notrump_leads, 100),
    ("Full table", whole_table, 50),
]


def measure(
    engines: list[DdsEngine | NativeEngine], ask: Question, deal: Deal
) -> list[list[float]]:
    """The milliseconds and nodes of each engine."""
    answers, costs = [], []
    for engine in engines:
        nodes, start = engine.nodes, time.process_time()
        answers.append(ask(engine, deal))
        costs.append([1000 * (time.process_time() - start), engine.nodes - nodes])
    if not np.array_equal(*answers):
        raise SystemExit(f"The engines disagree on {deal.tolist()}.")
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--portable", action="store_true", help="time the portable build")
    options = parser.parse_args()

    native = NativeEngine(portable=options.portable)
    engines = [DdsEngine(), native]
    rng = np.random.default_rng(options.seed)
    print(f"Each pair is DDS / native ({native.instructions} build), for one deal.\n")
    print("| Workload | Deals | Mean, ms | 99th percentile, ms | Mean nodes | Speed against DDS |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, ask, deals in WORKLOADS:
        count = max(1, round(deals * options.scale))
        costs = np.array([measure(engines, ask, random_deal(rng)) for _ in range(count)])
        means, nodes = costs.mean(axis=0).T
        cells = [
            name,
            f"{count:,}",
            " / ".join(f"{mean:.1f}" for mean in means),
            " / ".join(f"{tail:,.0f}" for tail in np.percentile(costs[..., 0], 99, axis=0)),
            # DDS does not count the nodes of a table.
            " / ".join(f"{mean:,.0f}" if mean else "–" for mean in nodes),
            f"{means[0] / means[1]:.1f}×",
        ]
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
