"""How phrases join. From the loosest to the tightest: a comma, `or`, and phrases side by side.

A `no` or a `not` takes all that follows it, up to a comma or to the next `no` or `not`. Points
are never part of what a `no` denies.
"""

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from trickwise.cards.names import Seat
from trickwise.conditions import tree
from trickwise.conditions.plain_form.advice import not_understood
from trickwise.conditions.plain_form.distribution import long_suits
from trickwise.conditions.plain_form.folding import folded
from trickwise.conditions.plain_form.phrases import Meaning, phrase_patterns
from trickwise.conditions.plain_form.saying import Saying, all_of, any_of
from trickwise.conditions.plain_form.tokens import read_tokens
from trickwise.conditions.plain_form.values import LONG_SUIT, Amount, Token
from trickwise.conditions.scanner import Scanner, warning_only_if_read
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import SeatText
from trickwise.conditions.templates import Template, read_any_template
from trickwise.conditions.tree import Node, Operation, Phrase

_ANDS = ("and", "with", "+")
_DENIALS = ("no", "not")
_ARTICLES = ("a", "the", "any")
_FEATURES = ("suit", "short", "stopper", "control", "rank", "support")
_ENDS = ("comma", "or", ")", "end")


class _Part(NamedTuple):
    node: Node
    words: tuple[str, ...]  # the kinds of its words, or none for a bracket
    text: str = ""

    @property
    def is_points(self) -> bool:
        return bool(self.words) and set(self.words) <= {"amount", "points"}

    @property
    def is_whole(self) -> bool:
        """Whether it describes a hand by itself, so that nothing nearby is meant to narrow it."""
        return not self.words or bool({"code", "notrump", "opens", "type", "weak"} & {*self.words})


@warning_only_if_read()
def read_plain_form(text: str, seat: Seat, scope: Scope) -> SeatText:
    template, end = read_any_template(text) or (None, 0)
    terms = _Parser(text, end, seat, scope, template).whole_text()
    return SeatText(all_of([*(template.terms(seat) if template else ()), *terms]), template)


class _Parser:
    def __init__(
        self, text: str, start: int, seat: Seat, scope: Scope, template: Template | None
    ) -> None:
        self.scanner = Scanner(text, start, scope.literal)
        tokens = read_tokens(text, start, scope.literal)
        self.halves = [token.start for token in tokens if isinstance(token.value, float)]
        self.tokens = folded(text, tokens)
        self.index = 0
        self.seat, self.scope, self.template = seat, scope, template

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def _take(self, *kinds: str) -> bool:
        found = self.tokens[self.index].kind in kinds
        self.index += found
        return found

    def whole_text(self) -> list[Node]:
        if self.template:
            self._take("comma", *_ANDS)
            if self._take("end"):
                return []
        clauses = self._clauses("")
        if self.next.kind != "end":
            raise self.scanner.error("This bracket was never opened.", self.next.start)
        self.scanner.finish()
        return clauses

    def _clauses(self, denial: str) -> list[Node]:
        clauses = [self._clause(denial)]
        while self._take("comma"):
            if self.next.kind == "end":
                break
            self._take("comma", *_ANDS)
            clauses.append(self._clause(denial))
        return clauses

    def _clause(self, denial: str) -> Node:
        first = self.index
        alternatives = self._alternatives(denial, within_denial=False)
        if len(alternatives) == 1:
            return _joined(alternatives)
        lone = [parts[0] for parts in alternatives if len(parts) == 1]
        if len(lone) < len(alternatives) and not all(part.is_whole for part in lone):
            whole = " or ".join(map(_bracketed, alternatives))
            nearest = " or ".join(_with_commas(parts) for parts in alternatives)
            self.scanner.object_to(
                f"It is not clear how much the 'or' takes in. Write '{nearest}', or '{whole}'.",
                next(token.start for token in self.tokens[first:] if token.kind == "or"),
            )
        return self._quoting(_joined(alternatives), first)

    def _alternatives(self, denial: str, within_denial: bool) -> list[list[_Part]]:
        alternatives = [[self._quoted_part(denial)]]
        while self.next.kind not in ("comma", ")", "end"):
            if within_denial and self._denial_follows():
                break
            if within_denial and denial == "no" and self._points_follow():
                break
            if self._take("or"):
                alternatives.append([])
            elif not self._take(*_ANDS):
                self._check_side_by_side(alternatives[-1][-1])
            alternatives[-1].append(self._quoted_part(denial))
        return alternatives

    def _points_follow(self) -> bool:
        """As in `no 4M and 12+`."""
        start = self.index
        self._take(*_ANDS)
        follow = not self.scope.literal and self.next.kind == "amount" and self._part("").is_points
        self.index = start
        return follow

    def _quoted_part(self, denial: str) -> _Part:
        first = self.index
        return self._part(denial)._replace(text=self._text_from(first))

    def _text_from(self, first: int) -> str:
        return self.scanner.text[self.tokens[first].start : self.tokens[self.index - 1].end]

    def _denial_follows(self) -> bool:
        index = self.index
        while self.tokens[index].kind in ("or", *_ANDS, *_ARTICLES):
            index += 1
        return self.tokens[index].kind in _DENIALS

    def _check_side_by_side(self, before: _Part) -> None:
        """A number that stands alone is points, unless it may belong to what is before it."""
        amount = self.next.value
        if self.next.kind != "amount" or self._match()[1] > self.index + 1:
            return
        assert isinstance(amount, Amount)
        if amount.bare and before.words in (("amount",), ("code",)):
            reason = "Say what this number counts, or write a range, as in 15-17."
            raise self.scanner.error(reason, self.next.start)
        may_be_length = amount.least and amount.largest < LONG_SUIT
        if may_be_length and before.words[-1:] == ("suit",) and "amount" not in before.words:
            reason = (
                "This may be points or a length. Write HCP after it, or put it before its suit."
            )
            self.scanner.object_to(reason, self.next.start)

    def _part(self, denial: str) -> _Part:
        while self.next.kind in _ARTICLES and self._is_article():
            self.index += 1
        first = self.index
        if self._take(*_DENIALS):
            with self._nested():
                part = self._denied(self.tokens[first])
            return part._replace(node=self._quoting(part.node, first))
        if self._take("("):
            with self._nested():
                node = all_of(self._clauses(denial if denial == "no" else ""))
            if not self._take(")"):
                raise self.scanner.error("This bracket is never closed.", self.tokens[first].start)
            return _Part(node, ())
        return self._phrase(denial)

    def _is_article(self) -> bool:
        """`any` may stand alone or start a shape, and the a of `s5 a h4` has lost its number."""
        following = self.tokens[self.index + 1].kind
        if self.next.kind == "any":
            return following not in (*_ENDS, "shape")
        return following != "code" or self.next.end - self.next.start > 1

    def _nested(self) -> AbstractContextManager[None]:
        self.scanner.position = self.tokens[self.index - 1].start
        return self.scope.nested(self.scanner)

    def _denied(self, word: Token) -> _Part:
        if word.kind == "not" and self.next.kind == "(":
            return _Part(tree.operation("not", self._part("").node), ())
        first = self.index
        alternatives = self._alternatives(word.kind, within_denial=True)
        parts = [part for parts in alternatives for part in parts]
        joints = {token.kind for token in self.tokens[first : self.index]} & {"or", *_ANDS}
        is_one_hand = parts[0].is_points and not joints  # as in `not 15-17 balanced`
        is_mixed = len(parts) > len(alternatives) or len({part.is_points for part in parts}) > 1
        if is_mixed and not is_one_hand:
            head, *rest = alternatives
            joint = ", " if len(head) > 1 else " or "
            others = " or ".join(map(_bracketed, filter(None, [head[1:], *rest])))
            everything = " or ".join(map(_bracketed, alternatives)) if rest else _with_commas(head)
            self.scanner.object_to(
                f"It is not clear how much the '{word.kind}' denies. Write "
                f"'({word.kind} {head[0].text}){joint}{others}', or '{word.kind} ({everything})'.",
                word.start,
            )
        return _Part(_opposite(_joined(alternatives)), (word.kind,))

    def _match(self) -> tuple[Meaning, int]:
        """The phrase that starts here, and the index after it."""
        matches = phrase_patterns().matches(self.tokens, self.index)
        if not matches:
            raise not_understood(self.scanner.text, self._culprit(), self.scope)
        is_apart = matches[0][0] is long_suits and not self._counts_suits()
        return matches[-1] if is_apart or self._is_points_first(matches[0][1]) else matches[0]

    def _counts_suits(self) -> bool:
        """The first number of `5-10 6-card suit` is points."""
        return isinstance(self.next.value, Amount) and self.next.value.largest <= 4

    def _is_points_first(self, end: int) -> bool:
        """The number of `10-12 heart support` is points: the rest is a phrase without it."""
        amount = self.next.value
        if not isinstance(amount, Amount) or amount.bare or amount.largest < LONG_SUIT:
            return False
        following = self.tokens[self.index + 1]
        if following.kind not in _FEATURES or following.start == self.next.end:
            return False
        rest = phrase_patterns().matches(self.tokens, self.index + 1)
        is_lone_suit = following.kind == "suit" and rest[0][1] == self.index + 2
        return bool(rest) and rest[0][1] >= end and not is_lone_suit

    def _phrase(self, denial: str) -> _Part:
        first, tokens = self.index, self.tokens
        meaning, self.index = self._match()
        if self.next.kind in ("unknown", "unclear", "-", "/"):
            raise not_understood(self.scanner.text, self.next, self.scope)
        before, after = tokens[max(first - 2, 0) : first], tokens[self.index : self.index + 2]
        words = tokens[first : self.index]
        said = Saying(self.scanner, words, before, after, self.seat, self.scope, denial)
        for half in () if said.has("halves") else self.halves:
            if words[0].start <= half < words[-1].end:
                reason = "Only quick tricks, playing tricks and NLTC are counted in halves."
                raise self.scanner.error(reason, half)
        node = meaning(said)
        if self.template:
            self._refuse_settled(self.template, node, said)
        kinds = tuple(token.kind for token in words)
        return _Part(node if kinds == ("code",) else self._quoting(node, first), kinds)

    def _culprit(self) -> Token:
        """A strange word in the phrase that starts here, or else its first word."""
        for token in self.tokens[self.index :]:
            if token.kind in ("unknown", "unclear"):
                return token
            if token.kind in _ENDS:
                break
        return self.next

    def _refuse_settled(self, template: Template, node: Node, said: Saying) -> None:
        """`4M` may follow a template that gives the spades, since the hearts are still open."""
        objections = [
            None
            if isinstance(part, Phrase) and part.spelled_out
            else template.objection(part, self.seat)
            for part in tree.bottom_up([node], _joined_parts)
            if not tree.is_operation(part, "and", "or", "not")
        ]
        found = list(filter(None, objections))
        if found and (said.has("code") or len(found) == len(objections)):
            raise said.error(f"{found[0]} Drop the phrase, or change the template.")

    def _quoting(self, node: Node, first: int) -> Node:
        """The node with the words that made it on each of its terms, for naming a clash."""
        return _with_source(node, self._text_from(first))


def _with_commas(parts: list[_Part]) -> str:
    return ", ".join(part.text for part in parts)


def _bracketed(parts: list[_Part]) -> str:
    is_alone = len(parts) == 1 and parts[0].words not in (("no",), ("not",))
    return parts[0].text if is_alone else f"({_with_commas(parts)})"


def _with_source(node: Node, source: str) -> Node:
    if not isinstance(node, Operation):
        return replace(node, source=source)
    operands = node.operands
    if node.operator == "and":
        operands = tuple(_with_source(one, source) for one in operands)
    return Operation(node.operator, operands=operands, source=source)


def _joined_parts(node: Node) -> tuple[Node, ...]:
    return node.operands if tree.is_operation(node, "and", "or", "not") else ()


def _joined(alternatives: list[list[_Part]]) -> Node:
    return any_of(all_of(part.node for part in parts) for parts in alternatives)


def _opposite(node: Node) -> Node:
    """Denying each alternative reads better: at most 3 spades, at most 3 hearts."""
    if tree.is_operation(node, "or"):
        return all_of(map(_opposite, node.operands))
    return tree.operation("not", node)
