"""Reads an auction call by call, and sums up what each seat has shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from trickwise.bidding.clashes import Claim, agrees, reconciled
from trickwise.bidding.explanations import explained, only_names
from trickwise.bidding.own_hands import hands_allowed, misfits
from trickwise.bidding.phrases import Phrase, phrase
from trickwise.bidding.system import Choices, Meaning, System
from trickwise.bidding.trumps import agreed_suit
from trickwise.bidding.wording import describe
from trickwise.cards.auction import PASS, Auction, Call
from trickwise.cards.bidding import Bidding
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.conditions.algebra import TRUE, all_of
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import length_spans, real_hands
from trickwise.conditions.seat_text import MAX_CHARACTERS, new_scope
from trickwise.errors import LimitError


@dataclass(frozen=True)
class ReadCall:
    seat: Seat
    call: Call
    meaning: Meaning
    loosened: tuple[str, ...]  # the phrases that were given up, since they clashed
    broken: tuple[Phrase, ...]  # those that the user's own hand does not fit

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
    own: Collection[Seat]  # the seats whose hands the user gives, which have no text

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints.read({seat.key: self.texts[seat] for seat in Seat}, {}, new_scope())

    @property
    def bidding(self) -> Bidding:
        ns, ew = (system.name for system in self.systems)
        systems = ns if ns == ew else f"North–South play {ns}, East–West {ew}"
        return Bidding(self.auction, self.vul, systems)

    @property
    def telling(self) -> list[ReadCall]:
        """The calls of which a rule or an explanation has something to say."""
        return [one for one in self.calls if one.meaning != Meaning("natural")]

    def cautions(self) -> list[str]:
        """What a user of the texts should be told."""
        calls = [one for one in self.calls if one.seat not in self.own]
        others = "the other calls and the hands given" if self.own else "other calls"
        cautions = [
            f"{one.title} clashes with {others}, so this was left out: {', '.join(one.loosened)}."
            for one in calls
            if one.loosened
        ]
        cautions += [
            f"The hand given does not fit {one.title}, which {_shows(one.broken)}. "
            "The hand is used, and not the call."
            for one in self.calls
            if one.broken
        ]
        if unread := [one.title for one in calls if one.meaning.source == "none"]:
            cautions.insert(0, f"No meaning was given to {', '.join(unread)}.")
        return cautions


def read(
    auction: Auction,
    vul: Vul,
    systems: Sequence[System],
    own: Mapping[Seat, Formula] | None = None,
    in_view: Formula = TRUE,
) -> Reading:
    """`own` has the hands that the user gives, and `in_view` what the play has shown."""
    meanings, claims, _ = _meanings(auction, vul, systems)
    idle = {index for index, meaning in enumerate(meanings) if meaning.source == "system"}
    said = tuple(one for one in auction.explanations if one[0] not in idle)
    auction = replace(auction, alerts=auction.alerts - idle, explanations=said)
    own, given, broken = own or {}, [real_hands()] * 4, []
    for seat, hand in own.items():
        given[seat] = hands_allowed(hand, seat)
        broken += misfits(hand, [claim for claim in claims if claim.seat == seat])
    claims = [claim for claim in claims if claim.seat not in own]
    kept = reconciled(claims, given, all_of([*own.values(), in_view]))
    lost = [claim for claim in claims if claim not in kept]
    calls = [
        ReadCall(
            auction.seat_at(index),
            call,
            meaning,
            tuple(claim.phrase.text for claim in lost if claim.index == index),
            tuple(claim.phrase for claim in broken if claim.index == index),
        )
        for index, (call, meaning) in enumerate(zip(auction.calls, meanings, strict=True))
    ]
    texts = tuple(describe([one.phrase for one in kept if one.seat == seat]) for seat in Seat)
    if max(map(len, texts)) > MAX_CHARACTERS:
        raise LimitError(f"A seat's meanings pass the limit of {MAX_CHARACTERS:,} characters.")
    return Reading(auction, vul, systems, calls, texts, set(own))


def choices_at(auction: Auction, vul: Vul, system: System) -> Choices:
    """For the player on turn."""
    return _meanings(auction, vul, [system, system])[2]


def _meanings(
    auction: Auction, vul: Vul, systems: Sequence[System]
) -> tuple[list[Meaning], list[Claim], Choices]:
    """With the choices of the player who is then on turn."""
    meanings, claims = list[Meaning](), []
    hands, lengths = [real_hands()] * 4, [[0] * 4] * 4
    history, said = [Auction(auction.dealer)], dict(auction.explanations)
    trumps: dict[Side, list[Strain | None]] = {side: [] for side in Side}

    def choices() -> Choices:
        for side in Side:
            trumps[side].append(agreed_suit(history[-1], side, lengths))
        side = history[-1].turn.side
        return Choices(systems[side], history, trumps[side], vul.covers(side))

    for index, call in enumerate(auction.calls):
        seat, offered = history[-1].turn, choices()
        rule, words = offered.meaning(call), said.get(index, "")
        if (words or index in auction.alerts) and not (rule and only_names(words, call, rule)):
            meanings.append(explained(words, index in auction.alerts))
        else:
            meanings.append(rule or Meaning("natural"))
        for one in map(phrase, meanings[-1].phrases):
            claims.append(Claim(seat, index, one, call == PASS))
            if agrees(hands[seat], one):
                hands[seat] = hands[seat] & one.may
                lengths[seat] = [least for least, _ in length_spans(hands[seat])]
        history.append(history[-1].then(call))
    return meanings, claims, choices()


def _shows(phrases: Sequence[Phrase]) -> str:
    def texts(some: Sequence[Phrase]) -> str:
        return ", ".join(one.text for one in some)

    promises = [one for one in phrases if not one.denied]
    shown = [f"shows {texts(promises)}"] if promises else []
    return ", and ".join(shown + [f"denies {texts(one.denied)}" for one in phrases if one.denied])
