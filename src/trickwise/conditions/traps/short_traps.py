"""The traps of the short form. They are looked for once a whole description has been read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from trickwise.conditions import tree
from trickwise.conditions.traps import idle_terms
from trickwise.conditions.traps.written import Written
from trickwise.conditions.tree import Node, Operation, Phrase

# No useful bound on the product of the lengths lies here. b1 and u0 tell of voids.
_POINTS_AFTER_SHAPE = re.compile(r"[bu]([2-9]|1[0-9]|2[0-7])")
_FIT_IN_TWO_DIGITS = re.compile(r"f1([0-3])")


def check_description(clauses: Sequence[Node], written: Written) -> None:
    _check_prefix_denials(written)
    whole = [term for one in clauses for term in (_joined(one, "and") or [one])]
    _check_list(whole, "and", written)
    groups = tree.bottom_up(whole, _joined)
    denied = {group.operands[0] for group in groups if _joined(group, "not")}
    for group in groups:
        if isinstance(group, Operation) and _joined(group):
            _check_list(group.operands, group.operator, written, group in denied)


def _joined(node: Node, *joints: str) -> tuple[Node, ...]:
    """What the short form's own operators join here. A term, even in braces, has a source."""
    is_group = not node.source and tree.is_operation(node, *(joints or ("and", "or", "not")))
    return node.operands if is_group else ()


def _check_prefix_denials(written: Written) -> None:
    text, terms = written.scanner.text, list(written.places)
    for before, term in pairwise(terms):
        start = written.places[term][0]
        if text[start - 1] == "!" and text[start - 2].isspace():
            quoted = written.quote(term)
            first = written.quote(before)
            written.scanner.object_to(
                f"'!' denies what comes before it. To deny {quoted}, write {first}.{quoted}! "
                f"To deny {first}, write {first}!.{quoted}",
                start - 1,
            )


def _check_list(parts: Sequence[Node], joint: str, written: Written, denied: bool = False) -> None:
    terms = [part for part in parts if part.source]
    idle = set(idle_terms.always_true(terms, joint))
    for term in terms:
        # Braces are checked by the long form.
        if reason := term.source[0] != "{" and _misreading(term, term in idle):
            # A list of point counts may well start at 0.
            (written.warn if term.source == "m0" else written.object_to)(term, reason)
    for bounds in idle_terms.covered(terms, joint):
        written.report_covered(bounds, _advice_on_bounds(bounds, denied, written))
    for one, other in idle_terms.exhaustive(terms) if joint == "or" else ():
        first, second = written.quote(one), written.quote(other)
        reason = f"'{first}|{second}' is always true. To ask for both, write {first}{second}."
        written.object_to(one, reason)
    written.warn_of_repeats(terms)


def _misreading(term: Node, is_always_true: bool) -> str:
    text = term.source
    if match := _POINTS_AFTER_SHAPE.fullmatch(text):
        return (
            f"'{text}' is about the product of the suit lengths, not about points. For "
            f"{'balanced' if text[0] == 'b' else 'unbalanced'} with {match[1]}+ HCP, "
            f"write {text[0]}m{match[1]}."
        )
    if match := _FIT_IN_TWO_DIGITS.fullmatch(text):
        return (
            f"'{text}' means {match[1]}+ hearts with partner, since the suit digit comes first. "
            f"For {text[1:]}+ spades with partner, write f0{'ABCD'[int(match[1])]}."
        )
    if not is_always_true:
        return ""
    if isinstance(term, Phrase):
        return f"'{text}' is always true. Change its number, or drop it."
    meant = "a maximum" if text[0].islower() else "a minimum"
    return (
        f"'{text}' is always true. For {meant}, write {text[0].swapcase()}{text[1:]}. Or drop it."
    )


def _advice_on_bounds(bounds: idle_terms.Covered, denied: bool, written: Written) -> str:
    one, other = bounds.term.source, bounds.by.source
    if bounds.meant and "{" not in one + other:
        # Base 16 orders both m9 before m12, and f09 before f0A.
        low, high = sorted((one, other), key=lambda term: int(term[1:], 16))
        spelling = low[0].lower() + low[1:] + high[0].upper() + high[1:]
        return f"For {idle_terms.range_words(*bounds.meant)}, write {spelling}."
    if denied:
        first = written.quote(min(bounds.term, bounds.by, key=written.places.__getitem__))
        return f"'!' denies everything since the last dot. To keep {first}, put a dot after it."
    return ""
