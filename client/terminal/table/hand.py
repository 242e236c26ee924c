"""The player's own cards, as large as they fit."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from client.present.look import Look
from client.present.sentences import legend
from client.present.zones import Held
from client.terminal import cards
from client.terminal.cards import CHIP, LARGE, MEDIUM, MINI, SMALL, Finish, Size
from client.terminal.table.grid import Grid
from client.terminal.text import URGENT, Picture

CORNER = 3
"""The lines of a card that show from under the next row."""


class DrawnCard(NamedTuple):
    held: Held
    finish: Finish
    pointed: bool
    click: Style
    """What a click on it means."""


class Spread(NamedTuple):
    size: Size
    across: int
    """Cards in a row."""
    step: int
    """Columns from one card to the next."""
    drop: int
    """Lines from one row to the next."""
    rise: bool = False
    """There is a line above, for marked cards to rise into."""
    under: bool = False
    """There is a line below, for the cursor and the labels."""

    def height(self, count: int) -> int:
        rows = ceil(count / self.across)
        return self.rise + self.size.height + (rows - 1) * self.drop + self.under


def spread_for(hand: Sequence[Held], width: int, height: int) -> Spread:
    """With too many cards even for chips, there are more rows than fit."""
    count, height = len(hand), height - bool(legend(hand))
    chips = Spread(CHIP, max(1, width // CHIP.width), CHIP.width, 1)
    return next((each for each in _spreads(count, width) if each.height(count) <= height), chips)


def _spreads(count: int, width: int) -> Iterator[Spread]:
    """The ways to draw the cards within this width, the best first."""
    for rows, size in product((1, 2, 3), (LARGE, MEDIUM, SMALL, MINI)):
        across = max(1, ceil(count / rows))
        step = min(size.width, (width - size.width) // max(1, across - 1))
        if step >= size.edge + (size in (MEDIUM, LARGE)):
            spread = Spread(size, across, step, min(size.height, CORNER), under=rows == 1)
            # Any spare line is for marked cards to rise into, or else goes between the rows.
            yield spread._replace(rise=rows == 1, drop=CORNER)
            if size != LARGE:
                yield spread


def draw_hand(
    hand: Sequence[DrawnCard], width: int, height: int, cloth: str, look: Look
) -> Picture:
    if not hand:
        return Grid(width, height).picture()
    held = [card.held for card in hand]
    size, across, step, drop, rise, under = spread = spread_for(held, width, height)
    key = Text("   ".join(legend(held)), "dim")
    room, needed = height - bool(key), spread.height(len(hand))
    left = (width - size.width - (min(across, len(hand)) - 1) * step) // 2
    top = (room - needed) // 2
    if needed > room:  # The rows scroll, to keep the cursor in sight.
        cursor = next((at for at, card in enumerate(hand) if card.pointed), 0)
        top = -max(0, min(cursor // across - room // 2, needed - room))
    grid = Grid(width, height, cloth)
    # An empty place goes underneath, so that it does not cut into its neighbour.
    for at, card in sorted(enumerate(hand), key=lambda each: bool(each[1].held.word)):
        x, y = left + at % across * step, top + at // across * drop + rise
        picture = [Text.assemble(line, style=card.click) for line in _card(card, spread, look)]
        grid.paste(x, y - (rise and card.finish == "marked"), picture, cloth)
        if under:
            pointer = look.glyph("▲", "^") if card.pointed else ""
            label = Text(pointer + card.held.label, URGENT if pointer else "bold")
            shown = size.width if at == len(hand) - 1 else step
            grid.paste(x + (shown - label.cell_len + 1) // 2, y + size.height, [label], cloth)
    grid.paste((width - key.cell_len) // 2, height - 1, [key], cloth)
    return grid.picture()


def _card(card: DrawnCard, spread: Spread, look: Look) -> Picture:
    """Where there is no line for labels, a card that lies face down has its own on its back."""
    if not card.held.word:
        return cards.outline(look, spread.size)
    label = "" if spread.under else card.held.label
    return cards.draw(card.held.card, look, spread.size, card.finish, label=label)
