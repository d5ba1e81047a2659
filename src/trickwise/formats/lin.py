"""Reads Bridge Base Online's LIN files."""

import re

from trickwise.cards.deals import Hand, complete_deal, parse_holding
from trickwise.cards.names import SUIT_LETTERS, Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading
from trickwise.formats.headings import vul_in_words
from trickwise.formats.lin_fields import BOARD_NUMBER, Field, pages

ORDER = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)  # of hands, names, and dealers from 1
VUL_LETTERS = {Vul.NONE: "o", Vul.NS: "n", Vul.EW: "e", Vul.BOTH: "b"}
_VULS = {letter: vul for vul, letter in VUL_LETTERS.items()} | {"0": Vul.NONE, "": Vul.NONE}
_LABEL = re.compile(r"([oc]?)\s*([0-9]+)\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:deal|hand)?[\s#]*([0-9]+)", re.IGNORECASE)
_CLOSED_ROOM = re.compile(r"qx\|\s*c\s*[0-9]")
_ROOMS = {"o": "open", "c": "closed", "": ""}
_NO_CARDS = re.compile(r"[0-4]?[SHDC,\s]*", re.IGNORECASE)  # which clears the screen
_USUAL_HAND = re.compile("S([^SHDC]*)H([^SHDC]*)D([^SHDC]*)C([^SHDC]*)")


def read_lin(text: str, reading: Reading, first_line: int = 1) -> None:
    teams = ""
    two_rooms = _CLOSED_ROOM.search(text.lower()) is not None
    for fields in pages(text, first_line):
        latest = {field.name: field for field in fields}
        if "md" not in latest and any(latest[name].value for name in latest.keys() & {"rs", "vg"}):
            reading.left_out.add("a match's title, teams and list of results (vg and rs)")
        if "pn" in latest and latest["pn"].value.count(",") == 7:
            teams = f"pn|{latest['pn'].value}|"  # both rooms' players, for the whole match
        if "md" in latest and not _NO_CARDS.fullmatch(latest["md"].value):
            with reading.board_at(latest["md"].line):
                reading.boards.append(_board(fields, latest, teams, two_rooms))
        elif _is_played_board(fields, latest):
            reading.skip(latest["qx"].line, "This board has cards played, but no deal (md).")
        elif any(field.value or field.name == "play" for field in fields):
            reading.left_out.add("what is on pages with no deal")


def _is_played_board(fields: list[Field], latest: dict[str, Field]) -> bool:
    is_numbered = "qx" in latest and _LABEL.match(latest["qx"].value) is not None
    return is_numbered and any(one.name == "play" and "pc|" in one.text.lower() for one in fields)


def _board(fields: list[Field], latest: dict[str, Field], teams: str, two_rooms: bool) -> Board:
    deal = latest["md"].value
    digit = deal[:1] if deal[:1].isdigit() else ""
    if digit not in "01234":
        raise InputError(f"The dealer in md is 1, 2, 3 or 4, not {digit}.")
    words = "".join(deal.removeprefix(digit).split()).rstrip(",").split(",")
    if len(words) > 4:
        raise InputError(f"This deal has {len(words)} hands.")
    south, west, north, east = [*map(parse_lin_hand, words), None, None, None][:4]
    label = _LABEL.match(latest["qx"].value) if "qx" in latest else None
    return Board(
        complete_deal([north, east, south, west]),
        _number(fields, latest, label[2] if label else ""),
        ORDER[int(digit) - 1] if digit.strip("0") else None,
        parse_lin_vul(latest["sv"].value) if "sv" in latest else None,
        _ROOMS[label[1].lower()] if label and two_rooms else "",
        lin=teams + "\n".join([field.text for field in fields]),
    )


def _number(fields: list[Field], latest: dict[str, Field], labelled: str) -> str:
    """The one after "Board", or else the label's. Any other number in a heading is not one."""
    heading = latest.get("number") or latest.get("qx")
    if heading and (match := BOARD_NUMBER.search(heading.value)):
        return match[1]
    bare = (_BARE_NUMBER.fullmatch(field.value) for field in fields if field.name == "ah")
    return labelled or next((match[1] for match in bare if match), "")


def parse_lin_hand(text: str) -> Hand:
    """Each suit's cards after its letter."""
    if usual := _USUAL_HAND.fullmatch(text):
        return tuple(map(parse_holding, usual.groups()))
    before, *parts = re.split("([SHDC])", text.upper())
    if before:
        raise InputError(f"{text[:40]!r} is not a hand. Each suit starts with S, H, D or C.")
    cards = dict.fromkeys(SUIT_LETTERS, "")
    for letter, holding in zip(parts[::2], parts[1::2], strict=True):
        cards[letter] += holding
    return tuple(map(parse_holding, cards.values()))


def parse_lin_vul(text: str) -> Vul:
    vul = _VULS.get(text.lower()) or vul_in_words(text)
    if vul is None:
        raise InputError(f"{text[:20]!r} is not a vulnerability. LIN has o, n, e and b.")
    return vul
