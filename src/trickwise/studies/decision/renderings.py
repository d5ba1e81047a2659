"""A decision as a report, a sheet and a chart."""

from trickwise.studies.decision import sentences
from trickwise.studies.decision.weighing import Margin, Weighed
from trickwise.views import charts
from trickwise.views.figures import counted, percent_with_error, with_error
from trickwise.views.report import Cell, Emphasis, Report, Table
from trickwise.views.sheet import Sheet


def report(weighed: Weighed) -> Report:
    basis = weighed.basis
    tables = [_overall(weighed)] if weighed.is_one_hand else [_overall(weighed), _by_hand(weighed)]
    return Report(sentences.answer(weighed), basis.context, tables, basis.small_print())


def _figures(margin: Margin) -> list[Cell]:
    return [with_error(margin.imps, margin.imps_se), percent_with_error(margin.mp, margin.mp_se)]


def _overall(weighed: Weighed) -> Table:
    if weighed.is_one_hand:
        rows = [[_with_symbols(weighed.hands[0].hand), *_figures(weighed.overall)]]
        title = f"{weighed.high} against {weighed.low}"
        return Table("overall", title, ["", "IMPs", "Matchpoints"], rows)
    return Table(
        "overall",
        f"{weighed.high} against {weighed.low}, over the whole range",
        ["", "IMPs", "Matchpoints"],
        [[counted(len(weighed.hands), "hand"), *_figures(weighed.overall)]],
        note="The mean of the hands' means, with its error taken across hands. Extra deals are "
        "left out of it.",
    )


def _by_hand(weighed: Weighed) -> Table:
    rows: list[list[Cell]] = []
    emphasis: dict[int, Emphasis] = {}
    for index, hand in enumerate(weighed.hands):
        call = weighed.high if index < weighed.line else weighed.low
        if hand.close:
            call, emphasis[index] = f"{call} ?", "faint"
        rows.append(
            [_with_symbols(hand.hand), str(hand.hcp), *_figures(hand), f"{hand.deals:,}", call]
        )
    return Table(
        "hands",
        "Hand by hand",
        [f"{weighed.me.title}'s hand", "HCP", "IMPs", "Matchpoints", "Deals", "Call"],
        rows,
        emphasis=emphasis,
        line_before=weighed.line,
        note=f"Hands above the heavy line want {weighed.high}. A ? marks one that is too close to "
        "call.",
    )


def sheet(weighed: Weighed) -> Sheet:
    columns = ["hand", "hcp", "deals", "imps", "imps_se", "mp", "mp_se", "close"]
    return Sheet(columns, [[getattr(hand, name) for name in columns] for hand in weighed.hands])


def chart(weighed: Weighed) -> charts.Chart:
    hands, vul = weighed.hands, weighed.basis.scoring.vul.english
    series = charts.Series("IMPs", [one.imps for one in hands], [one.imps_se for one in hands])
    title = f"{weighed.high} against {weighed.low} for each hand, {vul}"
    return charts.bars(
        title, "", "IMPs a deal", [_with_symbols(one.hand) for one in hands], [series]
    )


def _with_symbols(hand: str) -> str:
    return "♠{} ♥{} ♦{} ♣{}".format(*(holding or "—" for holding in hand.split(".")))
