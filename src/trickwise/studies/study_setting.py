"""The setting that a study file, or a question, describes."""

from trickwise.conditions.setting import Setting
from trickwise.facade import facade
from trickwise.studies.study_file import StudyFile, seat_texts


def setting_of(study: StudyFile) -> Setting:
    seats = seat_texts(study.seats)
    if not study.auction:
        return Setting(**seats, where=study.where, types=study.types)
    # Imported here, so that a question with no auction starts no later.
    from trickwise.auctions.settings import constraints_after, reading_of

    reading = reading_of(study.auction, study.dealer, study.vul, study.system, study.ew_system)
    return facade(Setting, constraints_after(reading, seats, study.where, dict(study.types)))
