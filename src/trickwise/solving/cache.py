"""What a cache of tricks must do, and a deal's key, which is part of the stored format."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from trickwise.cards.deals import DealArray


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
    """Of a whole deal, three hands, since they decide the fourth. Of an ending, all four."""
    holdings = deal.astype("<u2").tobytes()
    return holdings[:24] if int.from_bytes(holdings).bit_count() == 52 else holdings
