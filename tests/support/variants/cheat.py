"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (3, {"limit": 25}),
    (2, {"cards": 4, "ranks": "adjacent", "limit": 12}),
    (6, {"cards": 8, "decks": 2, "ranks": "free", "limit": 6}),
    (3, {"start": "A", "jokers": 2, "callers": "first", "limit": 10}),
    (
        3,
        {
            "cards": 4,
            "ranks": "same",
            "deck": 36,
            "callers": "next",
            "fours": "discard",
            "places": "on",
            "limit": 30,
        },
    ),
]
