"""Dealing machines' files: BRI, DGE and DUP. Each is a record for every board in order, with no
dealer or vulnerability. Only DUP says which number the first has."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from trickwise.cards.deals import Hand, complete_deal, parse_holding
from trickwise.cards.holdings import holding_text, ranks_of
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading

_SIZE, _DUP_SIZE = 128, 156
_NUMBERS, _LETTERS = 78, 68  # the bytes of three hands as numbers, and of four as letters
_MARKERS = b"\x06\x03\x04\x05"  # ♠ ♥ ♦ ♣ in the IBM PC's characters
_HANDS = re.compile(b"".join(b"%c([2-9TJQKA]*)" % marker for marker in _MARKERS) * 4)
_SETTINGS = re.compile(rb"[YN]([YN]) *([1-9][0-9]{0,2})")  # counting backwards; the lowest board
_STARTS_WITH_NUMBERS = re.compile(rb"[0-9]{78}(?![0-9])")
_STARTS_WITH_LETTERS = re.compile(rb"\x06[2-9TJQKA]{0,13}\x03[2-9TJQKA]{0,13}\x04")


def read_machine_file(data: bytes) -> Reading | None:
    """None if it is not one. The kind is told from either of the first two records."""
    for start in (0, _SIZE):
        if _STARTS_WITH_LETTERS.match(data, start):
            return _read(data, _SIZE, _from_letters)
        if _STARTS_WITH_NUMBERS.match(data, start) and _is_bri(data[start:]):
            return _read(data, _SIZE, _from_numbers)
    if any(_STARTS_WITH_NUMBERS.match(data, start) for start in (0, _DUP_SIZE)):
        return _read_dup(data)
    return None


def _read_dup(data: bytes) -> Reading:
    starts = (start + _NUMBERS + _LETTERS for start in (0, _DUP_SIZE))
    settings = next(filter(None, (_SETTINGS.match(data, at, at + 5) for at in starts)), None)
    reading = _read(data, _DUP_SIZE, _from_both, int(settings[2]) if settings else 1)
    if settings and settings[1] == b"Y" and len(data) >= 2 * _DUP_SIZE:
        doubt = "The machine is set to count backwards. The records are numbered upwards from here."
        reading.doubt(int(settings[2]), doubt)
    return reading


def _is_bri(data: bytes) -> bool:
    """A DUP record may have spaces there too, but then has its settings."""
    is_blank = not data[_NUMBERS:_SIZE].strip(b" \0")
    return is_blank and (b"\0" in data[:_SIZE] or data[_SIZE : _SIZE + 2] != b"  ")


def _read(
    data: bytes, size: int, hands_in: Callable[[bytes], list[Hand]], first: int = 1
) -> Reading:
    reading = Reading(unit="board")
    for number, start in enumerate(range(0, len(data), size), first):
        record = data[start : start + size]
        if len(record) < size and not record.strip(b" \0\r\n\x1a"):  # the end of a text file
            break
        with reading.board_at(number):
            reading.boards.append(Board(hands_in(record), label=str(number)))
    return reading


def _from_numbers(record: bytes) -> list[Hand]:
    if not re.match(rb"(?:0[1-9]|[1-4][0-9]|5[0-2]){39}", record):
        raise InputError("This record does not start with 39 cards, numbered from 01 to 52.")
    hands = [[0] * 4 for _ in range(3)]
    for place in range(39):
        suit, from_top = divmod(int(record[2 * place : 2 * place + 2]) - 1, 13)
        hands[place // 13][suit] |= 1 << 12 - from_top
    return complete_deal([*map(tuple, hands), None])


def _from_letters(record: bytes) -> list[Hand]:
    if not (match := _HANDS.fullmatch(record[:_LETTERS])) or len(match[0]) < _LETTERS:
        raise InputError("This record does not have four whole hands.")
    holdings = [parse_holding(cards.decode()) for cards in match.groups()]
    return complete_deal([tuple(holdings[first : first + 4]) for first in range(0, 16, 4)])


def _from_both(record: bytes) -> list[Hand]:
    hands, letters = _from_numbers(record), record[_NUMBERS : _NUMBERS + _LETTERS]
    if letters.strip(b" \0") and _from_letters(letters) != hands:
        raise InputError("This record gives its deal twice, and the two differ.")
    return hands


def bri_record(hands: Sequence[Hand]) -> bytes:
    numbers = [_numbered(suit, cards) for hand in hands[:3] for suit, cards in enumerate(hand)]
    return (b"".join(numbers) + b" " * 32).ljust(_SIZE, b"\0")


@cache
def _numbered(suit: int, holding: int) -> bytes:
    return b"".join(b"%02d" % (13 * suit + 13 - rank) for rank in ranks_of(holding))


def dge_record(hands: Sequence[Hand]) -> bytes:
    suits = (pair for hand in hands for pair in zip(_MARKERS, hand, strict=True))
    letters = (b"%c%s" % (marker, holding_text(cards).encode()) for marker, cards in suits)
    return b"".join(letters).ljust(_SIZE, b"\0")
