"""Players and options for the suites that run over every game. Short games keep them quick."""

VARIANTS = [
    (3, {"limit": 50}),
    (2, {"slaps": "none", "limit": 60}),
    (6, {"slaps": "all", "double": "off", "burn": 3, "slap_in": "off", "limit": 25}),
    (
        2,
        dict.fromkeys(("sandwich", "tens", "marriage", "divorce"), "off")
        | dict.fromkeys(("tens_sandwich", "double_sandwich", "top_bottom", "run"), "on")
        | {"burn": 0, "limit": 30},
    ),
]
