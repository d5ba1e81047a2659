"""Reads a system file, and finds one by its name, its path or its text."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from trickwise.auctions.patterns import Pattern, Step
from trickwise.auctions.phrases import formula_of, phrase
from trickwise.auctions.system import NATURAL, Rule, RuleTable, System, spelled_out
from trickwise.cards.names import Seat
from trickwise.errors import InputError, LimitError, blaming, suggestion
from trickwise.files import File, FilePath
from trickwise.records.documents import parse_document
from trickwise.records.reading import read_record

VERSION = 1
MOST_RULES = 3000
_MOST_CHARACTERS = 500  # in one meaning
_MOST_EXTENDED = 10
_KIND = "system file"
_SHIPPED = Path(__file__).with_name("systems")


@dataclass(frozen=True)
class _Entry:
    shows: str = ""
    name: str = ""
    vulnerable: str | None = None
    usually: str = ""
    denies: str | None = None


@dataclass(frozen=True)
class _Document:
    name: str = ""
    extends: str | None = None
    opening: Mapping[str, str | _Entry] = field(default_factory=dict)
    after: Mapping[str, Mapping[str, str | _Entry]] = field(default_factory=dict)


@cache
def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def system_named(name: str) -> System:
    """A shipped system, or one given as its text. It is never looked for on this machine."""
    if name.strip().lower() in shipped_names():
        return _shipped(name.strip().lower())
    if "\n" in name or "=" in name or name.lstrip().startswith("{"):
        return _from_text(File("the text", name.encode(errors="replace")).text(_KIND, 1))
    raise InputError(f"There is no system {name[:60]!r}. {_offer(name)}")


def load_system(source: FilePath | File, extended: int = 0) -> System:
    """As `system_named`, or else from a file."""
    if not isinstance(source, str | os.PathLike | File):
        raise InputError(f"A system is a name or a path, not {source!r}. {_offer('')}")
    file = source if isinstance(source, File) else File(os.fspath(source))
    if file.data is not None:
        return _from_text(file.text(_KIND, 1))
    is_file = os.path.isfile(file.name)  # noqa: PTH113, since it never raises
    is_name = file.name.lower() in shipped_names() and not isinstance(source, os.PathLike)
    if is_name or not (is_file or {".", "/", "\\"} & set(file.name)) or "\n" in file.name:
        return system_named(file.name)
    text, path = file.text(_KIND, 1), Path(file.name)
    name, extends, tables = _checked(text)
    if extends is None or extends.lower() in shipped_names():
        return System(name or path.stem, text, tables + _inherited(extends))
    if extended == _MOST_EXTENDED:
        raise InputError(f"The system {file.quoted} extends itself, or too long a chain of files.")
    with blaming("system", "" if extended else f"{file.quoted} extends {extends[:60]!r}"):
        base = load_system(path.parent / extends, extended + 1)
    return System(name or path.stem, text, tables + base.tables)


def _offer(name: str) -> str:
    names = shipped_names()
    return f"Those that come with Trickwise are {', '.join(names)}.{suggestion(name, names)}"


@cache
def _shipped(name: str) -> System:
    """The tests check its rules, so that they need not be checked at every start."""
    text = (_SHIPPED / f"{name}.toml").read_text("utf-8")
    document = _document(text)
    return System(document.name, text, _tables(document, False) + _inherited(document.extends))


def _from_text(text: str) -> System:
    name, extends, tables = _checked(text)
    return System(name or "Your system", text, tables + _inherited(extends))


def _inherited(name: str | None) -> tuple[RuleTable, ...]:
    if name is None:
        return ()
    if name.lower() not in shipped_names():
        raise InputError(f"There is no system {name[:60]!r} to extend. {_offer(name)}")
    return _shipped(name.lower()).tables


@lru_cache(maxsize=16)
def _checked(text: str) -> tuple[str, str | None, tuple[RuleTable, ...]]:
    document = _document(text)
    if not (document.extends or document.opening or document.after):
        raise InputError(f'The {_KIND} has no rules. Start it with extends = "standard".')
    return document.name, document.extends, _tables(document, True)


def _document(text: str) -> _Document:
    return read_record(_Document, parse_document(text, _KIND, VERSION), _KIND)


def _tables(document: _Document, checking: bool) -> tuple[RuleTable, ...]:
    """The opening bids come last, so that a table such as `P` can make exceptions to them."""
    sections = [*document.after.items(), (None, document.opening)]
    size = sum(((after or "").count(",") + 1) * (len(rules) + 1) for after, rules in sections)
    if size > MOST_RULES:
        raise LimitError(f"The {_KIND} is over the limit of {MOST_RULES:,} rules.")
    tables = []
    for after, entries in sections:
        place = f"In the {_KIND}, " + ("[opening]" if after is None else f'[after."{after[:80]}"]')
        with blaming("system", place):
            patterns = (Pattern(),) if after is None else _patterns(after, checking)
        rules = []
        for call, entry in entries.items():
            with blaming("system", f"{place}, rule {call[:30]}"):
                rules.append(_rule(call, _Entry(entry) if isinstance(entry, str) else entry))
                if checking:
                    _check(rules[-1], patterns)
        tables.append(RuleTable(patterns, tuple(rules)))
    return tuple(tables)


def _patterns(heading: str, checking: bool) -> tuple[Pattern, ...]:
    patterns = []
    for text in heading.split(","):
        patterns.append(Pattern.parse(text))
        if checking and not patterns[-1].example(Step.parse("any")):
            raise InputError(
                f"No legal auction goes on from {text.strip()[:80]}. "
                "The opponents' calls go in brackets, as in 1S-(X)."
            )
    return tuple(patterns)


def _rule(call: str, entry: _Entry) -> Rule:
    shows = NATURAL if entry.shows.strip().lower() == NATURAL else entry.shows
    vulnerable = shows if entry.vulnerable is None else entry.vulnerable
    denies = None if entry.denies is None else Step.parse(entry.denies)
    return Rule(Step.parse(call), entry.name, shows, vulnerable, entry.usually, denies)


def _check(rule: Rule, patterns: tuple[Pattern, ...]) -> None:
    examples = [found for pattern in patterns if (found := pattern.example(rule.call))]
    if not examples:
        raise InputError("This call is never legal here.")
    if rule.shows == NATURAL:
        return
    for text in dict.fromkeys((rule.shows, rule.vulnerable, rule.usually)):
        if len(text) > _MOST_CHARACTERS:
            raise LimitError(f"The meaning is over the limit of {_MOST_CHARACTERS} characters.")
        for _, suits in examples:
            for part in spelled_out(text, suits, ()):
                _check_phrase(part)


def _check_phrase(text: str) -> None:
    phrase(text)
    for seat in (Seat.NORTH, Seat.SOUTH):
        # Twice over, as it has to read well both first and later in a seat's text.
        if formula_of(f"({text}), {text}", seat).seats - {seat}:
            raise InputError(f"{text!r} speaks of another hand than the caller's.")
