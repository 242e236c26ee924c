"""The player's cards: a cursor, some marks, and the largest drawing that fits."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from rich.text import Text

from client.present.look import Look
from client.present.presenter import Held
from client.terminal import cards
from client.terminal.screen import paint
from client.terminal.screen.keys import target
from client.terminal.text import Picture

CORNER = 3
"""The lines of a card that show from under the next row."""


@dataclass(frozen=True)
class Spread:
    across: int
    """Cards in a row."""
    edge: int = 0
    """Cells from one card to the next. With 0, cards are written rather than drawn."""
    large: bool = False


class Hand:
    def __init__(self) -> None:
        self.cards: list[Held] = []
        self.cursor = 0
        self.marks: list[int] = []
        """In the order they were made, which some moves care about."""
        self.playable: Collection[str] | None = None
        """The words of the cards that are not dimmed. None dims nothing."""
        self._across = 1
        self._memo = paint.Memo()

    @property
    def marked(self) -> list[Held]:
        return [self.cards[at] for at in self.marks]

    @property
    def pointed(self) -> list[Held]:
        return [held for held in self.cards[self.cursor : self.cursor + 1] if held.word]

    def hold(self, held: list[Held]) -> None:
        """Take a new row of cards. The cursor and the marks stay with theirs."""
        if held == self.cards:
            return
        marked, pointed = self.marked, self.pointed
        self.cards, self.marks = held, []
        for each in marked:
            places = [at for at in self._places([each.word]) if at not in self.marks]
            self.marks += places[:1]
        self._settle(self._places([each.word for each in pointed]) or self._places(None))

    def offer(self, playable: Collection[str] | None) -> None:
        self.playable = playable
        self._settle(self._places(playable))

    def point_at(self, words: Collection[str]) -> None:
        self._settle(self._places(words))

    def mark(self, words: Sequence[str]) -> None:
        self.marks = []
        for word in words:
            self.marks += [at for at in self._places([word]) if at not in self.marks][:1]
        self._settle(self.marks)

    def move(self, step: int) -> None:
        if places := self._places(None):
            self.cursor = places[(places.index(self.cursor) + step) % len(places)]

    def move_to(self, at: int) -> None:
        self.cursor = at
        self._settle(self._places(None))

    def move_down(self) -> None:
        """To the row below, and from the last row to the first."""
        last_row = self.cursor // self._across == (len(self.cards) - 1) // self._across
        self.move_to(self.cursor % self._across if last_row else self.cursor + self._across)

    def toggle(self) -> None:
        if self.cursor in self.marks:
            self.marks.remove(self.cursor)
        elif self.pointed:
            self.marks.append(self.cursor)

    def _places(self, words: Collection[str] | None) -> list[int]:
        held = enumerate(self.cards)
        return [at for at, each in held if each.word and (words is None or each.word in words)]

    def _settle(self, places: Sequence[int]) -> None:
        self.cursor = min(places, key=lambda at: abs(at - self.cursor), default=self.cursor)

    def _dim(self, held: Held) -> bool:
        return self.playable is not None and held.word not in self.playable

    def draw(self, width: int, height: int, look: Look, *, pointer: bool) -> Picture:
        if not self.cards:
            return []
        cursor = self.cursor if pointer and self.pointed else None
        subject = (self.cards, [*self.marks], self.playable, cursor, width, height, look)
        return self._memo.of(subject, lambda: self._draw(width, height, cursor, look))

    def _draw(self, width: int, height: int, cursor: int | None, look: Look) -> Picture:
        spread = next(self._spreads(width, height), None)
        if spread is None:
            return self._written(width, height, cursor, look)
        self._across = across = spread.across
        rows = [
            range(len(self.cards))[at : at + across] for at in range(0, len(self.cards), across)
        ]
        if len(rows) == 1:
            return self._row(rows[0], spread, cursor, look, roomy=True)
        drawn = [self._row(places, spread, cursor, look, roomy=False) for places in rows]
        lines = [line for each in drawn[:-1] for line in each[:CORNER]] + drawn[-1]
        return paint.block(lines, lines[0].cell_len, len(lines), look)

    def _spreads(self, width: int, height: int) -> Iterator[Spread]:
        """The ways to draw the cards that fit, the best first."""
        labelled = any(held.label for held in self.cards)
        for rows in range(1, 2 if labelled else 5):
            across = ceil(len(self.cards) / rows)
            for large in (True, False):
                wide, high = cards.size(large=large)
                edge = min(wide + 1, (width - wide) // max(1, across - 1))
                needed = high + (2 if rows == 1 else CORNER * (rows - 1))
                if edge >= cards.EDGE + large and needed <= height:
                    yield Spread(across, edge if edge > wide else min(edge, wide - 2), large)

    def _row(
        self, places: range, spread: Spread, cursor: int | None, look: Look, *, roomy: bool
    ) -> Picture:
        """A roomy row has a line above, for marked cards to rise into, and one below."""
        wide = cards.size(large=spread.large)[0]
        columns = []
        for at in places:
            held, marked = self.cards[at], at in self.marks
            if held.word:
                dim = self._dim(held)
                card = cards.draw(
                    held.card, look, dim=dim, marked=marked, large=spread.large, lit=at == cursor
                )
            else:
                card = cards.gap(look, large=spread.large)
            shown = wide if at == places[-1] else spread.edge
            if roomy:
                pointer = look.glyph("▲", "^") if at == cursor else ""
                label = Text(pointer + held.label, paint.URGENT if pointer else "bold")
                under = paint.fit(label, min(wide, spread.edge), look, "centre")
                card = [*card, Text(), under] if marked else [Text(), *card, under]
            column = [Text.assemble(line, style=target("card", at)) for line in card]
            for line in column:
                line.truncate(shown, overflow="crop", pad=True)
            columns.append(column)
        return paint.row(*columns)

    def _written(self, width: int, height: int, cursor: int | None, look: Look) -> Picture:
        """Too many cards to draw. If even these rows are too many, they follow the cursor."""
        labels = max(len(held.label) for held in self.cards)
        chips = [self._chip(at, labels, at == cursor, look) for at in range(len(self.cards))]
        self._across = across = width // chips[0].cell_len
        rows = [Text().join(chips[at : at + across]) for at in range(0, len(chips), across)]
        first = max(0, min(self.cursor // across - height // 2, len(rows) - height))
        return paint.block(rows[first:], rows[0].cell_len, min(height, len(rows)), look)

    def _chip(self, at: int, labels: int, pointed: bool, look: Look) -> Text:
        held, marked = self.cards[at], at in self.marks
        sign = look.glyph("❯", ">") if pointed else "*" if marked else " "
        face = cards.chip(held.card, look, dim=self._dim(held), marked=marked, lit=pointed)
        label = held.label.rjust(labels)
        return Text.assemble(
            (sign, paint.URGENT), label, face if held.word else "   ", style=target("card", at)
        )
