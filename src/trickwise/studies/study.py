"""A study file: a setting and the options to compare, as TOML or JSON."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from trickwise.cards.names import Side, Vul
from trickwise.errors import InputError, Mistake, blaming, check_count, warn
from trickwise.files import File, FilePath, writing
from trickwise.limits import DEFAULT_DEALS, MOST_DEALS, MOST_SEED
from trickwise.replacing import check_replaceable
from trickwise.setting.fields import AuctionFields, DealFields, given_in, seat_texts, speaks_of_par
from trickwise.setting.question import AboutHands
from trickwise.simulation.options import Option, filled, option_table

if TYPE_CHECKING:  # every study's command loads this module as it starts
    from trickwise.setting.setting import Setting

FORMAT_VERSION = 1
_KIND = "study file"

Asked = TypeVar("Asked", bound=AboutHands)


class Study(DealFields):
    """An `auction` describes the seats that `seats` does not."""

    version: Literal[1] = 1
    name: str | None = None
    why: str | None = None
    options: Sequence[Option] = ()
    seats: Mapping[str, str] = field(default_factory=dict)
    side: str | None = None
    deals: int | None = None
    seed: int | None = None

    @classmethod
    def load(cls, path: FilePath) -> "Study":
        return _checked(cls.in_file(File(str(path))))

    @classmethod
    def parse(cls, text: str) -> "Study":
        """Read TOML or JSON, and check every text in it."""
        return _checked(_with_files_in(cls.in_text(text), Path()))

    @classmethod
    def in_file(cls, file: File) -> "Study":
        """Only a study on this machine may name a system's file, which lies relative to it."""
        study = cls.in_text(file.text(_KIND, 1))
        return _with_files_in(study, Path(file.name).parent) if file.data is None else study

    @classmethod
    def in_text(cls, text: str) -> Self:
        """Its hands and contracts may still have mistakes in them."""
        from trickwise.records.documents import parse_document
        from trickwise.records.reading import read_record

        study = read_record(cls, parse_document(text, _KIND, FORMAT_VERSION), _KIND)
        with blaming("vul", f"In the {_KIND}, 'vul'"):
            vul = None if study.vul is None else Vul.parse(study.vul).value
        side = None if study.side is None else Side.parse(study.side).key
        for key in _idle(study):
            raise InputError(f"The {_KIND} has a '{key}', but no auction.", key)
        if study.deals is not None:
            check_count(study.deals, "deals", 1, MOST_DEALS)
        if study.seed is not None:
            check_count(study.seed, "seed", 0, MOST_SEED)
        return replace(study, seats=seat_texts(study.seats), vul=vul, side=side)

    def _setting_fields(self) -> dict[str, Any]:
        fields, idle = given_in(self, DealFields) | seat_texts(self.seats), _idle(self)
        return {key: value for key, value in fields.items() if key not in idle}

    @property
    def setting(self) -> "Setting":
        from trickwise.setting.setting import Setting

        return Setting(**self._setting_fields())

    def beneath(self, question: Asked, *more: str) -> Asked:
        """The question, with this study's setting and `more` of its fields where it has none."""
        fields = self._setting_fields() | {key: getattr(self, key) for key in more}
        return replace(question, **question.filling(fields))

    @property
    def run(self) -> Callable[..., Any]:
        """Deal, solve and compare. To ask more of the same deals, use `simulate` and `compare`."""
        from trickwise.questions.functions import function_for
        from trickwise.studies.contracts.question import RunStudy

        return function_for(RunStudy, "run()", study=self)

    def to_dict(self) -> dict[str, Any]:
        """What its file holds."""
        usual = {"vul": "none", "side": None if self.auction else "ns", "deals": DEFAULT_DEALS}
        own = {
            key: value.name if isinstance(value, File) else value
            for key, value in given_in(self, Study).items()
            if key not in ("seats", "types", "options")
        }
        tables = {"seats": dict(self.seats), "types": dict(self.types)}
        head = {"version": self.version, "name": None, **usual, "seed": None}
        return filled(head | own | tables) | {"options": list(map(option_table, self.options))}

    def _key(self) -> tuple[object, ...]:
        return (json.dumps(self.to_dict(), sort_keys=True),)

    def to_toml(self) -> str:
        import tomli_w

        data = self.to_dict()
        options = data.pop("options")
        return "\n".join([tomli_w.dumps(data), *(_tables(option, "options") for option in options)])

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """As JSON if the name ends in .json, and otherwise as TOML. Another file is replaced only
        with `overwrite`."""
        check_study_destination(self, path, overwrite)
        with writing(path) as file:
            file.write(_text_for(self, path))


def with_keys(text: str, keys: Mapping[str, str | None]) -> str:
    """A study file with these at its top, in place of any that it had. Its comments are kept."""
    import tomli_w

    own = Study.in_text(text)
    keys = {key: value for key, value in keys.items() if value != getattr(own, key)}
    if not keys:
        return text
    head, *tables = re.split(r"(?m)^(?=[ \t]*\[)", text, maxsplit=1)
    head = re.sub(rf"(?m)^[ \t]*(?:{'|'.join(keys)})[ \t]*=.*\n?", "", head)
    return "".join([tomli_w.dumps(filled(dict(keys))), head, *tables])


def _idle(study: Study) -> list[str]:
    """The fields that it has, and that would need an auction."""
    useful = ("vul", "dealer") if speaks_of_par(study) else ("vul",)
    return [key for key in given_in(study, AuctionFields) if not (study.auction or key in useful)]


def _with_files_in(study: Study, folder: Path) -> Study:
    """A system that is neither a shipped one's name nor a whole text is a path."""
    files: dict[str, Any] = {
        key: File(str(folder / name))
        for key, name in given_in(study, AuctionFields).items()
        if "\n" not in name and any(mark in name for mark in "./\\")
    }
    return replace(study, **files)


def _checked(study: Study) -> Study:
    """One with a likely mistake in it opens, so that it can be mended, but it will not run."""
    from trickwise.simulation.plans import read_options
    from trickwise.simulation.result import Scoring

    try:
        setting = study.setting.constraints
        read_options(study.options, setting, {}, Scoring.of(setting, study.vul, study.side))
    except Mistake as mistake:
        warn(f"Mend this before the study is run. {mistake}")
    return study


def check_study_destination(study: Study, path: FilePath, overwrite: bool) -> None:
    def is_kept() -> bool:
        old = File(str(path)).text("file", 1)
        has_comments = re.search(r'(?m)^(?:[^"#\n]|"[^"\n]*")*+#', old) is not None
        held, new = (Study.in_text(text) for text in (old, _text_for(study, path)))
        return held == new and not has_comments

    check_replaceable(path, overwrite, is_kept)


def _text_for(study: Study, path: FilePath) -> str:
    from trickwise.bidding.system_file import is_a_path

    moved: dict[str, Any] = {
        key: os.path.relpath(one.name, Path(path).parent)
        for key, one in given_in(study, AuctionFields).items()
        if isinstance(one, File) and is_a_path(one.name)
    }
    study = replace(study, **moved)
    as_json = Path(path).suffix.lower() == ".json"
    return json.dumps(study.to_dict(), indent=2) + "\n" if as_json else study.to_toml()


def _tables(node: dict[str, Any], path: str) -> str:
    """A node and its branches as indented TOML tables, which read as the tree does."""
    import tomli_w

    own = tomli_w.dumps({key: value for key, value in node.items() if key != "branches"})
    indent = "  " * path.count(".")
    text = "".join(f"{indent}{line}\n" for line in [f"[[{path}]]", *own.split("\n")[:-1]])
    return "\n".join(
        [text, *(_tables(branch, f"{path}.branches") for branch in node.get("branches", ()))]
    )
