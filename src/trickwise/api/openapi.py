"""The API described in OpenAPI, from the questions' fields and their answers' types."""

import inspect
from types import SimpleNamespace
from typing import Annotated, Any, TypedDict, get_type_hints

import trickwise as tw
from trickwise.api import lookups
from trickwise.api.failures import ProblemJson
from trickwise.questions.question import Question, Simulation
from trickwise.questions.registry import QUESTIONS
from trickwise.records.members import Member, alternatives, members
from trickwise.records.schema import Schemas
from trickwise.records.writing import Json
from trickwise.views.origin import OriginJson
from trickwise.views.result import Result, json_type

STREAM = "application/x-ndjson"


class StageJson(TypedDict):
    stage: str
    done: int
    total: int
    seconds_left: float | None


class ProgressJson(TypedDict):
    progress: StageJson


class _Added(TypedDict):
    """What a session adds to an answer."""

    warnings: list[str]
    id: Annotated[str, "For /api/results/{id}/csv."]
    run: Annotated[str, "Send it back to ask about the same deals."]


_KEPT_RUN = Member("run", str | None, ("Use the deals of an earlier answer.",), required=False)


def openapi() -> Json:
    schemas = Schemas()
    problem = {"description": "A refusal.", "content": _as_json(schemas.of(ProblemJson))}

    def operation(described: object, answer: Json, **request: object) -> Json:
        responses = {"200": {"description": "The answer.", "content": answer}}
        responses |= {"4XX": problem, "5XX": problem}
        return {"description": inspect.getdoc(described), **request, "responses": responses}

    paths = {
        f"/api/{route}": {
            "post": operation(kind, _answer(kind, schemas), **_request(kind, schemas))
        }
        for route, kind in QUESTIONS.items()
    }
    paths["/api/catalogue"] = {
        "get": operation(lookups.catalogue, _as_json(schemas.of(lookups.CatalogueJson)))
    }
    kept = [{"name": "id", "in": "path", "required": True, "schema": schemas.of(str)}]
    for ending, media_type in (("csv", "text/csv"), ("pbn", "application/octet-stream")):
        route = f"results/{{id}}/{ending}"
        download = operation(lookups.LOOKUPS[route], {media_type: {}}, parameters=kept)
        paths[f"/api/{route}"] = {"get": download}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Trickwise", "version": tw.__version__},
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
        added, origin = ["warnings"], {}
        if Result in answer.__mro__:
            added += ["id", "run"] if issubclass(kind, Simulation) else ["id"]
            answer, origin = json_type(answer), members(OriginJson)
        more = origin | {key: members(_Added)[key] for key in added}
        forms.append(schemas.extended(answer, more, "Answer"))
    lines = [*forms, schemas.of(ProgressJson), schemas.of(ProblemJson)]
    plain = forms[0] if len(forms) == 1 else {"anyOf": forms}
    return _as_json(plain) | {STREAM: {"schema": {"anyOf": lines}}}


def _return_type(kind: type[Question]) -> Any:
    function = kind.work_out if issubclass(kind, Simulation) else kind.answer
    # Alone, since the types of its parameters may be imported only for the type checker.
    alone = SimpleNamespace(__annotations__={"return": function.__annotations__["return"]})
    return get_type_hints(alone, function.__globals__)["return"]
