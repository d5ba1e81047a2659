"""Richard's Bridge Notation: a paragraph for each board, with a letter to label each line. RBX has
the same fields on one line, each in braces."""

import re
from collections.abc import Iterator

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hands import parse_deal_line
from trickwise.formats.rbn_records import COMMENT, RbnGame

_SIGN = re.compile(r"\n[ \t]*(?:% ?RBN\b|H[ \t]+[NESW][:;]\S*[:;])")
_RBX_SIGN = re.compile(r"(?m)%\{RBX\b|(?:^|\})H\{[NESW][:;]")
_RBX_FIELD = re.compile(r"([A-Z0-9%]?)\{([^}]*)\}|(\n)|([^\s{]+(?!\{)|\S)")
# Text may hold any character, so only the other lines can end in a comment.
_RBN_FIELD = re.compile(
    r"(?m)^[ \t]*(?:(?P<gap>$)\n|(?P<text>[TLESKN0-9])(?:[ \t]+|$)(?P<words>.*)\n?"
    r"|(?P<label>[A-Z])(?:[ \t]+|$)(?P<data>[^\n%{]*)\n?)"
    r"|[ \t]*(?:\{(?P<comment>[^}]*)\}[ \t]*|%.*|(?P<junk>.+))\n?"
)
_CONDITIONS = re.compile(r"([NESW?X])([ZNEB?X]?)(?::|$)")
_CARRIED_OVER = "TDLESFKNBH"
_VULS = {"Z": Vul.NONE, "N": Vul.NS, "E": Vul.EW, "B": Vul.BOTH}
_ROOMS = {"O": "open", "C": "closed"}
_SEATS = {seat.letter: seat for seat in Seat}
_END = ""

Fields = Iterator[tuple[int, str, str]]  # each with its line and its label, or `_END` of a record


def is_rbn(text: str) -> bool:
    return bool(_SIGN.search(f"\n{text}") or ("H{" in text and _RBX_SIGN.search(text)))


def read_rbn(text: str, reading: Reading) -> None:
    carried: dict[str, str] = {}
    fields = (_rbx_fields if _RBX_SIGN.search(text) else _rbn_fields)(text, reading)
    for line, record in _records(fields):
        labels = dict(record)
        unread = labels.keys() - {*_CARRIED_OVER, *"ACPR0123456789", COMMENT}
        reading.left_out |= {f"RBN's {label} line" for label in unread}
        record = [one for one in carried.items() if one[0] not in labels] + record
        carried |= {label: labels[label] for label in _CARRIED_OVER if label in labels}
        if labels.keys() & set("HACPR"):
            with reading.board_at(line, number := carried.get("B", "").split(":")[0]):
                reading.boards.append(_board(record, number))


def _rbn_fields(text: str, reading: Reading) -> Fields:
    line = 1
    for field in _RBN_FIELD.finditer(text):
        if field["gap"] is not None:
            yield line, _END, ""
        elif field["comment"] is not None:
            yield line, COMMENT, field["comment"]
        elif field["junk"] and field["junk"].strip():
            reading.doubt(line, f"{field['junk'][:60]!r} has no label, such as H or A.")
        elif label := field["text"] or field["label"]:
            yield line, label, field["words"] or field["data"] or ""
        line += field[0].count("\n")


def _rbx_fields(text: str, reading: Reading) -> Fields:
    line = 1
    for field in _RBX_FIELD.finditer(text):
        label, data, line_end, junk = field.groups("")
        if junk:
            reading.doubt(line, f"{junk[:60]!r} is not a label with its data in braces.")
        elif label != "%":
            yield line, _END if line_end else label or COMMENT, data
        line += field[0].count("\n")


def _records(fields: Fields) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each with its first line. A repeated letter starts one."""
    start, record, letters = 0, list[tuple[str, str]](), set[str]()
    for line, label, data in fields:
        if letters and (label == _END or label in letters):
            yield start, record
            record, letters = [], set()
        if label.isalpha():
            start = start if letters else line
            letters.add(label)
        if label != _END:
            record.append((label, " ".join(data.split())))
    yield start, record


def _board(record: list[tuple[str, str]], number: str) -> Board:
    labels = dict(record)
    if not labels.get("H"):
        raise InputError("This record has no deal (H).")
    first, *hands = re.split("[:;]", "".join(labels["H"].split()))
    hands += [""] * (4 - len(hands))
    whole = [hand + "." * (3 - hand.count(".")) if hand else "-" for hand in hands]
    auction = labels.get("A", "").upper().replace(" ", "")
    conditions = _CONDITIONS.match(auction)
    if auction and not conditions and auction[0] not in "1234567PAY":
        raise InputError(f"{auction[:2]!r} is not a dealer and a vulnerability, such as NZ.")
    dealer, vul = conditions.groups() if conditions else ("W" if auction else "", "")
    calls = auction[conditions.end() :] if conditions else auction
    kept = tuple((label, calls if label == "A" else data) for label, data in record if label != "H")
    return Board(
        *parse_deal_line(f"{first}:{' '.join(whole)}", may_lack=True),
        number,
        _SEATS.get(dealer),
        _VULS.get(vul),
        _ROOMS.get([*labels.get("N", "").split(":"), "", ""][2].upper(), ""),
        account=RbnGame(kept),
        was_bid=bool(calls),
    )
