"""The table, for any game, with the keys that play at it."""

from collections.abc import Iterator
from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from client.i18n import N_, _
from client.model.screen import Button, Columns, TableBody
from client.present.presenter import find_presenter
from client.terminal.screen import captions, paint
from client.terminal.screen.app import bindings_of
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.picker import Picker
from client.terminal.screen.session import SessionPage
from client.terminal.screen.stray import StrayLetters
from client.terminal.screen.table_view import TableView
from client.terminal.text import BAD, GOOD, MUTED, URGENT, steady

CARD_KEYS = {
    "sideways": N_("Choose a card. Down goes to the next row of a large hand."),
    "space": N_("Mark a card, to play several. Up or a click does the same."),
    "enter": N_("Play the marked cards, or the chosen one. A double click does the same."),
}
REACTION_KEYS = {")": "ha", ".": "hmm", "%": "wow", "(": "oops", ";": "nice"}
DISMISSED = ("glimpse", "result")
"""The kinds of prompt that any key goes on from."""
BAR_STEP = 0.1
"""Seconds between two drawings of a running bar."""


def control(keys: str, id: str, about: str = "") -> Binding:
    """Its keys work only while the model offers that control."""
    return Binding(keys, f"use({id!r})", about, id=id)


class TablePage(SessionPage):
    # The letters and digits belong to the games, so these are signs which a Russian layout has too.
    BINDINGS = [
        Binding("left,right,up,down,home,end,card", "browse"),
        control("enter", "sit"),
        control(">", "forward", N_("Fast-forward, on or off.")),
        control("!", "hint", N_("Ask the best bot for a move.")),
        control("ctrl+u", "undo", N_("Take back your last move.")),
        Binding("<", "story"),
        control("<", "look back", N_("Look at the last trick or round again.")),
        control("<,escape", "stop looking"),
        control("*", "sort", N_("Sort your hand by rank or by suit.")),
        *(control(k, f"react {id}", N_("React: {words}")) for k, id in REACTION_KEYS.items()),
        control("+,=", "faster", N_("Make the bots faster.")),
        control("-", "slower", N_("Make the bots slower.")),
        Binding("escape", "cancel"),
        *SessionPage.BINDINGS,
    ]
    data: TableBody

    def body(self) -> ComposeResult:
        self.view = view = TableView()
        self.board, self.chat, self.picker = view.board, view.chat, Picker(self.app, view.board)
        view.line.entry.edited = self.picker.type
        self._stray = StrayLetters()
        self._telling = True
        """At the end the story lies over the table, until the player looks under it."""
        self._asked: object = None
        self._moment = 0
        yield view

    @property
    def _offers(self) -> list[Button]:
        """The buttons that take the hand's place, if there are any."""
        table = self.data
        return table.buttons if table.ending or table.prompt.kind == "decision" else []

    @property
    def _controls(self) -> dict[str, Button]:
        table, talk = self.data, self.app.shown.talk
        others = [] if self._offers else table.buttons
        buttons = [*others, *table.extras, *table.shortcuts, *(talk.reactions if talk else ())]
        return {button.id: button for button in buttons}

    # Keys

    async def play(self, key: Key) -> None:
        view, picker, guard = self.view, self.picker, self.picker.guard
        panels = [each for each in (view.story, view.menu) if each.display]
        if sentence := self._stray_chat(key):
            self.app.use("typing")
            picker.cancel_typing()
            self.action_chat(True, sentence)
        elif picker.edits(key):
            await self.edit(key)
        elif await self.app.run_bindings(*panels, view.log_panel, self):
            pass
        elif picker.chooser:
            if key.name in ("enter", "item"):
                picker.choose(view.menu.highlighted or 0)
        elif self.data.prompt.kind in DISMISSED:
            if guard.admits(key):
                self.app.use(self.data.buttons[0].id)
                guard.spend(key)
        elif not self._offers:
            picker.press(key)
        elif key.text:
            guard.spend(key)
        elif key.name != "enter" or guard.admits(key):
            await self.app.run_bindings(view.result.buttons)

    def _stray_chat(self, key: Key) -> str:
        """What has been typed, once it is clear that it is chat and not a move."""
        one_key = any(button.weight == "shout" for button in self.data.buttons)
        if not self.say or self.data.rapid or (self.data.prompt.ask and not one_key):
            self._stray.forget()
            return ""
        return self._stray.sentence(key, find_presenter(self.data.game).verbs)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table, picker = self.data, self.picker
        if action == "use" and parameters[0] not in ("help", "settings"):
            return parameters[0] in self._controls and picker.typed is None and not picker.chooser
        if action == "browse":
            busy = picker.chooser or self._offers or table.prompt.kind in DISMISSED
            return not (busy or self.app.key.twice)
        return action != "story" or bool(table.ending and table.ending.story)

    def action_story(self) -> None:
        self._telling = not self._telling

    def action_cancel(self) -> None:
        if not self.picker.cancel():
            self.action_back()

    def action_browse(self) -> None:
        self.board.steer(key := self.app.key)
        self.picker.browse(toggle=key.name in ("up", "card"))

    # Drawing

    def follow(self, data: TableBody) -> None:
        self.data, prompt = data, data.prompt
        self.view.lay(data)
        choices = [sheet.inputs[0] for sheet in self.app.shown.sheets if sheet.kind == "choice"]
        new_question = self.picker.follow(choices[0] if choices else None, chat=bool(self.say))
        if new_question and prompt.alone and not data.rapid and self.app.settings.bell:
            self.app.bell()
        shown, offer = prompt.kind in DISMISSED and data.moment, [b.id for b in self._offers[:1]]
        if new_question or (shown, offer) != self._asked:
            self._asked = shown, offer
            self.picker.guard.arm()
        self._telling = self._telling or not data.ending
        if (countdown := prompt.countdown) and countdown.left > 0:
            self.app.redraw(within=BAR_STEP if countdown.length else countdown.left % 1)

    async def draw(self) -> None:
        table, view, picker, look = self.data, self.view, self.picker, self.board.look
        talk, message, chatting = self.app.shown.talk, self.app.shown.message, self.app.chatting
        if self.app.pages[-1] is self:
            self._start_clocks()
        await view.result.show(table, self._offers, look)
        view.menu.show(picker.chooser, look)
        typing = picker.typing and not chatting
        label = _("Type to narrow:") if picker.chooser else "❯"
        view.line.show(label if typing else None)
        view.line.entry.put(picker.line)
        if not chatting:
            self.set_focus(view.line.entry if typing else None)
        story = table.ending.story if table.ending and self._telling else None
        view.show_panels(story, talk)
        if message and message.speaker and view.chat.display:
            message = None
        said, quiet = captions.message_line(message), typing or chatting
        question = captions.question(table.prompt, self.app, look, short_bar=quiet or bool(said))
        playing = table.seat is not None and not table.ending
        pointer = playing and (table.prompt.wants_cards or picker.browsing)
        said, taken = said or self._standing_line(quiet=quiet), len(self.key_lines()) - 1 + quiet
        view.show(table.log, question, said, pointer=pointer, taken=taken)
        await super().draw()

    def where(self) -> list[str]:
        notes = 1 if self.app.narrow else 2 if self.app.size.width < 100 else 3
        return [*super().where(), *self.data.where[:notes]]

    def _start_clocks(self) -> None:
        """The player is about to see what is being drawn."""
        self.picker.guard.drawn(monotonic())
        if self.data.moment != self._moment and self.data.rapid:
            self._moment, self.picker.shown_at = self.data.moment, None
            self.app.call_after_refresh(lambda: setattr(self.picker, "shown_at", monotonic()))

    def _standing_line(self, *, quiet: bool) -> Text:
        """`quiet` leaves out what is always there, to make room for a line being typed."""
        table, prompt, verb = self.data, self.data.prompt, self.picker.verb
        if prompt.kind == "lesson":
            return Text(prompt.advice, GOOD if prompt.ask else URGENT)
        if quiet:
            return Text()
        if prompt.countdown and prompt.countdown.length:
            return captions.long_bar(prompt.countdown, self.board.look)
        if verb:
            line = _("{verb}: pick the cards, then press Enter.").format(verb=verb.label)
            return Text(line[0].upper() + line[1:], "bold")
        if prompt.kind == "glimpse":
            remember = Text(_("Remember it, then press any key."), URGENT)
            return remember + captions.clock(prompt.countdown)
        if prompt.kind == "result":
            return Text(_("Press any key to go on."), URGENT) + captions.clock(prompt.countdown)
        if table.ending and prompt.kind == "progress":
            return captions.spinner(prompt.text, self.app)
        # A narrow window has the warning in its log and its help, and needs the lines for the log.
        warning = "" if self.app.narrow or table.ending else table.warning
        return Text(steady(table.onlookers), MUTED) or Text(steady(warning), BAD)

    def caps(self) -> list[Cap]:
        table, picker, story = self.data, self.picker, self.view.story
        chat = self.chat_caps(asked=bool(table.prompt.ask))
        if self.app.chatting:
            return chat
        if self._offers:
            turn = [Cap("<", _("table") if story.display else _("story"))]
            return [
                Cap("enter", _("go"), urgent=True),
                *([Cap("upright", _("scroll"))] if story.display and story.max_scroll_y else []),
                *chat,
                *(turn if self.check_action("story", ()) else []),
                Cap("sideways", _("choose")),
            ]
        caps = [*chat, *picker.caps()]
        unlisted = ["react wow", "react oops", "react nice"]
        unlisted += [] if find_presenter(table.game).bluffs else ["react ha", "react hmm"]
        unlisted += ["faster", "slower"] if table.prompt.ask else []
        for key, _about, button in [] if picker.verb else self._bound():
            if button.id not in unlisted:
                caps.append(Cap(key, button.label, button.weight == "main"))
        return sorted(caps, key=lambda cap: not cap.urgent)

    def _bound(self) -> Iterator[tuple[str, str, Button]]:
        """Each control that has a key just now: that key, its description, and the control."""
        for each in bindings_of(self):
            if each.id and self.check_action("use", (each.id,)):
                yield each.key.split(",")[0], each.description, self._controls[each.id]

    def key_table(self) -> Columns:
        verbs = find_presenter(self.data.game).verbs.values()
        keys = {verb.key: _(verb.help) for verb in verbs if verb.key}
        for key, about in CARD_KEYS.items() if self.data.dealt else ():
            keys.setdefault(key, _(about))
        keys["/"] = _("Type a move. Only needed if its first letter is one of the keys above.")
        for key, about, button in self._bound():
            keys[key] = _(about).format(words=button.label) if about else button.label
        keys |= {"tab": _("Chat, until Tab is pressed again.")} if self.say else {}
        keys |= {"pageup": _("Scroll the log."), "f2": _("Settings")}
        keys["escape"] = _("Take back a choice, or leave.")
        rows = [[paint.key_name(key, self.app.look), about] for key, about in keys.items()]
        return Columns([_("Key"), ""], rows)
