"""A setting: what is known about the four hands."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from trickwise.cards.names import SUIT_SYMBOLS, Seat
from trickwise.conditions import algebra, tree
from trickwise.conditions.compiling import compile_all, compile_condition
from trickwise.conditions.english import english, quantity_english, value_label
from trickwise.conditions.formula import Formula
from trickwise.conditions.long_form import parse_expression
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import new_scope, parse_hand
from trickwise.conditions.tree import Node
from trickwise.errors import InputError, blaming

__all__ = ["Explanation", "Setting", "explain"]


@dataclass(frozen=True)
class Expression:
    """A condition or a quantity, ready both to be read aloud and to be worked out."""

    text: str
    node: Node
    formula: Formula
    seat: Seat | None = None  # for a seat's text

    @property
    def english(self) -> str:
        return english(self.node, self.seat)

    @property
    def name(self) -> str:
        return quantity_english(self.node)

    def label(self, value: int) -> int | str:
        return value_label(self.node, value)


class Setting:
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
        self._texts = (north, east, south, west)
        self._where = where
        self._types = dict(types or {})
        self._read(new_scope())

    def _read(self, scope: Scope) -> None:
        self._scope = scope = scope.with_types(self._types)
        for name, text in self._types.items():
            with blaming(f"types.{name}", f"The hand type '{name}'"):
                parse_hand(text, Seat.SOUTH, scope)
        self._parts: dict[str, Expression] = {}  # by the heading under which each is read out
        for seat, text in zip(Seat, self._texts, strict=True):
            with blaming(seat.key, seat.title):
                hand = parse_hand(text, seat, scope)
                if text.strip():
                    formula = compile_condition(hand.condition)
                    self._parts[seat.title] = Expression(text, hand.condition, formula, seat)
        if self._where and str(self._where).strip():
            self._parts["Where"] = self._condition(self._where, "where")

    @property
    def seats(self) -> dict[str, str]:
        """The text of each seat that has one."""
        return {seat.key: text for seat, text in zip(Seat, self._texts, strict=True) if text}

    @property
    def where(self) -> str:
        return self._where

    @property
    def types(self) -> dict[str, str]:
        return dict(self._types)

    @property
    def english(self) -> str:
        """The reading of the whole setting, a line for each part."""
        return "\n".join(self._lines(brief=False)) or "Any deal"

    def __repr__(self) -> str:
        arguments = {**self.seats, "where": self._where, "types": self._types}
        return f"Setting({', '.join(f'{k}={v!r}' for k, v in arguments.items() if v)})"

    @property
    def _formula(self) -> Formula:
        return algebra.all_of(part.formula for part in self._parts.values())

    def _lines(self, brief: bool = True) -> list[str]:
        parts = self._parts.items()
        return [f"{heading}: {english(part.node, part.seat, brief)}" for heading, part in parts]

    def _condition(self, text: str, field: str) -> Expression:
        """A long-form condition that may use this setting's types and variables."""
        with blaming(field, f"In '{field}'"):
            node = parse_expression(text, self._scope.with_types({}))
            return Expression(text, node, compile_condition(node))

    def _quantity(self, text: str, field: str) -> Expression:
        """As `_condition`, for a quantity. The bare name of a seat or a side means its points."""
        word = str(text).strip().lower()
        seats = {name: seat.key for seat in Seat for name in (seat.key, seat.key[0])}
        owner = (seats | {"ns": "ns", "ew": "ew"}).get(word)
        written = f"hcp({owner})" if owner and text not in self._scope.variables else text
        with blaming(field, f"In '{field}'"):
            node = parse_expression(written, self._scope.with_types({}), as_table_key=True)
            return Expression(text, node, compile_all([node])[0])

    def _hand_reader(self, types: Mapping[str, str]) -> Callable[[str, Seat], Expression]:
        """Reads further texts about single seats, with `types` as well as this setting's."""
        scope = self._scope.with_types(types)

        def read(text: str, seat: Seat) -> Expression:
            node = parse_hand(text, seat, scope).condition
            return Expression(text, node, compile_condition(node), seat)

        return read

    def _with_script(self, condition: Node, scope: Scope) -> "Setting":
        """This setting and a script's condition too, with the script's variables in force."""
        extended = copy.copy(self)
        extended._read(scope)
        return extended._and("Script", Expression("", condition, compile_condition(condition)))

    def _and(self, heading: str, part: Expression) -> "Setting":
        narrowed = copy.copy(self)
        narrowed._parts = self._parts | {heading: part}
        return narrowed

    def _terms(self) -> list[tuple[str, Formula]]:
        """Each thing that must hold, in words that name its seat."""
        terms = []
        for heading, part in self._parts.items():
            nodes = tree.terms_of(part.node, through_variables=True)
            for node, formula in zip(nodes, compile_all(nodes), strict=True):
                source = f" [{node.source}]" if node.source else ""
                words = f"{heading}: {english(node, part.seat, brief=True)}{source}"
                terms.append((words, algebra.truth(formula)))
        return terms


def as_setting(setting: Setting | None) -> Setting:
    if setting is not None and not isinstance(setting, Setting):
        raise InputError(f"Expected a setting, such as Setting(south='bm15M17'), not {setting!r}.")
    return setting or Setting()


@dataclass(frozen=True, repr=False)
class Explanation:
    """The reading of a seat's text. `brief` names long hand types without spelling them out, and
    `holdings` has a template's four suits, if there is one."""

    english: str
    brief: str
    holdings: tuple[str, ...] | None

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"holdings": self.holdings and list(self.holdings)}

    def __repr__(self) -> str:
        suits = zip(SUIT_SYMBOLS, self.holdings or (), strict=False)
        return "\n".join([self.english, *(f"  {symbol} {holding}" for symbol, holding in suits)])


def explain(
    text: str, seat: str = "south", *, types: Mapping[str, str] | None = None
) -> Explanation:
    """Read a seat's text back in English."""
    who = Seat.parse(seat, "seat")
    hand = parse_hand(text, who, Setting(types=types)._scope)
    compile_condition(hand.condition)  # for its errors and warnings
    holdings = hand.template.holdings if hand.template else None
    return Explanation(
        english(hand.condition, who), english(hand.condition, who, brief=True), holdings
    )
