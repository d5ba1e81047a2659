"""The members of a record, which is a dataclass or a typed dictionary."""

import dataclasses
from dataclasses import MISSING
from functools import cache
from types import UnionType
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
class Member:
    name: str
    kind: Any  # its type, without `notes`
    notes: tuple[object, ...]  # what `Annotated` adds
    required: bool
    default: Any = None


def is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or is_typeddict(kind)


def alternatives(kind: Any) -> tuple[Any, ...]:
    """The types of a union, or the type alone."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


@cache
def members(record: type) -> dict[str, Member]:
    """Those that are not private, in order."""
    hints = get_type_hints(record, include_extras=True)
    if not dataclasses.is_dataclass(record):
        return {name: member_of(name, hint, True) for name, hint in hints.items()}
    return {
        field.name: member_of(
            field.name,
            hints[field.name],
            field.default is MISSING and field.default_factory is MISSING,
            None if field.default is MISSING else field.default,
        )
        for field in dataclasses.fields(record)
        if not field.name.startswith("_")
    }


def member_of(name: str, hint: Any, required: bool, default: Any = None) -> Member:
    if get_origin(hint) is NotRequired:
        hint, required = get_args(hint)[0], False
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    return Member(name, kind, tuple(notes), required, default)
