"""Deals as CSV: a row for each board, under a row that names the seats."""

import csv
import re
from collections.abc import Iterator

from trickwise.cards.names import Seat, Vul
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hands import settled, written_hand
from trickwise.formats.headings import is_about_conditions, states_conditions, vul_in_words
from trickwise.formats.plain import DEAL_COLUMNS

_SEATS = tuple(seat.key for seat in Seat)
_COLUMNS = {
    **{seat: f"{seat}(?:s? ?hand)?" for seat in _SEATS},
    "board": "(?:board|bd) ?(?:no|nr|num|number)?",
    "dealer": "dealer|dlr",
    "vul": "vul(?:n|nerable|nerability)?",
    "room": "room",
}
_MOST_LINES_IN_A_ROW = 20


def read_csv(lines: list[str], reading: Reading) -> bool:
    """Reads nothing, and says so, unless a row near the top names three of the seats."""
    for top, line in enumerate(lines[:20], 1):
        for delimiter in ",;\t|":
            titles = _cells(line[:10_000], delimiter)
            columns = list(map(_column, titles))
            if sum(seat in columns for seat in _SEATS) >= 3:
                _check_top(lines[:top], titles, columns, reading)
                for number, cells in _rows(lines, top, delimiter):
                    if any(cells) and cells != titles:
                        _add_board(columns, cells, reading, number)
                return True
    return False


def _column(title: str) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))
    return next((name for name, pattern in _COLUMNS.items() if re.fullmatch(pattern, words)), None)


def _check_top(
    lines: list[str], titles: list[str], columns: list[str | None], reading: Reading
) -> None:
    for number, line in enumerate(lines[:-1], 1):
        if any(map(str.isalnum, line)):
            reading.left_out.add("the lines above the table")
        if states_conditions(line):
            reading.doubt(number, "Give the dealer and the vulnerability in columns of their own.")
    for index, (title, column) in enumerate(zip(titles, columns, strict=True)):
        if column in columns[:index] and column:
            reading.doubt(len(lines), f"{title[:40]!r} is a second {column} column.")
        elif not column and is_about_conditions(title.replace("_", " ")):
            reading.doubt(
                len(lines), f"To be read, the column {title[:40]!r} must be dealer or vul."
            )
        if not column and title and title not in DEAL_COLUMNS:
            reading.left_out.add("the other columns")


def _rows(lines: list[str], top: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may span lines, but a quote that is never closed spoils only its own row."""
    opens = re.compile(rf'(?:^|{re.escape(delimiter)}) *"(?:[^"]|"")*+$')
    closes = re.compile(rf'(?:[^"]|"")*+"(?:{re.escape(delimiter)}|$)')
    start = top
    while start < len(lines):
        end = start + 1
        if lines[start].count('"') % 2 and opens.search(lines[start]):
            later = range(end, min(start + _MOST_LINES_IN_A_ROW, len(lines)))
            last = next((index for index in later if lines[index].count('"') % 2), None)
            end = last + 1 if last is not None and closes.match(lines[last]) else end
        yield start + 1, _cells(" ".join(lines[start:end]), delimiter)
        start = end


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return list(map(str.strip, cells))


def _add_board(columns: list[str | None], row: list[str], reading: Reading, line: int) -> None:
    cells = dict(reversed(list(zip(columns, row, strict=False))))  # the first of a name counts
    with reading.board_at(line, cells.get("board", "")):
        hands = [written_hand(cells[seat]) if cells.get(seat) else None for seat in _SEATS]
        dealer, vul = cells.get("dealer"), cells.get("vul")
        reading.boards.append(
            Board(
                *settled(hands),
                cells.get("board", ""),
                Seat.parse(dealer) if dealer else None,
                (vul_in_words(vul) or Vul.parse(vul)) if vul else None,
                cells.get("room", "").lower(),
            )
        )
