"""A room before the deal: who sits in it, and what its host can do."""

from collections import deque
from collections.abc import Callable

from client.core import actions
from client.core.actions import Action
from client.core.plans import Setup
from client.core.session import bot_name
from client.core.updates import Lobby, Member, Standing
from client.errors import Failure
from client.i18n import _
from client.present.refusals import explained
from client.room import protocol
from client.room.invite import read_invite
from client.room.joining import free_chair
from client.room.mirror import Mirror
from client.room.presence import Presence
from client.room.protocol import Opening, Start
from client.room.sealed_table import checked
from client.room.visit import Visit
from client.room.wire import Wire
from engine.bots import find_bot
from engine.engine import require_distinct, require_seats
from models.player import name_key


def read_lobby(mirror: Mirror) -> tuple[Opening, Setup]:
    opening, setup = mirror.opening, mirror.setup
    if not (opening and setup):
        raise Failure(_("The room's data cannot be read."))
    return opening, checked(setup)


def standings(opening: Opening) -> tuple[Standing, ...]:
    return tuple(Standing(protocol.shown(s.name), s.wins, s.abandoned) for s in opening.standings)


def describe(mirror: Mirror, presence: Presence, uid: str | None) -> Lobby:
    opening, setup = read_lobby(mirror)
    host, me = mirror.host_chair, mirror.chair_of(uid)
    members = tuple(
        Member(
            who.name,
            who.bot,
            chair == host,
            chair == me,
            presence.connection(host if who.bot and host else chair),
        )
        for chair, who in mirror.sitters.items()
    )
    invite, hosting = read_invite(opening.invite), bool(me) and me == host
    private = bool(invite.secret)
    return Lobby(invite.room, str(invite), setup, members, hosting, private, standings(opening))


class Host:
    """The host's actions, each worked out only when the one before has come back in the stream."""

    def __init__(
        self, mirror: Mirror, visit: Visit, wire: Wire, decline: Callable[[Failure], None]
    ) -> None:
        self._mirror, self._visit, self._wire, self._decline = mirror, visit, wire, decline
        self._queue: deque[Action] = deque()
        self._echoed: Callable[[], bool] | None = None
        self._tried_start = False

    def ask(self, action: Action) -> None:
        self._queue.append(action)
        self.work()

    def work(self) -> None:
        if self._echoed and self._echoed():
            self._echoed = None
        while not self._echoed:
            count = read_lobby(self._mirror)[0].start_at
            try:
                if self._queue:
                    self._act(self._queue.popleft())
                elif count and len(self._mirror.sitters) >= count and not self._tried_start:
                    self._tried_start = True
                    self._start(count)
                else:
                    return
            except Failure as failure:
                self._decline(failure)

    def _act(self, action: Action) -> None:
        match action:
            case actions.Configure(setup):
                self._write({"plan": protocol.packed(checked(setup))})
            case actions.AddBot(level):
                self._add_bot(level)
            case actions.Remove(name):
                self._remove(name)
            case actions.Start():
                self._start(len(self._mirror.sitters))

    def _write(self, changes: dict[str, object]) -> None:
        key, value = next(iter(changes.items()))
        path, database = self._wire.path, self._wire.database

        def stored() -> object:
            return self._mirror.get(*key.split("/"))

        def done(outcome: object) -> None:
            # A write whose reply was lost is denied when it is repeated, though it landed.
            if isinstance(outcome, Failure) and self._echoed is echoed:
                self._echoed = None
                self._decline(outcome)
                self.work()

        def echoed() -> bool:
            return stored() != before

        if (before := stored()) != value:
            self._echoed = echoed
            self._wire.send(lambda: database.patch(path, changes), done)

    def _add_bot(self, level: str) -> None:
        with explained():
            find_bot(read_lobby(self._mirror)[1].game, level)
        bot = self._visit.sitter(bot_name(who.name for who in self._mirror.sitters.values()), level)
        self._write(protocol.claim(free_chair(self._mirror, bot), bot))

    def _remove(self, name: str) -> None:
        for chair, who in self._mirror.sitters.items():
            if name_key(who.name) == name_key(name) and chair != self._mirror.host_chair:
                self._write(protocol.release(chair, who))
                return
        raise Failure(_("There is no guest called {name}.").format(name=protocol.shown(name)))

    def _start(self, count: int) -> None:
        """Deal to the first `count` who sat down."""
        host = self._mirror.host_chair
        assert host
        opening, setup = read_lobby(self._mirror)
        roster = list(self._mirror.sitters.items())[:count]
        with explained():
            require_seats(*setup.rules(sealed=True), len(roster))
            require_distinct([who.name for _chair, who in roster])
        lead = opening.lead % len(roster)
        start = Start(
            protocol.PROTOCOL,
            self._visit.room,
            self._visit.game,
            setup,
            (*roster[lead:], *roster[:lead]),
            host,
            opening.progress,
        )
        self._write({"start": protocol.packed(start)})
