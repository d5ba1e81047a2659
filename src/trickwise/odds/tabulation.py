"""The distribution of one or two quantities, given a setting."""

from collections.abc import Sequence
from contextlib import suppress

from trickwise.conditions.setting import Expression, Setting, as_setting
from trickwise.counting.budget import TooHard
from trickwise.counting.counter import MOST_CELLS
from trickwise.errors import LimitError
from trickwise.odds.distribution import Cell, Distribution, Label, exact_cell
from trickwise.odds.probability import COUNTING_SECONDS, count_setting, make_sampler, outcomes_noun
from trickwise.odds.sampling import Sample, share_and_error
from trickwise.progress import Progress
from trickwise.solving.solver import Solver

__all__ = ["distribution"]

_SAMPLE = 1_000_000


def distribution(
    rows: str,
    cols: str | None = None,
    setting: Setting | None = None,
    *,
    seed: int | None = None,
    deals: int | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Distribution:
    """The table of the long-form quantity `rows`, and of `cols` against it.

    `seed` and `deals` matter only if the table has to be estimated.
    """
    setting, sampler = as_setting(setting), make_sampler(seed, deals, solver, progress)
    axes = [setting._quantity(rows, "rows")]
    if cols is not None:
        axes.append(setting._quantity(cols, "cols"))
    keys = [axis.formula for axis in axes]

    def table(
        cells: Sequence[Cell], values: Sequence[tuple[int, ...]], note: str, seed: int | None
    ) -> Distribution:
        names = [axis.name if len(axis.name) <= 40 else axis.text[:40] for axis in axes]
        order = (
            [axes[1].label(value) for value in sorted({key[1] for key in values})] if cols else []
        )
        title = " by ".join(axis.name for axis in axes)
        return Distribution(
            title,
            names[0],
            names[1] if cols else None,
            tuple(cells),
            seed,
            setting._lines(),
            [note],
            _col_order=order,
        )

    with suppress(TooHard):
        cases = count_setting(setting, keys, COUNTING_SECONDS, sampler.progress)
        total = cases.total
        cells = [
            exact_cell(*_labels(axes, key), n, total, cases.outcomes)
            for key, n in cases.cells.items()
        ]
        return table(
            cells,
            list(cases.cells),
            f"Exact, over {total:,} {outcomes_noun(cases.outcomes)}.",
            None,
        )

    def needed(sample: Sample) -> float:
        if len(sample.cells) > MOST_CELLS:
            raise LimitError(f"This table is past the limit of {MOST_CELLS:,} cells.", "rows")
        return _SAMPLE

    sample = sampler.sample(setting, keys, needed)
    cells = []
    for key, hits in sorted(sample.cells.items()):
        share, error = share_and_error(hits, sample.deals)
        cells.append(Cell(*_labels(axes, key), share, hits / sample.shuffles, se=error))
    note = (
        f"An estimate from {sample.deals:,} fair deals, with standard errors. Seed {sampler.seed}."
    )
    return table(cells, list(sample.cells), note, sampler.seed)


def _labels(axes: Sequence[Expression], key: tuple[int, ...]) -> tuple[Label, Label | None]:
    return axes[0].label(key[0]), axes[1].label(key[1]) if len(axes) > 1 else None
