"""Reads the names, the auction, the play and the commentary from a board's LIN fields."""

import re
from dataclasses import replace
from typing import NamedTuple

from trickwise.cards.endings import parse_played
from trickwise.cards.names import Seat
from trickwise.formats.boards import Board
from trickwise.formats.following import CARDS, take_in_order
from trickwise.formats.lin_fields import BOARD_NUMBER, DOUBLINGS, IN_NAMES, ORDER
from trickwise.formats.lin_matches import Match
from trickwise.formats.table_records import Call, TableRecord, all_pass, read_call

# A question mark asks the reader for the next call.
_CALL = re.compile(r"([1-7](?:NT?|[CDHS])|PASS|P|DBL|D|RDBL|R|XX?|AP|[^\s?-])([!*]?)")
_CARD = re.compile(r"[SHDC](?:10|[2-9TJQKA])|[SHDC](?=[SHDC\s]|$)|\S{1,2}")
_CONTRACT = re.compile(r"P(?:([1-7](?:NT|[NSHDC]))([NESW])|([NESW])(NT|[NSHDC])?)")
_USUAL_CALLS = {
    word: read_call(word)
    for word in [*"pdrPDR", *(level + strain for level in "1234567" for strain in "CDHSN")]
}
_COMMENTARY = ("nt", "at", "st", "ah")
_READ_WITH_THE_BOARD = ("md", "sv", "qx", "pg", "vg", "rs")


class LinGame(NamedTuple):
    fields: str  # each as name|value|
    match: Match | None = None
    number: int | None = None  # in its label

    def record(self, board: Board, dealer: Seat) -> TableRecord:
        script, parts = _Script(TableRecord(dealer), board), self.fields.split("|")
        for name, value in zip(parts[::2], parts[1::2], strict=False):
            if name == "pc" and value in CARDS:
                script.cards.append(value)
            elif name == "mb" and value in _USUAL_CALLS:
                script.calls.append(_USUAL_CALLS[value])
            elif name not in _READ_WITH_THE_BOARD:
                script.take(name.lower(), " ".join(value.split()))
        record = script.record
        if script.calls:
            record.take_auction(script.calls)
        if script.contract:
            _add_contract(record, script.contract, script.doubled)
        if self.match and record.contract is None:  # which the play needs
            self.match.add_to(listed := TableRecord(dealer), board, self.number)
            if listed.contract:
                record.take_contract(listed.contract, "the list of results has")
        take_in_order(record, script.cards, board.hands)
        if script.claim:
            record.take_claim(script.claim)
        if self.match:
            self.match.add_to(record, board, self.number)
        return record


class _Script:
    """What a viewer shows, after each field in turn."""

    def __init__(self, record: TableRecord, board: Board) -> None:
        self.record, self.room = record, board.room
        self.calls: list[Call] = []
        self.cards: list[str] = []
        self.contract = self.claim = self.latest = ""
        self.doubled = 0

    def take(self, name: str, value: str) -> None:
        if name in ("ub", "up"):
            self._take_back(self.calls if name == "ub" else self.cards, value)
        elif not value:
            return
        elif name == "mb":
            for text, alert in _CALL.findall(value.upper()):
                call = read_call(text)._replace(is_alerted=True) if alert else read_call(text)
                self.calls += all_pass(self.calls) if text == "AP" else [call]
        elif name == "pc":
            self.cards += [card.ljust(2, "-") for card in _CARD.findall(value.upper())]
        elif name == "an" and self.calls:
            said = f"{self.calls[-1].explanation} {value}".strip()
            self.calls[-1] = self.calls[-1]._replace(explanation=said)
        elif self.latest == "dt" and name == "at" and value in DOUBLINGS:
            self.doubled = DOUBLINGS.index(value)
        elif name in _COMMENTARY or name == "an":
            self._comment(name, value)
        elif name == "pn":
            names = value.split(",")
            names = names[4:] if len(names) == 8 and self.room == "closed" else names
            named = zip(ORDER, map(_name, names), strict=False)
            self.record.players = {seat: one for seat, one in named if one}
        elif name == "mc":
            self.claim = value
        elif name == "dt" and value[0] in "Pp":
            self.contract = value.upper()
        elif name not in _READ_WITH_THE_BOARD:
            self.record.left_out.add(f"LIN's {name} field")
        self.latest = name

    def _take_back(self, moves: list[Call] | list[str], number: str) -> None:
        count = int(number[:9]) if number.isdecimal() else 1
        del moves[max(len(moves) - count, 0) :]
        if moves is self.cards and count:
            self.claim = ""
        place = len(self.calls) + len(self.cards)
        self.record.places = [min(one, place) for one in self.record.places]

    def _comment(self, name: str, value: str) -> None:
        commentary = self.record.commentary
        if name == "at" and value.startswith("+"):
            value = value[1:].strip()
            if commentary:
                commentary[-1] = f"{commentary[-1]} {value}".strip()
                return
        if value and not (name == "ah" and BOARD_NUMBER.fullmatch(value)):
            commentary.append(value)
            self.record.places.append(len(self.calls) + len(self.cards))


def _name(written: str) -> str:
    name = written.strip()
    for sign, spelling in IN_NAMES.items() if "%" in name else ():
        name = name.replace(spelling, sign)
    return "Robot" if name.startswith("~") else name


def _add_contract(record: TableRecord, written: str, doubled: int) -> None:
    """A level, a strain and the declarer. Or the seat on lead, and then any trump suit."""
    if not (parts := _CONTRACT.fullmatch(written)):
        record.refuse_contract(written[1:])
        return
    bid, declarer, leader, trumps = parts.groups()
    stated = parse_played(f"{bid}-{declarer}" if bid else f"{trumps or 'NT'}, {leader} leads")
    record.take_contract(replace(stated, doubled=doubled), "dt gives")
