"""The tables that were really played, split by deal into three parts."""

import csv
import gzip
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from trickwise.bidding.notation import parse_auction
from trickwise.cards.auction import Auction
from trickwise.cards.deals import DealArray, hand_texts, parse_hand
from trickwise.cards.names import Seat, Vul
from trickwise.errors import collecting_warnings
from trickwise.setting.setting import Setting

Part = Literal["calls", "contracts", "test"]  # the two steps of the fit, and what neither sees


class Table(NamedTuple):
    deal: DealArray  # (4, 4)
    auction: Auction
    vul: Vul
    tricks: int
    play: str
    part: Part


def read_tables(path: Path, only: Part | None = None) -> list[Table]:
    """From a gzipped file of tab-separated `deal`, `dealer`, `vul`, `calls`, `tricks`, `play`."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [
            Table(
                np.array([parse_hand(hand) for hand in row["deal"][2:].split()], np.uint16),
                parse_auction(row["calls"], Seat.parse(row["dealer"])),
                Vul.parse(row["vul"]),
                int(row["tricks"] or 0),
                row["play"],
                _part(row["deal"]),
            )
            for row in csv.DictReader(file, delimiter="\t")
            if only in (None, _part(row["deal"]))
        ]


def setting_of(table: Table, system: str, with_leader: bool = True) -> Setting:
    auction, contract = table.auction, table.auction.contract
    assert contract
    leader = contract.declarer.left
    fields: dict[str, Any] = {
        "dealer": auction.dealer.key,
        "vul": table.vul.value,
        "system": system,
    }
    if with_leader:
        fields[leader.key] = hand_texts(table.deal[None, leader])[0]
    with collecting_warnings():
        return Setting(auction=str(auction), **fields)


def _part(deal: str) -> Part:
    """It depends on the cards alone, and not on the seed, so that no fit ever sees the test."""
    place = int.from_bytes(sha256(deal.encode()).digest()[:4]) % 100
    return "test" if place < 8 else "contracts" if place < 18 else "calls"
