"""Finding, fitting and saving lessons, and applying one to a hand."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from trickwise.errors import InputError, suggestion
from trickwise.files import FilePath, read_text, writing
from trickwise.progress import Progress
from trickwise.questions.functions import function_for
from trickwise.records.documents import parse_document
from trickwise.records.reading import read_record
from trickwise.records.record import Record
from trickwise.records.writing import to_json
from trickwise.release import RELEASE
from trickwise.replacing import check_replaceable
from trickwise.setting.fields import given_in
from trickwise.setting.setting import Setting
from trickwise.solving.solver import Solver, solver_or_default
from trickwise.studies.lessons.fitting import fit, model_for
from trickwise.studies.lessons.model import (
    DEFINITION_VERSION,
    FIT_VERSION,
    TERMS,
    Definition,
    Figures,
)
from trickwise.studies.lessons.question import LessonHand

SUFFIX = ".lesson.json"


class Lesson(Record):
    definition: Definition
    not_vulnerable: Figures
    vulnerable: Figures
    examples: Sequence[str]
    release: str | None = None  # that fitted it, if it says
    play_model: str | None = None  # that scored its deals, unless it is double dummy

    @property
    def kind(self) -> str:
        return "at the table" if self.play_model else "double dummy"

    @property
    def setting(self) -> Setting:
        """As it was read for the fitting."""
        return self.definition.setting(literal=self.release in (None, "1.1.0"))

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def title(self) -> str:
        return self.definition.title or self.name

    @property
    def question(self) -> str:
        definition = self.definition
        return definition.question or f"{definition.high} or {definition.low}?"

    def __repr__(self) -> str:
        return f"<Lesson {self.name}: {self.title}>"

    def to_dict(self) -> dict[str, Any]:
        """What a lesson file holds."""
        return {"version": FIT_VERSION, **to_json(self)}

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Another file is replaced only with `overwrite`."""
        check_replaceable(path, overwrite, lambda: _load(Path(path)) == self)
        with writing(path) as file:
            file.write(json.dumps(self.to_dict(), indent=1, ensure_ascii=False) + "\n")

    @property
    def show(self) -> Callable[..., Any]:
        """`show(hand, vul)`: the arithmetic for a hand within the lesson's shape and range."""
        return function_for(LessonHand, "show(hand, vul)", name=self)


def _load(path: Path) -> Lesson:
    kind = "lesson file"
    data = parse_document(read_text(path, kind, 1), kind, FIT_VERSION)
    if "definition" not in data:
        raise InputError(f"'{path}' is not a fitted lesson. Run: trickwise lesson fit {path}")
    fitted = read_record(Lesson, data, kind)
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
    return fitted


def _files(folder: Path) -> dict[str, Path]:
    return {path.name.removesuffix(SUFFIX): path for path in sorted(folder.glob(f"*{SUFFIX}"))}


def lessons() -> list[Lesson]:
    """The lessons that come with Trickwise."""
    return [_load(path) for path in _files(Path(__file__).parent).values()]


class Listed(Record):
    name: str
    title: str
    question: str
    kind: str
    examples: Sequence[str]


def listed_lessons() -> list[Listed]:
    return [Listed(**given_in(one, Listed)) for one in lessons()]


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


def would_fit_again(definition: Definition, double_dummy: bool, path: Path) -> bool:
    """Whether the file holds the very lesson that fitting would give."""
    old = _load(path)
    wanted = replace(definition, held_out=definition.deals_held_out)
    model = model_for(definition, double_dummy)
    return (old.definition, old.release, old.play_model) == (wanted, RELEASE, model)


def fit_lesson(
    path: FilePath,
    *,
    deals: int | None = None,
    seed: int | None = None,
    double_dummy: bool = False,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Lesson:
    """Deal, solve and fit the lesson that a TOML file defines. `deals` and `seed` override it."""
    definition = load_definition(path, deals, seed)
    model = model_for(definition, double_dummy)
    return Lesson(**fit(definition, model, solver_or_default(solver), progress or Progress()))
