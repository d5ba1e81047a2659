"""The lower call or the higher: over my whole range, and hand by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import hand_texts, points
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.setting import Setting, as_setting
from trickwise.dealing.dealer import MOST_DEALS, Dealer
from trickwise.errors import check_count
from trickwise.progress import Progress
from trickwise.solving.solver import Solver
from trickwise.studies.effort import StudyResult
from trickwise.studies.options import Option, read_options
from trickwise.studies.run import Run, simulate
from trickwise.studies.statistics import SCALES, Mean, as_fields, margins_of, mean
from trickwise.views import charts
from trickwise.views.figures import counted, percent_with_error, with_error
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.sheet import Sheet

__all__ = ["Decision", "HandResult", "Margin", "decide"]

MOST_HANDS = 10_000


@dataclass(frozen=True)
class Margin:
    """The higher call's margin over the lower."""

    imps: float
    imps_se: float | None
    mp: float
    mp_se: float | None
    close: bool  # too close to call at IMPs


def _with_verdict(margins: dict[str, Any], count: int) -> dict[str, Any]:
    return margins | {"close": Mean(margins["imps"], margins["imps_se"]).is_noise(count)}


@dataclass(frozen=True)
class HandResult(Margin):
    hand: str
    hcp: int
    deals: int


@dataclass(frozen=True, repr=False, eq=False)
class Decision(StudyResult):
    """`hands` has the best for the higher call first, and the first `line` of them want it."""

    low: str
    high: str
    me: str
    overall: Margin
    hands: tuple[HandResult, ...]

    @property
    def line(self) -> int:
        return sum(hand.imps > 0 for hand in self.hands)

    @property
    def answer(self) -> str:
        """The result in a sentence or two."""
        better, worse = (self.high, self.low) if self.overall.imps > 0 else (self.low, self.high)
        gain = (
            f"{with_error(abs(self.overall.imps), self.overall.imps_se)} IMPs a deal against "
            f"{worse}"
        )
        if self.overall.close:
            overall = (
                f"Over the whole range it is too close to call: {better} scores {gain}, which is "
                "within the noise."
            )
        else:
            overall = f"Over the whole range {better} is better: {gain}."
        return f"{overall} Hand by hand, {self.line} of {len(self.hands)} want {self.high}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "answer": self.answer,
            **self._effort(),
            "low": self.low,
            "high": self.high,
            "me": self.me,
            "overall": dict(vars(self.overall)),
            "hands": [dict(vars(hand)) for hand in self.hands],
            "line": self.line,
        }

    def _report(self) -> Report:
        def figures(margin: Margin) -> list[str]:
            return [
                with_error(margin.imps, margin.imps_se),
                percent_with_error(margin.mp, margin.mp_se),
            ]

        overall = Table(
            f"{self.high} against {self.low}, over the whole range",
            ["", "IMPs", "Matchpoints"],
            [[counted(len(self.hands), "hand"), *figures(self.overall)]],
            note=(
                "The mean of the hands' means, with its error taken across hands. Extra deals "
                "are left out of it."
            ),
        )
        rows = [
            [
                _with_symbols(hand.hand),
                str(hand.hcp),
                *figures(hand),
                f"{hand.deals:,}",
                (self.high if hand.imps > 0 else self.low) + " ?" * hand.close,
            ]
            for hand in self.hands
        ]
        emphasis: dict[int, Emphasis] = {
            i: "faint" for i, hand in enumerate(self.hands) if hand.close
        }
        by_hand = Table(
            "Hand by hand",
            [f"{Seat.parse(self.me).title}'s hand", "HCP", "IMPs", "Matchpoints", "Deals", "Call"],
            rows,
            emphasis=emphasis,
            line_before=self.line,
            note=(
                f"Hands above the heavy line want {self.high}. A ? marks one that is too close "
                "to call."
            ),
        )
        return Report(self.answer, self._context, [overall, by_hand], self._small_print())

    def _sheet(self) -> Sheet:
        columns = ["hand", "hcp", "deals", "imps", "imps_se", "mp", "mp_se", "close"]
        return Sheet(columns, [[getattr(hand, name) for name in columns] for hand in self.hands])

    def _chart(self) -> charts.Chart:
        series = charts.Series(
            "IMPs", [one.imps for one in self.hands], [one.imps_se for one in self.hands]
        )
        title = f"{self.high} against {self.low} for each hand, {Vul(self.vul).english}"
        return charts.bars(
            title, "", "IMPs a deal", [_with_symbols(one.hand) for one in self.hands], [series]
        )


def _with_symbols(hand: str) -> str:
    return "♠{} ♥{} ♦{} ♣{}".format(*(holding or "—" for holding in hand.split(".")))


def decide(
    setting: Setting | None,
    low: Option | str,
    high: Option | str,
    *,
    hands: int = 30,
    deals: int = 60,
    extra: int = 0,
    me: str = "south",
    vul: str = "none",
    side: str | None = None,
    seed: int | None = None,
    types: Mapping[str, str] | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Decision:
    """Compare two calls, each a contract or an option, for `hands` of my hands.

    Each hand is held fixed for `deals` deals, and for `extra` more if it is then too close to call.
    Scores are my side's by default.
    """
    setting, progress, solver = as_setting(setting), progress or Progress(), solver or Solver()
    check_count(hands, "hands", 1, MOST_HANDS)
    check_count(deals, "deals", 1, MOST_DEALS)
    check_count(extra, "extra", 0, MOST_DEALS)
    check_count(hands * (deals + extra), "deals", 1, MOST_DEALS)
    seat, read_hand = Seat.parse(me, "me"), setting._hand_reader(types or {})
    plans = read_options([low, high], read_hand)
    scoring = Vul.parse(vul), seat.side if side is None else Side.parse(side)

    # A hand is drawn given the whole setting, so it is as likely here as it is at the table.
    drawn = simulate(setting, hands, seed=seed, solver=solver, progress=progress)
    started, mine = drawn._start(), hand_texts(drawn._deals[:, seat])

    def differences(which: Sequence[int], count: int, stage: int) -> NDArray[np.int32]:
        """`(len(which), count)`: the higher call's score less the lower's."""
        progress.start("Dealing", len(which))
        dealt = []
        for index in which:
            dealer = Dealer(
                setting._and("Hand", read_hand(mine[index], seat)), drawn.seed or 0, (index, stage)
            )
            dealt.append(dealer.take(count, solver._source(progress), progress.aside()))
            progress.advance(1)
        lower, higher = Run(setting, np.concatenate(dealt), drawn.seed, solver)._play(
            plans, *scoring, progress
        )
        return (higher.scores - lower.scores).reshape(len(which), count)

    first = differences(range(hands), deals, 0)
    # Only the first deals count here. Which hands get more depends on how those deals fell.
    means = {scale: mean(convert(first).mean(axis=1)) for scale, convert in SCALES.items()}
    overall = Margin(**_with_verdict(as_fields(means), hands))
    by_hand = list(first)
    close = [i for i, one in enumerate(first) if _with_verdict(margins_of(one), deals)["close"]]
    if extra and close:
        for index, more in zip(close, differences(close, extra, 1), strict=True):
            by_hand[index] = np.concatenate([by_hand[index], more])

    results = [
        HandResult(
            **_with_verdict(margins_of(one), len(one)), hand=hand, hcp=int(hcp), deals=len(one)
        )
        for one, hand, hcp in zip(by_hand, mine, points(drawn._deals)[:, seat], strict=True)
    ]
    effort = drawn._effort(started, *scoring)
    effort["deals"] = sum(map(len, by_hand))
    return Decision(
        **effort,
        low=plans[0].label,
        high=plans[1].label,
        me=seat.letter,
        overall=overall,
        hands=tuple(sorted(results, key=lambda hand: -hand.imps)),
    )
