"""What lies on a table. Scenes are laid out only when they are drawn, which spares a program."""

from collections import deque
from dataclasses import replace

from client.core.updates import Begun, Scene
from client.model.log import LogEntry
from client.model.shell import Shell
from client.present.journeys import Journey, Place, journeys, places
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.zones import Badge, Held, Tableau, Zone, lingering
from engine.game import Event

RECALLED = 40
"""Some cards linger from earlier scenes, so this many are kept to lay the table from."""
LONGEST_NAME = 12
"""Within a sentence on the felt, where a second line would cost the cards their size."""


class Tabletop:
    def __init__(self, shell: Shell, begun: Begun) -> None:
        self._shell, self.begun = shell, begun
        self.presenter = find_presenter(begun.setup.game)
        self._scenes: deque[Scene] = deque(maxlen=RECALLED)
        self._unlaid = 0
        self._laid_for: object = None
        self._places: dict[str, Place] = {}
        self._recent: tuple[Event, ...] = ()
        self._last_round: Scene | None = None
        self.tableau = Tableau(())
        self.earlier: tuple[Zone, ...] = ()
        """What the player sees when they look back: the last trick, or else the last round."""
        self.badges: list[Badge] = []
        self.hand: list[Held] = []
        self.dealt = self.looking_back = False
        self.journeys: list[Journey] = []
        self.moment = self.flight = 0
        self.mishap: LogEntry | None = None
        """What has befallen this player's cards since their last move."""

    @property
    def look(self) -> Look:
        names, suits = [player.name for player in self.begun.players], self.presenter.suits
        return replace(self._shell.look, names=names, seat=self.begun.seat, suits=suits)

    @property
    def scene(self) -> Scene | None:
        return self._scenes[-1] if self._scenes else None

    def add(self, scene: Scene) -> None:
        self._scenes.append(scene)
        self._unlaid += 1
        if scene.seconds and scene.result:  # It will go by itself, perhaps before it was seen.
            self._last_round = scene
        self.moment += scene.event is not None

    def lay(self) -> None:
        """Bring the attributes up to date. For another look or language, all is laid again."""
        look, language = self.look, self._shell.settings.language
        afresh = self._laid_for != (look, language)
        count, self._unlaid = len(self._scenes) if afresh else self._unlaid, 0
        if afresh:
            self._laid_for, self._places, self._recent = (look, language), {}, ()
            self.badges = [Badge(0)] * len(look.names)
        scenes = [*self._scenes][-count:] if count else []
        moved = [journey for scene in scenes for journey in self._lay(scene, look)]
        if moved and not afresh:
            self.journeys, self.flight = moved, self.flight + 1

    def _lay(self, scene: Scene, look: Look) -> list[Journey]:
        presenter, more = self.presenter, look.glyph("…", "~")
        names = [n[: LONGEST_NAME - 1] + more if n[LONGEST_NAME:] else n for n in look.names]
        look = replace(look, names=names)
        last_round = None if scene.result else self._last_round
        earlier = presenter.table(last_round.view, look).zones if last_round else ()
        if scene.event and not scene.glimpse:
            self._recent = (*self._recent[1 - RECALLED :], scene.event)
        look = replace(look, glimpse=scene.event if scene.glimpse else None, recent=self._recent)
        tableau = presenter.table(scene.view, look)
        earlier = tableau.last_trick or earlier
        self.badges = [presenter.badge(scene.view, seat, look) for seat in range(len(names))]
        self.hand = presenter.hand(scene.view, look)
        self.dealt = self.dealt or bool(self.hand)
        needed = scene.glimpse or scene.result or scene.awaited == (look.seat,)
        if earlier != self.earlier or needed:
            self.looking_back = False
        self.tableau, self.earlier = lingering(self.tableau, tableau), earlier
        before, self._places = self._places, places(tableau, self.badges)
        if scene.past or self.looking_back or not before:
            return []
        exchanges = presenter.exchanges(scene.event, look) if scene.event else []
        return exchanges or journeys(before, self._places)
