"""Checks JSON or TOML data against a dataclass, and builds it. Errors name the place."""

import dataclasses
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from trickwise.errors import InputError, LimitError, suggestion
from trickwise.files import File
from trickwise.limits import MOST_NESTING, allow_deep_nesting
from trickwise.records.members import alternatives, members

Built = TypeVar("Built")
Place = tuple[str | int, ...]

_SINGULAR = {"options": "option", "branches": "branch"}
_TRUTHS = {"true": True, "yes": True, "on": True, "t": True, "y": True, "1": True}
_TRUTHS |= dict.fromkeys(("false", "no", "off", "f", "n", "0"), False)
_WANTED = {
    str: "a valid string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    File: "the text of a file",
}
_UNFIT = object()


def read_record(record: type[Built], data: object, source: str = "") -> Built:
    """`source`, such as "study file", names the data in errors. A null takes the default."""
    allow_deep_nesting()
    built: Built = _Reader(source).value(record, data, ())
    return built


@dataclasses.dataclass(frozen=True)
class _Reader:
    source: str

    def value(self, kind: Any, data: Any, place: Place) -> Any:
        kinds = alternatives(kind)
        # A value keeps its own type if it can, so that "4" stays a text where a text will do.
        for one in sorted(kinds, key=lambda one: one is not type(data)):
            if (value := self._as(one, data, place)) is not _UNFIT:
                return value
        wanted = " or ".join(_wanted(one) for one in kinds if one is not NoneType)
        last = place[-1] if place else "body"
        what = f"entry {last + 1}" if isinstance(last, int) else f"'{last}'"
        if isinstance(data, bool):
            raise self._error(place[:-1], last, f"{what} cannot be true or false.")
        raise self._error(place[:-1], last, f"{what} should be {wanted}, not {repr(data)[:60]}.")

    def _as(self, kind: Any, data: Any, place: Place) -> Any:
        origin, parts = get_origin(kind), get_args(kind)
        if kind is object:
            return data
        if kind in _WANTED or kind is NoneType:
            return _scalar(kind, data)
        if origin is Literal:
            return data if data in parts else _UNFIT
        if origin in (dict, Mapping) and isinstance(data, Mapping):
            return {
                self.value(parts[0], key, (*place, key)): self.value(parts[1], item, (*place, key))
                for key, item in data.items()
            }
        if origin in (list, tuple, Sequence) and isinstance(data, list | tuple):
            if origin is tuple and len(parts) != len(data):
                return _UNFIT
            items = [self.value(parts[0], item, (*place, i)) for i, item in enumerate(data)]
            return tuple(items) if origin is tuple else items
        if dataclasses.is_dataclass(kind) and isinstance(data, Mapping):
            return self._record(kind, data, place)
        return _UNFIT

    def _record(self, record: Any, data: Mapping[str, Any], place: Place) -> Any:
        if len(place) > 2 * MOST_NESTING + 3:
            what = f"The {self.source}" if self.source else "This"
            raise LimitError(f"{what} is nested past the limit of {MOST_NESTING} levels.")
        known, values = members(record), {}
        for key, item in data.items():
            if key not in known:
                hint = suggestion(str(key), known) or f" The keys here are {', '.join(known)}."
                raise self._error(place, key, f"there is no key {str(key)[:60]!r}.{hint}")
            if item is not None:
                values[key] = self.value(known[key].kind, item, (*place, key))
        for name, member in known.items():
            if member.required and name not in values:
                raise self._error(place, name, f"'{name}' is missing.")
        return record(**values)

    def _error(self, place: Place, key: str | int, problem: str) -> InputError:
        words = " ".join(
            _SINGULAR.get(part, part) if isinstance(part, str) else f"{part + 1}," for part in place
        )
        where = ", ".join(filter(None, [self.source and f"the {self.source}", words.rstrip(",")]))
        message = f"In {where}: {problem}" if where else problem[0].upper() + problem[1:]
        return InputError(message, ".".join(map(str, [*place, key])))


def _scalar(kind: type, data: Any) -> Any:
    """Numbers and truth values may come as texts, as they do in an address."""
    if type(data) is kind:
        return data
    if kind is File and isinstance(data, str):
        return File("the text", data.encode(errors="replace"))
    if kind is bool and isinstance(data, str | int):
        return _TRUTHS.get(str(data).lower(), _UNFIT)
    if kind in (int, float) and type(data) in (str, int, float):
        with suppress(ValueError, OverflowError):
            # Past 2⁵³, a float is a whole number that some program has rounded.
            if isinstance(data, str) or kind is float or (kind(data) == data and abs(data) < 2**53):
                return kind(data)
    return _UNFIT


def _wanted(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " or ".join(map(repr, parts))
    if origin is tuple:
        return f"a list of {len(parts)}"
    return _WANTED.get(kind) or ("a list" if origin in (list, Sequence) else "a table")
