"""Deals as plain text: one to a line, as CSV, as links, or pasted with suit symbols."""

import csv
import re
from collections.abc import Iterator

from trickwise.cards.deals import (
    DealArray,
    Hand,
    complete_deal,
    hand_texts,
    parse_hand,
    parse_holding,
    points,
)
from trickwise.cards.names import SUIT_SYMBOLS, Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading, parse_deal_line
from trickwise.formats.lin import read_link

DEAL_COLUMNS = (*(seat.key for seat in Seat), *(f"{seat.key}_hcp" for seat in Seat))

_SEAT = r"(?<![A-Za-z0-9])(north|east|south|west|[nesw])(?![A-Za-z0-9.])"
_LABELLED = re.compile(
    _SEAT + r"[:\s]\s{0,20}(\S{0,20}\.\S{0,20}\.\S{0,40})", re.IGNORECASE | re.ASCII
)
_STATISTICS = re.compile(r"[#%;]|(Generated|Produced) \d+ hands|Initial random seed|Time needed")
_HEADING = re.compile(
    r"\b(?:(?:board|deal)\s{1,9}(?P<board>\d+)"
    r"|(?:dealer|dlr)[:.\s]{1,9}(?P<dealer>\w+)|(?P<dealer_>north|east|south|west) deals"
    r"|vul(?:nerable|nerability|n)?[:.]\s{0,9}(?P<vul>[\w/–-]+)"
    r"|(?P<vul_>none|nobody|neither|love|both|all|n[-–/]?s|e[-–/]?w) vul(?:nerable)?"
    r"|vul(?:nerable)? (?P<vul__>[\w/–-]+))[:.]?",
    re.IGNORECASE,
)
_SYMBOLIC = re.compile(
    _SEAT + r"|([♠♥♦♣])\ufe0f?[ :]?((?:(?:10|[AKQJT2-9]) ?)*)", re.IGNORECASE | re.ASCII
)


def deal_rows(deals: DealArray) -> Iterator[tuple[str | int, ...]]:
    """The `DEAL_COLUMNS` of each deal."""
    for start in range(0, len(deals), 10_000):
        some = deals[start : start + 10_000]
        yield from zip(
            *(hand_texts(some[:, seat]) for seat in Seat), *points(some).T.tolist(), strict=True
        )


class _Headings:
    """The board number, dealer and vulnerability that are written near a deal."""

    def __init__(self) -> None:
        self.stated: dict[str, str] = {}

    def taken_from(self, line: str) -> str:
        """The line, without them."""
        for match in _HEADING.finditer(line):
            for name, value in match.groupdict().items():
                if value:
                    self.stated[name.rstrip("_")] = value
        return _HEADING.sub("", line).strip(" \t,;")

    def board(self, hands: list[Hand]) -> Board:
        stated, self.stated = self.stated, {}
        return _board(hands, stated)

    def finish(self, reading: Reading, line: int) -> Reading:
        """For a single deal, they may stand under it."""
        if self.stated and len(reading.boards) == 1:
            only = reading.boards.pop()
            with reading.board_at(line):
                late = self.board(only.hands)
                dealer = only.dealer if late.dealer is None else late.dealer
                reading.boards.append(
                    Board(only.hands, only.label or late.label, dealer, late.vul or only.vul)
                )
        return reading


def _board(hands: list[Hand], stated: dict[str, str]) -> Board:
    dealer, vul = stated.get("dealer"), stated.get("vul") or stated.get("vulnerable")
    return Board(
        hands,
        stated.get("board", ""),
        Seat.parse(dealer) if dealer else None,
        Vul.parse(vul) if vul else None,
    )


def read_lines(text: str) -> Reading:
    reading = Reading()
    labelled: dict[Seat, str] = {}  # hands that each follow their seat's name, on any lines
    start, headings = 0, _Headings()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or _STATISTICS.match(line):
            continue
        if re.match(r"(?i)https?://|www\.|\S{0,200}handviewer", line):
            read_link(line, reading, number)
            continue
        if not (line := headings.taken_from(line)):
            continue
        hands = _LABELLED.findall(line)
        if not hands or (len(hands) == 1 and len(line.split()) > 2):
            with reading.board_at(number):
                reading.boards.append(headings.board(parse_deal_line(line.strip('"'))))
            continue
        for name, hand in hands:
            if Seat.parse(name) in labelled:
                _add_labelled(labelled, headings, reading, start)
            start = start if labelled else number
            labelled[Seat.parse(name)] = hand.rstrip(",;")
        if len(labelled) == 4 or len(hands) > 2:
            _add_labelled(labelled, headings, reading, start)
    if labelled:
        _add_labelled(labelled, headings, reading, start)
    return headings.finish(reading, start)


def _add_labelled(
    labelled: dict[Seat, str], headings: _Headings, reading: Reading, line: int
) -> None:
    with reading.board_at(line):
        hands = [parse_hand(labelled[seat]) if seat in labelled else None for seat in Seat]
        reading.boards.append(headings.board(complete_deal(hands)))
    labelled.clear()


def read_csv(text: str) -> Reading | None:
    """None unless a row near the top names the seats, or three of them."""
    lines = text.split("\n")
    for number, line in enumerate(lines[:20], 1):
        for delimiter in ",;\t|":
            header = [cell.strip().lower() for cell in _cells(line, delimiter)]
            if sum(seat.key in header for seat in Seat) >= 3:
                return _csv_boards(lines, number, delimiter, header)
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _csv_boards(lines: list[str], top: int, delimiter: str, header: list[str]) -> Reading:
    reading = Reading()
    for number, line in enumerate(lines[top:], top + 1):
        cells = dict(zip(header, map(str.strip, _cells(line, delimiter)), strict=False))
        if any(cells.values()) and line != lines[top - 1]:
            with reading.board_at(number):
                hands = [
                    parse_hand(cells[seat.key]) if cells.get(seat.key) else None for seat in Seat
                ]
                reading.boards.append(_board(complete_deal(hands), cells))
    return reading


def read_symbols(text: str) -> Reading:
    """Hands with suit symbols: each after its seat's name, or drawn round a table, or else in the
    order North, East, South, West."""
    reading = Reading()
    hands: list[list[str]] = []
    names: list[Seat] = []
    start, side_by_side, headings = 1, False, _Headings()

    def finish() -> None:
        with reading.board_at(start):
            drawn = [Seat.NORTH, Seat.WEST, Seat.EAST, Seat.SOUTH] if side_by_side else list(Seat)
            seats = names if len(set(names)) == len(names) == len(hands) else drawn
            if len(hands) > 4 or any(len(hand) != 4 for hand in hands):
                raise InputError("Each of the four hands needs all of ♠ ♥ ♦ ♣, in that order.")
            if seats is drawn and len(names) > 1:
                raise InputError("Name the seat of every hand once, or of none.")
            known: dict[Seat, Hand] = {
                seat: tuple(map(parse_holding, hand))
                for seat, hand in zip(seats, hands, strict=False)
            }
            reading.boards.append(headings.board(complete_deal([known.get(seat) for seat in Seat])))
        hands.clear()
        names.clear()

    for number, line in enumerate(text.split("\n"), 1):
        if hands and re.match(r"(?i)\s*(board|deal)\b", line):
            finish()
        line = headings.taken_from(line)
        if not hands:
            start, side_by_side = number, False
        side_by_side |= line.count("♠") == 2 and "♥" not in line
        for name, symbol, cards in _SYMBOLIC.findall(line):
            if name:
                names.append(Seat.parse(name))
                continue
            suit = SUIT_SYMBOLS.index(symbol)
            hand = next((hand for hand in hands if len(hand) == suit), None)
            if hand is None:
                hands.append(hand := [""] * 5 * (suit > 0))  # out of turn, it can never be whole
            hand.append(cards.replace(" ", ""))
        if len(hands) >= 4 and len(hands[-1]) >= 4:
            finish()
    if hands:
        finish()
    return headings.finish(reading, start)
