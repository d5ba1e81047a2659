"""Makes a Click command from a function's annotated parameters.

A parameter whose type is a dataclass, such as a question, stands for that class's fields.
"""

import dataclasses
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_origin

import click

from trickwise.errors import InputError
from trickwise.files import MEGABYTE, File, check_distinct
from trickwise.questions.question import Ask, ask_of
from trickwise.records.members import Member, alternatives, member_of, members

_LOOKS_LIKE_DEALS = re.compile(r"://|[|♠\[]|(\S*\.\S*\.\S*\.\S*\s+){2}")
_MOST_PIPED = 100 * MEGABYTE
# The word between a command's two arguments, alone or with them.
_JOINTS = {
    "decide": r"(?:(\d\S+|pass) +)?(?:or|vs\.?|versus)(?: +(\d\S+|pass))?",
    "suit": r"(?:(\S+) +)?(?:opposite|facing)(?: +(\S+))?",
}
# The parts of a command's help. Any other option comes before them.
_PARTS = {
    "The deal": "auction hand north east south west dealer vul system ew_system where script",
    "Dealing": "deals seed source precision",
    "Output": "as_json csv plot details force save_study save_run write",
    "Solving": "workers engine scheduler no_cache",
}


class Command(click.Command):
    """`groups` gives the dataclass of any parameter whose annotation is too general for it."""

    def __init__(self, name: str, function: Callable[..., None], **groups: type) -> None:
        summary = inspect.getdoc(groups.get("question", function)) or ""
        super().__init__(
            name,
            callback=self._run,
            help=summary,
            short_help=summary.partition(". ")[0],
            # A hand with no spades may start with a dash.
            context_settings={"ignore_unknown_options": name in ("explain", "show")},
        )
        self._function, self._groups = function, groups
        self._taken: list[Member] = []

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """They are not made for the list of commands, which keeps that quick."""
        if not self._taken:
            self._taken = list(self._members())
            self.params = [_parameter(one) for one in self._taken]
            arguments = [ask for ask in map(ask_of, self._taken) if ask.positional and ask.help]
            self.help = "\n\n".join(
                [self.help or "", *(f"{a.placeholder}: {a.help}" for a in arguments)]
            )
        return super().get_params(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        parts: dict[str, list[tuple[str, str]]] = {title: [] for title in ("Options", *_PARTS)}
        for parameter in self.get_params(ctx):
            titles = (title for title, names in _PARTS.items() if parameter.name in names.split())
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                parts[next(titles, "Options")].append(record)
        for title, records in parts.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`decide "2H or 4H"` has two arguments, and so has `suit AJ9 opposite xxx`."""
        if not (joint := _JOINTS.get(self.name or "")):
            return super().parse_args(ctx, args)
        options = (one for one in self.get_params(ctx) if isinstance(one, click.Option))
        with_values = {flag for one in options if not one.is_flag for flag in one.opts}
        kept: list[str] = []
        for before, one in pairwise(["", *args]):
            joined = before not in with_values and re.fullmatch(joint, one, re.IGNORECASE)
            kept += filter(None, joined.groups()) if joined else [one]
        return super().parse_args(ctx, kept)

    def _members(self) -> Iterator[Member]:
        for name, parameter in inspect.signature(self._function).parameters.items():
            kind = self._groups.get(name, parameter.annotation)
            if isinstance(kind, type) and dataclasses.is_dataclass(kind):
                self._groups[name] = kind
                # A command line has no way to write a table.
                yield from (m for m in members(kind).values() if get_origin(m.kind) is not Mapping)
            else:
                required = parameter.default is parameter.empty
                yield member_of(name, kind, required, None if required else parameter.default)

    def _run(self, **typed: Any) -> None:
        given = {one.name: one for one in self._taken if typed[one.name] not in (None, ())}
        values = {name: _value(member, typed[name]) for name, member in given.items()}
        check_distinct(_path(member, values[name]) for name, member in given.items())
        values = {name: _loaded(given[name], value) for name, value in values.items()}
        for key, group in self._groups.items():
            values[key] = group(**{one: values.pop(one) for one in members(group) if one in values})
        self._function(**values)


def standard_input() -> File:
    return File("standard input", sys.stdin.buffer.read(_MOST_PIPED + 1))


def _kind(member: Member) -> Any:
    """Of a field's types, the one that a command line gives."""
    kinds = [one for one in alternatives(member.kind) if one is not NoneType]
    return File if File in kinds else kinds[0]


def _value(member: Member, typed: Any) -> Any:
    kind = _kind(member)
    if kind == list[File]:
        return [standard_input() if name == "-" else File(name) for name in typed]
    if get_origin(kind) is list:
        return list(typed)
    if not ask_of(member).words:
        return File(typed) if _is_a_file(kind) else typed
    text = " ".join(typed)
    if kind is str:
        return text
    if text == "-":
        return standard_input()
    is_path = os.path.exists(text) or not _LOOKS_LIKE_DEALS.search(text)  # noqa: PTH110
    return File(text) if is_path else File("the text", text.encode(errors="replace"))


def _path(member: Member, value: object) -> Path | None:
    if isinstance(value, File) and value.data is None and not ask_of(member).words:
        return Path(value.name)
    return value if isinstance(value, Path) else None


def _loaded(member: Member, value: Any) -> Any:
    return _kind(member).in_file(value) if hasattr(_kind(member), "in_file") else value


def _is_a_file(kind: Any) -> bool:
    """Or a record that is kept in one, as a study is."""
    return kind is File or hasattr(kind, "in_file")


def _parameter(member: Member) -> click.Parameter:
    ask, kind = ask_of(member), _kind(member)
    is_a_list = get_origin(kind) is list
    if _is_a_file(kind) or is_a_list:
        kind = str
    if ask.positional:
        return click.Argument(
            [member.name],
            member.required,
            type=kind,
            nargs=-1 if ask.words or is_a_list else 1,
            metavar=ask.placeholder,
        )
    flags = [*_flags(member.name, ask), member.name]
    if kind is bool:
        return click.Option(flags, is_flag=True, help=ask.help, hidden=not ask.help)
    is_worth_saying = member.default and "Default" not in ask.help
    return click.Option(
        flags,
        type=get_args(kind) or kind,
        multiple=True,
        callback=_only_value,
        metavar=ask.placeholder,
        help=f"{ask.help} Default: {member.default}." if is_worth_saying else ask.help,
    )


def _flags(name: str, ask: Ask) -> list[str]:
    words = ask.names or (name.replace("_", "-"),)
    return [f"-{word}" if len(word) == 1 else f"--{word}" for word in words]


def _only_value(_: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    """Click would keep the last, and `-N s5 -N h5` would answer half of the question."""
    if len(set(values)) > 1:
        raise InputError(f"{option.opts[0]} is given twice, and it takes one value.")
    return values[0] if values else None
