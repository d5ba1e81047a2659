"""Turns of phrase that the studies share."""

from collections.abc import Sequence

from trickwise.cards.names import Seat
from trickwise.simulation.statistics.means import IMPS, Estimator, Mean, Scale
from trickwise.views.figures import percent_with_error, with_error
from trickwise.views.report import Cell

_MOST_LISTED = 6
_DECLARERS = [f" by {seat.title}" for seat in Seat]
_AMOUNTS = {
    0.1: "a tenth of an IMP",
    0.25: "a quarter of an IMP",
    0.5: "half an IMP",
    0.75: "three quarters of an IMP",
    1: "an IMP",
    1.5: "an IMP and a half",
} | {imps: f"{imps} IMPs" for imps in range(2, 25)}


def winner(name: str, imps: float) -> str:
    return f"{name}, by about {_AMOUNTS[min(_AMOUNTS, key=lambda one: abs(one - abs(imps)))]}"


def too_close(names: Sequence[str]) -> str:
    """A declarer whom all share is named once."""
    by = next((one for one in _DECLARERS if all(name.endswith(one) for name in names)), "")
    names = [name.removesuffix(by) for name in names]
    shown = names if len(names) < 4 else [*names[:2], f"{len(names) - 2} others"]
    return f"Too close to call: {listed(shown, 'or')}{by}"


def on_scale(margin: Mean, scale: Scale) -> Cell:
    return with_error(*margin) if scale is IMPS else percent_with_error(*margin)


def noise_clause(margin: Mean, deals: int, scale: Scale, estimator: Estimator) -> str:
    if estimator.is_within_the_model(margin, scale):
        return ", which is within the model's own error"
    return ", which is within the noise" if estimator.is_close(margin, deals, scale) else ""


def at_the_table(verdict: str, names: Sequence[str]) -> str:
    """`names` are those of the options, which keep their capitals."""
    first = (
        verdict[0] if verdict.startswith(tuple(f"{one} " for one in names)) else verdict[0].lower()
    )
    return f"At the table, {first}{verdict[1:]}"


def double_dummy_view(best: str, second: str, margin: Mean, is_close: bool, agrees: bool) -> str:
    """The sentence that follows a verdict at the table. It `agrees` if that has the same best."""
    if not margin.value:
        return f"Double dummy, {best} and {second} are level."
    lead = (
        f"{best} leads {second} by {with_error(abs(margin.value), margin.error, sign=False)} IMPs"
    )
    if is_close:
        return f"Double dummy it is too close to call: {lead}."
    return f"Double dummy, {lead}." if agrees else f"Double dummy disagrees: {lead}."


def listed(names: Sequence[str], joint: str = "and") -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} others"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else names[0]
