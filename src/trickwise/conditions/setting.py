"""A setting: what is known about the four hands."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from trickwise.cards.names import SUIT_SYMBOLS, Seat
from trickwise.cards.shapes import SHAPE_INDEX
from trickwise.conditions.compiling import compile_condition
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.english import english
from trickwise.conditions.quantities import FOUR_CS_FLAT, HCP, LOSERS, PUBLISHED_FOUR_CS
from trickwise.conditions.seat_text import new_scope, parse_seat_text
from trickwise.conditions.templates import Template
from trickwise.errors import InputError
from trickwise.facade import Facade, inner
from trickwise.records.writing import to_json
from trickwise.release import this_release

__all__ = ["Explanation", "Setting", "explain"]


class Setting(Facade[Constraints]):
    """A text for each seat, and a long-form condition `where` on the whole deal.

    `types` adds named hand types, or overrides the built-in ones.
    """

    def __init__(
        self,
        north: str = "",
        east: str = "",
        south: str = "",
        west: str = "",
        *,
        where: str = "",
        types: Mapping[str, str] | None = None,
    ) -> None:
        texts = (north, east, south, west)
        self._inner = Constraints.read(texts, where, dict(types or {}), new_scope())

    @property
    def seats(self) -> dict[str, str]:
        """The text of each seat that has one."""
        return {seat.key: text for seat, text in zip(Seat, self._inner.texts, strict=True) if text}

    @property
    def where(self) -> str:
        return self._inner.where

    @property
    def types(self) -> dict[str, str]:
        return dict(self._inner.types)

    @property
    def english(self) -> str:
        """The reading of the whole setting, a line for each part."""
        return "\n".join(self._inner.lines(brief=False)) or "Any deal"

    def __repr__(self) -> str:
        arguments = {**self.seats, "where": self.where, "types": self.types}
        return f"Setting({', '.join(f'{k}={v!r}' for k, v in arguments.items() if v)})"


def constraints_of(setting: Setting | None) -> Constraints:
    """What lies behind a user's argument, where None is any deal."""
    if setting is not None and not isinstance(setting, Setting):
        raise InputError(f"Expected a setting, such as Setting(south='15-17'), not {setting!r}.")
    return inner(setting or Setting())


@dataclass(frozen=True, repr=False)
class Explanation:
    """The reading of a seat's text. `brief` names long hand types without spelling them out, and
    `holdings` has a template's four suits, if there is one. A whole hand has its `points`, `shape`,
    `losers` and `four_cs` too, but not those that depend on its wildcards."""

    english: str
    brief: str
    holdings: tuple[str, ...] | None
    points: int | None = None
    shape: str | None = None
    losers: int | None = None
    four_cs: float | None = None
    setting: Mapping[str, object] = field(default_factory=dict, compare=False)
    release: str = field(default_factory=this_release, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return to_json(self)

    def __repr__(self) -> str:
        suits = zip(SUIT_SYMBOLS, self.holdings or (), strict=False)
        lines = [self.english, *(f"  {symbol} {holding}" for symbol, holding in suits)]
        facts = [
            (self.points, "{} HCP"),
            (self.shape, "{} shape"),
            (self.losers, "{} loser" if self.losers == 1 else "{} losers"),
            (self.four_cs, "Four Cs {:.2f}"),
        ]
        known = [words.format(value) for value, words in facts if value is not None]
        return "\n".join([*lines, ", ".join(known)] if known else lines)


def explain(
    text: str, seat: str = "south", *, types: Mapping[str, str] | None = None
) -> Explanation:
    """Read a seat's text back in English."""
    who = Seat.parse(seat, "seat")
    hand = parse_seat_text(text, who, inner(Setting(types=types)).scope)
    compile_condition(hand.condition)  # for its errors and warnings
    holdings = hand.template.holdings if hand.template else None
    readings = english(hand.condition, who), english(hand.condition, who, brief=True)
    given = {who.key: text, **({"types": dict(types)} if types else {})}
    reading = Explanation(*readings, holdings, setting=given)
    return _with_facts(reading, hand.template) if hand.template else reading


def _with_facts(reading: Explanation, template: Template) -> Explanation:
    lengths = template.lengths
    if lengths is None:
        return reading
    suits = template.certain(PUBLISHED_FOUR_CS)
    flat = int(FOUR_CS_FLAT.table[SHAPE_INDEX[tuple(lengths[:3])]])
    return replace(
        reading,
        points=template.certain(HCP),
        shape="=".join(map(str, lengths)),
        losers=template.certain(LOSERS),
        four_cs=None if suits is None else (suits + flat) / 100,
    )
