"""The members of a record, which is a dataclass or a typed dictionary."""

import dataclasses
import sys
from dataclasses import MISSING
from functools import cache
from types import SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)


@dataclasses.dataclass(frozen=True)
class OnlyWith:
    """A note on a member that is left out of the JSON when it is None, or when this `other` is."""

    other: str = ""


class Outermost:
    """A note on a member that is left out of the JSON when its record is inside another."""


@dataclasses.dataclass(frozen=True)
class Member:
    name: str
    kind: Any  # its type, without `notes`
    notes: tuple[object, ...]  # what `Annotated` adds
    required: bool
    default: Any = None
    only_with: str | None = None  # the member that must have a value for this one to be written


def is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or is_typeddict(kind)


def alternatives(kind: Any) -> tuple[Any, ...]:
    """The types of a union, or the type alone."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def members(record: type) -> dict[str, Member]:
    """Those that are not hidden, in order."""
    return _members(record)


@cache
def _members(record: type) -> dict[str, Member]:
    if not dataclasses.is_dataclass(record):
        hints = get_type_hints(record, include_extras=True)
        return {name: member_of(name, hint, True) for name, hint in hints.items()}
    names = vars(sys.modules[record.__module__])
    return {
        field.name: member_of(
            field.name,
            resolved(field.type, names),
            field.default is MISSING and field.default_factory is MISSING,
            None if field.default is MISSING else field.default,
        )
        for field in dataclasses.fields(record)
        if not field.metadata.get("hidden")
    }


def resolved(hint: Any, names: dict[str, Any]) -> Any:
    """One annotation alone, since those beside it may need what only the type checker imports."""
    alone = SimpleNamespace(__annotations__={"hint": hint})
    return get_type_hints(alone, names, include_extras=True)["hint"]


def member_of(name: str, hint: Any, required: bool, default: Any = None) -> Member:
    if get_origin(hint) is NotRequired:
        hint, required = get_args(hint)[0], False
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    only_with = next((one.other or name for one in notes if isinstance(one, OnlyWith)), None)
    required = required and not only_with and Outermost not in notes
    return Member(name, kind, tuple(notes), required, default, only_with)
