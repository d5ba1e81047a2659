"""Says what is known of one hand in as few phrases as will do.

Whatever its calls promised is kept, as one range of points and one for each suit where it can be.
A denial is kept only if it rules out a fair share of the hands that are left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trickwise.bidding.phrases import Phrase, denial_of, merged, span_text
from trickwise.cards.names import SUIT_NAMES, SUITS
from trickwise.conditions import hand_sets
from trickwise.conditions.hand_sets import MOST_POINTS, HandSet, chance, common, is_within

WORTH_SAYING = 0.05  # the least share of a seat's hands that a denial must rule out
_MOST_DENIALS = 3
_MOST_PARTS = 3  # in one denial
_FREAKISH_POINTS = 27


@dataclass(frozen=True, eq=False)
class _Bound:
    """One end of the range of a suit's length, or of the points if there is no suit."""

    suit: int | None
    is_top: bool
    value: int
    hands: HandSet


def describe(phrases: Sequence[Phrase]) -> str:
    """The phrases must not clash."""
    phrases = list({one.text: one for one in phrases}.values())
    known = common(*(one.may for one in phrases))
    bounds = list(_bounds(known))
    promises = [one for one in phrases if not one.denied]
    promised = common(*(one.may for one in promises))  # what the ranges have to keep to

    for one in sorted(promises, key=lambda one: -len(one.text)):
        is_implied = is_within(_allowed(bounds, [p for p in promises if p is not one]), one.must)
        if is_implied and not _is_about_every_suit(one):
            promises.remove(one)
            promised = promised & one.must
    denials = _telling([one for one in phrases if one.denied], _allowed(bounds, promises))
    others = [*promises, *denials]
    for bound in sorted(bounds, key=lambda bound: not bound.is_top):
        without = _allowed([one for one in bounds if one is not bound], others)
        if _is_idle(bound, without, promised):
            bounds.remove(bound)
    return ", ".join([*_ranges(bounds), *(one.text for one in others)])


def _is_about_every_suit(one: Phrase) -> bool:
    """`no singleton or void` reads better than the four lengths that it comes to."""
    return all(least for least, _ in hand_sets.length_spans(one.may))


def _bounds(hands: HandSet) -> Iterator[_Bound]:
    least, most = hand_sets.point_span(hands)
    yield _Bound(None, False, least, hand_sets.with_points(least, MOST_POINTS))
    yield _Bound(None, True, most, hand_sets.with_points(0, most))
    for suit, (least, most) in enumerate(hand_sets.length_spans(hands)):
        if least > 0:
            yield _Bound(suit, False, least, hand_sets.with_length(suit, least, 13))
        if most < 13:
            yield _Bound(suit, True, most, hand_sets.with_length(suit, 0, most))


def _allowed(bounds: Sequence[_Bound], phrases: Sequence[Phrase]) -> HandSet:
    return common(*(bound.hands for bound in bounds), *(one.may for one in phrases))


def _is_idle(bound: _Bound, without: HandSet, promised: HandSet) -> bool:
    if bound.suit is None:
        is_extreme = bound.value > _FREAKISH_POINTS if bound.is_top else bound.value < 3
        return is_extreme and is_within(without, promised)
    if not bound.is_top and bound.value > 2:
        return False  # a player looks for the suits that were shown
    is_slight = chance(without & ~bound.hands) < WORTH_SAYING / 2 * chance(without)
    return is_slight and is_within(without, promised)


def _ranges(bounds: Sequence[_Bound]) -> list[str]:
    """The points, and then the suits from the longest."""
    least = {bound.suit: bound.value for bound in bounds if not bound.is_top}
    most = {bound.suit: bound.value for bound in bounds if bound.is_top}
    return [
        span_text(least.get(suit, 0), most.get(suit), "HCP" if suit is None else SUIT_NAMES[suit])
        for suit in (None, *sorted(SUITS, key=lambda suit: -least.get(suit, 0)))
        if suit in least or suit in most
    ]


def _telling(denials: Sequence[Phrase], hands: HandSet) -> list[Phrase]:
    """The few denials that rule out the most."""
    live = [_trimmed(one, hands) for one in denials if _ruled_out(one, hands) > WORTH_SAYING / 10]
    left = [one for one in merged(live) if len(one.denied) <= _MOST_PARTS]
    chosen: list[Phrase] = []
    while left and len(chosen) < _MOST_DENIALS:
        shares = [_ruled_out(one, hands) for one in left]
        if max(shares) < WORTH_SAYING:
            break
        best = left[shares.index(max(shares))]
        chosen.append(best)
        left.remove(best)
        hands = hands & best.may
    return chosen


def _ruled_out(denial: Phrase, hands: HandSet) -> float:
    """The share of the hands. Those that shape and points do not settle count as half."""
    return (chance(hands & ~denial.may) + chance(hands & ~denial.must)) / 2 / chance(hands)


def _trimmed(denial: Phrase, hands: HandSet) -> Phrase:
    """Without the parts that always hold."""
    return denial_of([part for part in denial.denied if not is_within(hands, part.must)])
