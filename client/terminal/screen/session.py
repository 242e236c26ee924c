"""The page of a session: its lobby or its table, the chat, and the questions that it asks."""

from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from client.core import actions, updates, wording
from client.core.plans import LONGEST_CHAT, Learning, Plan, Setup, Solo
from client.core.updates import Update
from client.errors import Failure
from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.app import Job, Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.dialogs import Dialog, NameDialog
from client.terminal.screen.feed import Feed
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.lobby import LobbyView
from client.terminal.screen.paint import Cap
from client.terminal.screen.preferences import remember
from client.terminal.screen.setup import SoloForm
from client.terminal.screen.table import Table
from client.terminal.screen.table_view import TableView
from client.terminal.screen.widgets import Prompt
from client.terminal.text import BLUE, MUTED, RED, Picture, steady


class SessionPage(FramedPage):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self.feed = Feed(self.app, plan, self._take, self._ended)
        self.table: Table | None = None
        self.chatting = False
        """Only the player ends this, so that no part of a sentence can turn into a move."""
        self._waiting, self._table_view = Canvas("waiting"), TableView()
        self._lobby = LobbyView(self.feed)
        self._chat = Prompt(LONGEST_CHAT)
        self._linked = True
        self._gone = ""
        """Once the room has closed, the words that say so."""
        self._leaving: actions.Leave | None = None
        self._question: Dialog | None = None
        self._sequel: Page | None = None
        self._newcomer = False

    def body(self) -> ComposeResult:
        yield from (self._waiting, self._table_view)
        if self._in_room:
            yield from (self._lobby, self._chat)

    @property
    def _in_room(self) -> bool:
        return not isinstance(self.plan, Solo | Learning)

    @property
    def _in_lobby(self) -> bool:
        return bool(self.feed.room and not self.table)

    def opened(self) -> None:
        self.feed.start()

    def closed(self) -> None:
        self.feed.stop()

    def complain(self, failure: Failure) -> None:
        self.feed.say(str(failure), paint.BAD)

    def _take(self, update: Update) -> None:
        feed, table = self.feed, self.table
        match update:
            case updates.Lobby():
                feed.room = update
                if not (table and table.over and table.board.begun.setup == update.setup):
                    self._move_on()
            case updates.Begun():
                if table and table.playing and update.seat is None and feed.message:
                    feed.chat.append(feed.message)  # It says why the player is now watching.
                self._move_on()
                self.table, feed.room = Table(feed, self._table_view, update, self._offers), None
                self._ask(None)
            case updates.Onlookers():
                feed.onlookers = update
            case updates.NameWanted() | updates.NoSeat() | updates.Absent():
                self._ask(self._dialog_for(update))
            case updates.Progress(text):
                feed.progress = text
            case updates.Link(up):
                self._linked = up
            case updates.Said():
                self._hear(wording.speaker(update), update.text)
            case updates.Remark(name, text):
                if not (table and table.bubble(update)):
                    self._hear(name, text)
            case updates.Closed(text):
                self._gone, self.chatting, feed.room = text, False, None
                self._ask(None)
            case updates.Notice(text):
                feed.say(text, paint.URGENT)
                (table.log if table else feed.chat).append(Text(steady(text), "italic"))
            case updates.Declined(text):
                feed.say(text, paint.BAD)
                self._lobby.declined()
            case _ if table:
                table.take(update)
        if isinstance(update, updates.Over):
            self.app.verdict = update.text

    def _hear(self, name: str, text: str) -> None:
        name = steady(name) + ": "
        self.feed.chat.append(Text.assemble((name, f"bold {BLUE}"), steady(text)))
        if self.table and (self.app.narrow or not self._in_room) and not self.chatting:
            self.feed.say(name + text, f"bold {BLUE}")

    def _move_on(self) -> None:
        """The room may go on before this player has read the result, so it is said again."""
        if self._in_room and self.table and self.table.over:
            line = _("Last game: {verdict}").format(verdict=self.table.over.text)
            self.feed.say(line, paint.URGENT)
            self.feed.chat.append(Text(steady(line), "italic"))
        self._go_to_lobby()

    def _go_to_lobby(self) -> None:
        if self.table:
            self.table.close_question()
        self.table = None

    def _dialog_for(
        self, update: updates.NameWanted | updates.NoSeat | updates.Absent
    ) -> Dialog | None:
        sending = self.feed.sending
        match update:
            case updates.NameWanted(suggestion, reason):
                self._newcomer = self._newcomer or not reason
                return NameDialog(suggestion, reason, self._rename, self._leave)
            case updates.NoSeat(reason):
                answers = {_("Deal me in next"): sending(actions.Sit()), _("Leave"): self._leave}
                return Dialog(reason, answers, escape=self._leave)
            case updates.Absent(names):
                answers = {
                    _("Wait for them"): self._wait,
                    _("Deal without them"): sending(actions.Start(anyway=True)),
                }
                return Dialog(wording.absent_line(names), answers, self._wait) if names else None

    def _rename(self, name: str) -> None:
        """A first name is remembered. One that only avoids a clash in this room is not."""
        self.feed.send(actions.Rename(name))
        if self._newcomer:
            remember(self.app, name=name)

    def _wait(self) -> None:
        self.feed.send(actions.WaitOn())
        self.feed.say(_("The cards are dealt as soon as everyone is back."), paint.URGENT)

    def _ask(self, question: Dialog | None) -> None:
        """Put the session's latest question in the place of the one before it."""
        if self._question:
            self.app.close(self._question)
        self._question = question
        if question and self in self.app.pages:
            question.guard = Guard()
            self.app.open(question)

    def _ended(self, error: Exception | None) -> None:
        app = self.app
        if self not in app.pages:
            return
        if error and (self is app.pages[0] or not isinstance(error, Failure)):
            app.fail(error)
        elif self._sequel:
            app.swap(self, self._sequel)
        else:
            app.close(self)
            if report := error or (app.autoplay and app.verdict):
                app.open(Dialog(str(report), {_("OK"): None}))

    def _offers(self) -> dict[str, Job]:
        """What can be done once the game is over."""
        feed, offers = self.feed, dict[str, Job]()
        if self._gone:
            return {_("Leave"): self._leave}
        if isinstance(self.plan, Learning):
            real = Solo(self.plan.name, Setup(self.plan.game))
            offers[_("Play a real game")] = lambda: self._go_on_to(SessionPage(real))
            return {**offers, _("Again"): feed.sending(actions.Rematch()), _("Leave"): self._leave}
        if feed.room and feed.room.may_take_over:
            offers[_("Take over as host")] = feed.sending(actions.TakeOver())
        if feed.onlookers.role == "seated":
            offers[_("Rematch")] = feed.sending(actions.Rematch())
        elif feed.onlookers.role == "watching":
            offers[_("Take a seat")] = feed.sending(actions.Sit())
        if feed.room:
            offers[_("Lobby")] = self._go_to_lobby
        elif not self._in_room:
            offers[_("Another game")] = self._another_game
        return {**offers, _("Leave"): self._quit}

    def _another_game(self) -> None:
        assert isinstance(self.plan, Solo)
        self._go_on_to(SoloForm(SessionPage, replace(self.plan, resume="")))

    def _go_on_to(self, page: Page) -> None:
        self._sequel = page
        self._leave()

    def _quit(self) -> None:
        """Ask first, if leaving would cost anyone a game."""
        table = self.table
        playing = bool(table and table.playing and not table.board.begun.lesson)
        if self._leaving or not (playing or self._can_chat):
            self._leave()
            return
        begun = table.board.begun if table and not table.over else None
        text, ways = wording.leaving(begun, in_room=self._in_room, saved=not self.app.autoplay)
        answers = {label: partial(self._go, action) for label, action in ways.items()}
        self._question = Dialog(text, {**answers, _("Stay"): None})
        self.app.open(self._question)

    def _leave(self) -> None:
        self._go(actions.Leave())

    def _go(self, action: actions.Action) -> None:
        if isinstance(action, actions.Leave):
            self._leaving, self.chatting = action, False
        self.feed.send(action)

    def press(self, key: Key) -> bool:
        self.feed.message = Text()
        if self.chatting and key.name not in ("card", "?"):
            return self._write(key)
        if self.chatting and key.text:
            return False
        if self._in_lobby and self._lobby.form.edits(key) and key.name != "ctrl+y":
            return False
        if key.name == "tab" and self._can_chat:
            self.chatting = True
        elif self.table and self._can_chat and (sentence := self.table.stray_chat(key)):
            self.chatting = True
            self._chat.entry.insert_text_at_cursor(sentence)
        elif self.table and self.table.edits(key):
            return False
        elif self.table.press(key) if self.table else self._in_lobby and self._lobby.press(key):
            pass
        elif key.name == "escape":
            self._quit()
        elif self._in_lobby and key.text.strip():
            self.chatting = True
            self._chat.entry.insert_text_at_cursor(key.text)
        return True

    @property
    def _can_chat(self) -> bool:
        return self._in_room and bool(self.table or self.feed.room) and not self._gone

    def _write(self, key: Key) -> bool:
        """Tab and Esc keep the draft, so a turn can be taken in the middle of a sentence."""
        entry = self._chat.entry
        if key.name == "enter":
            if entry.value.strip():
                self.feed.send(actions.Say(entry.value))
            entry.put("")
        elif key.name in ("tab", "escape") or (self._in_lobby and key.name in ("up", "down")):
            self.chatting = False
        else:
            return (self._table_view.chat if self.table else self._lobby.chat).press(key)
        return True

    def on_descendant_focus(self) -> None:
        """A click on the lobby's form takes the player out of the chat."""
        if self.chatting and self._in_lobby and self._lobby.form.has_focus_within:
            self.chatting = False
            self.app.redraw()

    async def draw(self) -> None:
        feed, table = self.feed, self.table
        self._table_view.display, self._lobby.display = bool(table), self._in_lobby
        self._waiting.display = not (table or feed.room)
        self._chat.show(_("Say:") if self.chatting else None)
        if table:
            taken = len(self.key_lines()) - 1 + self.chatting
            await table.draw(taken, chatting=self.chatting, seen=self.app.pages[-1] is self)
        elif feed.room:
            await self._lobby.draw(chatting=self.chatting)
        else:
            line, look = Text(self._gone) or feed.message or feed.spinner(), self.app.look
            self._waiting.fill(
                lambda width, height: paint.middle(paint.wrap(line, width), width, height, look)
            )
        if self.chatting:
            self.set_focus(self._chat.entry)
        await super().draw()

    def heading(self, width: int) -> Picture:
        return [self._top_line(width)]

    def _top_line(self, width: int) -> Text:
        look, room = self.app.look, self.feed.room
        if self._gone and self.table:
            return paint.banner(self._gone, MUTED, width, look)
        if not self._linked:
            return paint.banner(_("Connection lost. Reconnecting..."), RED, width, look)
        if self._leaving and (self._leaving.bot or self.feed.progress):
            line = _("Leaving when the others are done. Esc leaves at once.")
            return paint.banner(line, MUTED, width, look)
        if self.table:
            return self.table.captions.heading(width)
        if room:
            where = [_("Room {room}").format(room=room.room), _("private") * room.private]
            keys = [Cap("?", _("rules")), Cap("escape", _("leave"))]
            return paint.heading(where, keys, width, look)
        return paint.heading(
            ["Cheat"], [Cap("escape", _("leave") if self._gone else _("cancel"))], width, look
        )

    def caps(self) -> list[Cap]:
        if self.chatting:
            asked = bool(self.table and self.table.picker.ask)
            back = Cap("tab", _("back to your move") if asked else _("back"), urgent=asked)
            return [Cap("enter", _("send"), urgent=not asked), back]
        chat = [Cap("tab", _("chat"))] * self._can_chat
        if self.table:
            return self.table.caps(chat)
        return self._lobby.caps(chat) if self._in_lobby else []
