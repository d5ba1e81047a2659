"""The conditions that a setting comes to, and the names that are in force for further texts."""

import re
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
from trickwise.conditions.scope import Scope, built_in_types
from trickwise.conditions.seat_text import parse_seat_text
from trickwise.conditions.tree import Node
from trickwise.conditions.weights import Weights
from trickwise.errors import InputError, blaming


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
    scope: Scope
    conditions: Mapping[str, Expression]  # by the heading under which each is read out
    bidding: Bidding | None = None
    weights: Weights | None = None  # with none, all the deals that match are equally likely

    @classmethod
    def read(cls, seats: Mapping[str, str], types: Mapping[str, str], scope: Scope) -> Self:
        scope = scope.with_types(types)
        for name, text in types.items():
            with blaming(f"types.{name}", f"The hand type '{name}'"):
                parse_seat_text(text, Seat.SOUTH, scope)
        conditions = {}
        for seat in Seat:
            with blaming(seat.key, seat.title):
                node = parse_seat_text(text := seats.get(seat.key, ""), seat, scope).condition
                if text.strip():
                    conditions[seat.title] = Expression(text, node, compile_condition(node), seat)
        return cls(scope, conditions)

    @property
    def formula(self) -> Formula:
        return algebra.all_of(one.formula for one in self.conditions.values())

    def for_par(self, expressions: Iterable[Expression]) -> dict[str, str]:
        """The further fields that these depend on, if they use par."""
        if any(step.kind == "par" for one in expressions for step in one.formula.steps):
            return {"vul": self.scope.vul.value, "dealer": self.scope.dealer.key}
        return {}

    def at_table(self, vul: Vul, dealer: Seat) -> Self:
        """For reading further texts, in which par is to assume these."""
        return replace(self, scope=replace(self.scope, vul=vul, dealer=dealer))

    def lines(self, brief: bool = True, instead: Mapping[str, str] | None = None) -> list[str]:
        """`instead` has words of its own for some seats."""
        words = {name: english(one.node, one.seat, brief) for name, one in self.conditions.items()}
        words |= instead or {}
        order = dict.fromkeys([*(seat.title for seat in Seat if seat.title in words), *words])
        lines = [f"{heading}: {words[heading]}" for heading in order]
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

    @property
    def own_seat(self) -> Seat:
        """South, or after an auction whichever of us calls next."""
        return self.bidding.our_next_caller if self.bidding else Seat.SOUTH

    def event(self, text: str, field: str) -> Expression:
        """A condition, or else a hand: South's, unless it starts with another seat's name."""
        try:
            return self.condition(text, field)
        except InputError as error:
            named = re.fullmatch(r"(?is)\s*(north|east|south|west)\b[\s:]*(?:has )?(.*)", str(text))
            seat, hand = (Seat.parse(named[1]), named[2]) if named else (Seat.SOUTH, text)
            try:
                node = parse_seat_text(hand, seat, self.scope.with_types({})).condition
            except InputError:
                raise error from None
            return Expression(text, node, compile_condition(node))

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

    def with_condition(self, heading: str, condition: Expression) -> Self:
        return replace(self, conditions={**self.conditions, heading: condition})

    def narrowed(self, other: "Constraints") -> Self:
        """These, and whatever `other` adds to them. Its auction and its hand types prevail."""
        conditions, known = dict(self.conditions), {one.formula for one in self.conditions.values()}
        for heading, one in other.conditions.items():
            if one.formula not in known:
                while heading in conditions:
                    heading += ", and"
                conditions[heading] = one
        built_in = built_in_types()
        types = {name: one for name, one in other.scope.types.items() if one != built_in.get(name)}
        same_auction = other.bidding is None or other.bidding == self.bidding
        weights = self.weights
        if other.weights and not (
            same_auction and weights and other.weights.seats <= weights.seats
        ):
            weights, same_auction = other.weights.over(weights) if weights else other.weights, False
        if len(conditions) == len(self.conditions) and same_auction and not types:
            return self
        scope = self.scope.with_types({name: one.text for name, one in types.items()})
        scope.variables = scope.variables | other.scope.variables
        joined = replace(self, conditions=conditions, scope=scope, weights=weights)
        if other.bidding is None:
            return joined
        return replace(joined, bidding=other.bidding).at_table(other.scope.vul, other.scope.dealer)

    def terms(self) -> list[tuple[str, Formula]]:
        """Each thing that must hold, in words that name its seat."""
        terms = []
        for heading, part in self.conditions.items():
            nodes = tree.terms_of(part.node, through_variables=True)
            for node, formula in zip(nodes, compile_all(nodes), strict=True):
                source = f" [{node.source}]" if node.source else ""
                words = f"{heading}: {english(node, part.seat, brief=True)}{source}"
                terms.append((words, algebra.truth(formula)))
        return terms
