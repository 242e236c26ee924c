"""What a game and a replay both show: the seats, the middle of the table, the log and the hand."""

from dataclasses import dataclass, replace

from rich.cells import cell_len
from rich.text import Text

from client.core import wording
from client.core.updates import Begun, Scene, Status
from client.files.settings import Settings
from client.i18n import _, ngettext
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal.screen import paint
from client.terminal.screen.hand import Hand
from client.terminal.text import BLUE, GOLD, GREEN, Picture, styled
from models.player import Seat

DARK_FELT, LIGHT_FELT = "#e4e4e0 on #12291e", "#22252a on #e2f0df"
"""Each brings its own ink, so it reads whatever the terminal's colours are."""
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
        self.statuses: tuple[Status, ...] = ()
        self.winners: tuple[Seat, ...] = ()
        self.hand = Hand()
        self.dealt = False
        """Whether the hand has ever had cards. From then on it keeps its place."""
        self._paper = LIGHT_FELT if prefs.theme == "light" else DARK_FELT
        self._felt_memo, self._seats_memo = paint.Memo(), paint.Memo()

    @property
    def title(self) -> str:
        return _(self.presenter.title)

    def told(self, scene: Scene) -> Text | None:
        line = scene.event is not None and self.presenter.tell(scene.event, self.look)
        return styled(line, self.look) if line else None

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.hand.hold(self.presenter.hand(scene.view, self._looking()))
        self.dealt = self.dealt or bool(self.hand.cards)

    moving = can_sort = has_last_trick = showing_last_trick = False

    def sort_hand(self) -> None:
        self.hand.hold(self.hand.cards[::-1])

    def toggle_last_trick(self) -> None:
        self.showing_last_trick = self.has_last_trick and not self.showing_last_trick

    def hand_height(self, window_height: int) -> int:
        return Floor.of(80, window_height, hand=self.dealt).hand

    def draw_table(self, width: int, height: int) -> Picture:
        return [*self.seats(width, 3), *self.felt(width, height - 3)]

    def draw_hand(self, width: int, height: int, *, pointer: bool) -> Picture:
        cards = self.hand.draw(width, height, self.look, pointer=pointer)
        return paint.middle(cards, width, height, self.look)

    def _looking(self) -> Look:
        glimpse = self.scene.event if self.scene and self.scene.glimpse else None
        return replace(self.look, glimpse=glimpse)

    def felt(self, width: int, height: int) -> Picture:
        return self._felt_memo.of((self.scene, width, height), lambda: self._felt(width, height))

    def _felt(self, width: int, height: int) -> Picture:
        look = replace(self._looking(), width=width - 4, height=height - 2)
        picture = self.presenter.table(self.scene.view, look) if self.scene else []
        inside = paint.middle(picture, look.width, look.height, look)
        return paint.box(inside, width, height, look, rim=GREEN, paper=self._paper)

    def seats(self, width: int, height: int) -> Picture:
        subject = (self.scene, self.statuses, self.winners, width, height)
        return self._seats_memo.of(subject, lambda: self._seats(width, height))

    def _seats(self, width: int, height: int) -> Picture:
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
        inner, cards = width - 4, badge.cards if badge else 0
        if height > 3:
            lines = [self._gauge(cards, inner), self._state(seat, out, inner)]
        else:
            state = paint.cut(self._state(seat, out, 0), inner - 3, look)
            count = Text(_count(cards, inner - state.cell_len - 1))
            lines = [paint.apart(count, state, inner, look)]
        note = styled(badge.note, look, "bold") if badge else None
        rim, heavy = colour or paint.MUTED, awaited or won
        return paint.box(lines, width, height, look, title=name, foot=note, rim=rim, heavy=heavy)

    def _gauge(self, count: int, width: int) -> Text:
        """The number, and as many card edges as there is room for."""
        words = _count(count, width)
        edges = self.look.glyph("▌", "|") * min((count + 2) // 3, width - len(words) - 1)
        return Text.assemble(words, " " * bool(edges), (edges, BLUE))

    def _state(self, seat: Seat, out: bool, room: int) -> Text:
        """Who sits there, and whether they still do. A bot's level is told if there is `room`."""
        player = self.begun.players[seat]
        if self.statuses and self.statuses[seat] != "here":
            return Text(_(wording.STATUSES[self.statuses[seat]]), paint.BAD)
        if seat == self.look.seat:
            return Text(_("you"), BLUE)
        if out:
            return Text(_("out"), paint.MUTED)
        if not player.bot:
            return Text(_(wording.STATUSES["here"]) if self.begun.room else "", paint.MUTED)
        level = _(wording.LEVELS.get(player.bot, player.bot))
        if player.runner is None:
            short, full = _("bot"), _("{level} bot").format(level=level)
        else:
            short = _("{name}'s bot").format(name=self.look.names[player.runner])
            full = f"{short}, {level}"
        return Text(full if cell_len(full) <= room else short, paint.MUTED)


def _count(count: int, width: int) -> str:
    words = ngettext("{count} card", "{count} cards", count).format(count=count)
    return words if len(words) <= width else str(count)
