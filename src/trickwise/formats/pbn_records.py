"""Reads the names, the auction, the play and the commentary of each game in a PBN text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side
from trickwise.cards.play import parse_cards, players_of
from trickwise.errors import InputError
from trickwise.formats.boards import Reading
from trickwise.formats.pbn import readable_games
from trickwise.formats.pbn_games import COMMENT, Repeats, Tag, end_of_game, same_length_line_ends
from trickwise.formats.pbn_writing import REQUIRED_TAGS, SOLUTION_TAGS, tag_text
from trickwise.formats.table_records import PLACES_OF_COMMENTS, Call, TableRecord, read_call

_COMMENT = re.compile(COMMENT)
_WORD = re.compile(r"=[0-9]+=|\$[0-9]+|\^[A-Za-z]|[!?]+|[-*+]|[^\s=$^!?*]+|\S")
_CARD = re.compile(r"[SHDC](?:10|[2-9TJQKA])", re.IGNORECASE | re.ASCII)
_SIDES_TRICKS = re.compile(r"(NS|EW)\s*([0-9]{1,2})\b.*", re.IGNORECASE)
_USUAL_NAMES = {name.lower(): name for name in (*REQUIRED_TAGS, *SOLUTION_TAGS)}
_SEATS = {seat.letter: seat for seat in Seat}
_READ = {"board", "dealer", "vulnerable", "deal", "room", "declarer", "contract", "result"}
_READ |= {"auction", "play", "note", "opener", *(seat.key for seat in Seat)}


def pbn_records(text: str) -> Iterator[TableRecord]:
    """One for each board that can be read. With no auction, its `dealer` means nothing."""
    text, end, repeats = same_length_line_ends(text), 0, Repeats()
    for game in readable_games(text, Reading()):
        values = repeats.values({tag.name: tag for tag in reversed(game)})  # the first of each
        lead_in, end = text[end : game[0].start].rpartition("]")[2], end_of_game(text, game[-1])
        ends = [*(tag.start for tag in game[1:]), end]
        after = [text[tag.end : its_end] for tag, its_end in zip(game, ends, strict=True)]
        known = {name: value for name, value in values.items() if value not in ("", "?", "-")}
        record = _record(game, after, known)
        record.tags = dict(_other_tags(text, game, after, known))
        record.commentary = [said for part in (lead_in, *after) for said in _comments(part)]
        yield record


def _other_tags(
    text: str, game: list[Tag], after: list[str], known: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """Each by its name, with the rows of its table if it has one."""
    for tag, rows in zip(game, after, strict=True):
        if tag.name and tag.name in known and tag.name not in _READ:
            written = re.search(re.escape(tag.name), text[tag.start : tag.end], re.IGNORECASE)
            name = _USUAL_NAMES.get(tag.name) or (written[0] if written else tag.name)
            if not tag.name.endswith("table"):
                yield name, tag_text(name, known[tag.name])
                continue
            lines = map(str.rstrip, _COMMENT.sub("", rows).split("\n"))
            yield name, "\n".join([text[tag.start : tag.end], *filter(None, lines)])


def _comments(text: str) -> Iterator[str]:
    for comment in _COMMENT.findall(text):
        words = comment[1:-1] if comment[0] == "{" else comment[1:]
        if comment[0] != "%" and words.strip():
            yield " ".join(words.split())


def _record(game: list[Tag], after: list[str], known: dict[str, str]) -> TableRecord:
    record = TableRecord(_SEATS.get(known.get("auction", "").upper(), Seat.NORTH))
    record.players = {seat: known[seat.key] for seat in Seat if seat.key in known}
    record.opener = _SEATS.get(known.get("opener", "").upper())
    sections: dict[str, list[str]] = {}
    notes: dict[str, str] = {}
    latest = ""
    for tag, text in zip(game, after, strict=True):
        if tag.name in ("auction", "play"):
            sections.setdefault(latest := tag.name, _WORD.findall(_COMMENT.sub(" ", text)))
            if any(_comments(text)):
                record.left_out.add(PLACES_OF_COMMENTS)
            if any(word[0] in "$^?" or word in ("!!", "!?") for word in sections[latest]) or (
                latest == "play" and "!" in sections[latest]
            ):
                record.left_out.add("marks such as ? and $4 on calls and cards")
        elif tag.name == "note" and latest != "play":
            number, _, note = tag.value.partition(":")
            notes[f"={number.strip()}="] = note.strip()
        elif tag.name == "note":
            record.left_out.add("the notes on the play")
    if sections.get("auction") and known.get("auction", "").upper() not in _SEATS:
        record.refuse_auction("The Auction tag does not say who calls first.")
    else:
        record.take_auction(_calls(sections.get("auction", []), notes))
    _add_contract(record, known)
    _add_play(record, sections.get("play", []), known.get("play", ""))
    _add_result(record, known.get("result", "").lstrip("^"))
    return record


def _calls(words: list[str], notes: dict[str, str]) -> list[Call]:
    calls: list[Call] = []
    for word in words:
        if word.upper() == "AP":
            passes = next((n for n, call in enumerate(calls[::-1]) if call.text != "Pass"), None)
            calls += [Call("Pass")] * (4 - len(calls) if passes is None else 3 - passes)
        elif calls and word in notes:
            alert = re.fullmatch(r"(?is)alert(?:\.|:\s*(.*))?", notes[word])
            said = (alert[1] or "") if alert else notes[word]
            said = f"{calls[-1].explanation} {said}".strip()
            calls[-1] = Call(calls[-1].text, calls[-1].is_alerted or bool(alert), said)
        elif calls and word == "!":
            calls[-1] = replace(calls[-1], is_alerted=True)
        elif word[0] not in "=$!?-*+":
            calls.append(Call(read_call(word)))
    return calls


def _add_contract(record: TableRecord, known: dict[str, str]) -> None:
    """The tags stand for the auction if it is missing, and overrule it if they differ."""
    if "contract" not in known:
        return
    reached, declarer = record.contract, _SEATS.get(known.get("declarer", "").lstrip("^").upper())
    if declarer is None and reached:
        declarer = reached.declarer
    try:
        tagged = Contract.parse(known["contract"], None, lambda _: _named(declarer))
    except InputError:
        record.faults.append(f"The contract {known['contract'][:20]!r} or its declarer is unclear.")
        record.left_out.add("any contract that is not understood")
        return
    if reached and reached != tagged:
        record.faults.append(
            f"The auction ends in {reached.english}, but the tags give {tagged.english}, which is "
            "the one used."
        )
    record.contract = tagged


def _named(declarer: Seat | None) -> Seat:
    if declarer is None:
        raise InputError("No declarer is named.")
    return declarer


def _add_play(record: TableRecord, words: list[str], first_column: str) -> None:
    """Each seat keeps its column, so the order of a trick comes from who won the one before."""
    words = [word for word in words if word[0] not in "=$^!?"]
    words = words[: words.index("*")] if "*" in words else words
    if set(words) <= {"-", "+"}:
        return None
    contract, leader = record.contract, _SEATS.get(first_column.upper())
    if contract is None or contract.is_passed_out or leader != contract.declarer.left:
        record.is_play_broken = True
        record.faults.append(
            f"The Play tag has {first_column[:9]!r} on lead, but {contract.declarer.left.title} "
            f"leads against {contract.english}."
            if contract and not contract.is_passed_out
            else "There are cards played, but no contract."
        )
        return None
    seat = leader
    while (place := len(record.play) // 4 * 4 + (seat - leader) % 4) < len(words):
        if words[place] in "-+":
            break
        if not _CARD.fullmatch(words[place]):
            return record.break_play(words[place])
        record.play += parse_cards(words[place])
        seat = players_of(record.play, contract)[-1] if len(record.play) % 4 == 0 else seat.left
    if len(record.play) < sum(word not in "-+" for word in words):
        record.faults.append(
            f"At trick {len(record.play) // 4 + 1}, {seat.title}'s card is missing."
        )
        record.is_play_broken = True
    return None


def _add_result(record: TableRecord, written: str) -> None:
    if not written or record.contract is None or record.contract.is_passed_out:
        return
    if by_side := _SIDES_TRICKS.fullmatch(written):
        is_declarers = Side.parse(by_side[1]) == record.contract.declarer.side
        written = by_side[2] if is_declarers else str(13 - int(by_side[2]))
    played = record.declarers_tricks
    record.take_claim(written)
    if record.claim == played:
        record.claim = None
