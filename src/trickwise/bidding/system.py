"""A bidding system: rules that say what a call shows at a point in the auction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from trickwise.bidding.patterns import MAJORS, MINORS, Pattern, Step, Suits, Trumps
from trickwise.bidding.phrases import merged, phrase, split
from trickwise.cards.auction import Auction, Call
from trickwise.cards.names import SUIT_NAMES, Strain
from trickwise.conditions.hand_sets import is_within, real_hands

# In place of a rule's meaning, these leave the call to the model, or unread.
NATURAL, UNKNOWN = "natural", "unknown"

# Not the letters of a holding such as Kx or x.x, nor those of the short form, such as m12.
_LETTER = re.compile(r"(?<![A-Za-z.@])(oM|om|[Mmxyzw])(?![\w.])")
_UNBID = re.compile(r"\bunbid(?: (major|minor))?\b")
_KINDS = {"major": MAJORS, "minor": MINORS, None: MAJORS + MINORS}


@dataclass(frozen=True)
class Meaning:
    """What one call says, in phrases of the plain form."""

    source: Literal["system", "explanation", "natural", "none"]  # natural is the model's alone
    name: str = ""
    shows: tuple[str, ...] = ()
    denies: tuple[tuple[Call, tuple[str, ...]], ...] = ()  # calls not chosen, and their usual hands
    usually: tuple[str, ...] = ()  # what more holds, but for borderline hands
    is_artificial: bool = False  # whether the experts' use of the call is no guide at all

    @property
    def phrases(self) -> list[str]:
        return [*self.shows, *(f"not ({', '.join(shows)})" for _, shows in self.denies)]

    def usual(self) -> Self:
        """Without the borderline hands."""
        narrower = [phrase(text).may & real_hands() for text in self.usually]
        shows = [
            text
            for text in self.shows
            if not any(is_within(hands, phrase(text).must) for hands in narrower)
        ]
        return replace(self, shows=(*shows, *self.usually), usually=())

    @property
    def line(self) -> str:
        """For a reader."""
        if self.source == "none":
            return f"no meaning given ({self.name})" if self.name else "no meaning given"
        if self.source == "natural":
            return f"{self.name}: read as experts use it" if self.name else "as experts use it"
        shows = ", ".join(one.text for one in merged([phrase(text) for text in self.shows]))
        parts = [shows] if shows else []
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
    usually: str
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

    def __init__(
        self, system: System, history: list[Auction], trumps: Trumps, is_vulnerable: bool
    ) -> None:
        self._auction = history[-1]
        self._is_vulnerable = is_vulnerable
        self._rules = [
            (rule, suits)
            for table in system.tables
            for pattern in table.after
            if (suits := pattern.match(history, trumps)) is not None
            for rule in table.rules
        ]

    def meaning(self, call: Call) -> Meaning | None:
        if not (found := self._rule(call)):
            return None
        rule, suits = found
        if rule.denies is None:
            return self._promise(call, rule, suits)
        denies = []
        for other in self._auction.legal_calls():
            if rule.denies.match(self._auction, other, suits) is None:
                continue
            theirs = other != call and self._rule(other)
            if theirs and (shows := self._promise(other, *theirs).usual().shows):
                denies.append((other, shows))
        return replace(self._promise(call, rule, suits), denies=tuple(denies))

    def _rule(self, call: Call) -> tuple[Rule, Suits] | None:
        for rule, known in self._rules:
            if (suits := rule.call.match(self._auction, call, known)) is not None:
                return None if rule.shows == NATURAL else (rule, suits)
        return None

    def _promise(self, call: Call, rule: Rule, suits: Suits) -> Meaning:
        if rule.shows == UNKNOWN:
            return Meaning("none", rule.name, is_artificial=True)
        named = [call.strain, *(bid.strain for _, bid in self._auction.bids)]
        shows = spelled_out(rule.vulnerable if self._is_vulnerable else rule.shows, suits, named)
        return Meaning("system", rule.name, shows, usually=spelled_out(rule.usually, suits, named))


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
        name = SUIT_NAMES[suits[letter[0]]]
        if text.startswith((" stopper", " control", " support"), letter.end()):
            name = name.removesuffix("s")
        return f" {name}" if is_glued else name

    phrases = []
    for part in split(_LETTER.sub(suit_name, text)):
        if unbid := _UNBID.search(part):
            free = [suit for suit in _KINDS[unbid[1]] if suit not in named]
            phrases += [_UNBID.sub(SUIT_NAMES[suit], part) for suit in free]
        else:
            phrases.append(part)
    return tuple(phrases)
