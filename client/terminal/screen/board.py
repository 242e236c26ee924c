"""What a game and a replay both show: the table with its seats, and the hand."""

from dataclasses import replace
from time import monotonic

from rich.text import Text

from client.core import wording
from client.core.updates import Begun, Remark, Scene, Statuses
from client.files.settings import Settings
from client.i18n import _
from client.present.journeys import Journey, Place, journeys, places
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.zones import Badge, Tableau, lingering
from client.terminal.screen.hand import Hand
from client.terminal.table.felt import DARK_CLOTH, LIGHT_CLOTH, Felt
from client.terminal.table.layout import SeatingPlan
from client.terminal.table.seats import Nameplate
from client.terminal.text import Picture, cut, steady, styled
from models.player import Seat

FLIGHT = 0.3
"""Seconds that a card takes to cross the table."""
LONGEST_NAME = 12
"""Within a sentence on the felt, where a second line would cost the cards their size."""


class Board:
    def __init__(self, begun: Begun, prefs: Settings) -> None:
        self.begun = begun
        self.presenter = find_presenter(begun.setup.game)
        self.look = Look(
            [steady(player.name) for player in begun.players],
            begun.seat,
            ascii=prefs.ascii,
            four_colour=prefs.four_colour,
            suits=self.presenter.suits,
        )
        self.scene: Scene | None = None
        self.statuses = Statuses(())
        self.winners: tuple[Seat, ...] = ()
        self.remarks: dict[Seat, Remark] = {}
        self.hand = Hand(prefs.sort)
        self.dealt = False
        """Whether the hand has ever had cards. From then on it keeps its place."""
        self.showing_last_trick = False
        self._animated = prefs.animation and prefs.pace != "instant"
        self._cloth = LIGHT_CLOTH if prefs.theme == "light" else DARK_CLOTH
        self._tableau = Tableau(())
        self._badges = [Badge(0)] * len(begun.players)
        self._places: dict[str, Place] = {}
        self._subject: object = None
        self._felt: Felt | None = None
        self._flight: tuple[list[Journey], Felt, float] | None = None
        """The cards that travel, the felt that they left, and when."""

    @property
    def title(self) -> str:
        return _(self.presenter.title)

    @property
    def moving(self) -> bool:
        """Whether the table has to be drawn again for the next frame."""
        return self._flight is not None

    @property
    def can_sort(self) -> bool:
        return self.hand.sortable

    @property
    def can_undo(self) -> bool:
        return not (self.begun.room or self.begun.lesson)

    @property
    def has_last_trick(self) -> bool:
        return bool(self._tableau.last_trick)

    def sort_hand(self) -> None:
        self.hand.sort()

    def toggle_last_trick(self) -> None:
        self.showing_last_trick = self.has_last_trick and not self.showing_last_trick
        self._flight = None

    def told(self, scene: Scene) -> Text | None:
        line = scene.event is not None and self.presenter.tell(scene.event, self.look)
        return styled(line, self.look) if line else None

    def show(self, scene: Scene) -> None:
        names = [cut(Text(name), LONGEST_NAME, self.look).plain for name in self.look.names]
        look = replace(self.look, names=names, glimpse=scene.event if scene.glimpse else None)
        tableau = self.presenter.table(scene.view, look)
        self._badges = [self.presenter.badge(scene.view, seat, look) for seat in self._seats]
        self._follow_cards(scene, places(tableau, self._badges))
        if tableau.last_trick != self._tableau.last_trick or scene.awaited == (look.seat,):
            self.showing_last_trick = False
        self.scene, self._tableau = scene, lingering(self._tableau, tableau)
        self.hand.hold(self.presenter.hand(scene.view, look))
        self.dealt = self.dealt or bool(self.hand.cards)

    def hand_height(self, window_height: int) -> int:
        """Nine lines are enough for large cards, and a tenth for the legend of their marks."""
        return (10 if window_height >= 38 else 9 if window_height >= 30 else 7) * self.dealt

    def draw_hand(self, width: int, height: int, *, pointer: bool) -> Picture:
        return self.hand.draw(width, height, self._cloth, self.look, pointer=pointer)

    def draw_table(self, width: int, height: int) -> Picture:
        felt = self._lay_felt(width, height)
        if self._flight:
            cards, before, since = self._flight
            if (progress := (monotonic() - since) / FLIGHT) < 1:
                # In a race a card has to be readable from the moment that the clock starts.
                return felt.in_flight(cards, before, progress, early=self.presenter.brisk)
            self._flight = None
        return felt.still()

    @property
    def _seats(self) -> range:
        return range(len(self.begun.players))

    def _follow_cards(self, scene: Scene, now: dict[str, Place]) -> None:
        before, self._places = self._places, now
        if not (self._animated and self._felt and before) or scene.past or self.showing_last_trick:
            return
        exchanges = self.presenter.exchanges(scene.event, self.look) if scene.event else []
        if cards := exchanges or journeys(before, now):
            self._flight = cards, self._felt, monotonic()

    def _lay_felt(self, width: int, height: int) -> Felt:
        tableau, plates = self._tableau, [self._nameplate(seat) for seat in self._seats]
        zones = tableau.last_trick if self.showing_last_trick else tableau.zones
        subject = (zones, plates, width, height)
        if not self._felt or subject != self._subject:
            held = [seat for seat in self._seats if not (self.dealt and seat == self.look.seat)]
            seating = SeatingPlan(plates, width, height, self.look)
            layout = seating.lay_out(zones, () if tableau.hands_laid_out else held)
            self._subject, self._felt = subject, Felt(layout, width, height, self._cloth, self.look)
        return self._felt

    def _nameplate(self, seat: Seat) -> Nameplate:
        remark = self.remarks.get(seat, Remark("", ""))
        return Nameplate(
            self.look.names[seat],
            self._badges[seat],
            about=tuple(
                map(steady, wording.seat_notes(self.begun, seat, self._badges[seat], self.statuses))
            ),
            warning=steady(wording.seat_warning(self.begun, seat, self.statuses)),
            mine=seat == self.look.seat,
            awaited=bool(self.scene and seat in self.scene.awaited),
            won=seat in self.winners,
            remark=remark.text,
            shouting=remark.shout,
        )
