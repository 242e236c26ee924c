"""What a game and a replay both show: the seats, the middle of the table, the log and the hand."""

from dataclasses import dataclass, replace

from rich.text import Text

from client.i18n import _, ngettext
from client.session.updates import Begun, Connection, Scene
from client.settings import Settings
from client.ui import wording
from client.ui.cards import Picture
from client.ui.look import BLUE, GOLD, GREEN, Look
from client.ui.presenter import find_presenter
from client.ui.screen import paint
from client.ui.screen.hand import Hand
from client.ui.screen.journal import Journal
from models.player import Seat

FELT = {"dark": "on #13271d", "light": "on #e6f1e4"}
WIDEST_SEAT = 28
BARS = 4
"""The lines that are not the board's: heading, question, message and keys."""


@dataclass(frozen=True)
class Floor:
    """How a window's lines are shared out. At 80x24 the middle is 46x8 inside its rim."""

    seats: int
    middle: int
    hand: int
    log_width: int

    @classmethod
    def of(cls, width: int, height: int, *, hand: bool) -> "Floor":
        seats = 4 if height >= 32 else 3
        below = (10 if height >= 38 else 8 if height >= 30 else 7) if hand else 0
        return cls(seats, height - BARS - seats - below, below, min(48, 30 + (width - 80) // 4))


class Board:
    def __init__(self, begun: Begun, prefs: Settings) -> None:
        self.begun = begun
        self.presenter = find_presenter(begun.setup.game)
        self.look = Look(
            [paint.steady(player.name) for player in begun.players],
            begun.seat,
            ascii=prefs.ascii,
            four_colour=prefs.four_colour,
            suits=self.presenter.suits,
        )
        self.scene: Scene | None = None
        self.connections: tuple[Connection, ...] = ()
        self.winners: tuple[Seat, ...] = ()
        self.log = Journal()
        self.hand = Hand()
        self.dealt = False
        """Whether the hand has ever had cards. From then on it keeps its place."""
        self._felt = FELT.get(prefs.theme, "")

    @property
    def title(self) -> str:
        return _(self.presenter.title)

    def told(self, scene: Scene) -> Text | None:
        line = scene.event is not None and self.presenter.tell(scene.event, self.look)
        return self.look.text(line) if line else None

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.hand.hold(self.presenter.hand(scene.view, self._looking()))
        self.dealt = self.dealt or bool(self.hand.cards)

    def _looking(self) -> Look:
        glimpse = self.scene.event if self.scene and self.scene.glimpse else None
        return replace(self.look, glimpse=glimpse)

    def felt(self, width: int, height: int) -> Picture:
        look = replace(self._looking(), width=width - 4, height=height - 2)
        picture = self.presenter.table(self.scene.view, look) if self.scene else []
        inside = paint.middle(picture, look.width, look.height, look)
        return paint.box(inside, width, height, look, rim=GREEN, paper=self._felt)

    def seats(self, width: int, height: int) -> Picture:
        count = len(self.begun.players)
        each = min(WIDEST_SEAT, width // count)
        plaques = paint.row(*(self._seat(seat, each, height) for seat in range(count)))
        return paint.middle(plaques, width, height, self.look)

    def _seat(self, seat: Seat, width: int, height: int) -> Picture:
        look, scene = self.look, self.scene
        badge = self.presenter.badge(scene.view, seat, look) if scene else None
        awaited, won = bool(scene and seat in scene.awaited), seat in self.winners
        sign = look.glyph("★ ", "* ") if won else look.glyph("▶ ", "> ") if awaited else ""
        out = bool(badge and badge.out) and not won
        colour = GREEN if won else GOLD if awaited else BLUE if seat == look.seat else ""
        name = Text(sign + look.names[seat], paint.MUTED if out else f"bold {colour}")
        inner = width - 4
        count = self._count(badge.cards, inner) if badge else Text()
        state = self._state(seat, out)
        if height > 3:
            lines = [count, state or Text(self._kind(seat), paint.MUTED)]
        elif state := state or Text(_("you") * (seat == look.seat), BLUE):
            count = self._count(badge.cards, inner - state.cell_len - 1) if badge else count
            lines = [paint.apart(count, paint.cut(state, inner - 3, look), inner, look)]
        else:
            lines = [count]
        note = look.text(badge.note, "bold") if badge else None
        rim, heavy = colour or paint.MUTED, awaited or won
        return paint.box(lines, width, height, look, title=name, foot=note, rim=rim, heavy=heavy)

    def _count(self, count: int, width: int) -> Text:
        """The number, and as many card edges as there is room for."""
        words = ngettext("{count} card", "{count} cards", count).format(count=count)
        if width < len(words):
            words = str(count)
        edges = self.look.glyph("▌", "|") * min((count + 2) // 3, width - len(words) - 1)
        return Text.assemble(words, " " * bool(edges), (edges, BLUE))

    def _state(self, seat: Seat, out: bool) -> Text:
        if self.connections and self.connections[seat] != "here":
            return Text(_(wording.CONNECTIONS[self.connections[seat]]), paint.BAD)
        return Text(_("out") if out else "", paint.MUTED)

    def _kind(self, seat: Seat) -> str:
        if level := self.begun.players[seat].bot:
            return _("{level} bot").format(level=_(wording.LEVELS.get(level, level)))
        if seat == self.look.seat:
            return _("you")
        return _(wording.CONNECTIONS["here"]) if self.begun.room else ""
