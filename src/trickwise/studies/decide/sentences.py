"""Which call is better, in words."""

from trickwise.simulation.statistics.means import IMPS, Mean
from trickwise.simulation.wording import at_the_table, double_dummy_view, too_close, winner
from trickwise.studies.decide.figures import Decision
from trickwise.views.figures import with_error


def short_verdict(decision: Decision) -> str:
    names, overall = [decision.in_english[one] for one in _in_order(decision)], decision.overall
    line = too_close(names) if overall.close else winner(names[0], overall.imps)
    return line if decision.is_one_hand else f"{line}, over the whole range"


def answer(decision: Decision) -> str:
    if not (other := decision.double_dummy):
        return _advice(decision) + decision.caution
    margin, calls = Mean(other.overall.imps, other.overall.imps_se), _in_order(other)
    second = double_dummy_view(*calls, margin, other.overall.close, calls == _in_order(decision))
    return f"{at_the_table(_advice(decision), ())} {second}"


def _in_order(decision: Decision) -> tuple[str, str]:
    """The better call first."""
    low, high = decision.low, decision.high
    return (high, low) if decision.sign * decision.overall.imps > 0 else (low, high)


def _advice(decision: Decision) -> str:
    if decision.is_one_hand:
        return f"{'On this deal' if decision.exact else 'With this hand'} {_verdict(decision)}."
    hands, line = decision.hands, decision.line
    high, low = (sum(not one.close for one in some) for some in (hands[:line], hands[line:]))
    close = len(hands) - high - low
    doubt = f"; {close} {'is' if close == 1 else 'are'} too close to call" if close else ""
    bid = f"{high or 'none'} of {len(hands)} want{'s' * (high < 2)} {decision.high}"
    stay = f"{low or 'none'} want{'s' * (low < 2)} {decision.low}"
    by_hand = f"Hand by hand, {bid}, and {stay}{doubt}."
    return f"Over the whole range {_verdict(decision)}. {by_hand}"


def _verdict(decision: Decision) -> str:
    overall, low, high = decision.overall, decision.low, decision.high
    if decision.exact and not overall.imps:
        return f"{low} and {high} are level at IMPs"
    better, worse = _in_order(decision)
    figure = with_error(decision.sign * abs(overall.imps), overall.imps_se)
    whose = "" if decision.sign > 0 else f" for {decision.scoring.side.title}"
    gain = f"{figure} IMPs{'' if decision.exact else ' a deal'}{whose} against {worse}"
    if overall.close:
        is_model = decision.estimator.is_within_the_model(Mean(overall.imps, None), IMPS)
        doubt = "the model's own error" if is_model else "the noise"
        return f"it is too close to call: {better} scores {gain}, which is within {doubt}"
    return f"{better} is better: {gain}"
