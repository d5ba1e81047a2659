"""The study itself: play the options, and deal on if a precision is wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.studies.basis import Basis, Scoring
from trickwise.studies.comparison.contest import Contest, contest_of
from trickwise.studies.comparison.precision import check_precision, deals_lacking
from trickwise.studies.comparison.why import Breakdown, break_down
from trickwise.studies.grouping import groups_of
from trickwise.studies.options import Option, option_table
from trickwise.studies.plans import context_of, read_options
from trickwise.studies.playing import play
from trickwise.studies.solved_deals import SolvedDeals
from trickwise.studies.statistics.means import SCALES


@dataclass(frozen=True)
class Focus:
    """What is asked of a comparison besides its figures."""

    why: str | None = None
    margin: str = "score"
    precision: float | None = None


@dataclass(frozen=True, eq=False)
class Compared:
    basis: Basis
    contest: Contest
    why: Breakdown | None
    margin: str  # what the chart of `why` shows


def compare_options(
    store: SolvedDeals,
    options: Sequence[Option | str],
    types: Mapping[str, str],
    scoring: Scoring,
    focus: Focus,
    progress: Progress,
) -> Compared:
    """`types` adds hand types for the branches."""
    with store.watch.running():
        plans = read_options(options, store.setting, types, scoring)
        reading = scoring.reading(store.setting)
        quantity = None if focus.why is None else reading.quantity(focus.why, "why")
        _check_margin(focus, len(plans))
        if focus.precision is not None:
            check_precision(focus.precision, len(plans), store)
        while True:
            contest = contest_of(store, play(store, plans, scoring, progress), progress)
            more = focus.precision and deals_lacking(
                contest, focus.precision, store.host.most_deals
            )
            if not more:
                break
            store.extend(int(more), progress)
        why = None
        if quantity:
            groups = groups_of(quantity, store.values(quantity.formula, progress))
            names = tuple(plan.label for plan in plans)
            why = break_down(quantity.name, groups, contest.rivals, names, progress)
            why = replace(why, turns={}) if contest.cases else why  # there is no decision to turn
    basis = Basis.of(store, scoring, *context_of(plans))
    basis = basis.asking(**_request_for(options), why=focus.why, types=dict(types) or None)
    return Compared(basis, contest, why, focus.margin)


def _request_for(options: Sequence[Option | str]) -> dict[str, object]:
    """The field of the question that compares these: `contracts`, or else `run`."""
    if all(isinstance(one, str) for one in options):
        return {"contracts": list(options)}
    trees = (Option(one, one) if isinstance(one, str) else one for one in options)
    return {"study": {"options": list(map(option_table, trees))}}


def _check_margin(focus: Focus, options: int) -> None:
    if focus.margin not in ("score", *SCALES):
        raise InputError(f"{focus.margin!r} is not a margin. Write score, imps or mp.", "margin")
    if focus.margin != "score" and (options != 2 or focus.why is None):
        raise InputError("A chart of the margin needs 'why' and exactly two options.", "margin")
