"""Both steps, in about twenty minutes on two cores."""

import argparse
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from fitting.contracts import fit_contracts
from fitting.tables import read_tables
from trickwise.judgement.model import FILE


def packed(parameters: Mapping[str, Any]) -> bytes:
    halves: dict[str, Any] = {name: one.astype(np.float16) for name, one in parameters.items()}
    np.savez_compressed(file := BytesIO(), **halves)
    return file.getvalue()


def main() -> None:
    from fitting.calls import examples_of, fit_calls, score  # not for the second step's workers

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--epochs", type=int, default=14)
    parser.add_argument("--output", type=Path, default=FILE)
    given = parser.parse_args()
    tables = read_tables(given.tables)
    fitted, others, test = (
        examples_of([one for one in tables if one.part == part])
        for part in ("calls", "contracts", "test")
    )
    calls = fit_calls(fitted, others, given.seed, given.epochs)
    print("On the test: {:.3f} nats a call, and {:.1%} named".format(*score(calls, test)))
    given.output.write_bytes(packed(calls | fit_contracts(packed(calls), tables, given.seed)))


if __name__ == "__main__":
    main()
