"""The fields of a setting. Questions, study files, saved runs and `Setting` all take these."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Any

from trickwise.cards.names import Seat
from trickwise.errors import InputError, suggestion
from trickwise.files import File
from trickwise.questions.fields import FirstToCall, Vulnerability
from trickwise.questions.question import Ask
from trickwise.records.members import members
from trickwise.records.record import Record


def _ask(words: str, placeholder: str | None = None, *names: str) -> Ask:
    """An answer records these as its `setting`."""
    return Ask(words, placeholder, names, is_stated=True)


HandTypes = Annotated[Mapping[str, str], _ask("Hand types of your own, by name.")]
_SYSTEMS = "The bidding system: standard, sayc, acol or your own. Default: standard."


class AuctionFields(Record):
    """How calls are read. A system given as a text is a name or a whole file, and never a path."""

    dealer: FirstToCall = None
    vul: Vulnerability = None
    system: Annotated[str | File | None, _ask(_SYSTEMS, "NAME|FILE")] = None
    ew_system: Annotated[str | File | None, _ask("East–West's, if it differs.", "NAME|FILE")] = None


class DealFields(AuctionFields):
    """What is said of the deal as a whole."""

    auction: Annotated[
        str | None, _ask("Such as 1NT-3NT. It describes the seats that you do not.", "CALLS")
    ] = None
    where: Annotated[str | None, _ask("A long-form condition on the whole deal.", "EXPR")] = None
    types: HandTypes = field(default_factory=dict)


def _seat(name: str) -> Ask:
    return _ask(f"{name.title()}'s hand.", "TEXT", name, name[0].upper())


class SeatFields(Record):
    """A seat's own text takes the place of what its calls showed."""

    north: Annotated[str | None, _seat("north")] = field(default=None, kw_only=False)
    east: Annotated[str | None, _seat("east")] = field(default=None, kw_only=False)
    south: Annotated[str | None, _seat("south")] = field(default=None, kw_only=False)
    west: Annotated[str | None, _seat("west")] = field(default=None, kw_only=False)


class SettingFields(DealFields, SeatFields):
    script: Annotated[File | None, _ask("A dealer script whose condition must hold.", "FILE")] = (
        None
    )


def given_in(record: Record, kind: type[Record]) -> dict[str, Any]:
    """Those of the fields of `kind` that have values in the record."""
    values = ((name, getattr(record, name)) for name in members(kind))
    return {name: value for name, value in values if value is not None and value != {}}


def seat_texts(seats: Mapping[str, str]) -> dict[str, Any]:
    """A file's `[seats]`, as fields."""
    texts: dict[str, str] = {}
    for name, text in seats.items():
        try:
            key = Seat.parse(name).key
        except InputError as error:
            hint = suggestion(name, [seat.key for seat in Seat])
            raise InputError(f"In [seats]: {error}{hint}", "seats") from None
        if key in texts:
            raise InputError(f"[seats] describes {key} twice.", key)
        texts[key] = text
    return texts


def speaks_of_par(*parts: object) -> bool:
    """Par needs a dealer and a vulnerability, which are otherwise for an auction."""
    return any(re.search(r"(?i)\bpar\b", str(one)) for one in parts if not isinstance(one, File))
