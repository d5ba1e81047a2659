"""Commands and requests that between them bring out every JSON key."""

DEAL = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}
SEATS = ["-N", RAISE["north"], "-S", RAISE["south"], "--seed", "1"]
SOLVED = "tricks(south, hearts)"
TREE = {
    "name": "Invite",
    "branches": [{"seat": "north", "when": "m8", "contract": "4H"}, {"contract": "3H"}],
}

FILES = {
    "study.toml": 'deals = 6\nseed = 1\n[[options]]\nname = "A"\nbranches = [{ contract = "1NT" }]\n',
    "lesson.toml": 'name = "a"\nlow = "6S"\nhigh = "7S"\ndeals = 100\nseed = 1\n[seats]\nsouth = "s9m20M20"\n',
    "script": 'produce 5 action average "a" hcp(north), frequency "f" (hcp(north), 0, 9)',
}

COMMANDS = [
    ("explain", ["KJx.#.#.# h5"]),
    ("auction", ["1S-3S-4NT"]),
    ("system", ["standard", "--after", "2NT"]),
    ("system", ["acol", "--text"]),
    ("odds", SEATS),
    ("odds", [*SEATS, "--event", f"{SOLVED} > 9", "-n", "4"]),
    ("odds", ["--rows", "aces", "--cols", "kings"]),
    ("odds", [*SEATS, "--rows", SOLVED, "-n", "4"]),
    ("table", []),
    ("table", ["patterns"]),
    ("table", ["breaks"]),
    ("table", ["basics"]),
    ("deal", SEATS),
    ("solve", [DEAL]),
    ("contracts", ["2H", "4H", *SEATS, "-n", "6", "--why", "north"]),
    ("contracts", ["best(2H,4H)", "4H", *SEATS, "-n", "6", "--why", "cccc(north)"]),
    ("leads", ["4H", *SEATS, "-n", "3", "--why", "west"]),
    ("run", ["study.toml", "--why", "north"]),
    ("decide", ["2H", "4H", *SEATS, "--hands", "2", "-n", "2"]),
    ("dealer", ["script"]),
    ("lesson list", []),
    ("lesson show", ["1h-2h", "K54.AQJ72.A93.Q6"]),
    ("lesson fit", ["lesson.toml"]),
    ("poker hands", ["--hole", "AhKh", "--board", "Qh7h2c"]),
    ("poker equity", ["AhKh", "QsQd"]),
    ("poker equity", ["random", "random", "random", "-n", "100"]),
    ("poker ranksets", ["5", "--straight", "5", "--list"]),
    ("poker flushes", ["7"]),
    ("poker multisets", ["4"]),
    ("poker multisets", []),
    ("poker suitsets", ["2"]),
    ("poker gin", []),
]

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
