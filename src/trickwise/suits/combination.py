"""Declarer's cards in one suit, and the ways that the others can lie."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, product
from math import comb, prod
from typing import Self

from trickwise.cards.deals import parse_holding
from trickwise.cards.holdings import FULL_SUIT, holding_text, ranks_of
from trickwise.errors import InputError, blaming, check_count
from trickwise.solving.tasks import ANY_NUMBER
from trickwise.suits.question import SuitCombination

Layout = tuple[int, ...]  # how many cards of each run West has


@dataclass(frozen=True)
class Combination:
    holdings: tuple[int, int]  # North's and South's
    unnamed: int  # those of their cards that were written x
    vacant: tuple[int, int]  # West's and East's
    entries: tuple[int, int]

    @classmethod
    def read(cls, asked: SuitCombination) -> Self:
        (north, norths_xs), (south, souths_xs) = (
            _holding(getattr(asked, seat), seat) for seat in ("north", "south")
        )
        if twice := north & south:
            raise InputError(f"North and South both have the {holding_text(twice)[0]}.", "south")
        spare = [1 << rank for rank in reversed(ranks_of(FULL_SUIT & ~north & ~south))]
        if (xs := norths_xs + souths_xs) > len(spare):
            raise InputError("These hands have more than 13 cards of the suit.", "south")
        holdings = north + sum(spare[souths_xs:xs]), south + sum(spare[:souths_xs])
        if not any(holdings):
            raise InputError("Give at least one card, as in AQ10 and 432.", "north")
        vacant = _pair(asked.vacant, "vacant", 13, 13)
        if sum(vacant) < len(spare) - xs:
            message = (
                f"{sum(vacant)} vacant places cannot hold the {len(spare) - xs} missing cards."
            )
            raise InputError(message, "vacant")
        entries = _pair(asked.entries, "entries", ANY_NUMBER, 99)
        north_has, south_has = (
            ANY_NUMBER if number >= held.bit_count() else number
            for number, held in zip(entries, holdings, strict=True)
        )
        suit = cls(holdings, sum(spare[:xs]), vacant, (north_has, south_has))
        if not suit.first_leads:
            raise InputError("The first lead needs an entry, to a hand that has a card.", "entries")
        return suit

    @property
    def missing(self) -> int:
        return FULL_SUIT - sum(self.holdings)

    @property
    def rounds(self) -> int:
        return max(map(int.bit_count, self.holdings))

    @property
    def has_all_entries(self) -> bool:
        return self.entries == (ANY_NUMBER, ANY_NUMBER)

    @cached_property
    def runs(self) -> list[list[int]]:
        """The missing cards that are equals, from the lowest up."""
        stretches = groupby(range(13), lambda rank: self.missing >> rank & 1)
        return [list(ranks) for is_missing, ranks in stretches if is_missing]

    @cached_property
    def layouts(self) -> list[Layout]:
        """In the engine's order."""
        return [one[::-1] for one in product(*(range(len(run) + 1) for run in self.runs[::-1]))]

    def layout_of(self, wests: int) -> Layout:
        return tuple(sum(wests >> rank & 1 for rank in run) for run in self.runs)

    def ways_to_hold(self, length: int) -> int:
        """The ways to fill up the hands, once West has some particular cards of the suit."""
        others = sum(self.vacant) - self.missing.bit_count()
        return comb(others, self.vacant[0] - length) if length <= self.vacant[0] else 0

    @cached_property
    def weights(self) -> list[int]:
        sizes = list(map(len, self.runs))
        return [self.ways_to_hold(sum(one)) * prod(map(comb, sizes, one)) for one in self.layouts]

    @property
    def first_leads(self) -> list[tuple[int, int]]:
        """Each hand that can lead, with the lowest card of each of its sequences."""
        return [
            (hand, rank)
            for hand in (1, 0)
            for rank in reversed(ranks_of(self.holdings[hand]))
            if self.entries[hand] and not self.holdings[hand] << 1 >> rank & 1
        ]

    def text(self, hand: int) -> str:
        held = self.holdings[hand]
        return holding_text(held & ~self.unnamed) + "x" * (held & self.unnamed).bit_count() or "—"


def _holding(text: object, seat: str) -> tuple[int, int]:
    """Its named cards, and how many x's it has."""
    if not isinstance(text, str):
        raise InputError(f"A holding is a text such as 'AQ10', not {text!r}.", seat)
    cards = re.sub(r"(?i)^\s*[♠♥♦♣]\ufe0f?|void|[\s,.–—-]", "", text[:200]).upper()
    with blaming(seat):
        return parse_holding(cards.replace("X", "")), cards.count("X")


def _pair(given: object, field: str, usual: int, most: int) -> tuple[int, int]:
    if given is None:
        return usual, usual
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise InputError(f"'{field}' takes two numbers, not {given!r}.", field)
    for number in given:
        check_count(number, field, 0, most)
    return int(given[0]), int(given[1])
