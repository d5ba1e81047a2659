"""The hands of a board as a file gives them: perhaps with x for a small card, or with some left
out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trickwise.cards.deals import Hand, complete_deal, parse_hand, parse_holding
from trickwise.cards.holdings import FULL_SUIT
from trickwise.cards.names import JACK, SUIT_NAMES, SUITS, Seat
from trickwise.errors import InputError

NO_CARDS: Hand = (0, 0, 0, 0)
# Above a holding's 13 bits are the number of its x's, and then that of its ?'s.
_SMALL, _UNKNOWN = 1 << 13, 1 << 18
_PACK = sum(FULL_SUIT << 32 * suit for suit in SUITS)
_IN_ORDER = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)


class Cards(NamedTuple):
    hands: list[Hand]  # from North on. One that is unknown is `NO_CARDS`
    has_x: bool


@lru_cache(maxsize=1 << 15)
def written_holding(text: str) -> int:
    """For `settled`."""
    small, unknown = min(text.upper().count("X"), 14), min(text.count("?"), 14)
    named = text.upper().replace("X", "").replace("?", "") if small or unknown else text
    return parse_holding(named) + small * _SMALL + unknown * _UNKNOWN


def written_hand(text: str) -> Hand:
    """For `settled`, from four holdings with dots between them."""
    holdings = text.split(".")
    return tuple(map(written_holding, holdings)) if len(holdings) == 4 else parse_hand(text)


def parse_deal_line(text: str, may_lack: bool = False) -> Cards:
    """`E:east south west north`, with `-` for an unknown hand. With no seat, North is first."""
    seat, colon, rest = text.rpartition(":")
    first, words = Seat.parse(seat[:20]) if colon else Seat.NORTH, rest.split()
    if len(words) not in (3, 4):
        raise InputError(
            f"A deal has four hands with spaces between them, and {text[:80]!r} has {len(words)}."
        )
    hands = [None if word in ("-", "?") else written_hand(word) for word in [*words, "-"][:4]]
    return settled(hands[-first:] + hands[:-first], may_lack)


def settled(written: Sequence[Hand | None], may_lack: bool = False) -> Cards:
    """Checked, with each x named and one missing hand filled in. With `may_lack`, more may be
    missing, as in a bidding problem."""
    hands, has_x = [hand or NO_CARDS for hand in written], False
    if usual := _usual(hands):
        return Cards(usual, False)
    if max(map(max, hands)) > FULL_SUIT:
        has_x = any(holding % _UNKNOWN > FULL_SUIT for hand in hands for holding in hand)
        suits = (_named([hand[suit] for hand in hands], suit, NO_CARDS in hands) for suit in SUITS)
        hands = list(zip(*suits, strict=True))
    if may_lack and hands.count(NO_CARDS) > 1 and _are_whole_and_apart(hands):
        return Cards(hands, has_x)
    return Cards(complete_deal(hands), has_x)


def _usual(hands: list[Hand]) -> list[Hand] | None:
    """Four whole hands, or three, are quickly checked."""
    dealt = 0
    for spades, hearts, diamonds, clubs in hands:
        cards = spades | hearts << 32 | diamonds << 64 | clubs << 96
        if cards & dealt or cards.bit_count() not in (0, 13):
            return None
        dealt |= cards
    if dealt == _PACK:
        return hands
    if dealt | _PACK != _PACK or dealt.bit_count() != 39:
        return None
    rest = tuple(~dealt >> shift & FULL_SUIT for shift in (0, 32, 64, 96))
    return [rest if hand == NO_CARDS else hand for hand in hands]


def _are_whole_and_apart(hands: list[Hand]) -> bool:
    known = [hand for hand in hands if hand != NO_CARDS]
    if any(sum(map(int.bit_count, hand)) != 13 for hand in known):
        return False
    return len(known) < 2 or not any(one & other for one, other in zip(*known, strict=True))


def _named(written: list[int], suit: int, lacks_a_hand: bool) -> list[int]:
    """One suit. Each x is the lowest card that is left, from West round to South."""
    holdings = [holding & FULL_SUIT for holding in written]
    left = [rank for rank in range(13) if not any(holding >> rank & 1 for holding in holdings)]
    for seat in _IN_ORDER:
        for _ in range(written[seat] % _UNKNOWN // _SMALL):
            if not left or left[0] >= JACK:
                raise InputError(f"There are more x's in {SUIT_NAMES[suit]} than small cards.")
            holdings[seat] |= 1 << left.pop(0)
    unsure = [seat for seat in Seat if written[seat] >= _UNKNOWN]
    if unsure and (lacks_a_hand or written[unsure[0]] // _UNKNOWN != len(left) or unsure[1:]):
        raise InputError(f"Some {SUIT_NAMES[suit]} are written ?, and could be several cards.")
    for seat in unsure:
        holdings[seat] |= sum(1 << rank for rank in left)
    return holdings
