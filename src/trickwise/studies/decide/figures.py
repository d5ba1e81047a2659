"""The higher call's margin over the lower, for each hand and over them all.

Everything is worked out for my side. Showing the other side's scores changes only the signs.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from trickwise.cards.contracts import PASSED_OUT, Contract
from trickwise.cards.deals import points
from trickwise.cards.names import Seat
from trickwise.conditions.constraints import Constraints
from trickwise.errors import InputError, check_count
from trickwise.progress import Progress
from trickwise.records.members import members
from trickwise.records.record import Record, derived, hidden
from trickwise.simulation.hindsight import caution, is_their_call
from trickwise.simulation.options import Option, option_table
from trickwise.simulation.plans import Plan, context_of, leaves_of, read_options
from trickwise.simulation.playing import as_rivals, play
from trickwise.simulation.result import Scoring, StudyResult, study_fields
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import IMPS, MATCHPOINTS, Mean, Scale, plain_error
from trickwise.simulation.statistics.rivals import Rivals
from trickwise.studies.decide.hands import FixedHands
from trickwise.studies.decide.question import Decide

_LOW, _HIGH = 0, 1


class Margin(Record):
    """The higher call's margin over the lower."""

    imps: float
    imps_se: float | None
    mp: float
    mp_se: float | None
    close: bool  # too close to call at IMPs


class HandResult(Margin):
    hand: str
    hcp: int
    deals: int


class Decision(StudyResult):
    """`hands` has the best for the higher call first, and the first `line` of them want it."""

    low: str
    high: str
    overall: Margin
    hands: tuple[HandResult, ...]
    seat: Seat = hidden()
    is_one_hand: bool = hidden()  # my 13 cards are given
    caution: str = hidden()  # about calls that know the cards

    @derived
    def me(self) -> str:
        return self.seat.letter

    @derived
    def line(self) -> int:
        return sum(self.sign * hand.imps > 0 for hand in self.hands)

    @property
    def sign(self) -> int:
        """What turns a margin that is shown into my side's."""
        return 1 if self.scoring.side == self.seat.side else -1


def decide(
    asked: Decide, calls: Sequence[Option | str], held: FixedHands, progress: Progress
) -> Decision:
    drawn, me, extra = held.drawn, held.me, asked.extra
    scoring = Scoring.of(drawn.constraints, asked.vul, asked.side, me.side, asked.dealer)
    check_count(extra, "extra", 0, drawn.solver.most_deals)
    drawn.solver.check_deals(len(held.texts) * (held.deals + extra))
    mine = replace(scoring, side=me.side)
    plans = read_options(calls, drawn.constraints, asked.types, mine)
    _check_calls(plans, drawn.constraints, me)

    def rivals_on(run: Run) -> Rivals:
        return as_rivals(run, play(run, plans, mine, progress))

    def margin(imps: Mean, mp: Mean, samples: int) -> dict[str, Any]:
        if scoring.side != me.side:
            imps, mp = IMPS.mirrored(imps), MATCHPOINTS.mirrored(mp)
        return dict(zip(members(Margin), (*imps, *mp, imps.is_noise(samples)), strict=True))

    def hand_result(draw: int, rivals: Rivals) -> HandResult:
        imps, mp = (rivals.margin(_HIGH, _LOW, scale) for scale in (IMPS, MATCHPOINTS))
        hand, hcp, deals = held.texts[draw], int(points(drawn.array[draw])[me]), rivals.deals
        return HandResult(hand=hand, hcp=hcp, deals=deals, **margin(imps, mp, deals))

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
            overall = Margin(**{name: getattr(hands[0], name) for name in members(Margin)})
        else:  # Only the first deals count: which hands get more depends on how those fell.
            imps, mp = (_across_hands(first, held.deals, scale) for scale in (IMPS, MATCHPOINTS))
            overall = Margin(**margin(imps, mp, len(held.texts)))
    hands.sort(key=lambda hand: hand.imps, reverse=scoring.side == me.side)
    low, high = (one if isinstance(one, str) else option_table(one) for one in calls)
    request = {"hands": len(held.texts), "deals": held.deals, "extra": extra}
    fields = study_fields(
        drawn, scoring, *context_of(plans), low=low, high=high, types=asked.types or None, **request
    )
    fields["deals"] = sum(hand.deals for hand in hands)
    return Decision(
        **fields,
        low=plans[0].label,
        high=plans[1].label,
        overall=overall,
        hands=tuple(hands),
        seat=me,
        is_one_hand=is_one_hand,
        caution=caution(leaves_of(plans)),
    )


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
