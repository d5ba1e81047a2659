"""A decision as a report, a sheet and a chart."""

from typing import cast

from trickwise.simulation.statistics.means import Mean
from trickwise.studies.decide.figures import Decision, Margin
from trickwise.studies.decide.sentences import answer
from trickwise.studies.decide.sentences import short_verdict as short_verdict
from trickwise.views import charts
from trickwise.views.figures import counted, percent_with_error, with_error
from trickwise.views.report import Cell, Emphasis, Report, Table
from trickwise.views.sheet import Sheet


def report(decision: Decision) -> Report:
    tables = (
        [_overall(decision)] if decision.is_one_hand else [_overall(decision), _by_hand(decision)]
    )
    return Report(answer(decision), decision.context, tables, decision.small_print())


def too_few(decision: Decision) -> dict[str, int]:
    """The option to raise, if that could settle the whole range, or else some hands."""

    def is_open(margin: Margin, samples: int) -> bool:
        return decision.estimator.could_settle(Mean(margin.imps, margin.imps_se), samples)

    hands, deals, extra = (cast(int, decision.asked[one]) for one in ("hands", "deals", "extra"))
    if not decision.is_one_hand and is_open(decision.overall, hands):
        return {"hands": hands}
    if not any(is_open(one, one.deals) for one in decision.hands):
        return {}
    return {"deals": deals} if decision.is_one_hand else {"extra": max(extra, deals)}


def _figures(margin: Margin) -> list[Cell]:
    return [with_error(margin.imps, margin.imps_se), percent_with_error(margin.mp, margin.mp_se)]


def _overall(decision: Decision) -> Table:
    if decision.is_one_hand:
        rows = [[_with_symbols(decision.hands[0].hand), *_figures(decision.overall)]]
        title = f"{decision.high} against {decision.low}"
        return Table("overall", title, ["", "IMPs", "Matchpoints"], rows)
    return Table(
        "overall",
        f"{decision.high} against {decision.low}, over the whole range",
        ["", "IMPs", "Matchpoints"],
        [[counted(len(decision.hands), "hand"), *_figures(decision.overall)]],
        note="The mean of the hands' means, with its error taken across hands. Extra deals are "
        "left out of it.",
    )


def _by_hand(decision: Decision) -> Table:
    rows: list[list[Cell]] = []
    emphasis: dict[int, Emphasis] = {}
    varies, each = len({one.deals for one in decision.hands}) > 1, decision.hands[0].deals
    for index, hand in enumerate(decision.hands):
        call = decision.high if index < decision.line else decision.low
        if hand.close:
            call, emphasis[index] = f"{call} ?", "faint"
        deals = [f"{hand.deals:,}"] * varies
        rows.append([_with_symbols(hand.hand), str(hand.hcp), *_figures(hand), *deals, call])
    return Table(
        "hands",
        "Hand by hand" + f", on {counted(each, 'deal')} each" * (not varies),
        [
            f"{decision.seat.title}'s hand",
            "HCP",
            "IMPs",
            "Matchpoints",
            *["Deals"] * varies,
            "Call",
        ],
        rows,
        emphasis=emphasis,
        line_before=decision.line,
        note=f"Hands above the heavy line lean to {decision.high}. A ? marks one that is too close "
        "to call.",
    )


def sheet(decision: Decision) -> Sheet:
    columns = ["hand", "hcp", "deals", "imps", "imps_se", "mp", "mp_se", "close"]
    double_dummy, table = decision.both_ways
    more, at_table = (
        columns[2:] if table else [],
        {one.hand: one for one in (table or decision).hands},
    )
    rows = [
        [getattr(one, name) for name in columns]
        + [getattr(at_table[one.hand], name) for name in more]
        for one in double_dummy.hands
    ]
    return Sheet([*columns, *(f"{name} at table" for name in more)], rows)


def chart(decision: Decision) -> charts.Chart:
    hands, vul = decision.hands, decision.conditions
    series = charts.Series("IMPs", [one.imps for one in hands], [one.imps_se for one in hands])
    title = f"{decision.high} against {decision.low} for each hand, {vul}"
    return charts.bars(
        title, "", "IMPs a deal", [_with_symbols(one.hand) for one in hands], [series]
    )


def _with_symbols(hand: str) -> str:
    return "♠{} ♥{} ♦{} ♣{}".format(*(holding or "—" for holding in hand.split(".")))
