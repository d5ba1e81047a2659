"""The traps of the long form. They are looked for as each operation is built."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from trickwise.conditions import tree
from trickwise.conditions.ranges import Range, range_of, with_number
from trickwise.conditions.traps import amounts, idle_terms
from trickwise.conditions.traps.written import Written
from trickwise.conditions.tree import Node, Number, Operation


def check_operation(operator: str, operands: Sequence[Node], written: Written) -> None:
    if all(isinstance(operand, Number) for operand in operands):
        return  # as in hcp == (15 or 16), which the comparison will warn of
    if operator in ("and", "or"):
        _check_list(operands, operator, written)
    elif operator in tree.COMPARISONS:
        _check_comparison(operator, operands, written)


def check_alone(node: Node, written: Written) -> None:
    """A whole expression, whether it is used as a number or as a truth value."""
    _check_always_true([node], "and", written)


def check_truth(term: Node, written: Written, following: Node | None = None) -> None:
    """Something that stands where a truth value should. 0 and 1 are how those are written."""
    name = written.quote(term)
    # In "spades == 0 or 1 and hearts > 4", the 1 heads a list of its own.
    truths = (0,) if following and with_number(following) else (0, 1)
    if isinstance(term, Number) and term.value not in truths:
        advice = f"Compare something with it, as in hcp == {term.value}."
        written.object_to(term, f"'{name}' on its own is always true. {advice}")
    elif ends := _dashed_range(term):
        advice = f"For points, write {_between('hcp', *ends)}."
        written.object_to(term, f"'{name}' is a subtraction, not a range. {advice}")
    elif amounts.is_seldom_zero(term):
        advice = f"Compare it with a number, as in {name} {_likely_test(term, following)}"
        written.object_to(
            term, f"'{name}' is an amount, and not a condition. {advice}, or write {name} > 0."
        )


def check_divisor(divisor: Node, written: Written) -> None:
    """A count that is often 0, and that nothing else in the text guards against."""
    name = written.quote(divisor)
    is_guarded = written.scanner.text.count(name) > 1
    if isinstance(divisor, tree.Measure) and not (amounts.is_seldom_zero(divisor) or is_guarded):
        advice = f"Multiply the other side by it instead, or divide by max({name}, 1)."
        written.object_to(
            divisor, f"'{name}' is often 0, so nothing can be divided by it. {advice}"
        )


def _check_comparison(operator: str, sides: Sequence[Node], written: Written) -> None:
    for amount, other in (sides, sides[::-1]):
        name = written.quote(amount)
        if ends := _dashed_range(other):
            written.object_to(
                other,
                f"'{written.quote(other)}' is a subtraction, not a range. "
                f"Write {_between(name, *ends)}.",
            )
        elif operator in ("==", "!=") and (numbers := listed_numbers(other)):
            joint = " and " if operator == "!=" else " or "
            spelling = joint.join(f"{name} {operator} {number}" for number in numbers[:3])
            reason = f"'{written.quote(other)}' is 1 or 0, not a choice of numbers."
            written.object_to(other, f"{reason} Write {spelling}.")
        elif isinstance(other, Number) and amounts.is_whole_points(other.value, amount):
            points = other.value
            written.object_to(
                other,
                f"'{name}' is in hundredths, so {points} means {points / 100:.2f} of a point. "
                f"For {points}, write {100 * points}.",
            )


def _dashed_range(node: Node) -> tuple[float, float] | None:
    """The ends of something like 24-25, which nobody would write for −1."""
    match node:
        case Operation(
            operator="+",
            operands=(Number() as least, Operation("negative", operands=(Number() as most,))),
        ) if 0 <= least.value < most.value:
            return least.value, most.value
    return None


def listed_numbers(node: Node) -> list[float]:
    """The numbers of something like (15 or 16)."""
    choices = node.operands if tree.is_operation(node, "or") else ()
    numbers = [choice.value for choice in choices if isinstance(choice, Number)]
    return numbers if len(numbers) == len(choices) else []


def _between(name: str, least: float, most: float) -> str:
    return f"{name} == {least}" if least == most else f"{name} >= {least} and {name} <= {most}"


def _check_list(terms: Sequence[Node], joint: str, written: Written) -> None:
    compared = None  # the last comparison with a number
    for term, following in zip(terms, [*terms[1:], None], strict=True):
        if isinstance(term, Number) and (meant := _with_stray_number(compared, term, written)):
            verdict = "always" if term.value else "never"
            reason = f"'{term.value}' on its own is {verdict} true. Write ({meant})."
            written.object_to(term, reason)
        else:
            check_truth(term, written, following)
        last = term.operands[-1] if tree.is_operation(term, "and") else term
        if with_number(last) and last in written.places:  # not so inside is(…)
            compared = last
    _check_always_true(terms, joint, written)
    _check_covered(terms, joint, written)
    if joint == "or":
        _check_exhaustive(terms, written)
    written.warn_of_repeats(terms)


def _subject(comparison: Node, written: Written) -> str:
    left, right = comparison.operands
    return written.quote(right if isinstance(left, Number) else left)


def _with_stray_number(compared: Node | None, number: Number, written: Written) -> str:
    """What "hcp == 15 or 16" or "hcp >= 15 and 17" stands for."""
    match compared and with_number(compared):
        case _, "==", _:
            joint, sign = "or", "=="
        case _, "!=", _:
            joint, sign = "and", "!="
        case _, ">=" | ">", least if least < number.value:
            joint, sign = "and", "<="
        case _:
            return ""
    assert compared
    return f"{written.quote(compared)} {joint} {_subject(compared, written)} {sign} {number.value}"


def _likely_test(amount: Node, following: Node | None) -> str:
    # In "spades or hearts >= 5", the comparison is meant for both.
    if shared := following and with_number(following):
        return f"{shared[1]} {shared[2]}"
    span = amounts.span(amount)
    return ">= n" if span.most == inf else f">= {span.least + (span.most - span.least) // 3}"


def _check_always_true(terms: Sequence[Node], joint: str, written: Written) -> None:
    for term in idle_terms.always_true(terms, joint):
        bounds = range_of(term)
        advice = _advice_on_limit(bounds, _subject(term, written)) if bounds else "Drop it."
        written.warn(term, f"'{written.quote(term)}' is always true. {advice}")


def _advice_on_limit(bounds: Range, name: str) -> str:
    span = amounts.span(bounds.subject)
    if bounds.least == span.least:
        return f"Did you mean {name} > {span.least}, or {name} == {span.least}?"
    if bounds.most == span.most:
        return f"Did you mean {name} < {span.most}, or {name} == {span.most}?"
    return f"Choose a number from {span.least} to {span.most}."


def _check_covered(terms: Sequence[Node], joint: str, written: Written) -> None:
    for bounds in idle_terms.covered(terms, joint):
        advice = ""
        if bounds.meant:
            spelling = _between(_subject(bounds.term, written), *bounds.meant)
            advice = f"For {idle_terms.range_words(*bounds.meant)}, write {spelling}."
        written.report_covered(bounds, advice)


def _check_exhaustive(alternatives: Sequence[Node], written: Written) -> None:
    pairs = list(idle_terms.exhaustive(alternatives))
    for one, other in pairwise(alternatives):
        match with_number(one), with_number(other):
            case (amount, "!=", first), (again, "!=", second) if first != second:
                if amounts.identity(amount) == amounts.identity(again):
                    pairs.append((one, other))
    for one, other in pairs:
        both = f"{written.quote(one)} or {written.quote(other)}"
        written.object_to(one, f"'{both}' is always true. To ask for both, write 'and'.")
