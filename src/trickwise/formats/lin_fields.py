"""Cuts a LIN text into fields, and tells which deal each belongs to.

LIN is a script for a viewer, `name|value|` after `name|value|`, and nothing in it ends a board. So
each deal (`md`) is one board, and the fields between two deals are shared out. A new label (`qx`)
starts a new page. Failing that, a field goes with the deal on its own line or page, or stands on
the side of its deal where earlier boards had it. Calls and cards always follow their deal.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from trickwise.cards.names import Seat, Vul

_NAME = r"(?<![a-z0-9])(?P<name>[a-z]\n?[a-z0-9])\s?\|"
# A value may span lines. Where a bar is missing or stray, it stops short of a plain next field.
_VALUE = (
    r"(?:(?=md\|[0-4][shdc,]|sv\|.\||qx\|[oc]\d|ah\|board)"
    r"|(?P<value>(?:[^|\n]++|\n(?![ \t]*(?:qx|md|sv|ah|pn|st|rh|pg|mb|pc|nt)\|))*+)\|?)"
)
FIELD = re.compile(_NAME + _VALUE, re.IGNORECASE | re.ASCII)
# Most of a file is calls and cards, and a run of them is quicker to pass as one field.
_FIELD_OR_RUN = re.compile(
    r"(?<![a-z0-9])(?:(?:mb|pc)\|[^|\n]*+\|(?:an\|[^|\n]*+\||pg\|\|(?=pc))?)++|" + FIELD.pattern,
    FIELD.flags,
)
BOARD_NUMBER = re.compile(r"\bboard[\s+#:.]*(?:no\b\.?|nr\b\.?|number)?\s*([0-9]+)", re.IGNORECASE)
_ANOTHER_DEAL = re.compile(r"\|\s*[Mm][Dd]\s?\|")
ORDER = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)  # of hands, names, and dealers from 1
VUL_LETTERS = {Vul.NONE: "o", Vul.NS: "n", Vul.EW: "e", Vul.BOTH: "b"}
IN_NAMES = {",": "%COMMA%", "|": "%PIPE%"}
DOUBLINGS = ("", "Doubled", "Redoubled")  # a comment after `dt`, which has no place for them
_PLAY = ("mb", "pc", "an", "mc", "ub", "up", "dt")
_ON_EITHER_SIDE = ("sv", "pn", "ah", "number")


@dataclass(slots=True)
class Field:
    name: str  # "play" stands for calls and cards, and "number" for a heading with the board's
    value: str
    line: int
    row: int  # as `line`, but a line end inside a value does not count
    text: str  # tidied, so that it can be split at its bars


class _Habits:
    """Which fields a text puts ahead of its deals, and which behind them."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.ahead: set[str] = set()
        self.ahead_of_label: set[str] = set()

    @cached_property
    def behind(self) -> set[str]:
        lower = self._text.lower()
        start, end = lower[: max(lower.find("md|"), 0)], lower[lower.rfind("md|") + 1 :]
        return _names(_fields(end, 1)) - _names(_fields(start, 1))

    def learn(self, old_head: list[Field], old_tail: list[Field], head: list[Field]) -> None:
        behind = _names(old_tail) - _names(old_head)
        names = [field.name for field in head]
        label = names.index("qx") if "qx" in names else len(names)
        self.ahead = self.ahead - behind | {*names}
        self.ahead_of_label = self.ahead_of_label - behind - {*names[label:]} | {*names[:label]}


def lin_field(name: str, value: str) -> str:
    """LIN has no way to write a bar in a value."""
    return f"{name}|{' '.join(value.replace('|', '/').split())}|"


def names_field(names: Iterable[str]) -> str:
    """From South on."""
    return lin_field("pn", ",".join(name.translate(str.maketrans(IN_NAMES)) for name in names))


def pages(text: str, first_line: int = 1) -> Iterator[list[Field]]:
    """The fields of each deal, and of each stretch that has none, in order."""
    lines = text.split("\n")
    if all(_is_one_board(line, is_alone=len(lines) == 1) for line in lines if line):  # as is usual
        yield from (list(_fields(line, at)) for at, line in enumerate(lines, first_line) if line)
        return
    del lines
    fields, habits = _fields(text, first_line), _Habits(text)
    head: list[Field] = []  # the latest deal, after the fields that led up to it
    gap: list[Field] = []
    for field in fields:
        if field.name != "md":
            gap.append(field)
            continue
        tail, *between = _cut(gap, _new_labels(head, gap, field, habits))
        start = [*between.pop(), field] if between else [field]
        if not head:
            moved = _leading_the_first(tail, start[0], adjacent=not between)
        else:
            moved = set() if between else _leading(head[-1], tail, start[0], habits)
        if moved:
            start = [tail[index] for index in sorted(moved)] + start
            tail = [one for index, one in enumerate(tail) if index not in moved]
        habits.learn(head, tail, start)
        yield head + tail
        yield from between
        head, gap = start, []
    tail, *after = _cut(gap, _new_labels(head, gap, None, habits))
    yield head + tail
    yield from after


def _is_one_board(line: str, is_alone: bool) -> bool:
    before, deal, after = line.partition("md|")
    is_apart = is_alone or (line.endswith("|") and "mb|" not in before and "pc|" not in before)
    return bool(deal) and is_apart and "qx|" not in line[1:] and not _ANOTHER_DEAL.search(after)


def _fields(text: str, line: int) -> Iterator[Field]:
    row = done = 0
    for match in _FIELD_OR_RUN.finditer(text):
        start, end = match.span()
        if start > done and (line_ends := text.count("\n", done, start)):
            line, row = line + line_ends, row + 1
        done, whole = end, match[0]
        name, value = match.groups("")
        name = name.lower().replace("\n", "")
        tidied = f"{name}|{value}|" if name else whole
        if not name or name in _PLAY:
            name = "play"
        elif name == "ah" and BOARD_NUMBER.search(value):
            name = "number"
        yield Field(name, value.strip(), line, row, tidied)
        if "\n" in whole:
            line += whole.count("\n")


def _names(fields: Iterable[Field]) -> set[str]:
    return {field.name for field in fields}


def _cut(fields: list[Field], places: list[int]) -> list[list[Field]]:
    return [fields[start:end] for start, end in pairwise([0, *places, len(fields)])]


def _new_labels(
    head: list[Field], gap: list[Field], deal: Field | None, habits: _Habits
) -> list[int]:
    """Where in `gap` a label starts a page. A board's own label may repeat, or follow its deal."""
    labels = [index for index, field in enumerate(gap) if field.name == "qx"]
    if not labels:
        return []
    current = next((field.value for field in head if field.name == "qx"), None)
    is_labelled = current is not None
    if head and not is_labelled and _labels_old_deal(head[-1], gap[: labels[0] + 1], deal, habits):
        current = gap[labels[0]].value
    places = []
    for index in labels:
        if gap[index].value != current:
            places.append(index)
        current = gap[index].value
    # Two deals may have one label, and then its last repeat starts the second.
    if is_labelled and deal and not places and not gap[labels[-1]].row == head[-1].row != deal.row:
        return labels[-1:]
    return places


def _labels_old_deal(old: Field, fields: list[Field], new: Field | None, habits: _Habits) -> bool:
    """Whether the label that ends `fields` is for the deal before it, which has none yet."""
    row = fields[-1].row
    if new and row == new.row != old.row:
        return False
    is_beside_it = new is not None and row == old.row != new.row
    return "qx" in habits.behind or (is_beside_it and not _names(fields) & {"pg", "play"})


def _leading_the_first(fields: list[Field], opener: Field, adjacent: bool) -> set[int]:
    """Which of a text's opening fields are its first board's, and not a title page's."""
    last_page = max((n for n, field in enumerate(fields) if field.name == "pg"), default=-1)
    return {
        index
        for index, field in enumerate(fields)
        if opener.name == "md" or field.name == "pn" or (adjacent and index > last_page)
    }


def _leading(old: Field, tail: list[Field], opener: Field, habits: _Habits) -> set[int]:
    """Which fields after the deal `old` belong to the next board, which otherwise starts at
    `opener`: its label or its deal. A second field of one name is a sign of a second board."""
    first = _first_in_dispute(tail, old.row, opener.row)
    if first == len(tail):
        return set()
    labelled = opener.name == "qx"
    ahead = habits.ahead_of_label | habits.ahead & {"pn"} if labelled else habits.ahead
    last_of = {field.name: index for index, field in enumerate(tail)}
    first_of = {field.name: index for index, field in reversed(list(enumerate(tail)))}
    has_pages = "pg" in last_of

    def leads(index: int) -> bool:
        name, row = tail[index].name, tail[index].row
        on_new_page, is_second = index > last_of.get("pg", -1), first_of[name] < index
        if on_new_page and row == opener.row != old.row:
            return not labelled or has_pages or is_second or name in ahead
        if name not in _ON_EITHER_SIDE or last_of[name] > index:
            return False
        if name in ahead:
            return True
        if labelled or not on_new_page or row == old.row != opener.row:
            return False
        is_usually_behind = name in habits.behind
        if has_pages:
            return is_second or not is_usually_behind
        return is_second and not is_usually_behind

    return set(filter(leads, range(first, len(tail))))


def _first_in_dispute(tail: list[Field], old_row: int, new_row: int) -> int:
    """The old board keeps all up to its last card, and all on its deal's own line and page."""
    first = len(tail) if old_row != new_row else 0
    for index, field in enumerate(tail):
        if field.row != old_row or field.name == "pg":
            first = index + 1 if field.name == "pg" else index
            break
    for index in range(len(tail), first, -1):
        if tail[index - 1].name == "play":
            return index
    return first
