"""The ways into a room: create one, join one, or go back to a seat."""

import dataclasses
from functools import partial
from typing import TYPE_CHECKING

from client.core import forms
from client.core.plans import LONGEST_NAME, ROOM_SETUP, Hosting, Joining, Setup, good_name
from client.errors import Failure
from client.i18n import _
from client.terminal.screen import setup
from client.terminal.screen.app import Job
from client.terminal.screen.dialogs import Dialog
from client.terminal.screen.frames import FormPage
from client.terminal.screen.preferences import remember
from client.terminal.screen.rows import Dial, Field, FormRow
from client.terminal.screen.session import SessionPage
from models.player import name_key

if TYPE_CHECKING:
    from client.lan.discovery import Nearby

LONGEST_INVITE = 2000


class NameForm(FormPage):
    """A form that asks for the player's name, and remembers it."""

    def __init__(self) -> None:
        super().__init__()
        self._player = self.app.prefs.name

    def name_row(self, act: Job | None = None) -> FormRow:
        change = partial(setattr, self, "_player")
        return Field(_("Your name"), self._player, change, LONGEST_NAME, act=act)

    def player(self) -> str:
        if not self._player.strip():
            self.form.point_at(_("Your name"))
            raise Failure(_("Type your name too, so that the others know who you are."))
        name = good_name(self._player)
        if name != self.app.prefs.name:
            remember(self.app, name=name)
        return name


class Create(NameForm):
    def __init__(self, game: str) -> None:
        super().__init__()
        self._room = ""
        self._setup = self.app.prefs.setup(game, ROOM_SETUP)
        self._who = "anyone"

    def name_of_page(self) -> str:
        return _("Create a room")

    def game(self) -> str:
        return self._setup.game

    def rows(self) -> list[FormRow]:
        return [
            Field(
                _("A name for the room"),
                self._room,
                partial(setattr, self, "_room"),
                LONGEST_NAME,
                act=self._create,
                help=_("Type a name, such as friday, and press Enter."),
            ),
            self.name_row(self._create),
            *setup.rows_for([forms.game_field(self._setup)], self._choose),
            Dial(
                _("Who can join?"),
                self._who,
                {"anyone": _("Anyone nearby"), "invited": _("Invited only")},
                partial(setattr, self, "_who"),
                help=_("A private room is not listed, and its invite cannot be guessed."),
            ),
            FormRow(),
            FormRow(_("Open the room"), act=self._create),
        ]

    def _choose(self, chosen: Setup) -> None:
        self._setup = chosen

    def _create(self) -> None:
        if not self._room.strip():
            self.form.point_at(_("A name for the room"))
        room = good_name(self._room)
        plan = Hosting(self.player(), room, self._setup, private=self._who != "anyone" or None)
        if not _interrupted(plan.room):
            self._open(plan)
            return
        question = _("Your room {room} was interrupted.").format(room=plan.room)
        answers = {
            _("Go back to it"): partial(self._open, plan),
            _("Start afresh"): partial(self._open, dataclasses.replace(plan, fresh=True)),
        }
        self.app.open(Dialog(question, answers))

    def _open(self, plan: Hosting) -> None:
        self.app.open(SessionPage(plan))


class Join(NameForm):
    def __init__(self, *, watch: bool = False) -> None:
        super().__init__()
        self._watch = watch
        self._typed = ""
        self._rooms: list[Nearby] = []

    def name_of_page(self) -> str:
        return _("Watch a room") if self._watch else _("Join a room")

    def opened(self) -> None:
        from client.lan.discovery import Browser

        soon = self.app.soon  # The browser's own thread cannot look the application up.
        self._browser = Browser(lambda rooms: soon(partial(setattr, self, "_rooms", rooms)))

    def closed(self) -> None:
        self._browser.close()

    def rows(self) -> list[FormRow]:
        titles = forms.game_titles()
        nearby = [
            FormRow(
                room.name,
                act=partial(self._join_nearby, room),
                note=f"{titles.get(room.game, room.game)}, {room.host}",
                help=room.url,
            )
            for room in self._rooms
        ]
        return [
            Field(
                _("Name or invite"),
                self._typed,
                partial(setattr, self, "_typed"),
                LONGEST_INVITE,
                act=self._join_typed,
                help=_("Some networks hide rooms. An invite from the host works there too."),
            ),
            self.name_row(self._join_typed),
            FormRow(),
            FormRow(_("Rooms nearby:") if nearby else _("Looking for rooms nearby...")),
            *nearby,
        ]

    def _join_typed(self) -> None:
        # The whole command from a host's lobby is as good as the invite at its end.
        room = self._typed.rpartition("cheat.py join ")[2].strip()
        if room:
            self.app.open(SessionPage(Joining(self.player(), room, watch=self._watch)))
        elif len(self._rooms) == 1:
            self._join_nearby(self._rooms[0])
        else:
            raise Failure(_("Type a room's name or paste an invite."))

    def _join_nearby(self, room: "Nearby") -> None:
        from client.core.room.invite import invite_to

        plan = Joining(self.player(), invite_to(room.name, room.url), watch=self._watch)
        self.app.open(SessionPage(plan))


def _interrupted(room: str) -> bool:
    from client.files.seats import unfinished

    return any(seat.hosted and name_key(seat.room) == name_key(room) for seat in unfinished())


def seats_to_resume() -> dict[str, Joining]:
    """By room and name, the latest first."""
    from client.files.seats import unfinished

    seats: dict[str, Joining] = {}
    for seat in unfinished():
        seats.setdefault(f"{seat.room} ({seat.name})", Joining(seat.name, seat.invite))
    return seats
