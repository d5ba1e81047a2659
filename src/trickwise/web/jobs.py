"""Runs a request's work in a thread, for as long as its connection stays open.

Closing the connection is the one way to cancel, so a closed browser leaves nothing running. A
client that accepts `application/x-ndjson` gets lines of progress, and the answer last.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from trickwise.api.dispatch import Job
from trickwise.api.failures import failure
from trickwise.api.lookups import Download, encoded
from trickwise.api.openapi import STREAM, ProgressLine, Stage
from trickwise.progress import Progress
from trickwise.questions.question import Pace

Outcome = tuple[int, Mapping[str, object] | Download]  # with its status

# Each pace has its own threads, so that a long study never holds up a keystroke.
_THREADS: dict[Pace, int] = {"solving": 6, "counting": 2, "typing": 3}
_MOST_WAITING = 12  # at each pace, beyond those that are running


def respond(status: int, body: Mapping[str, object] | Download) -> Response:
    sent = encoded(body)
    return Response(sent.content, status, media_type=sent.media_type)


def _outcome(job: Job, progress: Progress) -> Outcome:
    try:
        return 200, job.run(progress)
    except Exception as error:
        return failure(error)


class Jobs:
    def __init__(self) -> None:
        self._threads = {pace: ThreadPoolExecutor(count) for pace, count in _THREADS.items()}
        self._open: dict[Pace, set[Progress]] = {pace: set() for pace in _THREADS}

    async def answer(self, request: Request, job: Job) -> Response:
        open_jobs, progress = self._open[job.pace], Progress()
        if len(open_jobs) >= _THREADS[job.pace] + _MOST_WAITING:
            return respond(429, {"error": "The server is busy. Try again shortly.", "field": None})
        open_jobs.add(progress)
        outcome = asyncio.wrap_future(self._threads[job.pace].submit(_outcome, job, progress))
        outcome.add_done_callback(lambda _: open_jobs.discard(progress))
        may_stream = request.method == "POST" and STREAM in request.headers.get("accept", "")
        try:
            # Quick work, which includes most mistakes, is answered plainly and with its status.
            while not (await asyncio.wait([outcome], timeout=0.15))[0]:
                if await request.is_disconnected():
                    progress.cancel()
                elif may_stream:
                    return _Stream(_lines(outcome, progress), progress)
        except asyncio.CancelledError:
            progress.cancel()
            raise
        return respond(*outcome.result())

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


async def _lines(outcome: "asyncio.Future[Outcome]", now: Progress) -> AsyncIterator[str]:
    while not outcome.done():
        stage = Stage(
            stage=now.stage, done=now.done, total=now.total, seconds_left=now.seconds_left
        )
        yield json.dumps(ProgressLine(progress=stage)) + "\n"
        await asyncio.wait([outcome], timeout=0.2)
    status, body = outcome.result()
    assert not isinstance(body, Download)
    yield json.dumps(body if status == 200 else {**body, "status": status}, allow_nan=False) + "\n"
