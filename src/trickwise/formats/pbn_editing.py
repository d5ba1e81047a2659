"""Sets tags in a PBN text, and leaves all else as it was.

A tag owns what follows it up to the next tag: its comments, and the lines of an auction or a table.
A new tag goes between two such pieces, at its place in the export format's order.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trickwise.formats.boards import Reading
from trickwise.formats.pbn import readable_games
from trickwise.formats.pbn_games import COMMENT, Source, end_of_game
from trickwise.formats.pbn_writing import REQUIRED_TAGS

_REQUIRED = {name.lower(): place for place, name in enumerate(REQUIRED_TAGS)}
_COMMENT_OR_LINE = re.compile(rf"{COMMENT}|[^{{;\r\n]+|\{{")
_TABLE_CELLS = re.compile(r'(?:\s*+"?(?:NT|[NESWHDC]|[-+]?[0-9]+|[-?])"?)*+\s*', re.IGNORECASE)


class _Piece(NamedTuple):
    name: str
    tag: str
    after: str  # all up to the next tag


def claims_export(text: str) -> bool:
    return re.search(r"(?:^|[\r\n])% ?EXPORT\b", text) is not None


def with_tags(text: str, tags: Sequence[dict[str, str]]) -> str:
    """`tags` has the whole text of each tag, by its name, for each board with four hands."""
    source, reading = Source(text), Reading()
    plain = source.text
    line_end = match.group() if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
    parts, done = [], 0
    games = (one for one in readable_games(source, reading) if not reading.boards[-1].lacks_hands)
    for game, new_tags in zip(games, tags, strict=True):
        end = end_of_game(plain, game[-1])
        ends = [*(tag.span[0] for tag in game[1:]), end]
        pieces = [
            _Piece(tag.name, text[slice(*tag.span)], text[tag.span[1] : its_end])
            for tag, its_end in zip(game, ends, strict=True)
        ]
        pieces[-1] = pieces[-1]._replace(after=pieces[-1].after + line_end)
        for name, written in new_tags.items():
            pieces = _with_tag(pieces, name.lower(), written.replace("\n", line_end), line_end)
        parts += [text[done : game[0].span[0]], "".join(a + b for _, a, b in pieces).rstrip()]
        if "\n" not in plain[end : end + 99] and plain[end : end + 99].strip():
            parts.append(line_end)  # the next game was on the same line
        done = end
    return "".join(parts) + text[done:]


def _with_tag(pieces: list[_Piece], name: str, written: str, line_end: str) -> list[_Piece]:
    old = [piece for piece in pieces if piece.name == name]
    if old and not name.endswith("table"):
        return [piece._replace(tag=written) if piece.name == name else piece for piece in pieces]
    remarks = [
        part.strip()
        for piece in old
        for part in _COMMENT_OR_LINE.findall(piece.after)
        if not _TABLE_CELLS.fullmatch(part)
    ]
    new = _Piece(name, written, line_end.join(["", *remarks, ""]))
    others, order = [piece for piece in pieces if piece.name != name], _order(name)
    place = max((n for n, one in enumerate(others, 1) if _order(one.name) < order), default=0)
    return [*others[:place], new, *others[place:]]


def _order(name: str) -> tuple[int, int, str]:
    """The required tags, the others by name, the auction and the play, and then the tables."""
    if name in _REQUIRED:
        return 0, _REQUIRED[name], ""
    if name in ("auction", "play", "note", ""):
        return 2, 0, ""
    return 3 if name.endswith("table") else 1, 0, name
