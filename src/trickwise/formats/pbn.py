"""Reads Portable Bridge Notation, as programs and people really write it."""

import re
from collections.abc import Iterator
from sys import intern

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hands import parse_deal_line
from trickwise.formats.headings import vul_in_words
from trickwise.formats.pbn_games import Repeats, Source, Tag, end_of_game, games
from trickwise.formats.pbn_records import Entry, PbnGame, first_caller

_OF_THE_BOARD = frozenset(("deal", "dealer", "vulnerable", "board", "room"))
_OF_THE_TABLE = frozenset(("auction", "play", "contract"))
_MISSPELT = frozenset(("vul", "vuln", "vulnerability", "vulnerabel", "dlr"))
_SUSPECT = _MISSPELT | {""}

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
    if re.search(r"%(?<![^\r\n]%)(?! ?(?:PBN|EXPORT|Content-type))", text):
        reading.left_out.add("the lines that start with %")
    for _ in readable_games(Source(text), reading):
        pass


def readable_games(source: Source, reading: Reading) -> Iterator[list[Tag]]:
    """Adds each board to `reading`, and gives the game that it came from."""
    repeats = Repeats() if re.search(r'"\s*#', source.text) else None
    rooms, end, account = _Rooms(), 0, PbnGame("", ())
    for game in games(source):
        tags = repeats.filled(game) if repeats else game
        values = {tag.name: tag.value for tag in reversed(tags)}  # the first of each counts
        known = {name: values[name] for name in _OF_THE_BOARD if values.get(name, "?") not in "?"}
        is_odd = len(values) < len(tags) or not _SUSPECT.isdisjoint(values)
        broken = _check_tags(tags, source) if is_odd else None
        lead_in = source.text[end : game[0].span[0]].rpartition("]")[2].strip()
        end = end_of_game(source.text, game[-1])
        label, place = known.get("board", ""), _place(game)
        if place and not broken:
            known = rooms.completed(known, values.get("event"))
        if broken:
            reason = f"The tag {broken.value[:90]!r} is not whole."
            reading.skip(source.line_at(broken.span[0]), reason, label)
            reading.lost += 1
        elif place and ("deal" in known or "board" in known):
            own = PbnGame(lead_in, tuple(_entries(source.text, game, tags, end)))
            account = account if own == account else own  # so that a plain set shares one
            with reading.board_at(source.line_at(place.span[0]), label):
                reading.boards.append(_board(known, account))
                yield game
        elif not any(tag.name in ("deal", "board") for tag in game):
            source.doubts += _strays(game)
        _report(source, reading, label, end)
    _report(source, reading, "", len(source.text))


def _place(game: list[Tag]) -> Tag | None:
    """The tag that makes it a board."""
    return next(
        (tag for name in ("deal", "board", "room") for tag in game if tag.name == name), None
    )


def _strays(game: list[Tag]) -> Iterator[tuple[int, str]]:
    for tag in game:
        is_used = tag.name in _OF_THE_TABLE or tag.name in ("dealer", "vulnerable")
        if is_used and tag.value not in "?" and not tag.value.startswith("##"):
            yield tag.span[0], f"No deal goes with this {tag.name.title()} tag."


def _report(source: Source, reading: Reading, label: str, end: int) -> None:
    """The doubts as far as `end`, which are this board's."""
    if source.doubts:
        for position, doubt in sorted(one for one in source.doubts if one[0] <= end):
            reading.doubt(source.line_at(position), doubt, label)
        source.doubts = [one for one in source.doubts if one[0] > end]


def _check_tags(game: list[Tag], source: Source) -> Tag | None:
    """Gives any broken tag that the board cannot do without. As the standard says, a repeated one
    is ignored."""
    firsts: dict[str, Tag] = {}
    broken = None
    for tag in game:
        first, doubt = firsts.setdefault(tag.name, tag), ""
        if tag.name in _OF_THE_BOARD and first.value.lower() != tag.value.lower():
            doubt = f"This board already has another {tag.name.title()} tag."
        elif tag.name in _MISSPELT:
            doubt = "To be read, this tag must be Dealer or Vulnerable."
        elif not tag.name and re.match(r"(?i)\[\s*(deal|vul)", tag.value):
            broken = broken or tag
        elif not tag.name and re.match(r"(?i)\[\s*board", tag.value):
            doubt = f"The tag {tag.value[:90]!r} is not whole."
        source.doubts += [(tag.span[0], doubt)] if doubt else []
    return broken


def _entries(text: str, game: list[Tag], tags: list[Tag], end: int) -> Iterator[Entry]:
    """`tags` are the game's own, filled in, and then those that it inherits."""
    starts = [tag.span[0] for tag in game[1:]] + [end] + [0] * (len(tags) - len(game))
    for (name, written, value, (_, its_end)), start in zip(tags, starts, strict=True):
        after = text[its_end:start].rstrip()
        if after or not (value in "?" or name in _OF_THE_BOARD):
            yield intern(written), "" if name in _OF_THE_BOARD else intern(value), after


class _Rooms:
    """A board's second room may leave out what it shares with the first."""

    def __init__(self) -> None:
        self._latest: tuple[dict[str, str], str | None] = {}, None
        self._in_a_room: dict[str, tuple[dict[str, str], str | None]] = {}

    def completed(self, known: dict[str, str], event: str | None) -> dict[str, str]:
        label = known.get("board", self._latest[0].get("board", ""))
        if "deal" in known:
            self._latest = known, event
            if "room" in known:
                self._in_a_room[known.get("board", "")] = self._latest
            return known
        is_next = label == self._latest[0].get("board", "")
        first, its_event = self._latest if is_next else self._in_a_room.get(label, ({}, None))
        is_same_room = "room" in known and known["room"] == first.get("room")
        if is_same_room or event not in (None, "", "?", its_event):
            return known
        return {name: value for name, value in first.items() if name != "room"} | known


def _board(known: dict[str, str], game: PbnGame) -> Board:
    if "deal" not in known:
        raise InputError("It has no deal.")
    dealer, vul = known.get("dealer", "-"), known.get("vulnerable")
    return Board(
        *parse_deal_line(known["deal"], may_lack=True),
        known.get("board", ""),
        first_caller(game) if dealer == "-" else Seat.parse(dealer),
        None if vul is None else vul_in_words(vul) or Vul.parse(vul),
        known.get("room", "").lower().strip("-"),
        "named" if ":" in known["deal"] else "order",
        game,
    )
