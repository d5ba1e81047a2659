"""Richard's Bridge Notation: a paragraph for each board, with a letter to label each line.

The names, the auction, the play and the result are kept as LIN fields, which are read on demand.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading, parse_deal_line
from trickwise.formats.lin_fields import lin_field

_SIGN = re.compile(r"(?m)^[ \t]*(?:% ?RBN\b|H[ \t]+[NESW][:;]\S*[:;])")
_LINE = re.compile(r"([A-Z0-9])(?:\s+(.*))?")
_COMMENT = re.compile(r"\{([^{}]*)\}")
_CALL = re.compile(r"([1-7][CDHSN]|[PXRA])([!?*]*)(?:\^([0-9]))?|([^:\sY])")
_VULS = {"Z": Vul.NONE, "N": Vul.NS, "E": Vul.EW, "B": Vul.BOTH}
_ROOMS = {"O": "open", "C": "closed"}
_SEATS = {seat.letter: seat for seat in Seat}

Labels = dict[str, str]


def is_rbn(text: str) -> bool:
    return _SIGN.search(text) is not None


def read_rbn(text: str, reading: Reading) -> None:
    latest: Labels = {}
    for line, labels, comments in _records(text, reading):
        if unread := labels.keys() - set("BHANPR0123456789"):
            reading.left_out |= {f"RBN's {label} line" for label in unread}
        if not labels.keys() & set("HAP"):
            continue
        # The other room's record leaves out the deal, and any record may leave out the names.
        is_same_deal = "H" not in labels and labels.get("B") in (None, latest.get("B"))
        latest = {name: latest.get(name, "") for name in ("BHN" if is_same_deal else "N")} | labels
        with reading.board_at(line):
            reading.boards.append(_board(latest, comments))


def _records(text: str, reading: Reading) -> Iterator[tuple[int, Labels, list[str]]]:
    """Each with its first line. A repeated label starts one, and no comment's line ends one."""
    comments_at: dict[int, list[str]] = {}
    counted, line = 0, 1

    def lifted(comment: re.Match[str]) -> str:
        nonlocal counted, line
        counted, line = comment.start(), line + text.count("\n", counted, comment.start())
        comments_at.setdefault(line, []).append(" ".join(comment[1].split()))
        return "%" + "\n%" * comment[1].count("\n")

    start, labels, comments = 0, Labels(), list[str]()
    for number, whole in enumerate([*_COMMENT.sub(lifted, text).split("\n"), ""], 1):
        words = whole.partition("%")[0].strip()
        labelled = _LINE.fullmatch(words)
        if labels and (not whole.strip() or (labelled and labelled[1] in labels)):
            yield start, labels, comments
            labels, comments = {}, []
        comments += comments_at.get(number, [])
        if labelled:
            start = start if labels else number
            labels[labelled[1]] = labelled[2] or ""
        elif words:
            reading.doubt(number, f"{words[:60]!r} has no label, such as H or A.")


def _board(labels: Labels, comments: list[str]) -> Board:
    if not labels.get("H"):
        raise InputError("This record has no deal (H).")
    first, *hands = re.split("[:;]", "".join(labels["H"].split()))
    whole = [hand + "." * (3 - hand.count(".")) if hand else "-" for hand in hands]
    board = Board(parse_deal_line(f"{first}:{' '.join(whole)}"), labels.get("B", "").split(":")[0])
    conditions, _, calls = labels.get("A", "").upper().partition(":")
    if not re.fullmatch(r"(?:[NESW?X][ZNEB?X]?)?", conditions):
        raise InputError(f"{conditions[:20]!r} is not a dealer and a vulnerability, such as NZ.")
    ours, theirs, room = [*labels.get("N", "").split(":"), "", ""][:3]
    (north, _, south), (west, _, east) = ours.partition("+"), theirs.partition("+")
    fields = [
        ("pn", ",".join(name.replace(",", " ") for name in (south, west, north, east))),
        *(("nt", comment) for comment in comments),
        *_calls(calls, labels),
        *(("pc", card) for card in _cards(labels.get("P", "").upper())),
        ("mc", re.sub(r"^P.*|[-+=:].*", "", labels.get("R", ""))),
    ]
    return replace(
        board,
        dealer=_SEATS.get(conditions[:1]),
        vul=_VULS.get(conditions[1:]),
        room=_ROOMS.get(room.upper(), ""),
        lin="".join(lin_field(name, value) for name, value in fields if value),
    )


def _calls(written: str, labels: Labels) -> Iterator[tuple[str, str]]:
    passes_due = 4
    for call, marks, note, junk in _CALL.findall(written):
        yield "mb", "P" * passes_due if call == "A" else (call or junk) + "!" * ("*" in marks)
        yield "an", labels.get(note, "")
        passes_due = passes_due - 1 if call == "P" else 3


def _cards(written: str) -> Iterator[str]:
    """A card that follows suit may have only its rank."""
    for trick in re.split("[:;]", re.sub(r"\^[0-9]|[!?*Y\s]", "", written)):
        for suit, rank in re.findall(r"([SHDC]?)(.)", trick):
            yield (suit or trick[0]) + rank
