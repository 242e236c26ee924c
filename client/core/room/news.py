"""Telling a front end about the room: each state when it changes, and who comes and goes."""

from client.core.room import protocol
from client.core.room.chat import Chat
from client.core.room.connection import Connection
from client.core.room.lobby import lacks_host
from client.core.room.presence import Presence
from client.core.room.state import RoomState
from client.core.session import Show
from client.core.updates import Link, Lobby, Notice, Onlookers, Progress, Role, Said
from client.i18n import phrase


class News:
    def __init__(self, show: Show) -> None:
        self._show = show
        self._progress = ""
        self._link = Link(True)
        self._lobby: Lobby | None = None
        self._onlookers = Onlookers()
        self._players: dict[str, str] | None = None
        """The name of each person who has a chair, by uid."""
        self._host = ""
        self._host_missed = self._deserted = False

    def notice(self, text: str) -> None:
        self._show(Notice(text))

    def progress(self, text: str) -> None:
        if text != self._progress:
            self._progress = text
            self._show(Progress(text))

    def chat(self, chat: Chat, lines: object, *, live: bool) -> None:
        """A reaction is shown only as it is made."""
        for said in chat.news(lines):
            if live or isinstance(said, Said):
                self._show(said)

    def link(self, connection: Connection, *, serving: bool) -> None:
        full, state, link = connection.full_disk, connection.state, Link(connection.up)
        if full == "own" or (full and serving):
            link = Link(
                False, phrase("This machine's disk is full. Play goes on once there is space.")
            )
        elif full:
            link = Link(
                False,
                phrase("The disk that holds the room is full. Play goes on once there is space."),
            )
        elif state.on_a_players_machine and not (link.up or serving):
            name = state.names.get(state.server or "", state.opening.server)
            link = Link(False, server=protocol.printable(name))
        if link != self._link:
            self._link = link
            self._show(link)

    def lobby(self, lobby: Lobby) -> None:
        if lobby != self._lobby:
            self._lobby = lobby
            self._show(lobby)

    def come_in(self, lobby: Lobby) -> None:
        """A newcomer is shown the room even if its game has begun."""
        if self._players is None:
            self.lobby(lobby)
        else:
            self.forget_lobby()

    def forget_lobby(self) -> None:
        """The next lobby is shown even if it looks like the last."""
        self._lobby = None

    def people(self, state: RoomState, presence: Presence, me: str, role: Role) -> None:
        watching = [uid for uid, v in state.visitors.items() if presence.is_here(uid) and not v.key]
        name_of = state.names.__getitem__
        queue = [*presence.waiting()]
        place = queue.index(me) + 1 if me in queue else 0
        onlookers = Onlookers((*map(name_of, queue),), (*map(name_of, watching),), role, place)
        if onlookers != self._onlookers:
            self._onlookers = onlookers
            self._show(onlookers)
        self._arrivals(state, me)
        self._hosts(state, presence)
        deserted = state.started and not any(map(presence.is_here, state.chairs))
        if deserted and not self._deserted:
            self.notice(phrase("Everyone who has a seat is away. The room waits for one of them."))
        self._deserted = deserted

    def _arrivals(self, state: RoomState, me: str) -> None:
        """In the first lobby the list of players says it all. Later it may be out of sight."""
        now = {uid: state.names[uid] for uid in state.chairs}
        before, self._players = now if self._players is None else self._players, now
        for uid, name in now.items():
            was = before.get(uid)
            if was is None and uid != me and state.game != protocol.FIRST_GAME:
                self.notice(phrase("{name} has a seat in the next game.", name=name))
            elif was not in (None, name):
                self.notice(phrase("{old} is now called {new}.", old=was, new=name))

    def _hosts(self, state: RoomState, presence: Presence) -> None:
        if self._host not in ("", state.host) and state.host in state.names:
            self.notice(phrase("{name} is now the host.", name=state.names[state.host]))
        missed = not state.started and lacks_host(state, presence)
        if missed and not self._host_missed:
            if state.host not in state.names or presence.status(state.host) == "left":
                self.notice(phrase("The host has left."))
            else:
                name = state.names[state.host]
                self.notice(
                    phrase(
                        "The host, {name}, is away. Anyone with a seat can take over.", name=name
                    )
                )
        self._host, self._host_missed = state.host, missed
