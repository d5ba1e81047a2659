"""What the seats of a setting with an auction are dealt, in a player's words."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.holdings import HCP, LENGTH
from trickwise.cards.names import SUIT_NAMES, Seat
from trickwise.conditions.constraints import Constraints
from trickwise.dealing.dealer import Dealer
from trickwise.dealing.weighted import TRIAL_SEED
from trickwise.records.record import Record

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_RARE = 0.1  # of the hands, at each end of a range
_LONG = 4.1  # a mean length that is worth a word

NOTE = (
    "Deals come in proportion to how likely experts are to make these calls with them. "
    "“Usually” is four hands in five."
)


class Usual(Record):
    """Estimates of the means, with the `lengths` in the order ♠ ♥ ♦ ♣."""

    words: str
    points: float
    points_se: float
    lengths: tuple[float, ...]

    @property
    def line(self) -> str:
        points = f"{self.points:.1f} ± {max(self.points_se, 0.1):.1f}"
        shape = " ".join(
            f"{suit}{mean:.1f}" for suit, mean in zip("♠♥♦♣", self.lengths, strict=True)
        )
        return f"{self.words} (on average {points} points, {shape})"


def usual_hands(setting: Constraints, deals: DealArray | None = None) -> dict[str, Usual]:
    """For each seat whose calls count. With no `deals`, it goes by the dealer's trial run."""
    if setting.weights is None:
        return {}
    weights = np.ones(0 if deals is None else len(deals))
    if deals is None:
        deals, weights = (trial := Dealer(setting, TRIAL_SEED).trial).deals, trial.weights
    return {
        Seat(seat).key: _usual(deals[:, seat], weights / weights.sum())
        for seat in sorted(setting.weights.seats)
    }


def as_lines(usual: Mapping[str, Usual]) -> dict[str, str]:
    return {seat.title(): one.line for seat, one in usual.items()}


def read_back(setting: Constraints) -> list[str]:
    return setting.lines(instead=as_lines(usual_hands(setting)))


def _usual(hands: DealArray, shares: NDArray[np.float64]) -> Usual:
    def span(values: NDArray[np.int32]) -> tuple[int, int]:
        least, most = np.searchsorted(np.cumsum(np.bincount(values, shares)), [_RARE, 1 - _RARE])
        return int(least), int(most)

    points, lengths = HCP[hands].sum(axis=1), LENGTH[hands]
    mean, means, (least, most) = shares @ points, shares @ lengths, span(points)
    parts = [f"{least} points" if least == most else f"{least}–{most} points"]
    is_balanced = shares @ (np.sort(lengths)[:, :2].sum(axis=1) > 4) > 0.75
    if is_balanced:
        parts.append("a balanced hand")
    for suit in np.argsort(-means):
        least, most = span(lengths[:, suit])
        if least > 2 or means[suit] > _LONG or (most < 3 and not is_balanced):
            parts.append(_cards(least, most, SUIT_NAMES[suit]))
    return Usual(
        words=f"usually {', '.join(parts[:-1])}{' and ' * (len(parts) > 1)}{parts[-1]}",
        points=round(float(mean), 2),
        points_se=round(float(np.linalg.norm(shares * (points - mean))), 2),
        lengths=tuple(means.round(2).tolist()),
    )


def _cards(least: int, most: int, suit: str) -> str:
    suit = suit.removesuffix("s") if most == 1 else suit
    if least == most:
        return f"{_NUMBERS[most]} {suit}"
    if least == 0:
        return f"at most {_NUMBERS[most]} {suit}"
    return f"{_NUMBERS[least]} {'or' if most == least + 1 else 'to'} {_NUMBERS[most]} {suit}"
