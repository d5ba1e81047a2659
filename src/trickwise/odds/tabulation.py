"""The distribution of one or two quantities, given a setting."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from trickwise.conditions.constraints import Constraints, Expression
from trickwise.conditions.steps import least_step
from trickwise.counting.budget import TooHard
from trickwise.dealing.usual import read_back
from trickwise.estimates import share_and_error
from trickwise.odds.distribution import Cell, Distribution, Label, Layout, exact_cell
from trickwise.odds.probability import COUNTING_SECONDS, count_setting, outcomes_noun
from trickwise.odds.sampling import Sampler
from trickwise.progress import Progress
from trickwise.setting.setting import Setting

_SAMPLE, _WEIGHTED_SAMPLE = 1_000_000, 20_000
_LONGEST_HEADING = 40


def tabulate(setting: Setting, rows: str, cols: str | None, sampler: Sampler) -> Distribution:
    """The table of the long-form quantity `rows`, and of `cols` against it."""
    given = setting.constraints
    axes = read_axes(given, rows, cols)
    try:
        table = exact_table(given, axes, sampler.progress)
    except TooHard:
        table = estimated_table(given, axes, sampler)
    asked = {**given.for_par(axes), "deals": None if table.exact else sampler.deals}
    return replace(table, setting=setting.as_json(), asked=asked)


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


def estimated_table(
    setting: Constraints, axes: Sequence[Expression], sampler: Sampler
) -> Distribution:
    wanted = _WEIGHTED_SAMPLE if setting.weights else _SAMPLE
    sample = sampler.sample(setting, [axis.formula for axis in axes], lambda _: wanted)
    cells = []
    for key, hits in sorted(sample.cells.items()):
        share, error = share_and_error(hits, sample.deals)
        (row, col), raw = _labels(axes, key), hits / sample.shuffles
        cells.append(Cell(row=row, col=col, probability=share, raw=raw, se=error))
    note = (
        f"An estimate from {sample.deals:,} fair deals, with standard errors. Seed {sampler.seed}."
    )
    steps = {
        key: axis.amount(least_step(axis.formula))
        for key, axis in zip(("row", "col"), axes, strict=False)
    }
    layout = Layout(notes=[note], deals=sample.deals, steps=steps)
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
    return Distribution(
        title=" by ".join(axis.name for axis in axes),
        rows=rows,
        cols=cols[0] if cols else None,
        cells=tuple(cells),
        seed=seed,
        layout=replace(layout, context=read_back(setting), col_order=order),
    )


def _labels(axes: Sequence[Expression], key: tuple[int, ...]) -> tuple[Label, Label | None]:
    return axes[0].label(key[0]), axes[1].label(key[1]) if len(axes) > 1 else None
