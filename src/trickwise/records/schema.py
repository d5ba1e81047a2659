"""JSON Schema for records, as OpenAPI wants it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from trickwise.files import File
from trickwise.records.members import Member, alternatives, is_record, members
from trickwise.records.writing import Json

_TYPES = {
    str: "string",
    File: "string",
    Fraction: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}


class Schemas:
    """Gathers `components`: one schema for each record that has been referred to."""

    def __init__(self) -> None:
        self.components: dict[str, Json] = {}
        self._names: dict[type, str] = {}

    def of(self, kind: Any) -> Json:
        origin, parts = get_origin(kind), get_args(kind)
        if len(kinds := alternatives(kind)) > 1:
            return {"anyOf": [self.of(one) for one in kinds]}
        if kind is object:
            return {}
        if kind in _TYPES:
            return {"type": _TYPES[kind]}
        if origin is Literal:
            return {"enum": list(parts)}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(parts[1])}
        if origin in (list, tuple, Sequence):
            size = {"minItems": len(parts), "maxItems": len(parts)}
            is_fixed = origin is tuple and ... not in parts
            return {"type": "array", "items": self.of(parts[0])} | (size if is_fixed else {})
        if hasattr(kind, "as_json"):
            return self.of(get_type_hints(kind.as_json)["return"])
        assert is_record(kind), f"{kind} has no form in JSON"
        if kind not in self._names:
            self._names[kind] = kind.__name__  # first, since it may hold itself
            self.components[self._names[kind]] = self.of_members(members(kind))
        return _reference(self._names[kind])

    def extended(self, record: type, more: Mapping[str, Member], suffix: str) -> Json:
        """A record with further members, as a component of its own."""
        name = record.__name__ + suffix
        self.components[name] = self.of_members({**members(record), **more})
        return _reference(name)

    def of_members(self, some: Mapping[str, Member]) -> Json:
        return {
            "type": "object",
            "properties": {name: self.of_member(member) for name, member in some.items()},
            "required": [name for name, member in some.items() if member.required],
            "additionalProperties": False,
        }

    def of_member(self, member: Member) -> Json:
        """A note is a description, or has a `schema` of its own to add."""
        schema = self.of(member.kind)
        if member.default not in (None, ()):
            schema["default"] = member.default
        for note in member.notes:
            schema |= (
                {"description": note} if isinstance(note, str) else getattr(note, "schema", {})
            )
        return schema


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
