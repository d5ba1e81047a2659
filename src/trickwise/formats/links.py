"""Handviewer links, wherever they stand in a text.

A link holds either a LIN text or a field for each hand. Its end is told from its content, since a
pasted link may have raw spaces and ampersands in it, and a sentence may go on after it.
"""

import re
from itertools import pairwise
from urllib.parse import parse_qsl, unquote, unquote_plus

from trickwise.cards.deals import complete_deal
from trickwise.cards.names import Seat
from trickwise.formats.boards import Board, Reading
from trickwise.formats.lin import parse_lin_hand, parse_lin_vul, read_lin
from trickwise.formats.lin_fields import lin_field

_BAR = r"(?:\||%(?:25)?7C)"
# What marks a link that holds cards. The second form is one that is wrapped in another link.
DEAL_LINK = re.compile(r"[?&;](?:lin=|[nesw]=[shdc])|%(?:3F|26)lin%3D", re.IGNORECASE)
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
    link = link.replace("&amp;", "&")
    if start := _LIN_START.search(link):
        text = link[start.end() :]
        text = unquote(text) if start[0].startswith("%") else text
        # Where the bars are raw or spaces are %20, a plus is a plus, as in "5+ hearts".
        text = unquote(text) if "|" in text or "%20" in text else unquote_plus(text)
        if "md|" in text.lower():
            read_lin(text.replace("\n", " "), reading, line)
            return
    query = link.partition("?")[2].rstrip(".,;:!?)]'")
    fields = {name.lower(): value for name, value in parse_qsl(query)}
    if not fields.keys() & set("nesw"):
        reading.skip(
            line,
            "This link does not hold the cards, and Trickwise fetches nothing. Open it, and copy "
            "the long handviewer address or save the deal as a LIN file.",
        )
        return
    with reading.board_at(line):
        hands = [parse_lin_hand("".join(fields.get(seat.key[0], "").split())) for seat in Seat]
        dealer = Seat.parse(fields["d"]) if "d" in fields else None
        vul = parse_lin_vul(fields["v"]) if "v" in fields else None
        label, lin = fields.get("b", ""), _as_lin(fields)
        reading.boards.append(Board(complete_deal(hands), label, dealer, vul, lin=lin))
    if fields.keys() - {*"neswdvbapc", *_NAMES}:
        reading.left_out.add("a link's other fields")


def _as_lin(fields: dict[str, str]) -> str:
    """The names, auction, play and claim of a link with a field for each."""
    names = ",".join(fields.get(name, "").replace(",", " ") for name in _NAMES)
    written = [("pn", names)]
    for name, field in (("mb", "a"), ("pc", "p")):
        for explanation, comment, plain in _ASIDES.findall(fields.get(field, "")):
            written += [("an", explanation), ("nt", comment), (name, plain)]
    written.append(("mc", fields.get("c", "")))
    return "".join(lin_field(name, value) for name, value in written if value)
