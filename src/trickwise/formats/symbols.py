"""Deals pasted with suit symbols.

Each hand follows its seat's name. With no names, hands that are drawn round a table have North at
the top, and any others are in the order North, East, South, West.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from trickwise.cards.names import SUIT_LETTERS, SUIT_SYMBOLS, Seat
from trickwise.cards.typed_hands import typed_hand
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading, Seating
from trickwise.formats.hands import settled, written_holding
from trickwise.formats.headings import Headings
from trickwise.formats.plain import SEAT_NAME

_NAME = re.compile(SEAT_NAME, re.IGNORECASE | re.ASCII)
_HOLDING = re.compile(
    r"([♠♥♦♣])[\ufe0e\ufe0f]?:? ?((?:(?:10|[AKQJT2-9]|x(?![a-wyz])) ?)*)", re.IGNORECASE | re.ASCII
)
_WORD = re.compile(r"[^\W\d]{3}")
_OUR_POINTS = re.compile(r"HCP: N \d+, E \d+, S \d+, W \d+")
_SEAT_AND_HAND = re.compile(rf"\s*{SEAT_NAME}\s*[:=-]?(.*)", re.IGNORECASE | re.ASCII)
# A suit's letter, as forums write it or before a holding.
_LETTER = re.compile(
    r"(?<![^\s,;|])(?:[!@\\]([SHDCshdc])"
    r"|([SHDC])(?= ?[:-]? ?(?:(?:10|[AKQJT2-9xX])++\b|[-–—]|(?i:void))))"
    r"(?: ?[:-](?= ?[AKQJT1-9xX]))?"
)
_ONLY_CARDS = re.compile(r"[\s♠♥♦♣AKQJT0-9—-]*")
# Suit symbols and seats' names that are no part of a hand: a lead, a contract, tricks, a side.
_ASIDE = re.compile(
    r"\b(?:lead|led|contract|par)\b.*|^[^♠♥♦♣]*\b[1-7][♠♥♦♣].*"
    r"|\bNT?(?: +[♠♥♦♣]){4}|(?:[♠♥♦♣] +){4}NT?\b"
    r"|\b(?:north|east|south|west|[nesw])(?: +(?:[0-9]+|-)){5}"
    r"|\b(?:n(?:orth)?[-–/]s(?:outh)?|e(?:ast)?[-–/]w(?:est)?)\b",
    re.IGNORECASE | re.ASCII,
)
_ROUND_A_TABLE = (Seat.NORTH, Seat.WEST, Seat.EAST, Seat.SOUTH)


@dataclass
class _Hand:
    line: int
    column: int
    name: Seat | None  # one that stands just before it
    suits: list[str] = field(default_factory=list)


@dataclass
class _Deal:
    hands: list[_Hand] = field(default_factory=list)
    names: list[Seat] = field(default_factory=list)
    header: list[Seat] = field(default_factory=list)  # over columns of hands, or over an auction
    fresh_name: Seat | None = None
    is_in_order: bool = True


def with_symbols(line: str) -> str:
    """A line that names suits by their letters, or that is one hand however it is typed."""
    named = _SEAT_AND_HAND.fullmatch(line)
    for seat, hand in (("", line), named.groups() if named else ("", "")):
        if holdings := typed_hand(hand):
            indent = line[: len(line) - len(line.lstrip())]
            return f"{indent}{seat} {' '.join(map(str.__add__, SUIT_SYMBOLS, holdings))}"
    return _LETTER.sub(lambda suit: _symbol(suit[1] or suit[2]).ljust(len(suit[0]))[:2], line)


def _symbol(letter: str) -> str:
    return SUIT_SYMBOLS[SUIT_LETTERS.index(letter.upper())]


def read_symbols(lines: list[str], reading: Reading) -> None:
    headings, deal = Headings(reading), _Deal()

    def finish() -> _Deal:
        with reading.board_at(deal.hands[0].line, headings.label):
            reading.boards.append(_board(deal))
        headings.end_deal()
        return _Deal()

    for number, line in enumerate(lines, 1):
        words = line.expandtabs() if "\t" in line else line
        if _OUR_POINTS.fullmatch(words.strip()):
            continue
        if _ONLY_CARDS.fullmatch(words):
            if not words.strip():
                headings.end_paragraph()
        else:
            if re.match(r"(?i)\s*(board|deal)\b", line):
                deal = finish() if deal.hands else _Deal()
            words = headings.taken_from(words, number)
            if headings.check(words, line, number) and not _HOLDING.search(words):
                continue
            words = _take_names(words, deal, reading)
        _take_holdings(words, number, deal)
        if len(deal.hands) >= 4 and len(deal.hands[-1].suits) >= 4:
            deal = finish()
    if deal.hands:
        finish()
    headings.finish()


def _take_names(line: str, deal: _Deal, reading: Reading) -> str:
    """Notes the names that label hands, and gives the line without its asides."""
    if _WORD.search(_HOLDING.sub("", _NAME.sub("", line))) or _ASIDE.search(line):
        reading.left_out.add("the other words")
        line = _ASIDE.sub(lambda aside: " " * len(aside[0]), line)
    has_cards = _HOLDING.search(line) is not None
    if has_cards or _NAME.match(line.lstrip(" ([*")):
        names = list(map(Seat.parse, _NAME.findall(line)))
        if len(names) > 2 and not has_cards:
            deal.header = names
        elif names:
            deal.names += names
            deal.fresh_name = names[0] if len(names) == 1 else None
    return line


def _take_holdings(line: str, number: int, deal: _Deal) -> None:
    for match in _HOLDING.finditer(line):
        suit = SUIT_SYMBOLS.index(match[1])
        for hand in deal.hands[:5]:
            if len(hand.suits) == suit:
                break
        else:
            deal.is_in_order &= suit == 0
            deal.hands.append(hand := _Hand(number, match.start(), deal.fresh_name, [""] * suit))
            deal.fresh_name = None
        hand.suits.append(match[2].replace(" ", ""))


def _board(deal: _Deal) -> Board:
    hands = deal.hands
    if len(hands) > 4 or not deal.is_in_order or any(len(hand.suits) != 4 for hand in hands):
        raise InputError("Each of the four hands needs all of ♠ ♥ ♦ ♣, in that order.")
    seats, seating = _seats(deal)
    known = {
        seat: tuple(map(written_holding, hand.suits))
        for seat, hand in zip(seats, hands, strict=False)
    }
    return Board(*settled(list(map(known.get, Seat))), seating=seating)


def _seats(deal: _Deal) -> tuple[Sequence[Seat], Seating]:
    """The seat of each hand, and what told it."""
    hands, names = deal.hands, deal.names
    seats, seating = _unnamed_seats(hands)
    if not names and hands[0].line == hands[-1].line:
        names = deal.header
    if len(set(names)) == len(names) == len(hands):
        return names, "named"
    if len(names) > 1 or any(
        hand.name not in (None, seat) for hand, seat in zip(hands, seats, strict=False)
    ):
        raise InputError("Name the seat of every hand once, or of none.")
    return seats, seating


def _unnamed_seats(hands: list[_Hand]) -> tuple[Sequence[Seat], Seating]:
    shares_a_line = [one.line == other.line for one, other in pairwise(hands)]
    if shares_a_line in ([False, True, False], [False, True]):
        return _ROUND_A_TABLE, "layout"
    if shares_a_line == [True, False]:
        return _ROUND_A_TABLE[1:], "layout"
    if shares_a_line == [False] * 3:
        top, second, third, bottom = (hand.column for hand in hands)
        if second < min(top, bottom) - 3 and max(top, bottom) + 3 < third:
            return _ROUND_A_TABLE, "layout"
    return list(Seat), "order"
