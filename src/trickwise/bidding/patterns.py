"""The patterns of a system file, such as `1M-(X)`, in which a letter stands for a suit.

A pattern is written from the caller's side, with the opponents' calls in brackets. It is matched
against the end of an auction, and whatever comes before it must be passes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from trickwise.bidding.spelling import STRAINS
from trickwise.cards.auction import DOUBLE, PASS, REDOUBLE, Auction, Call
from trickwise.cards.names import Strain
from trickwise.errors import InputError

Suits = Mapping[str, Strain]  # what each letter stands for
Trumps = Sequence[Strain | None]  # those of the caller's side, as they stood before each call

MAJORS, MINORS = (Strain.SPADES, Strain.HEARTS), (Strain.DIAMONDS, Strain.CLUBS)
LETTERS = {"M": MAJORS, "oM": MAJORS, "m": MINORS, "om": MINORS}
LETTERS_FOR_ANY = dict.fromkeys("xyzw", MAJORS + MINORS)
_STANDS_FOR = LETTERS | LETTERS_FOR_ANY
_MOST_STEPS = 40
_WORDS = {"p": PASS, "pass": PASS, "x": DOUBLE, "dbl": DOUBLE, "xx": REDOUBLE, "rdbl": REDOUBLE}
_SKIPS = {"cheapest": 0, "jump": 1, "any": None}
_BID = re.compile(r"(?:(cheapest|jump|any) +)?([1-7]?) ?(\S+)")


@dataclass(frozen=True)
class _Choice:
    """One kind of call. What is left as None may be anything."""

    call: Call | None = None
    level: int | None = None
    skipped: int | None = None
    strain: Strain | None = None
    letter: str | None = None

    def match(self, before: Auction, call: Call, suits: Suits) -> Suits | None:
        if self.strain is None and self.letter is None:
            return suits if self.call in (None, call) else None
        if call.strain is None or self.level not in (None, call.level):
            return None
        if self.skipped is not None and self.skipped != before.levels_skipped(call):
            return None
        if self.letter is None or self.letter in suits:
            return suits if call.strain == suits.get(self.letter or "", self.strain) else None
        is_free = call.strain in _STANDS_FOR[self.letter] and call.strain not in suits.values()
        return {**suits, self.letter: call.strain} if is_free else None


@dataclass(frozen=True)
class Step:
    """One call of a pattern, with its alternatives."""

    choices: tuple[_Choice, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(tuple(_choice(one.strip()) for one in re.split(r"[|,]", text)))

    def match(self, before: Auction, call: Call, suits: Suits) -> Suits | None:
        """The suits with any that this call adds, or None if it does not fit."""
        for choice in self.choices:
            if (found := choice.match(before, call, suits)) is not None:
                return found
        return None


def _choice(text: str) -> _Choice:
    if text.lower() in _WORDS:
        return _Choice(_WORDS[text.lower()])
    if text == "any":
        return _Choice()
    if (bid := _BID.fullmatch(text)) and (bid[1] or bid[2]):
        level, skipped = int(bid[2]) if bid[2] else None, _SKIPS.get(bid[1])
        if bid[3] in _STANDS_FOR:
            return _Choice(None, level, skipped, letter=bid[3])
        if (strain := STRAINS.get(bid[3].upper())) is not None:
            return _Choice(None, level, skipped, strain)
    raise InputError(
        f"{text[:30]!r} is not a call. Write P, X, XX, any, or a bid such as 1NT, 2H, 2M, 3m, "
        "1x, 'cheapest y' or 'jump y'."
    )


_A_PASS = Step((_Choice(PASS),))


@dataclass(frozen=True)
class Pattern:
    steps: tuple[Step, ...] = ()  # every call, up to that of the opponent on the caller's right
    starts_anywhere: bool = False
    agreed: str | None = None  # the letter for trumps, if it starts once they are agreed

    @classmethod
    def parse(cls, text: str) -> Self:
        words = [word.strip() for word in re.split(r"[-–]", text)]
        agreed = re.fullmatch(rf"({'|'.join(_STANDS_FOR)}) agreed", words[0])
        starts_anywhere = words[0] in ("...", "…") or agreed is not None
        if len(words) > _MOST_STEPS:
            raise InputError(f"This is past the limit of {_MOST_STEPS} calls.")
        steps: list[Step] = []
        was_theirs = None
        for word in words[1:] if starts_anywhere else words:
            is_theirs = word.startswith("(") and word.endswith(")")
            if is_theirs == was_theirs:
                steps.append(_A_PASS)
            steps.append(Step.parse(word[1:-1] if is_theirs else word))
            was_theirs = is_theirs
        if was_theirs is False:
            steps.append(_A_PASS)
        return cls(tuple(steps), starts_anywhere, agreed[1] if agreed else None)

    def match(self, history: list[Auction], trumps: Trumps) -> Suits | None:
        """`history` is the auction before each call, and then as it stands."""
        calls = history[-1].calls
        start = len(calls) - len(self.steps)
        if start < 0 or (history[start].bids and not self.starts_anywhere):
            return None
        suits: Suits = {}
        if self.agreed:
            if (suit := trumps[start]) is None or suit not in _STANDS_FOR[self.agreed]:
                return None
            suits = {self.agreed: suit}
        for index, step in enumerate(self.steps, start):
            found = step.match(history[index], calls[index], suits)
            if found is None:
                return None
            suits = found
        return suits

    def example(self, last: Step) -> tuple[Auction, Suits] | None:
        """A legal auction that fits this and then `last`, if there is one."""
        steps, seen = (*self.steps, last), set()

        def search(auction: Auction, done: int, suits: Suits) -> Iterator[tuple[Auction, Suits]]:
            if done == len(steps):
                yield auction, suits
                return
            state = (done, auction.turn, *auction.bids[-1:], *auction.actions[-1:])
            passes = tuple(call == PASS for call in auction.calls[-3:])
            if (key := (state, passes, frozenset(suits.items()))) in seen:
                return
            seen.add(key)
            for call in auction.legal_calls():
                if (found := steps[done].match(auction, call, suits)) is not None:
                    yield from search(auction.then(call), done + 1, found)

        starts = [Auction()]
        if self.starts_anywhere:
            for call in (Call.bid(1, Strain.CLUBS), DOUBLE, REDOUBLE):
                starts.append(starts[-1].then(call))
        known = {self.agreed: _STANDS_FOR[self.agreed][0]} if self.agreed else {}
        return next((found for start in starts for found in search(start, 0, known)), None)
