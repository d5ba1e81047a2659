"""Deals that one side played in two ways, and how well a forecast scores the choice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from fitting.solved import NO_LEAD, Solved
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Strain
from trickwise.cards.scoring import scores_by_tricks
from trickwise.real_play.model import AtLeast, for_certain
from trickwise.real_play.traits import lead_kinds
from trickwise.simulation.statistics.means import Scale
from trickwise.simulation.statistics.prospects import Prospects

Mask = NDArray[np.bool_]
Pairs = NDArray[np.intp]  # (deals, 2): rows of the tables

_MAJORS = (Strain.SPADES, Strain.HEARTS)
_KINDS: dict[str, Callable[[Contract], bool]] = {
    "1NT": lambda one: (one.level, one.strain) == (1, Strain.NOTRUMP),
    "3NT": lambda one: (one.level, one.strain) == (3, Strain.NOTRUMP),
    "a suit part-score": lambda one: (
        one.strain != Strain.NOTRUMP and one.level < 5 - (one.strain in _MAJORS)
    ),
    "4♥ or 4♠": lambda one: one.level == 4 and one.strain in _MAJORS,
    "the five level": lambda one: one.level == 5,
    "a small slam": lambda one: one.level == 6,
    "a grand slam": lambda one: one.level == 7,
}
_CHOICES = ((1, 3), (1, 4), (1, 2), (3, 2), (5, 3), (5, 1), (0, 2))
LEADS = ("ace", "trump", "singleton", "sequence", "away from an honour", "small cards")


def contract_kinds(tables: Solved) -> dict[str, Mask]:
    is_doubled = np.array([one.doubled > 0 for one in tables.contracts])
    kinds = {name: np.array(list(map(test, tables.contracts))) for name, test in _KINDS.items()}
    return {name: mask & ~is_doubled for name, mask in kinds.items()} | {"doubled": is_doubled}


def kinds_of_lead(tables: Solved) -> dict[str, Mask]:
    kinds: dict[str, Mask] = defaultdict(lambda: np.zeros(len(tables.deals), np.bool_))
    for strain, declarer, rows in tables.by_play():
        led = rows[tables.leads[rows] != NO_LEAD]
        hands, cards = tables.deals[led, declarer.left], tables.leads[led].astype(np.int32)
        for name, mask in lead_kinds(hands, cards, strain).items():
            kinds[name][led] = mask
    return dict(kinds)


def _paired(keys: Sequence[Hashable], first: Mask, second: Mask) -> Pairs:
    ones, others = (
        {keys[row]: row for row in np.flatnonzero(mask).tolist()} for mask in (first, second)
    )
    return np.array(
        [(row, others[key]) for key, row in ones.items() if key in others], np.intp
    ).reshape(-1, 2)


def contract_choices(tables: Solved) -> dict[str, Pairs]:
    each = zip(tables.deals, tables.vuls, tables.contracts, strict=True)
    keys = [(deal.tobytes(), vul, one.declarer.side) for deal, vul, one in each]
    names, masks = zip(*contract_kinds(tables).items(), strict=True)
    return {
        f"{names[a]} against {names[b]}": _paired(keys, masks[a], masks[b]) for a, b in _CHOICES
    }


def lead_choices(tables: Solved) -> dict[str, Pairs]:
    """Against the same contract, from the same hand."""
    each = zip(tables.deals, tables.vuls, tables.contracts, strict=True)
    keys, kinds = [(deal.tobytes(), *rest) for deal, *rest in each], kinds_of_lead(tables)
    return {
        f"{a} against {b}": _paired(keys, kinds[a] & ~kinds[b], kinds[b] & ~kinds[a])
        for a, b in combinations(LEADS, 2)
    }


def margins(tables: Solved, pairs: Pairs, forecast: AtLeast, scale: Scale) -> NDArray[np.float64]:
    """Declarer's, for the first of each pair."""

    def prospects(row: int) -> Prospects:
        one = tables.contracts[row]
        scores = scores_by_tricks(one, tables.vuls[row], one.declarer.side)
        return Prospects(
            forecast[[row]], np.zeros(1, np.int32), scores[None], [(one.strain, one.declarer)]
        )

    return np.array([prospects(a).margins(prospects(b), scale.convert)[0] for a, b in pairs])


def misses(
    tables: Solved, choices: Mapping[str, Pairs], forecast: AtLeast, scale: Scale
) -> dict[str, tuple[float, float]]:
    """The forecast less what happened, with its standard error."""
    real, found = for_certain(tables.taken), {}
    for name, pairs in choices.items():
        gaps = margins(tables, pairs, forecast, scale) - margins(tables, pairs, real, scale)
        if len(gaps) > 1 and gaps.std():
            found[name] = float(gaps.mean()), float(gaps.std(ddof=1) / len(gaps) ** 0.5)
    return found


def error_bound(found: Iterable[tuple[float, float]]) -> float:
    """Twice the typical miss. The luck of the tables is taken out of its square. What remains is
    itself an estimate, so it is raised by its own standard error."""
    miss, luck = np.array(list(found)).T ** 2
    square = max(np.average(miss - luck, weights=luck**-2), 0) + np.sqrt(2 / (luck**-2).sum())
    return float(2 * np.sqrt(square))
