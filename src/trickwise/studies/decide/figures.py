"""The higher call's margin over the lower, for each hand and over them all.

Everything is worked out for my side. Showing the other side's scores changes only the signs.
"""

from collections.abc import Mapping, Sequence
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
from trickwise.records.record import Omitted, Record, derived, hidden
from trickwise.simulation.at_table import TableStudy
from trickwise.simulation.hindsight import caution, is_their_call
from trickwise.simulation.options import Option, option_table
from trickwise.simulation.plans import Plan, context_of, leaves_of, read_options
from trickwise.simulation.playing import as_rivals, at_table, knows_the_cards, play
from trickwise.simulation.result import Scoring, study_fields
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


class Decision(TableStudy):
    """`hands` has the best for the higher call first, and the first `line` of them want it."""

    low: str
    high: str
    overall: Margin
    hands: tuple[HandResult, ...]
    at_table: Omitted["Decision"] = None
    in_english: dict[str, str] = hidden()  # by call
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

    has_hindsight = knows_the_cards(plans) and not asked.double_dummy
    is_one_hand = drawn.is_given(me) or drawn.estimator.is_exact

    def rivals_on(run: Run) -> list[Rivals]:
        """Double dummy, and then at the table."""
        ways = [played := play(run, plans, mine, progress)]
        if not (asked.double_dummy or has_hindsight):
            ways.append(at_table(run, played, progress))
        return [as_rivals(run, one) for one in ways]

    def margin(imps: Mean, mp: Mean, samples: int, rivals: Rivals) -> dict[str, Any]:
        if scoring.side != me.side:
            imps, mp = IMPS.mirrored(imps), MATCHPOINTS.mirrored(mp)
        is_close = rivals.estimator.is_close(imps, samples, IMPS)
        return dict(zip(members(Margin), (*imps, *mp, is_close), strict=True))

    def hand_result(draw: int, rivals: Rivals) -> HandResult:
        imps, mp = (rivals.margin(_HIGH, _LOW, scale) for scale in (IMPS, MATCHPOINTS))
        hand, hcp, deals = held.texts[draw], int(points(drawn.array[draw])[me]), rivals.deals
        return HandResult(hand=hand, hcp=hcp, deals=deals, **margin(imps, mp, deals, rivals))

    def figures(first: Rivals, by_hand: Mapping[int, Rivals]) -> dict[str, Any]:
        hands = [hand_result(draw, rivals) for draw, rivals in by_hand.items()]
        if is_one_hand:
            overall = Margin(**{name: getattr(hands[0], name) for name in members(Margin)})
        else:  # Only the first deals count: which hands get more depends on how those fell.
            imps, mp = (_across_hands(first, held.deals, scale) for scale in (IMPS, MATCHPOINTS))
            overall = Margin(**margin(imps, mp, len(held.texts), first))
        hands.sort(key=lambda hand: hand.imps, reverse=scoring.side == me.side)
        return {"overall": overall, "hands": tuple(hands), "deals": sum(one.deals for one in hands)}

    with drawn.watch.running():
        firsts, places = rivals_on(held.first(progress)), held.deals_by_hand()
        ways = [{draw: one.on(deals) for draw, deals in places.items()} for one in firsts]
        close = [draw for draw in places if any(hand_result(draw, one[draw]).close for one in ways)]
        if extra and close and not drawn.estimator.is_exact:
            further = rivals_on(held.more(close, extra, progress))
            for by_hand, more in zip(ways, further, strict=True):
                for draw, deals in zip(
                    close, np.arange(more.deals).reshape(-1, extra), strict=True
                ):
                    if hand_result(draw, by_hand[draw]).close:
                        by_hand[draw] = by_hand[draw].joined(more.on(deals))
        double_dummy, *table = map(figures, firsts, ways)
    low, high = (one if isinstance(one, str) else option_table(one) for one in calls)
    request = {"hands": len(held.texts), "deals": held.deals, "extra": extra}
    fields = study_fields(
        drawn, scoring, *context_of(plans), low=low, high=high, types=asked.types or None, **request
    )
    decision = Decision(
        **fields | double_dummy,
        low=plans[0].label,
        high=plans[1].label,
        in_english={plan.label: plan.english for plan in plans},
        seat=me,
        is_one_hand=is_one_hand,
        caution=caution(leaves_of(plans)),
        has_hindsight=has_hindsight,
    )
    return decision.with_table(firsts[1].estimator, **table[0]) if table else decision


def _across_hands(rivals: Rivals, deals_each: int, scale: Scale) -> Mean:
    """Hands that happen to agree are no surer than all their deals together."""
    margins = rivals.by_deal(_HIGH, _LOW, scale)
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
