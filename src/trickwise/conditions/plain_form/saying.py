"""One phrase as it was typed, and the pieces that its meaning is built from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from trickwise.cards.names import Seat
from trickwise.conditions import tree
from trickwise.conditions.plain_form.values import Amount, Suits, Token, between
from trickwise.conditions.plain_form.vocabulary import ANY_SUIT
from trickwise.conditions.quantities import Quantity
from trickwise.conditions.scanner import Scanner
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import read_short_form
from trickwise.conditions.terms import TERM_BY_LETTER, Reader
from trickwise.conditions.tree import Measure, Node
from trickwise.errors import ParseError

T = TypeVar("T")


@dataclass
class Saying:
    scanner: Scanner
    tokens: list[Token]
    before: list[Token]  # a few on each side, for warnings
    after: list[Token]
    seat: Seat
    scope: Scope
    denial: str  # the `no` or `not` that reaches it, if any

    @property
    def written(self) -> str:
        return self.scanner.text[self.tokens[0].start : self.tokens[-1].end]

    def spelling(self, kind: str) -> str:
        token = next(token for token in self.tokens if token.kind == kind)
        return self.scanner.text[token.start : token.end]

    def has(self, kind: str) -> bool:
        return any(token.kind == kind for token in self.tokens)

    def values(self, kind: type[T]) -> list[T]:
        return [token.value for token in self.tokens if isinstance(token.value, kind)]

    def value(self, kind: type[T]) -> T:
        return self.values(kind)[0]

    @property
    def suits(self) -> Suits:
        return (self.values(Suits) or [ANY_SUIT])[0]

    @property
    def amount(self) -> Amount:
        """Over none, if it names no number."""
        amount = (self.values(Amount) or [Amount(((1, None),), strict=True)])[0]
        return between(amount.least, None) if amount.bare and self.denial == "no" else amount

    @property
    def floor(self) -> Amount:
        """The amount of something of which more is only better, such as stoppers."""
        return between(self.amount.least, None) if self.amount.bare else self.amount

    def error(self, reason: str) -> ParseError:
        return self.scanner.error(reason, self.tokens[0].start)

    def warn(self, reason: str) -> None:
        self.scanner.warn(reason, self.tokens[0].start)

    def object_to(self, reason: str) -> None:
        self.scanner.object_to(reason, self.tokens[0].start)

    def measure(self, quantity: Quantity, suit: int | None = None) -> Node:
        return Measure(quantity, (self.seat,), suit)

    def within(self, value: Node, amount: Amount, limit: int, noun: str) -> Node:
        if amount.largest > limit:
            raise self.error(f"There cannot be more than {limit} {noun}.")
        if amount.strict and value.scale > 1:  # over 2 starts at 2.5, and not at 3
            if amount.most is None:
                return _span(value, amount.least - 0.5, None)
            return _span(value, 0, amount.most + 0.5)
        return any_of(_span(value, least, most) for least, most in amount.spans)

    def in_suits(self, claim: Callable[[int], Node], suits: Suits | None = None) -> Node:
        """The claim about either of its suits, or about each. `no 4-card majors` denies either."""
        suits = suits or self.suits
        either = suits.taken == "either" or (suits.taken == "plural" and self.denial == "no")
        return (any_of if either else all_of)(map(claim, suits.members))

    def term(self, code: str) -> Node:
        """One term of the short form, so that both forms have one definition of it."""
        return _term(code, self.seat)

    def code(self, code: str) -> Node:
        """Any text in the short form. Its faults are laid at this phrase."""
        try:
            return read_short_form(code, self.seat, self.scope).condition
        except ParseError as error:
            if error.text != code:
                raise
            offset = error.position if code == self.written else 0
            place = self.tokens[0].start + offset
            raise type(error)(error.reason, self.scanner.text, place) from None


def all_of(claims: Iterable[Node]) -> Node:
    return tree.operation("and", *claims)


def any_of(claims: Iterable[Node]) -> Node:
    return tree.operation("or", *claims)


def _span(value: Node, least: float, most: float | None) -> Node:
    if least == most:
        return tree.compare(value, "==", least)
    if most is None:
        return tree.compare(value, ">=", least)
    if not least:
        return tree.compare(value, "<=", most)
    return all_of([tree.compare(value, ">=", least), tree.compare(value, "<=", most)])


@cache
def _term(code: str, seat: Seat) -> Node:
    return TERM_BY_LETTER[code[0]].read(Reader(Scanner(code, 1), code[0], seat))
