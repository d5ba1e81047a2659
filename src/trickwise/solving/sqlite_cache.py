"""Answers that were solved before, in an SQLite file that several processes may share.

The cache is only ever a short cut. If it fails in any way, the study warns and goes on.
"""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from trickwise.errors import warn

FORMAT_VERSION = 1
MOST_ANSWERS = 2_000_000  # about 170 MB; past it the oldest go
_KEYS_AT_ONCE = 900
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def cache_file() -> Path:
    folder = os.environ.get("TRICKWISE_CACHE") or user_cache_path("trickwise", appauthor=False)
    return Path(folder) / f"tricks-v{FORMAT_VERSION}.sqlite"


def _seal(key: bytes, answer: bytes) -> bytes:
    """SQLite does not notice a changed byte in a row, so each answer carries a checksum."""
    return answer + zlib.crc32(key + answer).to_bytes(4)


class SqliteCache:
    def __init__(self, path: Path) -> None:
        self._path: Path | None = path  # None once it has failed
        self._connection: sqlite3.Connection | None = None
        self._unsaved: list[tuple[bytes, bytes]] = []
        self._saved_at = time.monotonic()
        self._rebuilt = False

    def find(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}

        def read(connection: sqlite3.Connection) -> None:
            for start in range(0, len(keys), _KEYS_AT_ONCE):
                some = keys[start : start + _KEYS_AT_ONCE]
                query = (
                    f"SELECT key, answer FROM answers WHERE key IN ({','.join('?' * len(some))})"
                )
                for key, sealed in connection.execute(query, some):
                    if not (
                        isinstance(key, bytes) and isinstance(sealed, bytes)
                    ) or sealed != _seal(key, sealed[:-4]):
                        raise sqlite3.DatabaseError("an answer fails its checksum")
                    found[key] = sealed[:-4]

        self._attempt(read)
        return found

    def keep(self, key: bytes, answer: bytes) -> None:
        if self._path:
            self._unsaved.append((key, _seal(key, answer)))
            if time.monotonic() - self._saved_at > 0.5:
                self._save()

    def close(self) -> None:
        if self._unsaved:
            self._save()
        self._disconnect()

    def _save(self) -> None:
        def write(connection: sqlite3.Connection) -> None:
            with connection:
                connection.executemany(
                    "INSERT OR REPLACE INTO answers VALUES (?, ?)", self._unsaved
                )
                connection.execute(
                    "DELETE FROM answers WHERE rowid <= (SELECT max(rowid) FROM answers) - ?",
                    (MOST_ANSWERS,),
                )
            self._unsaved.clear()

        self._attempt(write)
        self._saved_at = time.monotonic()

    def _attempt(self, action: Callable[[sqlite3.Connection], None]) -> None:
        while self._path:
            try:
                action(self._connect(self._path))
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                self._disconnect()
                self._recover(self._path, error)
            else:
                return

    def _connect(self, path: Path) -> sqlite3.Connection:
        if self._connection is None:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=1.5, isolation_level="IMMEDIATE")
            self._connection.execute("PRAGMA synchronous = OFF")  # a torn file is only rebuilt
            self._connection.execute(
                "CREATE TABLE IF NOT EXISTS answers (key BLOB UNIQUE, answer BLOB)"
            )
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _recover(self, path: Path, error: Exception) -> None:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if not isinstance(error, OSError) and code in _DAMAGE and not self._rebuilt:
            self._rebuilt = True
            with suppress(OSError):
                for suffix in ("-journal", ""):
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
                warn(f"The cache '{path}' was damaged ({error}), and is being rebuilt.")
                return
        warn(f"The cache '{path}' cannot be used ({error}), so this runs without it.")
        self._path = None
