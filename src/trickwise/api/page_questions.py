"""Questions that serve only the app's own pages. They are not published, and may change."""

from trickwise.api.board_questions import ConvertedFile, DealBoards, DealtFile
from trickwise.cards.names import Seat
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.question import Pace, Question
from trickwise.records.writing import Json
from trickwise.setting.fields import AuctionFields
from trickwise.setting.question import AboutHands
from trickwise.solving.solver import Solver
from trickwise.studies.study import Study, with_keys
from trickwise.views.figures import odds_against, roughly

# Of estimated work: no more than suits each pause in typing.
_COUNTING_SECONDS = 0.6
_SAMPLING_SECONDS = 0.3


class Rarity(AboutHands):
    """A setting's probability in words, and what an auction usually puts in each seat."""

    def answer(self, solver: Solver, progress: Progress) -> Json:
        from trickwise.dealing.usual import usual_hands
        from trickwise.odds.probability import chance_of, make_sampler

        given = (setting := self.read_setting()).constraints
        where = given.conditions["Where"].english if "Where" in given.conditions else ""
        shown = {"where": where, "usually": {k: one.line for k, one in usual_hands(given).items()}}
        if given.formula.solves:
            return shown | {"words": "How often this happens depends on solving."}
        sampler = make_sampler(None, None, solver, progress, _SAMPLING_SECONDS)
        odds = chance_of(setting, None, _COUNTING_SECONDS, sampler)
        chance = odds.fraction or roughly(odds.probability)
        words = "every deal" if chance == 1 else f"1 deal in {odds_against(chance)}"
        if odds.se is not None:
            error = f"± {odds.se / odds.probability:.1%} of itself"
            words = f"about {words} (an estimate, {error}, seed {odds.seed})"
        return shown | {"words": words}


class Bidding(AuctionFields, Question):
    """What an auction puts in each seat, and what a bidding box may offer next."""

    auction: str = ""
    to_the_end: bool = False  # whether all pass after the last call that is given

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: Solver, progress: Progress) -> Json:
        from trickwise.auctions.reading import as_result
        from trickwise.setting.auction import auction_of, reading_of

        given = auction_of(self.auction, self)
        reading = reading_of(given.closed() if self.to_the_end and given.bids else given, self)
        return {
            "headline": as_result(reading, self).headline,
            "written": given.written(),
            "turn": None if given.is_finished else given.turn.key,
            "ours": reading.bidding.our_next_caller.key,
            "legal": [call.name for call in given.legal_calls()],
            "calls": [
                (one.seat.title, one.call.english, one.meaning.line) for one in reading.telling
            ],
            "texts": {seat.key: reading.texts[seat] for seat in Seat},
            "leader": reading.bidding.contract.declarer.left.key if given.bids else None,
            "notes": reading.cautions(),
        }


class AtTheTable(Question):
    """A position to draw, with declarer's tricks after each legal card."""

    may_solve = True

    deal: str
    contract: str
    played: str = ""

    def answer(self, solver: Solver, progress: Progress) -> Json:
        from trickwise.api.table_view import table_view

        return table_view(self.deal, self.contract, self.played, solver, progress)


class ParseStudy(Question):
    """A study file as JSON, and its text. Its hands and contracts may still have mistakes."""

    upload = "file"

    file: File

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: Solver, progress: Progress) -> Json:
        text = self.file.text("study file", 1)
        study = Study.in_text(text).to_dict()
        if "seed" in study:
            study["seed"] = str(study["seed"])  # JavaScript would round a long one
        return {"study": study, "text": text}


class StudyText(Question):
    """A study as TOML, or a `text` of it with the study's name and why."""

    study: Study
    text: str = ""

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: Solver, progress: Progress) -> Json:
        keys = {"name": self.study.name, "why": self.study.why}
        text = with_keys(self.text, keys) if self.text else self.study.to_toml()
        Study.in_text(text)  # refuses now what could not be read back later
        return {"text": text}


PAGE_QUESTIONS: dict[str, type[Question]] = {
    "bidding": Bidding,
    "boards": DealBoards,
    "boards/file": DealtFile,
    "convert": ConvertedFile,
    "position": AtTheTable,
    "rarity": Rarity,
    "study/parse": ParseStudy,
    "study/text": StudyText,
}
