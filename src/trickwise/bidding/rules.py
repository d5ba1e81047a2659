"""Makes the rules of a system file, and checks that each can apply and can be read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from trickwise.bidding.patterns import Pattern, Step
from trickwise.bidding.phrases import formula_of, phrase
from trickwise.bidding.system import NATURAL, UNKNOWN, Rule, RuleTable, spelled_out
from trickwise.cards.names import Seat
from trickwise.conditions.hand_sets import common
from trickwise.conditions.seat_text import new_scope, parse_seat_text
from trickwise.errors import InputError, LimitError, Mistake, blaming, collecting_warnings, warn

MOST_RULES = 3000  # counted once for each auction in a heading
MOST_CHARACTERS = 500  # in one meaning
_ANY_CALL = Step.parse("any")


@dataclass(frozen=True)
class Entry:
    shows: str = ""
    name: str = ""
    vulnerable: str | None = None
    usually: str = ""
    denies: str | None = None


@dataclass(frozen=True)
class Document:
    name: str = ""
    extends: str | None = None
    opening: Mapping[str, str | Entry] = field(default_factory=dict)
    after: Mapping[str, Mapping[str, str | Entry]] = field(default_factory=dict)


def rule_tables(document: Document, checking: bool) -> tuple[RuleTable, ...]:
    """The opening bids come last, so that a heading such as `P` can make exceptions to them."""
    sections = [*document.after.items(), (None, document.opening)]
    size = sum(((after or "").count(",") + 1) * max(len(rules), 1) for after, rules in sections)
    if size > MOST_RULES:
        raise LimitError(f"The system file is over the limit of {MOST_RULES:,} rules.")
    tables = []
    for after, entries in sections:
        heading = "[opening]" if after is None else f'[after."{after[:80]}"]'
        with _placed(heading):
            patterns = (Pattern(),) if after is None else _patterns(after, checking)
        rules = []
        for call, entry in entries.items():
            with _placed(f"{heading}, rule {call[:30]}"):
                rules.append(_rule(call, Entry(entry) if isinstance(entry, str) else entry))
                if checking:
                    _check(rules[-1], patterns)
        tables.append(RuleTable(patterns, tuple(rules)))
    return tuple(tables)


@contextmanager
def _placed(place: str) -> Iterator[None]:
    """Starts each error and warning with where it arose."""
    place = f"In the system file, {place}"
    with blaming("system", place), collecting_warnings() as warnings:
        try:
            yield
        except Mistake as mistake:  # the file still opens, and only this rule is refused
            warn(f"Mend this before the rule is used. {mistake}")
    for warning in warnings:
        warn(f"{place}: {warning}")


def _patterns(heading: str, checking: bool) -> tuple[Pattern, ...]:
    patterns = []
    for text in heading.split(","):
        patterns.append(Pattern.parse(text))
        if checking and not patterns[-1].example(_ANY_CALL):
            raise InputError(
                f"No legal auction goes on from {text.strip()[:80]}. "
                "The opponents' calls go in brackets, as in 1S-(X)."
            )
    return tuple(patterns)


def _rule(call: str, entry: Entry) -> Rule:
    shows = entry.shows
    if shows.strip().lower() in (NATURAL, UNKNOWN):
        shows = shows.strip().lower()
        if entry.vulnerable or entry.usually or entry.denies:
            raise InputError(f"A call that is {shows} can have a name, and nothing else.")
    vulnerable = shows if entry.vulnerable is None else entry.vulnerable
    denies = None if entry.denies is None else Step.parse(entry.denies)
    return Rule(Step.parse(call), entry.name, shows, vulnerable, entry.usually, denies)


def _check(rule: Rule, patterns: tuple[Pattern, ...]) -> None:
    examples = [found for pattern in patterns if (found := pattern.example(rule.call))]
    if not examples:
        raise InputError("This call is never legal here.")
    if rule.shows in (NATURAL, UNKNOWN):
        return
    for text in dict.fromkeys((rule.shows, rule.vulnerable, rule.usually)):
        if len(text) > MOST_CHARACTERS:
            raise LimitError(f"The meaning is over the limit of {MOST_CHARACTERS} characters.")
        for auction, suits in examples:
            parts = spelled_out(text, suits, [bid.strain for _, bid in auction.bids])
            for warning in (one for part in parts for one in _checked_phrase(part)):
                warn(warning)
            if not common(*(phrase(part).may for part in parts)).any():
                raise InputError(f"No hand has {', '.join(parts)}.")


@lru_cache(maxsize=1024)
def _checked_phrase(text: str) -> list[str]:
    """Its warnings."""
    with collecting_warnings() as warnings:
        parse_seat_text(text, Seat.SOUTH, new_scope())
    for seat in (Seat.NORTH, Seat.SOUTH):
        formula = formula_of(f"0+ HCP, {text}", seat)  # as it will stand in a seat's text
        if formula.seats - {seat}:
            raise InputError(f"{text!r} speaks of more than the caller's own hand.")
    return warnings
