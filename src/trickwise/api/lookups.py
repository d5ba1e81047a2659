"""Routes that hand over what is already known: downloads, single deals and lists."""

import io
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from trickwise.api.session import Session
from trickwise.cards.deals import deal_lines, points
from trickwise.errors import InputError
from trickwise.records.writing import Json
from trickwise.views.result import Result


@dataclass(frozen=True)
class Download:
    content: bytes
    media_type: str


def encoded(body: Mapping[str, object] | Download) -> Download:
    """Any answer, ready to send."""
    if isinstance(body, Download):
        return body
    # ASCII, since a user's text may hold half of a surrogate pair.
    return Download(json.dumps(body, allow_nan=False).encode(), "application/json")


def catalogue(session: Session) -> Json:
    """The version, the engines, the standard tables, the lessons and the language."""
    from trickwise.api.catalogue import whole_catalogue

    return whole_catalogue().to_dict()


def result_csv(session: Session, id: str) -> Download:
    """The rows of a kept result. Nothing is solved."""
    result = session.results.get(id, Result, "id")
    return Download(result.to_csv().encode(errors="replace"), "text/csv; charset=utf-8")


def result_spreadsheet(session: Session, id: str) -> Download:
    result = session.results.get(id, Result, "id")
    result.sheet().write_for_spreadsheets(text := io.StringIO())
    # With a byte-order mark, spreadsheets read the suit symbols correctly.
    return Download(text.getvalue().encode("utf-8-sig", "replace"), "text/csv; charset=utf-8")


def result_pbn(session: Session, id: str) -> Download:
    """The boards of a kept answer from /api/solve, with their results as tags."""
    from trickwise.boards.solve.figures import Solution

    solved = session.results.get(id, Solution, "id")
    return Download(solved.to_pbn().encode(solved.encoding), "application/octet-stream")


def result_deal(session: Session, id: str, number: str) -> Json:
    from trickwise.studies.contracts.figures import Comparison
    from trickwise.studies.contracts.report import outcomes

    contest = session.results.get(id, Comparison, "id").contest
    index = int(number) - 1 if number.isdecimal() and len(number) < 10 else -1
    if not 0 <= index < len(contest.deals):
        raise InputError(f"The deals run from 1 to {len(contest.deals)}.", "number")
    deal = contest.deals[index : index + 1]
    hcp = points(deal)[0].tolist()
    return {"deal": deal_lines(deal)[0], "hcp": hcp, "outcomes": outcomes(contest, index)}


LOOKUPS: dict[str, Callable[..., Json | Download]] = {
    "catalogue": catalogue,
    "results/{id}/csv": result_csv,
    "results/{id}/spreadsheet": result_spreadsheet,
    "results/{id}/pbn": result_pbn,
    "results/{id}/deals/{number}": result_deal,
}
