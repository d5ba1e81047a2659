"""Fits a lesson: first the worth of each point count, then of what the point count misses."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import hand_texts, points
from trickwise.cards.holdings import Holdings
from trickwise.cards.names import Seat, Vul
from trickwise.cards.scoring import imps
from trickwise.dealing.dealer import choose_seed
from trickwise.errors import InputError, check_count, warn
from trickwise.facade import inner
from trickwise.limits import MOST_DEALS
from trickwise.progress import Progress
from trickwise.solving.host import Host
from trickwise.studies.basis import Scoring
from trickwise.studies.lessons.model import LENGTH_TERMS, TERMS, Definition, Figures, Fit, HeldOut
from trickwise.studies.plans import read_options
from trickwise.studies.playing import play
from trickwise.studies.solved_deals import SolvedDeals
from trickwise.studies.statistics.means import Estimator

_STEP = 0.05  # IMPs: finer figures would be no use to a player
_SHRINKAGE = 100  # each term starts as if this many deals had shown it to be worth nothing
_FEWEST = 10  # deals that a point count or a length needs to be covered
_EXAMPLES = 6

_Floats = NDArray[np.float64]


def fit(definition: Definition, host: Host, progress: Progress) -> Fit:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,60}", definition.name):
        raise InputError("A lesson's name is made of letters, digits and dashes.", "name")
    check_count(definition.deals, "deals", 100, MOST_DEALS)
    held_out = definition.deals // 4 if definition.held_out is None else definition.held_out
    check_count(held_out, "held_out", 25, MOST_DEALS)
    definition = replace(definition, held_out=held_out, seed=choose_seed(definition.seed))
    me, roles, setting = (
        Seat.parse(definition.me, "me"),
        definition.roles,
        inner(definition.setting),
    )
    plans = read_options([definition.low, definition.high], setting.hand_reader({}))
    deals = definition.deals + held_out
    store = SolvedDeals.gather(setting, deals, definition.seed, None, host, progress)

    hands, hcp = store.deals[:, me], points(store.deals)[:, me]
    fits = []
    for vul in (Vul.NONE, Vul(me.side.key)):
        lower, higher = play(store, plans, Scoring(vul, me.side), progress)
        fits.append(
            _regress(hands, hcp, imps(higher.scores - lower.scores), roles, definition.deals)
        )
    (not_vulnerable, totals), (vulnerable, _) = fits
    if any(one.held_out.error >= one.held_out.error_points_alone for one, _ in fits):
        warn("On held-out deals this lesson does no better than points alone. Try more deals.")

    known = np.flatnonzero(~np.isnan(totals))
    spread = known[np.argsort(totals[known])][
        (np.linspace(0.04, 0.96, _EXAMPLES) * len(known)).astype(int)
    ]
    return Fit(definition, not_vulnerable, vulnerable, hand_texts(hands[spread]))


def _regress(
    hands: Holdings, hcp: NDArray[np.int32], gains: NDArray[np.int32], roles: list[str], fitted: int
) -> tuple[Figures, _Floats]:
    """The figures from the first `fitted` deals, and the total that they give for every deal."""
    counts = np.bincount(hcp[:fitted], minlength=38)
    base = np.bincount(hcp[:fitted], gains[:fitted], 38) / np.maximum(counts, 1)
    base = np.where(counts >= _FEWEST, _rounded(base), np.nan)
    by_points = base[hcp]
    usable = np.flatnonzero(~np.isnan(by_points))
    learn, test = usable[usable < fitted], usable[usable >= fitted]
    if len(test) < 2:
        raise InputError("These are too few deals for so wide a range of points.", "deals")

    columns: dict[tuple[str, str], Any] = {
        (role, term): np.sum(
            [table[hands[:, suit]] for suit in range(4) if roles[suit] == role],
            axis=0,
            dtype=np.int8,
        )
        for role in dict.fromkeys(roles)
        for term, table in TERMS.items()
    }
    names = [name for name, column in columns.items() if np.count_nonzero(column[learn]) >= _FEWEST]
    features = np.column_stack([columns[name] for name in names]).astype(np.float64)
    centred = features[learn] - features[learn].mean(axis=0)
    gram = centred.T @ centred
    inverse = np.linalg.inv(gram + _SHRINKAGE * np.eye(len(names)))
    weights = _rounded(inverse @ centred.T @ (gains - by_points)[learn])

    # Every holding has one length, so the lengths can carry what makes an average suit worth 0.
    for role in set(roles):
        own = np.array([name[0] == role for name in names])
        average = features[learn][:, own].mean(axis=0) @ weights[own] / roles.count(role)
        weights[own & [name[1] in LENGTH_TERMS for name in names]] -= average
    weights = _rounded(weights)

    totals = by_points + features @ weights
    errors = [float(np.sqrt(np.mean((gains - guess)[test] ** 2))) for guess in (totals, by_points)]
    gain = Estimator().mean(
        (((totals > 0).astype(int) - (by_points > 0)) * gains)[test], (gains.min(), gains.max())
    )
    freedom = np.trace(inverse @ gram) + np.count_nonzero(counts >= _FEWEST)
    terms: dict[str, dict[str, float]] = {role: {} for role in roles}
    for (role, term), weight in zip(names, weights.tolist(), strict=True):
        if weight or term in LENGTH_TERMS:
            terms[role][term] = weight
    figures = Figures(
        {int(count): float(base[count]) for count in np.flatnonzero(counts >= _FEWEST)},
        terms,
        round(errors[0] * float(np.sqrt(freedom / len(learn))), 3),
        HeldOut(*(round(value, 4) for value in (*errors, gain.value, gain.error or 0))),
    )
    return figures, totals


def _rounded(values: _Floats) -> _Floats:
    return np.asarray((np.round(values / _STEP) * _STEP).round(2) + 0.0)
