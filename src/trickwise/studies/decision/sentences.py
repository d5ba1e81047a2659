"""Which call is better, in words."""

from trickwise.studies.decision.weighing import Weighed
from trickwise.views.figures import with_error


def answer(weighed: Weighed) -> str:
    overall, low, high = weighed.overall, weighed.low, weighed.high
    better, worse = (high, low) if overall.imps > 0 else (low, high)
    gain = f"{with_error(abs(overall.imps), overall.imps_se)} IMPs a deal against {worse}"
    if overall.close:
        verdict = f"it is too close to call: {better} scores {gain}, which is within the noise"
    else:
        verdict = f"{better} is better: {gain}"
    by_hand = f"Hand by hand, {weighed.line} of {len(weighed.hands)} want {high}."
    return f"Over the whole range {verdict}. {by_hand}"
