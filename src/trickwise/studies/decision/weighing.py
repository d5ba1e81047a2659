"""The higher call's margin over the lower, for each hand and over them all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import points
from trickwise.cards.names import Seat
from trickwise.errors import check_count
from trickwise.progress import Progress
from trickwise.studies.basis import Basis, Scoring
from trickwise.studies.decision.hands import HeldHands
from trickwise.studies.options import Option
from trickwise.studies.plans import read_options
from trickwise.studies.playing import play
from trickwise.studies.solved_deals import SolvedDeals
from trickwise.studies.statistics.means import IMPS, MATCHPOINTS, Mean, mean

__all__ = ["HandResult", "Margin"]


@dataclass(frozen=True)
class Margin:
    """The higher call's margin over the lower."""

    imps: float
    imps_se: float | None
    mp: float
    mp_se: float | None
    close: bool  # too close to call at IMPs


@dataclass(frozen=True)
class HandResult(Margin):
    hand: str
    hcp: int
    deals: int


@dataclass(frozen=True)
class Calls:
    low: Option | str
    high: Option | str
    types: Mapping[str, str]  # for their branches


@dataclass(frozen=True, eq=False)
class Weighed:
    basis: Basis
    low: str
    high: str
    me: Seat
    overall: Margin
    hands: tuple[HandResult, ...]

    @property
    def line(self) -> int:
        return sum(hand.imps > 0 for hand in self.hands)


def weigh_calls(
    held: HeldHands, calls: Calls, extra: int, scoring: Scoring, progress: Progress
) -> Weighed:
    """A hand that is too close to call gets `extra` more deals."""
    drawn, hands = held.drawn, len(held.texts)
    check_count(extra, "extra", 0, drawn.host.most_deals)
    drawn.host.check_deals(hands * (held.deals + extra))
    plans = read_options([calls.low, calls.high], drawn.setting.hand_reader(calls.types))

    def differences(store: SolvedDeals, count: int) -> NDArray[np.int32]:
        lower, higher = play(store, plans, scoring, progress)
        return (higher.scores - lower.scores).reshape(-1, count)

    def margins(one: NDArray[np.int32]) -> tuple[Mean, Mean]:
        return mean(IMPS.convert(one)), mean(MATCHPOINTS.convert(one))

    with drawn.watch.running():
        first = differences(held.first(progress), held.deals)
        # Only the first deals count here. Which hands get more depends on how those deals fell.
        at_imps, at_pairs = (mean(one.convert(first).mean(axis=1)) for one in (IMPS, MATCHPOINTS))
        overall = Margin(*at_imps, *at_pairs, at_imps.is_noise(hands))
        by_hand = list(first)
        close = [i for i, one in enumerate(first) if margins(one)[0].is_noise(held.deals)]
        if extra and close:
            further = differences(held.more(close, extra, progress), extra)
            for index, more in zip(close, further, strict=True):
                by_hand[index] = np.concatenate([by_hand[index], more])
        results = []
        for one, text, hcp in zip(
            by_hand, held.texts, points(drawn.deals)[:, held.me], strict=True
        ):
            at_imps, at_pairs = margins(one)
            is_close = at_imps.is_noise(len(one))
            results.append(HandResult(*at_imps, *at_pairs, is_close, text, int(hcp), len(one)))
    basis = replace(Basis.of(drawn, scoring), deals=sum(map(len, by_hand)))
    ranked = tuple(sorted(results, key=lambda hand: -hand.imps))
    return Weighed(basis, plans[0].label, plans[1].label, held.me, overall, ranked)
