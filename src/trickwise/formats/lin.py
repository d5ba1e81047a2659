"""Bridge Base Online's LIN files and handviewer links."""

import re
from urllib.parse import parse_qsl, urlsplit

from trickwise.cards.deals import DealArray, Hand, complete_deal, deal_lines, parse_holding
from trickwise.cards.names import SUIT_LETTERS, Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading, standard_dealer, standard_vul

_ORDER = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)  # of the hands, and of dealers from 1
_VUL_LETTERS = {Vul.NONE: "o", Vul.NS: "n", Vul.EW: "e", Vul.BOTH: "b"}
_VULS = {letter: vul for vul, letter in _VUL_LETTERS.items()} | dict.fromkeys(
    ("0", "-", ""), Vul.NONE
)
_PAIR = re.compile(r"([A-Za-z][A-Za-z0-9])\|([^|\n]*)(?:\||$)", re.MULTILINE)


def read_lin(text: str, reading: Reading, first_line: int = 1) -> None:
    tags: dict[str, tuple[str, int]] = {}
    line, counted = first_line, 0
    for pair in _PAIR.finditer(text):
        name = pair[1].lower()
        if name not in ("qx", "pn", "st", "md", "sv", "ah"):
            continue
        line += text.count("\n", counted, pair.start())
        counted = pair.start()
        opens_board = name == "qx" or (
            name in ("pn", "st") and line > tags.get("md", ("", line))[1]
        )
        if ("md" in tags and (opens_board or name in tags.keys() - {"pn", "st"})) or (
            name == "qx" and "qx" in tags
        ):
            _add_board(tags, reading)
            tags = {}
        tags[name] = (pair[2].strip(), line)
    _add_board(tags, reading)


def _add_board(tags: dict[str, tuple[str, int]], reading: Reading) -> None:
    place = tags.get("md") or tags.get("qx")
    if place is None:
        return
    values = {name: value for name, (value, _) in tags.items()}
    with reading.board_at(place[1]):
        if "md" not in values:
            raise InputError("This board has no deal (md).")
        deal = values["md"]
        digit = deal[:1] if deal[:1].isdigit() else ""
        if digit not in "01234":
            raise InputError(f"The dealer in md is 1, 2, 3 or 4, not {digit}.")
        words = deal.removeprefix(digit).rstrip(",").split(",")
        if len(words) > 4:
            raise InputError(f"This deal has {len(words)} hands.")
        hands = dict(zip(_ORDER, map(_hand, words), strict=False))
        number = re.search(r"\d+", values.get("ah", "")) or re.search(r"\d+", values.get("qx", ""))
        reading.boards.append(
            Board(
                complete_deal([hands.get(seat) for seat in Seat]),
                number.group() if number else "",
                _ORDER[int(digit) - 1] if digit.strip("0") else None,
                _vul(values.get("sv")),
            )
        )


def _hand(text: str) -> Hand:
    before, *parts = re.split("([SHDC])", "".join(text.upper().split()))
    if before:
        raise InputError(f"{text[:40]!r} is not a hand. Each suit starts with S, H, D or C.")
    cards = dict.fromkeys(SUIT_LETTERS, "")
    for letter, holding in zip(parts[::2], parts[1::2], strict=True):
        cards[letter] += holding
    return tuple(map(parse_holding, cards.values()))


def _vul(letter: str | None) -> Vul | None:
    if letter is not None and letter.lower() not in _VULS:
        raise InputError(f"{letter[:20]!r} is not a vulnerability. LIN has o, n, e and b.")
    return None if letter is None else _VULS[letter.lower()]


def read_link(link: str, reading: Reading, line: int) -> None:
    """A handviewer address, which holds either a LIN text or a field for each hand."""
    with reading.board_at(line):
        try:
            query = urlsplit(link.replace("&amp;", "&").replace("#", "%23")).query
        except ValueError:
            query = ""
        fields = {name.lower(): value for name, value in parse_qsl(query)}
        if "md|" in fields.get("lin", "").lower():
            read_lin(fields["lin"].replace("\n", " "), reading, line)
        elif fields.keys() & set("nesw"):
            hands = complete_deal([_hand(fields.get(seat.key[0], "")) for seat in Seat])
            dealer = Seat.parse(fields["d"]) if "d" in fields else None
            reading.boards.append(Board(hands, fields.get("b", ""), dealer, _vul(fields.get("v"))))
        else:
            raise InputError(
                "This link does not hold the cards, and Trickwise fetches nothing. Open it, and "
                "copy the long handviewer address or save the deal as a LIN file."
            )


def write_lin(deals: DealArray, first: int) -> str:
    """Boards numbered from `first`, with the standard dealers and vulnerabilities."""
    lines = []
    for number, line in enumerate(deal_lines(deals), first):
        hands = line[2:].split()
        cards = ",".join("S{}H{}D{}C{}".format(*hands[seat].split(".")) for seat in _ORDER)
        dealer, vul = _ORDER.index(standard_dealer(number)) + 1, _VUL_LETTERS[standard_vul(number)]
        start = (
            f"qx|o{number}|pn|South,West,North,East|st||"  # some readers need pn to find a board
        )
        lines.append(f"{start}md|{dealer}{cards}|rh||ah|Board {number}|sv|{vul}|pg||\n")
    return "".join(lines)
