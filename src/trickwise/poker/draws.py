"""The questions that straights, flushes and straight flushes share.

Each is about a target of some length, and how many cards a hand lacks of it: its gap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.errors import InputError, check_count
from trickwise.poker.deck import Integers, sizes

OUT_OF_REACH = 99  # the gap to a target that no further cards would make


class Verdict(NamedTuple):
    """One entry for each candidate. A hand counts if it has a `hit` and is not `too_near`."""

    gap: Integers  # to the nearest target
    hit: NDArray[np.bool_]
    too_near: NDArray[np.bool_]


@dataclass(frozen=True)
class Draw:
    length: int
    adding: int | None = None
    using: int | None = None
    exactly: bool = False
    has_given: bool = False

    def __post_init__(self) -> None:
        for field, value in (("adding", self.adding), ("using", self.using)):
            if isinstance(value, int) and value > self.length:
                message = f"'{field}' cannot be {value:,} when only {self.length} are needed."
                raise InputError(message, field)
            if value is not None:
                check_count(value, field, 0, self.length)
        if self._shares and self.adding is not None:
            raise InputError(
                "Give 'adding' or 'using', not both, unless some cards are given ('with').", "using"
            )
        if self.exactly and self.adding is None and not self._shares:
            raise InputError(
                "'exactly' needs 'adding', or else 'using' with no given cards.", "exactly"
            )

    @property
    def _shares(self) -> bool:
        """Whether `using` counts cards of the hand. Beside given cards, it counts those."""
        return self.using is not None and not self.has_given

    def of_windows(self, windows: Sequence[int], rank_sets: Integers, given: int) -> Verdict:
        targets = np.array(windows, dtype=np.int64)[:, None]
        known = targets & given
        return self._judge(sizes(targets & rank_sets), sizes(known), sizes(known & ~rank_sets))

    def of_lengths(self, lengths: Integers, given: int) -> Verdict:
        known = np.array([[given]])
        return self._judge(lengths[None, :], known, known)

    def _judge(self, held: Integers, known: Integers, only_known: Integers) -> Verdict:
        """The arguments are [target, candidate]: how much of the target is in the hand, is among
        the given cards, and is among the given cards alone."""
        if self.using is not None and self.has_given:
            # The given cards that play are best spent on what the hand lacks.
            gaps = self.length - held - np.minimum(only_known, self.using)
            gaps = np.where(known >= self.using, gaps, OUT_OF_REACH)
        else:
            gaps = self.length - held - only_known
        gap = np.maximum(gaps.min(axis=0, initial=OUT_OF_REACH), 0)
        never = np.zeros(len(gap), dtype=np.bool_)
        if self.using is not None and self._shares:
            shared = held == self.using if self.exactly else held >= self.using
            return Verdict(gap, np.asarray(shared.any(axis=0)), never)
        allowed = self.adding or 0
        return Verdict(gap, gap <= allowed, gap < allowed if self.exactly else never)

    def english(self, target: str, given: str) -> str:
        """What the counted hands do, to follow a plural subject."""
        if self._shares:
            bound = "exactly" if self.exactly else "at least"
            return f"hold {bound} {self.using} of some {target}"
        if self.adding is None:
            text = f"make a {target}"
        else:
            text = (
                f"are {'exactly' if self.exactly else 'at most'} {self.adding} short of a {target}"
            )
        if self.using is not None:
            return f"{text}, using exactly {self.using} of {given}"
        return f"{text}, together with {given}" if self.has_given else text
