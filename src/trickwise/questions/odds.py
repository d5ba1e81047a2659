"""Probabilities and tables."""

from typing import Annotated

import trickwise as tw
from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands, Seed, how_many_deals
from trickwise.questions.question import Ask, Pace
from trickwise.studies.study_file import speaks_of_par


class Odds(AboutHands):
    """The exact probability of a setting or an event, or a table of quantities."""

    may_solve = True

    event: Annotated[str | None, Ask("Its probability, given the setting.", "EXPR")] = None
    rows: Annotated[str | None, Ask("A table of this, such as hcp or pattern.", "QUANTITY")] = None
    cols: Annotated[str | None, Ask("A second quantity, across the table.", "QUANTITY")] = None
    deals: Annotated[int | None, how_many_deals("enough for 1%, if it must be estimated")] = None
    seed: Seed = None

    @property
    def pace(self) -> Pace:
        # Only a text with these words in it can need solving, and reading them all could be slow.
        texts = str(vars(self))
        return "solving" if "trick" in texts or speaks_of_par(texts) else "counting"

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Probability | tw.Distribution":
        setting, seed, deals = self.setting(), self.seed, self.deals
        if self.rows is None:
            if self.cols is not None:
                raise InputError("Columns need rows too.", "rows")
            return tw.probability(
                setting, self.event, seed=seed, deals=deals, solver=solver, progress=progress
            )
        if self.event is not None:
            message = "Give an event or rows, not both. An event can be a table's columns."
            raise InputError(message, "rows")
        return tw.distribution(
            self.rows, self.cols, setting, seed=seed, deals=deals, solver=solver, progress=progress
        )
