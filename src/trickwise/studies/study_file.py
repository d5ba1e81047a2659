"""What a study file holds, with None for what it leaves out. Its texts are still to be read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

from trickwise.cards.names import Seat, Side, Vul
from trickwise.errors import InputError, blaming, check_count, suggestion
from trickwise.files import File
from trickwise.limits import MOST_DEALS, MOST_SEED
from trickwise.studies.options import Option

FORMAT_VERSION = 1
_KIND = "study file"


def seat_texts(seats: Mapping[str, str]) -> dict[str, str]:
    """A file's `[seats]`, under the seats' full names in lower case."""
    texts: dict[str, str] = {}
    for name, text in seats.items():
        try:
            key = Seat.parse(name).key
        except InputError as error:
            hint = suggestion(name, [seat.key for seat in Seat])
            raise InputError(f"In [seats]: {error}{hint}", "seats") from None
        if key in texts:
            raise InputError(f"[seats] describes {key} twice.", key)
        texts[key] = text
    return texts


def names_a_file(system: str) -> bool:
    """As against a shipped system's name, or a whole system's text."""
    return "\n" not in system and any(mark in system for mark in "./\\")


def speaks_of_par(*parts: object) -> bool:
    """Par needs a dealer and a vulnerability, which are otherwise for an auction."""
    return any(re.search(r"(?i)\bpar\b", str(one)) for one in parts if not isinstance(one, File))


def _found(system: str | File | None, folder: Path) -> str | File | None:
    is_path = isinstance(system, str) and names_a_file(system)
    return File(str(folder / str(system))) if is_path else system


@dataclass(frozen=True, kw_only=True)
class StudyFile:
    version: Literal[1] = 1
    options: Sequence[Option] = ()
    seats: Mapping[str, str] = field(default_factory=dict)
    auction: str = ""
    dealer: str | None = None
    system: str | File | None = None
    ew_system: str | File | None = None
    where: str = ""
    types: Mapping[str, str] = field(default_factory=dict)
    vul: str | None = None
    side: str | None = None
    deals: int | None = None
    seed: int | None = None

    @classmethod
    def load(cls, file: File) -> Self:
        """Only a study on this machine may name a system's file, which lies relative to it."""
        study = cls.parse(file.text(_KIND, 1))
        if file.data is not None:
            return study
        folder = Path(file.name).parent
        return replace(
            study, system=_found(study.system, folder), ew_system=_found(study.ew_system, folder)
        )

    @classmethod
    def parse(cls, text: str) -> Self:
        """TOML or JSON. Hands and contracts may still have mistakes in them."""
        # Imported only now, since every command loads this class as it starts.
        from trickwise.records.documents import parse_document
        from trickwise.records.reading import read_record

        study = read_record(cls, parse_document(text, _KIND, FORMAT_VERSION), _KIND)
        with blaming("vul", f"In the {_KIND}, 'vul'"):
            vul = None if study.vul is None else Vul.parse(study.vul).value
        side = None if study.side is None else Side.parse(study.side).key
        for key in () if study.auction else ("dealer", "system", "ew_system"):
            if getattr(study, key) is not None and not (key == "dealer" and speaks_of_par(study)):
                raise InputError(f"The {_KIND} has a '{key}', but no auction.", key)
        if study.deals is not None:
            check_count(study.deals, "deals", 1, MOST_DEALS)
        if study.seed is not None:
            check_count(study.seed, "seed", 0, MOST_SEED)
        return replace(study, seats=seat_texts(study.seats), vul=vul, side=side)
