"""Probabilities and tables."""

from typing import TYPE_CHECKING, Annotated

from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.questions.fields import Seed, how_many_deals
from trickwise.questions.question import Ask, Pace
from trickwise.setting.fields import speaks_of_par
from trickwise.setting.question import AboutHands

if TYPE_CHECKING:
    from trickwise.odds.basics import Basics
    from trickwise.odds.distribution import Distribution
    from trickwise.odds.probability import Probability
    from trickwise.odds.standard import TableList
    from trickwise.solving.solver import Solver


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

    def answer(self, solver: "Solver", progress: Progress) -> "Probability | Distribution":
        from trickwise.odds.probability import COUNTING_SECONDS, chance_of, make_sampler

        setting, sampler = (
            self.read_setting(),
            make_sampler(self.seed, self.deals, solver, progress),
        )
        if self.rows is None:
            if self.cols is not None:
                raise InputError("Columns need rows too.", "rows")
            return chance_of(setting, self.event, COUNTING_SECONDS, sampler)
        if self.event is not None:
            message = "Give an event or rows, not both. An event can be a table's columns."
            raise InputError(message, "rows")
        from trickwise.odds.tabulation import tabulate

        return tabulate(setting, self.rows, self.cols, sampler)


class StandardTable(AboutHands):
    """A standard table, or the list of them. "My" hand is South's."""

    name: Annotated[str | None, Ask("Leave it out for the list.", "[NAME]", positional=True)] = None
    vacant: Annotated[
        tuple[int, int] | None, Ask("For breaks: the unknown cards in each hand.", "WEST EAST")
    ] = None
    deals: Annotated[int | None, how_many_deals("20,000, after an auction")] = None
    seed: Seed = None

    def answer(self, solver: "Solver", progress: Progress) -> "Distribution | Basics | TableList":
        from trickwise.odds.probability import make_sampler
        from trickwise.odds.standard import standard_table, table_list

        if self.name is None:
            return table_list()
        sampler = make_sampler(self.seed, self.deals, solver, progress)
        return standard_table(self.name, self.read_setting(), self.vacant, sampler)
