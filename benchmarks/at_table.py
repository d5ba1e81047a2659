"""How well double dummy, and the model of play, forecast what happened at real tables.

Each table is judged by the one of the model's networks that was not fitted on its deal.
"""

import numpy as np

import trickwise as tw
from benchmarks.forecasts import TABLES
from benchmarks.measure import header, row
from fitting.pairs import LEADS, contract_choices, contract_kinds, kinds_of_lead, misses
from fitting.solved import solved_tables
from fitting.tables import read_tables
from trickwise.real_play.model import CERTAIN, for_certain, play_model
from trickwise.simulation.statistics.means import IMPS


def report(tables, model) -> None:
    needed = np.array([one.tricks_needed for one in tables.contracts])
    made, everyone = tables.taken >= needed, np.arange(len(needed))
    before, after = tables.forecasts(model)
    deal = np.unique(tables.deals, axis=0, return_inverse=True)[1].ravel()

    def makes(forecast):
        return forecast[everyone, needed - 1] / CERTAIN

    def in_points(gaps, mask) -> str:
        """Tables that played one deal are not independent."""
        by_deal = np.bincount(deal[mask], gaps[mask] - gaps[mask].mean())
        return f"{100 * gaps[mask].mean():+.1f} ± {100 * np.linalg.norm(by_deal) / mask.sum():.1f}"

    both = for_certain(tables.double_dummy), before
    header("Percent made, less the truth", "Tables", "Double dummy", "At the table")
    for name, mask in contract_kinds(tables).items():
        row(name, f"{mask.sum():,}", *(in_points(makes(one) - made, mask) for one in both))
    row(
        "Brier score",
        f"{len(made):,}",
        *(f"{((makes(one) - made) ** 2).mean():.3f}" for one in both),
    )

    print()
    header("IMPs for a choice, less the truth", "Deals", "Double dummy", "At the table")
    choices = contract_choices(tables)
    found = [misses(tables, choices, one, IMPS) for one in both]
    for name, pairs in choices.items():
        row(name, f"{len(pairs):,}", *("{:+.2f} ± {:.2f}".format(*one[name]) for one in found))

    print()
    header("Percent beaten, less the truth", "Tables", "Double dummy", "At the table")
    kinds, both = kinds_of_lead(tables), (for_certain(tables.after_lead), after)
    for name in ("any", "bare ace", *LEADS):
        figures = (in_points(made - makes(one), kinds[name]) for one in both)
        row(name, f"{kinds[name].sum():,}", *figures)


def main() -> None:
    if not TABLES.is_file():
        print("Skipped: this needs shared/championships/ beside the repository.")
        return
    report(solved_tables(read_tables(TABLES), tw.Solver()), play_model())


if __name__ == "__main__":
    main()
