"""Reads the statements of a dealer script. Its expressions are the long form."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import prod

from trickwise.cards.names import Seat, Vul
from trickwise.conditions import tree
from trickwise.conditions.compiling import compile_condition
from trickwise.conditions.constraints import Expression
from trickwise.conditions.functions import SEAT_WORDS, SUIT_WORDS, point_count, read_weights
from trickwise.conditions.long_form import LongForm
from trickwise.conditions.quantities import CARDS, Quantity
from trickwise.conditions.scanner import END_OF_WORD, WORD, Scanner
from trickwise.conditions.scope import Scope
from trickwise.conditions.seat_text import new_scope
from trickwise.conditions.terms import has_card
from trickwise.conditions.tree import Alias, Measure, Node
from trickwise.errors import collecting_warnings, suggestion, warn
from trickwise.formats.boards import Schedule
from trickwise.limits import MOST_SEED
from trickwise.scripts import actions
from trickwise.scripts.actions import Action

_SEAT = f"(?:{'|'.join(SEAT_WORDS)}){END_OF_WORD}"
_HOLDING = rf"[SHDC](?:10|[AKQJTakqjt2-9])*{END_OF_WORD}(?!\s*=)"
# Followed by an operator, it starts a condition instead.
_PREDEALT_LENGTH = (
    rf"(?:{'|'.join(SUIT_WORDS)})\s*\(\s*{_SEAT}\s*\)\s*==\s*[0-9]++"
    rf"(?!\s*(?:[-+*%&|?<>=]|/[^/*]|(?:and|or){END_OF_WORD}))"
)
_STRING = r'"[^"]*"'
_MOST_CELLS = 1_000_000  # in all of a script's frequency tables


@dataclass
class Statements:
    scope: Scope
    condition: Node | None = None
    predealt: list[Node] = field(default_factory=list)
    actions: list[Callable[[], Action]] = field(default_factory=list)  # each run starts afresh
    counts: dict[str, Quantity] = field(default_factory=dict)
    generate: int | None = None
    produce: int | None = None
    dealer: Seat | None = None
    vul: Vul | None = None
    title: str | None = None
    seed: int | None = None

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.dealer, self.vul)

    @property
    def expression(self) -> Expression:
        """The condition, with the predealt cards."""
        node = tree.operation("and", *self.predealt, *filter(None, [self.condition]))
        return Expression("", node, compile_condition(node))


def parse_script(text: str) -> Statements:
    # A point count holds for the whole script, even above the line that sets it. So do the
    # vulnerability and the dealer, for par.
    with collecting_warnings() as warnings:
        statements = _Parser(text, new_scope(literal=True)).script()
    if statements.counts or ("par" in text and (statements.vul or statements.dealer)):
        scope = new_scope(statements.vul, statements.dealer, literal=True)
        scope.quantities |= statements.counts
        return _Parser(text, scope).script()
    for warning in warnings:
        warn(warning)
    return statements


class _Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        # With a last line feed, even a one-line script's errors give a line.
        self.scanner = Scanner(text + "\n", literal=True)
        form = LongForm(self.scanner, scope, Seat.SOUTH)
        self.expression, self.truth = form.condition, form.truth
        self.found = Statements(scope)
        self.cells = 0

    def script(self) -> Statements:
        readers: dict[str, Callable[[int], None]] = {
            "condition": self._condition,
            "action": self._actions,
            "generate": lambda _: self._amount("generate"),
            "produce": lambda _: self._amount("produce"),
            "dealer": lambda _: setattr(self.found, "dealer", self._seat()),
            "vulnerable": self._vulnerable,
            "predeal": self._predeal,
            "pointcount": lambda _: self._count("hcp"),
            "altcount": self._altcount,
        }
        while (start := self.scanner.skip()) < len(self.scanner.text):
            word = self.scanner.take(WORD)
            if word in readers:
                readers[word](start)
            elif word and self.scanner.take("=(?!=)"):
                self._variable(word, start)
            elif word == "title" and self._is_statement(word, '"'):
                self._title()
            elif word == "seed" and self._is_statement(word, "[0-9]"):
                self._seed()
            else:
                if (
                    word
                    and word not in self.found.scope.variables
                    and (hint := suggestion(word, readers))
                    and not self.scanner.peek(r"\(")
                ):
                    raise self.scanner.error(f"'{word}' is not a statement.{hint}", start)
                self.scanner.position = start
                self._condition(start)
        return self.found

    def _is_statement(self, word: str, argument: str) -> bool:
        """These words are not reserved, so a script may have a variable of the same name."""
        return word not in self.found.scope.variables or bool(self.scanner.peek(argument))

    def _title(self) -> None:
        self.found.title = self._label()
        if self.found.title is None:
            raise self.scanner.error('Expected a text in quotes, as in: title "Slam hands"')

    def _seed(self) -> None:
        start = self.scanner.skip()
        self.found.seed = int(self.scanner.expect(f"[0-9]{{1,60}}{END_OF_WORD}", "a whole number"))
        if self.found.seed > MOST_SEED:
            raise self.scanner.error(f"This seed is past the limit of {MOST_SEED:,}.", start)

    def _variable(self, name: str, start: int) -> None:
        variables = self.found.scope.variables
        if name in variables:
            raise self.scanner.error(f"The variable '{name}' is already defined.", start)
        variables[name] = Alias(name, operands=(self.expression(),))

    def _condition(self, start: int) -> None:
        condition = self.truth()
        if self.found.condition is not None:
            self.scanner.warn(
                "This condition replaces the one before it. Join them with 'and' to keep both.",
                start,
            )
        self.found.condition = condition

    def _amount(self, name: str) -> None:
        """As in dealer, 0 is the same as giving no number."""
        digits = self.scanner.expect(f"[0-9]{{1,18}}{END_OF_WORD}", "a number of deals")
        if number := int(digits):
            setattr(self.found, name, number)

    def _seat(self) -> Seat:
        return Seat.parse(self.scanner.expect(f"(?i:{_SEAT})", "north, east, south or west"))

    def _vulnerable(self, _: int) -> None:
        word = self.scanner.expect(f"(?ai:none|ns|ew|all|both){END_OF_WORD}", "none, ns, ew or all")
        self.found.vul = Vul.parse(word)

    def _count(self, name: str) -> None:
        names = self.found.scope.quantities[name].names
        self.found.counts |= dict.fromkeys(names, point_count(read_weights(self.scanner), names))

    def _altcount(self, start: int) -> None:
        number = self.scanner.expect("[0-9](?![0-9])", "the number of a count, from 0 to 9")
        reason = (
            f"altcount {number} sets pt{number} here, as dealer's manual says. Some builds of "
            "dealer set the count two below it."
        )
        self.scanner.warn(reason, start)
        self._count(f"pt{number}")

    def _predeal(self, _: int) -> None:
        scanner, before = self.scanner, len(self.found.predealt)
        while True:
            if scanner.peek(_PREDEALT_LENGTH):
                suit = SUIT_WORDS[scanner.expect(WORD, "a suit")]
                scanner.take(r"\(")
                seat = self._seat()
                scanner.take(r"\)\s*==")
                self.found.predealt.append(
                    tree.compare(Measure(CARDS, (seat,), suit), "==", scanner.integer())
                )
                scanner.take(",")
            elif scanner.peek(_SEAT):
                self._predealt_cards(self._seat())
            elif len(self.found.predealt) > before:
                return
            else:
                raise scanner.error("Expected a seat and its cards, as in: predeal north SAQ2, HK")

    def _predealt_cards(self, seat: Seat) -> None:
        self.scanner.take(",")
        holding: str | None = self.scanner.expect(_HOLDING, "a suit letter and cards, such as SAQ2")
        while holding:
            ranks = holding[1:].replace("10", "T")
            self.found.predealt += [has_card(seat, rank + holding[0]) for rank in ranks]
            self.scanner.take(",")
            holding = self.scanner.take(_HOLDING)

    def _actions(self, start: int) -> None:
        readers: dict[str, Callable[[], Callable[[], Action]]] = {
            "printall": lambda: actions.PrintAll,
            "printew": lambda: actions.PrintEastWest,
            "printpbn": lambda: actions.PrintPbn,
            "printcompact": lambda: self._print_hands(one_line=False),
            "printoneline": lambda: self._print_hands(one_line=True),
            "printes": self._printes,
            "print": self._print,
            "average": self._average,
            "frequency": self._frequency,
        }
        if self.found.actions:
            self.scanner.warn("This list of actions replaces the one before it.", start)
        self.found.actions = []
        expected = True  # after the keyword or a comma
        while word := self.scanner.peek(WORD):
            if word not in readers:
                if word in ("evalcontract", "csvrpt", "bktfreq") or (
                    expected
                    and word.startswith(("print", "aver", "freq"))
                    and not self.scanner.peek(WORD + r"\s*=")
                ):
                    raise self.scanner.error(
                        f"The action '{word}' is not supported.{suggestion(word, readers)}"
                    )
                return
            self.scanner.take(WORD)
            self.found.actions.append(readers[word]())
            expected = bool(self.scanner.take(","))

    def _bracketed(self, read: Callable[[], None], optional: bool = False) -> None:
        """A list with commas, in brackets."""
        opened = self.scanner.take(r"\(") if optional else self.scanner.expect(r"\(", "'('")
        read()
        while self.scanner.take(",(?!\\s*(?:print|average|frequency))" if not opened else ","):
            read()
        if opened:
            self.scanner.expect(r"\)", "a comma or ')'")

    def _print_hands(self, one_line: bool) -> Callable[[], Action]:
        expressions = [self.expression()] if self.scanner.peek(r"\(") else []
        return lambda: actions.PrintHands(one_line, expressions)

    def _printes(self) -> Callable[[], Action]:
        items: list[Node | str] = []

        def item() -> None:
            text = "\n" if self.scanner.take(r"\\n") else self._label()
            items.append(self.expression() if text is None else text)

        self._bracketed(item, optional=True)
        return lambda: actions.PrintItems(items)

    def _print(self) -> Callable[[], Action]:
        seats: list[Seat] = []
        self._bracketed(lambda: seats.append(self._seat()))
        return lambda: actions.PrintPages(seats)

    def _label(self) -> str | None:
        text = self.scanner.take(_STRING)
        if text is None and self.scanner.here == '"':
            raise self.scanner.error("This text is never closed with a quote.")
        return text and "".join(c if c >= " " or c in "\n\t\f" else " " for c in text[1:-1])

    def _average(self) -> Callable[[], Action]:
        label, expression = self._label(), self.expression()
        return lambda: actions.Average(label, [expression])

    def _bound(self) -> int:
        self.scanner.expect(",", "a comma and a bound")
        return self.scanner.integer()

    def _frequency(self) -> Callable[[], Action]:
        label, start = self._label(), self.scanner.skip()
        expressions: list[Node] = []
        ranges: list[range] = []

        def axis() -> None:
            expressions.append(self.expression())
            if expressions[-1].scale > 1:
                reason = "frequency needs whole numbers. Double this, as in 2 * quicktricks(north)."
                raise self.scanner.error(reason, start)
            ranges.append(range(self._bound(), self._bound() + 1))

        self._bracketed(axis)
        if len(ranges) > 2 or not all(ranges):
            raise self.scanner.error(
                "frequency takes one or two of: expression, lowest, highest.", start
            )
        self.cells += prod(map(len, ranges))
        if self.cells > _MOST_CELLS:
            raise self.scanner.error(
                f"The tables are past the limit of {_MOST_CELLS:,} cells.", start
            )
        return lambda: actions.Frequency(label, expressions, ranges)
