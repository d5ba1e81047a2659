"""What a cache of tricks must do, and its keys, which are part of the stored format."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from trickwise.cards.deals import DealArray
from trickwise.solving.queries import Query


class Cache(Protocol):
    """It is opened for one batch of deals, used from one thread, and closed."""

    def find(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]:
        """The answers that it has for any of these keys."""

    def keep(self, key: bytes, answer: bytes) -> None: ...

    def close(self) -> None: ...


class NoCache:
    def find(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]:
        return {}

    def keep(self, key: bytes, answer: bytes) -> None:
        pass

    def close(self) -> None:
        pass


def deal_key(deal: DealArray) -> bytes:
    """Three hands, since they decide the fourth."""
    return deal[:3].astype("<u2").tobytes()


def query_key(query: Query, declarer: int) -> bytes:
    """It follows the deal's key."""
    return bytes([query.leads << 5 | query.strain << 2 | declarer])
