"""Fits a lesson, and then measures it against direct studies of hands that it has not seen."""

import math
import re
from dataclasses import replace
from typing import Any

import numpy as np

from trickwise.cards.deals import hand_texts
from trickwise.cards.names import Seat, Side, Vul
from trickwise.errors import InputError, check_count, warn
from trickwise.limits import MOST_DEALS
from trickwise.progress import Progress
from trickwise.real_play.model import play_model
from trickwise.release import RELEASE
from trickwise.seeds import choose_seed
from trickwise.simulation.hindsight import is_hindsight
from trickwise.simulation.plans import read_options
from trickwise.simulation.playing import as_rivals, at_table, play
from trickwise.simulation.result import Scoring
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import IMPS
from trickwise.solving.solver import Solver
from trickwise.studies.decide.hands import FixedHands
from trickwise.studies.lessons.model import VULNERABILITIES, Definition
from trickwise.studies.lessons.regression import Floats, regress, totals_of

_EXAMPLES = 6
_FEWEST_HANDS = 5
_OTHER_DEALS = 2**63 - 1  # turns a seed into one whose deals the fit has not seen


def model_for(definition: Definition, double_dummy: bool) -> str | None:
    """The name of the model of play that a fit would use. Calls that know the cards have none."""
    has_hindsight = is_hindsight(definition.low) or is_hindsight(definition.high)
    return None if double_dummy or has_hindsight else play_model().name


def fit(
    definition: Definition, model: str | None, solver: Solver, progress: Progress
) -> dict[str, Any]:
    """The fields of a `Lesson`."""
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,60}", definition.name):
        raise InputError("A lesson's name is made of letters, digits and dashes.", "name")
    check_count(definition.deals, "deals", 100, MOST_DEALS)
    held_out = definition.deals_held_out
    check_count(held_out, "held_out", 25, MOST_DEALS)
    seed = choose_seed(definition.seed)
    me, roles, setting = (
        Seat.parse(definition.me, "me"),
        definition.roles,
        definition.setting(),
    )
    calls = [definition.low, definition.high]
    plans = read_options(calls, setting.constraints, {}, Scoring(Vul.NONE, Side.NS))
    run = Run.gather(setting, definition.deals + held_out, seed, None, solver, progress)
    # A few hands with many deals each show the model's error apart from the luck of the deals.
    hands = max(math.isqrt(held_out) // 2, _FEWEST_HANDS)
    held = FixedHands(setting, me, hands, held_out // hands, seed ^ _OTHER_DEALS, solver, progress)

    def gains(deals: Run, vul: Vul) -> Floats:
        played = play(deals, plans, Scoring(vul, me.side), progress)
        return as_rivals(deals, at_table(deals, played, progress) if model else played).by_deal(
            1, 0, IMPS
        )

    fits, models_miss = [], play_model().errors["contracts"][0] / 2 if model else 0
    for vul in (Vul.NONE, Vul(me.side.key)):
        figures = regress(run.array[:, me], gains(run, vul), roles, definition.deals)
        totals = totals_of(figures.base, figures.terms, held.drawn.array[:, me], roles)
        miss = typical_miss(totals, gains(held.first(progress), vul).reshape(hands, -1))
        error = math.hypot(max(miss, figures.standard_error), models_miss)
        fits.append(replace(figures, hand_error=round(error, 3)))
    if any(one.held_out.error >= one.held_out.error_points_alone for one in fits):
        warn("On held-out deals this lesson does no better than points alone. Try more deals.")

    totals = totals_of(fits[0].base, fits[0].terms, run.array[:, me], roles)
    known = np.flatnonzero(~np.isnan(totals))
    places = (np.linspace(0.04, 0.96, _EXAMPLES) * len(known)).astype(int)
    examples = hand_texts(run.array[known[np.argsort(totals[known])][places], me])
    as_fitted = replace(definition, held_out=held_out, seed=seed)
    by_vul = dict(zip(VULNERABILITIES, fits, strict=True))
    made_by = {"release": RELEASE, "play_model": model}
    return {"definition": as_fitted, **by_vul, "examples": examples, **made_by}


def typical_miss(totals: Floats, gains: Floats) -> float:
    """How far `totals` lie from the true worth of hands with these `(hands, deals)` gains.

    The luck of each hand's deals is taken out of its squared miss. What remains is itself an
    estimate, so it is raised by its own standard error."""
    covered = ~np.isnan(totals)
    if covered.sum() < 2:
        raise InputError("These are too few deals for so wide a range of points.", "deals")
    luck = gains[covered].var(axis=1, ddof=1) / gains.shape[1]
    squares = (gains[covered].mean(axis=1) - totals[covered]) ** 2 - luck
    return math.sqrt(max(squares.mean(), 0) + squares.std(ddof=1) / math.sqrt(len(squares)))
