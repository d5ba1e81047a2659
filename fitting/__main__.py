"""On two cores, bidding takes about half an hour, play seven minutes, and leads one."""

import argparse
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from fitting.contracts import fit_contracts
from fitting.slams import slam_lean
from fitting.solved import solved_tables
from fitting.tables import Table, read_tables
from trickwise.judgement.model import FILE as BIDDING_FILE
from trickwise.real_play.leading import FILE as LEADS_FILE
from trickwise.real_play.model import FILE as PLAY_FILE
from trickwise.solving.solver import Solver


def packed(parameters: Mapping[str, Any]) -> bytes:
    halves: dict[str, Any] = {name: one.astype(np.float16) for name, one in parameters.items()}
    np.savez_compressed(file := BytesIO(), **halves)
    return file.getvalue()


def bidding_model(tables: Sequence[Table], seed: int, epochs: int) -> bytes:
    from fitting.calls import examples_of, fit_calls, score  # not for the second step's workers

    fitted, others, test = (
        examples_of([one for one in tables if one.part == part])
        for part in ("calls", "contracts", "test")
    )
    calls = fit_calls(fitted, others, seed, epochs)
    print("On the test: {:.3f} nats a call, and {:.1%} named".format(*score(calls, test)))
    worths = fit_contracts(packed(calls), tables, seed)
    lean = slam_lean(packed(calls | worths), tables, seed)
    return packed(calls | {name: one + lean for name, one in worths.items()})


def play_model(tables: Sequence[Table], seed: int, epochs: int) -> bytes:
    from fitting.play import fit_play

    solver = Solver()
    return packed(fit_play(solved_tables(tables, solver), seed, epochs, solver))


def leads_model(tables: Sequence[Table], seed: int, epochs: int) -> bytes:
    from fitting.leads import examples_of, fit_leads, score

    model = fit_leads(examples_of([one for one in tables if one.part != "test"]), seed, epochs)
    test = examples_of([one for one in tables if one.part == "test"])
    for words, suits in (("With", test.suits), ("Without", test.unbid)):
        nats, named = score(model, test, suits)
        print(
            f"{words} the auction, on {len(test.led):,} leads: {nats:.3f} nats, {named:.1%} named"
        )
    return packed(model)


MODELS = {
    "bidding": (bidding_model, 14, BIDDING_FILE),
    "play": (play_model, 10, PLAY_FILE),
    "leads": (leads_model, 12, LEADS_FILE),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("tables", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--output", type=Path, help="Default: the package's own file.")
    given = parser.parse_args()
    fit, epochs, file = MODELS[given.model]
    content = fit(read_tables(given.tables), given.seed, given.epochs or epochs)
    (given.output or file).write_bytes(content)


if __name__ == "__main__":
    main()
