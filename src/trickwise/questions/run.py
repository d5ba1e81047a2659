"""Which plan, from a study file."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.progress import Progress
from trickwise.questions.fields import Comparing
from trickwise.questions.question import Ask
from trickwise.studies.study_file import StudyFile

if TYPE_CHECKING:
    from trickwise.studies.solved_deals import SolvedDeals


class RunStudy(Comparing):
    """Compare the decision trees of a study file. Options given here override the file."""

    study: Annotated[StudyFile, Ask("", "STUDY.toml", positional=True)]

    def deal(self, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        return self.deal_for(self.study, solver, progress)

    def work_out(self, dealt: "SolvedDeals", progress: Progress) -> "tw.Comparison":
        from trickwise.studies.study import run_study, study_of

        study = study_of(replace(self.over(self.study), side=self.side or self.study.side))
        return run_study(study, dealt, self.focus, progress)
