"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (3, {"limit": 40}),
    (2, {"transfer": "on", "draws": "off", "deck": 52, "limit": 8}),
    (5, {"transfer": "on", "pile_on": "on", "throwers": "neighbours", "limit": 6}),
    (4, {"teams": "on", "deck": 24, "first_bout": 5, "transfer": "on", "limit": 20}),
]
