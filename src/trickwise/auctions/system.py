"""A bidding system: rules that say what a call shows at a point in the auction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from trickwise.auctions.patterns import MAJORS, MINORS, Pattern, Step, Suits
from trickwise.auctions.phrases import split
from trickwise.cards.auction import Auction, Call
from trickwise.cards.names import SUIT_NAMES, Strain

NATURAL = "natural"  # as a rule's meaning, it leaves the call to the natural inferences

# Not the letters of a holding such as Kx or x.x, nor those of the short form, such as m12.
_LETTER = re.compile(r"(?<![A-Za-z.@])(oM|om|[Mmxyzw])(?![\w.])")
_UNBID = re.compile(r"\bunbid(?: (major|minor))?\b")
_KINDS = {"major": MAJORS, "minor": MINORS, None: MAJORS + MINORS}


@dataclass(frozen=True)
class Meaning:
    """What one call says, in phrases of the plain form."""

    source: Literal["system", "natural", "none"]
    name: str = ""
    shows: tuple[str, ...] = ()
    denies: tuple[tuple[Call, tuple[str, ...]], ...] = ()  # calls not chosen, and what they show

    @property
    def phrases(self) -> list[str]:
        return [*self.shows, *(f"not ({', '.join(shows)})" for _, shows in self.denies)]

    @property
    def line(self) -> str:
        """For a reader."""
        if self.source == "none":
            return f"no meaning given ({self.name})" if self.name else "no meaning given"
        parts = [", ".join(self.shows)] if self.shows else []
        if len(denied := [call.english for call, _ in self.denies]) > 4:
            parts.append(f"denies {len(denied)} calls from {denied[0]} to {denied[-1]}")
        elif denied:
            parts.append(f"denies {', '.join(denied)}")
        return ": ".join(filter(None, [self.name, "; ".join(parts)])) or "any hand"


@dataclass(frozen=True)
class Rule:
    call: Step
    name: str
    shows: str
    vulnerable: str  # what it shows then
    denies: Step | None


@dataclass(frozen=True)
class RuleTable:
    after: tuple[Pattern, ...]
    rules: tuple[Rule, ...]


@dataclass(frozen=True, eq=False)
class System:
    name: str
    text: str  # of its file
    tables: tuple[RuleTable, ...]  # its own, and then those that it extends


class Choices:
    """What a system says of each call at one point. The first rule that fits a call decides."""

    def __init__(self, system: System, history: list[Auction], is_vulnerable: bool) -> None:
        self._auction = history[-1]
        self._is_vulnerable = is_vulnerable
        self._rules = [
            (rule, suits)
            for table in system.tables
            for pattern in table.after
            if (suits := pattern.match(history)) is not None
            for rule in table.rules
        ]

    def meaning(self, call: Call) -> Meaning | None:
        if not (found := self._rule(call)):
            return None
        rule, suits = found
        denied = [
            (other, self._shows(other))
            for other in (self._auction.legal_calls() if rule.denies else ())
            if rule.denies and other != call and self._is_named(other, rule.denies, suits)
        ]
        denies = tuple((other, shows) for other, shows in denied if shows)
        return Meaning("system", rule.name, self._shows(call), denies)

    def _is_named(self, call: Call, step: Step, suits: Suits) -> bool:
        return step.match(self._auction, call, suits) is not None

    def _rule(self, call: Call) -> tuple[Rule, Suits] | None:
        for rule, known in self._rules:
            if (suits := rule.call.match(self._auction, call, known)) is not None:
                return None if rule.shows == NATURAL else (rule, suits)
        return None

    def _shows(self, call: Call) -> tuple[str, ...]:
        if not (found := self._rule(call)):
            return ()
        rule, suits = found
        text = rule.vulnerable if self._is_vulnerable else rule.shows
        named = [call.strain, *(bid.strain for _, bid in self._auction.bids)]
        return spelled_out(text, suits, named)


def spelled_out(text: str, suits: Suits, named: Sequence[Strain | None]) -> tuple[str, ...]:
    """A rule's phrases with suits for their letters. One that speaks of an unbid suit is given
    once for each suit that is not `named`."""
    suits = dict(suits)
    for letter, other in (("M", "oM"), ("m", "om"), ("oM", "M"), ("om", "m")):
        if letter in suits:
            suits.setdefault(other, Strain(suits[letter] ^ 1))

    def suit_name(letter: re.Match[str]) -> str:
        if letter[0] not in suits:
            return letter[0]
        is_glued = text[: letter.start()].endswith(tuple("+0123456789"))
        return (" " if is_glued else "") + SUIT_NAMES[suits[letter[0]]]

    phrases = []
    for phrase in split(_LETTER.sub(suit_name, text)):
        if unbid := _UNBID.search(phrase):
            free = [suit for suit in _KINDS[unbid[1]] if suit not in named]
            phrases += [_UNBID.sub(SUIT_NAMES[suit], phrase) for suit in free]
        else:
            phrases.append(phrase)
    return tuple(phrases)
