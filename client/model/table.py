"""One deal: its seats, its log and what it is waiting for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from math import ceil
from typing import Literal

from msgspec import structs

from client.core import actions
from client.core.plans import PACES
from client.core.updates import Begun, Coaching, Lobby, Missing, Over, Remark, Scene, Statuses
from client.i18n import _, again
from client.model import wording
from client.model.controls import Controls
from client.model.device import Send
from client.model.ending import draw_ending
from client.model.log import Log, LogEntry
from client.model.picking import Picking
from client.model.screen import Button, Countdown, Prompt, SeatPlate, TableBody
from client.model.shell import Shell
from client.model.tabletop import Tabletop
from client.present.look import Look
from client.present.sentences import legend, table_lines
from client.present.sorting import in_order, sortable
from engine.moves import Move
from models.player import Seat, name_key

REACTION_SECONDS = 2.5
ECHO_SECONDS = 1.0
"""How long a call stays at its seat once everyone has answered."""

_numbers = count(1)


class Table:
    def __init__(self, shell: Shell, begun: Begun, send: Send) -> None:
        self.shell, self._send = shell, send
        self.top = Tabletop(shell, begun)
        self.presenter = self.top.presenter
        self.picking = Picking(shell, self.top, send)
        self.log = Log()
        self.statuses = Statuses(())
        self.missing: Missing | None = None
        self.coaching: Coaching | None = None
        self.over: Over | None = None
        self.words = ""
        self.forwarding = False
        self._number = next(_numbers)
        self._remarks: dict[Seat, Remark] = {}
        self._scene_ends: float | None = None
        self.log.extend(LogEntry.of("aside", line) for line in wording.runner_lines(begun))
        self.log.append(LogEntry("warning", partial(wording.exposure_line, begun)))

    @property
    def playing(self) -> bool:
        return self.begun.seat is not None and not self.over

    @property
    def begun(self) -> Begun:
        return self.top.begun

    @property
    def look(self) -> Look:
        return self.top.look

    def describe(self, move: Move) -> str:
        return str(move) if self.shell.typed else self.presenter.describe(move, self.look)

    def show(self, scene: Scene) -> None:
        self.top.add(scene)
        if not (event := scene.event):
            return
        for seat in [seat for seat, remark in self._remarks.items() if remark.shout]:
            self._fade(seat, ECHO_SECONDS)
        self._scene_ends = self.shell.now() + scene.seconds if scene.seconds else None
        if scene.glimpse:
            return
        tell = partial(self.presenter.tell, event, self.look)
        self.log.append(entry := LogEntry("past" if scene.past else "event", tell))
        if self.begun.seat is not None and self.presenter.befalls(event, self.begun.seat):
            self.top.mishap = entry

    def show_remark(self, remark: Remark) -> bool:
        """Put it at its speaker's seat. False if there is no such seat in sight."""
        names = [name_key(player.name) for player in self.begun.players]
        if self.over or self.shell.typed or name_key(remark.name) not in names:
            return False
        self._remarks[seat := names.index(name_key(remark.name))] = remark
        self.picking.called = self.picking.called or remark.shout
        if not remark.shout:
            self._fade(seat, REACTION_SECONDS)
        return True

    def end(self, over: Over) -> None:
        self.over, self.missing, self.top.mishap = over, None, None
        self.picking.close()
        self.top.add(Scene(over.view))
        if over.names:  # A seat that a bot has played for someone who went is now the bot's.
            seats = zip(self.begun.players, over.names, strict=True)
            players = tuple(replace(player, name=name) for player, name in seats)
            self.top.begun = structs.replace(self.begun, players=players)

    def _fade(self, seat: Seat, seconds: float) -> None:
        remarks, said = self._remarks, self._remarks[seat]
        self.shell.later(seconds, lambda: remarks.get(seat) is said and remarks.pop(seat))

    def draw(
        self,
        controls: Controls,
        progress: str = "",
        onlookers: str = "",
        room: Lobby | None = None,
        offers: Sequence[Button] = (),
        extras: Sequence[Button] = (),
        linked: bool = True,
    ) -> TableBody:
        """`offers` take the place of the moves, for one who is not playing."""
        top, picking, look, settings = self.top, self.picking, self.look, self.shell.settings
        top.lay()
        scene, missing = top.scene, self.missing if linked else None
        statuses = self.statuses if linked else Statuses((), self.statuses.browsers)
        moving = settings.animation and settings.pace != "instant"
        spoken = scene and self.shell.device.medium != "screen"
        seen = replace(look, glimpse=scene.event) if scene and scene.glimpse else look
        go, move = picking.draw_controls(controls)
        return TableBody(
            number=self._number,
            game=self.begun.setup.game,
            summary=wording.setup_line(self.begun.setup),
            where=[_("watching") if look.seat is None else "", self.begun.room, self.words],
            seat=look.seat,
            seats=[self._plate(seat, statuses) for seat in range(len(look.names))],
            zones=top.earlier if top.looking_back else top.tableau.zones,
            hands_laid_out=top.tableau.hands_laid_out,
            moment=top.moment,
            flight=top.flight,
            journeys=top.journeys if moving else [],
            rapid=self.presenter.rapid,
            hand=picking.draw_hand(controls),
            dealt=top.dealt,
            legend=", ".join(legend(top.hand)),
            sentences=table_lines(self.presenter, scene.view, seen) if scene and spoken else [],
            log=self.log.lines(settings.language),
            mishap=self.top.mishap.line(settings.language).text if self.top.mishap else "",
            onlookers=onlookers,
            warning=wording.exposure_line(self.begun),
            prompt=self._prompt(progress, missing),
            verbs=picking.draw_verbs(controls),
            go=go,
            move=move,
            holding=picking.holding,
            buttons=self._buttons(controls, missing, [*offers]),
            extras=[*extras, *self._look_back(controls)],
            shortcuts=self._shortcuts(controls),
            ending=draw_ending(self.over, room, look) if self.over else None,
        )

    def _plate(self, seat: Seat, statuses: Statuses) -> SeatPlate:
        begun, badge, scene = self.begun, self.top.badges[seat], self.top.scene
        outcome = self.over.outcome if self.over else None
        held = self.picking.held_shout if seat == begun.seat else None
        remark = held or self._remarks.get(seat)
        return SeatPlate(
            begun.players[seat].name,
            badge,
            about=wording.seat_notes(begun, seat, badge, statuses),
            warning=wording.seat_warning(begun, seat, statuses),
            mine=seat == begun.seat,
            bot=bool(begun.players[seat].bot),
            browser=seat in statuses.browsers,
            awaited=bool(scene and seat in scene.awaited),
            won=bool(outcome and seat in outcome.credited(len(begun.players))),
            remark=again(remark.text) if remark else "",
            shout=bool(remark and remark.shout),
        )

    def _prompt(self, progress: str, missing: Missing | None) -> Prompt:
        scene, ask, look, coaching = self.top.scene, self.picking.ask, self.look, self.coaching
        if scene and scene.glimpse and scene.event:
            told = self.presenter.tell(scene.event, look) or ""
            return Prompt("glimpse", told, countdown=self._countdown("timer", self._scene_ends))
        if scene and scene.result:
            clock = self._countdown("timer", self._scene_ends)
            return Prompt("result", _("The round is over."), countdown=clock)
        if scene and ask:
            question = Prompt(
                "question",
                self.presenter.question(scene.view, ask.verbs, look),
                ask=ask.id,
                alone=scene.awaited == (look.seat,),
                race=ask.race,
                wants_cards=self.picking.wants_cards,
                secret=self.presenter.secret(scene.view),
            )
            if coaching and coaching.move:
                step = wording.step_line(coaching, self.describe(coaching.move))
                return structs.replace(
                    question, kind="lesson", text=again(coaching.text), advice=step
                )
            joining = self.picking.called and not ask.race
            deadline = None if ask.race and self.presenter.rapid else ask.deadline
            kind: Literal["joining", "bar"] = "joining" if joining else "bar"
            clock = self._countdown(kind if ask.bar else "timer", deadline, ask.bar)
            return structs.replace(question, countdown=clock)
        if coaching and self.over:
            return Prompt("lesson", "", again(coaching.text))
        if missing and missing.remedies:
            return Prompt("decision", _("The table is waiting"), wording.remedies_line(missing))
        others = [seat for seat in (scene.awaited if scene else ()) if seat != look.seat]
        waiting = _("Waiting for {names}.").format(names=look.players(others)) if others else ""
        clock = self._countdown("return", missing.deadline if missing else None)
        return Prompt("progress" if progress else "waiting", progress or waiting, countdown=clock)

    def _countdown(
        self,
        kind: Literal["timer", "bar", "joining", "return"],
        ends: float | None,
        length: float = 0,
    ) -> Countdown | None:
        if ends is None:
            return None
        left = max(0.0, ends - self.shell.now())
        words = {
            "timer": _("{seconds} s"),
            "bar": _("Silence passes"),
            "joining": _("Join in?"),
            "return": _("Waiting {seconds} s for a return."),
        }
        return Countdown(kind, ends, left, length, words[kind].format(seconds=ceil(left)))

    def _buttons(
        self, controls: Controls, missing: Missing | None, offers: list[Button]
    ) -> list[Button]:
        def sending(id: str, label: str, action: actions.Action) -> Button:
            return controls.button(id, _(label), partial(self._send, action))

        if self.top.scene and self.top.scene.glimpse:
            offers = [sending("remember", _("I will remember"), actions.Dismiss())]
        elif self.top.scene and self.top.scene.result:
            offers = [sending("go on", _("Go on"), actions.Dismiss())]
        elif missing and missing.remedies and not self.picking.ask:
            offers = [sending(id, *wording.REMEDIES[id]) for id in missing.remedies]
        elif self.playing:
            return self.picking.draw_buttons(controls)
        return [structs.replace(each, weight="main") for each in offers[:1]] + offers[1:]

    def _look_back(self, controls: Controls) -> list[Button]:
        top = self.top
        if not top.earlier:
            return []
        turn = partial(setattr, top, "looking_back", not top.looking_back)
        if top.looking_back:
            label = _("this trick") if top.tableau.last_trick else _("this round")
            return [controls.button("stop looking", label, turn)]
        label = _("last trick") if top.tableau.last_trick else _("last round")
        return [controls.button("look back", label, turn)]

    def _shortcuts(self, controls: Controls) -> list[Button]:
        """One of these is easily pressed by mistake, so what it changes holds for this run only."""
        sort = [controls.button("sort", _("sort"), self._sort)] if sortable(self.top.hand) else []
        return [
            *sort,
            controls.button("faster", _("faster"), partial(self._change_pace, 1)),
            controls.button("slower", _("slower"), partial(self._change_pace, -1)),
        ]

    def _change_pace(self, step: int) -> None:
        paces = [*PACES]
        pace = paces[max(0, min(len(paces) - 1, paces.index(self.shell.settings.pace) + step))]
        self.shell.adjust(pace=pace)
        self._send(actions.SetPace(PACES[pace]))
        self.shell.say(_("Pace: {pace}").format(pace=_(wording.PACE_NAMES[pace])), "aside")

    def _sort(self) -> None:
        """By rank and by suit in turn. The game's own order gives way to whichever differs."""
        hand, now = self.top.hand, self.shell.settings.sort
        by_rank = now == "rank" or (now == "auto" and hand == in_order(hand, "rank"))
        self.shell.adjust(sort=(order := "suit" if by_rank else "rank"))
        line = _("Your hand is sorted {order}.").format(order=_(wording.SORT_NAMES[order]))
        self.shell.say(line, "aside")
