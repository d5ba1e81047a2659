"""A setting once it has been read: its parts, and the names that are in force for it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from trickwise.cards.bidding import Bidding
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions import algebra, tree
from trickwise.conditions.compiling import compile_all, compile_condition
from trickwise.conditions.english import english, quantity_english, value_label
from trickwise.conditions.formula import Formula
from trickwise.conditions.long_form import parse_expression
from trickwise.conditions.scope import Scope
from trickwise.conditions.seat_text import parse_seat_text
from trickwise.conditions.tree import Node
from trickwise.errors import blaming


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

    def label(self, value: int) -> float | str:
        return value_label(self.node, value)

    def amount(self, value: int) -> float:
        return tree.unscaled(value, self.node.scale)


HandReader = Callable[[str, Seat], Expression]


@dataclass(frozen=True, eq=False)
class Constraints:
    texts: tuple[str, ...]  # by seat
    where: str
    types: Mapping[str, str]
    scope: Scope
    parts: Mapping[str, Expression]  # by the heading under which each is read out
    bidding: Bidding | None = None
    script: str | None = None
    # What was said of an auction and its seats, in place of the `texts` that were read from it.
    said: Mapping[str, str] | None = None
    layers: tuple["Constraints", ...] = ()  # the settings that `narrowed` joined to make this one
    was_literal: bool = False  # whether its own texts were read so

    @classmethod
    def read(
        cls, texts: tuple[str, ...], where: str, types: Mapping[str, str], scope: Scope
    ) -> Self:
        scope = scope.with_types(types)
        for name, text in types.items():
            with blaming(f"types.{name}", f"The hand type '{name}'"):
                parse_seat_text(text, Seat.SOUTH, scope)
        parts = {}
        for seat, text in zip(Seat, texts, strict=True):
            with blaming(seat.key, seat.title):
                node = parse_seat_text(text, seat, scope).condition
                if text.strip():
                    parts[seat.title] = Expression(text, node, compile_condition(node), seat)
        return cls(texts, where, types, scope, parts).with_where(where)

    @property
    def formula(self) -> Formula:
        return algebra.all_of(part.formula for part in self.parts.values())

    @property
    def given(self) -> dict[str, object]:
        """The fields of a request that make this setting."""
        if self.layers:
            return self.layers[0].given | {"narrowed_to": [one.given for one in self.layers[1:]]}
        seats = {seat.key: text for seat, text in zip(Seat, self.texts, strict=True) if text}
        rest = {"where": self.where, "types": dict(self.types), "script": self.script}
        return {
            **self.for_par(self.parts.values()),
            **(seats if self.said is None else self.said),
            **{key: value for key, value in rest.items() if value},
        }

    def for_par(self, expressions: Iterable[Expression]) -> dict[str, str]:
        """The further fields that these depend on, if they use par."""
        if any(step.kind == "par" for one in expressions for step in one.formula.steps):
            return {"vul": self.scope.vul.value, "dealer": self.scope.dealer.key}
        return {}

    def at_table(self, vul: Vul, dealer: Seat) -> Self:
        """For reading further texts, in which par is to assume these."""
        return replace(self, scope=replace(self.scope, vul=vul, dealer=dealer))

    def for_new_texts(self) -> Self:
        """Stored texts may have been read literally, but those that are now added are not."""
        return replace(
            self, scope=replace(self.scope, literal=False), was_literal=self.scope.literal
        )

    def lines(self, brief: bool = True) -> list[str]:
        parts = self.parts.items()
        lines = [f"{heading}: {english(part.node, part.seat, brief)}" for heading, part in parts]
        return [self.bidding.english, *lines] if self.bidding else lines

    def contract(self, text: str, field: str | None = None, ours: Side | None = None) -> Contract:
        """If it names no declarer, the auction does. With no auction, South declares. A pass leaves
        the contract that stands."""
        if (bidding := self.bidding) is None:
            return Contract.parse(text, field)
        side = bidding.side if ours is None else ours
        contract = Contract.parse(text, field, lambda strain: bidding.declarer(strain, side))
        return bidding.standing if contract.is_passed_out else contract

    @property
    def standing(self) -> Contract:
        return self.bidding.standing if self.bidding else Contract(0)

    def condition(self, text: str, field: str) -> Expression:
        """A long-form condition that may use these types and variables."""
        with blaming(field, f"In '{field}'"):
            node = parse_expression(text, self.scope.with_types({}))
            return Expression(text, node, compile_condition(node))

    def quantity(self, text: str, field: str) -> Expression:
        """As `condition`, for a quantity. The bare name of a seat or a side means its points."""
        word = str(text).strip().lower()
        seats = {name: seat.key for seat in Seat for name in (seat.key, seat.key[0])}
        owner = (seats | {"ns": "ns", "ew": "ew"}).get(word)
        written = f"hcp({owner})" if owner and text not in self.scope.variables else text
        with blaming(field, f"In '{field}'"):
            node = parse_expression(written, self.scope.with_types({}), as_table_key=True)
            return Expression(text, node, compile_all([node])[0])

    def hand_reader(self, types: Mapping[str, str]) -> HandReader:
        """Reads further texts about single seats, with `types` as well as these."""
        scope = self.scope.with_types(types)

        def read(text: str, seat: Seat) -> Expression:
            node = parse_seat_text(text, seat, scope).condition
            return Expression(text, node, compile_condition(node), seat)

        return read

    def with_part(self, heading: str, part: Expression) -> Self:
        return replace(self, parts={**self.parts, heading: part})

    def with_where(self, where: str) -> Self:
        if not (where and str(where).strip()):
            return self
        return replace(self, where=where).with_part("Where", self.condition(where, "where"))

    def with_script(self, text: str, condition: Node, scope: Scope) -> Self:
        """These and a script's condition too, with the script's variables in force."""
        script = Expression("", condition, compile_condition(condition))
        again = self.read(self.texts, "", self.types, scope)
        kept = replace(again, bidding=self.bidding, said=self.said, script=text)
        return kept.with_part("Script", script).with_where(self.where)

    def after(self, bidding: Bidding, said: Mapping[str, str]) -> Self:
        return replace(self, bidding=bidding, said=said)

    def narrowed(self, other: "Constraints") -> Self:
        """These, and whatever `other` adds to them. Its auction and its hand types prevail."""
        parts, known = dict(self.parts), {part.formula for part in self.parts.values()}
        for heading, part in other.parts.items():
            while heading in parts and part.formula not in known:
                heading += ", and"
            if part.formula not in known:
                parts[heading] = part
        same_auction = other.bidding is None or other.bidding == self.bidding
        if len(parts) == len(self.parts) and same_auction and not other.types:
            return self
        scope = self.scope.with_types(other.types)
        scope.variables = scope.variables | other.scope.variables
        layers = (*(self.layers or [self]), other)
        joined = replace(self, parts=parts, scope=scope, layers=layers)
        if other.bidding is None:
            return joined
        return replace(joined, bidding=other.bidding).at_table(other.scope.vul, other.scope.dealer)

    def terms(self) -> list[tuple[str, Formula]]:
        """Each thing that must hold, in words that name its seat."""
        terms = []
        for heading, part in self.parts.items():
            nodes = tree.terms_of(part.node, through_variables=True)
            for node, formula in zip(nodes, compile_all(nodes), strict=True):
                source = f" [{node.source}]" if node.source else ""
                words = f"{heading}: {english(node, part.seat, brief=True)}{source}"
                terms.append((words, algebra.truth(formula)))
        return terms
