"""What a call shows by ordinary bridge logic, where the system has no rule for it.

A suit that is bid is held, a raise makes a fit, and a fit that is not shown is not there. A call
that is often artificial is given no meaning, since a wrong one is worse than none.
"""

from trickwise.bidding.natural_points import points_for_bid, points_for_pass, points_within
from trickwise.bidding.patterns import MAJORS, MINORS
from trickwise.bidding.phrases import span_text
from trickwise.bidding.situation import Situation, is_game
from trickwise.bidding.system import Meaning
from trickwise.cards.auction import DOUBLE, PASS, Call
from trickwise.cards.names import SUIT_NAMES, Strain

_A_FIT = 8  # cards


def natural_meaning(situation: Situation, call: Call) -> Meaning:
    if call == PASS:
        shows = (*points_for_pass(situation), *_no_raise(situation))
        return Meaning("natural", "" if shows else "nothing more to show", shows)
    if call.strain is None:
        return _double(situation) if call == DOUBLE else Meaning("none")
    if not situation.auction.bids:
        return _opening(situation, call, call.strain)
    if call.strain == Strain.NOTRUMP:
        return _notrump(situation, call)
    if doubt := _why_artificial(situation, call, call.strain):
        return Meaning("none", doubt)
    name, length = _suit_length(situation, call, call.strain)
    shows = points_for_bid(situation, call)
    if length > situation.mine.lengths[call.strain]:
        shows += (span_text(length, None, SUIT_NAMES[call.strain]),)
    shows += _no_support(situation, call)
    return Meaning("natural", name if shows else f"{name}, with nothing more to show", shows)


def _opening(situation: Situation, bid: Call, strain: Strain) -> Meaning:
    if bid.level > 1 or strain == Strain.NOTRUMP:
        return Meaning("none", "this opening differs from system to system")
    length = span_text(4 if strain in MAJORS else 3, None, SUIT_NAMES[strain])
    return Meaning("natural", "an opening bid", (*points_within(situation, 10, 21), length))


def _why_artificial(situation: Situation, bid: Call, suit: Strain) -> str | None:
    seat, asked = situation.seat, situation.partners_last
    if asked.name in ("4NT", "5NT") and bid.level == asked.level + 1:
        return "may answer a question"
    ours = {*situation.suits_of(seat), *situation.suits_of(seat.partner)}
    if suit in situation.their_suits and suit not in ours:
        return "a cue bid"
    agreed = [one for one in MAJORS + MINORS if situation.is_agreed(one)]
    if suit in agreed or bid.level > 5:
        return None
    is_to_play = is_game(bid) and suit in ours and bid.level == 4
    if any(one in MAJORS for one in agreed) and not is_to_play:
        return "may be a try or a control"
    if suit in ours:
        return None
    if not situation.actions_of(seat):
        is_leap = situation.auction.levels_skipped(bid) > 1 and asked.level == 1 and bid.level < 5
        is_splinter = is_leap and (not is_game(bid) or asked.name == "1S")
        return "may be a splinter" if is_splinter else None
    if not situation.is_contested and len(ours) == 3:
        return "the fourth suit"
    if bid.level > 3 and (agreed or not situation.is_contested):
        return "may be a control"
    return "may show a stopper" if agreed and not situation.is_contested else None


def _suit_length(situation: Situation, bid: Call, suit: Strain) -> tuple[str, int]:
    """What kind of bid it is, and the least length for it."""
    seat, partners = situation.seat, situation.partners.lengths[suit]
    is_jump = situation.auction.levels_skipped(bid) > 0
    has_acted = bool(situation.actions_of(seat))
    if situation.is_agreed(suit):
        return "the agreed suit", 0
    if partners > 3 or (partners > 2 and situation.has_bid(seat.partner, suit)):
        return "support", _support(situation, bid, suit)
    if situation.partners_last == DOUBLE and not situation.has_bid(seat, suit):
        return "answers the double", 4 if is_jump or not has_acted else 3
    if suit in situation.suits_of(seat) and situation.has_bid(seat, suit):
        return "a rebid suit", _rebid(situation, bid, suit)
    if has_acted and (situation.is_partner_unclear or bid.level > 5):
        return "natural", 3
    if has_acted or bid.level == 1 or partners > 2 or situation.is_partner_unclear:
        return "natural", 4
    return "natural", 6 if is_jump and not situation.actions_of(seat.partner) else 5


def _support(situation: Situation, bid: Call, suit: Strain) -> int:
    partners = situation.partners.lengths[suit]
    is_jump = situation.auction.levels_skipped(bid) > 0
    has_acted = bool(situation.actions_of(situation.seat))
    if partners > 5 or (has_acted and bid.level > 4):
        return 0 if is_game(bid) else 2
    is_first_suit = any(
        suit == one.strain for one in situation.actions_of(situation.seat.partner)[:1]
    )
    if has_acted and not is_jump and (partners == 5 or is_first_suit):
        return 2  # it may be only a preference
    if partners == 5 or (situation.is_contested and suit in MINORS):
        return 3
    return 4 if is_jump or not has_acted or suit in MAJORS else 3


def _rebid(situation: Situation, bid: Call, suit: Strain) -> int:
    if situation.is_partner_unclear:
        return 0
    if situation.partners.lengths[suit] > 1 or (bid.level > 3 and situation.is_contested):
        return 5
    is_at_once = situation.mine.lengths[suit] > 4 and len(situation.actions_of(situation.seat)) == 1
    return 6 if is_at_once or situation.auction.levels_skipped(bid) else 5


def _no_support(situation: Situation, bid: Call) -> tuple[str, ...]:
    """Any other bid denies a fit in partner's major. A suit bid may still hide three cards."""
    if bid.level > 3 or any(situation.is_agreed(suit) for suit in MAJORS):
        return ()
    denials = []
    for suit in MAJORS:
        partners = situation.partners.lengths[suit]
        most = _A_FIT - partners - 1 if bid.strain == Strain.NOTRUMP else 3
        if 3 < partners < 6 and suit != bid.strain and situation.mine.lengths[suit] < most:
            denials.append(span_text(0, most, SUIT_NAMES[suit]))
    return tuple(denials)


def _no_raise(situation: Situation) -> tuple[str, ...]:
    """With a ninth trump, a player does not sell out below three of partner's major."""
    bids = situation.auction.bids
    if not bids or bids[-1][0].side == situation.seat.side:
        return ()
    return tuple(
        f"not ({span_text(_A_FIT + 1 - partners, None, SUIT_NAMES[suit])})"
        for suit in MAJORS
        if 3 < (partners := situation.partners.lengths[suit]) < 7
        and not situation.is_agreed(suit)
        and bids[-1][1].rank < Call.bid(3, suit).rank
    )


def _notrump(situation: Situation, bid: Call) -> Meaning:
    seat = situation.seat
    if bid.level in (4, 5):
        return Meaning("none", "may ask for aces or kings")
    if not situation.actions_of(seat.partner) and bid.level != 3:
        return Meaning("none", "may show two suits")
    shows = [*points_for_bid(situation, bid), *_no_support(situation, bid)]
    if bid.level == 3 and not situation.has_bid(seat.partner, Strain.NOTRUMP):
        theirs = [situation.shown[one].lengths for one in seat.side.other.seats]
        long_suits = [suit for suit in MAJORS + MINORS if max(one[suit] for one in theirs) > 4]
        shows += [f"{SUIT_NAMES[suit].removesuffix('s')} stopper" for suit in long_suits]
    return Meaning("natural", "natural", tuple(shows))


def _double(situation: Situation) -> Meaning:
    """Only a side's first action, over a low suit bid, is safe to read."""
    seat, bid = situation.seat, situation.auction.bids[-1][1]
    if bid.level > 3 or bid.strain is None or bid.strain not in situation.their_suits:
        return Meaning("none", "may be for penalties or for a lead")
    if situation.actions_of(seat) or situation.actions_of(seat.partner):
        return Meaning("none", "may be for takeout or for penalties")
    short = span_text(0, 3, SUIT_NAMES[bid.strain])
    return Meaning("natural", "takeout", (*points_within(situation, least=8), short))
