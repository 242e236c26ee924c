"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (3, {"rounds": 2}),
    (6, {"rounds": 2, "chips": 9, "ante": 3, "max_bet": 5, "ties": "split"}),
    (1, {"mode": "casino", "rounds": 6, "decks": 2, "chips": 10**9, "max_bet": 10**6}),
    (
        6,
        {
            "mode": "casino",
            "rounds": 3,
            "decks": 1,
            "soft17": "hit",
            "payout": "6:5",
            "surrender": "on",
        },
    ),
]
