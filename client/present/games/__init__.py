"""One package for each game, and the same four modules in each.

`manual.py` is what a player can look up, `words.py` is what is said during play, and `table.py` is
what lies on the table. `__init__.py` joins them into the game's `PRESENTER`.
"""
