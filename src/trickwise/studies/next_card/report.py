"""Ranked cards, shown as leads are."""

from trickwise.studies.leads.report import ranking_chart as chart
from trickwise.studies.leads.report import ranking_sheet as sheet
from trickwise.studies.leads.report import ranking_table
from trickwise.studies.leads.sentences import short_verdict, verdict
from trickwise.studies.next_card.figures import Cards
from trickwise.views.report import Report

__all__ = ["answer", "chart", "report", "sheet"]

_INFERENCES = {
    True: "Restricted choice applies: a hidden hand that played one of two or more touching "
    "honours (ten or higher) is taken to have chosen among them at random.",
    False: "Restricted choice is switched off: a hidden hand's choice among touching honours is "
    "taken to say nothing.",
}
_KNOWN = (
    "The hidden hands hold the cards that they played, and none of a suit once they showed out."
)
_LEAD = "They come as often as experts would make that opening lead with them."
_LATER = {
    False: "Declarer chooses each later card from what has been seen, for the contract first, and "
    "the defenders see everything. A better plan may exist, so a figure may be too low.",
    True: "All later play is double dummy, so these are not the chances at the table: every guess "
    "is right.",
}


def answer(cards: Cards) -> str:
    if cards.double_dummy and not cards.exact:
        words = verdict(cards)
        return f"Double dummy: {words[0].lower()}{words[1:]}"
    return verdict(cards, cards.plan or "")


def report(cards: Cards) -> Report:
    inferred = [_KNOWN, *[_LEAD] * cards.lead_inference, "Nothing else is inferred from the play."]
    notes = [_LATER[cards.double_dummy], " ".join(inferred), _INFERENCES[cards.restricted_choice]]
    is_open = len(cards.ranked) > 1 and not cards.exact
    line = short_verdict(cards) + ", double dummy" * cards.double_dummy if is_open else ""
    tables = [ranking_table(cards)]
    return Report(answer(cards), cards.context, tables, notes + cards.small_print(), line)
