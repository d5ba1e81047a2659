"""A result's formatted tables and its charts, as the pages draw them."""

from dataclasses import replace

from trickwise.facade import inner
from trickwise.odds.distribution import Distribution, in_brief
from trickwise.records.writing import Json, to_json
from trickwise.studies.solution import sentences
from trickwise.studies.solution.result import Solution
from trickwise.views.report import Report
from trickwise.views.result import Result, views_of


def page_view(result: Result, seconds: float | None) -> Json:
    """`seconds` is for a result that does not say what it took."""
    if isinstance(result, Solution):  # its page draws each board itself
        solved = inner(result)
        report = Report(sentences.headline(solved), notes=sentences.small_print(solved))
        captions = [
            [sentences.board_title(one), sentences.par_sentence(one)] for one in solved.boards
        ]
        return to_json(report) | {"charts": {}, "captions": captions}
    views = views_of(result)
    report = views.report()
    if seconds is not None:
        report = replace(report, notes=[*report.notes, f"Took {seconds:.2f} s."])
    view = to_json(report) | {"charts": views.charts()}
    if isinstance(result, Distribution):
        view["brief_tables"] = to_json(views_of(in_brief(result)).report())["tables"]
    return view
