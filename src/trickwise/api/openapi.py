"""The API described in OpenAPI, from the questions' fields and their answers' types."""

import inspect
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated, Any, TypedDict

from trickwise.api import lookups
from trickwise.api.catalogue import Catalogue
from trickwise.api.failures import Problem
from trickwise.questions.question import Question, Simulation
from trickwise.questions.registry import routes
from trickwise.records.members import Member, alternatives, members, resolved
from trickwise.records.schema import Schemas
from trickwise.records.writing import Json
from trickwise.release import RELEASE
from trickwise.views.result import Result

STREAM = "application/x-ndjson"


class Stage(TypedDict):
    stage: str
    done: int
    total: int
    seconds_left: float | None


class ProgressLine(TypedDict):
    progress: Stage


class _Added(TypedDict):
    """What a session adds to an answer."""

    id: Annotated[str, "For /api/results/{id}/csv."]
    run: Annotated[str, "Send it back to ask about the same deals."]


_KEPT_RUN = Member("run", str | None, ("Use the deals of an earlier answer.",), required=False)


def openapi() -> Json:
    schemas = Schemas()
    problem = {"description": "A refusal.", "content": _as_json(schemas.of(Problem))}

    def operation(described: object, answer: Json, **request: object) -> Json:
        responses = {"200": {"description": "The answer.", "content": answer}}
        responses |= {"4XX": problem, "5XX": problem}
        return {"description": inspect.getdoc(described), **request, "responses": responses}

    paths = {
        f"/api/{route}": {
            "post": operation(kind, _answer(kind, schemas), **_request(kind, schemas))
        }
        for route, kind in routes().items()
    }
    paths["/api/catalogue"] = {"get": operation(lookups.catalogue, _as_json(schemas.of(Catalogue)))}
    kept = [{"name": "id", "in": "path", "required": True, "schema": schemas.of(str)}]
    for ending, media_type in (("csv", "text/csv"), ("pbn", "application/octet-stream")):
        route = f"results/{{id}}/{ending}"
        download = operation(lookups.LOOKUPS[route], {media_type: {}}, parameters=kept)
        paths[f"/api/{route}"] = {"get": download}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Trickwise", "version": RELEASE},
        "paths": paths,
        "components": {"schemas": schemas.components},
    }


def _as_json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _request(kind: type[Question], schemas: Schemas) -> Json:
    if kind.upload is None:
        more = {"run": _KEPT_RUN} if issubclass(kind, Simulation) else {}
        content = _as_json(schemas.extended(kind, more, "Request"))
        return {"requestBody": {"required": True, "content": content}}
    query = [
        {"name": name, "in": "query", "schema": schemas.of_member(member)}
        for name, member in members(kind).items()
        if name != kind.upload
    ]
    content = {"text/plain": {"schema": schemas.of(str)}}
    return {"parameters": query, "requestBody": {"required": True, "content": content}}


def _answer(kind: type[Question], schemas: Schemas) -> Json:
    forms = []
    for answer in alternatives(_return_type(kind)):
        added = ["id"] * issubclass(answer, Result) + ["run"] * issubclass(kind, Simulation)
        forms.append(
            schemas.extended(answer, {key: members(_Added)[key] for key in added}, "Answer")
        )
    lines = [*forms, schemas.of(ProgressLine), schemas.of(Problem)]
    plain = forms[0] if len(forms) == 1 else {"anyOf": forms}
    return _as_json(plain) | {STREAM: {"schema": {"anyOf": lines}}}


def _return_type(kind: type[Question]) -> Any:
    function = kind.work_out if issubclass(kind, Simulation) else kind.answer
    # The question's own module names its answer only for the type checker, so look in its folder.
    folder, names = import_module("..", kind.__module__), dict[str, Any]()
    for module in iter_modules(folder.__path__, f"{folder.__name__}."):
        names |= vars(import_module(module.name))
    return resolved(function.__annotations__["return"], names)
