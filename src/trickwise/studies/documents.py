"""Reading a TOML or JSON document into a dataclass, with errors that name the place."""

import dataclasses
import json
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from trickwise.conditions.scope import MAX_NESTING, allow_deep_nesting
from trickwise.errors import InputError, LimitError, ParseError, suggestion
from trickwise.files import check_size

T = TypeVar("T")

_SINGULAR = {"options": "option", "branches": "branch"}


def parse_document(text: str, kind: str, version: int) -> dict[str, Any]:
    """The data of a document of this `version` or an older one, less its version."""
    check_size(len(text), kind, 1)
    allow_deep_nesting()
    text = text.removeprefix("\ufeff")
    try:
        data = (
            json.loads(text, object_pairs_hook=_without_repeats)
            if text.lstrip().startswith("{")
            else tomllib.loads(text)
        )
    except json.JSONDecodeError as error:
        raise ParseError(f"The {kind} is not valid JSON: {error.msg}.", text, error.pos) from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(str(error), text, kind) from None
    except RecursionError:
        raise LimitError(f"The {kind} is nested past the limit of {MAX_NESTING} levels.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"The {kind} holds a number that is far too long.") from None
    found = data.pop("version", version)
    if type(found) is not int or not 1 <= found <= version:
        advice = (
            "Upgrade Trickwise to read it."
            if type(found) is int and found > version
            else f"Write version = {version}."
        )
        raise InputError(
            f"This {kind} has version {found!r}, which is not known here. {advice}", "version"
        )
    return dict(data)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f"The key {key[:60]!r} is given twice in one table.", key)
    return dict(pairs)


def _toml_error(message: str, text: str, kind: str) -> ParseError:
    reason, _, place = message.rpartition(" (at ")
    numbers = [int(word) for word in place.strip(")").replace(",", "").split() if word.isdigit()]
    position = len(text.rstrip())
    if numbers:
        position = (
            sum(len(line) + 1 for line in text.split("\n")[: numbers[0] - 1]) + numbers[1] - 1
        )
    hint = ' A text goes in straight double quotes, as in "4S".' * (reason == "Invalid value")
    return ParseError(
        f"The {kind} is not valid TOML: {reason}.{hint}", text, min(position, len(text))
    )


def build(model: type[T], data: dict[str, Any], kind: str, parts: dict[str, type]) -> T:
    """`parts` has the dataclass that each list of tables holds, by the list's key."""
    from pydantic import TypeAdapter, ValidationError

    tables: list[tuple[type, Any, tuple[str | int, ...]]] = [(model, data, ())]
    for shape, table, place in tables:
        if len(place) > 2 * MAX_NESTING + 2:
            raise LimitError(f"The {kind} is nested past the limit of {MAX_NESTING} levels.")
        keys = [field.name for field in dataclasses.fields(shape) if field.init]
        for key, value in table.items() if isinstance(table, dict) else ():
            if key not in keys:
                hint = suggestion(key, keys) or f" The keys here are {', '.join(keys)}."
                raise _error(kind, place, f"there is no key {key[:60]!r}.{hint}", key)
            if isinstance(value, bool):
                raise _error(kind, place, f"'{key}' cannot be true or false.", key)
            if key in parts and isinstance(value, list):
                tables += [
                    (parts[key], one, (*place, key, index)) for index, one in enumerate(value)
                ]
    try:
        return TypeAdapter(model).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        *place_, last = first["loc"] or ("",)
        if first["type"] == "missing":
            raise _error(kind, place_, f"'{last}' is missing.", last) from None
        what = f"'{last}'" if isinstance(last, str) else f"entry {last + 1}"
        wanted = first["msg"].removeprefix("Input ").split(",")[0]
        raise _error(
            kind, place_, f"{what} {wanted}, not {repr(first['input'])[:60]}.", last
        ) from None


def _error(kind: str, place: Sequence[str | int], problem: str, key: str | int) -> InputError:
    words = " ".join(
        _SINGULAR.get(part, part) if isinstance(part, str) else f"{part + 1}," for part in place
    )
    where = f"In the {kind}, {words.rstrip(',')}" if place else f"In the {kind}"
    return InputError(f"{where}: {problem}", ".".join(map(str, [*place, key])))
