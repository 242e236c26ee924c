"""The one renderer: it draws any game's zones at any size, and knows no game by name.

`shapes` and `seats` turn zones and players into blocks. `layout` finds the largest cards with which
those blocks fit round the felt, and `felt` paints them, with any cards in flight, on a `Grid`.
"""
