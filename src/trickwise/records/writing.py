"""Records as plain JSON data."""

from collections.abc import Mapping
from numbers import Rational
from typing import Any

from trickwise.records.members import Outermost, members

Json = dict[str, Any]

_PLAIN = (str, int, float, type(None))


def to_json(record: object, is_inside: bool = False) -> Json:
    """A dataclass or a mapping, with every one inside it as a dictionary too."""
    if not isinstance(record, Mapping):
        kind: type = type(record)
        record = {
            name: getattr(record, name)
            for name, member in members(kind).items()
            if (not member.only_with or getattr(record, member.only_with) is not None)
            and not (is_inside and Outermost in member.notes)
        }
    return {
        str(key): value if isinstance(value, _PLAIN) else _converted(value)
        for key, value in record.items()
    }


def _converted(value: Any) -> Any:
    """A type with an `as_json` method stands in JSON as what that gives."""
    if hasattr(value, "as_json"):
        value = value.as_json()
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, list | tuple):
        return [item if isinstance(item, _PLAIN) else _converted(item) for item in value]
    if hasattr(value, "tolist"):  # a caller's NumPy number
        return value.tolist()
    if isinstance(value, Rational):
        return f"{value.numerator}/{value.denominator}"
    return to_json(value, is_inside=True)
