"""Telling a front end who comes to the room and who goes, and who hosts it."""

from client.core.room import protocol
from client.core.room.context import Context, Part
from client.core.updates import Onlookers, Role
from client.i18n import phrase


class PeopleNotices(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.players: dict[str, str] | None = None
        """The name of each person who had a chair when it last told, by uid."""
        self._host = ""

    def tell(self, role: Role) -> None:
        state, presence, display = self._state, self._presence, self._display
        queue = [*presence.waiting()]
        watching = [uid for uid in state.visitors if presence.is_here(uid) and uid not in queue]
        names = [tuple(state.names[uid] for uid in group) for group in (queue, watching)]
        place = queue.index(self._me) + 1 if self._me in queue else 0
        display.show_if_new(Onlookers(names[0], names[1], role, place))
        self._tell_arrivals()
        if self._host not in ("", state.host) and state.host in state.names:
            display.notice(phrase("{name} is now the host.", name=state.names[state.host]))
        self._host = state.host
        display.trouble("no host", self._missing_host())
        display.trouble("no players", self._missing_players())

    def _tell_arrivals(self) -> None:
        """In the first lobby the list of players says it all. Later it may be out of sight."""
        state = self._state
        now = {uid: state.names[uid] for uid in state.chairs}
        before, self.players = now if self.players is None else self.players, now
        for uid, name in now.items():
            was = before.get(uid)
            if was is None and uid != self._me and state.game != protocol.FIRST_GAME:
                self._display.notice(phrase("{name} has a seat in the next game.", name=name))
            elif was not in (None, name):
                self._display.notice(phrase("{old} is now called {new}.", old=was, new=name))

    def _missing_players(self) -> str:
        if self._state.started and not any(map(self._presence.is_here, self._state.chairs)):
            return phrase("Everyone who has a seat is away. The room waits for one of them.")
        return ""

    def _missing_host(self) -> str:
        state = self._state
        if not self._presence.lobby_lacks_host():
            return ""
        if state.host not in state.names or self._presence.status(state.host) == "left":
            return phrase("The host has left.")
        name = state.names[state.host]
        return phrase("The host, {name}, is away. Anyone with a seat can take over.", name=name)
