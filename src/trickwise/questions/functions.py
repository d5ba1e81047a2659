"""Makes a Python function from a question, as `cli/parameters.py` makes a command."""

import inspect
import os
import textwrap
from collections.abc import Callable, Collection, Iterable, Mapping
from inspect import Parameter
from types import NoneType
from typing import Any, TypeVar

from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.question import Question, ask_of
from trickwise.records.members import Member, alternatives, members
from trickwise.solving.solver import solver_or_default

Asked = TypeVar("Asked", bound=Question)


def function_for(kind: type[Question], call: str, **fixed: object) -> Callable[..., Any]:
    """`call`, such as "deal(setting, deals)", has its name and its positional arguments."""

    def ask(solver: Any = None, progress: Progress | None = None, **arguments: Any) -> Any:
        question = question_from(kind, arguments | fixed)
        return question.ask(solver_or_default(solver), progress or Progress())

    return with_signature(ask, kind, call, fixed)


def with_signature(
    work: Callable[..., Any], kind: type[Question], call: str, left_out: Collection[str] = ()
) -> Callable[..., Any]:
    """A function that takes the question's fields, and hands `work` those given, by keyword."""
    name, _, leading = call.rstrip(")").partition("(")
    taken = {key: one for key, one in _arguments(kind).items() if one.name not in left_out}
    defaults = {key: _default(one) for key, one in taken.items()}
    more = ["setting"] * hasattr(kind, "setting") + ["solver", "progress"]
    defaults |= dict.fromkeys(one for one in more if one not in left_out)
    positional: list[Parameter] = []
    for word in reversed(leading.replace(",", "").split()):
        default = defaults.pop(word.lstrip("*"), Parameter.empty)
        if word.startswith("*"):
            positional.insert(0, Parameter(word[1:], Parameter.VAR_POSITIONAL))
            continue
        if any(one.default is one.empty for one in positional):
            default = Parameter.empty
        positional.insert(0, Parameter(word, Parameter.POSITIONAL_OR_KEYWORD, default=default))
    by_keyword = (Parameter(k, Parameter.KEYWORD_ONLY, default=v) for k, v in defaults.items())
    signature = inspect.Signature([*positional, *by_keyword])

    def function(*args: Any, **kwargs: Any) -> Any:
        try:
            given = signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{name}(): {error}") from None
        return work(**given.arguments)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = "\n".join([inspect.getdoc(kind) or "", "", *_help(taken)])
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


def question_from(kind: type[Asked], arguments: Mapping[str, Any]) -> Asked:
    """As with a null in a request, None takes the default."""
    fields = dict(arguments)
    for key, member in _arguments(kind).items():
        if key in arguments:
            value = fields.pop(key)
            if value is not None or member.required or NoneType in alternatives(member.kind):
                fields[member.name] = _value(member, value)
    return kind(**fields)


def _arguments(kind: type[Question]) -> dict[str, Member]:
    """A switch such as `no_cache` is `cache=False`."""
    return {
        ask_of(member).in_python or name.removeprefix("no_"): member
        for name, member in members(kind).items()
    }


def _default(member: Member) -> Any:
    if member.required:
        return Parameter.empty
    return member.name.startswith("no_") or member.default


def _value(member: Member, value: Any) -> Any:
    if member.name.startswith("no_"):
        return not value
    if list[File] in alternatives(member.kind):
        is_one = (
            isinstance(value, str) or hasattr(value, "array") or not isinstance(value, Iterable)
        )
        return list(map(_file, [value] if is_one else value))
    if File not in alternatives(member.kind) or (value is None and not member.required):
        return value
    # Where the command takes the deals themselves as words, a text is the deals and not a path.
    is_content = ask_of(member).words and isinstance(value, str)
    return File("the text", b"", value) if is_content else _file(value)


def _file(value: object) -> File:
    if isinstance(value, str | os.PathLike):
        return File(os.fspath(value), held=None if isinstance(value, str) else value)
    return value if isinstance(value, File) else File("the argument", b"", value)


def _help(arguments: Mapping[str, Member]) -> Iterable[str]:
    for name, member in arguments.items():
        if words := ask_of(member).help:
            switch = "If False: " * member.name.startswith("no_")
            yield textwrap.fill(f"{name}: {switch}{words}", 92, subsequent_indent="    ")
