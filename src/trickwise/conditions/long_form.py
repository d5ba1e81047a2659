"""The long form: the C-like expressions of the `dealer` program, read by precedence climbing."""

from trickwise.cards.names import Seat
from trickwise.conditions import tree
from trickwise.conditions.functions import SEAT_WORDS, Call, function_names, read_function
from trickwise.conditions.quantities import LENGTHS
from trickwise.conditions.scanner import END_OF_WORD, WORD, Scanner, warning_only_if_read
from trickwise.conditions.scope import Scope
from trickwise.conditions.traps import as_meant, long_traps
from trickwise.conditions.traps.amounts import is_amount
from trickwise.conditions.traps.written import Written
from trickwise.conditions.tree import Node, Number, ShapeMeasure
from trickwise.errors import InputError, suggestion
from trickwise.files import check_size

_ORDERINGS = ("<", "<=", ">", ">=")
# From the loosest to the tightest.
LEVELS = (("or",), ("and",), ("==", "!="), _ORDERINGS, ("+", "-"), ("*", "/", "%"))
_LEVEL = {operator: level for level, operators in enumerate(LEVELS) for operator in operators}
_SPELLINGS = {"||": "or", "&&": "and"}
_OPERATOR = rf"\|\||&&|[=!<>]=|[-<>+*/%]|(?:and|or){END_OF_WORD}"
# What goes on from `hcp == 15` in `hcp == 15 or 16`, and from `hcp != 15` in `hcp != 15 and 16`.
_FURTHER_NUMBER = r"\s*(?=[0-9]++(?:\.5|½)?+\s*+(?:$|[)}?:,]|&&|\|\||(?:and|or)\b))"
_FURTHER = {"==": rf"(?:or\b|\|\|){_FURTHER_NUMBER}", "!=": rf"(?:and\b|&&){_FURTHER_NUMBER}"}
# Words from other dialects of dealer.
_UNSUPPORTED = ("dds", "opc", "usereval", "opener", "export")
_STATEMENTS = ("title", "seed")
_MISTAKES = {
    "=": "To compare, write ==.",
    "&": "Write && or 'and'.",
    "|": "Write || or 'or'.",
    ")": "This bracket was never opened.",
}


@warning_only_if_read()
def parse_expression(text: str, scope: Scope, as_table_key: bool = False) -> Node:
    """A whole text, in which a seat that is left out is South."""
    if not isinstance(text, str):
        raise InputError(f"An expression is a text such as 'hcp(north) >= 12', not {text!r}.")
    check_size(len(text), "expression", 1)
    scanner = Scanner(text, literal=scope.literal)
    parser = LongForm(scanner, scope, Seat.SOUTH)
    node = parser.expression() if as_table_key else parser.truth()
    scanner.skip()
    if scanner.here:
        raise scanner.error(_MISTAKES.get(scanner.here, "Expected an operator, such as 'and'."))
    scanner.finish()
    return node


class LongForm:
    def __init__(self, scanner: Scanner, scope: Scope, seat: Seat) -> None:
        self.scanner = scanner
        self.scope = scope
        self.seat = seat
        self.written = Written(scanner)

    def truth(self) -> Node:
        """An expression that is used as a truth value."""
        node = self.condition()
        long_traps.check_truth(node, self.written)
        return node

    def condition(self) -> Node:
        """An expression that is used as a number or a truth value."""
        start = self.scanner.skip()
        node = self._numeric(self.expression(), start)
        long_traps.check_alone(node, self.written)
        return node

    def expression(self) -> Node:
        start = self.scanner.skip()
        test = self._binary(0)
        if not self.scanner.take(r"\?"):
            return test
        long_traps.check_alone(test, self.written)
        long_traps.check_truth(test, self.written)
        with self.scope.nested(self.scanner):
            then = self.condition()
            self.scanner.expect(":", "':' and the value to use otherwise")
            node = tree.operation("if", self._numeric(test, start), then, self.condition())
        return self._noted(node, start)

    def _binary(self, loosest: int) -> Node:
        start = self.scanner.skip()
        operands, chain = [self._operand()], "+"  # a run of `and`, `or` or `+` becomes one node
        links: list[Node] = []  # in 12 <= hcp <= 14, the comparisons before the last
        while written := self.scanner.peek(_OPERATOR):
            operator = _SPELLINGS.get(written, written)
            if _LEVEL[operator] < loosest:
                break
            position, end = self.scanner.position, self.scanner.taken_to
            self.scanner.position += len(written)
            self._numeric(operands[0], start)
            right = self._numeric(self._binary(_LEVEL[operator] + 1), position)
            if operator in ("/", "%") and isinstance(right, Number) and not right.value:
                raise self.scanner.error("This divides by zero.", position)
            if operator in ("/", "%"):
                long_traps.check_divisor(right, self.written)
            if operator == "-":
                operator, right = "+", tree.operation("negative", right)
            if self._continues_chain(chain, operator, operands, position):
                links.append(self._joined(chain, operands, start, end))
                operands, chain = operands[-1:], operator
            elif operator != chain or operator not in ("and", "or", "+"):
                operands, chain = [self._linked(links, chain, operands, start, end)], operator
                links = []
            operands.append(self._with_further_numbers(operator, right))
        return self._linked(links, chain, operands, start, self.scanner.taken_to)

    def _continues_chain(self, last: str, operator: str, operands: list[Node], at: int) -> bool:
        """Whether this is the second sign of 12 <= hcp <= 14, read as in mathematics."""
        is_chain = operator in tree.COMPARISONS and _LEVEL[last] == _LEVEL[operator]
        if not is_chain or all(isinstance(operand, Number) for operand in operands):
            return False
        if last[0] == operator[0] != "!" and not self.scope.literal:
            return True
        advice = "This compares the 0 or 1 of one comparison with what follows."
        self.scanner.object_to(f"{advice} Join the two comparisons with 'and'.", at)
        return False

    def _with_further_numbers(self, operator: str, first: Node) -> Node:
        if self.scope.literal or operator not in _FURTHER or not isinstance(first, Number):
            return first
        numbers = [first]
        while self.scanner.take(_FURTHER[operator]):
            numbers.append(Number(self.scanner.number()))
        return self._noted(tree.operation("or", *numbers), self.written.places[first][0])

    def _linked(
        self, links: list[Node], operator: str, operands: list[Node], start: int, end: int
    ) -> Node:
        last = self._joined(operator, operands, start, end)
        if not links:
            return last
        self.written.note(whole := tree.operation("and", *links, last), start, end)
        return whole

    def _joined(self, operator: str, operands: list[Node], start: int, end: int) -> Node:
        if operator == "or" and not self.scope.literal:
            operands = as_meant.alternatives(operands, self.written)
        is_open_to_slips = operator in tree.COMPARISONS and not self.scope.literal
        if is_open_to_slips and (meant := as_meant.comparison(operator, operands)):
            self.written.note(meant, start, end)
            return meant
        node = tree.operation(operator, *operands)
        if operator in tree.COMPARISONS:
            self._check_halves(operands)
        if len(operands) > 1:
            self.written.note(node, start, end)
            long_traps.check_operation(operator, operands, self.written)
        return node

    def _check_halves(self, sides: list[Node]) -> None:
        for amount, number in (sides, sides[::-1]):
            if isinstance(number, Number) and number.scale > amount.scale:
                reason = "Only whole numbers can be used here. Scale both sides up."
                raise self.scanner.error(reason, self.written.places[number][0])

    def _noted(self, node: Node, start: int) -> Node:
        self.written.note(node, start, self.scanner.taken_to)
        return node

    def _operand(self) -> Node:
        start = self.scanner.skip()
        return self._noted(self._read_operand(start), start)

    def _read_operand(self, start: int) -> Node:
        scanner = self.scanner
        if scanner.peek("-?[0-9]"):
            return Number(scanner.number())
        if scanner.take(r"\("):
            with self.scope.nested(scanner):
                inner = self.expression()
            if not scanner.take(r"\)"):
                raise scanner.error(
                    _MISTAKES.get(scanner.here, "Expected ')' to close the bracket.")
                )
            return inner
        if sign := scanner.take(rf"[-!]|not{END_OF_WORD}"):
            with self.scope.nested(scanner):
                operand = self._numeric(self._operand(), start)
                if sign != "-" and is_amount(operand) and scanner.peek("[<>]|[=!]="):
                    operand = self._denied_comparison(operand, start)
            long_traps.check_alone(operand, self.written)
            return tree.operation("negative" if sign == "-" else "not", operand)
        name = scanner.expect(WORD, "a number, a bracket or a function such as hcp(north)")
        if name in self.scope.variables:
            return self.scope.variables[name]
        node = read_function(Call(scanner, self.scope, self.seat, name, self.condition))
        if node is None:
            if name in SEAT_WORDS:
                raise scanner.error(f"A seat goes inside a function, as in hcp({name}).", start)
            if name in _STATEMENTS:
                raise scanner.error(f"'{name}' starts a line of a script, and has no value.", start)
            if name == "ltc":
                advice = "Write losers, or nltc for the new losing trick count."
                raise scanner.error(f"'ltc' is not supported. {advice}", start)
            if name in _UNSUPPORTED:
                raise scanner.error(f"'{name}' is not supported.", start)
            hint = suggestion(
                name, [*function_names(self.scope), *list(self.scope.variables)[:999]]
            )
            raise scanner.error(f"'{name}' is not a function or a variable.{hint}", start)
        return node

    def _denied_comparison(self, amount: Node, start: int) -> Node:
        """In `not hcp > 10`, C would deny the amount alone."""
        if self.scope.literal:
            advice = "'not' binds tighter than a comparison. To deny it all, write not (…)."
            self.scanner.warn(advice, start)
            return amount
        self.scanner.position = self.written.places[amount][0]
        return self._binary(_LEVEL["=="])

    def _numeric(self, node: Node, position: int) -> Node:
        if isinstance(node, ShapeMeasure) and node.quantity is LENGTHS:
            reason = "'lengths' only makes rows or columns. To test it, write shape(north, 3532)."
            raise self.scanner.error(reason, position)
        return node
