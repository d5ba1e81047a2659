"""The steps that a formula's value moves in, which is how far off a value not yet seen may be."""

from math import gcd

import numpy as np

from trickwise.conditions.formula import ByHolding, Compound, Constant, Formula, Shape

_Lattice = tuple[int, int]  # every value is the first, and some multiple of the second


def least_step(formula: Formula) -> int:
    """100 for `100 * (hcp > 29)`, and 1 where nothing more is known."""
    found: dict[Formula, _Lattice] = {}
    for part in formula.steps:
        found[part] = _lattice(part, [found[one] for one in part.operands])
    return found[formula][1] or 1


def _lattice(formula: Formula, operands: list[_Lattice]) -> _Lattice:
    if isinstance(formula, Constant):
        return formula.low, 0
    if isinstance(formula, ByHolding | Shape):
        return formula.low, int(np.gcd.reduce(formula.table - formula.low))
    if not isinstance(formula, Compound):
        return 0, 1
    match formula.kind:
        case "+":
            weighted = list(zip(formula.numbers, operands, strict=False))
            base = formula.numbers[-1] + sum(weight * one[0] for weight, one in weighted)
            return base, gcd(*(weight * one[1] for weight, one in weighted))
        case "*":
            (base, step), (other_base, other_step) = operands
            return base * other_base, gcd(base * other_step, other_base * step, step * other_step)
        case "max" | "if" | "pick":
            choices = operands if formula.kind == "max" else operands[1:]
            first = choices[0][0]
            return first, gcd(*(gcd(base - first, step) for base, step in choices))
        case "par":
            return 0, 10
    return 0, 1
