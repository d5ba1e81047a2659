"""A comparison as a report, a sheet and charts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from trickwise.cards.names import Side
from trickwise.formats.plain import DEAL_COLUMNS, deal_rows
from trickwise.simulation.playing import Played
from trickwise.simulation.statistics.means import IMPS, MATCHPOINTS
from trickwise.simulation.statistics.rivals import weight
from trickwise.simulation.wording import on_scale
from trickwise.studies.contracts import sentences
from trickwise.studies.contracts.contest import Contest, declares_only_some
from trickwise.studies.contracts.figures import Comparison
from trickwise.studies.contracts.tree_report import endings_tables, tree_chart, tree_table
from trickwise.studies.contracts.why import margin_of
from trickwise.studies.contracts.why_report import why_charts, why_table
from trickwise.views import charts
from trickwise.views.figures import counted, percent, percent_with_error, signed, with_error
from trickwise.views.report import Cell, Emphasis, Report, Table
from trickwise.views.sheet import Sheet, Value

_MOST_SHOWN = 12  # options in a head-to-head table
_ROWS_AT_ONCE = 10_000
_RARE = 0.002  # at the table nearly any number of tricks may be taken, and rarer ones are not shown


def answer(compared: Comparison) -> str:
    if compared.double_dummy:
        return sentences.table_verdict(compared.contest, compared.double_dummy.contest)
    return sentences.verdict(compared.contest)


def short_verdict(compared: Comparison) -> str:
    return sentences.in_a_line(compared.contest)


def too_few(compared: Comparison) -> dict[str, int]:
    """The option to raise, if that could settle which is best, or where the decision turns."""
    whole, why, could_settle = compared.contest, compared.why, compared.estimator.could_settle

    def can_be_called(contest: Contest) -> bool:
        margins, close = contest.tables[IMPS][contest.ranking(IMPS)[0]], contest.close_to_best()
        return bool(close) and all(could_settle(margins[one], compared.deals) for one in close)

    is_open = any(map(can_be_called, whole.cases.values() or [whole]))
    if why and why.turning and not why.turning[IMPS]:
        is_open |= any(could_settle(margin_of(row, IMPS), row.deals) for row in why.rows)
    return {"deals": compared.deals} if is_open else {}


def report(compared: Comparison) -> Report:
    contest = compared.contest
    tables = [_summary(contest, compared.scoring.side)]
    details = list(_head_to_head(contest)) if len(contest.options) > 1 else []
    if _has_a_blend(contest) and not contest.cases:  # with those, nobody chooses among them all
        details.insert(0, _against_mix(contest))
    if not contest.has_trees and _trick_counts(contest):
        details.append(_spread(contest))
    # With two options the headline has the margins, and these tables only repeat them.
    tables += [replace(table, detail=len(contest.options) == 2) for table in details]
    if contest.has_trees:
        tables.append(tree_table([option.tree for option in contest.options]))
    tables += endings_tables([option.tree for option in contest.options])
    if compared.why:
        tables.append(why_table(compared.why))
    return Report(compared.answer, compared.context, tables, compared.small_print())


def _has_a_blend(contest: Contest) -> bool:
    """Whether a best mix is more than one option, and those that must score as it does."""
    mixes = (
        {index for index, one in enumerate(contest.options) if weight(one, scale)}
        for scale in (IMPS, MATCHPOINTS)
    )
    return any(not mix <= set(contest.rivals.twins(min(mix))) for mix in mixes)


def _best_row(contest: Contest) -> dict[int, Emphasis]:
    has_a_best = len(contest.options) > 1 and not contest.cases
    return {contest.ranking(IMPS)[0]: "strong"} if has_a_best else {}


def _summary(contest: Contest, side: Side) -> Table:
    rows: list[list[Cell]] = []
    emphasis: dict[int, Emphasis] = {}
    best = _best_row(contest)
    for index, one in enumerate(contest.options):
        if index in best:
            emphasis[len(rows)] = "strong"
        score = with_error(one.score, one.score_se, 0)
        ours = _declaring(one.make, one.make_se, one.tricks, one.tricks_se)
        if one.their_make is None and not declares_only_some(one):
            rows.append([one.name, *ours, score])
            continue
        rows.append([one.name, "", "", score])
        if one.their_make is None:
            rows.append([f"  played on {counted(one.tree.played, 'deal')}", *ours, ""])
            continue
        theirs = _declaring(
            one.their_make, one.their_make_se, one.their_tricks, one.their_tricks_se
        )
        rows.append([f"  {side.title} declare {one.tree.played:,}", *ours, ""])
        rows.append([f"  {side.other.title} declare {one.tree.their_played:,}", *theirs, ""])
    return Table("summary", "", ["", "Makes", "Tricks", "Score"], rows, emphasis=emphasis)


def _declaring(
    make: float | None, make_error: float | None, tricks: float | None, tricks_error: float | None
) -> list[Cell]:
    if make is None or tricks is None:
        return ["", ""]
    return [percent_with_error(make, make_error), with_error(tricks, tricks_error, sign=False)]


def _against_mix(contest: Contest) -> Table:
    rows: list[list[Cell]] = [
        [
            one.name,
            with_error(one.imps_par, one.imps_par_se),
            percent(one.imps_mix, 0),
            percent_with_error(one.mp_par, one.mp_par_se),
            percent(one.mp_mix, 0),
        ]
        for one in contest.options
    ]
    columns = ["", "IMPs", "Weight", "Matchpoints", "Weight"]
    title, best = "Against the best mix", _best_row(contest)
    return Table("mix", title, columns, rows, emphasis=best, note=sentences.MIX_NOTE)


def _head_to_head(contest: Contest) -> Iterator[Table]:
    shown = sorted(contest.ranking(IMPS)[:_MOST_SHOWN])
    names = [contest.options[index].name for index in shown]
    part = f", the best {_MOST_SHOWN}" if len(shown) < len(contest.options) else ""
    for title, scale in (("IMPs", IMPS), ("Matchpoints", MATCHPOINTS)):
        margins = contest.tables[scale]
        rows: list[list[Cell]] = [
            [name, *(on_scale(margins[i][j], scale) if i != j else "·" for j in shown)]
            for name, i in zip(names, shown, strict=True)
        ]
        yield Table(scale.key, f"{title}, row against column{part}", ["", *names], rows)


def _trick_counts(contest: Contest) -> list[int]:
    least = _RARE if contest.rivals.prospects else 0
    seen = np.flatnonzero(np.max([option.spread for option in contest.options], axis=0) > least)
    return list(range(seen[0], seen[-1] + 1)) if len(seen) else []


def _spread(contest: Contest) -> Table:
    counts = _trick_counts(contest)
    rows = [
        [one.name, *(percent(one.spread[n]) if one.spread[n] else "" for n in counts)]
        for one in contest.options
        if one.tricks is not None
    ]
    is_partial = any(map(declares_only_some, contest.options))
    note = "A row leaves out any deals that were passed out, or that the other side declared."
    title, columns = "Spread of declarer's tricks", ["", *map(str, counts)]
    return Table("spread", title, columns, rows, note=note * is_partial)


def outcomes(contest: Contest, deal: int) -> list[list[str]]:
    """For each option on one deal: its name, its contract, the tricks and the score."""
    return [
        [
            one.plan.label,
            str(one.contracts[one.contract[deal]]),
            str(one.tricks[deal]) if one.tricks[deal] >= 0 else "",
            signed(int(one.scores[deal]), 0),
        ]
        for one in contest.played
    ]


def sheet(compared: Comparison) -> Sheet:
    double_dummy, table = compared.both_ways
    contest, columns = double_dummy.contest, list(DEAL_COLUMNS)
    for played in contest.played:
        parts = ["contract", "tricks", "score"] if played.plan.varies else ["tricks", "score"]
        columns += [f"{played.plan.label} {part}" for part in parts]
    at_table = table.contest.played if table else ()
    for played in at_table:
        columns += [f"{played.plan.label} {part} at table" for part in ("makes", "score")]
    return Sheet(columns, _deal_rows(contest, at_table))


def _deal_rows(contest: Contest, at_table: Sequence[Played]) -> Iterator[Sequence[Value]]:
    for first in range(0, len(contest.deals), _ROWS_AT_ONCE):
        some = slice(first, first + _ROWS_AT_ONCE)
        columns: list[list[Value]] = []
        for played in contest.played:
            if played.plan.varies:
                names = np.array(list(map(str, played.contracts)))
                columns.append(names[played.contract[some]].tolist())
            columns.append(np.array([*range(14), None])[played.tricks[some]].tolist())
            columns.append(played.scores[some].tolist())
        for played in at_table:
            columns += [played.made[some].tolist(), played.scores[some].round(1).tolist()]
        for deal, *results in zip(deal_rows(contest.deals[some]), *columns, strict=True):
            yield (*deal, *results)


def all_charts(compared: Comparison) -> dict[str, charts.Chart]:
    contest, vul = compared.contest, compared.conditions
    counts = _trick_counts(contest)
    series = [
        charts.Series(one.name, [100 * one.spread[tricks] for tricks in counts])
        for one in contest.options
    ]
    where = " at the table" * bool(compared.double_dummy)
    title = f"Declarer's tricks{where} on {len(contest.deals):,} deals"
    return {
        "spread": charts.bars(title, "Tricks", "% of deals", list(map(str, counts)), series),
        "ribbons": tree_chart(
            [one.tree for one in contest.options], f"Where the deals went, {vul}"
        ),
        **(why_charts(compared.why, vul) if compared.why else {}),
    }


def chart(compared: Comparison) -> charts.Chart:
    plain = "ribbons" if compared.contest.has_trees else "spread"
    return all_charts(compared)[compared.margin if compared.why else plain]
