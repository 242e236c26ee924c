"""The table, for any game: it takes the session's updates and the player's keys."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from msgspec import structs
from rich.text import Text

from client.core import actions, updates, wording
from client.core.plans import PACES
from client.core.updates import Begun, Missing, Over, Remark, Remedy, Scene, Update
from client.core.wording import PACE_NAMES, REMEDIES, SORT_NAMES
from client.i18n import _
from client.present.reactions import REACTIONS
from client.present.story import Story
from client.terminal.screen import paint
from client.terminal.screen.app import Job
from client.terminal.screen.board import Board
from client.terminal.screen.captions import Captions
from client.terminal.screen.dialogs import Dialog
from client.terminal.screen.feed import Feed
from client.terminal.screen.guard import Guard
from client.terminal.screen.help import GuidePage
from client.terminal.screen.keys import REACTION_KEYS, Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.picker import Picker
from client.terminal.screen.stray import HeldKey, StrayLetters
from client.terminal.screen.table_view import TableView
from client.terminal.screen.widgets import KEPT_ENTRIES
from client.terminal.text import MUTED, steady
from engine.moves import Move
from models.player import Seat, name_key

REACTION_SECONDS = 2.5
ECHO_SECONDS = 1.0
"""How long a call stays at its seat once everyone has answered."""


class Table:
    def __init__(
        self, feed: Feed, view: TableView, begun: Begun, offers: Callable[[], dict[str, Job]]
    ) -> None:
        """`offers` gives the buttons to put under the result."""
        self._feed, self._app, self._view, self._after_game = feed, feed.app, view, offers
        self.board = board = Board(begun, feed.app.prefs)
        self.picker = Picker(board, feed.send, self._confirm)
        self.captions = Captions(board, self.picker, feed)
        self.log: deque[Text] = deque(maxlen=KEPT_ENTRIES)
        self.over: Over | None = None
        self._dialog: Dialog | None = None
        self._offered: list[str] = []
        self._guard = Guard()
        """For the buttons and for a glimpse. The picker has its own."""
        self._forwarding = False
        self._telling = True
        """At the end the story lies over the table, until the player looks under it."""
        self._stray = StrayLetters(board.presenter.verbs)
        self.held = HeldKey(self.picker, board, feed.app.later)
        self._rung = 0
        self._news_to_show = False
        view.line.entry.edited = self.picker.type
        trust = [steady(line) for line in wording.trust_lines(begun)]
        runners = {player.runner for player in begun.players} - {None}
        self.captions.warning = trust.pop() if len(trust) > len(runners) else ""
        self.log.extend(Text(line, MUTED) for line in trust)
        if self.captions.warning:
            self.log.append(Text(self.captions.warning, paint.BAD))

    @property
    def playing(self) -> bool:
        return self.board.begun.seat is not None and not self.over

    def take(self, update: Update) -> None:
        board = self.board
        match update:
            case Scene():
                self._scene(update)
            case updates.Ask() if board.scene:
                self.captions.joinable = self.captions.joinable and update.id == self._rung
                self.picker.open(update, board.scene.view)
                self._ring(update)
            case updates.Answered():
                self.close_question()
            case updates.Hint(move, reason):
                self._mark(move)
                described = board.presenter.describe(move, board.look)
                self._feed.say(wording.hint_line(described, reason), paint.GOOD)
            case updates.Coaching(move=move):
                self.captions.coaching = update
                if move:
                    self._mark(move)
            case updates.Forwarding(on):
                self._forwarding = on
            case updates.Statuses():
                board.statuses = update
            case updates.TableWords():
                self.captions.words = update
                self._announce(wording.words_line(update), "bold")
            case updates.CarriedOn(text):
                board.begun, self.captions.missing = board.begun.after(update), None
                self._announce(text, paint.URGENT)
            case Missing(seats) if not self.over:
                self.captions.missing = update if seats else None
            case Over():
                self.over, self.captions.missing = update, None
                self.close_question()
                board.show(Scene(update.view))
                board.winners = update.outcome.winners if update.outcome else ()

    def _mark(self, move: Move) -> None:
        self.board.hand.mark(self.board.presenter.pointed_at(move))

    def _announce(self, line: str, style: str) -> None:
        self._feed.say(line, style)
        self.log.append(Text(steady(line), "italic"))

    def bubble(self, remark: Remark) -> bool:
        """Show a remark at its speaker's seat. False if there is no such seat in sight."""
        names = [name_key(player.name) for player in self.board.begun.players]
        if self._story or name_key(remark.name) not in names:
            return False
        seat = names.index(name_key(remark.name))
        self.board.remarks[seat] = remark
        self.captions.joinable |= remark.shout and bool(
            self.picker.ask and not self.picker.ask.race
        )
        if not remark.shout:
            self._fade(seat, REACTION_SECONDS)
        return True

    def _fade(self, seat: Seat, seconds: float) -> None:
        remarks = self.board.remarks
        said = remarks[seat]
        self._app.later(seconds, lambda: remarks.get(seat) is said and remarks.pop(seat))

    @property
    def _story(self) -> Story | None:
        return self.over.story if self.over and self._telling else None

    def stray_chat(self, key: Key) -> str:
        """What has been typed, once it is clear that it is chat and not a move."""
        if self.picker.takes_words or self.board.presenter.brisk:
            self._stray.forget()
            return ""
        if sentence := self._stray.sentence(key):
            self.held.drop()
            self.picker.cancel_typing()
        return sentence

    def close_question(self) -> None:
        self.held.drop()
        self.picker.close()
        if self._dialog:
            self._app.close(self._dialog)

    def _confirm(self, question: str, label: str, answer: Job) -> None:
        self._dialog = Dialog(question, {label: answer, _("Play on"): None})
        self._dialog.guard = Guard()
        self._app.open(self._dialog)

    def _scene(self, scene: Scene) -> None:
        self.board.show(scene)
        if scene.event:
            self._news_to_show, self.picker.shown_at = True, None
            for seat, remark in self.board.remarks.items():
                if remark.shout:
                    self._fade(seat, ECHO_SECONDS)
        if scene.glimpse:
            self._guard.arm()
            self.captions.glimpse_ends = monotonic() + scene.seconds if scene.seconds else None
        elif told := self.board.told(scene):
            self.log.append(told)

    def _ring(self, ask: updates.Ask) -> None:
        board = self.board
        alone = board.scene and board.scene.awaited == (board.look.seat,)
        if self._app.prefs.bell and alone and ask.id != self._rung and not board.presenter.brisk:
            self._app.bell()
        self._rung = ask.id

    def _offers(self) -> dict[str, Job]:
        """The buttons that take the hand's place, if there are any."""
        if self.over:
            return self._after_game()
        offered = map(REMEDIES.__getitem__, self._remedies)
        return {_(label): self._feed.sending(action) for label, action in offered}

    @property
    def _remedies(self) -> tuple[Remedy, ...]:
        return (
            self.captions.missing.remedies if self.captions.missing and not self.picker.ask else ()
        )

    @property
    def _glimpsing(self) -> bool:
        return bool(self.board.scene and self.board.scene.glimpse)

    def edits(self, key: Key) -> bool:
        """Whether the key is for the line in which a move is being typed."""
        return self.picker.edits(key)

    def press(self, key: Key) -> bool:
        """False for an Esc that had nothing to take back."""
        board, picker, view = self.board, self.picker, self._view
        hotkeys = {} if picker.typed is not None or picker.chooser else self._hotkeys()
        if key.name == "escape":
            if not board.showing_last_trick:
                return picker.cancel()
            board.toggle_last_trick()
        elif key.name == "?":
            words = wording.words_line(self.captions.words) if self.captions.words else ""
            if board.scene:
                self._feed.send(actions.TakeTime())
                self._app.open(GuidePage(board, picker.ask.verbs if picker.ask else (), words))
        elif key.name in hotkeys:
            hotkeys[key.name]()
        elif picker.chooser and key.name == "enter":
            picker.press(replace(key, name="item", at=view.menu.highlighted or 0))
        elif (
            (self._story and view.story.press(key))
            or (picker.chooser and view.menu.press(key))
            or view.log_panel.press(key)
        ):
            pass
        elif self._glimpsing:
            if self._guard.admits(key):
                self._feed.send(actions.Dismiss())
                picker.guard.spend(key)
        elif offers := self._offers():
            drawn = list(offers) == self._offered
            if key.text:
                self._guard.spend(key)
            elif drawn and (key.name != "enter" or self._guard.admits(key)):
                view.result.buttons.press(key)
        elif board.begun.room:
            self.held.press(key)
        else:
            picker.press(key)
        return True

    def _hotkeys(self) -> dict[str, Job]:
        """Signs only: the letters and digits belong to the games."""
        board, sending = self.board, self._feed.sending
        keys: dict[str, Job] = {
            "+": lambda: self._change_pace(1),
            "=": lambda: self._change_pace(1),
            "-": lambda: self._change_pace(-1),
        }
        keys |= {key: sending(actions.React(name)) for key, name in REACTION_KEYS.items()}
        if self.over and self.over.story:
            keys["<"] = lambda: setattr(self, "_telling", not self._telling)
        if self.picker.ask and not (board.begun.room or board.presenter.brisk):
            keys["!"] = sending(actions.WantHint())
        if board.can_undo and self.playing:
            keys["ctrl+u"] = sending(actions.Undo())
        if board.presenter.fast_forward and self.playing and not board.begun.lesson:
            keys[">"] = sending(actions.FastForward())
        if board.can_sort:
            keys["*"] = self._sort
        if board.has_last_trick:
            keys["<"] = board.toggle_last_trick
        if self._feed.onlookers.role == "watching" and not self.over:
            keys["enter"] = sending(actions.Sit())
        return keys

    # A key at the table is easily pressed by mistake, so what it changes holds for this run only.

    def _change_pace(self, step: int) -> None:
        paces = list(PACES)
        pace = paces[max(0, min(len(paces) - 1, paces.index(self._app.prefs.pace) + step))]
        self._app.prefs = structs.replace(self._app.prefs, pace=pace)
        self._feed.send(actions.SetPace(PACES[pace]))
        self._feed.say(_("Pace: {pace}").format(pace=_(PACE_NAMES[pace])), "bold")

    def _sort(self) -> None:
        self.board.sort_hand()
        order = self.board.hand.order
        self._app.prefs = structs.replace(self._app.prefs, sort=order)
        self._feed.say(_("Your hand is sorted {order}.").format(order=_(SORT_NAMES[order])), "bold")

    async def draw(self, taken: int, *, chatting: bool, seen: bool) -> None:
        """`seen` is false while a dialog lies over the table."""
        board, picker, view, feed = self.board, self.picker, self._view, self._feed
        offers = self._offers()
        if list(offers)[:1] != self._offered[:1]:
            self._guard.arm()
        self._offered = list(offers)
        if seen:
            self._start_clocks()
        await view.result.show(self.over, feed.room, offers, self._remedies, board.look)
        view.menu.show(picker.chooser, board.look)
        typing = picker.typing and not chatting
        label = _("Type to narrow:") if picker.chooser else board.look.glyph("❯", ">")
        view.line.show(label if typing else None)
        view.line.entry.put(picker.line)
        if not chatting:
            view.screen.set_focus(view.line.entry if typing else None)
        view.show_chat(feed.chat if board.begun.room else (), chatting=chatting)
        view.show_story(self._story, board.look)
        pointer = self.playing and (picker.wants_cards or picker.browsing)
        quiet = typing or chatting
        question = self.captions.question(quiet=quiet)
        message = self.captions.message(quiet=quiet, over=bool(self.over))
        view.show(board, self.log, question, message, pointer=pointer, taken=taken + typing)

    def _start_clocks(self) -> None:
        """The player is about to see what is being drawn."""
        self._guard.drawn(monotonic())
        self.picker.guard.drawn(monotonic())
        if self._news_to_show and self.board.presenter.brisk:
            self._news_to_show = False
            self._app.call_after_refresh(lambda: setattr(self.picker, "shown_at", monotonic()))

    def caps(self, chat: list[Cap]) -> list[Cap]:
        picker = self.picker
        if self._offers():
            told = bool(self.over and self.over.story)
            return [
                Cap("enter", _("go"), urgent=True),
                *[Cap("upright", _("scroll"))]
                * bool(self._story and self._view.story.max_scroll_y),
                *chat,
                *[Cap("<", _("table") if self._story else _("story"))] * told,
                Cap("sideways", _("choose")),
            ]
        if picker.chooser or picker.verb or picker.typed is not None:
            return [*picker.caps(), *chat]
        hotkeys = self._hotkeys()
        forward = _("slow down") if self._forwarding else _("fast-forward")
        extras = [
            Cap("enter", _("take a seat"), urgent=True),
            Cap(">", forward, self._forwarding),
            Cap("!", _("hint")),
            Cap("ctrl+u", _("undo")),
            Cap("<", _("last trick")),
            Cap("*", _("sort")),
            *[Cap(key, _(REACTIONS[REACTION_KEYS[key]])) for key in ")."]
            * self.board.presenter.bluffs,
            *[Cap("+", _("faster")), Cap("-", _("slower"))] * (not picker.ask),
        ]
        caps = [*chat, *picker.caps(), *(cap for cap in extras if cap.key in hotkeys)]
        return sorted(caps, key=lambda cap: not cap.urgent)
