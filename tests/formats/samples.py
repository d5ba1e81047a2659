"""One deal in each notation, and what a text is read as. Its par is +620 or +420."""

from pathlib import Path

import trickwise as tw

CASES = Path(__file__).with_name("cases")
N, E, S, W = "J652.A74..KT9642", "AT9873.KJ5.T82.8", "4.QT982.AKQ93.AJ", "KQ.63.J7654.Q753"
LINE = f"N:{N} {E} {S} {W}"
OTHER_LINE = f"N:{E} {S} {W} {N}"
MD = "md|3S4HQT982DAKQ93CAJ,SKQH63DJ7654CQ753,SJ652HA74DCKT9642,|"


def lines(text):
    return list(tw.Deals(array=tw.parse_deals(text).array, seed=None))


def stated(text):
    """Each board's number, dealer and vulnerability, with ? for one that is not given."""
    return [
        f"{one.label or '?'} {'?' if one.dealer is None else one.dealer.letter} "
        + (one.vul.value if one.vul else "?")
        for one in tw.parse_deals(text).boards
    ]
