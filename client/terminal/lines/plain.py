"""Line-by-line prompts, for any terminal, a pipe or a screen reader.

They read the model's screen aloud: after each change, whatever is new in it is printed.
"""

from math import ceil
from unicodedata import normalize

from msgspec.structs import astuple

from client.core.plans import Plan
from client.core.settings import Settings
from client.i18n import N_, _
from client.model.device import Medium
from client.model.screen import (
    Columns,
    Line,
    LobbyBody,
    ReviewBody,
    Screen,
    Sheet,
    TableBody,
    WaitingBody,
)
from client.model.sheets import guide_sheet, rules_sheet
from client.present.presenter import find_presenter
from client.terminal import stdio
from client.terminal.lines.front import LineFront, is_order
from client.terminal.lines.orders import help_columns
from client.terminal.lines.teletype import Teletype
from client.terminal.text import GOLD, GREEN, RED, look_at, styled

RECAP = 8
"""How many past events a player who comes back is told."""
WHAT_TO_TYPE = {
    "start": N_("Type start to deal, bot to add a bot, or help for more."),
    "take over": N_("Type takeover to become the host."),
    "sit": N_("Type sit to take a seat, or help for more."),
    "end deal": N_("Type lobby to end this old deal, or wait for the others to come back to it."),
    "carry on": N_("Press Enter to carry on with a bot, or type redeal or wait."),
    "redeal": N_("Type redeal to deal again with a bot, or wait to wait on."),
    "rematch": N_("Type rematch to play again, or quit."),
    "ready": N_("Type rematch to ask for another game, or quit."),
    "leave": N_("Type quit to leave."),
}
"""For each control that may be the first of a screen's buttons."""


class PlainFront(LineFront):
    def __init__(self, medium: Medium, settings: Settings, autoplay: str | None) -> None:
        super().__init__(medium, settings, autoplay)
        self._out, self._look = Teletype(), self.model.shell.look
        self._screen = Screen("", [], None, None, WaitingBody(""), None, [])
        self._said: dict[object, object] = {}
        """For each part of the screen, what it was when it was last read."""
        self._last_line = 0

    def run(self, plan: Plan | None) -> None:
        try:
            super().run(plan)
        finally:
            self._out.close()

    # Reading the screen

    def changed(self) -> None:
        super().changed()
        if not self.model.visit:
            return
        self._screen = screen = self.model.draw()
        if (sheet := self._sheet) and sheet.kind == "reading":
            from client.terminal import pages

            self._out.print(pages.draw_sheet(sheet, self._look))
            self.model.press(sheet.close)
            self._screen = screen = self.model.draw()
        if self.visit.reviewer and isinstance(screen.body, WaitingBody) and screen.body.buttons:
            self._say(screen.body.text)  # The review has nothing more to show.
            self.visit.close_review()
            self._screen = screen = self.model.draw()
        body = screen.body
        if isinstance(body, TableBody):
            self._open_table(body)
        spoke = self._read_lines(screen)
        self._read_alert(screen)
        match body:
            case WaitingBody(text):
                self._say_new("progress", text)
            case LobbyBody():
                self._read_lobby(body)
            case TableBody():
                self._read_table(body)
            case ReviewBody():
                self._read_review(body)
        attended = self.model.shell.options.attended and not self.visit.reviewer
        offers = getattr(body, "buttons", [])[:1] if attended else []
        advice = (WHAT_TO_TYPE[each.id] for each in offers if each.id in WHAT_TO_TYPE)
        self._say_new("advice", " ".join(map(_, advice)))
        question = body.prompt if isinstance(body, TableBody) and body.prompt.ask else None
        clock = question and question.countdown and question.countdown.ends
        if self._is_new("prompt", (self._sheet, question and question.ask, clock)) or spoke:
            self.prompt()

    @property
    def _sheet(self) -> Sheet | None:
        return self._screen.sheets[-1] if self._screen.sheets else None

    def _is_new(self, part: object, value: object) -> bool:
        before, self._said[part] = self._said.get(part), value
        return value != before

    def _say(self, text: str, style: str = "") -> None:
        self._out.print(styled(text, self._look, style))

    def _say_new(self, part: object, text: str, style: str = "") -> None:
        if self._is_new(part, text) and text:
            self._say(text, style)

    def _read_lines(self, screen: Screen) -> bool:
        body, talk = screen.body, screen.talk
        table = body if isinstance(body, TableBody) else None
        lines = [*(table.log if table else ()), *(talk.lines if talk else ()), screen.message]
        new = {line.number: line for line in lines if line and line.number > self._last_line}
        skipped = [number for number, line in new.items() if line.kind == "past"][:-RECAP]
        # Against bots a call is told soon enough anyway, unless the player has yet to answer.
        awaited = (table and table.prompt.ask) or self.visit.in_room
        if not (awaited and self.model.shell.options.attended):
            skipped += [number for number, line in new.items() if line.kind == "shout"]
        for number in sorted(new.keys() - skipped):
            self._read_line(new[number])
        self._last_line = max(new, default=self._last_line)
        return len(new) > len(skipped)

    def _read_line(self, line: Line) -> None:
        if line.kind == "error":
            self.complain(line.text)
        elif line.speaker:
            self._say(
                f"<{line.speaker}> {line.text}", f"bold {RED}" if line.kind == "shout" else ""
            )
        else:
            self._say(line.text)

    def _read_alert(self, screen: Screen) -> None:
        alert, body, before = screen.alert, screen.body, self._said.get("alert kind")
        countdown = body.prompt.countdown if isinstance(body, TableBody) else None
        wait = countdown if countdown and countdown.kind == "return" else None
        if self._is_new("alert kind", alert and alert.kind) and not self.visit.closed:
            relief = {"offline": _("Connected again."), "missing": _("Play goes on.")}
            if before in relief and not (alert and alert.kind == "offline"):
                self._say(relief[str(before)])
        if self._is_new("alert", (alert, wait and wait.ends)) and alert and alert.kind != "asked":
            self._say(f"{alert.text} {wait.words}" if wait else alert.text, "bold")

    def _read_lobby(self, lobby: LobbyBody) -> None:
        if self._is_new("invite", lobby.invite):
            self._say(f"{self._screen.title}. {lobby.headings['link']}")
            self._say(f"  {stdio.program()} join {lobby.invite}", "bold")
            if lobby.link:
                self._say(f"{_('or in a browser:')} {lobby.link}", "bold")
            elif advice := stdio.page_advice(lobby):
                self._say(advice)
            if lobby.reach:
                self._say(lobby.reach)
            for field in (each for each in lobby.own if each.id == "address"):
                others = ", ".join(item.value for item in field.items if item.value != field.value)
                line = _("For friends on another network, type address and one of: {addresses}")
                self._say(line.format(addresses=others))
        people = (
            f"{each.name} ({each.notes})" if each.notes else each.name for each in lobby.people
        )
        line = _("{setup}. Players: {players}").format(
            setup=lobby.summary, players=", ".join(people)
        )
        self._say_new("lobby", line)
        self._read_columns("leaders", lobby.leaders)
        self._say_new("onlookers", lobby.onlookers)
        self._say_new("progress", lobby.advice)

    def _read_columns(self, part: str, grid: Columns) -> None:
        lines, before = grid.lines(), self._said.get(part)
        self._said[part] = lines
        for line in lines:
            if not (isinstance(before, list) and line in before):
                self._say(line)

    def _open_table(self, table: TableBody) -> None:
        """A card that must not stay in sight is shown on a screen of its own, and then wiped."""
        prompt = table.prompt
        if self._is_new("hidden", prompt.secret or (prompt.kind == "glimpse" and table.moment)):
            self._said.pop("ask", None)
            self._out.wipe()
        self._look = look_at(table, self.model.shell.look)
        if self._is_new("table", table.number):
            self._said.pop("lobby", None)
            self._said |= {("seat", seat): "" for seat in range(len(table.seats))}
            self._say(table.summary, "bold")
            self._say(_("Type help at any time, or rules to read how to play."))
            if any(extra.id == "forward" for extra in table.extras):
                self._say(_("Type ff to fast-forward."))

    def _read_table(self, table: TableBody) -> None:
        prompt = table.prompt
        for seat, plate in enumerate(table.seats):
            if self._is_new(("seat", seat), plate.warning):
                self._say(f"{plate.name}: {plate.warning or _('here')}")
        self._say_new("onlookers", table.onlookers)
        self._say_new("progress", prompt.text if prompt.kind == "progress" else "")
        # Who is awaited is named when that is news. Bots answer too soon for it to be.
        people = {plate.name for plate in table.seats if plate.awaited and not plate.bot}
        before = self._said.get("awaited")
        self._said["awaited"] = people = (
            people if prompt.kind == "waiting" and prompt.text else set()
        )
        if people - (before if isinstance(before, set) else set()):
            self._say(prompt.text, "italic")
        if prompt.kind == "glimpse" and self._is_new("glimpse", (table.number, table.moment)):
            self._read_glimpse(table)
        if prompt.ask and self._is_new("ask", prompt.ask):
            self._read_question(table)
        if table.ending and self._is_new("ending", table.number):
            self._read_ending(table)

    def _read_glimpse(self, table: TableBody) -> None:
        self._out.hide()
        self._out.print(styled(table.prompt.text, self._look, "bold"), private=True)
        if self._out.wipes:
            self._out.prompt(styled(_timed(_("Remember it, then press Enter."), table), self._look))

    def _read_question(self, table: TableBody) -> None:
        prompt = table.prompt
        if prompt.secret:
            self._out.hide()
        if not (prompt.race and table.rapid):
            self._read_sentences(table)
        if prompt.kind == "lesson":
            self._say(prompt.text, f"bold {GOLD}")
        if prompt.alone and self.model.shell.settings.bell:
            self._out.bell()

    def _read_sentences(self, table: TableBody) -> None:
        for line in table.sentences:
            self._out.print(styled(line, self._look), private=True)

    def _read_ending(self, table: TableBody) -> None:
        from client.terminal.story import draw_story

        ending = table.ending
        assert ending
        self._say(ending.text, f"bold {RED if ending.mood == 'void' else GREEN}")
        for line in draw_story(ending.story, self._look, self._out.width) if ending.story else ():
            self._out.print(line)
        self._said.pop("leaders", None)
        if ending.scores:
            self._read_columns("leaders", ending.scores)
        if ending.record:
            self._say(_("The record is in {path}").format(path=ending.record))
        if table.prompt.kind == "lesson":
            self._say(table.prompt.advice, f"bold {GOLD}")
            command = f"{stdio.program()} play {table.game}"
            self._say(_("For a real game, run: {command}").format(command=command))
        if self.visit.last_record and self.model.shell.options.attended:
            self._say(_("Type review to see what you could have done better."))

    def _read_review(self, review: ReviewBody) -> None:
        table, critique = review.table, review.critique
        if not self._is_new("review", table.number):
            return
        self._said.pop("progress", None)
        self._look = look_at(table, self.model.shell.look)
        self._say(self._screen.title, "bold")
        latest = [line.text for line in table.log[-1:] if line.text not in table.sentences]
        for line in filter(None, (*latest, *table.sentences, *astuple(critique))):
            self._say(line, f"bold {GREEN}" if line == critique.better else "")
        words = ["next"] if review.step + 1 < review.steps else []
        words += ["previous"] if review.step else []
        words += [f"play ({each.label.lower()})" for each in review.buttons]
        self._say(_("Type one of: {words}.").format(words=", ".join([*words, "back"])))

    # Asking and answering

    def complain(self, text: str) -> None:
        self._out.print(styled(text, self._look, RED), private=True)

    def inform(self, topic: str) -> None:
        from client.terminal import pages

        visit, body = self.visit, self._screen.body
        if topic == "?" and visit.table and visit.table.top.scene:
            visit.take_time()
            self._out.print(
                pages.draw_sheet(guide_sheet(visit.table, []), self._look), private=True
            )
            self._say(_("Type rules for the full rules, or help for all that you can type."))
        elif topic in ("help", "?"):
            self._out.print(pages.draw_columns(help_columns(visit)), private=True)
        elif topic == "rules":
            rules = rules_sheet(visit.setup.game, self.medium, visit.table)
            self._out.print(pages.draw_sheet(rules, self._look), private=True)
        elif isinstance(body, TableBody):
            self._read_sentences(body)
        elif isinstance(body, ReviewBody):
            self._read_sentences(body.table)
        elif isinstance(body, LobbyBody):
            self._said.pop("lobby", None)
            self._read_lobby(body)

    def prompt(self) -> None:
        body, sheet = self._screen.body, self._sheet
        if sheet:
            answers = ", ".join(f"{at} {each.label}" for at, each in enumerate(sheet.buttons, 1))
            question = f"{sheet.title} [{sheet.inputs[0].value if sheet.inputs else answers}]"
        elif isinstance(body, TableBody) and self.ask:
            question = body.prompt.advice or body.prompt.text
            verbs = find_presenter(body.game).verbs
            if any(verbs[verb].label != _(verbs[verb].label) for verb in self.ask.verbs):
                question += f" [{', '.join(self.ask.verbs)}]"  # Moves are typed in English.
            question = _timed(question, body)
        else:
            return
        self._out.prompt(styled(question, self._look, "bold"))

    def leave(self, rest: str) -> None:
        table = self.visit.table
        if table and table.playing and table.begun.needed and self.keyboard and not rest:
            self.model.press("leave now" if self._sheet else "leave")
        else:
            super().leave(rest)

    def take(self, line: str) -> None:
        self._out.entered()
        sheet, quitting = self._sheet, line.lower() in ("quit", "exit")
        if sheet and sheet.inputs and not quitting:
            self.model.press(sheet.inputs[0].submit, line or sheet.inputs[0].value)
        elif sheet and not is_order(line):
            self._answer(sheet, line)
        elif self.visit.reviewer and not is_order(line):
            self._browse(line)
        elif line or not self.model.press("carry on"):
            super().take(line)

    def _browse(self, line: str) -> None:
        """Enter alone goes on to the review's next step, and from its last one back to the game."""
        review = self._screen.body if isinstance(self._screen.body, ReviewBody) else None
        if review and _means(line, "next") and review.step + 1 < review.steps:
            self.model.press(review.go, str(review.step + 1))
        elif (review and _means(line, "next")) or (line and _means(line, "back")):
            self.model.press("leave")
        elif review and review.buttons and _means(line, "play from here"):
            self.model.press(review.buttons[0].id)
        elif review and _means(line, "previous"):
            self.model.press(review.go, str(review.step - 1))
        elif line:
            super().take(line)

    def _answer(self, sheet: Sheet, line: str) -> None:
        """Yes is the first answer, and no the second. Enter alone takes the one that stands out."""
        others = [("yes", _("yes")), ("no", _("no"))]
        for at, button in enumerate(sheet.buttons):
            names = (str(at + 1), button.label, *(others[at] if at < len(others) else ()))
            if _means(line, *names) if line else button.weight == "main":
                self.model.press(button.id)
                return
        self.prompt()


def _timed(question: str, table: TableBody) -> str:
    if not (countdown := table.prompt.countdown):
        return question
    return f"{question} {_('({seconds} s)').format(seconds=ceil(countdown.left))}"


def _means(line: str, *words: str) -> bool:
    """Whether the line is one of the words, or its start: `s` and `si` are `sí`."""
    typed = normalize("NFD", line.casefold())
    return any(normalize("NFD", word.casefold()).startswith(typed) for word in words)
