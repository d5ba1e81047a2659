"""Shapes as players write them: 5332, 5-4-3-1, 4=4=1=4, 5(332) and 55xx."""

import re
from functools import lru_cache
from itertools import permutations, product

import numpy as np

from trickwise.cards.shapes import SHAPES, ShapeTable
from trickwise.conditions.quantities import as_table

_ONE = "[0-9xX]"
_LENGTH = "(?:1[0-3]|[0-9xX])"
_TWO = rf"(?:{_ONE}[-=]?{_ONE}|\({_ONE}-?{_ONE}\))"
_THREE = rf"\({_ONE}-?{_ONE}-?{_ONE}\)"
SHAPE = rf"""
    (?![xX]{{4}}) (?:
        {_LENGTH} (?:[-/]{_LENGTH}){{3}} | {_LENGTH} (?:\ ?=\ ?{_LENGTH}){{3}} | {_ONE}{{4}}
      | [0-9] (?:\ [0-9]){{3}} (?=\s*(?:$|[,;)]))
      | {_ONE}[-=]?{_THREE} | {_THREE}[-=]?{_ONE} | {_ONE}[-=]?\({_ONE}-?{_ONE}\)[-=]?{_ONE}
      | (?=[^(]{{0,4}}\() {_TWO}[-=]?{_TWO} (?:(?<=\))|(?<=\)..)|(?<=\)...)|(?<=\)....))
    ) (?![0-9xX])
"""

Lengths = tuple[int | None, ...]  # None is any length


def groups_of(written: str) -> list[Lengths]:
    """The lengths from left to right. Those that share a bracket are in one group."""
    length = _LENGTH if len(re.findall("[-/=]", written)) == 3 else _ONE
    return [
        tuple(None if one == "x" else int(one) for one in re.findall(length, group))
        for group in re.findall(rf"\(.*?\)|{length}", written)
    ]


@lru_cache(maxsize=256)
def shapes_like(*groups: Lengths) -> ShapeTable:
    """The shapes that have these lengths in the order ♠ ♥ ♦ ♣, in any order within a group."""
    table = np.zeros(len(SHAPES), dtype=np.bool_)
    for parts in product(*(set(permutations(group)) for group in groups)):
        wanted = np.array([-1 if length is None else length for part in parts for length in part])
        table |= ((wanted == SHAPES) | (wanted < 0)).all(axis=1)
    return as_table(table)
