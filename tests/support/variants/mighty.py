"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (5, {}),
    (5, {"deals": 2, "minimum": 15, "misdeal": "off", "limit": 1}),
    (5, {"misdeal_at": "deal", "limit": 3}),
]
