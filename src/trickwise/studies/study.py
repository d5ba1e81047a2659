"""A study file: a setting and the options to compare, as TOML or JSON."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from trickwise.conditions.setting import Setting
from trickwise.errors import Mistake, warn
from trickwise.facade import inner
from trickwise.files import File, FilePath, writing
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.replacing import check_replaceable
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.basis import Scoring
from trickwise.studies.comparison.comparing import Focus, compare_options
from trickwise.studies.comparison.result import Comparison
from trickwise.studies.defaults import NORTH_SOUTH, said
from trickwise.studies.options import Option, filled, option_table
from trickwise.studies.plans import read_options
from trickwise.studies.solved_deals import SolvedDeals
from trickwise.studies.study_file import FORMAT_VERSION, StudyFile, names_a_file
from trickwise.studies.study_setting import setting_of

__all__ = ["Study"]


@dataclass(frozen=True, kw_only=True)
class Study:
    """An `auction` describes the seats that `seats` does not. A system is a name or a path."""

    options: Sequence[Option] = ()
    seats: Mapping[str, str] = field(default_factory=dict)
    where: str = ""
    types: Mapping[str, str] = field(default_factory=dict)
    vul: str = "none"
    side: str = NORTH_SOUTH
    deals: int = DEFAULT_DEALS
    seed: int | None = None
    auction: str = ""
    dealer: str | None = None
    system: str | None = None
    ew_system: str | None = None

    @classmethod
    def load(cls, path: FilePath) -> "Study":
        return _checked(study_of(StudyFile.load(File(str(path)))))

    @classmethod
    def parse(cls, text: str) -> "Study":
        """Read TOML or JSON, and check every text in it."""
        return _checked(study_of(StudyFile.parse(text)))

    @property
    def setting(self) -> Setting:
        fields: dict[str, Any] = {key: File(name) for key, name in _system_files(self).items()}
        return setting_of(StudyFile(**vars(self) | fields))

    def run(
        self,
        *,
        why: str | None = None,
        margin: str = "score",
        precision: float | None = None,
        solver: Solver | None = None,
        progress: Progress | None = None,
    ) -> Comparison:
        """Deal, solve and compare. To ask more of the same deals, use `simulate` and `compare`."""
        host, progress = host_of(solver), progress or Progress()
        store = SolvedDeals.gather(inner(self.setting), self.deals, self.seed, None, host, progress)
        return run_study(self, store, Focus(why, margin, precision), progress)

    def to_dict(self) -> dict[str, Any]:
        head = {
            "version": FORMAT_VERSION,
            "vul": self.vul,
            "side": said(self.side) if self.auction else self.side,
            "deals": self.deals,
            "seed": self.seed,
        }
        bidding = {key: getattr(self, key) for key in ("auction", "dealer", "system", "ew_system")}
        body = {"where": self.where, "seats": dict(self.seats), "types": dict(self.types)}
        return filled(head | bidding | body) | {
            "options": [option_table(option) for option in self.options]
        }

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


def check_study_destination(study: Study, path: FilePath, overwrite: bool) -> None:
    def is_kept() -> bool:
        old = File(str(path)).text("file", 1)
        has_comments = re.search(r'(?m)^(?:[^"#\n]|"[^"\n]*")*+#', old) is not None
        held, new = (study_of(StudyFile.parse(text)) for text in (old, _text_for(study, path)))
        return held == new and not has_comments

    check_replaceable(path, overwrite, is_kept)


def _text_for(study: Study, path: FilePath) -> str:
    files = _system_files(study).items()
    moved: dict[str, Any] = {key: os.path.relpath(name, Path(path).parent) for key, name in files}
    study = replace(study, **moved)
    as_json = Path(path).suffix.lower() == ".json"
    return json.dumps(study.to_dict(), indent=2) + "\n" if as_json else study.to_toml()


def study_of(file: StudyFile) -> Study:
    """With the defaults in place of what the file leaves out."""
    return Study(
        options=file.options,
        seats=file.seats,
        where=file.where,
        types=file.types,
        vul=Study.vul if file.vul is None else file.vul,
        side=Study.side if file.side is None else file.side,
        deals=Study.deals if file.deals is None else file.deals,
        seed=file.seed,
        auction=file.auction,
        dealer=file.dealer,
        system=_name_of(file.system),
        ew_system=_name_of(file.ew_system),
    )


def run_study(study: Study, store: SolvedDeals, focus: Focus, progress: Progress) -> Comparison:
    scoring = Scoring.of(store.setting, study.vul, study.side, dealer=study.dealer)
    return Comparison(compare_options(store, study.options, study.types, scoring, focus, progress))


def _checked(study: Study) -> Study:
    """One with a likely mistake in it opens, so that it can be mended, but it will not run."""
    try:
        setting = inner(study.setting)
        read_options(study.options, setting, {}, Scoring.of(setting, study.vul, study.side))
    except Mistake as mistake:
        warn(f"Mend this before the study is run. {mistake}")
    return study


def _name_of(system: str | File | None) -> str | None:
    return system.name if isinstance(system, File) else system


def _system_files(study: Study) -> dict[str, str]:
    systems = {"system": study.system, "ew_system": study.ew_system}
    paths = {key: os.fspath(name) for key, name in systems.items() if name}
    return {key: path for key, path in paths.items() if names_a_file(path)}


def _tables(node: dict[str, Any], path: str) -> str:
    """A node and its branches as indented TOML tables, which read as the tree does."""
    import tomli_w

    own = tomli_w.dumps({key: value for key, value in node.items() if key != "branches"})
    indent = "  " * path.count(".")
    text = "".join(f"{indent}{line}\n" for line in [f"[[{path}]]", *own.split("\n")[:-1]])
    return "\n".join(
        [text, *(_tables(branch, f"{path}.branches") for branch in node.get("branches", ()))]
    )
