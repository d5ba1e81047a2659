"""A result's formatted tables and its charts, as the pages draw them."""

import re
from dataclasses import replace

from trickwise.boards.review import report as review_tables
from trickwise.boards.review import sentences as review_words
from trickwise.boards.review.figures import Review
from trickwise.boards.solve import sentences
from trickwise.boards.solve.figures import Solution
from trickwise.odds.distribution import Distribution, in_brief
from trickwise.records.writing import Json, to_json
from trickwise.views.report import LONGER, Report, Table
from trickwise.views.result import Result

_PLAY = re.compile(r'(?i)pc(?:\||%7C)|\[Play "[NESW]|&p=[shdc]')


def page_view(result: Result, seconds: float | None, most_deals: int) -> Json:
    """`seconds` is for a result that does not say what it took."""
    if isinstance(result, Solution):  # its page draws each board itself
        report = Report(sentences.headline(result), notes=sentences.small_print(result))
        captions = [
            [sentences.board_title(one), sentences.par_sentence(one)] for one in result.boards
        ]
        has_play = _PLAY.search(result.source.text) is not None
        return to_json(report) | {"charts": {}, "captions": captions, "has_play": has_play}
    if isinstance(result, Review):  # and so does this one's
        return _review_view(result)
    report = result.report()
    if seconds is not None:
        report = replace(report, notes=[*report.notes, f"Took {seconds:.2f} s."])
    view = to_json(report) | {"charts": result.all_charts()}
    if report.more:  # the page has the seed
        fits = LONGER * getattr(result, "deals", 0) <= most_deals
        view["more"] = {k: str(v) for k, v in report.more.items() if k != "seed"} if fits else None
    if isinstance(result, Distribution):
        view["brief_tables"] = to_json(in_brief(result).report())["tables"]
    return view


def _for_a_phone(boards: Table) -> Table:
    """Each board's own card has its par and its claim."""
    kept = [place for place, name in enumerate(boards.columns) if name not in ("Par", "Claim")]
    rows = [[row[place] for place in kept] for row in boards.rows]
    return replace(boards, columns=[boards.columns[place] for place in kept], rows=rows)


def _review_view(reviewed: Review) -> Json:
    boards = reviewed.boards
    tables = [review_tables.boards_table(boards), review_tables.players_table(boards)]
    tables[0] = _for_a_phone(tables[0])
    report = Report(
        reviewed.answer,
        tables=[table for table in tables if len(boards) > 1 and table.rows],
        notes=review_words.small_print(reviewed),
    )
    captions = [
        [sentences.board_title(solved), review_words.board_summary(board)]
        for solved, board in zip(reviewed.solution.boards, boards, strict=True)
    ]
    return to_json(report) | {"charts": {}, "captions": captions}
