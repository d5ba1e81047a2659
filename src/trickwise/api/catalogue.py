"""What this release offers."""

from trickwise.judgement.model import fitted_model
from trickwise.odds.standard import table_list
from trickwise.records.record import Record
from trickwise.release import RELEASE
from trickwise.setting.explain.reference import Section, language
from trickwise.solving.engines import available_engines
from trickwise.studies.lessons.lesson import Listed, listed_lessons


class Catalogue(Record):
    version: str
    model: str  # of bidding
    engines: list[str]
    tables: dict[str, str]
    lessons: list[Listed]
    language: list[Section]


def whole_catalogue() -> Catalogue:
    return Catalogue(
        version=RELEASE,
        model=fitted_model().name,
        engines=available_engines(),
        tables={one.name: one.title for one in table_list().tables},
        lessons=listed_lessons(),
        language=language(),
    )
