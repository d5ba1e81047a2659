"""Fit the move ordering and the first guess from nothing, and rewrite `native/fitted.inc`.

    python -m native.tools.fit [--seed 1] [--scale 1]

The first rounds are on endings, which are quick even for a search that knows nothing. Each round
then gives the next a better search to learn from. The file changes only if all of them succeed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from native.tools.deals import KINDS, NOTRUMP, best_fit, ending, freak, random_deal

NATIVE = Path(__file__).parents[1]
# The cards in a hand, and the number of deals.
ROUNDS = [(6, 20_000), (9, 6_000)] + [(13, 1_000)] * 34
# One contract, both partners as declarer, or every lead. The numbers of kinds, contracts and
# questions share no factor, so every kind of deal meets every contract and question.
QUESTIONS = [0, 0, 0, 1, 2]
# With no fused or reordered arithmetic, the processor's instructions change no number.
FLAGS = ["-std=c++17", "-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno", "-pthread"]


def problems(rng: np.random.Generator, size: int, count: int) -> bytes:
    """Mostly ordinary deals, in the best fit, notrump and any suit alike."""
    kinds = [random_deal] * 7 + [*KINDS.values(), freak]
    records = []
    for index in range(count):
        deal = kinds[index % len(kinds)](rng) if size == 13 else ending(rng, size)
        contracts = best_fit(deal), (NOTRUMP, rng.integers(4)), rng.integers(4, size=2)
        records.append([*deal.flat, *contracts[index % 3], QUESTIONS[index % len(QUESTIONS)]])
    return np.uint32(count).tobytes() + np.array(records, np.uint16).tobytes()


def fit(seed: int, scale: float) -> str:
    """The text of the file."""
    rng = np.random.default_rng(seed)
    rounds = [(size, max(1, round(count * scale))) for size, count in ROUNDS]
    compiler = os.environ.get("CXX", "c++")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "fit")
        subprocess.run([compiler, *FLAGS, NATIVE / "tools/fit.cpp", "-o", program], check=True)
        deals = b"".join(problems(rng, size, count) for size, count in rounds)
        numbers = subprocess.check_output([program, str(seed)], input=deals).decode()
    version = subprocess.check_output([compiler, "--version"], text=True).splitlines()[0]
    return (
        f"// Written by: python -m native.tools.fit --seed {seed} --scale {scale:g}\n"
        f"// From {sum(count for _, count in rounds):,} deals in {len(rounds)} rounds\n"
        f"// With NumPy {np.__version__} and {version}\n{numbers}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--output", type=Path, default=NATIVE / "fitted.inc")
    options = parser.parse_args()
    if not options.output.parent.is_dir():
        parser.error(f"there is no folder {options.output.parent}")

    try:
        text = fit(options.seed, options.scale)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"The fit failed, and {options.output} is as it was: {error}", file=sys.stderr)
        return 1
    draft = options.output.with_suffix(".new")
    draft.write_text(text)
    draft.replace(options.output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
