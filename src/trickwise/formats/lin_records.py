"""Reads the names, the auction, the play and the commentary from a board's LIN fields."""

import re
from dataclasses import replace

from trickwise.cards.names import Seat
from trickwise.cards.play import parse_cards
from trickwise.formats.boards import Board
from trickwise.formats.lin import ORDER
from trickwise.formats.lin_fields import BOARD_NUMBER, FIELD
from trickwise.formats.table_records import Call, TableRecord, read_call

_CALL = re.compile(r"([1-7](?:NT?|[CDHS])|PASS|P|DBL|D|RDBL|R|XX?|[^\s-])(!?)")
_CARD = re.compile(r"([SHDC](?:10|[2-9TJQKA]))|\S{1,2}")
_COMMENTARY = ("nt", "at", "st", "ah")
_READ = ("md", "sv", "qx", "pn", "mb", "an", "pc", "mc", "pg", *_COMMENTARY)


def lin_record(board: Board, dealer: Seat) -> TableRecord:
    """`dealer` calls first."""
    fields = [
        (match["name"].lower().replace("\n", ""), " ".join((match["value"] or "").split()))
        for match in FIELD.finditer(board.lin)
    ]
    fields = [(name, value) for name, value in fields if value]
    latest, record = dict(fields), TableRecord(dealer)
    record.left_out = {f"LIN's {name} field" for name in latest if name not in _READ}
    names = [name.strip() for name in latest.get("pn", "").split(",")]
    names = names[4:] if len(names) == 8 and board.room == "closed" else names
    record.players = {seat: name for seat, name in zip(ORDER, names, strict=False) if name}
    fields, place = _without_undone(fields), 0
    for name, value in fields:
        if name in ("mb", "pc"):
            place += len((_CALL if name == "mb" else _CARD).findall(value.upper()))
        elif name in _COMMENTARY and not (name == "ah" and BOARD_NUMBER.fullmatch(value)):
            record.commentary.append(value)
            record.places.append(place)
    _add_auction(record, fields)
    for card in _CARD.finditer(" ".join(value for name, value in fields if name == "pc").upper()):
        if not card[1]:
            record.break_play(card[0])
            break
        record.play += parse_cards(card[1])
    if "mc" in latest:
        record.take_claim(latest["mc"])
    return record


def _without_undone(fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """`up|2|` takes back the last two cards."""
    kept: list[tuple[str, str]] = []
    for name, value in fields:
        kept.append((name, value))
        if name == "up" and re.fullmatch("[1-9][0-9]?", value):
            cards = [index for index, field in enumerate(kept) if field[0] == "pc"]
            for index in reversed(cards[-int(value) :]):
                del kept[index]
    return kept


def _add_auction(record: TableRecord, fields: list[tuple[str, str]]) -> None:
    calls: list[Call] = []
    for name, value in fields:
        if name == "mb":
            written = _CALL.findall(value.upper())
            calls += [Call(read_call(text), bool(alert)) for text, alert in written]
        elif name == "an":
            if not calls:
                return record.refuse_auction("An explanation comes before the first call.")
            calls[-1] = replace(calls[-1], explanation=f"{calls[-1].explanation} {value}".strip())
    return record.take_auction(calls)
