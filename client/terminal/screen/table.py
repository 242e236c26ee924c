"""The table, for any game: it takes the session's updates and the player's keys."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING

from rich.text import Text

from client.core import actions, updates, wording
from client.core.updates import Begun, Missing, Over, Scene, Update
from client.i18n import _, ngettext
from client.terminal.screen import paint
from client.terminal.screen.board import Board
from client.terminal.screen.floor import Floor
from client.terminal.screen.form import Act, Buttons
from client.terminal.screen.guard import Guard
from client.terminal.screen.help import table_help
from client.terminal.screen.keys import Key
from client.terminal.screen.log import Log
from client.terminal.screen.paint import Cap
from client.terminal.screen.picker import Picker
from client.terminal.screen.result import next_game_line, result_panel
from client.terminal.screen.sheets import Reader
from client.terminal.text import GOLD, RED, Picture
from engine.moves import CardMove

if TYPE_CHECKING:
    from client.terminal.screen.session import SessionPage

HURRY = 5
"""Seconds left at which a countdown turns red."""


class Table:
    def __init__(self, page: "SessionPage", begun: Begun) -> None:
        self._page, self._app, self._send = page, page.app, page.send
        self.board = board = Board(begun, page.app.prefs)
        self.log = Log()
        self.picker = Picker(board.presenter, board.hand, page.send)
        self.over: Over | None = None
        self._missing: Missing | None = None
        self._buttons: Buttons | None = None
        self._guard = Guard()
        """For the buttons and for a glimpse. The picker has its own."""
        self._forwarding = False
        self._rung = 0
        self._news_to_show = False
        trust = [paint.steady(line) for line in wording.trust_lines(begun)]
        runners = {player.runner for player in begun.players} - {None}
        self._warning = trust.pop() if len(trust) > 1 + len(runners) else ""
        for line in trust:
            self.log.add(Text(line, paint.MUTED))
        if self._warning:
            self.log.add(Text(self._warning, paint.BAD))

    @property
    def playing(self) -> bool:
        return self.board.begun.seat is not None and not self.over

    def take(self, update: Update) -> None:
        board = self.board
        match update:
            case Scene():
                self._scene(update)
            case updates.Ask() if board.scene:
                self.picker.open(update, board.scene.view, board.look)
                self._ring(update)
            case updates.Answered():
                self.picker.close()
            case updates.Hint(move):
                faces = move.cards if isinstance(move, CardMove) else ()
                board.hand.mark(board.presenter.words(move) or [*map(str, faces)])
                described = board.presenter.describe(move, board.look)
                self._page.say(_("Hint: {move}").format(move=described), paint.GOOD)
            case updates.Forwarding(on):
                self._forwarding = on
            case updates.Statuses(seats):
                board.statuses = seats
            case Missing():
                self._miss(update)
            case Over():
                self._end(update)

    def _scene(self, scene: Scene) -> None:
        self.board.show(scene)
        if scene.event:
            self._news_to_show, self.picker.shown_at = True, None
        if scene.glimpse:
            self._guard.arm()
        elif told := self.board.told(scene):
            self.log.add(told)

    def _ring(self, ask: updates.Ask) -> None:
        board = self.board
        alone = board.scene and board.scene.awaited == (board.look.seat,)
        if self._app.prefs.bell and alone and ask.id != self._rung and not board.presenter.brisk:
            self._app.bell()
        self._rung = ask.id

    def _miss(self, missing: Missing) -> None:
        if self.over or missing == self._missing:
            return
        self._missing = missing if missing.seats else None
        self._buttons = None
        if self._missing and missing.deadline is None and self.playing:
            wait, redeal = self._sending(actions.WaitOn()), self._sending(actions.Redeal())
            self._offer({_("Wait on"): wait, _("Deal again with a bot"): redeal})

    def _end(self, over: Over) -> None:
        self.over, self._missing = over, None
        self.picker.close()
        self.board.show(Scene(over.view))
        self.board.winners = over.outcome.winners if over.outcome else ()
        self._buttons = None
        self.offer_next()

    def offer_next(self) -> None:
        """The buttons under the result, which in a room follow what the room allows."""
        page, room = self._page, self._page.room
        offers: dict[str, Act] = {}
        if room and room.may_take_over:
            offers[_("Take over as host")] = self._sending(actions.TakeOver())
        if page.onlookers.role == "seated":
            offers[_("Rematch")] = self._sending(actions.Rematch())
        elif page.onlookers.role == "watching":
            offers[_("Take a seat")] = self._sending(actions.Sit())
        if room:
            offers[_("Lobby")] = page.show_lobby
        elif not self.board.begun.room:
            offers[_("Another game")] = page.another_game
        offers[_("Leave")] = page.quit
        if not self._buttons or list(offers) != self._buttons.labels:
            self._offer(offers)

    def _sending(self, action: actions.Action) -> Callable[[], None]:
        return lambda: self._send(action)

    def _offer(self, offers: dict[str, Act]) -> None:
        self._buttons = Buttons(offers)
        self._guard.arm()

    @property
    def _glimpsing(self) -> bool:
        return bool(self.board.scene and self.board.scene.glimpse)

    def press(self, key: Key) -> None:
        board, picker = self.board, self.picker
        hotkeys = {} if picker.typed is not None or picker.chooser else self._hotkeys()
        if key.name == "escape":
            if not picker.cancel():
                self._page.quit()
        elif key.name == "?":
            page = table_help(board.begun, board.look, hand=board.dealt)
            self._app.open(Reader(self._app, board.title, page))
        elif key.name in hotkeys:
            hotkeys[key.name]()
        elif self.log.press(key):
            pass
        elif self._glimpsing:
            if self._guard.admits(key):
                self._send(actions.Dismiss())
                picker.guard.spend(key)
        elif self._buttons and not picker.ask:
            if key.name != "enter" or self._guard.admits(key):
                self._buttons.press(key)
        else:
            picker.press(key)

    def _hotkeys(self) -> dict[str, Act]:
        """Signs only: the letters and digits belong to the games."""
        keys: dict[str, Act] = {
            "+": lambda: self._page.change_pace(1),
            "=": lambda: self._page.change_pace(1),
            "-": lambda: self._page.change_pace(-1),
        }
        if self.picker.ask and not (self.board.begun.room or self.board.presenter.brisk):
            keys["!"] = self._sending(actions.WantHint())
        if self.board.presenter.fast_forward and self.playing:
            keys[">"] = self._sending(actions.FastForward())
        if self._page.onlookers.role == "watching" and not self.over:
            keys["enter"] = self._sending(actions.Sit())
        return keys

    def draw(self, width: int, height: int) -> Picture:
        board, look, begun = self.board, self.board.look, self.board.begun
        offering = bool(self._buttons and not self.picker.ask)
        floor = Floor.of(
            width, height, board.hand_height(height) or 7 * bool(offering or self.over)
        )
        if self._app.pages[-1] is self._page:
            self._start_clocks()
        where = [board.title, _("watching") * (begun.seat is None), begun.room, begun.fingerprint]
        always = [Cap("?", _("help")), Cap("escape", _("leave"))]
        top = self._page.banner(width) or self._absence(width)
        # A long message takes a second line, from under the cards.
        message = self._message(width)
        said = paint.wrap(message, width)[:2] if message.cell_len > width else [message]
        said = paint.middle(said, width, len(said), look)
        if self.over:
            said = said if message else []
            lower = self._result(self.over, width, floor.hand + 2 - len(said))
        else:
            lower = self._lower(width, floor.hand + 1)[: floor.hand + 2 - len(said)]
        return [
            top or paint.heading(where, always, width, look),
            *self._upper(width, floor),
            *lower,
            *said,
            paint.fit(paint.caps(self._caps(), width, look), width, look, "centre"),
        ]

    def _start_clocks(self) -> None:
        """The player is about to see what is being drawn."""
        self._guard.drawn(monotonic())
        self.picker.guard.drawn(monotonic())
        if self._news_to_show and self.board.presenter.brisk:
            self._news_to_show = False
            self._app.call_after_refresh(lambda: setattr(self.picker, "shown_at", monotonic()))

    def _upper(self, width: int, floor: Floor) -> Picture:
        board, look, chat = self.board, self.board.look, self._page.chat
        talk = max(4, floor.middle * 2 // 5) if chat.entries and board.begun.room else 0
        side = self.log.draw(_("Log"), floor.log_width, floor.middle - talk, look)
        side += chat.draw(_("Chat"), floor.log_width, talk, look) if talk else []
        felt = board.draw_table(width - floor.log_width, floor.middle)
        if board.moving:
            self._app.redraw(within=0.03)
        if not (chooser := self.picker.chooser):
            return paint.row(felt, side)
        # The menu takes the log's place if it can, so that the table stays in sight.
        menu = chooser.draw(floor.log_width, 1000, look)
        if len(menu) <= floor.middle and chooser.widest + 4 <= floor.log_width:
            return paint.row(felt, paint.middle(menu, floor.log_width, floor.middle, look))
        menu = chooser.draw(width, floor.middle, look)
        return paint.overlay(paint.row(felt, side), menu, look, floor.middle - len(menu))

    def _lower(self, width: int, height: int) -> Picture:
        board, look = self.board, self.board.look
        if self._buttons and not self.picker.ask:
            line = _("A new deal keeps the scores, and gives each empty seat to a bot.")
            lines = [*paint.wrap(Text(line), width), Text(), self._buttons.draw(look)]
            return paint.middle(lines, width, height, look)
        pointer = self.playing and (self.picker.wants_cards or self.picker.browsing)
        hand = board.draw_hand(width, height - 1, pointer=pointer)
        if len(hand) < height - 1:  # So that a marked card does not rise into the question.
            hand.insert(0, Text())
        return [
            paint.fit(self._question(width), width, look, "centre"),
            *paint.middle(hand, width, height - 1, look),
        ]

    def _result(self, over: Over, width: int, height: int) -> Picture:
        look = self.board.look
        last = self._buttons.draw(look) if self._buttons else Text()
        return result_panel(over, last, width, height, look)

    def _question(self, width: int) -> Text:
        board, look, ask, scene = self.board, self.board.look, self.picker.ask, self.board.scene
        if scene and scene.glimpse:
            return Text.assemble(board.told(scene) or "", style="bold")
        if ask and scene:
            question = board.presenter.question(scene.view, ask.verbs, look)
            clock = self._clock(ask.deadline) if ask.deadline and not ask.race else Text()
            line = paint.cut(Text(f" {question} "), width - clock.cell_len, look)
            return Text.assemble((line.plain, f"bold reverse {GOLD}"), clock)
        if self._page.progress:
            return self._page.spinner()
        if others := [seat for seat in (scene.awaited if scene else ()) if seat != look.seat]:
            return Text(_("Waiting for {names}.").format(names=look.players(others)), paint.MUTED)
        return Text()

    def _clock(self, deadline: float) -> Text:
        left = self._seconds_to(deadline)
        seconds = _("{seconds} s").format(seconds=left)
        return Text(f" {seconds} ", f"bold reverse {RED}" if left <= HURRY else "bold")

    def _seconds_to(self, deadline: float) -> int:
        """Also has the screen drawn again when the number changes."""
        left = deadline - monotonic()
        if left > 0:
            self._app.redraw(within=left % 1)
        return max(0, ceil(left))

    def _absence(self, width: int) -> Text | None:
        if not (missing := self._missing):
            return None
        look = self.board.look
        line = ngettext("{names} has gone.", "{names} have gone.", len(missing.seats))
        gone = Text(line.format(names=look.players(missing.seats)))
        wait = ""
        if missing.deadline:
            seconds = self._seconds_to(missing.deadline)
            wait = " " + _("Waiting {seconds} s for a return.").format(seconds=seconds)
        return paint.banner(
            paint.cut(gone, width - len(wait), look).plain + wait, GOLD, width, look
        )

    def _message(self, width: int) -> Text:
        picker, page = self.picker, self._page
        if page.chat.writing:
            return page.chat.line(width)
        if picker.chooser:
            return paint.typing(_("Type to narrow:") + " ", picker.chooser.typed, width)
        if picker.verb and len((picker.typed or "").strip()) < 2:
            label = _(self.board.presenter.verbs[picker.verb].label)
            line = _("{verb}: pick the cards, then press Enter.").format(verb=label)
            return Text(line[0].upper() + line[1:], "bold")
        if picker.typed is not None:
            return paint.typing(self.board.look.glyph("❯ ", "> "), picker.typed, width)
        if page.message:
            return page.message
        if self._glimpsing:
            return Text(_("Remember it, then press any key."), paint.URGENT)
        onlookers = wording.onlookers_line(page.onlookers)
        if self.over:
            line = f"{next_game_line(page.room)} {onlookers}" if page.room else ""
            return page.spinner() if page.progress else Text(paint.steady(line))
        if onlookers:
            return Text(paint.steady(onlookers), paint.MUTED)
        return Text(self._warning, paint.BAD)

    def _caps(self) -> list[Cap]:
        picker = self.picker
        if self._page.chat.writing:
            return self._page.chat.caps()
        chat = [Cap("tab", _("chat"))] * self._page.can_chat
        if self._buttons and not picker.ask:
            return [Cap("enter", _("go"), urgent=True), Cap("sideways", _("choose")), *chat]
        if self.over or picker.chooser or picker.verb or picker.typed is not None:
            return picker.caps() or chat
        hotkeys = self._hotkeys()
        forward = _("slow down") if self._forwarding else _("fast-forward")
        return [
            *picker.caps(),
            *[Cap("enter", _("take a seat"), urgent=True)] * ("enter" in hotkeys),
            *[Cap(">", forward, self._forwarding)] * (">" in hotkeys),
            *chat,
            *[Cap("!", _("hint"))] * ("!" in hotkeys),
            *[Cap("+", _("faster")), Cap("-", _("slower"))] * (not picker.ask),
        ]
