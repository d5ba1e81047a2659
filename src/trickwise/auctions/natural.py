"""What a call shows by ordinary bridge logic, where the system has no rule for it.

A suit that is bid is held, a raise makes a fit, and the level says how many points the side can
count. A call that is often artificial is given no meaning, since a wrong one is worse than none.
"""

from trickwise.auctions.patterns import MAJORS, MINORS
from trickwise.auctions.phrases import span_text
from trickwise.auctions.situation import Situation, is_game
from trickwise.auctions.system import Meaning
from trickwise.cards.auction import DOUBLE, PASS, Call
from trickwise.cards.names import SUIT_NAMES, Strain

# The least points with which a side bids each, allowing for shape, and the most with which it
# stops short of the next.
_FOR_NOTRUMP = {"partscore": (20, 25), "game": (24, 32), "slam": (30, 40)}
_FOR_A_SUIT = {"partscore": (16, 25), "game": (21, 31), "slam": (26, 40)}
_LESS_IN_COMPETITION = 3
_HOPED_FOR = 3  # how far above its minimum a player may hope to find partner's hand


def natural_meaning(situation: Situation, call: Call) -> Meaning:
    if call == PASS:
        return _pass(situation)
    if call.strain is None:
        return _double(situation) if call == DOUBLE else Meaning("none")
    if doubt := _why_artificial(situation, call, call.strain):
        return Meaning("none", doubt)
    if call.strain == Strain.NOTRUMP:
        return _notrump(situation, call)
    name, length = _suit_length(situation, call, call.strain)
    shows = _strength(situation, call)
    if length > situation.mine.lengths[call.strain]:
        shows.append(span_text(length, None, SUIT_NAMES[call.strain]))
    return Meaning("natural", name, tuple(shows))


def _why_artificial(situation: Situation, bid: Call, strain: Strain) -> str | None:
    seat, asked = situation.seat, situation.partners_last
    if strain == Strain.NOTRUMP:
        if bid.level in (4, 5):
            return "may ask for aces or kings"
        is_alone = not situation.actions_of(seat.partner)
        return (
            "may show two suits" if is_alone and situation.is_contested and bid.level < 3 else None
        )
    if asked.name in ("4NT", "5NT") and bid.level == asked.level + 1:
        return "may answer a question"
    mine, partners = situation.suits_of(seat), situation.suits_of(seat.partner)
    if strain in situation.their_suits and strain not in mine + partners:
        return "a cue bid"
    agreed = [suit for suit in MAJORS + MINORS if situation.is_agreed(suit)]
    if strain in agreed or bid.level > 5:
        return None
    is_to_play = is_game(bid) and strain in mine + partners and bid.level == 4
    if any(suit in MAJORS for suit in agreed) and not is_to_play:
        return "may be a try or a control"
    if strain in mine + partners or not situation.actions_of(seat):
        return None
    if not situation.is_contested and len({*mine, *partners}) == 3:
        return "the fourth suit"
    if bid.level > 3 and (agreed or not situation.is_contested):
        return "may be a control"
    return "may show a stopper" if agreed and not situation.is_contested else None


def _suit_length(situation: Situation, bid: Call, suit: Strain) -> tuple[str, int]:
    """What kind of bid it is, and the least length for it."""
    seat, mine, partners = situation.seat, situation.mine.lengths, situation.partners.lengths
    is_jump = situation.auction.levels_skipped(bid) > 0
    has_acted = bool(situation.actions_of(seat))
    if situation.is_agreed(suit):
        return "the agreed suit", 0
    is_partners = situation.has_bid(seat.partner, suit) or partners[suit] > 4
    if is_partners and suit in situation.suits_of(seat.partner):
        if partners[suit] > 5:
            return "support", 1 if has_acted and is_game(bid) else 2
        if partners[suit] == 5:
            return "support", 2 if has_acted and not is_jump else 3
        return "support", 3 if has_acted or situation.is_contested else 4
    if situation.partners_last == DOUBLE and not situation.has_bid(seat, suit):
        return "answers the double", 4 if is_jump or not has_acted else 3
    if suit in situation.suits_of(seat) and situation.has_bid(seat, suit):
        is_long = is_jump or (mine[suit] > 4 and (situation.is_contested or bid.level > 2))
        return "a rebid suit", 6 if is_long and partners[suit] < 2 else 5
    if has_acted or bid.level == 1:
        return "natural", 4
    if situation.actions_of(seat.partner):
        return "natural", 4 if partners[suit] > 2 else 5
    return "natural", 6 if is_jump else 5


def _notrump(situation: Situation, bid: Call) -> Meaning:
    shows = _strength(situation, bid)
    if situation.partners_last != PASS:
        shows.append("not (a void)")
    for suit in MAJORS:
        support = 8 - situation.partners.lengths[suit]
        if 2 < support < 5 and situation.mine.lengths[suit] < support - 1:
            shows.append(span_text(0, support - 1, SUIT_NAMES[suit]))
    shows += [f"{SUIT_NAMES[suit][:-1]} stopper" for suit in _bid_against(situation)]
    return Meaning("natural", "natural", tuple(shows))


def _bid_against(situation: Situation) -> list[Strain]:
    """The opponents' long suits, unless partner has already promised to stop them."""
    seat = situation.seat
    if situation.has_bid(seat.partner, Strain.NOTRUMP):
        return []
    theirs = [situation.shown[one].lengths for one in seat.side.other.seats]
    return [suit for suit in MAJORS + MINORS if max(lengths[suit] for lengths in theirs) > 4]


def _side_range(bid: Call) -> tuple[int, int]:
    height = "slam" if bid.level > 5 else "game" if is_game(bid) else "partscore"
    return (_FOR_NOTRUMP if bid.strain == Strain.NOTRUMP else _FOR_A_SUIT)[height]


def _strength(situation: Situation, bid: Call) -> list[str]:
    partners, seat = situation.partners, situation.seat
    if not situation.actions_of(seat.partner):
        is_free = not situation.actions_of(seat) and not situation.auction.levels_skipped(bid)
        return _points(situation, 6 if is_free else 0, 40)
    least, most = _side_range(bid)
    if situation.is_contested and bid.strain != Strain.NOTRUMP:
        least -= _LESS_IN_COMPETITION
    is_willing = situation.auction.levels_skipped(bid) > 0 or bid.level > 5
    hoped = min(partners.most, partners.least + _HOPED_FOR + (0 if is_willing else 2))
    is_forced = situation.partners_last == DOUBLE and situation.auction.calls[-1] == PASS
    return _points(
        situation,
        0 if is_forced and not is_willing else least - hoped,
        most - partners.least if is_game(bid) else 40,
    )


def _pass(situation: Situation) -> Meaning:
    """A player who can count enough for game, or for slam, does not stop short of it."""
    seat, bids = situation.seat, situation.auction.bids
    most = 40
    if not situation.actions_of(seat) and not situation.actions_of(seat.partner):
        most = 16 if bids else 12
    elif situation.auction.actions[-1] == bids[-1] and situation.actions_of(seat.partner):
        bidder, bid = bids[-1]
        if bidder.side == seat.side:
            most = _side_range(bid)[1] - situation.partners.least
        elif not is_game(bid):
            most = 26 - situation.partners.least
    shows = _points(situation, 0, most)
    return Meaning("natural", "" if shows else "nothing more to show", tuple(shows))


def _double(situation: Situation) -> Meaning:
    """Only a first double of a low suit bid is safe to read."""
    seat, bid = situation.seat, situation.auction.bids[-1][1]
    is_first = not situation.actions_of(seat) and not situation.actions_of(seat.partner)
    if bid.level > 3 or bid.strain not in situation.their_suits or bid.strain is None:
        return Meaning("none", "may be for penalties or for a lead")
    if not is_first:
        return Meaning("none", "may be for takeout or for penalties")
    short = span_text(0, 3, SUIT_NAMES[bid.strain])
    return Meaning("natural", "takeout", (*_points(situation, 8, 40), short))


def _points(situation: Situation, least: int, most: int) -> list[str]:
    """The range, as far as it narrows what the hand has shown and does not go against it."""
    mine = situation.mine
    least, most = min(least, mine.most - 1), max(most, mine.least + 1)
    if most < mine.most:
        return [span_text(max(least, mine.least), most, "HCP")]
    return [span_text(least, None, "HCP")] if least > mine.least else []
