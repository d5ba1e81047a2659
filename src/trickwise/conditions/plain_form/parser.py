"""How phrases join. From the loosest to the tightest: a comma, `or`, and phrases side by side.

A `no` or a `not` takes all that follows it, up to a comma or to the next `no` or `not`.
"""

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from trickwise.cards.names import Seat
from trickwise.conditions import tree
from trickwise.conditions.plain_form.advice import not_understood
from trickwise.conditions.plain_form.folding import folded
from trickwise.conditions.plain_form.phrases import Meaning, phrase_patterns
from trickwise.conditions.plain_form.saying import Saying, all_of, any_of
from trickwise.conditions.plain_form.tokens import read_tokens
from trickwise.conditions.plain_form.values import LONG_SUIT, Amount, Token
from trickwise.conditions.scanner import Scanner
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import SeatText
from trickwise.conditions.templates import Template, read_any_template
from trickwise.conditions.tree import Node, Phrase

_ANDS = ("and", "with", "+")
_DENIALS = ("no", "not")
_ARTICLES = ("a", "the", "any")
_ENDS = ("comma", "or", ")", "end")


class _Part(NamedTuple):
    node: Node
    words: tuple[str, ...]  # the kinds of its words, or none for a bracket

    @property
    def is_points(self) -> bool:
        return bool(self.words) and set(self.words) <= {"amount", "points"}

    @property
    def is_whole(self) -> bool:
        """Whether it describes a hand by itself, so that nothing nearby is meant to narrow it."""
        return not self.words or bool({"code", "notrump", "opens", "type", "weak"} & {*self.words})


def read_plain_form(text: str, seat: Seat, scope: Scope) -> SeatText:
    template, end = read_any_template(text) or (None, 0)
    terms = _Parser(text, end, seat, scope, template).whole_text()
    return SeatText(all_of([*(template.terms(seat) if template else ()), *terms]), template)


class _Parser:
    def __init__(
        self, text: str, start: int, seat: Seat, scope: Scope, template: Template | None
    ) -> None:
        self.scanner = Scanner(text, start)
        self.tokens = folded(text, read_tokens(text, start))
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
        if self.template and not self._take("comma", *_ANDS) and self._take("end"):
            return []
        clauses = self._clauses("")
        if self.next.kind != "end":
            raise self.scanner.error("This bracket was never opened.", self.next.start)
        return clauses

    def _clauses(self, denial: str) -> list[Node]:
        clauses = [self._clause(denial)]
        while self._take("comma"):
            self._take("comma", *_ANDS)
            clauses.append(self._clause(denial))
        return clauses

    def _clause(self, denial: str) -> Node:
        first = self.index
        alternatives = self._alternatives(denial, within_denial=False)
        lone = [parts[0] for parts in alternatives if len(parts) == 1]
        if len(lone) < len(alternatives) and not all(part.is_whole for part in lone):
            self.scanner.warn(
                "'or' divides all that lies between two commas, so A B or C is read as "
                "(A, B) or C. Write the brackets for that, or a comma for A, B or C.",
                next(token.start for token in self.tokens[first:] if token.kind == "or"),
            )
        node = _joined(alternatives)
        return self._quoting(node, first) if len(alternatives) > 1 else node

    def _alternatives(self, denial: str, within_denial: bool) -> list[list[_Part]]:
        alternatives = [[self._part(denial)]]
        while self.next.kind not in ("comma", ")", "end"):
            if within_denial and self._denial_follows():
                break
            if self._take("or"):
                alternatives.append([])
            elif not self._take(*_ANDS):
                self._check_side_by_side(alternatives[-1][-1])
            alternatives[-1].append(self._part(denial))
        return alternatives

    def _denial_follows(self) -> bool:
        index = self.index
        while self.tokens[index].kind in ("or", *_ANDS, *_ARTICLES):
            index += 1
        return self.tokens[index].kind in _DENIALS

    def _check_side_by_side(self, before: _Part) -> None:
        """`15 17` and `m15 17` are slips for a range."""
        amount, matches = self.next.value, self._matches()
        if (
            isinstance(amount, Amount)
            and amount.bare
            and before.words in (("amount",), ("code",))
            and (matches and matches[0][1] == self.index + 1)
        ):
            reason = "Say what this number counts, or write a range, as in 15-17."
            raise self.scanner.error(reason, self.next.start)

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
        """`any` is a phrase when it stands alone, and part of one before a shape."""
        return self.next.kind != "any" or self.tokens[self.index + 1].kind not in (*_ENDS, "shape")

    def _nested(self) -> AbstractContextManager[None]:
        self.scanner.position = self.tokens[self.index - 1].start
        return self.scope.nested(self.scanner)

    def _denied(self, word: Token) -> _Part:
        if word.kind == "not" and self.next.kind == "(":
            return _Part(tree.operation("not", self._part("").node), ())
        alternatives = self._alternatives(word.kind, within_denial=True)
        parts = [part for parts in alternatives for part in parts]
        if len(parts) > len(alternatives) or len({part.is_points for part in parts}) > 1:
            self.scanner.warn(
                f"'{word.kind}' reaches to the next comma, so it denies all of this together. "
                f"For that, write not (…). To deny less, put a comma or brackets: ({word.kind} A) "
                "or B.",
                word.start,
            )
        return _Part(_opposite(_joined(alternatives)), (word.kind,))

    def _matches(self) -> list[tuple[Meaning, int]]:
        """The phrases that start here, the likeliest first."""
        patterns, index = phrase_patterns(), self.index
        matches = patterns.matches(self.tokens, index)
        amount, following = self.next, self.tokens[min(index + 1, len(self.tokens) - 1)]
        if (
            isinstance(amount.value, Amount)
            and amount.value.largest >= LONG_SUIT
            and not amount.value.bare
            and following.kind in ("suit", "short", "stopper", "control", "rank", "support")
            and following.start > amount.end
        ):
            # In `10-12 heart support` the number is points, since the rest is a phrase without it.
            rest = patterns.matches(self.tokens, index + 1)
            if (
                rest
                and rest[0][1] >= matches[0][1]
                and (rest[0][1] > index + 2 or following.kind != "suit")
            ):
                return matches[-1:]
        return matches

    def _phrase(self, denial: str) -> _Part:
        first, matches = self.index, self._matches()
        if not matches:
            raise not_understood(self.scanner.text, self._culprit(), self.scope)
        meaning, self.index = matches[0]
        if self.next.kind in ("unknown", "unclear"):
            raise not_understood(self.scanner.text, self.next, self.scope)
        said = Saying(self.scanner, self.tokens[first : self.index], self.seat, self.scope, denial)
        node = meaning(said)
        if self.template:
            self._refuse_settled(self.template, node, said)
        words = tuple(token.kind for token in said.tokens)
        return _Part(node if words == ("code",) else self._quoting(node, first), words)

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
        source = self.scanner.text[self.tokens[first].start : self.tokens[self.index - 1].end]
        return _with_source(node, source)


def _with_source(node: Node, source: str) -> Node:
    if tree.is_operation(node, "and"):
        return tree.Operation(
            "and", operands=tuple(_with_source(one, source) for one in node.operands)
        )
    return replace(node, source=source)


def _joined_parts(node: Node) -> tuple[Node, ...]:
    return node.operands if tree.is_operation(node, "and", "or", "not") else ()


def _joined(alternatives: list[list[_Part]]) -> Node:
    return any_of(all_of(part.node for part in parts) for parts in alternatives)


def _opposite(node: Node) -> Node:
    """Denying each alternative reads better: at most 3 spades, at most 3 hearts."""
    if tree.is_operation(node, "or"):
        return all_of(map(_opposite, node.operands))
    return tree.operation("not", node)
