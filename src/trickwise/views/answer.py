"""What every answer says of how it came about."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Annotated, Any, Self

from trickwise.records.members import members
from trickwise.records.record import Once, Record
from trickwise.records.writing import Json, to_json
from trickwise.release import RELEASE

Fields = Annotated[Mapping[str, object], "By the names that a request gives them."]


class Answer(Record):
    """To repeat it, send its `setting`, whatever else was `asked`, and what it states itself."""

    setting: Once[Fields] = field(default_factory=dict, compare=False)
    asked: Once[Fields] = field(default_factory=dict, compare=False)
    release: Once[str] = field(default=RELEASE, compare=False)
    warnings: Once[Sequence[str]] = field(default=(), compare=False)

    def noting(self, **fields: Any) -> Self:
        """With what was asked, or the warnings."""
        return replace(self, **fields)

    def to_dict(self) -> Json:
        """The JSON object that the command and the web API give."""
        data = to_json(self)
        last = {name: data.pop(name) for name in members(Answer)}
        return data | last
