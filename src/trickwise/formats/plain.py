"""Deals as plain text: one to a line, as `dealer` or GIB prints them, or as links in a text."""

import re
from collections.abc import Iterator
from itertools import product

from trickwise.cards.deals import DealArray, Hand, hand_texts, parse_holding, points
from trickwise.cards.names import Seat
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hands import parse_deal_line, settled, written_hand
from trickwise.formats.headings import Headings, states_conditions, vul_in_words
from trickwise.formats.links import ONLY_A_LINK, read_link, split_links
from trickwise.formats.stated_tricks import from_gib

DEAL_COLUMNS = (*(seat.key for seat in Seat), *(f"{seat.key}_hcp" for seat in Seat))
SEAT_NAME = r"(?<![A-Za-z0-9'’])(north|east|south|west|[nesw])(?![A-Za-z0-9.])"

_PLAIN_DEAL = re.compile(r"(?:[NESW]:)?(?:[AKQJT2-9.]{16} ){3}[AKQJT2-9.]{16}")
_GIB = re.compile(r"(?P<hands>(?:(?:\w*+\.){3}\w*+\s*+){4}): ?(?P<tricks>[0-9A-Fa-f-]{0,20})")
_LABELLED = re.compile(
    SEAT_NAME + r"[:\s]\s{0,20}(\S{0,20}\.\S{0,20}\.\S{0,40})", re.IGNORECASE | re.ASCII
)
_STATISTICS = re.compile(r"(Generated|Produced) \d+ hands|Initial random seed|Time needed")
_HAND = r"(?<!\S)(?:[NESW]:)?(?:[AKQJTX0-9-]{0,20}\.){3}[AKQJTX0-9-]{0,20}"
_CARDS = re.compile(rf"{_HAND}(?<!\.\.\.)|^\s*[♠♥♦♣]|♠.{{0,30}}♥.{{0,30}}♦.{{0,30}}♣")
_SECOND_LINE = re.compile(  # of the BEN program's records: the dealer, the vulnerability and calls
    r"([NESW])\s+(\S+)((?:\s+(?:[1-7](?:NT?|[CDHS])|P|PASS|XX?))*)", re.IGNORECASE | re.ASCII
)
_PRINTALL_NUMBER = re.compile(r"([0-9]+)\.")
_PRINTALL_ROW = re.compile(r"[-AKQJT2-9](?:\s+[-AKQJT2-9]){3,}")


def deal_rows(deals: DealArray) -> Iterator[tuple[str | int, ...]]:
    """The `DEAL_COLUMNS` of each deal."""
    for start in range(0, len(deals), 10_000):
        some = deals[start : start + 10_000]
        yield from zip(
            *(hand_texts(some[:, seat]) for seat in Seat), *points(some).T.tolist(), strict=True
        )


def read_lines(lines: list[str], reading: Reading, is_prose: bool) -> None:
    """In prose, such as a mail with a link in it, a line with no cards is not a damaged board."""
    reader = _LineReader(reading, is_prose)
    for number, line in enumerate(map(str.strip, lines), 1):
        reader.read(line, number)
    reader.end_hands()
    reader.headings.finish()


class _LineReader:
    def __init__(self, reading: Reading, is_prose: bool) -> None:
        self.reading, self.is_prose = reading, is_prose
        self.headings = Headings(reading)
        # A deal that takes several lines: hands after their seats' names, or `printall`'s suits.
        self.labelled: dict[Seat, str] = {}
        self.suits: list[str] = []
        self.start = 0
        self.last_blank = 0

    def read(self, line: str, number: int) -> None:
        if _PLAIN_DEAL.fullmatch(line):
            self._deal(line, number)
        elif library := _GIB.fullmatch(line):
            self._gib(library, number)
        elif ONLY_A_LINK.fullmatch(line):
            self._link(line, number)
        elif not line:
            self.last_blank = number
            self.headings.end_paragraph()
        elif line[0] in "#%;":
            self.reading.left_out.add("the comments")
            if states_conditions(line):
                self.reading.doubt(number, "A dealer or a vulnerability in a comment is not read.")
        elif _PRINTALL_ROW.fullmatch(line):
            self._suit(line, number)
        elif heading := _PRINTALL_NUMBER.fullmatch(line):
            self.end_hands()
            self.headings.state("label", heading[1], number)
        elif (second := _SECOND_LINE.fullmatch(line)) and vul_in_words(second[2]):
            self.headings.state("dealer", second[1], number)
            self.headings.state("vul", second[2], number)
            self.headings.end_paragraph()
            if second[3]:
                self.reading.left_out.add("the auctions")
        elif not _STATISTICS.match(line):
            self._words(line, number)

    def _words(self, line: str, number: int) -> None:
        links, words = split_links(line) if "/" in line or "?" in line else ([], line)
        if not links and not self.is_prose and re.match(r"(?i)https?://|www\.", line):
            links, words = [line], ""
        if self.labelled and re.match(r"(?i)board\b", words):
            self.end_hands()
        elif len(self.labelled) == 3 and self.last_blank == number - 1 and states_conditions(words):
            self.end_hands()  # the fourth hand was left out, and this heads the next deal
            self.headings.end_paragraph()
        words = self.headings.taken_from(words, number).strip(" \t,;:.–—-()" if links else " \t,;")
        for link in links:
            self._link(link, number)
        if not words.strip(" \t,;:.–—-/|()"):
            return
        hands = _LABELLED.findall(words)
        if hands and (len(hands) > 1 or len(words.split()) <= 2):
            self._labelled(hands, number)
            if len(words.split()) > 2 * len(hands):
                self.headings.check(words, line, number)
        elif _CARDS.search(words):
            self._deal(words.strip('"'), number)
        elif self.headings.check(words, line, number) or self.is_prose or links:
            self.reading.left_out.add("the other words")
        else:
            lost = self.reading.lost  # since these words may be no board at all
            with self.reading.board_at(number):
                self._add(words.strip('"'))
                self.headings.end_deal()
            self.reading.lost = lost

    def _link(self, link: str, number: int) -> None:
        self.end_hands()
        read_link(link, self.reading, number)
        self.headings.end_deal()

    def _deal(self, line: str, number: int) -> None:
        self.end_hands()
        with self.reading.board_at(number, self.headings.label):
            self._add(line)
        self.headings.end_deal()

    def _gib(self, line: re.Match[str], number: int) -> None:
        self.end_hands()
        with self.reading.board_at(number):
            hands = parse_deal_line(f"W:{line['hands']}")
            self.reading.boards.append(Board(*hands, tricks=from_gib(line["tricks"])))
        self.headings.end_deal()

    def _add(self, line: str) -> None:
        hands = parse_deal_line(line)
        self.reading.boards.append(Board(*hands, seating="named" if ":" in line else "order"))

    def _labelled(self, hands: list[tuple[str, str]], number: int) -> None:
        for name, hand in hands:
            seat = Seat.parse(name)
            if seat in self.labelled or self.suits:
                self.end_hands()
            self.start = self.start if self.labelled else number
            self.labelled[seat] = hand.rstrip(",;")
        if len(self.labelled) == 4 or len(hands) > 2:
            self.end_hands()

    def _suit(self, line: str, number: int) -> None:
        if not self.suits:
            self.end_hands()
            self.start = number
        self.suits.append(line)
        if len(self.suits) == 4:
            self.end_hands()

    def end_hands(self) -> None:
        if not self.labelled and not self.suits:
            return
        with self.reading.board_at(self.start, self.headings.label):
            named = {seat: written_hand(text) for seat, text in self.labelled.items()}
            hands = _printall_hands(self.suits) if self.suits else list(map(named.get, Seat))
            self.reading.boards.append(Board(*settled(hands)))
        self.labelled, self.suits = {}, []
        self.headings.end_deal()


def _printall_hands(rows: list[str]) -> list[Hand | None]:
    """A suit to a row, in columns for North, East, South and West."""
    if len(rows) == 4:
        for suits in product(*map(_printall_holdings, rows)):
            hands = list(zip(*suits, strict=True))
            if all(sum(map(int.bit_count, hand)) == 13 for hand in hands):
                return list(hands)
    raise InputError("A deal in columns needs four lines, and four hands of 13 cards.")


def _printall_holdings(row: str) -> list[list[int]]:
    """The ways to read a row. Ten cards or more fill their column, and run into the next."""
    cells = [cell.replace(" ", "") for cell in re.split(r"\s\s+|\t", row)]
    ways = [cells] if len(cells) == 4 else []
    if len(cells) == 3:
        ways = [
            [*cells[:index], cell[:length], cell[length:], *cells[index + 1 :]]
            for index, cell in enumerate(cells)
            for length in range(10, min(len(cell), 14))
        ]
    return [list(map(parse_holding, way)) for way in ways]
