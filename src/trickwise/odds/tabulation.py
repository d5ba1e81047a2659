"""The distribution of one or two quantities, given a setting."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from trickwise.conditions.constraints import Constraints, Expression
from trickwise.conditions.setting import Setting, constraints_of
from trickwise.conditions.steps import least_step
from trickwise.counting.budget import TooHard
from trickwise.estimates import share_and_error
from trickwise.odds.distribution import Cell, Distribution, Label, Layout, exact_cell
from trickwise.odds.probability import COUNTING_SECONDS, count_setting, make_sampler, outcomes_noun
from trickwise.odds.sampling import Sampler
from trickwise.progress import Progress
from trickwise.solving.solver import Solver
from trickwise.views.origin import Origin

__all__ = ["distribution"]

_SAMPLE = 1_000_000
_LONGEST_HEADING = 40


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
    given, sampler = constraints_of(setting), make_sampler(seed, deals, solver, progress)
    axes = read_axes(given, rows, cols)
    with suppress(TooHard):
        return exact_table(given, axes, sampler.progress)
    return _estimated_table(given, axes, sampler)


def read_axes(setting: Constraints, rows: str, cols: str | None) -> list[Expression]:
    texts = {"rows": rows} if cols is None else {"rows": rows, "cols": cols}
    return [setting.quantity(text, field) for field, text in texts.items()]


def exact_table(
    setting: Constraints, axes: Sequence[Expression], progress: Progress
) -> Distribution:
    """Raises `TooHard`."""
    cases = count_setting(setting, [axis.formula for axis in axes], COUNTING_SECONDS, progress)
    total = cases.total
    cells = [
        exact_cell(*_labels(axes, key), count, total, cases.outcomes)
        for key, count in cases.cells.items()
    ]
    note = f"Exact, over {total:,} {outcomes_noun(cases.outcomes)}."
    return _table(setting, axes, cells, cases.cells, Layout(notes=[note]))


def _estimated_table(
    setting: Constraints, axes: Sequence[Expression], sampler: Sampler
) -> Distribution:
    sample = sampler.sample(setting, [axis.formula for axis in axes], lambda _: _SAMPLE)
    cells = []
    for key, hits in sorted(sample.cells.items()):
        share, error = share_and_error(hits, sample.deals)
        cells.append(Cell(*_labels(axes, key), share, hits / sample.shuffles, se=error))
    note = (
        f"An estimate from {sample.deals:,} fair deals, with standard errors. Seed {sampler.seed}."
    )
    steps = {
        key: axis.amount(least_step(axis.formula))
        for key, axis in zip(("row", "col"), axes, strict=False)
    }
    origin = Origin(asked={"deals": sampler.deals})
    layout = Layout(notes=[note], deals=sample.deals, steps=steps, origin=origin)
    return _table(setting, axes, cells, sample.cells, layout, sampler.seed)


def _heading(axis: Expression) -> str:
    fitting = (one for one in (axis.name, axis.text) if len(one) <= _LONGEST_HEADING)
    return next(fitting, f"{axis.text[: _LONGEST_HEADING - 1]}…")


def _table(
    setting: Constraints,
    axes: Sequence[Expression],
    cells: Sequence[Cell],
    keys: Collection[tuple[int, ...]],
    layout: Layout,
    seed: int | None = None,
) -> Distribution:
    rows, *cols = map(_heading, axes)
    order = [axes[1].label(value) for value in sorted({key[1] for key in keys})] if cols else []
    title = " by ".join(axis.name for axis in axes)
    texts = dict(zip(("rows", "cols"), (axis.text for axis in axes), strict=False))
    origin = Origin(setting.given, {**texts, **setting.for_par(axes), **layout.origin.asked})
    layout = replace(layout, context=setting.lines(), col_order=order, origin=origin)
    return Distribution(title, rows, cols[0] if cols else None, tuple(cells), seed, layout)


def _labels(axes: Sequence[Expression], key: tuple[int, ...]) -> tuple[Label, Label | None]:
    return axes[0].label(key[0]), axes[1].label(key[1]) if len(axes) > 1 else None
