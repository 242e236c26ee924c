"""The ways into a room from the menu: create one, join one or watch one."""

from collections.abc import Callable
from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from client.core.plans import LONGEST_NAME, ROOM_SETUP, Hosting, Joining, Plan, good_name
from client.core.room.host_link import HostLink, read_host_link
from client.core.room.invite import LONGEST_PASTE, invite_to
from client.errors import Failure
from client.i18n import _
from client.model import forms
from client.model.controls import Controls
from client.model.device import Listed
from client.model.rooms import PastRooms
from client.model.screen import Button, Input, Sheet
from client.model.shell import Sheets, Shell


class Doors:
    def __init__(
        self, shell: Shell, sheets: Sheets, rooms: PastRooms, sit: Callable[[Plan], object]
    ) -> None:
        self._shell, self._sheets, self._rooms, self._sit = shell, sheets, rooms, sit
        self._on_page = shell.device.medium == "page"
        self._typed: dict[str, str] = {}
        """What is in each of the open form's lines, by id."""
        self._wanted = ""
        self._setup, self._private = ROOM_SETUP, False
        self._nearby: list[Listed] = []

    def buttons(self, controls: Controls, game: str) -> list[Button]:
        def create() -> None:
            self._begin()
            self._setup = self._shell.settings.setup(game, ROOM_SETUP)
            self._private = self._on_page or self._shell.device.rooms_are_private()
            self._sheets.open(self._creation)

        def join(*, watch: bool) -> None:
            self._begin()
            stop = self._shell.device.browse(self._found)
            self._sheets.open(partial(self._joining, watch), stop)

        about = _("Play with friends. Nobody can read another's hand.")
        if self._on_page:
            paste = controls.button("join", _("Paste a link"), partial(join, watch=False))
            if not self._shell.device.host_link():
                return [paste]
            return [controls.button("create", _("New room"), create, "main", about), paste]
        return [
            controls.button("create", _("Create a room"), create, about=about),
            controls.button(
                "join",
                _("Join a room"),
                partial(join, watch=False),
                about=_("Nearby, or with an invite."),
            ),
            controls.button(
                "watch",
                _("Watch a room"),
                partial(join, watch=True),
                about=_("Follow a game, and chat."),
            ),
        ]

    def take_host_link(self, link: HostLink) -> None:
        """Anyone can send a link, so it takes the place of another only if the player agrees."""
        kept = self._shell.device.host_link()
        self._sheets.clear()
        if not kept:
            self._shell.device.keep_host_link(link)
        elif link != kept:
            self._sheets.open(partial(self._change_of_link, kept, link))

    def _change_of_link(self, kept: HostLink, link: HostLink, controls: Controls) -> Sheet:
        change = self._sheets.closing(partial(self._shell.device.keep_host_link, link))
        buttons = [
            controls.button("keep", _("Keep the old link"), self._sheets.close),
            controls.button("change link", _("Use the new link"), change),
        ]
        notes = [_("Use the new one only if you trust whoever sent it.")]
        if link.address != kept.address:
            line = _("Your new rooms would be on {new}, and no longer on {old}.")
            notes.append(line.format(new=link.address.url, old=kept.address.url))
        title = _("This browser already has another host link.")
        return Sheet("host link", "question", title, notes, buttons=buttons)

    def _found(self, rooms: list[Listed]) -> None:
        self._nearby = rooms
        self._shell.device.changed()

    def _begin(self) -> None:
        self._typed, self._wanted, self._nearby = {"player": self._shell.settings.name}, "", []

    def _line(self, controls: Controls, id: str, label: str, submit: str, about: str = "") -> Input:
        def type_in(text: str) -> None:
            self._typed[id], self._wanted = text, ""

        longest = LONGEST_PASTE if id == "invite" else LONGEST_NAME
        line = Input(controls.on(id, type_in), label, self._typed.get(id, ""), about, submit=submit)
        return replace(line, longest=longest, wanted=self._wanted == id)

    def _filled(self, id: str, complaint: str) -> str:
        if not (text := self._typed.get(id, "").strip()):
            self._wanted = id
            raise Failure(complaint)
        return text

    def _player(self) -> str:
        complaint = _("Type your name too, so that the others know who you are.")
        if (name := good_name(self._filled("player", complaint))) != self._shell.settings.name:
            self._shell.remember(name=name)
        return name

    def _creation(self, controls: Controls) -> Sheet:
        def edit(edit: forms.Edit, text: str) -> None:
            self._setup = edit(self._setup, text)
            if edit is forms.EDITS["game"]:
                self._setup = self._shell.settings.setup(self._setup.game, ROOM_SETUP)

        go = controls.button("open", _("Open the room"), self._create, "main")
        inputs = [
            self._line(controls, "room", _("A name for the room"), go.id, _("Such as friday.")),
            self._line(controls, "player", _("Your name"), go.id),
            forms.game_input(controls, self._setup, edit),
            forms.preset_input(controls, self._setup, edit),
        ]
        if link := self._shell.device.host_link():
            note = _("It will be on {host}. Only those who have its link can enter.")
            notes = [note.format(host=link.address.host)]
            return Sheet("create", "form", _("New room"), notes, [], inputs, [go])
        inputs.append(
            controls.choice(
                "who",
                _("Who can join?"),
                "invited" if self._private else "anyone",
                {"anyone": _("Anyone who knows its name"), "invited": _("Invited only")},
                lambda who: setattr(self, "_private", who == "invited"),
                _("A private room is not listed, and its invite cannot be guessed."),
            )
        )
        title = _("Create a room")
        return Sheet("create", "form", title, [], [], inputs, [go], game=self._setup.game)

    def _create(self) -> None:
        room = good_name(self._filled("room", _("A name cannot be empty.")))
        plan = Hosting(self._player(), room, self._setup, private=self._private)
        if self._rooms.has_opened(room):
            self._sheets.open(partial(self._namesake, plan))
        else:
            self._sit(plan)

    def _namesake(self, plan: Hosting, controls: Controls) -> Sheet:
        def way(id: str, label: str, plan: Hosting) -> Button:
            return controls.button(id, label, self._sheets.closing(partial(self._sit, plan)))

        ways = [
            way("go back", _("Go back to it"), changed(plan, private=None)),
            way("start afresh", _("Start afresh"), changed(plan, fresh=True)),
        ]
        question = _("You already have a room called {room}.").format(room=plan.room)
        question += " " + _("A fresh one begins with no standings.")
        return Sheet("namesake", "question", question, buttons=ways)

    def _joining(self, watch: bool, controls: Controls) -> Sheet:
        def enter(room: str) -> None:
            self._sit(Joining(self._player(), room, watch=watch))

        def enter_typed(_text: str) -> None:
            if self._on_page and (link := read_host_link(self._typed.get("invite", ""))):
                self.take_host_link(link)
            elif len(invites) == 1 and not self._typed.get("invite", "").strip():
                enter(invites[0])
            else:  # The whole command from a host's lobby is as good as the invite at its end.
                typed = self._filled("invite", _("Type a room's name or paste an invite."))
                enter(typed.rpartition("cheat.py join ")[2].strip())

        titles, go = {item.value: item.label for item in forms.games()}, "enter"
        invites = [invite_to(room.name, room.url) for room in self._nearby]
        controls.on(go, enter_typed)
        if self._on_page:  # A page on a phone's home screen may have no other way to open a link.
            lines = {"invite": _("Link"), "player": _("Your name")}
            inputs = [self._line(controls, id, label, go) for id, label in lines.items()]
            buttons = [Button(go, _("Open the link"), "main")]
            return Sheet("join", "form", _("Paste a link"), [], [], inputs, buttons)
        about = _("Some networks hide rooms. An invite from the host works there too.")
        inputs = [
            self._line(controls, "invite", _("Name or invite"), go, about),
            self._line(controls, "player", _("Your name"), go),
        ]
        nearby = [
            controls.button(
                f"enter {invite}",
                f"{room.name} ({titles.get(room.game, room.game)}, {room.host})",
                partial(enter, invite),
                about=room.url,
            )
            for room, invite in zip(self._nearby, invites, strict=True)
        ]
        title = _("Watch a room") if watch else _("Join a room")
        note = _("Rooms nearby:") if nearby else _("Looking for rooms nearby...")
        return Sheet("join", "form", title, [note], [], inputs, nearby)
