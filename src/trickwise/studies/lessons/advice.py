"""A lesson's arithmetic for one hand."""

from dataclasses import dataclass
from typing import TypedDict

from trickwise.cards.names import Seat, Vul
from trickwise.studies.hindsight import caution
from trickwise.studies.lessons.model import VULNERABILITIES, Figures, Fit, HeldOut
from trickwise.studies.options import filled
from trickwise.studies.statistics.means import Mean
from trickwise.studies.study_file import seat_texts
from trickwise.views import charts
from trickwise.views.figures import signed, with_error
from trickwise.views.origin import Origin
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["Advice"]


@dataclass(frozen=True)
class Working:
    base: float
    terms: tuple[dict[str, float], ...]  # for each suit, the terms that its holding has

    @property
    def suits(self) -> tuple[float, ...]:
        return tuple(round(sum(terms.values()), 2) + 0.0 for terms in self.terms)

    @property
    def total(self) -> float:
        return round(self.base + sum(self.suits), 2) + 0.0


def accuracy(fit: Fit) -> list[str]:
    definition = fit.definition
    lines = [
        f"Double-dummy estimates, fitted on {definition.deals:,} deals with seed {definition.seed}."
    ]
    if fit.vulnerable.hand_error is not None:
        lines.append("± is the typical miss against direct studies of hands that it had not seen.")
    for name in VULNERABILITIES:
        tested: HeldOut = getattr(fit, name).held_out
        gain = Mean(tested.gain, tested.gain_se)
        is_shown = gain.value > 0 and not gain.is_noise(definition.deals)
        lines.append(
            f"On {definition.held_out or 0:,} other deals, {name.replace('_', ' ')}: following it "
            f"gained {with_error(*gain, 3)} IMPs a deal over points alone"
            f"{'' if is_shown else ', so it is not shown to be any better'}."
        )
    return lines


class AdviceJson(TypedDict):
    answer: str
    call: str | None
    hcp: int
    vul: str
    base: float
    suits: tuple[float, ...]
    total: float
    se: float | None
    lesson: str
    deals: int
    seed: int | None


@dataclass(frozen=True, repr=False, eq=False)
class Advice(Result):
    """The IMPs that the higher call gains: `base` for the point count, and `suits` for ♠ ♥ ♦ ♣."""

    base: float
    suits: tuple[float, ...]
    total: float
    hcp: int
    vul: str
    _holdings: tuple[str, ...]
    _fit: Fit
    _workings: tuple[Working, ...]  # not vulnerable, and vulnerable

    @property
    def _column(self) -> int:
        return int(Vul(self.vul).covers(Seat.parse(self._fit.definition.me).side))

    @property
    def se(self) -> float | None:
        """How far a typical hand's total lies from what a large study of that hand would give.
        A lesson of version 1 has not measured that."""
        figures: Figures = getattr(self._fit, VULNERABILITIES[self._column])
        return figures.hand_error

    @property
    def call(self) -> str | None:
        if self.se is None:
            return None
        return self._fit.definition.high if self.total > 0 else self._fit.definition.low

    @property
    def answer(self) -> str:
        definition, state = self._fit.definition, VULNERABILITIES[self._column].replace("_", " ")
        if self.se is None:
            return (
                f"No firm choice: {state}, the sum for {definition.high} against {definition.low} "
                f"is {signed(self.total)} IMPs, but this lesson never measured its own error. "
                "Fit it again for that."
            )
        verdict = (
            "Too close to call"
            if Mean(self.total, self.se).is_noise(definition.deals)
            else f"Choose {self.call}"
        )
        return (
            f"{verdict}: {state}, {definition.high} scores {with_error(self.total, self.se)} "
            f"IMPs against {definition.low}.{caution([definition.low, definition.high])}"
        )

    def _origin(self) -> Origin:
        definition = self._fit.definition
        rest = {"where": definition.where, "types": dict(definition.types)}
        asked = {"name": definition.name, "hand": " ".join(self._holdings)}
        return Origin(filled({**seat_texts(definition.seats), **rest}), asked)

    def _json(self) -> AdviceJson:
        definition = self._fit.definition
        return AdviceJson(
            answer=self.answer,
            call=self.call,
            hcp=self.hcp,
            vul=self.vul,
            base=self.base,
            suits=self.suits,
            total=self.total,
            se=self.se,
            lesson=definition.name,
            deals=definition.deals,
            seed=definition.seed,
        )

    def _report(self) -> Report:
        def row(label: str, values: list[float]) -> list[str]:
            return [label, *map(signed, values)]

        rows = [row(f"{self.hcp} points", [one.base for one in self._workings])]
        emphasis: dict[int, Emphasis] = {0: "strong"}
        for suit, holding in enumerate(self._holdings):
            emphasis[len(rows)] = "strong"
            rows.append(row(holding, [one.suits[suit] for one in self._workings]))
            for term in self._workings[0].terms[suit] | self._workings[1].terms[suit]:
                emphasis[len(rows)] = "faint"
                rows.append(
                    row(f"    {term}", [one.terms[suit].get(term, 0) for one in self._workings])
                )
        emphasis[len(rows)] = "strong"
        rows.append(row("Total", [one.total for one in self._workings]))
        definition = self._fit.definition
        note = (
            "Each suit is the sum of the terms under it, which correct the point count. A card "
            "that the points overrate counts against."
        )
        if any("x" in holding for holding in self._holdings):
            note += " An x is read as the lowest card."
        columns = ["", "Not vulnerable", "Vulnerable"]
        table = Table(
            "working",
            f"IMPs for {definition.high}",
            columns,
            rows,
            emphasis=emphasis,
            line_before=len(rows) - 1,
            note=note,
        )
        return Report(self.answer, [definition.question], [table], accuracy(self._fit))

    def _parts(self) -> tuple[list[str], list[list[float]]]:
        labels = [f"{self.hcp} points", *self._holdings, "Total"]
        return labels, [[one.base, *one.suits, one.total] for one in self._workings]

    def _sheet(self) -> Sheet:
        labels, columns = self._parts()
        return Sheet(["part", *VULNERABILITIES], list(zip(labels, *columns, strict=True)))

    def _chart(self) -> charts.Chart:
        labels, columns = self._parts()
        series = [
            charts.Series(*one)
            for one in zip(("Not vulnerable", "Vulnerable"), columns, strict=True)
        ]
        definition = self._fit.definition
        return charts.bars(
            f"{definition.high} against {definition.low}", "", "IMPs", labels, series
        )
