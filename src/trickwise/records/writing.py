"""Records as plain JSON data."""

from collections.abc import Mapping
from typing import Any

from trickwise.records.members import members

Json = dict[str, Any]

_PLAIN = (str, int, float, type(None))


def to_json(record: object) -> Json:
    """A dataclass or a mapping, with every one inside it as a dictionary too."""
    if not isinstance(record, Mapping):
        kind: type = type(record)
        record = {name: getattr(record, name) for name in members(kind)}
    return {
        str(key): value if isinstance(value, _PLAIN) else _converted(value)
        for key, value in record.items()
    }


def _converted(value: object) -> Any:
    if isinstance(value, list | tuple):
        return [item if isinstance(item, _PLAIN) else _converted(item) for item in value]
    return to_json(value)
