"""A template, a description in the short form, or both."""

from dataclasses import dataclass, replace

from trickwise.cards.names import Seat
from trickwise.conditions import tree
from trickwise.conditions.long_form import LongForm
from trickwise.conditions.scanner import Scanner, warning_only_if_read
from trickwise.conditions.scope import TYPE_NAME, Scope
from trickwise.conditions.templates import Template, read_template
from trickwise.conditions.terms import TERM_BY_LETTER, Reader
from trickwise.conditions.traps.short_traps import check_description
from trickwise.conditions.traps.written import Written
from trickwise.conditions.tree import Node, Phrase
from trickwise.errors import Mistake, ParseError, suggestion

OPERATORS = {  # each with its meaning and an example
    "|": ("or, which binds looser than terms side by side", "m12s5|h5"),
    ".": ("and, which binds looser than or", "m12.s5|h5"),
    "!": ("not, for everything since the last dot", "m12.bm15M17!"),
    "{…}": ("a long-form condition, in which the seat may be left out", "m11{spades>=hearts}"),
}
_NO_SUCH_TERM = {
    "q": "There is no 'q'. A good suit is Q and a suit digit, as in Q0.",
    "W": "There is no 'W'. A quality band is w, a suit digit and the band, as in w01.",
    "-": "For a range, give the least and then the most, as in m15M17.",
    "+": "Lower case already means 'at least', as in m12.",
    "(": "The short form has no brackets. Use a dot for 'and', as in m12.s5|h5, or braces {…}.",
}


@dataclass(frozen=True)
class SeatText:
    condition: Node
    template: Template | None = None


@warning_only_if_read()
def read_short_form(text: str, seat: Seat, scope: Scope) -> SeatText:
    try:
        template, end = read_template(text) or (None, 0)
    except ParseError as as_template:
        try:
            return SeatText(tree.operation("and", *_Description(text, 0, seat, scope).clauses()))
        except Mistake:
            raise
        except ParseError as as_description:
            # A template has no 0, and a description has many suit digits.
            raise (as_description if "0" in text.replace("10", "") else as_template) from None
    clauses = _Description(text, end, seat, scope, template).clauses()
    return SeatText(
        tree.operation("and", *(template.terms(seat) if template else ()), *clauses), template
    )


class _Description:
    def __init__(
        self, text: str, start: int, seat: Seat, scope: Scope, template: Template | None = None
    ) -> None:
        self.scanner = Scanner(text, start, scope.literal)
        self.seat = seat
        self.scope = scope
        self.template = template
        self.written = Written(self.scanner)

    def clauses(self) -> list[Node]:
        if not self.scanner.text[self.scanner.position :].strip():
            return []
        clauses = [self._clause()]
        while self.scanner.take_here(r"\."):
            clauses.append(self._clause())
        check_description(clauses, self.written)
        self.scanner.finish()
        return clauses

    def _clause(self) -> Node:
        alternatives: list[list[Node]] = [[]]
        negations = 0
        while True:
            self.scanner.take_here(r"\s+")
            operator = self.scanner.here
            if operator not in ("|", "!", ".", ""):
                alternatives[-1].append(self._term())
                continue
            if not alternatives[-1]:
                raise self.scanner.error(
                    "'!' negates what comes before it, as in s5|h5!"
                    if operator == "!"
                    else "A term is missing here: a clause or an alternative cannot be empty."
                )
            if operator == "|":
                alternatives.append([])
            else:
                so_far = tree.operation(
                    "or", *(tree.operation("and", *one) for one in alternatives)
                )
                if operator != "!":
                    return so_far
                negations += 1
                self.scope.check_depth(self.scanner, negations)
                alternatives = [[tree.operation("not", so_far)]]
            self.scanner.position += 1

    def _term(self) -> Node:
        start, letter = self.scanner.position, self.scanner.here
        self.scanner.position += 1
        if letter == "@":
            term = self._named_type(start)
        elif letter == "{":
            with self.scope.nested(self.scanner):
                term = LongForm(self.scanner, self.scope, self.seat).truth()
            if self.scanner.peek("="):
                raise self.scanner.error("To compare, write ==.")
            self.scanner.expect("}", "'}' to close the braces")
        elif letter in TERM_BY_LETTER:
            term = TERM_BY_LETTER[letter].read(Reader(self.scanner, letter, self.seat))
        else:
            raise self.scanner.error(self._unknown(letter), start)
        if self.template and letter != "@":
            self._refuse_settled(self.template, term, start)
        term = replace(term, source=self.scanner.text[start : self.scanner.position])
        self.written.note(term, start, self.scanner.position)
        return term

    def _unknown(self, letter: str) -> str:
        return _NO_SUCH_TERM.get(letter) or (
            f"{letter!r} is not a term. A description is like s5m11M15 (5+ spades, 11–15 HCP), "
            "and a template has four suits, like KJx.AQxx.#.#"
        )

    def _refuse_settled(self, template: Template, term: Node, start: int) -> None:
        def parts(node: Node) -> tuple[Node, ...]:
            return node.operands if tree.is_operation(node, "and", "or", "not") else ()

        for part in tree.bottom_up([term], parts):
            if not parts(part) and (objection := template.objection(part, self.seat)):
                raise self.scanner.error(
                    f"{objection} Drop the term, or change the template.", start
                )

    def _named_type(self, start: int) -> Node:
        name = (self.scanner.take_here(TYPE_NAME) or "").lower()
        types, read = self.scope.types, self.scope.read_types
        if name not in types:
            hint = suggestion(name, types) or f" The types are {', '.join(list(types)[:30])}."
            raise self.scanner.error(f"There is no hand type '@{name}'.{hint}", start)
        key = (name, self.seat)
        if key not in read:
            read[key] = None
            try:
                with self.scope.nested(self.scanner):
                    body = self.scope.read_seat(types[name].text, self.seat, self.scope)
            finally:
                del read[key]
            words = types[name].english
            read[key] = Phrase(words, f"not {words}", self.seat, spelled_out=True, operands=(body,))
        node = read[key]
        if node is None:
            raise self.scanner.error(f"The hand type '@{name}' refers to itself.", start)
        return node
