"""Your rooms: those that the player has been in, as the menu lists them."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from client.core.plans import Hosting, Joining, Plan
from client.core.ports import SeatFile
from client.core.room.invite import Invite
from client.core.stored import KnownRoom
from client.core.tasks import Tasks
from client.errors import Failure
from client.i18n import _
from client.model.company import Company
from client.model.controls import Controls
from client.model.screen import Button, Input, Item, Sheet
from client.model.shell import Sheets, Shell
from models.player import name_key

FIRST_FEW = 3
"""Rooms that are listed until the player asks for the rest."""


class PastRoom(NamedTuple):
    id: str
    invite: Invite
    name: str
    """The player's, in that room."""
    visited: float
    opened: bool
    """It was this player who opened it."""
    seat: SeatFile | None = None

    @property
    def control(self) -> str:
        return f"enter {self.id} {self.name}"

    @property
    def served(self) -> bool:
        """It lives on this machine, and so is closed while the player is at the menu."""
        return bool(self.seat and self.seat.saved.serves)

    def plan(self) -> Plan:
        if self.served:
            return Hosting(self.name, self.invite.room, lan=True)
        return Joining(self.name, str(self.invite), name_from="player" if self.seat else "settings")


class PastRooms:
    def __init__(self, shell: Shell, sheets: Sheets, sit: Callable[[Plan], object]) -> None:
        self._shell, self._storage, self._sheets = shell, shell.device.storage, sheets
        self._sit, self._company = sit, Company(shell)
        self._rooms: list[PastRoom] = []
        self._all_listed = shell.typed
        self.refresh()

    def refresh(self) -> None:
        self._company.start_afresh()
        self._run(self._read())

    def _run(self, work: Coroutine[Any, None, None]) -> None:
        def complain(failure: Failure) -> None:
            self._shell.say(str(failure), "error")
            self._shell.device.changed()

        Tasks(self._shell.device.scheduler, complain).spawn(work)

    async def _read(self) -> None:
        seats, notes = self._storage.seats(None), self._storage.known_rooms()
        rooms = _past_rooms(await seats, await notes, self._storage.date())
        self._rooms = sorted(rooms, key=lambda room: -room.visited)
        self._shell.device.changed()

    def has_opened(self, name: str) -> bool:
        return name_key(name) in (name_key(each.invite.room) for each in self._rooms if each.opened)

    @property
    def interrupted(self) -> str:
        """The control for the latest room, if the player never meant to leave it."""
        latest = self._rooms[:1]
        return next((each.control for each in latest if each.seat and not each.seat.saved.left), "")

    def buttons(self, controls: Controls) -> list[Button]:
        """One for each room. Its `about` says who is there."""

        def list_all() -> None:
            self._all_listed = True
            self._company.start_afresh()

        listed, buttons = self._listed(), []
        lines = self._company.lines([room.invite for room in listed if not room.served])
        for room in listed:
            about = _("On this machine") if room.served else lines.get(room.invite, "")
            enter = partial(self._sit, room.plan())
            buttons.append(controls.button(room.control, self._label(room), enter, about=about))
        if len(listed) < len(self._rooms):
            buttons.append(controls.button("more rooms", _("More rooms"), list_all))
        return buttons

    def _listed(self) -> list[PastRoom]:
        return self._rooms if self._all_listed else self._rooms[:FIRST_FEW]

    def _label(self, room: PastRoom) -> str:
        """It says more where two rows have one name."""
        name = room.invite.room
        if sum(name_key(each.invite.room) == name_key(name) for each in self._rooms) == 1:
            return name
        return f"{name} ({room.name}, {self._shell.device.local_time(room.visited)})"

    def removal(self, controls: Controls) -> list[Input]:
        """A room on this machine would go with its row, so it is deleted from its lobby instead."""

        def ask(control: str) -> None:
            for room in [each for each in rooms if each.control == control]:
                self._sheets.open(partial(self._question, room))

        rooms = [room for room in self._listed() if not room.served]
        if not rooms or self._shell.device.medium == "pipe":
            return []
        items = [Item(room.control, self._label(room)) for room in rooms]
        return [controls.pick("forget", _("Forget a room"), items, ask)]

    def _question(self, room: PastRoom, controls: Controls) -> Sheet:
        forget = self._sheets.closing(lambda: self._run(self._forget(room)))
        buttons = [
            controls.button("keep", _("Keep it"), self._sheets.close, "main"),
            controls.button(f"forget {room.id}", _("Forget it"), forget),
        ]
        question = _("Take {room} off your list? You will need its link to go back.")
        if room.seat:
            question += " " + _("You give up your seat there.")
        return Sheet("forget", "question", question.format(room=room.invite.room), buttons=buttons)

    async def _forget(self, room: PastRoom) -> None:
        """Whoever opened a room keeps its note, by which they can use its name again."""
        if room.seat:
            await room.seat.hold()
            room.seat.discard()
        notes, invite = await self._storage.known_rooms(), str(room.invite)
        for note in [each for each in notes if each.room == room.id or each.invite == invite]:
            if note.identity:
                await self._storage.save_known(replace(note, name=""))
            else:
                self._storage.forget_known(note)
        await self._read()


def _past_rooms(seats: list[SeatFile], notes: list[KnownRoom], today: float) -> list[PastRoom]:
    """Each room once, or once for each person of this home who has a seat in it."""
    rooms: dict[tuple[object, str], PastRoom] = {}
    for seat in (each for each in seats if each.saved.invite and not each.in_use()):
        saved = seat.saved
        with suppress(Failure):
            invite, visited = Invite.parse(saved.invite), today - seat.age
            room = PastRoom(saved.id, invite, saved.name, visited, bool(saved.hosted), seat)
            key = (name_key(invite.room), "") if room.served else (invite, saved.name)
            rooms.setdefault(key, room)
    for note in sorted((each for each in notes if each.name), key=lambda each: -each.visited):
        with suppress(Failure):
            invite = Invite.parse(note.invite)
            if not any(each.id == note.room or each.invite == invite for each in rooms.values()):
                room = PastRoom(note.room, invite, note.name, note.visited, bool(note.identity))
                rooms[invite, note.name] = room
    return [*rooms.values()]
