"""A breakdown as a table and as charts."""

from trickwise.simulation.grouping import label_of
from trickwise.simulation.statistics.means import FEW_DEALS, IMPS, SCALES, Mean
from trickwise.simulation.wording import on_scale
from trickwise.studies.contracts.sentences import where_it_turns
from trickwise.studies.contracts.why import Why, margin_of
from trickwise.views import charts
from trickwise.views.figures import with_error
from trickwise.views.report import Cell, Emphasis, Table


def why_table(why: Why) -> Table:
    scales = list(SCALES.values()) if len(why.names) == 2 else []
    rows: list[list[Cell]] = [
        [
            label_of(row.value, row.up_to),
            f"{row.deals:,}",
            *(with_error(*score, 0) for score in zip(row.scores, row.scores_se, strict=True)),
            *(on_scale(margin_of(row, scale), scale) for scale in scales),
        ]
        for row in why.rows
    ]
    emphasis: dict[int, Emphasis] = {
        index: "faint" for index, row in enumerate(why.rows) if row.deals < FEW_DEALS
    }
    columns, note = [why.quantity, "Deals", *why.names], ""
    if scales:
        columns += ["IMPs", "Matchpoints"]
        turns = " ".join(where_it_turns(why, scale) for scale in scales)
        note = f"Margins are {why.names[0]} over {why.names[1]}. {turns}".strip()
    title = f"Why: mean scores by {why.quantity}"
    return Table("why", title, columns, rows, emphasis=emphasis, note=note)


def why_charts(why: Why, vul: str) -> dict[str, charts.Chart]:
    """Of the scores, and with two options of their margin on each scale."""
    scores = [
        [Mean(row.scores[option], row.scores_se[option]) for row in why.rows]
        for option in range(len(why.names))
    ]
    every = {"score": _chart(why, f"Mean score by {why.quantity}, {vul}", "Mean score", scores)}
    for key, scale in SCALES.items() if len(why.names) == 2 else ():
        margins = [margin_of(row, scale) for row in why.rows]
        name, unit = ("IMPs a deal", "") if scale is IMPS else ("Matchpoints", ", %")
        title = f"{name} by {why.quantity}, {vul}\n{where_it_turns(why, scale)}"
        both = [margins, list(map(scale.mirrored, margins))]
        every[key] = _chart(why, title, name + unit, both, 100 if unit else 1)
    return every


def _chart(
    why: Why, title: str, axis: str, by_option: list[list[Mean]], factor: int = 1
) -> charts.Chart:
    hollow = [row.deals < FEW_DEALS for row in why.rows]
    series = [
        charts.Series(
            name,
            [factor * one.value for one in means],
            [None if one.error is None else factor * one.error for one in means],
            hollow,
        )
        for name, means in zip(why.names, by_option, strict=True)
    ]
    return charts.lines(
        title,
        f"{why.quantity}, and deals (hollow: under {FEW_DEALS})",
        axis,
        [label_of(row.value, row.up_to) for row in why.rows],
        [f"{row.deals:,}" for row in why.rows],
        series,
    )
