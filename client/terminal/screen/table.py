"""The table, for any game, with the keys that play at it."""

from time import monotonic

from rich.text import Text
from textual.binding import Binding
from textual.dom import DOMNode

from client.i18n import N_, _
from client.model.screen import Button, Columns, TableBody
from client.present.presenter import find_presenter
from client.terminal.screen import captions, paint
from client.terminal.screen.app import bindings_of
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.picker import Picker
from client.terminal.screen.stray import StrayLetters
from client.terminal.screen.table_view import TableView
from client.terminal.text import MUTED, steady

BAR_STEP = 0.1
"""Seconds between two drawings of a running bar."""


def control(keys: str, id: str, about: str = "", *, show: bool = True) -> Binding:
    """Its keys work only while the model offers that control."""
    return Binding(keys, f"control({id!r})", about, show, id=id)


class PlayView(TableView):
    # The letters and digits belong to the games, so these are signs which a Russian layout has too.
    BINDINGS = [
        Binding("left", "move(-1)"),
        Binding(
            "right", "move(1)", N_("Choose a card. Down goes to the next row of a large hand.")
        ),
        Binding("home", "move_to(0)"),
        Binding("end", "move_to(999)"),
        Binding("down", "move_down"),
        Binding("up", "mark", N_("Mark a card, to play several. Space or a click does the same.")),
        Binding("card", "click"),
        control("enter", "sit"),
        control(">", "forward", N_("Fast-forward, on or off.")),
        control("!", "hint", N_("Ask the best bot for a move.")),
        control("ctrl+u", "undo", N_("Take back your last move.")),
        Binding("<", "story"),
        control("<", "last trick", N_("Look at the last trick again.")),
        control("<,escape", "this trick"),
        control("*", "sort", N_("Sort your hand by rank or by suit.")),
        control(")", "react ha"),
        control(".", "react hmm"),
        control("%", "react wow", show=False),
        control("(", "react oops", show=False),
        control(";", "react nice", show=False),
        control("+,=", "faster"),
        control("-", "slower"),
        Binding("escape", "cancel", N_("Take back a choice, or leave.")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.picker = Picker(self.app, self.board)
        self.line.entry.edited = self.picker.type
        self._guard = Guard()
        """For the buttons and for a glimpse. The picker has its own."""
        self._stray = StrayLetters()
        self._telling = True
        """At the end the story lies over the table, until the player looks under it."""
        self._subject: object = None
        self._moment = self._rung = 0

    @property
    def _table(self) -> TableBody:
        return self.board.table

    @property
    def _offers(self) -> list[Button]:
        """The buttons that take the hand's place, if there are any."""
        table = self._table
        return table.buttons if table.ending or table.prompt.kind == "decision" else []

    @property
    def _controls(self) -> dict[str, Button]:
        table, talk = self._table, self.app.shown.talk
        others = [] if self._offers else table.buttons
        buttons = [*others, *table.extras, *table.shortcuts, *(talk.reactions if talk else ())]
        return {button.id: button for button in buttons}

    # Keys

    def stray_chat(self, key: Key) -> str:
        """What has been typed, once it is clear that it is chat and not a move."""
        table = self._table
        one_key = any(button.weight == "shout" for button in table.buttons)
        if table.rapid or (table.prompt.ask and not one_key):
            self._stray.forget()
            return ""
        if sentence := self._stray.sentence(key, find_presenter(table.game).verbs):
            self.app.use("typing")
            self.picker.cancel_typing()
        return sentence

    def listeners(self) -> list[DOMNode]:
        key, shown = self.app.key, (self.story, self.menu)
        nodes: list[DOMNode] = [*(each for each in shown if each.display), self.log_panel]
        if self._offers and not key.text and (key.name != "enter" or self._guard.admits(key)):
            nodes.append(self.result.buttons)
        return [*nodes, self]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table, picker = self._table, self.picker
        if action == "control":
            return parameters[0] in self._controls and picker.typed is None and not picker.chooser
        if action == "story":
            return bool(table.ending and table.ending.story)
        if action == "cancel":
            return picker.can_cancel
        second_click = action == "click" and self.app.key.twice
        return not (second_click or picker.chooser or table.prompt.kind == "glimpse")

    def action_control(self, id: str) -> None:
        self.app.use(id)

    def action_story(self) -> None:
        self._telling = not self._telling

    def action_cancel(self) -> None:
        self.picker.cancel()

    def action_move(self, step: int) -> None:
        self.board.move(step)
        self.picker.browse()

    def action_move_to(self, at: int) -> None:
        self.board.move_to(at)
        self.picker.browse()

    def action_move_down(self) -> None:
        self.board.move_down()
        self.picker.browse()

    def action_mark(self) -> None:
        self.picker.browse(toggle=True)

    def action_click(self) -> None:
        self.board.move_to(self.app.key.at)
        self.action_mark()

    def press(self, key: Key) -> None:
        if self.picker.chooser and key.name in ("enter", "item"):
            self.picker.choose(key.at if key.name == "item" else self.menu.highlighted or 0)
            self.picker.guard.spend(key)
        elif self._table.prompt.kind == "glimpse":
            if self._guard.admits(key):
                self.app.use(self._table.buttons[0].id)
                self.picker.guard.spend(key)
        elif self._offers and key.text:
            self._guard.spend(key)
        elif not (self._offers or self.picker.chooser):
            self.picker.press(key)

    # Drawing

    def follow(self, table: TableBody) -> None:
        """Come into step with a new drawing, before anything of it is laid out."""
        shown, picker = self.app.shown, self.picker
        self.lay(table)
        choices = [sheet.inputs[0] for sheet in shown.sheets if sheet.kind == "choice"]
        picker.follow(choices[0] if choices else None, chat=bool(shown.talk and shown.talk.say))
        subject = table.prompt.kind == "glimpse" and table.moment, [b.id for b in self._offers[:1]]
        if subject != self._subject:
            self._subject = subject
            self._guard.arm()
        self._telling = self._telling or not table.ending
        if table.prompt.alone and not table.rapid and table.prompt.ask != self._rung:
            self._rung = table.prompt.ask
            if self.app.settings.bell:
                self.app.bell()
        if (countdown := table.prompt.countdown) and countdown.left > 0:
            self.app.redraw(within=BAR_STEP if countdown.length else countdown.left % 1)

    async def draw(self, taken: int, *, chatting: bool, seen: bool) -> None:
        """`seen` is false while a dialog lies over the table."""
        table, picker, look, talk = self._table, self.picker, self.board.look, self.app.shown.talk
        if seen:
            self._start_clocks()
        await self.result.show(table, self._offers, look)
        self.menu.show(picker.chooser, look)
        typing = picker.typing and not chatting
        label = _("Type to narrow:") if picker.chooser else look.glyph("❯", ">")
        self.line.show(label if typing else None)
        self.line.entry.put(picker.line)
        if not chatting:
            self.screen.set_focus(self.line.entry if typing else None)
        self.show_chat(talk.lines if talk and talk.say else [], chatting=chatting)
        self.show_story(table.ending.story if table.ending and self._telling else None)
        message, quiet = self.app.shown.message, typing or chatting
        if message and message.speaker and self.chat.display:
            message = None
        said = captions.message_line(message)
        question = captions.question(table.prompt, self.app, look, short_bar=quiet or bool(said))
        playing = table.seat is not None and not table.ending
        pointer = playing and (table.prompt.wants_cards or picker.browsing)
        said = said or self._standing_line(quiet=quiet)
        self.show(table.log, question, said, pointer=pointer, taken=taken + typing)

    def _start_clocks(self) -> None:
        """The player is about to see what is being drawn."""
        self._guard.drawn(monotonic())
        self.picker.guard.drawn(monotonic())
        if self._table.moment != self._moment and self._table.rapid:
            self._moment, self.picker.shown_at = self._table.moment, None
            self.app.call_after_refresh(lambda: setattr(self.picker, "shown_at", monotonic()))

    def _standing_line(self, *, quiet: bool) -> Text:
        """`quiet` leaves out what is always there, to make room for a line being typed."""
        table, prompt, verb = self._table, self._table.prompt, self.picker.verb
        if prompt.kind == "lesson":
            return Text(prompt.advice, paint.GOOD if prompt.ask else paint.URGENT)
        if quiet:
            return Text()
        if prompt.countdown and prompt.countdown.length:
            return captions.long_bar(prompt.countdown, self.board.look)
        if verb:
            line = _("{verb}: pick the cards, then press Enter.").format(verb=verb.label)
            return Text(line[0].upper() + line[1:], "bold")
        if prompt.kind == "glimpse":
            remember = Text(_("Remember it, then press any key."), paint.URGENT)
            return remember + captions.clock(prompt.countdown)
        if table.ending and prompt.kind == "progress":
            return captions.spinner(prompt.text, self.app)
        # A narrow window has the warning in its log and its help, and needs the lines for the log.
        warning = "" if self.app.narrow or table.ending else table.warning
        lines = {table.onlookers: MUTED, warning: paint.BAD}
        return next((Text(steady(line), style) for line, style in lines.items() if line), Text())

    def caps(self, chat: list[Cap]) -> list[Cap]:
        table, picker = self._table, self.picker
        if self._offers:
            scrolls = self.story.display and self.story.max_scroll_y
            story = [Cap("<", _("table") if self.story.display else _("story"))]
            return [
                Cap("enter", _("go"), urgent=True),
                *([Cap("upright", _("scroll"))] if scrolls else []),
                *chat,
                *(story if self.check_action("story", ()) else []),
                Cap("sideways", _("choose")),
            ]
        caps = [*chat, *picker.caps()]
        for binding, button in [] if picker.verb else self._bound():
            reaction, pace = button.id.startswith("react"), button.id in ("faster", "slower")
            idle = (reaction and not find_presenter(table.game).bluffs) or (
                pace and table.prompt.ask
            )
            if binding.show and not idle:
                caps.append(Cap(binding.key.split(",")[0], button.label, button.weight == "main"))
        return sorted(caps, key=lambda cap: not cap.urgent)

    def _bound(self) -> list[tuple[Binding, Button]]:
        usable = (each for each in bindings_of(self) if self.check_action("control", (each.id,)))
        return [(binding, self._controls[binding.id or ""]) for binding in usable]

    def key_table(self) -> Columns:
        verbs, labels = find_presenter(self._table.game).verbs.values(), dict(self._bound())
        keys = [(verb.key, _(verb.help)) for verb in verbs if verb.key]
        if self._table.dealt:
            about = _("Play the marked cards, or the chosen one. A double click does the same.")
            keys.append(("enter", about))
        keys.append(
            ("/", _("Type a move. Only needed if its first letter is one of the keys above."))
        )
        for binding in bindings_of(self):
            if binding in labels:
                about = _(binding.description) if binding.description else labels[binding].label
                keys.append((binding.key.split(",")[0], about))
            elif binding.description and not binding.id:
                keys.append((binding.key, _(binding.description)))
        keys.append(("pageup", _("Scroll the log.")))
        look = self.board.look
        return Columns([_("Key"), ""], [[paint.key_name(key, look), about] for key, about in keys])
