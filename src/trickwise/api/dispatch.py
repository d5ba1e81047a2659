"""Finds what a route names, reads its body, and answers it."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from urllib.parse import parse_qsl

from trickwise.api.lookups import LOOKUPS, Download
from trickwise.api.page_questions import PAGE_QUESTIONS
from trickwise.api.session import Asking, Session
from trickwise.errors import InputError, suggestion
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.question import Pace, Question, Simulation
from trickwise.questions.registry import QUESTIONS, question_class
from trickwise.records.members import members
from trickwise.records.reading import read_record
from trickwise.records.writing import Json
from trickwise.solving.solver import Solver

Body = Mapping[str, object] | bytes | str | None  # JSON data, or its text, or a file to upload


@dataclass(frozen=True)
class Job:
    pace: Pace
    run: Callable[[Progress], Json | Download]
    has_dealt: Callable[[], bool] = lambda: False  # if so, another run keeps the deals


def dispatch(
    route: str, body: Body = None, progress: Progress | None = None, session: Session | None = None
) -> Json | Download:
    """Answer a route such as "contracts" or "solve?vul=ns". `failures.failure` turns whatever it
    raises into a status and a body. A caller with a solver of its own hands in its `session`."""
    return prepare(route, body, session or _default_session()).run(progress or Progress())


def prepare(route: str, body: Body, session: Session) -> Job:
    """As `dispatch`, for a caller that chooses where to run the work by its pace."""
    path, _, query = route.lstrip("/").removeprefix("api/").partition("?")
    for pattern, look_up in LOOKUPS.items():
        if match := re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", pattern), path):
            found = partial(look_up, session, **match.groupdict())
            return Job("counting" if match.groups() else "typing", partial(_at_once, found))
    kind = PAGE_QUESTIONS.get(path) or (question_class(path) if path in QUESTIONS else None)
    if kind is None or not kind.has_route:
        raise InputError(f"There is no route {path[:60]!r}.{suggestion(path, QUESTIONS)}", "route")
    options = dict(parse_qsl(query))
    data = _fields(kind, body, options)
    run = data.pop("run", None) if issubclass(kind, Simulation) else None
    question = read_record(kind, data)
    key, with_view = None if run is None else str(run), options.get("view") == "true"
    asking = Asking(session, question, key, options.get("shorter"), with_view)
    return Job(question.pace, asking.answer, asking.has_dealt)


def _at_once(look_up: Callable[[], Json | Download], _: Progress) -> Json | Download:
    return look_up()


def _fields(kind: type[Question], body: Body, options: Mapping[str, str]) -> Json:
    if kind.upload and not isinstance(body, Mapping):
        content = body.encode(errors="replace") if isinstance(body, str) else body or b""
        given = {name: text for name, text in options.items() if name in members(kind)}
        return {**given, kind.upload: File("the text", content)}
    try:
        data = json.loads(body or "{}") if isinstance(body, bytes | str | None) else body
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request is not valid JSON: {error}.", "body") from None
    if not isinstance(data, Mapping):
        raise InputError("The request should be a JSON object.", "body")
    return dict(data)


@cache
def _default_session() -> Session:
    return Session(Solver())
