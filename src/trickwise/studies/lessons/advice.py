"""A lesson's arithmetic for one hand."""

from dataclasses import dataclass

import numpy as np

from trickwise.cards.holdings import HCP, holding_text
from trickwise.cards.names import SUIT_NAMES, SUIT_SYMBOLS, TEN, Seat, Vul
from trickwise.conditions import algebra
from trickwise.conditions.matching import evaluate
from trickwise.conditions.templates import read_any_template
from trickwise.errors import InputError, blaming
from trickwise.records.record import derived, hidden
from trickwise.setting.fields import seat_texts
from trickwise.simulation.hindsight import caution
from trickwise.simulation.options import filled
from trickwise.simulation.statistics.means import Mean
from trickwise.studies.lessons.lesson import Lesson
from trickwise.studies.lessons.model import LENGTH_TERMS, TERMS, VULNERABILITIES, Figures, HeldOut
from trickwise.views import charts
from trickwise.views.figures import signed, with_error
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet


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


def accuracy(fit: Lesson) -> list[str]:
    definition = fit.definition
    kind = "Estimates of experts' play at the table" if fit.play_model else "Double-dummy estimates"
    lines = [f"{kind}, fitted on {definition.deals:,} deals with seed {definition.seed}."]
    if fit.vulnerable.hand_error is not None:
        miss = "± is the typical miss against direct studies of hands that it had not seen"
        lines.append(miss + (", with that of the model of play." if fit.play_model else "."))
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


class Advice(Result):
    """The IMPs that the higher call gains: `base` for the point count, and `suits` for ♠ ♥ ♦ ♣."""

    base: float
    suits: tuple[float, ...]
    total: float
    hcp: int
    vul: str
    lesson: str
    deals: int
    seed: int | None
    holdings: tuple[str, ...] = hidden()
    fitted: Lesson = hidden()
    workings: tuple[Working, ...] = hidden()  # not vulnerable, and vulnerable

    @property
    def _column(self) -> int:
        return int(Vul(self.vul).covers(Seat.parse(self.fitted.definition.me).side))

    @derived
    def se(self) -> float | None:
        """How far a typical hand's total lies from what a large study of that hand would give.
        A lesson of version 1 has not measured that."""
        figures: Figures = getattr(self.fitted, VULNERABILITIES[self._column])
        return figures.hand_error

    @derived
    def kind(self) -> str:
        """How its deals were scored: "at the table" or "double dummy"."""
        return self.fitted.kind

    @derived
    def call(self) -> str | None:
        if self.se is None:
            return None
        return self.fitted.definition.high if self.total > 0 else self.fitted.definition.low

    @derived
    def answer(self) -> str:
        definition, state = self.fitted.definition, VULNERABILITIES[self._column].replace("_", " ")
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

    def report(self) -> Report:
        def row(label: str, values: list[float]) -> list[str]:
            return [label, *map(signed, values)]

        rows = [row(f"{self.hcp} points", [one.base for one in self.workings])]
        emphasis: dict[int, Emphasis] = {0: "strong"}
        for suit, holding in enumerate(self.holdings):
            emphasis[len(rows)] = "strong"
            rows.append(row(holding, [one.suits[suit] for one in self.workings]))
            for term in self.workings[0].terms[suit] | self.workings[1].terms[suit]:
                emphasis[len(rows)] = "faint"
                rows.append(
                    row(f"    {term}", [one.terms[suit].get(term, 0) for one in self.workings])
                )
        emphasis[len(rows)] = "strong"
        rows.append(row("Total", [one.total for one in self.workings]))
        definition = self.fitted.definition
        note = (
            "Each suit is the sum of the terms under it, which correct the point count. A card "
            "that the points overrate counts against."
        )
        if any("x" in holding for holding in self.holdings):
            note += " An x is read as the lowest card."
        columns = ["", "Not vulnerable", "Vulnerable"]
        table = Table(
            "working",
            f"IMPs for {definition.high}, {self.kind}",
            columns,
            rows,
            emphasis=emphasis,
            line_before=len(rows) - 1,
            note=note,
        )
        return Report(self.answer, [definition.question], [table], accuracy(self.fitted))

    def _parts(self) -> tuple[list[str], list[list[float]]]:
        labels = [f"{self.hcp} points", *self.holdings, "Total"]
        return labels, [[one.base, *one.suits, one.total] for one in self.workings]

    def sheet(self) -> Sheet:
        labels, columns = self._parts()
        return Sheet(["part", *VULNERABILITIES], list(zip(labels, *columns, strict=True)))

    def chart(self) -> charts.Chart:
        labels, columns = self._parts()
        series = [
            charts.Series(*one)
            for one in zip(("Not vulnerable", "Vulnerable"), columns, strict=True)
        ]
        definition = self.fitted.definition
        return charts.bars(
            f"{definition.high} against {definition.low}", "", "IMPs", labels, series
        )


def advise(lesson: Lesson, hand: str, vul: str) -> Advice:
    definition = lesson.definition
    me, vulnerability = Seat.parse(definition.me), Vul.parse(vul)
    with blaming("hand"):
        holdings, texts = _read_hand(hand)
        _check_covered(lesson, holdings, me)
        workings = [_working(lesson, getattr(lesson, name), holdings) for name in VULNERABILITIES]
    chosen = workings[vulnerability.covers(me.side)]
    suits = tuple(f"{symbol}{text}" for symbol, text in zip(SUIT_SYMBOLS, texts, strict=True))
    rest = {"where": definition.where, "types": dict(definition.types)}
    return Advice(
        base=chosen.base,
        suits=chosen.suits,
        total=chosen.total,
        hcp=int(HCP[holdings].sum()),
        vul=vulnerability.value,
        lesson=definition.name,
        deals=definition.deals,
        seed=definition.seed,
        holdings=suits,
        fitted=lesson,
        workings=tuple(workings),
        setting=filled(seat_texts(definition.seats) | rest),
        asked={"name": definition.name, "hand": " ".join(suits)},
    )


def _check_covered(lesson: Lesson, holdings: list[int], me: Seat) -> None:
    setting = lesson.setting.constraints
    deal = np.zeros((1, 4, 4), dtype=np.uint16)
    deal[0, me] = holdings
    mine = [part for part in algebra.conjuncts(setting.formula) if part.seats <= {me}]
    if not evaluate(algebra.all_of(mine), deal)[0]:
        wanted = (
            setting.conditions[me.title].english
            if me.title in setting.conditions
            else "\n".join(setting.lines(brief=False))
        )
        example = "".join(f" Try {hand}." for hand in lesson.examples[:1])
        raise InputError(f"This hand is outside the lesson, which is for: {wanted}.{example}")


def _working(lesson: Lesson, figures: Figures, holdings: list[int]) -> Working:
    hcp = int(HCP[holdings].sum())
    if hcp not in figures.base:
        raise InputError(f"This hand is outside the lesson: too few deals had {hcp} points.")
    parts = []
    for name, role, holding in zip(SUIT_NAMES, lesson.definition.roles, holdings, strict=True):
        own = {term: worth for term, worth in figures.terms[role].items() if TERMS[term][holding]}
        if not own.keys() & LENGTH_TERMS:
            raise InputError(
                f"This hand is outside the lesson: too few deals had this many {name}."
            )
        parts.append(own)
    return Working(figures.base[hcp], tuple(parts))


def _read_hand(text: str) -> tuple[list[int], list[str]]:
    """Each suit's holding and its text. An x is the lowest card that is free."""
    template, end = read_any_template(text) or (None, 0)
    if (
        template is None
        or text[end:].strip()
        or not all(given and not given.stars for given in template.suits)
    ):
        raise InputError(
            f"{text[:80]!r} is not a whole hand. Write all 13 cards, as in K54.AQJ72.A93.Q6."
        )
    holdings = []
    for given in filter(None, template.suits):
        free = [1 << rank for rank in range(TEN + 1) if not given.cards >> rank & 1]
        if given.small > len(free):
            raise InputError(
                f"{holding_text(given.cards)} cannot have {given.small} small cards beside it."
            )
        holdings.append(given.cards + sum(free[: given.small]))
    return holdings, list(template.holdings)
