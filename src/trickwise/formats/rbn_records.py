"""Reads the names, the auction, the play and the notes of an RBN record."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trickwise.cards.contracts import PASSED_OUT
from trickwise.cards.endings import parse_played
from trickwise.cards.names import Seat
from trickwise.formats.boards import Board
from trickwise.formats.following import DISCARD, take_in_order
from trickwise.formats.pbn_writing import tag_text
from trickwise.formats.table_records import Call, Remark, TableRecord, all_pass, mark_of, read_call

COMMENT = "{"  # as a label
_AFTER = r"((?:[!?*]|\^[0-9*])*)"
_CALL = re.compile(rf"([1-7][CDHSN]|[^:Y]){_AFTER}")
_CARD = re.compile(rf"([SHDC]?)(10|[^Y]){_AFTER}")
_CONTRACT = re.compile(r"([1-7]?)([CDHSN])T?([XR]?|XX)(M|[0-9]*)(?::([NESW]?)(?::([NESW]))?)?:?")
_TAGS = {"E": "Event", "L": "Site", "D": "Date", "F": "Scoring", "S": "Stage", "T": "Description"}
_SCORINGS = {"I": "IMP", "M": "MP", "B": "BAM", "R": "Rubber", "C": "Chicago"}

Notes = dict[str, str]  # by their digits


class RbnGame(NamedTuple):
    fields: tuple[tuple[str, str], ...]  # each label with its data. A has only the calls

    def record(self, board: Board, dealer: Seat) -> TableRecord:
        record, labels = TableRecord(dealer), dict(self.fields)
        ours, theirs = [*labels.get("N", "").split(":"), ""][:2]
        names = [*ours.partition("+")[::2], *theirs.partition("+")[::2]]
        seats = Seat.NORTH, Seat.SOUTH, Seat.WEST, Seat.EAST
        record.players = {seat: name for seat, name in zip(seats, names, strict=True) if name}
        record.teams = tuple([*labels["K"].split(":"), ""][:2]) if labels.get("K") else ()
        record.tags = dict(_tags(labels))
        written = {label: "".join(labels.get(label, "").upper().split()) for label in "ACPR"}
        on_calls, on_cards = self._notes(record, written["A"], written["P"])
        record.take_auction(_calls(written["A"], on_calls))
        if written["C"]:
            _add_contract(record, written["C"], board)
        _add_play(record, written["P"], on_cards, board)
        if written["R"].startswith("P"):
            record.take_contract(PASSED_OUT, "the result is that it was")
        elif tricks := re.sub(r"[-+=:].*", "", written["R"]):
            played = record.declarers_tricks
            record.take_claim(tricks)
            record.claim = None if record.claim == played else record.claim
        return record

    def _notes(self, record: TableRecord, calls: str, cards: str) -> tuple[Notes, Notes]:
        """A note is on the play if it comes after that. One that nothing refers to is a comment."""
        on_calls, on_cards, is_play = Notes(), Notes(), False
        for label, words in self.fields:
            is_play |= label == "P"
            if label.isdigit() and f"^{label}" in cards and (is_play or f"^{label}" not in calls):
                on_cards[label] = f"{on_cards.get(label, '')} {words}".strip()
            elif label.isdigit() and f"^{label}" in calls and not (is_play and label in on_calls):
                on_calls[label] = f"{on_calls.get(label, '')} {words}".strip()
            elif words and (label.isdigit() or label == COMMENT):
                record.commentary.append(words)
        return on_calls, on_cards


def _tags(labels: dict[str, str]) -> Iterator[tuple[str, str]]:
    for label, name in _TAGS.items():
        if value := labels.get(label, ""):
            if label == "D" and (digits := re.match("[0-9]{4,8}", value)):
                date = digits[0].ljust(8, "?")
                value = f"{date[:4]}.{date[4:6]}.{date[6:]}"
            yield name, tag_text(name, _SCORINGS.get(value, value) if label == "F" else value)


def _said(after: str, notes: Notes, is_card: bool) -> tuple[str, str]:
    """The note and the marks that follow a call or a card."""
    note = " ".join(filter(None, map(notes.get, re.findall(r"\^([0-9])", after))))
    return note, mark_of(re.sub("[^!?]", "", after), is_card)


def _calls(written: str, notes: Notes) -> list[Call]:
    calls: list[Call] = []
    for call, after in _CALL.findall(written):
        made = Call(read_call(call).text, "*" in after, *_said(after, notes, is_card=False))
        calls += all_pass(calls) if call == "A" else [made]
    return calls


def _add_contract(record: TableRecord, written: str, board: Board) -> None:
    """Such as `4SX:N`, or for an ending `N5:S:S`, with the tricks to aim at and who leads."""
    if written.startswith("P"):
        return record.take_contract(PASSED_OUT, "the C line has")
    if not (parts := _CONTRACT.fullmatch(written)):
        return record.refuse_contract(written)
    level, strain, doubling, goal, *named = parts.groups("")
    declarer, leader = (Seat.parse(seat) if seat else None for seat in named)
    if declarer is None and record.contract:
        declarer = record.contract.declarer
    stated = parse_played(level + strain + doubling.replace("R", "XX"), None, declarer, leader)
    if stated.is_declarer_assumed:
        return record.refuse_contract(written)
    if goal:
        record.commentary.append(f"Take {'as many as possible' if goal == 'M' else goal}.")
    return record.take_contract(stated, "the C line has")


def _add_play(record: TableRecord, written: str, notes: Notes, board: Board) -> None:
    """A card that follows suit may have only its rank."""
    words, afters = [], []
    for trick in re.split("[:;]", written):
        for suit, rank, after in _CARD.findall(trick):
            words.append(rank if rank == DISCARD else (suit or trick[0]) + rank.replace("~", "-"))
            afters.append(after)
    for card, after in zip(take_in_order(record, words, board.hands), afters, strict=True):
        if card is not None and any(said := _said(after, notes, is_card=True)):
            record.remarks[card] = Remark(*said)
