"""Puts the API, the pages and the guard together."""

import mimetypes
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from trickwise.api.dispatch import prepare
from trickwise.api.failures import failure
from trickwise.api.lookups import LOOKUPS
from trickwise.api.openapi import openapi
from trickwise.api.page_questions import PAGE_QUESTIONS
from trickwise.api.session import Session
from trickwise.errors import InputError
from trickwise.questions.registry import routes as question_routes
from trickwise.web.guard import Guard
from trickwise.web.jobs import Jobs, respond

# On Windows, Python takes these from the registry, where any program may have changed them.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(session: Session, jobs: Jobs, names: Collection[str] = ()) -> Starlette:
    async def answer(request: Request) -> Response:
        route = f"{request.scope['path']}?{request.url.query}"
        return await jobs.answer(request, prepare(route, await request.body(), session))

    described = cache(openapi)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = [
        *(
            Route(f"/api/{path}", answer, methods=["POST"])
            for path in question_routes() | PAGE_QUESTIONS
        ),
        *(Route(f"/api/{path}", answer) for path in LOOKUPS),
        Route("/openapi.json", lambda _: JSONResponse(described())),
        Route("/plotly.min.js", _plotly),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, names=names)],
        exception_handlers={InputError: _refuse, HTTPException: _refuse},
    )


def _plotly(_: Request) -> Response:
    """From Plotly's own wheel, so that no page fetches anything from another host."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "package_data" / "plotly.min.js"
    return FileResponse(path, media_type="text/javascript")


def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return respond(error.status_code, {"error": error.detail, "field": None})
    return respond(*failure(error))
