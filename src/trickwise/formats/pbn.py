"""Reads Portable Bridge Notation, as programs and people really write it."""

import re
from collections.abc import Iterator

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading, parse_deal_line
from trickwise.formats.headings import vul_in_words
from trickwise.formats.pbn_games import Repeats, Tag, games, same_length_line_ends

_READ = frozenset(("deal", "dealer", "vulnerable", "board", "room"))
_MISSPELT = frozenset(("vul", "vuln", "vulnerability", "vulnerabel", "dlr"))


_CHARSET = re.compile(rb"(?im)^%\s*Content-type:.*?charset\s*=\s*\"?([\w-]{1,40})")
# As release 1.1 wrote it in an Event, and as dealer does there and in its closing lines.
_SEED = re.compile(
    r'("(?:##)?(?:Trickwise|Hand simulated by dealer with file [^"\r\n]{0,300}?))'
    r', seed -?[0-9]+(?=")'
    r"|(?<![^\r\n])Initial random seed -?[0-9]+"
)


def declared_charset(data: bytes) -> str:
    """Programs that name Latin-1, or nothing, write Windows's wider form of it."""
    named = match[1].decode().lower() if (match := _CHARSET.search(data, 0, 4000)) else ""
    return "windows-1252" if named in ("", "iso-8859-1", "latin1", "utf-8") else named


def without_seeds(text: str) -> str:
    """A seed gives the whole set away, so none is carried into another file."""
    return _SEED.sub(r"\1", text) if " seed " in text else text


def is_pbn(text: str) -> bool:
    return re.search(r'(?i)\[\s*+(deal|board|event)\s*+["“]', text) is not None


def read_pbn(text: str, reading: Reading) -> None:
    if re.search(r"(?:^|[\r\n])%(?! ?(?:PBN|EXPORT|Content-type))", text):
        reading.left_out.add("the lines that start with %")
    for _ in readable_games(same_length_line_ends(text), reading):
        pass


def readable_games(text: str, reading: Reading) -> Iterator[list[Tag]]:
    """Adds each board to `reading`, and gives the game that it came from."""
    repeats = Repeats()
    for game in games(text, reading):
        tags = _first_tags(game, reading)
        values = repeats.values(tags)
        known = {name: value for name, value in values.items() if value not in ("", "?")}
        place = tags.get("deal") or tags.get("board")
        if broken := tags.get(""):
            reading.skip(broken.line, f"The tag {broken.value[:90]!r} is not whole.")
        elif place and ("deal" in known or "board" in known):
            with reading.board_at(place.line):
                reading.boards.append(_board(known))
                yield game
        elif not place:
            for tag in tags.values():
                if tag.name != "room" and tag.name in known and tag.name not in repeats.lasting:
                    reading.doubt(tag.line, f"No deal goes with this {tag.name.title()} tag.")


def _first_tags(game: list[Tag], reading: Reading) -> dict[str, Tag]:
    """The tags that make a board. As the standard says, a repeated one is ignored."""
    tags: dict[str, Tag] = {}
    for tag in game:
        if tag.name in _READ:
            first = tags.setdefault(tag.name, tag)
            if first is not tag and first.value.lower() != tag.value.lower():
                reading.doubt(tag.line, f"This board already has another {tag.name.title()} tag.")
        elif tag.name in _MISSPELT:
            reading.doubt(tag.line, "To be read, this tag must be Dealer or Vulnerable.")
        elif not tag.name and re.match(r"(?i)\[\s*(deal|vul)", tag.value):
            tags.setdefault("", tag)
        elif not tag.name and re.match(r"(?i)\[\s*board", tag.value):
            reading.doubt(tag.line, f"The tag {tag.value[:90]!r} is not whole.")
    return tags


def _board(known: dict[str, str]) -> Board:
    if "deal" not in known:
        raise InputError(f"Board {known['board'][:20]} has no deal.")
    dealer, vul = known.get("dealer", "-"), known.get("vulnerable")
    return Board(
        parse_deal_line(known["deal"]),
        known.get("board", ""),
        None if dealer == "-" else Seat.parse(dealer),
        None if vul is None else vul_in_words(vul) or Vul.parse(vul),
        known.get("room", "").lower().strip("-"),
        "named" if ":" in known["deal"] else "order",
    )
