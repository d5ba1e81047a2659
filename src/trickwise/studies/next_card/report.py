"""Ranked cards, shown as leads are."""

from trickwise.studies.leads.report import ranking_chart as chart
from trickwise.studies.leads.report import ranking_sheet as sheet
from trickwise.studies.leads.report import ranking_table
from trickwise.studies.leads.sentences import verdict as answer
from trickwise.studies.next_card.figures import Cards
from trickwise.views.report import Report

__all__ = ["answer", "chart", "report", "sheet"]

_INFERENCES = {
    True: "Restricted choice applies: a hidden hand that played one of two or more touching "
    "honours (ten or higher) is taken to have chosen among them at random.",
    False: "Restricted choice is switched off: a hidden hand's choice among touching honours is "
    "taken to say nothing.",
}
_METHOD = (
    "The hidden hands hold the cards that they played, and no more of a suit that they showed out "
    "of. Nothing else is inferred from the play, and all later play is double dummy."
)


def report(cards: Cards) -> Report:
    notes = [_INFERENCES[cards.restricted_choice], _METHOD, *cards.small_print()]
    return Report(answer(cards), cards.context, [ranking_table(cards)], notes)
