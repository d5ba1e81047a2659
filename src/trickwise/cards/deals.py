"""Batches of deals, and their one-line notation: `N:north east south west`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import EVERY_HOLDING, FULL_SUIT, HCP, Holdings, holding_text
from trickwise.cards.names import RANKS, SUIT_SYMBOLS, Seat
from trickwise.errors import InputError

DealArray = NDArray[np.uint16]  # (n, 4, 4): a holding for each deal, seat and suit
Hand = tuple[int, ...]  # four holdings

_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_HOLDING = r"((?:10|[AKQJT2-9X*#]|[ \t\xa0]+(?=[AKQJT1-9X*]))*|VOID|[-–—])"
_PASTED = re.compile(
    r"\s*" + r"[\s,;]*".join(rf"{suit}:?\s*{_HOLDING}" for suit in "SHDC") + r"(?=\s|$)"
)


def no_deals() -> DealArray:
    return np.zeros((0, 4, 4), dtype=np.uint16)


def points(deals: DealArray) -> NDArray[np.int32]:
    """`(n, 4)`: each seat's high card points."""
    return np.asarray(HCP[deals].sum(axis=-1), dtype=np.int32)


@cache
def _letters() -> NDArray[np.uint8]:
    """`(8192, 14)`: each holding's letters, with zeros for the cards it lacks and one to spare."""
    held = EVERY_HOLDING[:, None] >> np.arange(12, -1, -1) & 1
    letters = held * np.frombuffer(RANKS[::-1].encode(), dtype=np.uint8)
    return np.pad(letters, ((0, 0), (0, 1))).astype(np.uint8)


def hand_texts(hands: Holdings) -> list[str]:
    """`(n, 4)` hands, each as `AKQ2.T9.8765.432`."""
    return _joined(hands, b"...\n")


def deal_lines(deals: DealArray) -> list[str]:
    return ["N:" + line for line in _joined(deals.reshape(-1, 16), b"... ... ... ...\n")]


def _joined(holdings: Holdings, separators: bytes) -> list[str]:
    letters = _letters()[holdings]
    letters[..., -1] = np.frombuffer(separators, dtype=np.uint8)
    return letters.tobytes().translate(None, b"\0").decode().splitlines()


def suit_lines(hand: Holdings) -> list[str]:
    """A hand as players print it, one suit to a line."""
    return [f"{s} {holding_text(int(h)) or '—'}" for s, h in zip(SUIT_SYMBOLS, hand, strict=True)]


def diagram(deal: DealArray) -> str:
    """One `(4, 4)` deal, laid out as a table is."""
    north, east, south, west = (suit_lines(hand) for hand in deal)
    lines = [" " * 12 + line for line in north]
    lines += [f"{left:<24}{right}" for left, right in zip(west, east, strict=True)]
    lines += [" " * 12 + line for line in south]
    return "\n".join(lines)


def match_pasted_hand(text: str) -> tuple[list[str], int] | None:
    """The four holdings of a leading `♠AKJ ♥Q102 ♦— ♣…` or `SAKJ HQT2 D- C…`, and where it ends."""
    kept = [index for index, c in enumerate(text) if c.translate(_SYMBOLS)]
    plain = "".join(c.upper() if c.isascii() else c for c in text.translate(_SYMBOLS))
    match = _PASTED.match(plain)
    if not match:
        return None
    holdings = ["".join(holding.split()).replace("VOID", "") for holding in match.groups()]
    return holdings, [*kept, len(text)][match.end()]


@lru_cache(maxsize=1 << 15)
def parse_holding(text: str) -> int:
    holding = 0
    for letter in text.upper().replace("10", "T").strip("-–—"):
        if letter not in RANKS:
            raise InputError(f"{letter!r} in {text[:40]!r} is not a card. Write A K Q J T 9 … 2.")
        if holding >> RANKS.index(letter) & 1:
            raise InputError(f"The holding {text[:40]!r} has the {letter} twice.")
        holding |= 1 << RANKS.index(letter)
    return holding


def parse_hand(text: str) -> Hand:
    """Four holdings with dots between them. `complete_deal` checks how many cards they hold."""
    fields = text.split(".")
    if len(fields) != 4:
        raise InputError(
            f"{text[:80]!r} is not a hand. Write four holdings with dots between them, in the "
            "order ♠ ♥ ♦ ♣, such as AKQ2.T9.8765.432."
        )
    return tuple(map(parse_holding, fields))


def complete_deal(hands: Sequence[Hand | None]) -> list[Hand]:
    """The four hands from North on, checked. One that is unknown gets the remaining cards. Four
    hands of one size under 13 are an ending."""
    packed = [_packed(hand) if hand else 0 for hand in hands]
    if (unknown := packed.count(0)) > 1:
        raise InputError(f"{unknown} hands are unknown, and only one can be filled in.")
    _check_sizes([cards.bit_count() for cards in packed])
    dealt = 0
    for seat, cards in enumerate(packed):
        if cards & dealt:
            suit, twice = next(pair for pair in enumerate(_unpacked(cards & dealt)) if pair[1])
            held = SUIT_SYMBOLS[suit] + holding_text(twice)
            raise InputError(f"{Seat(seat).title} holds {held}, and so does another seat.")
        dealt |= cards
    return [
        hand if hand and cards else _unpacked(~dealt)
        for hand, cards in zip(hands, packed, strict=True)
    ]


def _check_sizes(sizes: list[int]) -> None:
    """An unknown hand has 0."""
    if min(sizes) == max(sizes) <= 13:
        return
    if max(sizes) < 13:
        north, east, south, west = sizes
        raise InputError(
            f"North has {north} cards, East {east}, South {south} and West {west}. A hand has 13, "
            "or in an ending all four have the same number."
        )
    for seat, size in enumerate(sizes):
        if size not in (0, 13):
            raise InputError(f"{Seat(seat).title} has {size} cards, and a hand has 13.")


def hand_sizes(deals: DealArray) -> NDArray[np.int64]:
    """`(n,)`: 13, or fewer for an ending."""
    return np.asarray(np.bitwise_count(deals[:, 0]).sum(axis=-1), dtype=np.int64)


def _packed(hand: Hand) -> int:
    """A bit for each of the 52 cards."""
    return hand[0] | hand[1] << 13 | hand[2] << 26 | hand[3] << 39


def _unpacked(cards: int) -> Hand:
    return tuple(cards >> shift & FULL_SUIT for shift in (0, 13, 26, 39))
