"""Ranked leads or cards as a report, a sheet and a chart."""

from collections.abc import Iterator, Sequence

from trickwise.cards.play import card_name
from trickwise.cards.scoring import scores_by_tricks
from trickwise.formats.plain import DEAL_COLUMNS, deal_rows
from trickwise.studies.leads import sentences
from trickwise.studies.leads.choices import NOT_AVAILABLE
from trickwise.studies.leads.ranking import Ranking
from trickwise.studies.leads.why_renderings import why_table
from trickwise.studies.statistics.means import FEW_DEALS
from trickwise.views import charts
from trickwise.views.figures import percent, percent_with_error, with_error
from trickwise.views.report import Cell, Emphasis, Report, Table
from trickwise.views.sheet import Sheet, Value


def report(ranking: Ranking) -> Report:
    basis = ranking.basis
    tables = [_table(ranking), *([why_table(ranking.why, ranking.leads)] if ranking.why else [])]
    return Report(sentences.answer(ranking), basis.context, tables, basis.small_print())


def _table(ranking: Ranking) -> Table:
    leads = ranking.leads
    columns: dict[str, list[Cell]] = {
        ranking.noun.title(): [one.lead for one in leads],
        "Available": [percent(one.available) for one in leads],
        "Beats it" if ranking.is_defence else "Makes it": list(map(ranking.success, leads)),
        "Declarer's tricks": [with_error(one.tricks, one.tricks_se, sign=False) for one in leads],
        "IMPs": [with_error(one.imps_par, one.imps_par_se) for one in leads],
        "Matchpoints": [percent_with_error(one.mp_par, one.mp_par_se) for one in leads],
    }
    note, line = f"IMPs and matchpoints are against the best mix of {ranking.noun}s.", None
    if all(lead.available == 1 for lead in leads):
        del columns["Available"]
        if any(lead.lead.endswith("x") for lead in leads):
            note += " An x is the lowest of that suit's small cards, which vary from deal to deal."
    else:
        line = sum(lead.available == 1 for lead in leads)
        note += (
            " The mix uses only the leads above the line, which every deal offered; the others "
            "are scored on the deals that offered them."
        )
    emphasis: dict[int, Emphasis] = {}
    for index, lead in enumerate(leads):
        if lead.available * ranking.basis.deals < FEW_DEALS and not ranking.basis.is_exact:
            emphasis[index] = "faint"
        elif lead.imps_mix:
            emphasis[index] = "strong"
    rows = list(zip(*columns.values(), strict=True))
    return Table("leads", "", list(columns), rows, emphasis=emphasis, line_before=line, note=note)


def sheet(ranking: Ranking) -> Sheet:
    choice = "lead" if ranking.noun == "lead" else "choice"
    return Sheet(["deal", *DEAL_COLUMNS, choice, "card", "tricks", "score"], _rows(ranking))


def _rows(ranking: Ranking) -> Iterator[Sequence[Value]]:
    scoring = ranking.basis.scoring
    scores = scores_by_tricks(ranking.contract, scoring.vul, scoring.side).tolist()
    for index, deal in enumerate(deal_rows(ranking.deals)):
        for choice in ranking.choices:
            if (card := int(choice.card[index])) != NOT_AVAILABLE:
                tricks = int(ranking.by_card[index, card])
                yield index + 1, *deal, choice.name, card_name(card), tricks, scores[tricks]


def chart(ranking: Ranking) -> charts.Chart:
    leads = ranking.leads
    series = charts.Series(
        "IMPs", [one.imps_par for one in leads], [one.imps_par_se for one in leads]
    )
    subject = f"{ranking.noun.title()}s {'against' if ranking.is_defence else 'in'}"
    title = f"{subject} {ranking.contract}, {ranking.basis.scoring.vul.english}"
    return charts.bars(
        title, "", "IMPs against the best mix", [one.lead for one in leads], [series]
    )
