"""The fields that many questions share."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

import trickwise as tw
from trickwise.cards.names import Seat
from trickwise.errors import InputError, blaming, warn
from trickwise.facade import facade, inner
from trickwise.files import File
from trickwise.limits import MOST_BOARD_NUMBER, MOST_DEALS, MOST_MEGABYTES_OF_DEALS, MOST_SEED
from trickwise.progress import Progress
from trickwise.questions.question import Ask, Question, Simulation
from trickwise.studies.study_file import StudyFile, seat_texts, speaks_of_par

if TYPE_CHECKING:
    from trickwise.conditions.constraints import Constraints
    from trickwise.studies.comparison.comparing import Focus
    from trickwise.studies.solved_deals import SolvedDeals

_SEATS = ("north", "east", "south", "west")
_BIDDING = ("dealer", "vul", "system", "ew_system")

Seed = Annotated[
    int | None, Ask("Fixes the deals. Default: a fresh one.", "N", limits=(0, MOST_SEED))
]
Vulnerability = Annotated[str | None, Ask("Who is vulnerable. Default: none.", "none|ns|ew|both")]
FirstToCall = Annotated[str | None, Ask("Who makes the first call. Default: north.", "SEAT")]
FilesVulnerability = Annotated[
    str | None,
    Ask("Who is vulnerable. Default: the file's, or by board number.", "none|ns|ew|both"),
]
FilesDealer = Annotated[
    str | None, Ask("Who deals. Default: the file's, or by board number.", "SEAT")
]
FirstBoard = Annotated[
    int | None, Ask("Number the boards from this one.", "N", limits=(1, MOST_BOARD_NUMBER))
]
Quiz = Annotated[
    str | None,
    Ask("In a hand record, this hand and the auction first, and the deals overleaf.", "SEAT"),
]
TrustTricks = Annotated[bool, Ask("Use any double-dummy tricks that the file holds, unchecked.")]
PlayedContract = Annotated[
    str | None,
    Ask("Such as 3NT, or 4S-N. Default: the auction's.", "[CONTRACT]", positional=True, words=True),
]
Played = Annotated[str | None, Ask("The cards so far, in order, such as 'SK S2 S3 S4'.", "CARDS")]
BiddingSystem = Annotated[
    str | File | None,
    Ask("The bidding system: standard, sayc, acol or your own. Default: standard.", "NAME|FILE"),
]
EastWestSystem = Annotated[str | File | None, Ask("East–West's, if it differs.", "NAME|FILE")]
ScoredSide = Annotated[str | None, Ask("Whose scores are shown.", "ns|ew")]
WhyQuantity = Annotated[
    str | None, Ask("Break the result down, by north's points or fit(ns), say.", "QUANTITY")
]
HandTypes = Annotated[Mapping[str, str], Ask("Hand types of your own, by name.")]


def how_many_deals(default: str, most: int = MOST_DEALS) -> Ask:
    return Ask(f"How many deals. Default: {default}.", "N", ("deals", "n"), limits=(1, most))


def _seat(name: str) -> Ask:
    return Ask(f"{name.title()}'s hand.", "TEXT", (name, name[0].upper()))


class AboutHands(Question):
    """A question that takes a setting."""

    useful_alone: ClassVar[tuple[str, ...]] = ()  # of the fields that go with an auction

    north: Annotated[str | None, _seat("north")] = None
    east: Annotated[str | None, _seat("east")] = None
    south: Annotated[str | None, _seat("south")] = None
    west: Annotated[str | None, _seat("west")] = None
    auction: Annotated[
        str | None, Ask("Such as 1NT-3NT. It describes the seats that you do not.", "CALLS")
    ] = None
    dealer: FirstToCall = None
    vul: Vulnerability = None
    system: BiddingSystem = None
    ew_system: EastWestSystem = None
    where: Annotated[str | None, Ask("A long-form condition on the whole deal.", "EXPR")] = None
    types: HandTypes = field(default_factory=dict)
    script: Annotated[File | None, Ask("A dealer script whose condition must hold.", "FILE")] = None

    def over(self, study: StudyFile) -> StudyFile:
        """The study file, with what these fields override."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return replace(
            study,
            seats=seat_texts(study.seats) | {seat: given[seat] for seat in _SEATS if seat in given},
            types={**study.types, **self.types},
            **{name: given[name] for name in ("where", "auction", *_BIDDING) if name in given},
        )

    def whole_auction(self, contract: str | None) -> str | None:
        """With its last passes, which have meanings too, unless another `contract` was reached."""
        if not self.auction:
            return self.auction
        from trickwise.auctions.notation import parse_auction
        from trickwise.cards.contracts import Contract
        from trickwise.studies.hindsight import is_hindsight

        first = Seat.parse(self.dealer or "north", "dealer")
        with blaming("auction"):
            whole = parse_auction(self.auction, first).closed()
        standing = whole.contract
        assert standing
        if contract is not None and not is_hindsight(contract):
            played = Contract.parse(contract, "contract", lambda _: standing.declarer)
            if (played.rank, played.doubled, played.declarer.side) != (
                standing.rank,
                standing.doubled,
                standing.declarer.side,
            ):
                return self.auction
        return str(whole)

    def setting(self, study: StudyFile | None = None) -> "tw.Setting":
        from trickwise.studies.study_setting import setting_of

        described = self.over(study or StudyFile())
        useful = self.useful_alone
        if speaks_of_par(study, *vars(self).values()):
            useful += ("dealer", "vul")
        for name in () if described.auction else _BIDDING:
            if getattr(self, name) is not None and name not in useful:
                raise InputError(f"'{name}' is about an auction, but none is given.", name)
        if self.script is None:
            return setting_of(described)
        script = tw.Script(self.script.text("script", 1), self.script.name)
        both = inner(script.setting(setting_of(replace(described, where=""))))
        if not both.parts["Script"].formula.cells:
            warn(f"The script {self.script.quoted} says nothing about the cards.")
        # This comes last, so that it can use the script's variables.
        return facade(tw.Setting, both.with_where(described.where))


class OnDeals(AboutHands, Simulation["SolvedDeals"]):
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

    def deal(self, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        return self.deal_for(StudyFile(), solver, progress)

    def deal_for(self, study: StudyFile, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        from trickwise.formats.reader import deals_in
        from trickwise.formats.saved_runs import is_saved_run

        # Read once, since it may be a pipe.
        file = self.source and File(
            self.source.quoted, self.source.read("deal file", MOST_MEGABYTES_OF_DEALS)
        )
        if file and is_saved_run(file.data or b""):
            return self._from_saved_run(file, study, solver, progress)
        setting = self.seated(study, None).setting(study)
        source = None if file is None else deals_in(file)
        deals = study.deals if self.deals is None and source is None else self.deals
        seed = study.seed if self.seed is None else self.seed
        return inner(
            tw.simulate(setting, deals, seed=seed, source=source, solver=solver, progress=progress)
        )

    def _from_saved_run(
        self, file: File, study: StudyFile, solver: "tw.Solver", progress: Progress
    ) -> "SolvedDeals":
        from trickwise.studies.basis import Scoring
        from trickwise.studies.saving import load_run, part_of

        saved = load_run(file, inner(solver))
        if not (self.auction or study.auction):  # for a par among the conditions
            table = Scoring.of(saved.setting, study.vul, None, dealer=study.dealer)
            study = replace(study, vul=table.vul.value, dealer=table.dealer.key)
        setting = inner(self.seated(study, saved.setting).setting(study))
        return part_of(saved, setting, self.deals, self.seed, progress)

    def seated(self, study: StudyFile, saved: "Constraints | None") -> Self:
        """With any hand whose seat depends on the auction, perhaps a `saved` run's, in its seat."""
        return self


class Comparing(OnDeals):
    """A study that compares options."""

    why: WhyQuantity = None
    margin: Annotated[str, Ask("What the chart of 'why' shows.", "score|imps|mp")] = "score"
    precision: Annotated[
        float | None, Ask("Deal on until the error between the best two is this small.", "IMPS")
    ] = None

    @property
    def focus(self) -> "Focus":
        from trickwise.studies.comparison.comparing import Focus

        return Focus(self.why, self.margin, self.precision)
