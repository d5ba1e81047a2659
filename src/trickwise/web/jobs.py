"""Runs a request's work in a thread, for as long as its connection stays open.

Closing the connection is the one way to cancel, so a closed browser leaves nothing running. A
client
that accepts `application/x-ndjson` gets a line of progress now and then, and the answer last.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal

from fastapi import Request
from fastapi.responses import JSONResponse, Response, StreamingResponse

from trickwise.errors import Cancelled, InputError, ParseError, SolverError, collecting_warnings
from trickwise.progress import Progress
from trickwise.web.shelf import Gone

Json = dict[str, Any]
Work = Callable[[Progress], Json]
Lane = Literal["solving", "counting", "typing"]

STREAM = "application/x-ndjson"
# Each lane has its own threads, so that a long study never holds up a keystroke.
_THREADS: dict[Lane, int] = {"solving": 6, "counting": 2, "typing": 3}
_MOST_WAITING = 12  # in a lane, beyond those that are running


def failure(error: Exception) -> tuple[int, Json]:
    """The status and the body for anything that can go wrong."""
    match error:
        case Gone():
            return 410, {"error": str(error), "field": error.field}
        case ParseError():
            place = {"reason": error.reason, "text": error.text, "position": error.position}
            return 422, {"error": str(error), "field": error.field or "body"} | place
        case InputError():
            return 422, {"error": str(error), "field": error.field or "body"}
        case SolverError() | Cancelled():
            return 503, {"error": str(error) or "The work was stopped.", "field": None}
    logging.getLogger(__name__).error("A request failed", exc_info=error)
    return 500, {
        "error": "Trickwise has a fault. The server's terminal has the details.",
        "field": None,
    }


def respond(status: int, body: Json) -> Response:
    # ASCII, since a user's text may hold half of a surrogate pair.
    return Response(json.dumps(body, allow_nan=False), status, media_type="application/json")


def _outcome(work: Work, progress: Progress) -> tuple[int, Json]:
    try:
        with collecting_warnings() as warnings:
            progress.advance(0)
            return 200, work(progress) | {"warnings": warnings}
    except Exception as error:
        return failure(error)


class Jobs:
    def __init__(self) -> None:
        self._lanes = {lane: ThreadPoolExecutor(threads) for lane, threads in _THREADS.items()}
        self._open: dict[Lane, set[Progress]] = {lane: set() for lane in _THREADS}

    async def answer(self, request: Request, lane: Lane, work: Work) -> Response:
        if len(self._open[lane]) >= _THREADS[lane] + _MOST_WAITING:
            return JSONResponse(
                {"error": "The server is busy. Try again shortly.", "field": None}, 429
            )
        progress = Progress()
        self._open[lane].add(progress)
        job = asyncio.wrap_future(self._lanes[lane].submit(_outcome, work, progress))
        job.add_done_callback(lambda _: self._open[lane].discard(progress))
        try:
            # Quick work, which includes most mistakes, is answered plainly and with its status.
            while not (await asyncio.wait([job], timeout=0.15))[0]:
                if await request.is_disconnected():
                    progress.cancel()
                elif STREAM in request.headers.get("accept", ""):
                    return _Stream(_lines(job, progress), progress)
        except asyncio.CancelledError:
            progress.cancel()
            raise
        return respond(*job.result())

    def cancel_all(self) -> None:
        for progress in set().union(*self._open.values()):
            progress.cancel()


class _Stream(StreamingResponse):
    def __init__(self, lines: AsyncIterator[str], progress: Progress) -> None:
        super().__init__(lines, media_type=STREAM)
        self._progress = progress

    async def __call__(self, *connection: Any) -> None:
        try:
            await super().__call__(*connection)
        finally:
            self._progress.cancel()


async def _lines(job: "asyncio.Future[tuple[int, Json]]", progress: Progress) -> AsyncIterator[str]:
    while not job.done():
        state = {
            name: getattr(progress, name) for name in ("stage", "done", "total", "seconds_left")
        }
        yield json.dumps({"progress": state}) + "\n"
        await asyncio.wait([job], timeout=0.2)
    status, body = job.result()
    yield json.dumps(body if status == 200 else body | {"status": status}, allow_nan=False) + "\n"
