"""Which call is better, in words."""

from trickwise.studies.decision.weighing import Weighed
from trickwise.views.figures import with_error


def answer(weighed: Weighed) -> str:
    return _advice(weighed) + weighed.caution


def _advice(weighed: Weighed) -> str:
    if weighed.is_one_hand:
        return (
            f"{'On this deal' if weighed.basis.is_exact else 'With this hand'} {_verdict(weighed)}."
        )
    hands, high = weighed.hands, weighed.high
    close = sum(hand.close for hand in hands)
    doubt = f"; {close} {'is' if close == 1 else 'are'} too close to call" if close else ""
    by_hand = f"Hand by hand, {weighed.line} of {len(hands)} want {high}{doubt}."
    return f"Over the whole range {_verdict(weighed)}. {by_hand}"


def _verdict(weighed: Weighed) -> str:
    overall, low, high = weighed.overall, weighed.low, weighed.high
    if weighed.basis.is_exact and not overall.imps:
        return f"{low} and {high} are level at IMPs"
    better, worse = (high, low) if weighed.sign * overall.imps > 0 else (low, high)
    figure = with_error(weighed.sign * abs(overall.imps), overall.imps_se)
    whose = "" if weighed.sign > 0 else f" for {weighed.basis.scoring.side.title}"
    gain = f"{figure} IMPs{'' if weighed.basis.is_exact else ' a deal'}{whose} against {worse}"
    if overall.close:
        return f"it is too close to call: {better} scores {gain}, which is within the noise"
    return f"{better} is better: {gain}"
