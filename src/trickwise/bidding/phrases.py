"""The phrases of a meaning: the parts between its commas, each with the hands that it allows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from trickwise.cards.names import SUIT_NAMES, Seat
from trickwise.conditions.compiling import compile_condition
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import HandSet, bounds_of, chance, is_within, real_hands
from trickwise.conditions.seat_text import new_scope, parse_seat_text
from trickwise.errors import collecting_warnings

_DENIAL = re.compile(r"(?i)not? *\((.*)\)")
_LONG_SUIT = re.compile(rf"([0-9]+)\+ ({'|'.join(SUIT_NAMES)})")


@dataclass(frozen=True, eq=False)
class Phrase:
    """`may` and `must` differ where shape and points do not settle it, as for a stopper."""

    text: str
    may: HandSet
    must: HandSet
    is_settled: bool
    denied: tuple["Phrase", ...] = ()  # for `not (a, b)`, the phrases in the brackets

    @cached_property
    def chance(self) -> float:
        """At most."""
        return chance(self.may)


@lru_cache(maxsize=4096)
def formula_of(text: str, seat: Seat) -> Formula:
    with collecting_warnings():  # they are given when the system is loaded, with the rule's place
        return compile_condition(parse_seat_text(text, seat, new_scope()).condition)


@lru_cache(maxsize=1024)
def phrase(text: str) -> Phrase:
    if (denial := _DENIAL.fullmatch(text)) and _is_balanced(denial[1]):
        return denial_of([phrase(part) for part in split(denial[1])])
    may, must = bounds_of(formula_of(text, Seat.SOUTH))
    return Phrase(text, may, must, is_within(may & real_hands(), must))


def denial_of(parts: Sequence[Phrase]) -> Phrase:
    """That these do not all hold."""
    may = must = ~real_hands()
    for part in parts:
        may, must = may | ~part.must, must | ~part.may
    text = f"not ({', '.join(part.text for part in parts)})"
    return Phrase(text, may, must, is_within(may, must), tuple(parts))


def merged(phrases: Sequence[Phrase]) -> list[Phrase]:
    """With the denials that differ only in a last, long suit made into one."""
    kept, groups = [], defaultdict[tuple[Phrase, ...], dict[str, int]](dict)
    for one in phrases:
        if len(one.denied) > 1 and (long_suit := _LONG_SUIT.fullmatch(one.denied[-1].text)):
            suits, length = groups[one.denied[:-1]], int(long_suit[1])
            suits[long_suit[2]] = min(length, suits.get(long_suit[2], length))
        else:
            kept.append(one)
    for shared, suits in groups.items():
        text = " or ".join(f"{length}+ {suit}" for suit, length in suits.items())
        if len(suits) == len(SUIT_NAMES) and len(set(suits.values())) == 1:
            text = f"a {min(suits.values())}+ card suit"
        kept.append(denial_of([*shared, phrase(text)]))
    return kept


def split(text: str) -> list[str]:
    """At the commas that are not in brackets."""
    parts = [""]
    for piece in text.split(","):
        parts[-1] += piece
        if _is_balanced(parts[-1]):
            parts.append("")
        else:
            parts[-1] += ","
    return [" ".join(part.split()) for part in parts if part.strip()]


def _is_balanced(text: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[(){}]", text):
        depth += 1 if bracket in "({" else -1
        if depth < 0:
            return False
    return depth == 0


def span_text(least: int, most: int | None, unit: str) -> str:
    """Such as `12-14 HCP` or `5+ spades`. None leaves the top open."""
    if most is None:
        return f"{least}+ {unit}"
    if least == most:
        return f"{least} {unit.removesuffix('s') if least == 1 else unit}"
    return f"{least}-{most} {unit}"
