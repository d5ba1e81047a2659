"""Leads broken down by a quantity, as a table and a chart."""

from trickwise.simulation.grouping import label_of
from trickwise.simulation.statistics.means import FEW_DEALS
from trickwise.studies.leads.figures import LeadResult, Leads, LeadsWhyRow
from trickwise.views import charts
from trickwise.views.figures import percent_with_error
from trickwise.views.report import Cell, Emphasis, Table

_MOST_SHOWN = 4


def _shown(why: tuple[LeadsWhyRow, ...], leads: tuple[LeadResult, ...]) -> list[str]:
    """The best lead of all, then those that are clearly best somewhere, and then the next best."""
    winners = [row.best for row in sorted(why, key=lambda row: -row.deals) if not row.close]
    return list(dict.fromkeys([leads[0].lead, *winners, *(one.lead for one in leads)]))[
        :_MOST_SHOWN
    ]


def _lead(row: LeadsWhyRow, name: str) -> LeadResult | None:
    return next((one for one in row.leads if one.lead == name), None)


def why_table(result: Leads) -> Table:
    why, quantity = result.why or (), result.why_quantity or ""
    names = _shown(why, result.leads)
    rows: list[list[Cell]] = []
    for row in why:
        found = (_lead(row, name) for name in names)
        rates = [percent_with_error(one.beats, one.beats_se) if one else "" for one in found]
        best = f"{row.best} ?" if row.close else row.best
        rows.append([label_of(row.value, row.up_to), best, f"{row.deals:,}", *rates])
    emphasis: dict[int, Emphasis] = {
        index: "faint" for index, row in enumerate(why) if row.deals < FEW_DEALS
    }
    return Table(
        "why",
        f"Why: how often the contract is beaten, by {quantity}",
        [quantity, "Best at IMPs", "Deals", *names],
        rows,
        labels=2,
        emphasis=emphasis,
        note="A ? marks a row in which another lead is within the noise of the best.",
    )


def why_chart(result: Leads) -> charts.Chart:
    why, quantity, series = result.why or (), result.why_quantity, []
    for name in _shown(why, result.leads):
        found = [_lead(row, name) for row in why]
        rates = [100 * one.beats if one else None for one in found]
        errors = [100 * one.beats_se if one and one.beats_se else None for one in found]
        series.append(charts.Series(name, rates, errors, [r.deals < FEW_DEALS for r in why]))
    where = " at the table" * bool(result.double_dummy)
    return charts.lines(
        f"How often the contract is beaten{where}, by {quantity}",
        f"{quantity}, and deals (hollow: under {FEW_DEALS})",
        "Beats it, %",
        [label_of(row.value, row.up_to) for row in why],
        [f"{row.deals:,}" for row in why],
        series,
    )
