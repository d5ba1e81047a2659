"""Sorts a formula's parts into those that lengths decide and those that add up suit by suit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from trickwise.conditions import algebra
from trickwise.conditions.formula import Compound, Formula, Values, over_shapes
from trickwise.conditions.tree import bottom_up


@dataclass(frozen=True)
class Breakdown:
    roots: list[Formula]
    sums: dict[Formula, int]  # each with its cap: no larger value can change the answer
    by_lengths: list[Formula]  # the largest parts that lengths decide
    by_sums: list[Formula]  # the largest parts that the sums decide
    shape_tables: dict[int, list[Values]]  # by seat: what `by_lengths` asks of single shapes
    length_sums: list[Formula]  # and what it asks of several seats' lengths together


def _is_leaf(formula: Formula) -> bool:
    return formula.lengths_only or formula.is_additive


def _inner_parts(formula: Formula) -> tuple[Formula, ...]:
    return () if _is_leaf(formula) else formula.operands


def any_as_sum(tests: Sequence[Formula]) -> Formula:
    """An `or` of tests on single suits, as a bound on the number that hold. That adds up suit by
    suit, so it can be counted and tilted like points."""
    return Compound("within", [_number_true(tests)], (1, len(tests)))


def _none_as_sum(tests: Sequence[Formula]) -> Formula:
    return Compound("within", [_number_true(tests)], (0, 0))


def _number_true(tests: Sequence[Formula]) -> Formula:
    return Compound("+", tests, [1] * len(tests) + [0])


def break_down(formulas: Sequence[Formula]) -> Breakdown:
    rebuilt: dict[Formula, Formula] = {}
    for formula in bottom_up(formulas, _inner_parts):
        parts = [rebuilt[part] for part in _inner_parts(formula)]
        rebuilt[formula] = _gathered(formula, parts) if parts else formula
    roots = [rebuilt[formula] for formula in formulas]

    steps = bottom_up(roots, _inner_parts)
    sums = {
        step: step.high if step in roots else step.low
        for step in steps
        if step.is_additive and not step.lengths_only
    }
    needs_lengths: set[Formula] = set()
    for step in steps:
        parts = list(_inner_parts(step))
        if (step.lengths_only and step.cells) or needs_lengths.intersection(parts):
            needs_lengths.add(step)
        for part in filter(sums.__contains__, parts):
            sums[part] = max(sums[part], _cap(step, part))
    by_lengths = [step for step in steps if step.lengths_only and step.cells]
    outer = bottom_up(roots, lambda step: _inner_parts(step) if step in needs_lengths else ())
    by_sums = [step for step in outer if step.cells and step not in needs_lengths]

    def is_simple(step: Formula) -> bool:
        return not step.operands or step.is_additive

    shape_tables = defaultdict(list)
    length_sums = []
    for step in filter(
        is_simple, bottom_up(by_lengths, lambda one: () if is_simple(one) else one.operands)
    ):
        if step.operands:
            length_sums.append(step)
        elif step.cells:
            shape_tables[min(step.seats)].append(over_shapes(step))
    return Breakdown(roots, sums, by_lengths, by_sums, dict(shape_tables), length_sums)


def _cap(user: Formula, total: Formula) -> int:
    if isinstance(user, Compound) and user.kind == "within":
        least, most = user.numbers
        return most + 1 if most < total.high else least
    return total.high


def _gathered(formula: Formula, parts: Sequence[Formula]) -> Formula:
    """The formula over new parts, with those that single suits decide gathered into one sum."""
    assert isinstance(formula, Compound)
    local = [i for i, part in enumerate(parts) if part.is_local]
    if formula.kind != "+":
        local = [i for i in local if not parts[i].lengths_only]
    others = [i for i in range(len(parts)) if i not in set(local)]
    if formula.kind not in ("+", "and", "or") or len(local) < 2:
        return Compound(formula.kind, parts, formula.numbers)

    gathered, rest = [parts[i] for i in local], [parts[i] for i in others]
    if formula.kind == "+":
        total = Compound("+", gathered, [*(formula.numbers[i] for i in local), 0])
        return Compound(
            "+", [total, *rest], [1, *(formula.numbers[i] for i in others), formula.numbers[-1]]
        )
    if formula.kind == "or":
        return Compound("or", [any_as_sum(gathered), *rest])
    return Compound("and", [_none_as_sum([algebra.negate(part) for part in gathered]), *rest])
