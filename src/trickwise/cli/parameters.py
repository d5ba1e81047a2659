"""Makes a Click command from a function's annotated parameters.

A parameter whose type is a dataclass stands for that class's fields, so that commands can share
whole groups of options. Typer does much the same, but takes a third of a second to start.
"""

import dataclasses
import inspect
from collections.abc import Callable
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import click

from trickwise.errors import InputError
from trickwise.files import check_distinct


class Option:
    """With no `names`, it is named after its parameter. With no `help`, it is hidden."""

    def __init__(self, *names: str, metavar: str | None = None, help: str = "") -> None:
        self.names, self.metavar, self.help = names, metavar, help


@dataclasses.dataclass(frozen=True)
class Argument:
    metavar: str
    help: str = ""


def as_command(name: str, function: Callable[..., None], **settings: Any) -> click.Command:
    groups: dict[str, type] = {}
    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(function).parameters.values():
        group = parameter.annotation
        if isinstance(group, type) and dataclasses.is_dataclass(group):
            groups[parameter.name] = group
            parameters += inspect.signature(group).parameters.values()
        else:
            parameters.append(parameter)

    def run(**arguments: Any) -> None:
        check_distinct(value for value in arguments.values() if isinstance(value, Path))
        for key, group in groups.items():
            arguments[key] = group(
                **{one.name: arguments.pop(one.name) for one in dataclasses.fields(group)}
            )
        function(**arguments)

    marks = [get_args(parameter.annotation)[1] for parameter in parameters]
    about = [
        f"{mark.metavar}: {mark.help}" for mark in marks if isinstance(mark, Argument) and mark.help
    ]
    return click.Command(
        name,
        callback=run,
        params=[_parameter(parameter) for parameter in parameters],
        help="\n\n".join([inspect.getdoc(function) or "", *about]),
        short_help=(inspect.getdoc(function) or "").partition(". ")[0],
        context_settings=settings,
    )


def _parameter(parameter: inspect.Parameter) -> click.Parameter:
    kind, mark = get_args(parameter.annotation)
    if isinstance(kind, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    if isinstance(mark, Argument):
        many = get_origin(kind) is list
        required = parameter.default is parameter.empty
        return click.Argument(
            [parameter.name],
            required,
            type=str if many else kind,
            nargs=-1 if many else 1,
            metavar=mark.metavar,
            **({} if required else {"default": parameter.default}),
        )
    names = [*(mark.names or [f"--{parameter.name.replace('_', '-')}"]), parameter.name]
    if kind is bool:
        return click.Option(names, is_flag=True, help=mark.help, hidden=not mark.help)

    def only_value(_: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
        # Click would keep the last, and `-N s5 -N h5` would answer half of the question.
        if len(set(values)) > 1:
            raise InputError(f"{option.opts[0]} is given twice, and it takes one value.")
        return values[0] if values else parameter.default

    default = (
        ""
        if parameter.default is None or "Default" in mark.help
        else f" Default: {parameter.default}."
    )
    return click.Option(
        names,
        type=get_args(kind) or kind,
        multiple=True,
        callback=only_value,
        metavar=mark.metavar,
        help=mark.help + default * bool(parameter.default),
    )
