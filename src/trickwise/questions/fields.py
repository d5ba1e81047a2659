"""The fields that many questions share."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.errors import warn
from trickwise.facade import facade, inner
from trickwise.files import File
from trickwise.limits import MOST_DEALS, MOST_SEED
from trickwise.progress import Progress
from trickwise.questions.question import Ask, Question, Simulation
from trickwise.studies.study_file import StudyFile, seat_texts

if TYPE_CHECKING:
    from trickwise.studies.comparison.comparing import Focus
    from trickwise.studies.solved_deals import SolvedDeals

Seed = Annotated[
    int | None, Ask("Fixes the deals. Default: a fresh one.", "N", limits=(0, MOST_SEED))
]
Vulnerability = Annotated[str | None, Ask("Who is vulnerable. Default: none.", "none|ns|ew|both")]
ScoredSide = Annotated[str | None, Ask("Whose scores are shown.", "ns|ew")]
HandTypes = Annotated[Mapping[str, str], Ask("Hand types of your own, by name.")]


def how_many_deals(default: str, most: int = MOST_DEALS) -> Ask:
    return Ask(f"How many deals. Default: {default}.", "N", ("deals", "n"), limits=(1, most))


def _seat(name: str) -> Ask:
    return Ask(f"{name.title()}'s hand.", "TEXT", (name, name[0].upper()))


class AboutHands(Question):
    """A question that takes a setting."""

    north: Annotated[str | None, _seat("north")] = None
    east: Annotated[str | None, _seat("east")] = None
    south: Annotated[str | None, _seat("south")] = None
    west: Annotated[str | None, _seat("west")] = None
    where: Annotated[str | None, Ask("A long-form condition on the whole deal.", "EXPR")] = None
    types: HandTypes = field(default_factory=dict)
    script: Annotated[File | None, Ask("A dealer script whose condition must hold.", "FILE")] = None

    def setting(self, study: StudyFile | None = None) -> "tw.Setting":
        """These fields, which override the study file's if there is one."""
        study = study or StudyFile()
        given = {"north": self.north, "east": self.east, "south": self.south, "west": self.west}
        seats = seat_texts(study.seats) | {k: text for k, text in given.items() if text is not None}
        where, types = (
            study.where if self.where is None else self.where,
            {**study.types, **self.types},
        )
        if self.script is None:
            return tw.Setting(**seats, where=where, types=types)
        script = tw.Script(self.script.text("script", 1), self.script.name)
        both = inner(script.setting(tw.Setting(**seats, types=types)))
        if not both.parts["Script"].formula.cells:
            warn(f"The script {self.script.quoted} says nothing about the cards.")
        return facade(tw.Setting, both.with_where(where))  # last, to use the script's variables


class OnDeals(AboutHands, Simulation["SolvedDeals"]):
    """A study of one set of deals that match the hands."""

    dealt = "deals"

    deals: Annotated[int | None, how_many_deals("500, or all in a file")] = None
    seed: Seed = None
    vul: Vulnerability = None
    side: ScoredSide = None
    source: Annotated[
        File | None, Ask("Use the matching deals of a PBN, LIN or CSV file.", "FILE", ("from",))
    ] = None

    def deal(self, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        return self.deal_for(StudyFile(), solver, progress)

    def deal_for(self, study: StudyFile, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        from trickwise.formats.reader import deals_in

        setting = self.setting(study)
        source = None if self.source is None else deals_in(self.source)
        deals = study.deals if self.deals is None and source is None else self.deals
        seed = study.seed if self.seed is None else self.seed
        return inner(
            tw.simulate(setting, deals, seed=seed, source=source, solver=solver, progress=progress)
        )


class Comparing(OnDeals):
    """A study that compares options."""

    why: Annotated[
        str | None, Ask("Break the scores down, by north's points or fit(ns), say.", "QUANTITY")
    ] = None
    margin: Annotated[str, Ask("What the chart of 'why' shows.", "score|imps|mp")] = "score"
    precision: Annotated[
        float | None, Ask("Deal on until the error between the best two is this small.", "IMPS")
    ] = None

    @property
    def focus(self) -> "Focus":
        from trickwise.studies.comparison.comparing import Focus

        return Focus(self.why, self.margin, self.precision)
