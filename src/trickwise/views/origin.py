"""What an answer's JSON says of how to repeat it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from trickwise.release import this_release


class OriginJson(TypedDict):
    setting: Mapping[str, object]
    asked: Mapping[str, object]
    release: str


@dataclass(frozen=True)
class Origin:
    """What it takes to repeat a result, by the names that a request gives to its fields: the
    `setting`, and whatever else was `asked` that the result does not state."""

    setting: Mapping[str, object] = field(default_factory=dict)
    asked: Mapping[str, object] = field(default_factory=dict)

    def json(self) -> OriginJson:
        asked = {key: value for key, value in self.asked.items() if value is not None}
        return OriginJson(setting=self.setting, asked=asked, release=this_release())
