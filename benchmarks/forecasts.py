"""How well deals from an auction forecast the real deal, on tables that the model never saw.

For each table, 48 sets of hidden hands are dealt round the leader's real hand. They forecast what
the lead that was really made does, and the real deal says what it did. Both are double dummy, so
only the dealing is on trial. python -m benchmarks.forecasts [TABLES [SYSTEM...]]
"""

import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

import trickwise as tw
from benchmarks.measure import header, row
from fitting.tables import Table, read_tables, setting_of
from trickwise.cards.deals import points
from trickwise.cards.holdings import LENGTH
from trickwise.cards.names import Strain
from trickwise.cards.play import parse_cards
from trickwise.cards.scoring import imps, scores_by_tricks
from trickwise.solving.engine import NOT_HELD

TABLES = Path(__file__).parents[2] / "shared" / "championships" / "tables.tsv.gz"
DEALS = 48
KINDS = ("part-scores", "3NT", "suit games", "slams", "doubled contracts")


class Forecast(NamedTuple):
    """The first three are less the truth."""

    tricks: float
    points: float
    trumps: float
    beaten: float
    was_beaten: bool
    gain: int  # in IMPs, of the first-ranked lead over the one that was made
    kind: int  # -1 for four or five notrump


def unseen_tables(count: int) -> list[Table]:
    """One for each deal, with a contract and a lead."""
    tables = [one for one in read_tables(TABLES, "test") if one.play and one.auction.contract.level]
    shuffled = [tables[index] for index in np.random.default_rng(1).permutation(len(tables))]
    return list({one.deal.tobytes(): one for one in shuffled}.values())[:count]


def forecast(system: str, table: Table) -> Forecast:
    threadpool_limits(1)
    contract, (lead,) = table.auction.contract, parse_cards(table.play[:2])
    dealt = tw.deal(setting_of(table, system), DEALS, seed=1).array
    deals, side = np.concatenate([table.deal[None], dealt]), list(contract.declarer.side.seats)
    wanted = [(contract.strain, contract.declarer)]
    (by_card,) = tw.Solver(workers=1).declarers(deals, wanted, True, tw.Progress())
    tricks, cards = by_card[:, lead], np.flatnonzero(by_card[0] != NOT_HELD)
    scores = scores_by_tricks(contract, table.vul, contract.declarer.side.other)[by_card[:, cards]]
    best = imps(scores[1:, :, None] - scores[1:, None, :]).mean(axis=0).min(axis=1).argmax()
    is_suit = contract.strain != Strain.NOTRUMP
    trumps = (
        LENGTH[deals[:, side, contract.strain % 4]].sum(axis=1) if is_suit else np.full(2, np.nan)
    )
    is_game = contract.level >= (4, 4, 5, 5, 3)[contract.strain]
    kind = 0 if not is_game else 2 if is_suit else 1 if contract.level == 3 else -1
    return Forecast(
        *(one[1:].mean() - one[0] for one in (tricks, points(deals)[:, side].sum(axis=1), trumps)),
        (tricks[1:] < contract.tricks_needed).mean(),
        tricks[0] < contract.tricks_needed,
        int(imps(scores[0, best] - scores[0, list(cards).index(lead)])),
        4 if contract.doubled else 3 if contract.level > 5 else kind,
    )


def with_error(values: np.ndarray, digits: int = 2) -> str:
    values = values[~np.isnan(values)]
    return f"{values.mean():+.{digits}f} ± {values.std(ddof=1) / len(values) ** 0.5:.{digits}f}"


def figures(forecasts: list[Forecast]) -> dict[str, str]:
    tricks, hcp, trumps, beaten, was_beaten, gain, kind = np.array(forecasts, float).T
    by_kind = {
        f"in {name} ({(kind == index).sum()})": with_error(tricks[kind == index])
        for index, name in enumerate(KINDS)
    }
    return {
        "Declarer's tricks": with_error(tricks),
        **by_kind,
        "Their points": with_error(hcp),
        "Their trumps": with_error(trumps),
        f"Percent beaten (truly {was_beaten.mean():.1%})": with_error(
            100 * (beaten - was_beaten), 1
        ),
        f"Brier score (the average alone: {was_beaten.var():.3f})": with_error(
            (beaten - was_beaten) ** 2, 3
        ).lstrip("+"),
        "IMPs that the first-ranked lead gains": with_error(gain),
    }


def timed_study(table: Table, system: str) -> tuple[float, float]:
    """The seconds for dealing a lead study of 500 deals, and for solving it."""
    started = time.perf_counter()
    run = tw.simulate(setting_of(table, system), 500, seed=1, solver=tw.Solver(cache=False))
    dealt = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        run.leads()
    return dealt - started, time.perf_counter() - dealt


def main() -> None:
    if not TABLES.is_file():
        print("Skipped: this needs shared/championships/ beside the repository.")
        return
    count, *systems = sys.argv[1:] or ["1000"]
    systems, tables = systems or ["unknown", "standard"], unseen_tables(int(count))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        columns = [
            figures(list(pool.map(partial(forecast, one), tables, chunksize=10))) for one in systems
        ]
    header(f"Forecast less the truth, on {len(tables):,} tables", *systems)
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
    print()
    header("Dealing 500, on 20 auctions", "Median", "Slowest", "Largest share of the study")
    for system in systems:
        dealing, solving = np.array([timed_study(one, system) for one in tables[:20]]).T
        shares = dealing / (dealing + solving)
        row(system, f"{np.median(dealing):.2f} s", f"{dealing.max():.2f} s", f"{shares.max():.0%}")


if __name__ == "__main__":
    main()
