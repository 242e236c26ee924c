"""What this machine owes the room and its player in each phase: a heartbeat, news and writes.

It makes one write at a time, and works out the next only when that has come back.
"""

from functools import partial

from client.core.room import lobby, phases, protocol
from client.core.room.connection import Write
from client.core.room.context import Context, Part
from client.core.room.game import RoomGame
from client.core.room.listing import Listing
from client.core.room.opening import CarriedOver
from client.core.room.people_notices import PeopleNotices
from client.core.room.pruning import Pruning
from client.core.room.reopening import Reopening
from client.core.room.seasons import Seasons
from client.core.room.seating import Seating
from client.core.room.succession import SETTLE_SECONDS, Succession
from client.core.tasks import Job, Pending
from client.core.updates import Declined, Lobby
from client.i18n import _


class Duties(Part):
    def __init__(
        self, context: Context, seating: Seating, on_written: Job, *, to_host: bool
    ) -> None:
        super().__init__(context)
        self.succession, self.listing = Succession(context), Listing(context)
        self.seasons = Seasons(context, on_written)
        self._pruning, self._reopening = (
            Pruning(context, self.seasons),
            Reopening(context, to_host=to_host),
        )
        self.asked_for: Write | None = None
        """A write that the player has asked for in this game, and that has yet to be started."""
        self._seating, self._on_written = seating, on_written
        self._people = PeopleNotices(context)
        self._written = Pending.of(lambda: None)
        self.catching_up = True
        """The player has been in no game yet but those that the room had moved on from."""

    def end_deal(self, game: RoomGame) -> None:
        self.asked_for = lambda: self.succession.open_next(game.carried_over())

    def reopen(self) -> None:
        self.asked_for = partial(self._reopening.reopen, self._seating.name)

    def take_over(self) -> None:
        async def write() -> None:
            carried = CarriedOver.of_lobby(self._state)
            if not (lobby.may_take_over(self.context) and await self.succession.open_next(carried)):
                self._display.show(Declined(_("The room has a host again.")))

        self.asked_for = write

    def welcome(self) -> None:
        """A newcomer is shown the room even if its game has begun. Each later lobby is news."""
        if self._is_newcomer:
            self._show_lobby()
        else:
            self._display.forget(Lobby)
        self.catching_up &= bool(self._state.next_game)
        may_be_last = self._me in self._state.chairs and not self._is_newcomer
        if self._state.get("open", "previous") and (may_be_last or self._state.is_host(self._me)):
            self._tasks.spawn(self._pruning.prune())

    @property
    def _is_newcomer(self) -> bool:
        return self._people.players is None

    @property
    def reopens(self) -> bool:
        """Whether the room is empty, and this player is about to open its next lobby."""
        return self._seating.wants_seat and self._reopening.is_due(newcomer=self.catching_up)

    def has_reopened(self, game: str) -> bool:
        return self._reopening.left_behind == game

    def _show_lobby(self) -> None:
        self._display.show_if_new(lobby.describe(self.context, self.seasons.standings()))

    def report(self, phase: phases.Arrived) -> None:
        report: protocol.Report = "here"
        match phase:
            case _ if self._connection.full_disk == "own":
                # The table can go on without any machine but the one that serves it.
                report = "full" if self._member.server else "away"
            case phases.AfterGame(game) if game.is_reported:
                report = "out" if game.fouled else "done"
            case phases.InGame(game) if game.played_by_bot:
                report = "bot"
            case phases.InLobby(ready=True):
                report = "ready"
        path = (
            self._state.heartbeat_path(self._me)
            if self._seating.placed and not self.reopens
            else None
        )
        self._connection.report(path, report)

    def do(self, phase: phases.Arrived) -> None:
        state, now = self._state, self._tasks.now()
        if not self._connection.up:
            return
        if isinstance(phase, phases.InLobby) and not (
            state.redeal and now - phase.since < SETTLE_SECONDS
        ):
            self._show_lobby()
            self._member.announce(state.setup.game)
        if not isinstance(phase, phases.AtTheDoor):
            self._people.tell(self._seating.role)
        if isinstance(phase, phases.InGame):
            phase.game.watch_players()
        if self._written.done and not state.next_game and (write := self._next_write(phase)):
            self._written = self._tasks.spawn(self._make(write))

    async def _make(self, write: Write) -> None:
        await write()
        self._on_written()

    def _next_write(self, phase: phases.Arrived) -> Write | None:
        state, heirs = self._state, self.succession
        if self.reopens and not self._seating.question:
            self.reopen()
        write, self.asked_for = self.asked_for, None
        if write := write or self._seating.settle():
            return write
        if isinstance(phase, phases.HostingLobby) and (write := phase.host.work()):
            return write
        if isinstance(phase, phases.Farewell):
            return None
        if isinstance(phase, phases.AfterGame):
            carried = phase.game.carried_over()
            due = heirs.is_due_after_game(self._tasks.now() - phase.since, carried)
            return partial(heirs.open_next, carried) if due else None
        # A program inherits a lobby only to finish a redeal. It has nobody to start a game.
        if (self.context.attended or state.redeal) and heirs.is_due_in_lobby():
            return partial(heirs.open_next, CarriedOver.of_lobby(state))
        # A deal under an earlier protocol stays listed as that, so that its players can rejoin.
        start = phase.game.channel.start if isinstance(phase, phases.InGame) else None
        old_deal = start and start.protocol != protocol.PROTOCOL
        hosting = state.is_host(self._me) and not old_deal
        return self.seasons.upkeep() or self.listing.upkeep(hosting=hosting)
