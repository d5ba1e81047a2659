"""Proving a setting impossible, and finding the terms that clash."""

from collections.abc import Sequence

from trickwise.conditions import algebra
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula
from trickwise.counting import costs
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.counter import count
from trickwise.errors import ImpossibleError


def is_impossible(condition: Formula, seconds: float = costs.QUICK_PROOF) -> bool:
    """True only on proof: a count of zero, for the condition or for some of its parts."""
    parts = [part for part in algebra.conjuncts(condition) if part.is_countable]
    if (total := _total(parts, seconds)) is not None:
        return not total
    subsets = [[part for part in parts if part.lengths_only]]
    subsets += [[part for part in parts if part.seats <= {seat}] for seat in range(4)]
    return any(_total(some, seconds) == 0 for some in subsets if 0 < len(some) < len(parts))


def _total(parts: Sequence[Formula], seconds: float) -> int | None:
    try:
        return count(algebra.all_of(parts), (), Budget(seconds)).total
    except TooHard:
        return None


def impossible(setting: Constraints, seconds: float = costs.QUICK_PROOF) -> ImpossibleError:
    """The error for a setting that is known to be impossible. It names as few terms as it can."""
    terms = setting.terms()
    trials, size = 0, max(len(terms) // 8, 1)
    while size:
        start = 0
        while start < len(terms) and trials < costs.MOST_PROOFS:
            others = terms[:start] + terms[start + size :]
            trials += 1
            if others and is_impossible(algebra.all_of(formula for _, formula in others), seconds):
                terms = others
            else:
                start += size
        size //= 2
    lead = "No deal has this" if len(terms) == 1 else "No deal has all of these"
    lines = [f"  {words[:400]}" for words, _ in terms[:20]] + ["  …"] * (len(terms) > 20)
    return ImpossibleError("\n".join([f"This setting is impossible. {lead}:", *lines]), "setting")
