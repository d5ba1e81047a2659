"""Handviewer links, wherever they stand in a text.

A link holds either a LIN text or a field for each hand. Its end is told from its content, since a
pasted link may have raw spaces and ampersands in it, and a sentence may go on after it.
"""

import re
from itertools import pairwise
from urllib.parse import unquote, unquote_plus

from trickwise.cards.names import Seat
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hands import parse_deal_line, settled
from trickwise.formats.lin import parse_lin_hand, parse_lin_vul, read_lin
from trickwise.formats.lin_fields import lin_field, names_field
from trickwise.formats.lin_records import LinGame

_BAR = r"(?:\||%(?:25)?7C)"
# What marks a link that holds cards. The second form is one that is wrapped in another link.
DEAL_LINK = re.compile(
    r"[?&;](?:lin=|[nesw]=[shdc]|deal=(?:\(|%28))|%(?:3F|26)lin%3D", re.IGNORECASE
)
_ADDRESS = re.compile(
    r"""(?<![^\s<>"'(\[])[^\s<>"'(\[]*?(?:https?://|www\.|handviewer\.|\?(?=\w+=))""",
    re.IGNORECASE,
)
_LIN_START = re.compile(r"[?&;]lin=|%(?:3F|26)lin%3D", re.IGNORECASE)
ONLY_A_LINK = re.compile(r"https?://[^\s?]++\?lin=[^\s?]++(?:(?<=\|)|(?<=%7C))")
_TO_LAST_FIELD = re.compile(rf"(?s).*{_BAR}[\w,%+-]*", re.IGNORECASE)
_REST_OF_LIN = re.compile(rf"[^|%]*(?:%(?!7C)[^|%]*)*+{_BAR}", re.IGNORECASE)
_ANOTHER_DEAL = re.compile(rf"md{_BAR}", re.IGNORECASE)
# Words after a space are still the link's if another of its fields follows them.
_QUERY = re.compile(r'[^\s<>"]*(?:(?: [^\s<>"=/]++){0,9} [^\s<>"=/]{0,99}&\w+=[^\s<>"]*)*')
_NAMES = ("sn", "wn", "nn", "en")
_ASIDES = re.compile(r"\(([^)]*)\)?|\{([^}]*)\}?|([^({]+)")  # among calls or cards
_IN_A_NAME = re.compile("%(COMMA|PIPE)%(?!25)")
_BEN_DEAL = re.compile(r"""\(\s*['"]([^'"]*)['"]\s*,\s*['"]\s*(\w+)\s+([^'"]*)""")
_SHORT = re.compile(r"handviewer|tinyurl|bridgebase", re.IGNORECASE)


def unwrapped(lines: list[str]) -> list[str]:
    """The lines, with each LIN link that a mail program broke made whole on its first line."""
    pieces: list[list[str]] = []
    link: list[str] | None = None
    has_deal = False
    for line in lines:
        goes_on = link is not None and not DEAL_LINK.search(line) and _REST_OF_LIN.match(line)
        if link is not None and goes_on and not (has_deal and _ANOTHER_DEAL.search(line)):
            link.append(line.strip())
            pieces.append([])
        else:
            pieces.append([line.rstrip()])
            link, has_deal = pieces[-1] if _LIN_START.search(line) else None, False
        has_deal = has_deal or (link is not None and _ANOTHER_DEAL.search(line) is not None)
    return ["".join(one) for one in pieces]


def split_links(line: str) -> tuple[list[str], str]:
    """The links to deals in a line, and its other words."""
    starts: list[int] = []
    for start, end in pairwise([*(match.start() for match in _ADDRESS.finditer(line)), len(line)]):
        if DEAL_LINK.search(line, start, end) or _SHORT.search(line[start:end].split()[0]):
            starts.append(start)
    if not starts:
        return [], line
    links, words = [], [line[: starts[0]]]
    for start, end in pairwise([*starts, len(line)]):
        piece = line[start:end]
        link = (_LIN_START.search(piece) and _TO_LAST_FIELD.match(piece)) or _QUERY.match(piece)
        assert link
        links.append(link[0].rstrip(","))
        words.append(piece[link.end() :])
    # A web page or a mail may show a link beside its own address.
    return list(dict.fromkeys(links)), " ".join(words)


def read_link(link: str, reading: Reading, line: int) -> None:
    link = _IN_A_NAME.sub(r"%25\1%25", link.replace("&amp;", "&"))
    if start := _LIN_START.search(link):
        text = link[start.end() :]
        text = unquote(text) if start[0].startswith("%") else text
        # Where the bars are raw or spaces are %20, a plus is a plus, as in "5+ hearts".
        text = unquote(text) if "|" in text or "%20" in text else unquote_plus(text)
        if "md|" in text.lower():
            read_lin(text.replace("\n", " "), reading, line, is_link=True)
            return
    fields = _fields(link.partition("?")[2])
    if fields.get("deal", "").startswith("("):
        with reading.board_at(line, label := fields.get("board_no", "")):
            reading.boards.append(_bens_board(fields["deal"], label))
    elif fields.keys() & set("nesw"):
        with reading.board_at(line, fields.get("b", "")):
            reading.boards.append(_board(fields))
        if fields.keys() - {*"neswdvbapc", *_NAMES}:
            reading.left_out.add("a link's other fields")
    else:
        reading.skip(
            line,
            "This link does not hold the cards, and Trickwise fetches nothing. Open it, and copy "
            "the long handviewer address or save the deal as a LIN file.",
        )


def _fields(query: str) -> dict[str, str]:
    """A plus is a space only if nothing else is, and then not in `{+more}` or `5++hearts`."""
    if not ("%20" in query or " " in query):
        query = re.sub(r"(?i)(\{|%7B|[0-9](?=\+[+)}]))\+", r"\1%2B", query).replace("+", " ")
    pairs = (pair.partition("=") for pair in query.rstrip(".,;:!?)]'").split("&"))
    return {name.lower(): unquote(value) for name, _, value in pairs if value}


def _bens_board(deal: str, label: str) -> Board:
    """From the BEN program's `('north east south west', 'E N-S')`."""
    if not (parts := _BEN_DEAL.match(deal)):
        raise InputError("This link's deal should have four hands, a dealer and a vulnerability.")
    return Board(*parse_deal_line(parts[1]), label, Seat.parse(parts[2]), parse_lin_vul(parts[3]))


def _board(fields: dict[str, str]) -> Board:
    """Of a link with a field for each hand."""
    hands = [parse_lin_hand("".join(fields.get(seat.key[0], "").split())) for seat in Seat]
    return Board(
        *settled(hands, may_lack=True),
        fields.get("b", ""),
        Seat.parse(fields["d"]) if "d" in fields else None,
        parse_lin_vul(fields["v"]) if "v" in fields else None,
        account=LinGame(text := _as_lin(fields)),
        was_bid="mb|" in text,
        is_link=True,
    )


def _as_lin(fields: dict[str, str]) -> str:
    """The names, auction, play and claim."""
    written: list[tuple[str, str]] = []
    for name, field in (("mb", "a"), ("pc", "p")):
        for explanation, comment, plain in _ASIDES.findall(fields.get(field, "")):
            is_contract = re.fullmatch(r"-\w+", plain.strip()) and name == "mb"
            is_contract = is_contract and not any(one[0] == "mb" and one[1] for one in written)
            move = ("dt", f"P{plain.strip()[1:]}") if is_contract else (name, plain)
            written += [("an" if name == "mb" else "at", explanation), ("at", comment), move]
    written.append(("mc", fields.get("c", "")))
    names = names_field(fields.get(name, "") for name in _NAMES)
    return names + "".join(lin_field(name, value) for name, value in written if value)
