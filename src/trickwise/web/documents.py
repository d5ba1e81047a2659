"""Routes that hand over what is already known: downloads, single deals, lists and study files."""

from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response

import trickwise as tw
from trickwise.cards.deals import deal_lines, points
from trickwise.conditions.reference import language
from trickwise.files import check_size, decode, plain_line_ends
from trickwise.solving.engines import available_engines
from trickwise.web import answers, questions
from trickwise.web.desk import Visiting
from trickwise.web.jobs import Json
from trickwise.web.routes import RAW_BODY

router = APIRouter(responses={"4XX": {"model": answers.Problem}})


@router.get("/api/results/{id}/csv", response_class=Response)
def result_csv(id: str, visit: Visiting) -> Response:
    """The rows of a kept result. Nothing is solved."""
    result = visit.desk.results.get(id, tw.Result, "id")  # type: ignore[type-abstract]
    return Response(result.to_csv().encode(errors="replace"), media_type="text/csv; charset=utf-8")


@router.get("/api/results/{id}/pbn", response_class=Response)
def result_pbn(id: str, visit: Visiting) -> Response:
    """The boards of a kept answer from /api/solve, with their results as tags."""
    solution = visit.desk.results.get(id, tw.Solution, "id")
    return Response(
        solution.to_pbn().encode(solution._encoding), media_type="application/octet-stream"
    )


@router.get("/api/results/{id}/deals/{number}", include_in_schema=False)
def result_deal(id: str, number: int, visit: Visiting) -> Json:
    comparison = visit.desk.results.get(id, tw.Comparison, "id")
    if not 1 <= number <= comparison.deals:
        raise tw.InputError(f"The deals run from 1 to {comparison.deals}.", "number")
    deal = comparison._deals[number - 1 : number]
    outcomes = [played.outcome(number - 1) for played in comparison._played]
    return {"deal": deal_lines(deal)[0], "hcp": points(deal)[0].tolist(), "outcomes": outcomes}


@router.get("/api/catalogue")
def catalogue() -> Json:
    """The version, the engines, the standard tables, the lessons and the language."""
    return {
        "version": tw.__version__,
        "engines": available_engines(),
        "tables": tw.table_names(),
        "lessons": [lesson._summary() for lesson in tw.lessons()],
        "language": [asdict(section) for section in language()],
    }


@router.post("/api/study/parse", openapi_extra=RAW_BODY, include_in_schema=False)
async def parse_study(visit: Visiting) -> Response:
    data = await visit.request.body()

    def work(_: tw.Progress) -> Json:
        check_size(len(data), "study file", 1)
        return {"study": tw.Study._draft(plain_line_ends(decode(data)[0])).to_dict()}

    return await visit.plain("typing", work)


@router.post("/api/study/text", include_in_schema=False)
async def study_text(body: questions.StudyFile, visit: Visiting) -> Response:
    return await visit.plain("typing", lambda _: {"text": body.study().to_toml()})


@router.get("/plotly.min.js", include_in_schema=False)
def plotly() -> Response:
    """From Plotly's own wheel, so that no page fetches anything from another host."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return FileResponse(
        Path(spec.origin).parent / "package_data" / "plotly.min.js", media_type="text/javascript"
    )
