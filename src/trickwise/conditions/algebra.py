"""Builds formulas, and simplifies each as it is built.

A condition always comes out as `and` and `or` over tables and ranges (`within`), with no `not`,
because that is the form from which shapes, suit rules and point bounds can be read off.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from trickwise.conditions.formula import (
    ByHolding,
    Compound,
    Constant,
    Formula,
    Shape,
    Values,
    over_shapes,
)
from trickwise.conditions.tree import bottom_up

TRUE, FALSE = Constant(1), Constant(0)
_WIDEST_MERGE = 64  # a longer list stays a node of its own, so that sharing it stays cheap
_DEEPEST_REWRITE = 40


def by_holding(seat: int, suit: int, table: Values) -> Formula:
    return _constant_or(ByHolding(seat, suit, table))


def shape(seat: int, table: Values) -> Formula:
    return _constant_or(Shape(seat, table))


def _constant_or(formula: Formula) -> Formula:
    return Constant(formula.low) if formula.low == formula.high else formula


@lru_cache(maxsize=512)
def _folded(compound: Compound) -> Formula:
    """The compound as one constant or one table, where it can be."""
    operands = compound.operands
    if not compound.cells:
        return Constant(int(compound.apply([np.asarray(one.low) for one in operands])))
    if any(one.operands for one in operands):
        return _constant_or(compound)
    if len(compound.cells) == 1:
        tables = [
            one.table if isinstance(one, ByHolding) else np.asarray(one.low) for one in operands
        ]
        return by_holding(*next(iter(compound.cells)), compound.apply(tables))
    if compound.lengths_only and len(compound.seats) == 1:
        return shape(min(compound.seats), compound.apply([over_shapes(one) for one in operands]))
    return _constant_or(compound)


def combine(kind: str, operands: Sequence[Formula], numbers: Sequence[int] = ()) -> Formula:
    return _folded(Compound(kind, operands, numbers))


def weighted_parts(formula: Formula) -> tuple[list[tuple[int, Formula]], int]:
    """Any formula as a sum: its parts with their weights, and a constant."""
    if isinstance(formula, Constant):
        return [], formula.low
    if isinstance(formula, Compound) and formula.kind == "+":
        return list(zip(formula.numbers, formula.operands, strict=False)), formula.numbers[-1]
    return [(1, formula)], 0


def add(parts: Iterable[tuple[int, Formula]], constant: int = 0) -> Formula:
    """A weighted sum, with at most one table for each holding and one for each shape."""
    weights: dict[Formula, int] = defaultdict(int)
    for weight, formula in parts:
        wide = len(formula.operands) > _WIDEST_MERGE
        inner, offset = ([(1, formula)], 0) if wide else weighted_parts(formula)
        constant += weight * offset
        for inner_weight, one in inner:
            weights[one] += weight * inner_weight

    tables: dict[object, list[Formula]] = defaultdict(list)
    for one in filter(weights.get, weights):
        tables[one.cells if isinstance(one, ByHolding | Shape) else one].append(one)
    merged = []
    for group in tables.values():
        if isinstance(group[0], ByHolding | Shape) and [weights[one] for one in group] != [1]:
            table = combine("+", group, [*(weights[one] for one in group), 0])
            if isinstance(table, Constant):
                constant += table.low
            else:
                merged.append((1, table))
        else:
            merged.append((weights[group[0]], group[0]))
    if not merged:
        return Constant(constant)
    if not constant and len(merged) == 1 and merged[0][0] == 1:
        return merged[0][1]
    merged.sort(key=lambda part: (sorted(part[1].cells), part[1].key))
    return combine("+", [one for _, one in merged], [*(weight for weight, _ in merged), constant])


def multiply(left: Formula, right: Formula) -> Formula:
    for factor, other in ((left, right), (right, left)):
        if isinstance(factor, Constant):
            return add([(factor.low, other)])
    if left.is_truth and right.is_truth:
        return all_of([left, right])
    for test, other in ((left, right), (right, left)):
        if test.is_truth:
            return choose(test, other, FALSE)
    return combine("*", [left, right])


def choose(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    if isinstance(test, Constant):
        return then if test.low else otherwise
    if isinstance(then, Constant) and isinstance(otherwise, Constant):
        return add([(then.low - otherwise.low, test)], otherwise.low)
    return combine("if", [test, then, otherwise])


@lru_cache(maxsize=512)
def within(value: Formula, least: int | None, most: int | None) -> Formula:
    """The condition that `value` lies in a range. None leaves an end open."""
    least = value.low if least is None else max(least, value.low)
    most = value.high if most is None else min(most, value.high)
    if least > most:
        return FALSE
    if (least, most) == (value.low, value.high):
        return TRUE
    if value.is_truth:
        return value if least else negate(value)
    if value.depth < _DEEPEST_REWRITE and (rewritten := _rewritten_range(value, least, most)):
        return rewritten
    return combine("within", [value], (least, most))


def _rewritten_range(value: Formula, least: int, most: int) -> Formula | None:
    if value.kind == "if":
        test, then, otherwise = value.operands
        cases = ((test, then), (negate(test), otherwise))
        return any_of(all_of([case, within(result, least, most)]) for case, result in cases)
    if value.kind == "max":
        reached = any_of(within(one, least, None) for one in value.operands)
        return all_of([reached, *(within(one, None, most) for one in value.operands)])
    if value.kind != "+":
        return None
    parts, constant = weighted_parts(value)
    # Equal sums must look alike, so that their bounds meet: no constant, and a positive start.
    if constant:
        return within(add(parts), least - constant, most - constant)
    weight, first = parts[0]
    if weight < 0 or (isinstance(first, ByHolding) and first.high <= 0):
        return within(add((-weight, one) for weight, one in parts), -most, -least)
    if not value.is_additive and all(weight == 1 and one.is_truth for weight, one in parts):
        if (least, most) == (1, len(parts)):
            return any_of(value.operands)
        if least == len(parts):
            return all_of(value.operands)
        if most == 0:
            return negate(any_of(value.operands))
    return None


def outside(value: Formula, least: int, most: int) -> Formula:
    return any_of([within(value, None, least - 1), within(value, most + 1, None)])


def truth(value: Formula) -> Formula:
    return value if value.is_truth else outside(value, 0, 0)


def negate(condition: Formula) -> Formula:
    def still_to_negate(one: Formula) -> Sequence[Formula]:
        return one.operands if one.kind in ("and", "or") and not one.negation else ()

    for one in bottom_up([condition], still_to_negate):
        if one.negation:
            continue
        if isinstance(one, Compound) and one.kind == "within":
            one.negation = outside(one.operands[0], *one.numbers)
        elif one.operands:
            # An operand may be an equal twin of the one that the walk met, and lack its negation.
            parts = [part.negation or negate(part) for part in one.operands]
            one.negation = any_of(parts) if one.kind == "and" else all_of(parts)
        else:
            one.negation = add([(-1, one)], 1)
    assert condition.negation
    return condition.negation


def all_of(conditions: Iterable[Formula]) -> Formula:
    parts = _flattened("and", conditions)
    ranges: dict[Formula, list[tuple[int, ...]]] = defaultdict(list)
    for part in parts:
        if isinstance(part, Compound) and part.kind == "within":
            ranges[part.operands[0]].append(part.numbers)
    parts = [part for part in parts if part.kind != "within"]
    for value, bounds in ranges.items():
        parts.append(within(value, max(low for low, _ in bounds), min(high for _, high in bounds)))
    return _joined("and", parts, decisive=FALSE, idle=TRUE)


def any_of(conditions: Iterable[Formula]) -> Formula:
    return _joined("or", _flattened("or", conditions), decisive=TRUE, idle=FALSE)


def _flattened(kind: str, conditions: Iterable[Formula]) -> list[Formula]:
    parts: list[Formula] = []
    for one in conditions:
        parts += one.operands if one.kind == kind and len(one.operands) <= _WIDEST_MERGE else [one]
    return list(dict.fromkeys(parts))


def _joined(kind: str, parts: Sequence[Formula], decisive: Formula, idle: Formula) -> Formula:
    groups: dict[object, list[Formula]] = defaultdict(list)
    for part in parts:
        is_table = isinstance(part, ByHolding | Shape)
        groups[(part.seats if part.lengths_only else part.cells) if is_table else part].append(part)
    merged = [combine(kind, group) if len(group) > 1 else group[0] for group in groups.values()]
    if decisive in merged:
        return decisive
    merged = [part for part in merged if part != idle]
    if len(merged) <= 1:
        return merged[0] if merged else idle
    return combine(kind, merged)


def conjuncts(condition: Formula) -> list[Formula]:
    """The parts of a condition that must all hold."""
    parts = bottom_up([condition], lambda one: one.operands if one.kind == "and" else ())
    return [part for part in parts if part.kind != "and" and part != TRUE]
