"""Reading and writing the user's files: any common encoding in, never a half-written file out."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, AnyStr

from trickwise.errors import InputError, LimitError

MEGABYTE = 1 << 20
FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class File:
    """A user's file. With no `data`, it is the one on this machine whose path is `name`."""

    name: str
    data: bytes | None = None
    held: object = None  # what a Python caller gave in place of a file, such as deals

    @property
    def quoted(self) -> str:
        """How to name it in a sentence."""
        return f"'{self.name}'" if self.data is None else self.name

    def read(self, kind: str, megabytes: int) -> bytes:
        """`kind`, such as "study file", names it in errors."""
        data = self.data
        if data is None:
            try:
                with Path(self.name).open("rb") as file:
                    data = file.read(megabytes * MEGABYTE + 1)
            except (OSError, ValueError) as error:
                raise InputError(
                    f"Cannot read the {kind} {self.quoted}: {_cause(error)}."
                ) from None
        check_size(len(data), f"{kind} {self.quoted}" if self.data is None else kind, megabytes)
        return data

    def text(self, kind: str, megabytes: int) -> str:
        """As `read`, decoded, and with every line ending in a plain line feed."""
        return plain_line_ends(decode(self.read(kind, megabytes), self.quoted)[0])


def decode(data: bytes, name: str, charset: str = "windows-1252") -> tuple[str, str]:
    """The text of a file in UTF-8, UTF-16 or `charset`, line ends untouched, and its encoding."""
    from charset_normalizer import from_bytes

    # Deals look nothing like prose, so the library is told to judge only whether the bytes fit.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", charset],
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found)[:2]:
        raise InputError(
            f"Cannot read {name}: it is not text in UTF-8, in UTF-16 with a byte-order mark, or in "
            f"{charset}. Save it as UTF-8."
        )
    return str(found), "utf-8-sig" if found.bom and found.encoding == "utf_8" else found.encoding


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_size(size: int, kind: str, megabytes: int) -> None:
    if size > megabytes * MEGABYTE:
        raise LimitError(f"The {kind} is over the limit of {megabytes} MB.")


def read_text(path: FilePath, kind: str, megabytes: int) -> str:
    return File(str(path)).text(kind, megabytes)


def check_writable(path: FilePath) -> None:
    """Refuse a hopeless output path now, rather than after minutes of solving."""
    target = Path(path)
    try:
        target.stat()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError) as error:  # such as a link that leads to itself
        raise InputError(f"Cannot write '{path}': {_cause(error)}.") from None
    if target.is_dir():
        raise InputError(f"Cannot write '{path}': it is a folder.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write '{path}': there is no folder '{target.parent}'.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"Cannot write '{path}': permission denied.")


def check_distinct(paths: Iterable[Path | None]) -> None:
    """Refuse to use one file twice, since an output would destroy an input or another output."""
    seen = set()
    for path in filter(None, paths):
        real = os.path.realpath(path)  # `resolve` raises for a link that leads to itself
        if real in seen and not path.is_char_device():
            raise InputError(f"'{path}' is named twice, and would be overwritten. Use two files.")
        seen.add(real)


def writing(path: FilePath, encoding: str = "utf-8") -> AbstractContextManager[IO[str]]:
    """A text file that takes the place of `path` only once it is whole."""
    return _writing(path, lambda place, mode: place.open(mode, encoding=encoding, newline=""))


def writing_bytes(
    path: FilePath, check: Callable[[Path], None] | None = None
) -> AbstractContextManager[IO[bytes]]:
    """`check` is shown the whole draft, and may refuse to let it replace a file."""
    return _writing(path, lambda place, mode: place.open(f"{mode}b"), check)


@contextmanager
def _writing(
    path: FilePath,
    opened: Callable[[Path, str], IO[AnyStr]],
    check: Callable[[Path], None] | None = None,
) -> Iterator[IO[AnyStr]]:
    check_writable(path)
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe
            with opened(Path(path), "w") as file:
                yield file
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
        try:
            with opened(draft, "x") as file:
                yield file
            if check:
                check(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
