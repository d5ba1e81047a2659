"""Tells from an auction's heading, rows and signs whose calls it shows."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from trickwise.bidding.spelling import CALL, CALLER, DASHES, Written, spelled
from trickwise.cards.auction import PASS
from trickwise.cards.names import Seat
from trickwise.errors import ParseError
from trickwise.formats.headings import is_about_conditions, states_conditions

# "marked" is one side's calls, unless they cannot be. "unclear" is either.
Form = Literal["in turn", "marked", "unclear", "by caller"]

_FROM_SOUTH = {"you": 0, "me": 0, "lho": 1, "partner": 2, "pard": 2, "pd": 2, "cho": 2, "rho": 3}
_LEADING_CALLERS = re.compile(rf"(?i)[\s|]*(?:(?:{CALLER})\b[ \t|,/:{DASHES[1:]}-]*){{2,4}}")
_TITLE = re.compile(r"(?i)[ \t]*(?:the\s)?(?:auction|bidding)(?:\s(?:was|went|goes))?\b[ \t:]*")
_RULE = re.compile(rf"[\s|+:=_{DASHES[1:]}-]*")
_NAME = re.compile(rf"[^\s|,/:{DASHES[1:]}-][^\s|,/:]*")
_WIDE_NAME = re.compile(r"[^\s|](?:[^\s|]| (?=[^\s|]))*")


@dataclass(frozen=True)
class Layout:
    calls: list[Written]
    form: Form
    first: str = ""  # who makes the first call, if the text says, as in `Written.caller`


@dataclass(frozen=True)
class _Column:
    name: str
    place: int  # on its line


def seat_named(caller: str) -> Seat | None:
    """The writer sits South."""
    if caller in _FROM_SOUTH:
        return Seat((Seat.SOUTH + _FROM_SOUTH[caller]) % 4)
    return Seat.parse(caller) if re.fullmatch(CALLER, caller) else None


def is_seat(caller: str) -> bool:
    return caller not in _FROM_SOUTH and seat_named(caller) is not None


def layout_of(text: str) -> Layout:
    columns, start = _heading(text)
    written = spelled(text, start)
    calls = [one for one in written if one.kind == "call"]
    query = next((one.position for one in written if one.kind == "query"), len(text))
    if late := [one for one in calls if one.position > query]:
        raise ParseError("This call comes after the question mark.", text, late[0].position)
    if not calls:
        return Layout([], "in turn")
    if len(calls) > 1 and all(one.caller or one.call is None for one in calls):
        return Layout(calls, "by caller", calls[0].caller)
    rows = _rows(written, "row")
    if len(columns) == 4 and not any(one.bracketed for one in calls):
        return _under_four(columns, rows, text)
    if len(columns) == 2:
        return _under_two(columns, rows, text)
    form = _form_of_rows(rows, text) if len(rows) > 1 else _form_of_line(rows[0])
    first = columns[_first_column(columns, rows, text)].name if columns else calls[0].caller
    return Layout(_with_dashes_as_passes(rows) or calls, form, first)


def _heading(text: str) -> tuple[list[_Column], int]:
    """The names over the columns, if any, and where the calls start."""
    start = title.end() if (title := _TITLE.match(text)) else 0
    columns: list[_Column] = []
    while start < len(text):
        line = text[start:].partition("\n")[0]
        if CALL.search(line) or start + len(line) == len(text):
            callers = _LEADING_CALLERS.match(line)
            if callers and not columns and len(found := _columns(callers[0])) in (2, 4):
                return found, start + len(callers[0].rstrip(f" \t{DASHES}"))
            break
        if (is_about_conditions(line) and len(_columns(line)) != 4) or states_conditions(line):
            reason = "Give the dealer and the vulnerability apart from the calls, as --dealer does."
            raise ParseError(reason, text, start)
        if not _RULE.fullmatch(line) and not line.rstrip().endswith(":"):
            found = _columns(line)
            if re.match(r"\s*[0-9]", line) or (len(found) not in (2, 4) and not columns):
                break
            is_better = all(seat_named(one.name) is not None for one in found)
            columns = found if not columns or (is_better and is_seat(found[0].name)) else columns
        start += len(line) + 1
    return columns, start


def _columns(line: str) -> list[_Column]:
    line = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), line.expandtabs())
    if _LEADING_CALLERS.fullmatch(line):
        line = re.sub(f"[{DASHES[1:]}-]", " ", line)
    wide = list(_WIDE_NAME.finditer(line))
    names = wide if len(wide) in (2, 4) else _NAME.finditer(line)
    return [_Column(name[0].lower(), name.start()) for name in names]


def _rows(written: list[Written], end: str) -> list[list[Written]]:
    """Those that have a call or a question mark."""
    rows: list[list[Written]] = [[]]
    for one in written:
        if one.kind == end:
            rows.append([])
        else:
            rows[-1].append(one)
    return [row for row in rows if _cells(row)]


def _cells(row: list[Written]) -> list[Written]:
    return [one for one in row if one.kind in ("call", "query")]


def _widths(rows: list[list[Written]]) -> list[int]:
    """An "all pass" fills no row of its own."""
    filled = [row for row in rows if any(one.call or one.kind == "query" for one in row)] or rows
    return [len(_cells(row)) for row in filled]


def _has_between(row: list[Written], *kinds: str) -> bool:
    cells = _cells(row)
    return any(
        one.kind in kinds and cells[0].position < one.position < cells[-1].position for one in row
    )


def _is_in_columns(widths: list[int], count: int) -> bool:
    """The first row and the last may be short."""
    return max(widths) <= count and all(width == count for width in widths[1:-1])


def _form_of_line(row: list[Written]) -> Form:
    groups = _rows(row, "comma")
    is_marked = any(one.bracketed for one in row) or _has_between(row, "dash", "link")
    if is_marked:
        is_by_fours = len(groups) > 1 and _is_in_fours(_widths(groups))
        return "unclear" if is_by_fours and not any(one.bracketed for one in row) else "marked"
    return "unclear" if len(groups) > 1 and max(_widths(groups)) <= 2 else "in turn"


def _is_in_fours(widths: list[int]) -> bool:
    return 4 in widths and _is_in_columns(widths, 4)


def _form_of_rows(rows: list[list[Written]], text: str) -> Form:
    widths, calls = _widths(rows), [one for row in rows for one in _cells(row)]
    if _with_dashes_as_passes(rows):
        return "in turn"
    if len(widths) == 1:
        return _form_of_line(rows[0])
    if any(one.bracketed for one in calls):
        return "marked"
    if any(_has_between(row, "dash", "link") for row in rows):
        return "unclear" if _is_in_fours(widths) else "marked"
    if max(widths) == 1:
        return "unclear"
    if _is_in_columns(widths, 2):
        # A first row that starts well to the right may be the last two of four columns.
        first, second = (_place(_cells(row)[0], text) for row in rows[:2])
        is_indented = first > second + 3 and len(widths) == 2 and widths[0] == 2
        return (
            "unclear" if is_indented or (rows[0][0].kind == "dash" and widths[0] == 2) else "marked"
        )
    is_two_rows = len(widths) == 2 and max(widths) == 3 and widths != [3, 3]
    return "in turn" if _is_in_fours(widths) or is_two_rows or max(widths) > 4 else "unclear"


def _with_dashes_as_passes(rows: list[list[Written]], is_headed: bool = False) -> list[Written]:
    """The calls of four columns in which a dash is a pass. None, if they are not such."""
    cells = [[one for one in row if one.kind in ("call", "query", "dash")] for row in rows]
    widths = list(map(len, cells))
    if not (_is_in_fours(widths) and (is_headed or len(rows) > 1)):
        return []
    calls = [one for row in cells for one in row if one.kind != "query"]
    calls = calls[next(place for place, one in enumerate(calls) if one.kind == "call") :]
    if all(one.kind == "call" for one in calls):
        return []
    return [replace(one, kind="call", call=PASS) if one.kind == "dash" else one for one in calls]


def _place(one: Written, text: str) -> int:
    return len(text[text.rfind("\n", 0, one.position) + 1 : one.position].expandtabs())


def _first_column(columns: list[_Column], rows: list[list[Written]], text: str) -> int:
    row, first = rows[0], _cells(rows[0])[0]
    before = text[text.rfind("\n", 0, first.position) + 1 : first.position]
    if dashes := sum(one.kind == "dash" for one in row[: row.index(first)]):
        return min(dashes, len(columns) - 1)
    widths = _widths(rows)
    is_full = len(columns) == 2 or (max(widths) > 2 and not _with_dashes_as_passes(rows, True))
    if len(widths) > 1 and is_full:  # so the first row ends in the last column
        return max(len(columns) - widths[0], 0)
    return _nearest(columns, first, before, text)


def _nearest(columns: list[_Column], call: Written, before: str, text: str) -> int:
    """The column that a call stands under, going by what is `before` it on its line."""
    if before.strip(" \t|"):
        return 0  # the heading is on the same line
    if "|" in before or (before and not before.strip("\t")):
        return min(max(before.count("|") - 1, before.count("\t")), len(columns) - 1)
    return min(range(len(columns)), key=lambda one: abs(columns[one].place - _place(call, text)))


def _under_four(columns: list[_Column], rows: list[list[Written]], text: str) -> Layout:
    calls, widths = [one for row in rows for one in row if one.kind == "call"], _widths(rows)
    seats = [seat_named(one.name) for one in columns]
    if None not in seats and any(a is None or a.left != b for a, b in pairwise(seats)):
        raise ParseError("The four columns must go clockwise, as W N E S does.", text, 0)
    first = _first_column(columns, rows, text)
    if passes := _with_dashes_as_passes(rows, is_headed=True):
        return Layout(passes, "in turn", _caller(columns, first))
    if max(widths) > 2 or len(calls) == 1:
        return Layout(calls, "in turn", _caller(columns, first))
    # The opponents' columns may be blank.
    places = [_nearest(columns, one, _blanked(one, text), text) for one in calls if one.call]
    steps = {(after - place) % 4 for place, after in pairwise(places)}
    form: Form = "marked" if steps == {2} or len(widths) > 2 else "in turn"
    are_all_bids = all(one.call and one.call.level for one in calls[:-1])
    if form == "in turn" and widths == [2, 2] and places[0] < 2 and are_all_bids:
        form = "unclear"
    elif form == "in turn" and len(widths) == 2:
        first = 4 - widths[0]
    return Layout(calls, form, _caller(columns, first))


def _blanked(call: Written, text: str) -> str:
    """What is before it on its line, without the calls."""
    before = text[text.rfind("\n", 0, call.position) + 1 : call.position]
    if _LEADING_CALLERS.match(before):
        return before
    return re.sub(r"[^\t|]", "" if "\t" in before else " ", before)


def _caller(columns: list[_Column], first: int) -> str:
    """If only another column has a known name, the seat is told from that."""
    if seat_named(columns[first].name) is not None:
        return columns[first].name
    step = 4 // len(columns)
    for place, column in enumerate(columns):
        if column.name in _FROM_SOUTH:
            turns = (_FROM_SOUTH[column.name] + step * (first - place)) % 4
            return ("you", "lho", "partner", "rho")[turns]
    return ""


def _under_two(columns: list[_Column], rows: list[list[Written]], text: str) -> Layout:
    calls = [one for row in rows for one in row if one.kind == "call"]
    one, other = (seat_named(column.name) for column in columns)
    if one is not None and other is not None and one.partner != other:
        reason = "Two columns are for partners. Give all four, or put the opponents' in brackets."
        raise ParseError(reason, text, 0)
    is_known = one is not None or other is not None or columns[0].name == "opener"
    if max(_widths(rows)) > 2 and not is_known:  # so those words were no heading
        raise ParseError(f"{columns[0].name[:20]!r} is not a call.", text, 0)
    if not calls[0].bracketed:
        return Layout(calls, "marked", _caller(columns, _first_column(columns, rows, text)))
    return Layout(calls, "marked")
