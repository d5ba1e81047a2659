"""A system's frequencies, gaps and overlaps, as a result."""

from typing import TypedDict

from trickwise.auctions.coverage import SAMPLE, SEED, Coverage, Share, cover
from trickwise.auctions.system_file import load_system, source_of
from trickwise.cards.names import Seat
from trickwise.errors import blaming
from trickwise.facade import Facade, facade
from trickwise.files import FilePath
from trickwise.progress import Progress
from trickwise.views import charts
from trickwise.views.figures import chance, counted, fraction_text, percent_with_error
from trickwise.views.origin import Origin
from trickwise.views.report import Cell, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["SystemCoverage", "system_coverage"]

_OVERLAPS_SHOWN = 8


class ShareJson(TypedDict):
    probability: float
    exact: bool
    fraction: str | None
    se: float | None
    example: str | None


class CallShareJson(ShareJson):
    call: str
    meaning: str


class OverlapJson(ShareJson):
    calls: list[str]


class CoverageJson(TypedDict):
    system: str
    auction: str
    seat: str
    given: str
    calls: list[CallShareJson]
    uncovered: ShareJson
    doubly_covered: ShareJson
    overlaps: list[OverlapJson]


class SystemCoverage(Facade[Coverage], Result):
    """How often each call fits at one point, and the hands that no call fits or that two do."""

    def _origin(self) -> Origin:
        found = self._inner
        place = {"after": found.after, "dealer": found.auction.dealer.key}
        return Origin({"system": source_of(found.system), **place, "vul": found.vul.value})

    def _json(self) -> CoverageJson:
        found = self._inner
        return CoverageJson(
            system=found.system.name,
            auction=str(found.auction),
            seat=found.auction.turn.key,
            given=found.shown[found.auction.turn],
            calls=[
                {"call": call.name, "meaning": meaning.line, **_share_json(share)}
                for call, meaning, share in found.calls
            ],
            uncovered=_share_json(found.uncovered),
            doubly_covered=_share_json(found.doubly_covered),
            overlaps=[
                {"calls": [one.name, other.name], **_share_json(share)}
                for one, other, share in found.overlaps
            ],
        )

    def _report(self) -> Report:
        found, seat = self._inner, self._inner.auction.turn.title
        place = f"after {found.auction}" if found.auction.calls else "as dealer"
        shown = [f"{one.title}: {found.shown[one]}" for one in Seat if found.shown[one]]
        held = f"{seat}'s hands, given what has been shown:" if shown else "all hands."
        context = [f"{found.vul.english.capitalize()}. Shares are of {held}", *shown]
        calls = [(call.english, _cell(share), meaning.line) for call, meaning, share in found.calls]
        commonest = found.overlaps[:_OVERLAPS_SHOWN]
        more = len(found.overlaps) - len(commonest)
        rest = f"The JSON and the CSV have the other {counted(more, 'pair')}." if more else ""
        doubts = [
            (label, share.example or "", _cell(share))
            for label, share in (
                ("no call", found.uncovered),
                ("two or more calls", found.doubly_covered),
                *((f"{a.english} and {b.english}", share) for a, b, share in commonest),
            )
        ]
        shares = [found.uncovered, found.doubly_covered]
        shares += [row[2] for row in (*found.calls, *found.overlaps)]
        note = "Every figure is exact."
        if not all(share.is_exact for share in shares):
            note = f"A figure with ± is an estimate from {SAMPLE:,} deals with seed {SEED}."
        tables = [
            Table("calls", "", ("Call", "Share", "Meaning"), calls, 3),
            Table("doubts", "", ("Hands that fit", "Example", "Share"), doubts, 2, note=rest),
        ]
        headline = f"{found.system.name}: {seat}'s call {place}"
        if not calls:
            return Report(headline, ["It has no rule here, so natural inferences are used."])
        return Report(headline, context, tables, [note])

    def _sheet(self) -> Sheet:
        found = self._inner
        shares = [(call.name, share) for call, _, share in found.calls]
        shares += [("no call", found.uncovered), ("two or more calls", found.doubly_covered)]
        shares += [(f"{one.name} and {other.name}", share) for one, other, share in found.overlaps]
        rows = [(label, float(one.fraction), one.error, one.example) for label, one in shares]
        return Sheet(("call", "probability", "se", "example"), rows)

    def _chart(self) -> charts.Chart:
        shares = [(call.english, share) for call, _, share in self._inner.calls]
        shares.append(("no call", self._inner.uncovered))
        percents = [100 * float(share.fraction) for _, share in shares]
        errors = [share.error and 100 * share.error for _, share in shares]
        series = charts.Series("Hands", percents, errors if any(errors) else None)
        return charts.bars(self._report().headline, "", "%", [one for one, _ in shares], [series])


def _cell(share: Share) -> Cell:
    if share.is_exact:
        return chance(share.fraction)
    return percent_with_error(float(share.fraction), share.error)


def _share_json(share: Share) -> ShareJson:
    return ShareJson(
        probability=float(share.fraction),
        exact=share.is_exact,
        fraction=fraction_text(share.fraction) if share.is_exact else None,
        se=share.error,
        example=share.example,
    )


def system_coverage(
    system: FilePath = "standard", after: str = "", *, dealer: str = "north", vul: str = "none"
) -> SystemCoverage:
    """Check a system, by name or path, at the opening bid or `after` calls such as `1NT-2C`."""
    with blaming("system"):
        loaded = load_system(system)
    return facade(SystemCoverage, cover(loaded, after, dealer, vul, Progress()))
