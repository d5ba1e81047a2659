"""Reads the names, the auction, the play and the commentary from a board's LIN fields."""

import re
from dataclasses import replace

from trickwise.cards.names import Seat
from trickwise.errors import InputError
from trickwise.formats.boards import Board
from trickwise.formats.lin import ORDER
from trickwise.formats.lin_fields import BOARD_NUMBER, FIELD
from trickwise.formats.table_records import Call, TableRecord, final_contract, played_tricks

_CALL = re.compile(r"([1-7](?:NT?|[CDHS])|PASS|P|DBL|D|RDBL|R|XX?)(!?)|[^\s-]")
_CALL_NAMES = {"P": "Pass", "PASS": "Pass", "D": "X", "DBL": "X", "R": "XX", "RDBL": "XX"}
_CARD = re.compile(r"[SHDC][2-9TJQKA]")
_COMMENTARY = ("nt", "at", "st", "ah")
_READ = ("md", "sv", "qx", "pn", "mb", "an", "pc", "mc", "pg", *_COMMENTARY)


def lin_record(board: Board, dealer: Seat) -> tuple[TableRecord, set[str]]:
    """The record, and the kinds of thing that it could not take. `dealer` calls first."""
    fields = [
        (match["name"].lower().replace("\n", ""), " ".join((match["value"] or "").split()))
        for match in FIELD.finditer(board.lin)
    ]
    fields = [(name, value) for name, value in fields if value]
    latest, record = dict(fields), TableRecord(dealer)
    left_out = {f"LIN's {name} field" for name in latest if name not in _READ}
    names = [name.strip() for name in latest.get("pn", "").split(",")]
    names = names[4:] if len(names) == 8 and board.room == "closed" else names
    record.players = {seat: name for seat, name in zip(ORDER, names, strict=False) if name}
    record.commentary = [
        value
        for name, value in fields
        if name in _COMMENTARY and not (name == "ah" and BOARD_NUMBER.fullmatch(value))
    ]
    try:
        calls = _calls(fields)
        record.contract, record.calls = final_contract(calls, dealer), calls
    except InputError:
        left_out.add("any auction that is not legal")
    try:
        _add_play(
            record, board, [value for name, value in fields if name == "pc"], latest.get("mc")
        )
    except InputError:
        left_out.add("any play or claim that does not fit the auction and the cards")
    return record, left_out


def _calls(fields: list[tuple[str, str]]) -> list[Call]:
    calls: list[Call] = []
    for name, value in fields:
        if name == "mb":
            for text, alert in _CALL.findall(value.upper()):
                text = text + "T" if text.endswith("N") else _CALL_NAMES.get(text, text)
                calls.append(Call(text, bool(alert)))
        elif name == "an":
            if not calls:
                raise InputError("An explanation comes before the first call.")
            calls[-1] = replace(calls[-1], explanation=f"{calls[-1].explanation} {value}".strip())
    return calls


def _add_play(record: TableRecord, board: Board, values: list[str], claim: str | None) -> None:
    if not values and claim is None:
        return
    if record.contract is None or record.contract.is_passed_out:
        raise InputError("There is no contract to play.")
    if claim is not None and re.fullmatch("0?[0-9]|1[0-3]", claim):
        record.claim = int(claim)
    written = "".join(values).upper().replace("10", "T").replace(" ", "")
    cards = _CARD.findall(written)
    if "".join(cards) != written:
        raise InputError("A card of the play is not understood.")
    record.tricks = played_tricks(cards, board.hands, record.contract)
    if claim is not None and record.claim is None:
        raise InputError("The claim is not a number of tricks.")
