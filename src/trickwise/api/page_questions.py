"""Questions that serve only the app's own pages. They are not published, and may change."""

import trickwise as tw
from trickwise.facade import inner
from trickwise.files import File
from trickwise.odds.probability import chance_of, make_sampler
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands
from trickwise.questions.question import Pace, Question
from trickwise.records.writing import Json
from trickwise.studies.study import study_of
from trickwise.studies.study_file import StudyFile
from trickwise.views.figures import odds_against, roughly

# Of estimated work: no more than suits each pause in typing.
_COUNTING_SECONDS = 0.6
_SAMPLING_SECONDS = 0.3


class Rarity(AboutHands):
    """A setting's probability, in words."""

    def answer(self, solver: tw.Solver, progress: Progress) -> Json:
        setting = inner(self.setting())
        where = setting.parts["Where"].english if "Where" in setting.parts else ""
        if setting.formula.solves:
            return {"where": where, "words": "How often this happens depends on solving."}
        sampler = make_sampler(None, None, solver, progress, _SAMPLING_SECONDS)
        odds = chance_of(setting, None, _COUNTING_SECONDS, sampler)
        chance = odds.fraction or roughly(odds.probability)
        words = "every deal" if chance == 1 else f"1 deal in {odds_against(chance)}"
        if odds.se is not None:
            error = f"± {odds.se / odds.probability:.1%} of itself"
            words = f"about {words} (an estimate, {error}, seed {odds.seed})"
        return {"where": where, "words": words}


class ParseStudy(Question):
    """A study file as JSON, and its text. Its hands and contracts may still have mistakes."""

    upload = "file"

    file: File

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: tw.Solver, progress: Progress) -> Json:
        text = self.file.text("study file", 1)
        study = study_of(StudyFile.parse(text)).to_dict()
        if "seed" in study:
            study["seed"] = str(study["seed"])  # JavaScript would round a long one
        return {"study": study, "text": text}


class StudyText(Question):
    """A study as TOML."""

    study: StudyFile

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: tw.Solver, progress: Progress) -> Json:
        text = study_of(self.study).to_toml()
        StudyFile.parse(text)  # refuses now what could not be read back later
        return {"text": text}


PAGE_QUESTIONS: dict[str, type[Question]] = {
    "rarity": Rarity,
    "study/parse": ParseStudy,
    "study/text": StudyText,
}
