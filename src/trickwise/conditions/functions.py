"""The functions of the long form. The parser and the help both work from these lists."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.holdings import card_points
from trickwise.cards.names import SUIT_NAMES, SUITS, Seat, Side, Strain, Vul
from trickwise.cards.scoring import declarer_score
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import tree
from trickwise.conditions.quantities import (
    BEST_FIT,
    CARDS,
    FOUR_CS,
    FOUR_CS_FLAT,
    SHAPE_QUANTITIES,
    TRICKS_IN,
    Quantity,
    as_table,
)
from trickwise.conditions.scanner import END_OF_WORD, WORD, Scanner
from trickwise.conditions.scope import Scope
from trickwise.conditions.terms import CARD_PATTERN, has_card
from trickwise.conditions.tree import Alias, Measure, Node, Number, Phrase, ShapeMeasure
from trickwise.errors import collecting_warnings

SEAT_WORDS = {seat.key: seat for seat in Seat}
SUIT_WORDS = {word: suit for suit, name in enumerate(SUIT_NAMES) for word in (name, name[:-1])}
_BEST, _FIT = 5, 6  # strains that depend on the deal
_STRAIN_WORDS = SUIT_WORDS | {"notrump": 4, "notrumps": 4, "nt": 4, "best": _BEST, "fit": _FIT}
_SIDE_WORDS = {side.key: side.seats for side in Side}
_SHAPE_QUANTITIES = {name: one for one in SHAPE_QUANTITIES for name in one.names}
_HEAVIEST_CARD = 100_000
_RANDOM_STEPS = 1 << 16  # in the fraction that scales a limit which varies


@dataclass(frozen=True)
class Call:
    """The text just after a function's name, and the pieces that arguments are made of."""

    scanner: Scanner
    scope: Scope
    default_seat: Seat
    name: str
    expression: Callable[[], Node]

    def open(self) -> None:
        self.scanner.expect(r"\(", f"'(' after {self.name}")

    def close(self) -> None:
        self.scanner.expect(r"\)", f"')' to close {self.name}(")

    def comma(self) -> None:
        self.scanner.expect(",", "a comma")

    def seats(self, partnership: bool = True) -> tuple[Seat, ...]:
        """The first argument and its comma, or the default seat if it is left out."""
        word = self.scanner.peek(WORD) or ""
        if word in _SIDE_WORDS and not partnership:
            raise self.scanner.error(f"{self.name} describes one hand, so it needs a single seat.")
        if word not in SEAT_WORDS and word not in _SIDE_WORDS:
            if word.lower() in (*SEAT_WORDS, *_SIDE_WORDS, *"nesw"):
                raise self.scanner.error("A seat is north, east, south or west, in lower case.")
            return (self.default_seat,)
        self.scanner.take(WORD)
        if not self.scanner.peek(r"\)"):
            self.comma()
        return _SIDE_WORDS.get(word) or (SEAT_WORDS[word],)

    def seat(self) -> Seat:
        return self.seats(partnership=False)[0]

    def only_seats(self, partnership: bool = True) -> tuple[Seat, ...]:
        """For a function with no other argument, whose brackets may be left out too."""
        if not self.scanner.take(r"\("):
            return (self.default_seat,)
        seats = self.seats(partnership)
        self.scanner.expect(r"\)", "a seat (north, east, south or west) and then ')'")
        return seats

    def word(self, choices: dict[str, int], wanted: str) -> int:
        return choices[self.scanner.expect(f"(?:{'|'.join(choices)}){END_OF_WORD}", wanted)]


@dataclass(frozen=True)
class Function:
    names: tuple[str, ...]
    meaning: str
    example: str
    read: Callable[[Call], Node]


def _measure(call: Call, quantity: Quantity) -> Node:
    seats: tuple[Seat, ...] = (call.default_seat,)
    suit = None
    if call.scanner.take(r"\("):
        seats = call.seats()
        if not call.scanner.peek(r"\)"):
            suit = call.word(SUIT_WORDS, "a seat such as north, or a suit such as spades")
        call.close()
    if quantity.side_suits is not None and suit is None:
        raise call.scanner.error(f"{call.name} needs a trump suit, as in {call.name}(ns, hearts).")
    measure = Measure(quantity, seats, suit)
    if quantity is FOUR_CS and suit is None:
        total = tree.operation("+", measure, *(ShapeMeasure(FOUR_CS_FLAT, seat) for seat in seats))
        return Alias(quantity.english, seats, quantity, operands=(total,))
    return measure


def _shape(call: Call) -> Node:
    scanner = call.scanner
    call.open()
    seat = call.seat()
    table = np.zeros(len(SHAPES), dtype=np.bool_)
    words: list[str] = []
    after_any = False
    while not (words and scanner.take(r"\)")):
        adds = scanner.take("[-+,]") != "-"
        if not adds and not words:
            raise scanner.error("There is nothing yet to take away from. Write xxxx - 4333.")
        any_order = bool(scanner.take("any"))
        start = scanner.skip()
        pattern = scanner.expect(
            f"[0-9xX]{{4}}{END_OF_WORD}", "a shape such as 5332 or 5xxx, or ')'"
        )
        matched = _shapes_like(pattern.lower(), any_order)
        if not matched.any():
            raise scanner.error(
                f"No hand has the shape {pattern}: its lengths cannot make 13.", start
            )
        if (
            after_any
            and adds
            and not any_order
            and list(pattern) == sorted(pattern)[::-1]
            and pattern.isdigit()
        ):
            advice = f"'any' covers one pattern only, so this is exactly {'='.join(pattern)}."
            advice += f" For that, put it first. For every order, write any {pattern}."
            scanner.object_to(advice, start)
        table[matched] = adds
        after_any = any_order
        also = "and also" if any(word.startswith("but") for word in words) else "or"
        joint = (also if adds else "but not") if words else ""
        words.append(f"{joint} {f'any {pattern}' if any_order else '='.join(pattern)}".strip())
    shapes = " ".join(words)
    return tree.has_shape(seat, as_table(table), f"shape ({shapes})", f"not shape ({shapes})")


def _shapes_like(pattern: str, any_order: bool) -> NDArray[np.bool_]:
    orders = set(permutations(pattern)) if any_order else {tuple(pattern)}
    wanted = np.array([[-1 if length == "x" else int(length) for length in one] for one in orders])
    return np.asarray(((SHAPES[:, None] == wanted) | (wanted < 0)).all(axis=2).any(axis=1))


def _has_card(call: Call) -> Node:
    call.open()
    node = has_card(call.seat(), call.scanner.expect(CARD_PATTERN, "a card such as AS or TC"))
    call.close()
    return node


def _fit(call: Call) -> Node:
    return _best_fit(call.only_seats()[0].side)


def _best_fit(side: Side) -> Node:
    longest = tree.operation("max", *(Measure(CARDS, side.seats, suit) for suit in SUITS))
    return Alias(BEST_FIT, side.seats, operands=(longest,))


def read_weights(scanner: Scanner) -> list[int]:
    """Up to 13 numbers, from the ace down."""
    weights: list[int] = []
    while not weights or scanner.peek("-?[0-9]"):
        start = scanner.skip()
        weights.append(scanner.integer("a weight for each card from the ace down"))
        if len(weights) > 13 or abs(weights[-1]) > _HEAVIEST_CARD:
            raise scanner.error(f"Give up to 13 weights, none past {_HEAVIEST_CARD:,}.", start)
        scanner.take(",")
    return weights


def point_count(weights: list[int], names: tuple[str, ...] = ()) -> Quantity:
    rule = "-".join(map(str, weights)) + " from the ace down"
    return Quantity(names, "points", card_points(weights), "point", rule)


def _points(call: Call) -> Node:
    call.open()
    seats = call.seats()
    quantity = point_count(read_weights(call.scanner))
    call.close()
    return Measure(quantity, seats)


def _is(call: Call) -> Node:
    call.open()
    seat = call.seat()
    start = call.scanner.skip()
    text = call.scanner.expect(r"\"[^\"]*\"|'[^']*'", 'a seat\'s text in quotes, such as "@1nt"')
    with call.scope.nested(call.scanner), collecting_warnings() as warnings:
        body = call.scope.read_seat(text[1:-1], seat, call.scope)
    for warning in warnings:  # so that they point into the outer text, and count towards its few
        call.scanner.warn(warning.partition("\n")[0], start)
    call.close()
    # Joining it with nothing else keeps it a truth value, whatever braces it holds.
    return body if isinstance(body, Phrase) else tree.Operation("and", operands=(body,))


def _tricks(call: Call) -> Node:
    call.open()
    seats = call.seats()
    wanted = "a strain: spades, hearts, diamonds, clubs, notrump, best or fit"
    choice = _BEST if call.scanner.peek(r"\)") else call.word(_STRAIN_WORDS, wanted)
    call.close()

    def taken(strain: int) -> Node:
        return tree.operation("max", *(tree.Tricks(seat, Strain(strain)) for seat in seats))

    if choice == _BEST:
        node, name = tree.operation("max", *map(taken, Strain)), "the best strain"
    elif choice == _FIT:
        fit = _best_fit(seats[0].side)
        node, name = taken(Strain.CLUBS), "the longest fit"
        for suit in reversed(SUITS[:-1]):  # so a tie goes to the higher suit
            is_longest = tree.operation("==", fit.operands[0].operands[suit], fit)
            node = tree.operation("if", is_longest, taken(suit), node)
    else:
        node, name = taken(choice), Strain(choice).name.lower()
    if isinstance(node, tree.Tricks):
        return node
    return Alias(f"{TRICKS_IN} {name}", seats, operands=(node,))


def _par(call: Call) -> Node:
    scanner = call.scanner
    side, vul, dealer = Side.NS, call.scope.vul, call.scope.dealer
    if scanner.take(r"\(") and not scanner.take(r"\)"):
        sides: dict[str, int] = {one.key: one for one in Side}
        side = Side(call.word(sides, "ns or ew, for whose score it is"))
        if scanner.take(","):
            words = f"(?:none|ns|ew|both|all){END_OF_WORD}"
            vul = Vul.parse(scanner.expect(words, "who is vulnerable: none, ns, ew or both"))
        if scanner.take(","):
            dealer = Seat(call.word(dict(SEAT_WORDS), "the dealer: north, east, south or west"))
        call.close()
    score = tree.ParScore(vul, dealer)
    name = f"{side.title}'s par ({vul.english}, {dealer.title} deals)"
    return Alias(name, operands=(score if side == Side.NS else tree.operation("negative", score),))


def _extreme(call: Call) -> Node:
    call.open()
    with call.scope.nested(call.scanner):
        amounts = [call.expression()]
        call.scanner.expect(",", f"a comma, since {call.name} chooses among two or more amounts")
        amounts.append(call.expression())
        while call.scanner.take(","):
            amounts.append(call.expression())
    call.close()
    return tree.operation(call.name, *amounts)


def _of_one_amount(operator: str, call: Call) -> Node:
    call.open()
    with call.scope.nested(call.scanner):
        amount = call.expression()
    call.close()
    return tree.operation(operator, amount)


def _score(call: Call) -> Node:
    call.open()
    vulnerable = bool(call.word({"nv": 0, "vul": 1}, "nv or vul"))
    call.comma()
    written = call.scanner.expect("x[1-7](?:NT|[SHDCN])x{0,2}", "a contract such as x3N or x4Hx")
    contract = Contract.parse(written[1:])
    call.comma()
    with call.scope.nested(call.scanner):
        tricks = call.expression()
    call.close()
    scores = (Number(declarer_score(contract, taken, vulnerable)) for taken in range(14))
    name = f"the score of {contract}{' vulnerable' * vulnerable}"
    return Alias(name, operands=(tree.operation("pick", tricks, *scores),))


def _random(call: Call) -> Node:
    call.open()
    start = call.scanner.skip()
    with call.scope.nested(call.scanner):
        limit = call.expression()
    call.close()
    salt = crc32(
        call.scanner.text[max(start - 200, 0) : start + 200].encode(errors="replace"), start
    )
    if not isinstance(limit, Number):
        scaled = tree.operation("*", tree.Random(_RANDOM_STEPS, salt), limit)
        return tree.operation("/", scaled, Number(_RANDOM_STEPS))
    if limit.value < 1 or limit.scale > 1:
        raise call.scanner.error(
            "rnd(n) is a number below n, so n must be 1 or more, and whole.", start
        )
    return tree.Random(int(limit.value), salt)


def _length(call: Call) -> Node:
    return Measure(CARDS, call.only_seats(), SUIT_WORDS[call.name])


FUNCTIONS = (
    Function(tuple(SUIT_WORDS), "the length of a suit", "spades(ns) >= 8", _length),
    Function(
        ("shape",),
        "a list of shapes, in the order ♠ ♥ ♦ ♣: + adds, - removes, x is any length",
        "shape(west, any 4333 + any 5332 - 5xxx)",
        _shape,
    ),
    Function(("hascard",), "holds the card", "hascard(east, QS)", _has_card),
    Function(("fit",), "the longest combined suit", "fit(ns) >= 9", _fit),
    Function(
        ("points",), "your own count, from the ace down", "points(north, 3, 2, 1) >= 9", _points
    ),
    Function(("is",), "any seat's text, as a condition", 'is(east, "@quiet")', _is),
    Function(
        ("tricks", "trick"),
        "double-dummy tricks of a seat or a side: in a strain, the best one, or the longest fit",
        "tricks(south, spades) >= 10",
        _tricks,
    ),
    Function(("par",), "the par score, for ns or ew", "par(ew) >= 400", _par),
    Function(
        ("score",),
        "declarer's score: nv or vul, contract, tricks",
        "score(vul, x3N, 9) == 600",
        _score,
    ),
    Function(
        ("imps", "imp"),
        "a difference in score, in IMPs",
        "imps(620 - 170) == 10",
        partial(_of_one_amount, "imps"),
    ),
    Function(("max", "min"), "the greatest or the least", "max(spades, hearts) >= 5", _extreme),
    Function(
        ("abs",),
        "the size, without its sign",
        "abs(hcp(north) - hcp(south)) <= 3",
        partial(_of_one_amount, "abs"),
    ),
    Function(("rnd",), "a random whole number below this one", "rnd(100) < 50", _random),
)
_FUNCTIONS = {name: function for function in FUNCTIONS for name in function.names}


def function_names(scope: Scope) -> list[str]:
    return [*scope.quantities, *_SHAPE_QUANTITIES, *_FUNCTIONS]


def read_function(call: Call) -> Node | None:
    """The call that `call.name` starts, or None if there is no such function."""
    if call.name in call.scope.quantities:
        return _measure(call, call.scope.quantities[call.name])
    if call.name in _SHAPE_QUANTITIES:
        return ShapeMeasure(_SHAPE_QUANTITIES[call.name], call.only_seats(partnership=False)[0])
    return _FUNCTIONS[call.name].read(call) if call.name in _FUNCTIONS else None
