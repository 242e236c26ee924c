"""Line-by-line prompts, for any terminal, a pipe or a screen reader."""

from collections import deque
from collections.abc import Callable
from math import ceil
from time import monotonic
from unicodedata import normalize

from client.core import updates, wording
from client.core.actions import CarryOn, Leave, Rename, Sit, TakeTime
from client.core.plans import good_name
from client.core.updates import Update
from client.desktop.runner import Runner
from client.errors import Failure
from client.files.settings import Settings, remember_name
from client.i18n import _, ngettext
from client.present.guide import guide
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.sentences import table_lines
from client.terminal import pages, stdio
from client.terminal.lines.front import LineFront
from client.terminal.lines.help import help_table
from client.terminal.lines.teletype import Teletype
from client.terminal.story import draw_story
from client.terminal.text import GOLD, GREEN, RED, styled

RECAP = 8
"""How many past events a player who comes back is told."""


class PlainFront(LineFront):
    def __init__(self, runner: Runner, settings: Settings) -> None:
        super().__init__(runner)
        self._settings = settings
        self._out = Teletype()
        self._look = Look()
        self._presenter = find_presenter(self.setup.game)
        self._recap: deque[str] = deque(maxlen=RECAP)
        self._shown_ask = 0
        self._words = ""
        self._coaching: updates.Coaching | None = None
        self._awaited: tuple[int, ...] = ()
        self._statuses: tuple[str, ...] = ()
        self._invited, self._may_carry_on = "", False
        self._question: tuple[str, Callable[[str], None]] | None = None
        """One of this front end's own, and what takes its answer."""

    def run(self) -> None:
        try:
            super().run()
        finally:
            self._out.close()

    def show(self, update: Update) -> None:
        match update:
            case updates.Scene():
                self._scene(update)
            case updates.Ask():
                self._ask(update)
            case updates.Answered():
                self._out.wipe()
            case updates.Declined(text):
                self.complain(text)
                self.prompt()
            case updates.Lobby():
                self._lobby(update)
            case updates.Begun():
                self._begun(update)
            case updates.Over():
                self._over(update)
            case updates.Missing():
                self._missing(update)
            case updates.Statuses(seats):
                self._connected(seats)
            case updates.Said():
                self._say(f"<{wording.speaker(update)}> {update.text}")
            case updates.Onlookers() if line := wording.onlookers_line(update):
                self._say(line)
            case updates.NameWanted():
                self._ask_name(update)
            case updates.NoSeat(reason):
                question = _("Watch, and be dealt in when there is a seat? (yes/no)")
                self._ask_own(f"{reason} {question}", self._wait_or_leave)
            case updates.Absent(names) if names:
                more = _(
                    "Type wait to deal when they are back, or start anyway to deal without them."
                )
                self._say(f"{wording.absent_line(names)} {more}", "bold")
            case updates.Remark():
                self._remark(update)
            case updates.TableWords():
                self._words = wording.words_line(update)
                self._say(self._words)
            case updates.Closed(text):
                self._say(f"{text} {_('Type quit to leave.')}", "bold")
            case updates.Notice(text) | updates.Progress(text) | updates.CarriedOn(text) if text:
                self._say(text)
            case updates.Hint(move, reason):
                self._say(wording.hint_line(str(move), reason))
            case updates.Coaching():
                self._coaching = update
            case updates.Link(up):
                self._say(_("Connected again.") if up else _("Connection lost. Reconnecting..."))
            case updates.Forwarding(on):
                self._say(_("Fast-forward is on.") if on else _("Fast-forward is off."))

    def complain(self, text: str) -> None:
        self._out.print(styled(text, self._look, RED), private=True)

    def inform(self, topic: str) -> None:
        if topic == "?" and self.scene:
            self._guide(self.scene)
        elif topic in ("help", "?"):
            self._out.print(help_table(self.setup, self.lobby, self.begun), private=True)
        elif topic == "rules":
            self._out.print(pages.rules(self.setup.game), private=True)
        elif self.lobby:
            self._lobby(self.lobby)
        else:
            self._table()
            if self._words and self.begun:
                self._say(self._words)

    def _guide(self, scene: updates.Scene) -> None:
        self.runner.send(TakeTime())
        verbs, (_game, options) = self.ask.verbs if self.ask else (), self.setup.rules()
        page = guide(self._presenter, options, scene.view, verbs, self._look)
        self._out.print(pages.guide(page, self._look, lambda move: move.example), private=True)
        self._say(_("Type rules for the full rules, or help for all that you can type."))

    def prompt(self) -> None:
        if self._question:
            self._out.prompt(styled(self._question[0], self._look, "bold"))
        elif self.ask and self.scene:
            question = self._presenter.question(self.scene.view, self.ask.verbs, self._look)
            labels = [self._presenter.verbs[verb].label for verb in self.ask.verbs]
            if labels != [*map(_, labels)]:  # Moves are typed in English, whatever was asked in.
                question += f" [{', '.join(self.ask.verbs)}]"
            if self.ask.deadline and not (self.ask.race and self._presenter.brisk):
                question += " " + _("({seconds} s)").format(seconds=_left(self.ask.deadline))
            self._out.prompt(styled(question, self._look, "bold"))

    def quit(self, rest: str) -> None:
        begun = self.begun
        if not (begun and begun.room and begun.seat is not None) or self.over or rest:
            super().quit(rest)
        elif begun.needed and self.keyboard:
            question = _("The others need your machine. Let a bot finish for you? (yes/no)")
            self._ask_own(question, self._hand_over_or_leave)
        else:
            if not begun.needed:
                self._say(_("A bot takes your seat at once, and the deal goes on without you."))
            super().quit(rest)

    def take(self, line: str) -> None:
        self._out.entered()
        question, self._question = self._question, None
        if question:
            question[1](line)
        elif self._may_carry_on and not (line or self.ask):
            self.runner.send(CarryOn())
        else:
            super().take(line)

    def _ask_own(self, question: str, answer: Callable[[str], None]) -> None:
        self._question = question, answer
        self.prompt()

    def _hand_over_or_leave(self, line: str) -> None:
        if _means(line, "yes", _("yes")):
            self.runner.send(Leave(bot=True))
        elif _means(line, "no", _("no"), "quit"):
            self.runner.send(Leave())
        else:
            self._say(_("You stay in the game."))
            self.prompt()

    def _wait_or_leave(self, line: str) -> None:
        if _means(line, "no", _("no"), "quit"):
            self.runner.send(Leave())
        elif not line or _means(line, "yes", _("yes")):
            self.runner.send(Sit())
        else:
            self._ask_own(_("Type yes or no."), self._wait_or_leave)

    def _ask_name(self, wanted: updates.NameWanted) -> None:
        def answer(line: str) -> None:
            if line.lower() in ("quit", "exit"):
                self.runner.send(Leave())
                return
            try:
                name = good_name(line or wanted.suggestion)
            except Failure as failure:
                self.complain(str(failure))
                self._ask_name(wanted)
                return
            self.runner.send(Rename(name))
            if not wanted.reason:
                remember_name(name)

        other = f"{wanted.reason} {_('Type another.')}"
        self._ask_own(
            other if wanted.reason else f"{_('Your name')} [{wanted.suggestion}]:", answer
        )

    def _say(self, text: str, style: str = "") -> None:
        self._out.print(styled(text, self._look, style))

    def _remark(self, remark: updates.Remark) -> None:
        """Against bots a call is told soon enough anyway, unless the player has yet to answer."""
        waiting = self.ask or (self.begun and self.begun.room)
        if not remark.shout or (waiting and self.runner.options.attended):
            self._say(f"<{remark.name}> {remark.text}", f"bold {RED}" * remark.shout)
            if self.ask and not self.ask.bar and self.runner.options.attended:
                self.prompt()

    def _lobby(self, lobby: updates.Lobby) -> None:
        if lobby.invite != self._invited:
            self._invited = lobby.invite
            self._say(_("You are in the room {room}. Friends join with:").format(room=lobby.room))
            self._say(f"  {stdio.program()} join {lobby.invite}", "bold")
            if lobby.link:
                self._say(f"{_('or in a browser:')} {lobby.link}", "bold")
            elif advice := wording.page_advice(lobby, stdio.program()):
                self._say(advice)
            if others := [host for host, each in lobby.invites.items() if each != lobby.invite]:
                line = _("For friends on another network, type address and one of: {addresses}")
                self._say(line.format(addresses=", ".join(others)))
            if lobby.hosting:
                self._say(_("Type start to deal, bot to add a bot, or help for more."))
            elif self.watching:
                self._say(_("Type sit to take a seat, or help for more."))
            else:
                self._say(_("The host will start the game. Type help for what you can do."))
        members = [
            member.name
            + (f" ({', '.join(notes)})" if (notes := wording.member_notes(member)) else "")
            for member in lobby.members
        ]
        line = _("{setup}. Players: {players}")
        self._say(line.format(setup=wording.setup_line(lobby.setup), players=", ".join(members)))
        if lobby.may_take_over:
            self._say(_("Type takeover to become the host."))

    def _begun(self, begun: updates.Begun) -> None:
        self._presenter = find_presenter(begun.setup.game)
        self._look = Look(
            [player.name for player in begun.players],
            begun.seat,
            ascii=self._settings.ascii,
            four_colour=self._settings.four_colour,
            suits=self._presenter.suits,
        )
        self._may_carry_on = False
        self._awaited, self._statuses = (), ("here",) * len(begun.players)
        self._say(wording.setup_line(begun.setup), "bold")
        for line in wording.trust_lines(begun):
            self._say(line)
        for seat, name in begun.stand_ins.items():
            line = _("The bot {bot} has taken over {name}'s seat.")
            self._say(line.format(bot=begun.players[seat].name, name=name))
        self._say(_("Type help at any time, or rules to read how to play."))
        if self._presenter.fast_forward and not begun.lesson:
            self._say(_("Type ff to fast-forward."))

    def _scene(self, scene: updates.Scene) -> None:
        told = scene.event and self._presenter.tell(scene.event, self._look)
        if scene.past:
            self._recap.extend([told] if told else [])
            return
        if not self.ask:
            self._out.wipe()
        while self._recap:
            self._say(self._recap.popleft())
        if told and scene.glimpse:
            self._out.curtain()
            self._out.print(styled(told, self._look, "bold"), private=True)
            if self._out.wipes:
                line = _("Remember it, then press Enter.")
                if scene.seconds:
                    line += " " + _("({seconds} s)").format(seconds=ceil(scene.seconds))
                self._out.prompt(styled(line, self._look))
        elif told:
            self._say(told)
        if not scene.event:
            self._waiting(scene.awaited)

    def _waiting(self, awaited: tuple[int, ...]) -> None:
        """Name who is awaited when that is news: bots answer too soon for it to be."""
        assert self.begun
        people = [seat for seat in awaited if not self.begun.players[seat].bot]
        others = () if self.begun.seat in awaited else tuple(people)
        if others and not set(others) <= set(self._awaited):
            self._say(_("Waiting for {names}.").format(names=self._look.players(others)), "italic")
        self._awaited = others

    def _ask(self, ask: updates.Ask) -> None:
        if ask.id != self._shown_ask and self.scene:
            self._shown_ask = ask.id
            if self._presenter.secret(self.scene.view):
                self._out.curtain()
            if not (ask.race and self._presenter.brisk):
                self._table()
            if coaching := self._coaching:
                self._say(coaching.text, f"bold {GOLD}")
                self._say(wording.step_line(coaching, str(coaching.move)))
            if self._settings.bell and self.scene.awaited == (self._look.seat,):
                self._out.bell()
        self.prompt()

    def _table(self) -> None:
        if self.scene:
            for line in table_lines(self._presenter, self.scene.view, self._look):
                self._out.print(styled(line, self._look), private=True)

    def _connected(self, seats: tuple[str, ...]) -> None:
        for name, before, now in zip(self._look.names, self._statuses, seats, strict=True):
            if before != now:
                self._say(f"{name}: {_(wording.STATUSES[now])}")
        self._statuses = seats

    def _missing(self, missing: updates.Missing) -> None:
        self._may_carry_on = "carry on" in missing.remedies
        if not missing.seats:
            self._say(_("Play goes on."))
            return
        names, count = self._look.players(missing.seats), len(missing.seats)
        line = ngettext("{names} has gone.", "{names} have gone.", count).format(names=names)
        if missing.deadline:
            more = _("Waiting {seconds} s for a return.").format(seconds=_left(missing.deadline))
        elif "carry on" in missing.remedies:
            more = _("Press Enter to carry on with a bot, or type redeal or wait.")
        elif missing.remedies:
            more = _("Type redeal to deal again with a bot, or wait to wait on.")
        else:
            more = ""
        self._say(f"{line} {more}".strip(), "bold")

    def _over(self, over: updates.Over) -> None:
        self._out.wipe()
        self._may_carry_on = False
        self._say(over.text, f"bold {GREEN if over.outcome else RED}")
        for line in draw_story(over.story, self._look, self._out.width) if over.story else ():
            self._out.print(line)
        if over.outcome and over.outcome.scores:
            scores = zip(self._look.names, over.outcome.scores, strict=True)
            listed = ", ".join(f"{name} {score}" for name, score in scores)
            self._say(_("Scores: {scores}").format(scores=listed))
        if over.record:
            self._say(_("The record is in {path}").format(path=over.record))
        if self._coaching:
            self._say(self._coaching.text, f"bold {GOLD}")
            command = f"{stdio.program()} play {self.setup.game}"
            self._say(_("For a real game, run: {command}").format(command=command))
        if not self.runner.options.attended:
            return
        if over.standings:
            self._say(wording.standings_line(over.standings))
        if self.begun and self.begun.hosting:
            self._say(_("Type rematch to play again, game NAME for another game, or quit."))
        elif self.begun and self.begun.seat is None:
            self._say(_("The host may start another game. Type quit to leave."))
        elif self.begun and self.begun.room:
            self._say(_("Type rematch to ask for another game, or quit."))
        else:
            self._say(_("Type rematch to play again, or quit."))


def _means(line: str, *words: str) -> bool:
    """Whether the line is one of the words, or its start: `s` and `si` are `sí`."""
    typed = normalize("NFD", line.casefold())
    return bool(typed) and any(normalize("NFD", word).startswith(typed) for word in words)


def _left(deadline: float) -> int:
    return max(0, ceil(deadline - monotonic()))
