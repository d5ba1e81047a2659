"""The points that a natural call shows: what the side needs for that level, less partner's."""

from trickwise.bidding.hand_sets import MOST_POINTS
from trickwise.bidding.phrases import span_text
from trickwise.bidding.situation import Situation, is_game
from trickwise.cards.auction import PASS, Call
from trickwise.cards.names import Strain

# The least points with which a side bids each, and the most with which it stops there.
_FOR_NOTRUMP = {"partscore": (21, 25), "game": (25, 31), "slam": (31, 40)}
_FOR_A_SUIT = {"partscore": (18, 24), "game": (23, 30), "slam": (28, 40)}
_MOST_TO_SELL_OUT = 23  # to a partscore, for the side
_MOST_TO_STAY_SILENT = (11, 14, 14, 14, 16, 17, 17, 17)  # for one hand, by the level reached
_LESS_IN_COMPETITION = 3
_LESS_WITH_A_LONG_SUIT = 3
_FOR_A_FREE_BID = 5
_AN_OPENING_HAND = 12
_HOPED_FOR = 4  # how far above its minimum a player may hope to find partner's hand
_WORTH_SAYING = range(4, 22)  # as a bound


def points_within(situation: Situation, least: int = 0, most: int = MOST_POINTS) -> tuple[str, ...]:
    """The range, as far as it narrows what the hand has shown and does not go against it."""
    mine = situation.mine
    least, most = min(least, mine.most - 1), max(most, mine.least + 1)
    least = least if least > mine.least and least >= _WORTH_SAYING.start else mine.least
    if most < min(mine.most, _WORTH_SAYING.stop):
        return (span_text(least, most, "HCP"),)
    return (span_text(least, None, "HCP"),) if least > mine.least else ()


def points_for_bid(situation: Situation, bid: Call) -> tuple[str, ...]:
    seat, partners = situation.seat, situation.partners
    is_jump = situation.auction.levels_skipped(bid) > 0
    is_alone = not situation.actions_of(seat.partner)
    is_free = is_alone or situation.auction.calls[-1].level > 0
    floor = _FOR_A_FREE_BID if is_free and not is_jump and not is_game(bid) else 0
    if is_alone:
        return points_within(situation, floor)

    least, most = _side_range(bid)
    if bid.strain != Strain.NOTRUMP:
        if situation.is_contested:
            least -= _LESS_IN_COMPETITION
        if max(*partners.lengths, *situation.mine.lengths) > 5:
            least -= _LESS_WITH_A_LONG_SUIT
    hoped = max(partners.least + _HOPED_FOR, _AN_OPENING_HAND)
    may_be_forced = situation.partners_last != PASS and not is_jump
    if may_be_forced or situation.is_partner_unclear or bid.level > 5:
        hoped += _HOPED_FOR
    least = max(least - min(hoped, partners.most), floor)
    if is_game(bid) or _can_be_passed(situation, bid):
        return points_within(situation, least, most - partners.least)
    return points_within(situation, least)


def points_for_pass(situation: Situation) -> tuple[str, ...]:
    """A player who can count enough for game, or for slam, does not stop short of it."""
    seat, auction, partners = situation.seat, situation.auction, situation.partners
    if not situation.actions_of(seat.partner):
        if situation.actions_of(seat):
            return ()
        level = auction.bids[-1][1].level if auction.bids else 0
        return points_within(situation, most=_MOST_TO_STAY_SILENT[level])
    bidder, bid = auction.bids[-1]
    if auction.actions[-1][1] != bid:
        return ()  # it is doubled
    if bidder.side == seat.side:
        return points_within(situation, most=_side_range(bid)[1] - partners.least)
    return () if is_game(bid) else points_within(situation, most=_MOST_TO_SELL_OUT - partners.least)


def _side_range(bid: Call) -> tuple[int, int]:
    height = "slam" if bid.level > 5 else "game" if is_game(bid) else "partscore"
    return (_FOR_NOTRUMP if bid.strain == Strain.NOTRUMP else _FOR_A_SUIT)[height]


def _can_be_passed(situation: Situation, bid: Call) -> bool:
    """A new suit is forcing. So, if the opponents are silent, is any bid by a side that is near
    game values, or opposite a strong hand with no upper limit."""
    seat, partners = situation.seat, situation.partners
    is_unlimited = partners.least >= 10 and partners.most not in _WORTH_SAYING
    if not situation.is_contested and (is_unlimited or partners.least + situation.mine.least > 20):
        return False
    old = (Strain.NOTRUMP, *situation.suits_of(seat), *situation.suits_of(seat.partner))
    return bid.strain in old
