"""The deals and results that are kept between requests, up to a limit."""

import secrets
import threading
from collections import OrderedDict
from typing import TypeVar

T = TypeVar("T")


class Gone(Exception):
    def __init__(self, field: str) -> None:
        super().__init__(
            "Those deals are no longer kept: Trickwise has restarted or needed the room. "
            "Deal and solve again."
        )
        self.field = field


class Recent:
    """Whatever was used longest ago goes first."""

    def __init__(self, most: int, most_bytes: int) -> None:
        self._most, self._most_bytes = most, most_bytes
        self._items: OrderedDict[str, tuple[object, int]] = OrderedDict()
        self._lock = threading.Lock()

    def put(self, item: object, size: int, key: str | None = None) -> str:
        key = key or secrets.token_urlsafe(12)
        with self._lock:
            self._items[key] = (item, size)
            self._items.move_to_end(key)
            while len(self._items) > 1 and (
                len(self._items) > self._most
                or sum(size for _, size in self._items.values()) > self._most_bytes
            ):
                self._items.popitem(last=False)
        return key

    def get(self, key: str, kind: type[T], field: str) -> T:
        with self._lock:
            item, _ = self._items.get(key, (None, 0))
            if not isinstance(item, kind):
                raise Gone(field)
            self._items.move_to_end(key)
            return item
