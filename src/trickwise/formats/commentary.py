"""Keeps what is said about a board true when its players change seats."""

import re

from trickwise.cards.names import Seat

_NAME = "north|east|south|west"
_PLACE = r"\s+(?:Africa|America|Australia|Carolina|Coast|Dakota|Indies|Korea|Virginia|Wales)"
_SEATS = re.compile(
    rf"\b(?i:(?P<first>{_NAME})(?:(?P<joint>\s?[-–/]\s?|\s+and\s+)(?P<second>{_NAME}))?)\b(?!{_PLACE})"
    r"|\b(?:N(?P<ns>[-–/]?)S|E(?P<ew>[-–/]?)W)\b"
)
_INITIAL = re.compile(r"(?<![\w!@\\/–-])[NESW](?![\w/–-]|\.\s?[A-Z]| [AKQJT0-9x]+\b)")


def with_seats_turned(text: str, turns: int) -> str:
    """Each seat or side that is named in English is moved that many seats clockwise."""

    def moved(name: str) -> str:
        title = Seat((Seat.parse(name) + turns) % 4).title
        return title.upper() if name.isupper() else title.lower() if name.islower() else title

    def turned(match: re.Match[str]) -> str:
        if not match["first"]:
            other = f"E{match['ns']}W" if match["ew"] is None else f"N{match['ew']}S"
            return other if turns % 2 else match[0]
        if not match["second"]:
            return moved(match["first"])
        pair = [moved(match["first"]), moved(match["second"])]
        if Seat.parse(pair[0]).side == Seat.parse(pair[1]).side:
            pair.sort(key=Seat.parse)  # nobody says South–North
        return match["joint"].join(pair)

    return _SEATS.sub(turned, text)


def has_initials(text: str) -> bool:
    """A lone letter may be a seat, but S may be spades, so none is turned."""
    return _INITIAL.search(text) is not None
