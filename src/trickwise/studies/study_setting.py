"""The setting that a study file, or a question, describes."""

from trickwise.cards.names import Seat, Vul
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.seat_text import new_scope
from trickwise.conditions.setting import Setting
from trickwise.facade import facade
from trickwise.studies.study_file import StudyFile, seat_texts


def setting_of(study: StudyFile) -> Setting:
    seats, types = seat_texts(study.seats), dict(study.types)
    if not study.auction:
        texts = tuple(seats.get(seat.key, "") for seat in Seat)
        dealer = Seat.parse(study.dealer or "north", "dealer")
        scope = new_scope(Vul.parse(study.vul or "none"), dealer)
        return facade(Setting, Constraints.read(texts, study.where, types, scope))
    # Imported here, so that a question with no auction starts no later.
    from trickwise.auctions.settings import constraints_after, reading_of

    reading = reading_of(study.auction, study.dealer, study.vul, study.system, study.ew_system)
    return facade(Setting, constraints_after(reading, seats, study.where, types))
