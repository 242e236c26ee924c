"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (3, {"target": 30, "penalty": 5, "limit": 12}),
    (2, {"mode": "league", "rounds": 2, "hand": 3, "peek": 1, "powers": "off", "limit": 5}),
    (4, {"mode": "practice", "decks": 2, "limit": 8}),
    (2, {"mode": "wins", "hand": 24, "peek": 0, "limit": 2}),
]
