"""One game on the page: it takes the session's updates, and describes the table."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from client.core import actions, updates, wording
from client.core.tasks import Job
from client.core.updates import Begun, Lobby, Missing, Over, Remark, Scene, Statuses, Update
from client.i18n import _, ngettext
from client.present.guide import guide
from client.present.journeys import Journey, Place, journeys, places
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.sentences import legend, table_lines
from client.present.zones import Badge, Tableau, lingering
from client.web.worker.ending import draw_ending
from client.web.worker.moves import Mover
from client.web.worker.screen import Button, Controls, Countdown, SeatPlate, Sheet, TableBody
from client.web.worker.sheets import rules_sheet
from client.web.worker.shell import Shell
from models.player import Seat, name_key

KEPT_LINES = 40
REACTION_SECONDS = 2.5
ECHO_SECONDS = 1.0
"""How long a call stays at its seat once everyone has answered."""

_games = count(1)


class PageTable:
    def __init__(
        self, shell: Shell, begun: Begun, send: Callable[[actions.Action], object]
    ) -> None:
        self._shell, self.begun, self._send = shell, begun, send
        self._presenter = presenter = find_presenter(begun.setup.game)
        self.look = Look([each.name for each in begun.players], begun.seat, suits=presenter.suits)
        self.log = deque(wording.trust_lines(begun), maxlen=KEPT_LINES)
        self.over: Over | None = None
        self.onlookers = self._words = ""
        self._coaching: updates.Coaching | None = None
        self._mover = Mover(shell, presenter, self.look, send)
        self._number, self._moment = next(_games), 0
        self._scene: Scene | None = None
        self._tableau = Tableau(())
        self._badges = [Badge(0)] * len(begun.players)
        self._places: dict[str, Place] = {}
        self._journeys: list[Journey] = []
        self._statuses = Statuses(())
        self._missing: Missing | None = None
        self._remarks: dict[Seat, Remark] = {}
        self._glimpse_ends: float | None = None
        self._forwarding = self._looking_back = False

    @property
    def playing(self) -> bool:
        return self.begun.seat is not None and not self.over

    @property
    def alert(self) -> str:
        if not self._missing:
            return ""
        line = ngettext("{names} has gone.", "{names} have gone.", len(self._missing.seats))
        return line.format(names=self.look.players(self._missing.seats))

    def take(self, update: Update) -> None:
        match update:
            case Scene():
                self._show(update)
            case updates.Ask() if self._scene:
                self._mover.open(update, self._scene.view)
                if self._coaching and self._coaching.move:
                    self._mover.suggest(self._coaching.move)
            case updates.Answered():
                self._mover.close()
            case updates.Hint(move, reason):
                self._mover.suggest(move)
                self._shell.say(
                    wording.hint_line(self._presenter.describe(move, self.look), reason)
                )
            case updates.Coaching():
                self._coaching = update
            case updates.Forwarding(on):
                self._forwarding = on
            case Statuses():
                self._statuses = update
            case updates.TableWords():
                self._words = wording.words_line(update)
                self.log.append(self._words)
            case updates.CarriedOn(text):
                self.begun, self._missing = self.begun.after(update), None
                self.log.append(text)
                self._shell.say(text)
            case Missing(seats) if not self.over:
                self._missing = update if seats else None
            case Over():
                self.over, self._missing = update, None
                self._mover.close()
                self._show(Scene(update.view))

    def bubble(self, remark: Remark) -> bool:
        """Show a remark at its speaker's seat. False if there is no such seat in sight."""
        names = [*map(name_key, self.look.names)]
        if self.over or name_key(remark.name) not in names:
            return False
        self._remarks[seat := names.index(name_key(remark.name))] = remark
        if not remark.shout:
            self._fade(seat, REACTION_SECONDS)
        return True

    def draw(
        self, controls: Controls, progress: str, room: Lobby | None, offers: Mapping[str, Job]
    ) -> TableBody:
        """`offers` are the buttons for under the result."""
        scene, look, mover = self._scene, self._look_at(self._scene), self._mover
        seats, bottom = len(look.names), look.seat or 0
        moved, self._journeys = self._journeys, []
        parting = self._coaching.text if self._coaching else ""
        alone = mover.ask and scene and scene.awaited == (look.seat,)
        return TableBody(
            game=self._number,
            moment=self._moment,
            seats=[self._plate((bottom + 1 + step) % seats) for step in range(seats)],
            zones=self._tableau.last_trick if self._looking_back else self._tableau.zones,
            hands_laid_out=self._tableau.hands_laid_out,
            journeys=moved,
            brisk=self._presenter.brisk,
            hand=mover.draw_hand(controls),
            footnote=" ".join((", ".join(legend(mover.hand)), self.onlookers)).strip(),
            sentences=table_lines(self._presenter, scene.view, look) if scene else [],
            log=[*self.log],
            question=self._question(progress),
            turn=mover.ask.id if mover.ask and alone and not self._presenter.brisk else 0,
            countdown=self._countdown(),
            buttons=self._buttons(controls, offers),
            extras=self._extras(controls),
            ending=draw_ending(self.over, room, look, parting) if self.over else None,
        )

    def guide(self, controls: Controls) -> Sheet:
        """What can be done just now, with the full rules one tap further."""
        shell, setup, ask = self._shell, self.begun.setup, self._mover.ask
        notes = [*wording.trust_lines(self.begun), *filter(None, [self._words])]
        rules = partial(rules_sheet, shell, game=setup.game, notes=notes)
        if not self._scene:
            return rules(controls)
        verbs = ask.verbs if ask else ()
        page = guide(self._presenter, setup.rules()[1], self._scene.view, verbs, self.look)
        labels = (_(self._presenter.verbs[verb].label).capitalize() for verb in verbs)
        moves = [(label, move.help) for label, move in zip(labels, page.moves, strict=True)]
        more = controls.button(_("The full rules"), partial(shell.open, rules), key="?")
        return Sheet(page.heading, [*page.facts], moves, [], [more], shell.closer(controls))

    def _look_at(self, scene: Scene | None) -> Look:
        return replace(self.look, glimpse=scene.event if scene and scene.glimpse else None)

    def _show(self, scene: Scene) -> None:
        presenter, look = self._presenter, self._look_at(scene)
        tableau = presenter.table(scene.view, look)
        self._badges = [presenter.badge(scene.view, seat, look) for seat in range(len(look.names))]
        before, self._places = self._places, places(tableau, self._badges)
        exchanges = presenter.exchanges(scene.event, look) if scene.event else []
        moved = (exchanges or journeys(before, self._places)) if before and not scene.past else []
        if scene.event or moved:
            self._moment += 1
            self._journeys += moved
        if tableau.last_trick != self._tableau.last_trick or scene.awaited == (look.seat,):
            self._looking_back = False
        self._scene, self._tableau = scene, lingering(self._tableau, tableau)
        self._mover.hold(presenter.hand(scene.view, look))
        if scene.event:
            for seat in [seat for seat, remark in self._remarks.items() if remark.shout]:
                self._fade(seat, ECHO_SECONDS)
            if scene.glimpse:
                self._glimpse_ends = scene.seconds and self._shell.bridge.now() + scene.seconds
            elif told := presenter.tell(scene.event, look):
                self.log.append(told)

    def _fade(self, seat: Seat, seconds: float) -> None:
        remarks, said = self._remarks, self._remarks[seat]
        self._shell.later(seconds, lambda: remarks.get(seat) is said and remarks.pop(seat))

    def _plate(self, seat: Seat) -> SeatPlate:
        begun, badge, remark = self.begun, self._badges[seat], self._remarks.get(seat)
        notes = wording.seat_notes(begun, seat, badge, self._statuses)
        return SeatPlate(
            seat,
            self.look.names[seat],
            badge,
            about=notes[-1] if notes else "",
            warning=wording.seat_warning(begun, seat, self._statuses),
            browser=seat in self._statuses.browsers,
            awaited=bool(self._scene and seat in self._scene.awaited),
            won=bool(self.over and self.over.outcome and seat in self.over.outcome.winners),
            remark=remark.text if remark else "",
            shout=bool(remark and remark.shout),
        )

    def _question(self, progress: str) -> str:
        scene, ask, look = self._scene, self._mover.ask, self.look
        if scene and scene.glimpse and scene.event:
            return self._presenter.tell(scene.event, look) or ""
        if self._coaching and ask:
            return self._coaching.text
        if scene and ask:
            return self._presenter.question(scene.view, ask.verbs, look)
        others = [seat for seat in (scene.awaited if scene else ()) if seat != look.seat]
        waiting = _("Waiting for {names}.").format(names=look.players(others)) if others else ""
        return progress or waiting

    def _countdown(self) -> Countdown | None:
        ask, now = self._mover.ask, self._shell.bridge.now()
        if self._scene and self._scene.glimpse:
            deadline = self._glimpse_ends
        elif ask:
            deadline = None if ask.race and self._presenter.brisk else ask.deadline
        else:
            deadline = self._missing.deadline if self._missing else None
        if not deadline:
            return None
        return Countdown(str(deadline), deadline - now, bar=bool(ask and ask.bar))

    def _buttons(self, controls: Controls, offers: Mapping[str, Job]) -> list[Button]:
        if self._scene and self._scene.glimpse:
            offers = {_("I will remember"): partial(self._send, actions.Dismiss())}
        elif self._missing and self._missing.remedies and not self._mover.ask:
            remedies = map(wording.REMEDIES.__getitem__, self._missing.remedies)
            offers = {_(label): partial(self._send, action) for label, action in remedies}
        elif self.playing:
            return self._mover.draw_buttons(controls)
        return [
            controls.button(label, job, "plain" if at else "main")
            for at, (label, job) in enumerate(offers.items())
        ]

    def _extras(self, controls: Controls) -> dict[str, Button]:
        presenter, extras = self._presenter, dict[str, Button]()

        def offer(icon: str, label: str, action: actions.Action) -> None:
            extras[icon] = controls.button(label, partial(self._send, action))

        if self.playing and not (self.begun.room or self.begun.lesson):
            offer("undo", _("undo"), actions.Undo())
            if self._mover.ask and not presenter.brisk:
                offer("hint", _("hint"), actions.WantHint())
        if presenter.fast_forward and self.playing and not self.begun.lesson:
            label = _("slow down") if self._forwarding else _("fast-forward")
            offer("pause" if self._forwarding else "forward", label, actions.FastForward())
        if self._tableau.last_trick and not self.over:
            label = _("this trick") if self._looking_back else _("last trick")
            turn = partial(setattr, self, "_looking_back", not self._looking_back)
            extras["close" if self._looking_back else "history"] = controls.button(label, turn)
        return extras
