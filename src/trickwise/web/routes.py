"""The questions that the API answers. Each route calls the library and adds nothing to it."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

import trickwise as tw
from trickwise.errors import check_count
from trickwise.formats.reader import decode_deals
from trickwise.odds.probability import answer, make_sampler
from trickwise.views.figures import odds_against, roughly
from trickwise.web import answers, questions
from trickwise.web.desk import Visiting
from trickwise.web.jobs import Json
from trickwise.web.questions import MOST_DEALS

router = APIRouter(prefix="/api", responses={"4XX": {"model": answers.Problem}})
RAW_BODY = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}


@router.post("/explain", response_model=answers.Explanation)
async def explain(body: questions.Explain, visit: Visiting) -> Response:
    """Read a seat's text back in English."""

    def work(_: tw.Progress) -> Json:
        try:
            return tw.explain(body.text, body.seat, types=body.types).to_dict()
        except tw.InputError as error:
            error.field = error.field or "text"
            raise

    return await visit.plain("typing", work)


@router.post("/rarity", include_in_schema=False)
async def rarity(body: questions.Hands, visit: Visiting) -> Response:
    """A setting's probability in words, with no more effort than suits each pause in typing."""

    def work(progress: tw.Progress) -> Json:
        setting = body.setting()
        where = setting._parts["Where"].english if "Where" in setting._parts else ""
        if setting._formula.solves:
            return {"where": where, "words": "How often this happens depends on solving."}
        odds = answer(setting, None, 0.6, make_sampler(None, None, None, progress, 0.3))
        chance = odds.fraction or roughly(odds.probability)
        words = "every deal" if chance == 1 else f"1 deal in {odds_against(chance)}"
        if odds.se is not None:
            words = (
                f"about {words} (an estimate, ± {odds.se / odds.probability:.1%} of itself, seed "
                f"{odds.seed})"
            )
        return {"where": where, "words": words}

    return await visit.plain("counting", work)


@router.post("/odds", response_model=answers.Chances)
async def odds(body: questions.Odds, visit: Visiting) -> Response:
    """The probability of a setting or an event, or the table of `rows` and `cols`."""

    def work(progress: tw.Progress) -> tw.Result:
        how: dict[str, Any] = {
            "seed": body.seed,
            "solver": visit.desk.solver(),
            "progress": progress,
        }
        if body.rows is None and body.cols is None:
            return tw.probability(body.setting(), body.event, **how)
        if body.rows is None or body.event is not None:
            raise tw.InputError("A table needs rows, and takes no event.", "rows")
        return tw.distribution(body.rows, body.cols, body.setting(), **how)

    return await visit.result("counting", work)


@router.post("/table", response_model=answers.Chances)
async def table(body: questions.StandardTable, visit: Visiting) -> Response:
    """A standard table."""
    return await visit.result(
        "counting", lambda _: tw.table(body.name, body.setting(), vacant=body.vacant)
    )


@router.post("/deal", response_model=answers.Deals)
async def deal(body: questions.Deal, visit: Visiting) -> Response:
    """Fair deals that match a setting."""

    def work(progress: tw.Progress) -> Json:
        solver = visit.desk.solver()
        return tw.deal(
            body.setting(), body.deals, seed=body.seed, solver=solver, progress=progress
        ).to_dict()

    return await visit.plain("solving", work)


def _dealing(body: questions.Dealt, visit: Visiting) -> Callable[[tw.Progress], tw.Run]:
    solver = visit.desk.solver()
    return lambda progress: tw.simulate(
        body.setting(), body.deals, seed=body.seed, solver=solver, progress=progress
    )


@router.post("/contracts", response_model=answers.Comparison)
async def contracts(body: questions.Contracts, visit: Visiting) -> Response:
    """Compare contracts."""

    def ask(run: tw.Run, progress: tw.Progress) -> tw.Result:
        return run.contracts(
            *body.contracts, vul=body.vul, side=body.side, why=body.why, progress=progress
        )

    return await visit.study(body.run, _dealing(body, visit), ask)


@router.post("/leads", response_model=answers.RankedLeads)
async def leads(body: questions.Leads, visit: Visiting) -> Response:
    """Rank the opening leads."""

    def ask(run: tw.Run, progress: tw.Progress) -> tw.Result:
        return run.leads(body.contract, vul=body.vul, side=body.side, progress=progress)

    return await visit.study(body.run, _dealing(body, visit), ask)


@router.post("/run", response_model=answers.Comparison)
async def run(body: questions.Trees, visit: Visiting) -> Response:
    """Compare the decision trees of a study."""
    study = body.study.study()

    def deal(progress: tw.Progress) -> tw.Run:
        check_count(study.deals, "deals", 1, MOST_DEALS)
        solver = visit.desk.solver()
        return tw.simulate(
            study.setting, study.deals, seed=study.seed, solver=solver, progress=progress
        )

    def ask(run: tw.Run, progress: tw.Progress) -> tw.Result:
        return run.compare(
            study.options,
            vul=study.vul,
            side=study.side,
            why=body.why,
            types=study.types,
            progress=progress,
        )

    return await visit.study(body.run, deal, ask)


@router.post("/decide", response_model=answers.Decision)
async def decide(body: questions.Decide, visit: Visiting) -> Response:
    """The lower call or the higher, over my range and hand by hand."""

    def work(progress: tw.Progress) -> tw.Result:
        check_count(body.hands * (body.deals + max(body.extra, 0)), "deals", 1, MOST_DEALS)
        options = {name: value for name, value in body if name not in questions.Hands.model_fields}
        return tw.decide(body.setting(), **options, solver=visit.desk.solver(), progress=progress)

    return await visit.result("solving", work)


@router.post("/lesson", response_model=answers.Advice)
async def lesson(body: questions.LessonHand, visit: Visiting) -> Response:
    """A built-in lesson's arithmetic for a hand."""

    def work(_: tw.Progress) -> tw.Result:
        lessons = {lesson.name: lesson for lesson in tw.lessons()}  # never a path on this machine
        if body.name not in lessons:
            raise tw.InputError(f"The lessons are {', '.join(lessons)}.", "name")
        return lessons[body.name].show(body.hand, body.vul)

    return await visit.result("typing", work)


@router.post("/solve", response_model=answers.Solution, openapi_extra=RAW_BODY)
async def solve(visit: Visiting, vul: str | None = None, dealer: str | None = None) -> Response:
    """The 20 results and par. The body is the deal, or the file itself."""
    data = await visit.request.body()

    def work(progress: tw.Progress) -> tw.Result:
        boards = decode_deals(data, "the text")
        check_count(len(boards), "deals", 1, MOST_DEALS)
        return tw.solve(
            boards, vul=vul, dealer=dealer, solver=visit.desk.solver(), progress=progress
        )

    return await visit.result("solving", work)


def _add_poker_route(name: str, question: type[questions.Body]) -> None:
    async def count(body: question, visit: Visiting) -> Response:  # type: ignore[valid-type]
        arguments = question.model_dump(body, exclude_none=True)
        return await visit.result("counting", lambda _: getattr(tw.poker, name)(**arguments))

    router.post(f"/poker/{name}", response_model=answers.Poker, name=f"poker_{name}")(count)


_POKER: dict[str, type[questions.Body]] = {
    "hands": questions.PokerHands,
    "ranksets": questions.RankSets,
    "flushes": questions.Flushes,
    "multisets": questions.Multisets,
    "suitsets": questions.SuitSets,
    "gin": questions.Gin,
}
for _name, _question in _POKER.items():
    _add_poker_route(_name, _question)
