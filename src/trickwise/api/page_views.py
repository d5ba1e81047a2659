"""A result's formatted tables and its charts, as the pages draw them."""

import re
from dataclasses import replace

from trickwise.facade import inner
from trickwise.odds.distribution import Distribution, in_brief
from trickwise.records.writing import Json, to_json
from trickwise.studies.review import renderings as review_tables
from trickwise.studies.review import sentences as review_words
from trickwise.studies.review.boards import ReviewedFile
from trickwise.studies.review.result import Review
from trickwise.studies.solution import sentences
from trickwise.studies.solution.result import Solution
from trickwise.views.report import Report
from trickwise.views.result import Result, views_of

_PLAY = re.compile(r'(?i)pc(?:\||%7C)|\[Play "[NESW]|&p=[shdc]')


def page_view(result: Result, seconds: float | None) -> Json:
    """`seconds` is for a result that does not say what it took."""
    if isinstance(result, Solution):  # its page draws each board itself
        solved = inner(result)
        report = Report(sentences.headline(solved), notes=sentences.small_print(solved))
        captions = [
            [sentences.board_title(one), sentences.par_sentence(one)] for one in solved.boards
        ]
        has_play = _PLAY.search(solved.source.text) is not None
        return to_json(report) | {"charts": {}, "captions": captions, "has_play": has_play}
    if isinstance(result, Review):  # and so does this one's
        return _review_view(inner(result))
    views = views_of(result)
    report = views.report()
    if seconds is not None:
        report = replace(report, notes=[*report.notes, f"Took {seconds:.2f} s."])
    view = to_json(report) | {"charts": views.charts()}
    if isinstance(result, Distribution):
        view["brief_tables"] = to_json(views_of(in_brief(result)).report())["tables"]
    return view


def _review_view(reviewed: ReviewedFile) -> Json:
    boards = reviewed.boards
    tables = [review_tables.boards_table(boards), review_tables.players_table(boards)]
    report = Report(
        review_words.headline(reviewed),
        tables=[table for table in tables if len(boards) > 1 and table.rows],
        notes=review_words.small_print(reviewed),
    )
    captions = [
        [sentences.board_title(solved), review_words.board_summary(board)]
        for solved, board in zip(reviewed.solved.boards, boards, strict=True)
    ]
    return to_json(report) | {"charts": {}, "captions": captions}
