"""The file of a saved run. It is plain JSON, so loading it runs no code.

Its tricks are used as they stand, so a checksum guards against a file that has been changed.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Literal

from trickwise.errors import InputError, LimitError
from trickwise.files import MEGABYTE
from trickwise.limits import MOST_MEGABYTES_OF_DEALS
from trickwise.records.documents import parse_document
from trickwise.records.reading import read_record
from trickwise.records.writing import to_json

KIND = "saved run"
_VERSION = 2  # 1 has each setting in another form
_GUARDED = ("seed", "settings", "deals", "solved")  # what the figures rest on
# Either will do, so that a damaged run is not taken for a plain file of deals.
_MARK = re.compile(r'"format"\s*:\s*"trickwise run"|"can_grow"\s*:')


@dataclass(frozen=True, kw_only=True)
class SavedSetting:
    asked: Mapping[str, object]  # the fields of a request
    hands: Mapping[str, object]  # what they came to then


@dataclass(frozen=True, kw_only=True)
class SavedSegment:
    release: str
    first: int


@dataclass(frozen=True, kw_only=True)
class SavedTricks:
    """A hexadecimal digit for each of the first so many deals. For `each_lead` there are 13 to a
    deal, for the leader's cards from the lowest spade to the highest club."""

    strain: str
    declarer: str
    each_lead: bool
    tricks: str


@dataclass(frozen=True, kw_only=True)
class SavedRun:
    format: Literal["trickwise run"] = "trickwise run"
    release: str  # that began it
    seed: int | None = None
    can_grow: bool
    continued: Sequence[SavedSegment] = ()  # where fresh deals took over
    settings: Sequence[SavedSetting]  # the one that was dealt to, then any that narrowed it
    deals: Sequence[str]
    solved: Sequence[SavedTricks]
    checksum: str = ""


def is_saved_run(content: bytes | str) -> bool:
    if isinstance(content, bytes):  # the marks are ASCII
        return b"{" in content[:200] and is_saved_run(content.replace(b"\0", b"").decode("latin-1"))
    return "{" in content[:200] and _MARK.search(content) is not None


def saved_run_text(run: SavedRun) -> str:
    data = to_json(replace(run, checksum=_checksum(to_json(run))))
    text = json.dumps({"format": run.format, "version": _VERSION} | data, indent=1) + "\n"
    if len(text) > MOST_MEGABYTES_OF_DEALS * MEGABYTE:
        raise LimitError(f"A {KIND} has a limit of {MOST_MEGABYTES_OF_DEALS} MB, and this is over.")
    return text


def read_saved_run(text: str, name: str) -> SavedRun:
    if not is_saved_run(text):
        raise InputError(f"There is no {KIND} in {name}. --save-run and run.save write them.")
    data = parse_document(text, KIND, _VERSION, MOST_MEGABYTES_OF_DEALS)
    if data.get("checksum") != _checksum(data):
        raise InputError(
            f"The {KIND} {name} has been changed since it was saved, so it cannot be trusted."
        )
    with suppress(KeyError, TypeError, AttributeError):  # they are not in the form of version 1
        data["settings"] = list(map(_from_version_1, data["settings"]))
    return read_record(SavedRun, data, KIND)


def _from_version_1(old: Mapping[str, Any]) -> dict[str, object]:
    auction = old["auction"] or {}
    asked = {key: old[key] for key in ("where", "types", "script", "vul", "dealer")}
    hands = {"seats": old["seats"], "systems": auction.get("systems"), "side": auction.get("side")}
    return {"asked": asked | auction.get("said", old["seats"]), "hands": hands | {"literal": True}}


def _checksum(data: Mapping[str, object]) -> str:
    """Of the data, so that the file's layout and encoding do not matter."""
    content = {key: value for key, value in data.items() if key in _GUARDED}
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
