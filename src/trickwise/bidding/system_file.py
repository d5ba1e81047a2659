"""Finds a bidding system by its name, its path or its text, with those that it extends."""

import os
from functools import cache, lru_cache
from pathlib import Path

from trickwise.bidding.rules import Document, rule_tables
from trickwise.bidding.system import RuleTable, System
from trickwise.errors import InputError, blaming, collecting_warnings, suggestion, warn
from trickwise.files import File
from trickwise.records.documents import parse_document
from trickwise.records.reading import read_record

VERSION = 1
_MOST_EXTENDED = 10
_KIND = "system file"
_SHIPPED = Path(__file__).with_name("systems")


@cache
def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def system_of(source: str | File, field: str) -> System:
    """From a field, in which a bare text is a shipped system's name or a whole system."""
    with blaming(field):
        if isinstance(source, str):
            return system_named(source)
        return load_system(source if getattr(source, "held", None) is None else source.held)


def system_named(name: str) -> System:
    """A shipped system, or one given as its text. It is never looked for on this machine."""
    if name.strip().lower() in shipped_names():
        return _shipped(name.strip().lower())
    if "\n" in name or "=" in name or name.lstrip().startswith("{"):
        return load_system(File("the text", name.encode(errors="replace")))
    raise InputError(f"There is no system {name[:60]!r}. {_offer(name)}")


def load_system(source: object, extended: int = 0) -> System:
    """As `system_named`, or else from a file. `extended` counts the files that led to it."""
    if not isinstance(source, str | os.PathLike | File):
        raise InputError(f"A system is a name or a path, not {source!r}. {_offer('')}")
    file = source if isinstance(source, File) else File(os.fspath(source))
    if file.data is None and not isinstance(source, os.PathLike) and not is_a_path(file.name):
        return system_named(file.name)
    text = file.text(_KIND, 1)
    document, tables, warnings = _checked(text)
    for warning in warnings:
        warn(warning)
    path = Path(file.name) if file.data is None else None
    if (base := document.extends) is None:
        inherited: tuple[RuleTable, ...] = ()
    elif base.lower() in shipped_names():
        inherited = _shipped(base.lower()).tables
    elif path is None or not is_a_path(base, path.parent):
        raise InputError(f"There is no system {base[:60]!r} to extend. {_offer(base)}")
    elif extended == _MOST_EXTENDED:
        raise InputError(f"The system {file.quoted} extends itself, or too long a chain of files.")
    else:
        with blaming("system", "" if extended else f"{file.quoted} extends {base[:60]!r}"):
            inherited = load_system(path.parent / base, extended + 1).tables
    return System(document.name or (path.stem if path else "Your system"), text, tables + inherited)


def source_of(system: System) -> str:
    """What `system_named` makes this system from."""
    return next((name for name in shipped_names() if _text_of(name) == system.text), system.text)


@cache
def _text_of(name: str) -> str:
    return (_SHIPPED / f"{name}.toml").read_text("utf-8")


def is_a_path(name: str, folder: Path = Path()) -> bool:
    if name.lower() in shipped_names() or "\n" in name:
        return False
    # Unlike the method of a path, this never raises.
    return os.path.isfile(folder / name) or any(mark in name for mark in "./\\")  # noqa: PTH113


def _offer(name: str) -> str:
    names = shipped_names()
    return f"Those that come with Trickwise are {', '.join(names)}.{suggestion(name, names)}"


@cache
def _shipped(name: str) -> System:
    """The tests check its rules, so that they need not be checked at every start."""
    text = _text_of(name)
    document = _document(text)
    inherited = _shipped(document.extends).tables if document.extends else ()
    return System(document.name, text, rule_tables(document, checking=False) + inherited)


@lru_cache(maxsize=16)
def _checked(text: str) -> tuple[Document, tuple[RuleTable, ...], list[str]]:
    """With the warnings that it gives."""
    document = _document(text)
    if not (document.extends or document.opening or document.after or text == _text_of("unknown")):
        raise InputError(f'The {_KIND} has no rules. Start it with extends = "standard".')
    with collecting_warnings() as warnings:
        return document, rule_tables(document, checking=True), warnings


def _document(text: str) -> Document:
    return read_record(Document, parse_document(text, _KIND, VERSION), _KIND)
