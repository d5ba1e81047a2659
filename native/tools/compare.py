"""Compare the native engine with DDS on seeded problems, and fail on any disagreement.

    python -m native.tools.compare --problems 50000 --answers dds-answers.txt

A problem is one deal in one strain, so a full table counts as five. DDS takes most of the time, so
`--answers` keeps its answers in a file, and a later run asks it only for those that are missing.
"""

import argparse
import itertools
import os
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from native.tools.deals import KINDS, Deal, best_fit
from trickwise.solving.dds import DdsEngine
from trickwise.solving.native import NativeEngine

# The length shares no factor with the number of kinds, so every kind meets every question.
QUESTIONS = ["table"] + ["contract", "contract", "contract", "leads"] * 10


def full_table(engine: DdsEngine | NativeEngine, deal: Deal) -> np.ndarray:
    """`(5, 4)`: the tricks by strain and declarer."""
    return np.array([engine.tricks(deal[None], strain, range(4))[0] for strain in range(5)])


@dataclass(frozen=True)
class Problem:
    kind: str
    question: str
    deal: Deal
    strain: int
    declarer: int

    @property
    def strains(self) -> int:
        return 5 if self.question == "table" else 1

    def __str__(self) -> str:
        holdings = self.deal.astype(">u2").tobytes().hex()
        return f"{self.question}/{self.strain}/{self.declarer}/{holdings}"

    def ask(self, engine: DdsEngine | NativeEngine) -> str:
        deals = self.deal[None]
        if self.question == "table":
            answer = full_table(engine, self.deal)
        elif self.question == "leads":
            answer = engine.leads(deals, self.strain, self.declarer)
        else:
            answer = engine.tricks(deals, self.strain, [self.declarer])
        return ",".join(map(str, answer.flat))


def problems(count: int, seed: int) -> Iterator[Problem]:
    rng = np.random.default_rng(seed)
    for kind, question in zip(itertools.cycle(KINDS), itertools.cycle(QUESTIONS)):
        if count <= 0:
            return
        deal = KINDS[kind](rng)
        any_contract = int(rng.integers(5)), int(rng.integers(4))
        strain, declarer = best_fit(deal) if rng.random() < 0.25 else any_contract
        problem = Problem(kind, question, deal, strain, declarer)
        count -= problem.strains
        yield problem


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--problems", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--answers", type=Path, default=Path(os.devnull), help="DDS's answers")
    parser.add_argument("--portable", action="store_true", help="check the portable build")
    options = parser.parse_args()

    dds, native = DdsEngine(), NativeEngine(portable=options.portable)
    checked: Counter[str] = Counter()
    disagreements = 0
    with options.answers.open("a+", buffering=1) as answers:
        answers.seek(0)
        known = dict(line.split() for line in answers)
        for problem in problems(options.problems, options.seed):
            if (expected := known.get(str(problem))) is None:
                expected = problem.ask(dds)
                print(problem, expected, file=answers)
            if (found := problem.ask(native)) != expected:
                disagreements += 1
                print(f"{problem}\n  DDS    {expected}\n  native {found}", flush=True)
            for group in ("all", problem.kind, problem.question):
                checked[group] += problem.strains
    print(", ".join(f"{group}: {count:,}" for group, count in checked.items()))
    print(f"{disagreements} disagreements")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
