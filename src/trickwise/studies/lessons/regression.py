"""The worth of each point count, and then of what the point count misses."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import HCP, Holdings
from trickwise.errors import InputError
from trickwise.simulation.statistics.means import Estimator
from trickwise.studies.lessons.model import LENGTH_TERMS, TERMS, Figures, HeldOut

_STEP = 0.05  # IMPs: finer figures would be no use to a player
_SHRINKAGE = 100  # each term starts as if this many deals had shown it to be worth nothing
_FEWEST = 10  # deals that a point count or a term needs to be covered

Floats = NDArray[np.float64]
Terms = Mapping[str, Mapping[str, float]]  # by the suit's role, and then by term


def totals_of(
    base: Mapping[int, float], terms: Terms, hands: Holdings, roles: Sequence[str]
) -> Floats:
    """For `(n, 4)` hands. A point count that is not covered gives NaN."""
    totals = np.array([base.get(hcp, np.nan) for hcp in range(38)])[HCP[hands].sum(axis=1)]
    for suit, role in enumerate(roles):
        for term, worth in terms.get(role, {}).items():
            totals += worth * TERMS[term][hands[:, suit]]
    return np.asarray(totals)


def regress(hands: Holdings, gains: Floats, roles: Sequence[str], fitted: int) -> Figures:
    """Fit the first `fitted` deals, and test on the rest."""
    hcp = HCP[hands[:fitted]].sum(axis=1)
    counts = np.bincount(hcp)
    means = _rounded(np.bincount(hcp, gains[:fitted]) / np.maximum(counts, 1))
    base = {int(count): float(means[count]) for count in np.flatnonzero(counts >= _FEWEST)}
    by_points = totals_of(base, {}, hands, roles)
    usable = np.flatnonzero(~np.isnan(by_points))
    learn, test = usable[usable < fitted], usable[usable >= fitted]
    if len(test) < 2:
        raise InputError("These are too few deals for so wide a range of points.", "deals")
    terms, freedom = _ridge(hands[learn], (gains - by_points)[learn], roles)
    tested = _tested(totals_of(base, terms, hands[test], roles), by_points[test], gains[test])
    luck = tested.error * float(np.sqrt((freedom + len(base)) / len(learn)))
    return Figures(base, terms, round(luck, 3), tested)


def _ridge(hands: Holdings, left: Floats, roles: Sequence[str]) -> tuple[Terms, float]:
    """The terms that explain what is `left`, and how many free figures they amount to."""
    columns = {
        (role, term): np.sum(
            [table[hands[:, suit]] for suit in range(4) if roles[suit] == role],
            axis=0,
            dtype=np.int8,
        )
        for role in dict.fromkeys(roles)
        for term, table in TERMS.items()
    }
    names = [name for name, column in columns.items() if np.count_nonzero(column) >= _FEWEST]
    features = np.column_stack([columns[name] for name in names]).astype(np.float64)
    usual = features.mean(axis=0)
    gram = (features - usual).T @ (features - usual)
    inverse = np.linalg.inv(gram + _SHRINKAGE * np.eye(len(names)))
    weights = _rounded(inverse @ ((features - usual).T @ left))

    # Every holding has one length, so the lengths can carry what makes an average suit worth 0.
    for role in set(roles):
        own = np.array([name[0] == role for name in names])
        average = usual[own] @ weights[own] / roles.count(role)
        weights[own & [name[1] in LENGTH_TERMS for name in names]] -= average

    terms: dict[str, dict[str, float]] = {role: {} for role in roles}
    for (role, term), weight in zip(names, _rounded(weights).tolist(), strict=True):
        if weight or term in LENGTH_TERMS:
            terms[role][term] = weight
    return terms, float(np.trace(inverse @ gram))


def _tested(totals: Floats, by_points: Floats, gains: Floats) -> HeldOut:
    errors = [float(np.sqrt(np.mean((gains - guess) ** 2))) for guess in (totals, by_points)]
    changed, swing = (totals > 0).astype(int) - (by_points > 0), int(np.abs(gains).max())
    gain = Estimator().mean(changed * gains, (-swing, swing))
    return HeldOut(*(round(value, 4) for value in (*errors, gain.value, gain.error or 0)))


def _rounded(values: Floats) -> Floats:
    return np.asarray((np.round(values / _STEP) * _STEP).round(2) + 0.0)
