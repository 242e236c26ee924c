"""A session in a room: finding it, and going from it. `Stay` is all that comes between."""

from functools import partial

from client.core import actions
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Hosting, Joining, good_name
from client.core.ports import Ports
from client.core.room import hosting, phases, protocol
from client.core.room.connection import allowed
from client.core.room.context import Display
from client.core.room.departure import Departure, Reason, let_go
from client.core.room.joining import Search
from client.core.room.membership import Membership
from client.core.room.seating import NoPlace
from client.core.room.stay import Stay
from client.core.session import Session, Show, not_now
from client.core.stored import ROOM_LIFETIME
from client.core.tasks import Pending, Tasks
from client.core.updates import Closed, NameWanted, Over
from client.errors import Failure
from client.i18n import _, phrase


class Room(Session):
    def __init__(
        self, plan: Hosting | Joining, options: FrontEndOptions, ports: Ports, show: Show
    ) -> None:
        super().__init__(options, ports, show)
        self.stay: Stay | None = None
        self._plan, self._display, self._searching = (
            plan,
            Display(show),
            phases.Searching(Pending()),
        )
        self._phases = phases.Phases(self._searching)
        self._member = Membership(
            ports, self.tasks, waits_for_space=lambda: isinstance(self.phase, phases.Connected)
        )

    @property
    def phase(self) -> phases.Phase:
        return self._phases.now

    @property
    def game(self) -> CheatGame | None:
        return self.phase.game.play if isinstance(self.phase, phases.InGame) else None

    def open(self) -> None:
        self.tasks.spawn(self._find())

    async def _find(self) -> None:
        plan, member, display = self._plan, self._member, self._display
        if isinstance(plan, Hosting):
            display.progress(phrase("Opening the room..."))
            await hosting.host(plan, member, self._ask_name, self.options)
        else:
            display.progress(phrase("Looking for the room..."))
            down = phrase("The room cannot be reached. Waiting for it to come back...")
            await Search(plan, member, self.options).run(partial(display.progress, down))
        await member.read_facts()
        await _delete_if_expired(member)
        if not member.facts.season:
            from client.core.room.earlier_rooms import adopt

            await adopt(member)
        self.stay = Stay(self, plan, member, display, self._phases, self._depart)
        await self.stay.begin()

    async def _ask_name(self) -> str:
        if self._plan.name_from == "login" and self.options.attended:
            self._display.show(NameWanted(self._plan.name))
            return await self._searching.players_name
        return self._plan.name

    def act(self, action: actions.Action) -> None:
        phase, asked = self.phase, NameWanted in self._display.latest
        if self.stay and isinstance(phase, phases.Connected):
            self.stay.act(action)
        elif isinstance(action, actions.Leave):
            self.stop(None)
        elif isinstance(action, actions.Rename) and isinstance(phase, phases.Searching) and asked:
            phase.players_name.finish(good_name(action.name))
        else:
            raise phase.reason if isinstance(phase, phases.Deserted) else not_now()

    def stop(self, failure: Failure | None) -> None:
        match self.phase:
            case phases.Leaving(hurry):
                hurry.finish(None)
            case phases.Deserted():
                self.ended.finish(failure)
            case _:
                reason = Reason.NO_PLACE if isinstance(failure, NoPlace) else Reason.INTERRUPTED
                self._depart(reason, failure)

    def _depart(self, reason: Reason, failure: Failure | None) -> None:
        stay, hurry = self.stay, Pending[None]()
        if not (stay and stay.context.connection.state.game):
            # Giving up on the way to a room gives up nothing in it.
            self._end_in(phases.Leaving(hurry), Reason.INTERRUPTED)
            self.ended.finish(failure)
        elif (
            failure
            and reason == Reason.ROOM_GONE
            and self.options.attended
            and Over in self._display.latest
        ):
            self._end_in(phases.Deserted(failure), reason)
            self.show(Closed(failure.args[0]))
        else:
            departure = Departure(stay.context, reason, stay.game)
            self.tasks.cancel()
            self._phases.enter(phases.Leaving(hurry))
            tasks = Tasks(self.ports.scheduler, self.ended.finish)
            gone = tasks.spawn(departure.make(tasks, hurry))
            gone.then(lambda _outcome: self.ended.finish(failure))

    def _end_in(self, phase: phases.Phase, reason: Reason) -> None:
        """With nobody to say goodbye to."""
        self.tasks.cancel()
        self._phases.enter(phase)
        if self.stay:
            self.stay.context.connection.close()
        let_go(self._member, reason)


async def _delete_if_expired(member: Membership) -> None:
    """Firebase deletes nothing by itself. Its rules have the last word on a room's age."""
    facts, path = member.facts, protocol.room_path(member.saved.id)
    age = member.ports.storage.date() - (facts.played or facts.created) / 1000
    if age > ROOM_LIFETIME and await allowed(member.retry(lambda: member.store.put(path, None))):
        await member.forget_room(member.saved.id)
        let_go(member, Reason.ROOM_GONE)
        raise Failure(_("Nobody has played in this room for 180 days, so it has been deleted."))
