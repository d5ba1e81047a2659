"""The higher call's margin over the lower, for each hand and over them all.

Everything is worked out for my side. Showing the other side's scores changes only the signs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from trickwise.cards.contracts import PASSED_OUT, Contract
from trickwise.cards.deals import points
from trickwise.cards.names import Seat
from trickwise.conditions.constraints import Constraints
from trickwise.errors import InputError, check_count
from trickwise.progress import Progress
from trickwise.studies.basis import Basis, Scoring
from trickwise.studies.decision.hands import HeldHands
from trickwise.studies.hindsight import caution, is_their_call
from trickwise.studies.options import Option, option_table
from trickwise.studies.plans import Plan, context_of, leaves_of, read_options
from trickwise.studies.playing import as_rivals, play
from trickwise.studies.solved_deals import SolvedDeals
from trickwise.studies.statistics.means import IMPS, MATCHPOINTS, Mean, Scale, plain_error
from trickwise.studies.statistics.rivals import Rivals

__all__ = ["HandResult", "Margin"]

_LOW, _HIGH = 0, 1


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
    hands: tuple[HandResult, ...]  # the best for the higher call first
    is_one_hand: bool  # my 13 cards are given
    caution: str  # about calls that know the cards

    @property
    def sign(self) -> int:
        """What turns a margin that is shown into my side's."""
        return 1 if self.basis.scoring.side == self.me.side else -1

    @property
    def line(self) -> int:
        return sum(self.sign * hand.imps > 0 for hand in self.hands)


def weigh_calls(
    held: HeldHands, calls: Calls, extra: int, scoring: Scoring, progress: Progress
) -> Weighed:
    """A hand that is too close to call gets `extra` more deals."""
    drawn, me = held.drawn, held.me
    check_count(extra, "extra", 0, drawn.host.most_deals)
    drawn.host.check_deals(len(held.texts) * (held.deals + extra))
    mine = replace(scoring, side=me.side)
    plans = read_options([calls.low, calls.high], drawn.setting, calls.types, mine)
    _check_calls(plans, drawn.setting, me)

    def rivals_on(store: SolvedDeals) -> Rivals:
        return as_rivals(store, play(store, plans, mine, progress))

    def shown(margin: Mean, scale: Scale) -> Mean:
        return margin if scoring.side == me.side else scale.mirrored(margin)

    def hand_result(draw: int, rivals: Rivals) -> HandResult:
        at_imps = shown(rivals.margin(_HIGH, _LOW, IMPS), IMPS)
        at_pairs = shown(rivals.margin(_HIGH, _LOW, MATCHPOINTS), MATCHPOINTS)
        hcp = int(points(drawn.deals[draw])[me])
        figures = (*at_imps, *at_pairs, at_imps.is_noise(rivals.deals))
        return HandResult(*figures, held.texts[draw], hcp, rivals.deals)

    with drawn.watch.running():
        first = rivals_on(held.first(progress))
        by_hand = {draw: first.on(deals) for draw, deals in held.deals_by_hand().items()}
        close = [draw for draw, rivals in by_hand.items() if hand_result(draw, rivals).close]
        if extra and close and not drawn.estimator.is_exact:
            further = np.hsplit(rivals_on(held.more(close, extra, progress)).scores, len(close))
            for draw, scores in zip(close, further, strict=True):
                by_hand[draw] = replace(first, scores=np.hstack([by_hand[draw].scores, scores]))
        hands = [hand_result(draw, rivals) for draw, rivals in by_hand.items()]

        is_one_hand = drawn.is_given(me) or drawn.estimator.is_exact
        if is_one_hand:
            (only,) = hands
            overall = Margin(only.imps, only.imps_se, only.mp, only.mp_se, only.close)
        else:  # Only the first deals count: which hands get more depends on how those fell.
            at_imps = shown(_across_hands(first, held.deals, IMPS), IMPS)
            at_pairs = shown(_across_hands(first, held.deals, MATCHPOINTS), MATCHPOINTS)
            overall = Margin(*at_imps, *at_pairs, at_imps.is_noise(len(held.texts)))

    hands.sort(key=lambda hand: hand.imps, reverse=scoring.side == me.side)
    low, high = (
        one if isinstance(one, str) else option_table(one) for one in (calls.low, calls.high)
    )
    sizes = {"hands": len(held.texts), "deals": int(held.deals), "extra": int(extra)}
    basis = Basis.of(drawn, scoring, *context_of(plans))
    basis = basis.asking(low=low, high=high, **sizes, types=dict(calls.types) or None)
    basis = replace(basis, deals=sum(hand.deals for hand in hands))
    names, knowing = (plans[0].label, plans[1].label), caution(leaves_of(plans))
    return Weighed(basis, *names, me, overall, tuple(hands), is_one_hand, knowing)


def _across_hands(rivals: Rivals, deals_each: int, scale: Scale) -> Mean:
    """Hands that happen to agree are no surer than all their deals together."""
    margins = scale.convert(rivals.scores[_HIGH] - rivals.scores[_LOW])
    across = plain_error(margins.reshape(-1, deals_each).mean(axis=1))
    value, pooled = rivals.margin(_HIGH, _LOW, scale)
    return Mean(value, None if across is None or pooled is None else max(across, pooled))


def _check_calls(plans: Sequence[Plan], setting: Constraints, me: Seat) -> None:
    low, high = (plan.contract for plan in plans)
    if not (isinstance(low, Contract) and isinstance(high, Contract)):
        return
    if is_their_call(low, high, me.side):
        raise InputError(
            f"{low} and {high} differ only in a call that is the opponents', and not "
            f"{me.title}'s. Compare each of them with {me.title}'s other choice.",
            "calls",
        )
    if PASSED_OUT in (low, high) and low.level + high.level > 1 and not setting.bidding:
        raise InputError(
            "With no auction, 'pass' has no contract to leave. Give the auction, or partner's "
            "contract in its place, such as 2H-N. For a deal passed out, give the auction 'P P P'.",
            "calls",
        )
