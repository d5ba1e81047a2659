"""What all studies of one set of deals share."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from trickwise.errors import InputError
from trickwise.files import File
from trickwise.limits import MOST_MEGABYTES_OF_DEALS
from trickwise.progress import Progress
from trickwise.questions.fields import ScoredSide, Seed, how_many_deals
from trickwise.questions.question import Ask, Simulation
from trickwise.setting.question import AboutHands

if TYPE_CHECKING:
    from trickwise.setting.setting import Setting
    from trickwise.simulation.run import Run
    from trickwise.solving.solver import Solver


class OnDeals(AboutHands, Simulation["Run"]):
    """A study of one set of deals that match the hands."""

    dealt = "deals"
    useful_alone = ("vul",)

    deals: Annotated[int | None, how_many_deals("500, or all in a file")] = None
    seed: Seed = None
    side: ScoredSide = None
    source: Annotated[
        File | None,
        Ask("Use the matching deals of a saved run, or of a deal file.", "FILE", ("from",)),
    ] = None

    def deal(self, solver: "Solver", progress: Progress) -> "Run":
        from trickwise.formats.reader import deals_in
        from trickwise.formats.saved_runs import is_saved_run
        from trickwise.simulation.run import Run

        file, given = self.source, None
        if file and file.data == b"" and file.held is not None:
            if (given := getattr(file.held, "array", None)) is None:
                raise InputError("A source comes from read_deals, parse_deals or deal.", "source")
        elif file:  # read once, since it may be a pipe
            file = File(file.quoted, data := file.read("deal file", MOST_MEGABYTES_OF_DEALS))
            if is_saved_run(data):
                return self._from_saved_run(file, solver, progress)
        setting = self.setting_to_deal(None)
        if file and given is None:
            given = deals_in(file).array
        return Run.gather(setting, self.deals, self.seed, given, solver, progress)

    def _from_saved_run(self, file: File, solver: "Solver", progress: Progress) -> "Run":
        from trickwise.setting.setting import Setting
        from trickwise.simulation.saving import load_run, part_of

        saved, asked = load_run(file, solver), self
        if not (self.auction or self.setting):  # for a par among the conditions
            vul = saved.setting.vul if saved.setting.auction else None
            asked = replace(self, setting=Setting(vul=vul, dealer=saved.setting.dealer))
        setting = asked.setting_to_deal(saved.setting)
        return part_of(saved, setting, self.deals, self.seed, progress)

    def setting_to_deal(self, saved: "Setting | None") -> "Setting":
        """It may depend on the auction of a `saved` run."""
        return self.read_setting()

    def ask_of_run(self, run: "Run", progress: Progress) -> Any:
        """For the methods of a `Run`."""
        return self.recorded(lambda: self.work_out(self.deals_like(run, progress), progress))

    def deals_like(self, run: "Run", progress: Progress) -> "Run":
        """Those that this question would have dealt in the run's place."""
        return run.under(run.setting.changed(), progress)
