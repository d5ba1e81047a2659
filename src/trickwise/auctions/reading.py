"""Reads an auction call by call, and sums up what each seat has shown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from trickwise.auctions.clashes import Claim, agrees, reconciled
from trickwise.auctions.hand_sets import real_hands
from trickwise.auctions.natural import natural_meaning
from trickwise.auctions.phrases import phrase
from trickwise.auctions.situation import Shown, Situation
from trickwise.auctions.system import Choices, Meaning, System
from trickwise.auctions.wording import describe
from trickwise.cards.auction import PASS, Auction, Call
from trickwise.cards.names import Seat, Vul
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.seat_text import MAX_CHARACTERS, new_scope
from trickwise.errors import LimitError


@dataclass(frozen=True)
class ReadCall:
    seat: Seat
    call: Call
    meaning: Meaning
    loosened: tuple[str, ...]  # the phrases that were given up, since they clashed

    @property
    def title(self) -> str:
        return f"{self.seat.title}'s {self.call.english}"


@dataclass(frozen=True, eq=False)
class Reading:
    auction: Auction
    vul: Vul
    systems: Sequence[System]  # by side
    calls: Sequence[ReadCall]
    texts: tuple[str, ...]  # by seat

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints.read(self.texts, "", {}, new_scope())

    def cautions(self, seats: Collection[Seat] = tuple(Seat)) -> list[str]:
        """What a user of these seats' texts should be told."""
        calls = [one for one in self.calls if one.seat in seats]
        cautions = [
            f"{one.title} clashes with other calls, so this was left out: "
            f"{', '.join(one.loosened)}."
            for one in calls
            if one.loosened
        ]
        if unread := [one.title for one in calls if one.meaning.source == "none"]:
            cautions.insert(0, f"No meaning was given to {', '.join(unread)}.")
        return cautions


def read(auction: Auction, vul: Vul, systems: Sequence[System]) -> Reading:
    meanings, claims = _meanings(auction, vul, systems)
    kept = reconciled(claims)
    lost = [claim for claim in claims if claim not in kept]
    calls = [
        ReadCall(
            auction.seat_at(index),
            call,
            meaning,
            tuple(claim.phrase.text for claim in lost if claim.index == index),
        )
        for index, (call, meaning) in enumerate(zip(auction.calls, meanings, strict=True))
    ]
    texts = tuple(describe([one.phrase for one in kept if one.seat == seat]) for seat in Seat)
    if max(map(len, texts)) > MAX_CHARACTERS:
        raise LimitError(f"A seat's meanings pass the limit of {MAX_CHARACTERS:,} characters.")
    return Reading(auction, vul, systems, calls, texts)


def choices_at(auction: Auction, vul: Vul, system: System) -> Choices:
    """For the player on turn."""
    history = [Auction(auction.dealer, auction.calls[:i]) for i in range(len(auction.calls) + 1)]
    return Choices(system, history, vul.covers(auction.turn.side))


def _meanings(
    auction: Auction, vul: Vul, systems: Sequence[System]
) -> tuple[list[Meaning], list[Claim]]:
    meanings: list[Meaning] = []
    claims = []
    hands = [real_hands()] * 4
    shown = [Shown.of(real_hands())] * 4
    history = [Auction(auction.dealer)]
    for index, call in enumerate(auction.calls):
        seat = history[-1].turn
        meaning = Choices(systems[seat.side], history, vul.covers(seat.side)).meaning(call)
        if meaning is None:
            is_unclear = any(one.source == "none" for one in meanings[(index + 2) % 4 :: 4])
            meaning = natural_meaning(Situation(history[-1], shown, is_unclear), call)
        meanings.append(meaning)
        for one in map(phrase, meaning.phrases):
            claims.append(Claim(seat, index, one, meaning.source != "system" or call == PASS))
            if agrees(hands[seat], one):
                hands[seat] = hands[seat] & one.may
        if meaning.phrases:
            shown[seat] = Shown.of(hands[seat])
        history.append(history[-1].then(call))
    return meanings, claims
