"""The player's cards: their order, a cursor and some marks."""

from collections.abc import Collection, Sequence

from client.present.look import Look
from client.present.sorting import Order, in_order, sortable
from client.present.zones import Held
from client.terminal.cards import Finish
from client.terminal.screen.keys import target
from client.terminal.table.hand import HandCard, draw_hand, spread_for
from client.terminal.text import Picture


class Hand:
    def __init__(self, order: Order = "auto") -> None:
        self.order = order
        self.cards: list[Held] = []
        self.cursor = 0
        self.marks: list[int] = []
        """In the order they were made, which some moves care about."""
        self.playable: Collection[str] | None = None
        """The words of the cards that are not dimmed. None dims nothing."""
        self._across = 1
        self._subject: object = None
        self._picture: Picture = []

    @property
    def marked(self) -> list[Held]:
        return [self.cards[at] for at in self.marks]

    @property
    def pointed(self) -> list[Held]:
        return [held for held in self.cards[self.cursor : self.cursor + 1] if held.word]

    @property
    def sortable(self) -> bool:
        return sortable(self.cards)

    def sort(self) -> None:
        """By rank and by suit in turn. The game's own order gives way to whichever differs."""
        by_rank_now = self.order == "rank" or (
            self.order == "auto" and self.cards == in_order(self.cards, "rank")
        )
        self.order = "suit" if by_rank_now else "rank"
        self.hold(self.cards)

    def hold(self, held: list[Held]) -> None:
        """Take a new row of cards. The cursor and the marks stay with theirs."""
        held = in_order(held, self.order)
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

    def draw(self, width: int, height: int, cloth: str, look: Look, *, pointer: bool) -> Picture:
        cursor = self.cursor if pointer and self.pointed else None
        cards = [
            HandCard(held, self._finish(at, cursor), at == cursor, target("card", at))
            for at, held in enumerate(self.cards)
        ]
        # The screen is drawn for every tick of a clock, and a hand seldom changes.
        if (subject := (cards, width, height)) != self._subject:
            self._subject, self._picture = subject, draw_hand(cards, width, height, cloth, look)
            self._across = spread_for(self.cards, width, height).across
        return list(self._picture)

    def _finish(self, at: int, cursor: int | None) -> Finish:
        if at in self.marks:
            return "marked"
        if at == cursor:
            return "lit"
        playable = self.playable is None or self.cards[at].word in self.playable
        return "plain" if playable else "dim"
