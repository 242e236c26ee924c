"""A record, to step through."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from client.core.recording import Recording, hand_lines, recording_of, told
from client.core.tasks import Job
from client.core.updates import Begun, Scene
from client.i18n import _
from client.model.controls import Controls
from client.model.screen import Button, ReplayBody, Screen
from client.model.shell import Shell
from client.model.table import Table
from client.model.tabletop import RECALLED
from engine.record import Record


class Replayer:
    def __init__(self, shell: Shell, record: Record, leave: Job) -> None:
        """Raises BadRecord."""
        self._shell, self._record, self._leave = shell, record, leave
        self._load(recording_of(record))
        self._go(0)

    def _load(self, recording: Recording) -> None:
        """Steps are the scenes that have something to tell, and the last one."""
        self._recording = recording
        top = table_after(self._shell, recording.begun, []).top
        self._lines = told(recording, top.look)
        self._dealt = any(top.presenter.hand(each.view, top.look) for each in recording.scenes[:50])

    def _go(self, step: int) -> None:
        self._step = step = max(0, min(step, len(self._lines) - 1))
        self._table = table_after(self._shell, self._recording.begun, self._scenes[: step + 1])
        self._table.top.dealt = self._dealt

    @property
    def _scenes(self) -> list[Scene]:
        return [self._recording.scenes[at] for at in self._lines]

    def _change_seat(self) -> None:
        """Seats hear different things, so the same moment is found by counting what all heard."""
        seats, before = self._recording.seats, [scene.event for scene in self._scenes]
        seat = seats[(seats.index(self._recording.begun.seat) + 1) % len(seats)]
        self._load(recording_of(self._record, seat))
        self._go(_same_moment(before, self._step, [scene.event for scene in self._scenes]))

    def draw(self, controls: Controls) -> Screen:
        recording, look = self._recording, self._table.look
        at, caption = [*self._lines.items()][self._step]
        last, outcome = self._step == len(self._lines) - 1, recording.outcome
        table = self._table.draw(Controls())
        winners = outcome.credited(len(table.seats)) if outcome and last else ()
        seen = "" if look.seat is None else _("seen by {name}").format(name=look.names[look.seat])
        seats = [replace(plate, won=seat in winners) for seat, plate in enumerate(table.seats)]
        body = ReplayBody(
            replace(table, seats=seats, where=[_("replay"), seen], buttons=[], shortcuts=[]),
            caption,
            self._step,
            len(self._lines),
            go=controls.on("step", lambda step: self._go(int(step))),
            hands=hand_lines(recording.hands[at], look) if recording.hands else [],
            story=recording.story if last else None,
            buttons=self._buttons(controls),
        )
        leave = controls.button("leave", _("Back"), self._leave)
        return Screen(_(self._table.presenter.title), [leave], None, None, body, None, [])

    def _buttons(self, controls: Controls) -> list[Button]:
        on_page, buttons = self._shell.device.medium == "page", []
        if self._recording.seats[1:]:
            label = _("Change seat") if on_page else _("seat")
            buttons.append(controls.button("seat", label, self._change_seat))
        if on_page:
            buttons.append(controls.button("download", _("Save as a file"), self._download))
        return buttons

    def _download(self) -> None:
        device = self._shell.device
        day = device.local_time(device.storage.date()).split()[0]
        device.download(f"{self._record.game}-{day}.json", json.encode(self._record).decode())


def table_after(shell: Shell, begun: Begun, scenes: Sequence[Scene]) -> Table:
    """Some cards linger from earlier scenes, so the table is laid from a little before the last."""
    table = Table(shell, begun, lambda _action: None)
    for scene in scenes[-1 - RECALLED :]:
        fleeting = scene.event is not None and table.presenter.fleeting(scene.event)
        table.show(replace(scene, glimpse=fleeting))
    return table


def _same_moment(before: Sequence[object], at: int, after: Sequence[object]) -> int:
    common = set(map(repr, before)) & set(map(repr, after))
    passed = sum(repr(event) in common for event in before[: at + 1])
    places = [place for place, event in enumerate(after) if repr(event) in common]
    return places[min(passed, len(places)) - 1] if passed else 0
