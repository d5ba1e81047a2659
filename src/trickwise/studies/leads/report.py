"""Ranked leads or cards as a report, a sheet and a chart."""

from collections.abc import Iterator, Sequence

import numpy as np

from trickwise.cards.play import card_name
from trickwise.cards.scoring import scores_by_tricks
from trickwise.formats.plain import DEAL_COLUMNS, deal_rows
from trickwise.real_play.model import CERTAIN
from trickwise.simulation.statistics.means import FEW_DEALS, IMPS
from trickwise.simulation.statistics.rivals import against_mix
from trickwise.studies.leads.choices import NOT_AVAILABLE
from trickwise.studies.leads.figures import Leads, Ranking
from trickwise.studies.leads.sentences import answer, close_to_best
from trickwise.studies.leads.sentences import short_verdict as short_verdict
from trickwise.studies.leads.why_report import why_chart, why_table
from trickwise.views import charts
from trickwise.views.figures import percent, percent_with_error, with_error
from trickwise.views.report import Cell, Emphasis, Report, Table
from trickwise.views.sheet import Sheet, Value


def report(leads: Leads) -> Report:
    tables = [ranking_table(leads), *([why_table(leads)] if leads.why else [])]
    return Report(answer(leads), leads.context, tables, leads.small_print())


def too_few(leads: Leads) -> dict[str, int]:
    """The option to raise, if that could settle which is best."""
    margins = [against_mix(one, IMPS) for one in close_to_best(leads)]
    is_open = margins and all(leads.estimator.could_settle(one, leads.deals) for one in margins)
    return {"deals": leads.deals} if is_open else {}


def _standard(ranking: Ranking) -> str:
    """What each is scored against."""
    is_blend = any(0 < one.imps_mix < 0.999 or 0 < one.mp_mix < 0.999 for one in ranking.rows)
    return f"the best mix of {ranking.noun}s" if is_blend else f"the best {ranking.noun}"


def ranking_table(ranking: Ranking) -> Table:
    leads = ranking.rows
    columns: dict[str, list[Cell]] = {
        ranking.noun.title(): [one.lead for one in leads],
        "Available": [percent(one.available) for one in leads],
        "Beats it" if ranking.is_defence else "Makes it": list(map(ranking.success, leads)),
        "Declarer's tricks": [with_error(one.tricks, one.tricks_se, sign=False) for one in leads],
        "IMPs": [with_error(one.imps_par, one.imps_par_se) for one in leads],
        "Matchpoints": [percent_with_error(one.mp_par, one.mp_par_se) for one in leads],
    }
    note, line = f"IMPs and matchpoints are against {_standard(ranking)}.", None
    if all(lead.available == 1 for lead in leads):
        del columns["Available"]
        if any(lead.lead.endswith("x") for lead in ranking.ranked):
            note += " An x is the lowest of that suit's small cards, which vary from deal to deal."
    else:
        line = sum(lead.available == 1 for lead in leads)
        note += (
            " That is among the leads above the line, which every deal offered; the others "
            "are scored on the deals that offered them."
        )
    emphasis: dict[int, Emphasis] = {}
    for index, lead in enumerate(leads):
        if lead.available * ranking.deals < FEW_DEALS and not ranking.estimator.is_exact:
            emphasis[index] = "faint"
        elif lead.imps_mix:
            emphasis[index] = "strong"
    rows = list(zip(*columns.values(), strict=True))
    return Table("leads", "", list(columns), rows, emphasis=emphasis, line_before=line, note=note)


def sheet(leads: Leads) -> Sheet:
    double_dummy, table = leads.both_ways
    return ranking_sheet(table or double_dummy)


def ranking_sheet(ranking: Ranking) -> Sheet:
    choice = "lead" if ranking.noun == "lead" else "choice"
    more = [] if ranking.choices[0].at_least is None else ["beats at table", "score at table"]
    return Sheet(["deal", *DEAL_COLUMNS, choice, "card", "tricks", "score", *more], _rows(ranking))


def _rows(ranking: Ranking) -> Iterator[Sequence[Value]]:
    scoring, needed = ranking.scoring, ranking.played_in.tricks_needed
    scores = scores_by_tricks(ranking.played_in, scoring.vul, scoring.side)
    at_table = [
        np.zeros((ranking.deals, 0))
        if one.at_least is None
        else np.column_stack(
            [
                (CERTAIN - one.at_least[:, needed - 1]) / CERTAIN,
                one.prospects(scores).mean_scores.round(1),
            ]
        )
        for one in ranking.choices
    ]
    for index, deal in enumerate(deal_rows(ranking.array)):
        for choice, more in zip(ranking.choices, at_table, strict=True):
            if (card := int(choice.card[index])) != NOT_AVAILABLE:
                tricks = int(ranking.by_card[index, card])
                result: list[Value] = [card_name(card), tricks, int(scores[tricks])]
                yield index + 1, *deal, choice.name, *result, *more[index].tolist()


def chart(leads: Leads) -> charts.Chart:
    return why_chart(leads) if leads.why else ranking_chart(leads)


def all_charts(leads: Leads) -> dict[str, charts.Chart]:
    return {"main": ranking_chart(leads)} | ({"why": why_chart(leads)} if leads.why else {})


def ranking_chart(ranking: Ranking) -> charts.Chart:
    leads = ranking.rows
    series = charts.Series(
        "IMPs", [one.imps_par for one in leads], [one.imps_par_se for one in leads]
    )
    subject = f"{ranking.noun.title()}s {'against' if ranking.is_defence else 'in'}"
    title = f"{subject} {ranking.played_in}, {ranking.conditions}"
    return charts.bars(
        title, "", f"IMPs against {_standard(ranking)}", [one.lead for one in leads], [series]
    )
