"""Puts the routes, the pages and the guard together."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import trickwise as tw
from trickwise.web import documents, routes
from trickwise.web.desk import Desk
from trickwise.web.guard import Guard
from trickwise.web.jobs import failure, respond
from trickwise.web.shelf import Gone


def create_app(solver: tw.Solver, names: Collection[str] = ()) -> FastAPI:
    # FastAPI's own documentation pages are off, because they load scripts from another host.
    app = FastAPI(title="Trickwise", version=tw.__version__, docs_url=None, redoc_url=None)
    app.state.desk = Desk(solver)
    app.include_router(routes.router)
    app.include_router(documents.router)
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guard, names=names)
    for kind in (tw.InputError, Gone, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return respond(
            error.status_code,
            {"error": error.detail, "field": "body" if error.status_code == 400 else None},
        )
    if not isinstance(error, RequestValidationError):
        return respond(*failure(error))
    first = error.errors()[0]
    place = () if first["type"] == "json_invalid" else first["loc"][1:]
    field = ".".join(map(str, place)) or "body"
    if first["type"] == "less_than_equal":
        message = f"'{field}' is over the limit of {first['ctx']['le']:,} for the web app."
    else:
        message = f"'{field}': {first['msg']}."
    return respond(422, {"error": message, "field": field})
