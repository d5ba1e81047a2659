"""Finding, fitting and saving lessons, and applying one to a hand."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from trickwise.cards.holdings import HCP, holding_text
from trickwise.cards.names import SUIT_NAMES, SUIT_SYMBOLS, TEN, Seat, Vul
from trickwise.conditions import algebra
from trickwise.conditions.matching import evaluate
from trickwise.conditions.templates import read_any_template
from trickwise.errors import InputError, blaming, suggestion
from trickwise.facade import Facade, inner
from trickwise.files import FilePath, read_text, writing
from trickwise.progress import Progress
from trickwise.records.documents import parse_document
from trickwise.records.reading import read_record
from trickwise.records.writing import to_json
from trickwise.release import this_release
from trickwise.replacing import check_replaceable
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.lessons.advice import Advice, Working
from trickwise.studies.lessons.fitting import fit
from trickwise.studies.lessons.model import (
    DEFINITION_VERSION,
    FIT_VERSION,
    LENGTH_TERMS,
    TERMS,
    Definition,
    Figures,
    Fit,
)

__all__ = ["Lesson", "fit_lesson", "lesson", "lessons"]

SUFFIX = ".lesson.json"


@dataclass(frozen=True, repr=False)
class Lesson(Facade[Fit]):
    _inner: Fit

    @property
    def name(self) -> str:
        return self._inner.definition.name

    @property
    def title(self) -> str:
        return self._inner.definition.title or self.name

    @property
    def question(self) -> str:
        definition = self._inner.definition
        return definition.question or f"{definition.high} or {definition.low}?"

    @property
    def examples(self) -> list[str]:
        return list(self._inner.examples)

    def __repr__(self) -> str:
        return f"<Lesson {self.name}: {self.title}>"

    def to_dict(self) -> dict[str, Any]:
        """What a lesson file holds."""
        return {"version": FIT_VERSION, **to_json(self._inner)}

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Another file is replaced only with `overwrite`."""
        check_replaceable(path, overwrite, lambda: _load(Path(path)) == self)
        with writing(path) as file:
            file.write(json.dumps(self.to_dict(), indent=1, ensure_ascii=False) + "\n")

    def show(self, hand: str, vul: str = "none") -> Advice:
        """The arithmetic for a hand. One outside the lesson's shape and range is an error."""
        definition = self._inner.definition
        me, vulnerability = Seat.parse(definition.me), Vul.parse(vul)
        with blaming("hand"):
            holdings, texts = _read_hand(hand)
            self._check_covered(holdings, me)
            workings = [
                self._working(figures, holdings)
                for figures in (self._inner.not_vulnerable, self._inner.vulnerable)
            ]
        chosen = workings[vulnerability.covers(me.side)]
        suits = tuple(f"{symbol}{text}" for symbol, text in zip(SUIT_SYMBOLS, texts, strict=True))
        return Advice(
            chosen.base,
            chosen.suits,
            chosen.total,
            int(HCP[holdings].sum()),
            vulnerability.value,
            suits,
            self._inner,
            tuple(workings),
        )

    def _check_covered(self, holdings: list[int], me: Seat) -> None:
        setting = self._inner.setting
        deal = np.zeros((1, 4, 4), dtype=np.uint16)
        deal[0, me] = holdings
        mine = [part for part in algebra.conjuncts(setting.formula) if part.seats <= {me}]
        if not evaluate(algebra.all_of(mine), deal)[0]:
            wanted = (
                setting.parts[me.title].english
                if me.title in setting.parts
                else "\n".join(setting.lines(brief=False))
            )
            example = "".join(f" Try {hand}." for hand in self.examples[:1])
            raise InputError(f"This hand is outside the lesson, which is for: {wanted}.{example}")

    def _working(self, figures: Figures, holdings: list[int]) -> Working:
        hcp = int(HCP[holdings].sum())
        if hcp not in figures.base:
            raise InputError(f"This hand is outside the lesson: too few deals had {hcp} points.")
        parts = []
        for name, role, holding in zip(
            SUIT_NAMES, self._inner.definition.roles, holdings, strict=True
        ):
            own = {
                term: worth for term, worth in figures.terms[role].items() if TERMS[term][holding]
            }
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


def _load(path: Path) -> Lesson:
    kind = "lesson file"
    data = parse_document(read_text(path, kind, 1), kind, FIT_VERSION)
    if "definition" not in data:
        raise InputError(f"'{path}' is not a fitted lesson. Run: trickwise lesson fit {path}")
    fitted = read_record(Fit, data, kind)
    for figures in (fitted.not_vulnerable, fitted.vulnerable):
        tested = figures.held_out
        errors = [figures.standard_error, figures.hand_error or 0, tested.gain_se, tested.error]
        numbers = [
            *errors,
            tested.gain,
            *figures.base.values(),
            *(worth for terms in figures.terms.values() for worth in terms.values()),
        ]
        known = all(terms.keys() <= TERMS.keys() for terms in figures.terms.values())
        if not (
            known
            and min(*errors, tested.error_points_alone) >= 0
            and np.isfinite(numbers).all()
            and figures.terms.keys() == set(fitted.definition.roles)
        ):
            raise InputError(f"The figures in '{path}' are damaged. Fit the lesson again.")
    return Lesson(fitted)


def _files(folder: Path) -> dict[str, Path]:
    return {path.name.removesuffix(SUFFIX): path for path in sorted(folder.glob(f"*{SUFFIX}"))}


def lessons() -> list[Lesson]:
    """The lessons that come with Trickwise."""
    return [_load(path) for path in _files(Path(__file__).parent).values()]


def lesson(name: FilePath) -> Lesson:
    """A built-in lesson, or one that was saved in the current folder, or the file at a path."""
    files = _files(Path()) | _files(Path(__file__).parent)
    if str(name) not in files and not Path(name).suffix:
        hint = suggestion(str(name), files) or f" The lessons are {', '.join(files)}."
        raise InputError(f"There is no lesson {str(name)!r}.{hint}", "name")
    return _load(files.get(str(name), Path(name)))


def load_definition(path: FilePath, deals: int | None, seed: int | None) -> Definition:
    """`deals` and `seed` override the file's."""
    kind = "lesson definition"
    data = parse_document(read_text(path, kind, 1), kind, DEFINITION_VERSION)
    definition = read_record(Definition, data, kind)
    if deals is not None:
        definition = replace(definition, deals=deals, held_out=None)
    return definition if seed is None else replace(definition, seed=seed)


def would_fit_again(definition: Definition, path: Path) -> bool:
    """Whether the file holds the very lesson that fitting would give."""
    old = inner(_load(path))
    wanted = replace(definition, held_out=definition.deals_held_out)
    return (old.definition, old.release) == (wanted, this_release())


def fit_lesson(
    path: FilePath,
    *,
    deals: int | None = None,
    seed: int | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Lesson:
    """Deal, solve and fit the lesson that a TOML file defines. `deals` and `seed` override it."""
    definition = load_definition(path, deals, seed)
    return Lesson(fit(definition, host_of(solver), progress or Progress()))
