"""What a game and a replay both show: the table with its seats, and the hand with its cursor."""

from collections.abc import Callable
from time import monotonic

from msgspec.structs import astuple

from client.model.screen import HandCard, TableBody
from client.present.journeys import Journey
from client.present.look import Look
from client.terminal.cards import Finish
from client.terminal.screen.keys import Key, target
from client.terminal.table.felt import DARK_CLOTH, LIGHT_CLOTH, Felt
from client.terminal.table.hand import DrawnCard, draw_hand, spread_for
from client.terminal.table.layout import SeatingPlan
from client.terminal.table.seats import Nameplate
from client.terminal.text import Picture, look_at

FLIGHT = 0.3
"""Seconds that a card takes to cross the table."""


class Board:
    table: TableBody
    look: Look

    def __init__(self) -> None:
        self.cursor = 0
        self._hand: list[HandCard] = []
        self._across = 1
        self._flown = (0, 0)
        self._felt: tuple[object, Felt] | None = None
        self._drawn_hand: tuple[object, Picture] = None, []
        self._flight: tuple[list[Journey], Felt, float] | None = None
        """The cards that travel, the felt that they left, and when."""

    def show(self, table: TableBody, usual: Look, theme: str) -> None:
        self.table, self.look = table, look_at(table, usual)
        self._cloth = LIGHT_CLOTH if theme == "light" else DARK_CLOTH
        flown, self._flown = self._flown, (table.number, table.flight)
        if flown[0] != table.number:
            self._flight, self._hand, self.cursor = None, [], 0
        elif flown != self._flown and table.journeys and self._felt:
            self._flight = table.journeys, self._felt[1], monotonic()
        # The cursor stays with its card, unless others have been picked for the player.
        pointed, before, self._hand = self.pointed, self.picked, table.hand
        self.point_at(lambda card: True)
        self.point_at(lambda card: pointed is not None and card.id == pointed.id)
        self.point_at(lambda card: card.state == "picked" and card not in before)

    # The cursor

    @property
    def pointed(self) -> HandCard | None:
        return next((c for c in self._hand[self.cursor : self.cursor + 1] if c.held.word), None)

    @property
    def picked(self) -> list[HandCard]:
        return [card for card in self._hand if card.state == "picked"]

    def point_at(self, wanted: Callable[[HandCard], bool]) -> None:
        """Move to the nearest such card, if there is one."""
        places = [at for at, card in enumerate(self._hand) if card.held.word and wanted(card)]
        self.cursor = min(places, key=lambda at: abs(at - self.cursor), default=self.cursor)

    def move(self, step: int) -> None:
        if self.pointed:
            places = [at for at, card in enumerate(self._hand) if card.held.word]
            self.cursor = places[(places.index(self.cursor) + step) % len(places)]

    def move_to(self, at: int) -> None:
        self.cursor = at
        self.point_at(lambda card: True)

    def steer(self, key: Key) -> None:
        """Down goes to the row below, and from the last row to the first."""
        at, across, last = self.cursor, self._across, len(self._hand) - 1
        below = at % across if at // across == last // across else at + across
        if key.name in ("left", "right"):
            self.move(-1 if key.name == "left" else 1)
        else:
            self.move_to({"home": 0, "end": last, "down": below, "card": key.at}.get(key.name, at))

    # Pictures. The screen is drawn for every tick of a clock, so the last of each is kept.

    @property
    def moving(self) -> bool:
        """Whether the table has to be drawn again for the next frame."""
        return self._flight is not None

    def hand_height(self, window_height: int) -> int:
        """Nine lines are enough for large cards, and a tenth for the legend of their marks."""
        lines = 10 if window_height >= 38 else 9 if window_height >= 30 else 7
        return lines if self.table.dealt else 0

    def draw_hand(self, width: int, height: int, *, pointer: bool) -> Picture:
        cursor = self.cursor if pointer and self.pointed else None
        cards = [
            DrawnCard(card.held, _finish(card, at == cursor), at == cursor, target("card", at))
            for at, card in enumerate(self._hand)
        ]
        if (subject := (cards, width, height, self._cloth, self.look)) != self._drawn_hand[0]:
            self._drawn_hand = subject, draw_hand(*subject)
            self._across = spread_for([card.held for card in cards], width, height).across
        return list(self._drawn_hand[1])

    def draw_table(self, width: int, height: int) -> Picture:
        felt = self._lay_felt(width, height)
        if self._flight:
            cards, before, since = self._flight
            if (progress := (monotonic() - since) / FLIGHT) < 1:
                # In a race a card has to be readable from the moment that the clock starts.
                return felt.in_flight(cards, before, progress, early=self.table.rapid)
            self._flight = None
        return felt.still()

    def _lay_felt(self, width: int, height: int) -> Felt:
        table, look = self.table, self.look
        subject = (table.zones, table.seats, width, height, self._cloth, look)
        if not self._felt or subject != self._felt[0]:
            plates = [Nameplate(*astuple(plate)) for plate in table.seats]
            held = [seat for seat, plate in enumerate(plates) if not (table.dealt and plate.mine)]
            seating = SeatingPlan(plates, width, height, look)
            layout = seating.lay_out(table.zones, () if table.hands_laid_out else held)
            self._felt = subject, Felt(layout, width, height, self._cloth, look)
        return self._felt[1]


def _finish(card: HandCard, pointed: bool) -> Finish:
    if card.state == "picked":
        return "marked"
    return "lit" if pointed else "dim" if card.state == "dim" else "plain"
