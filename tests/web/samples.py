"""Requests that between them bring out every JSON key."""

DEAL = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}
FEW = {"played": "H5 H2 H6 HA", "deals": 3}
TREE = {
    "name": "Invite",
    "branches": [{"seat": "north", "when": "m8", "contract": "4H"}, {"contract": "3H"}],
}

REQUESTS = [
    ("explain", {"text": "KJx.#.#.# h5"}),
    ("explain", {"text": "s5q"}),
    ("auction", {"calls": "1S-3S-4NT-AP"}),
    ("system", {"system": "standard", "after": "2NT"}),
    ("system", {"system": "acol", "text": True}),
    ("odds", RAISE),
    ("odds", {"south": "s13", "event": "tricks(south, spades) > 9"}),
    ("odds", {"rows": "aces", "cols": "kings"}),
    ("odds", {"south": "s13", "rows": "tricks(south, spades)"}),
    ("table", {"name": "patterns"}),
    ("table", {"name": "breaks", "vacant": [12, 6]}),
    ("table", {"name": "basics"}),
    ("deal", RAISE),
    ("solve", DEAL),
    ("contracts", RAISE | {"contracts": ["2H", "pass"], "deals": 5, "why": "north"}),
    ("contracts", {"contracts": ["4H"], "run": "gone"}),
    ("leads", RAISE | {"contract": "4H", "deals": 3, "why": "west"}),
    (
        "run",
        {
            "study": {
                "seats": RAISE,
                "deals": 5,
                "options": [TREE, {"name": "a", "contract": "2H"}],
            },
            "why": "north",
        },
    ),
    ("decide", RAISE | {"low": "2H", "high": TREE, "hands": 2, "deals": 2}),
    ("suit", {"north": "AQT98", "south": "5432"}),
    ("card", {"contract": "7NT", "north": "AJT 432 432 5432", "south": "K92 AKQ AKQ AKQJ"} | FEW),
    ("lesson", {"name": "1h-2h", "hand": "K54.AQJ72.A93.Q6"}),
    ("poker/hands", {"hole": "AhKh", "board": "Qh7h2c"}),
    ("poker/equity", {"hands": ["AhKh", "QsQd"]}),
    ("poker/equity", {"hands": ["random"] * 3, "deals": 100}),
    ("poker/ranksets", {"n": 5, "straight": 5, "listed": True}),
    ("poker/flushes", {"n": 7}),
    ("poker/multisets", {"k": 4}),
    ("poker/suitsets", {"n": 2}),
    ("poker/gin", {}),
]


def responses(client):
    """Each request's path, with the server's response."""
    yield "/api/catalogue", client.get("/api/catalogue")
    for route, body in REQUESTS:
        sent = {"content": body} if isinstance(body, str) else {"json": body}
        yield f"/api/{route}", client.post(f"/api/{route}", **sent)
