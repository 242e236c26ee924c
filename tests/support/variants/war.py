"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (3, {"limit": 25}),
    (2, {"down": 0, "pickup": "shuffled", "limit": 15}),
    (6, {"down": 3, "war": "tied", "limit": 20}),
]
