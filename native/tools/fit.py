"""Fit the move-ordering network, and rewrite `native/weights.inc`.

    python -m native.tools.fit --deals 3000 --seed 100 samples-100.bin [EARLIER_SAMPLES ...]

A round solves new deals with the present weights and, at a sample of the choices met, searches
every card to learn whether it succeeds and at what cost. It writes those samples to the first file,
and fits the network to all the files. With `--deals 0` it only fits.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from native.tools.deals import KINDS, NOTRUMP, best_fit, ending, random_deal
from trickwise.solving.native import NativeEngine

NATIVE = Path(__file__).parents[1]
WEIGHTS = NATIVE / "weights.inc"


def problems(count: int, size: int, seed: int) -> bytes:
    """Mostly ordinary deals, in the best fit, notrump and any suit alike."""
    rng = np.random.default_rng(seed)
    kinds = [random_deal] * 6 + list(KINDS.values())
    records = []
    for index in range(count):
        deal = kinds[index % len(kinds)](rng) if size == 13 else ending(rng, size)
        contracts = best_fit(deal), (NOTRUMP, rng.integers(4)), rng.integers(4, size=2)
        records.append([*deal.flat, *contracts[index % 3]])
    return np.array(records, np.uint16).tobytes()


def build(program: Path) -> None:
    flags = ["-std=c++17", "-O3", "-march=native", "-ffast-math"]
    if NativeEngine().instructions == "avx2":
        flags.append("-DTRICKWISE_AVX2")
    compiler = os.environ.get("CXX", "c++")
    subprocess.run([compiler, *flags, NATIVE / "tools/fit.cpp", "-o", program], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--size", type=int, default=13, help="cards in a hand")
    parser.add_argument("--seed", type=int, default=100)
    options = parser.parse_args()

    if not options.deals:  # the present weights are not needed, and may be for other traits
        WEIGHTS.write_text("{},\n")
    with tempfile.TemporaryDirectory() as folder:
        build(program := Path(folder, "fit"))
        if options.deals:
            deals = problems(options.deals, options.size, options.seed)
            measured = subprocess.check_output([program, "measure"], input=deals)
            options.samples[0].write_bytes(measured)
        samples = b"".join(path.read_bytes() for path in options.samples)
        weights = subprocess.check_output([program, "train"], input=samples)
    WEIGHTS.write_bytes(weights)


if __name__ == "__main__":
    main()
