"""One game of a room, from its lobby to its end, as this machine takes part in it."""

from collections.abc import Callable
from random import Random

from client.core import actions
from client.core.actions import Action
from client.core.game import CheatGame
from client.core.session import Session
from client.core.updates import Declined, Lobby, Notice, Over, Progress, Status, Statuses, Update
from client.errors import Failure
from client.firebase.events import Change
from client.i18n import _
from client.room import lobby, protocol
from client.room.chat import Chat
from client.room.ending import Ending
from client.room.mirror import Mirror
from client.room.presence import Countdown, Presence
from client.room.sealed_table import SealedTable, rolled_back
from client.room.visit import Visit
from client.room.wire import Wire
from engine.steps import Chore
from models.player import Seat

HEIR_SECONDS = 2.0
"""How long each player leaves the one before them to open a redeal."""


class Sitting:
    def __init__(
        self, session: Session, visit: Visit, wire: Wire, on_end: Callable[[], None], *, first: bool
    ) -> None:
        """`first`: the player has just come in, and has not been shown the room yet."""
        self._session, self._visit, self._wire = session, visit, wire
        self._on_end, self._first = on_end, first
        self.mirror = Mirror()
        self.presence = Presence(self.mirror, wire.patience.away)
        self.table: SealedTable | None = None
        self.ending: Ending | None = None
        self.connected = False
        self._chat = Chat(self.mirror, wire)
        self._host = lobby.Host(self.mirror, visit, wire, self._decline)
        self._countdown = Countdown(wire.patience.grace, session.show)
        self._shown: dict[type[Update], Update] = {}
        self._over: Over | None = None
        self._dealing = False

    @property
    def playing(self) -> bool:
        """Whether the others would be left waiting if this machine went."""
        return bool(self.table and self.table.seat is not None and not self.table.ended)

    def change(self, changes: list[Change]) -> None:
        self.connected = True
        for path, value in changes:
            self.mirror.apply(path, value)
        table = self.table  # One that these changes begin reads its entries by itself.
        paths = [path for path, _value in changes]
        if any(path[:1] != ("steps",) for path in paths):
            self.presence.listen()
            self._take_stock()
        for path in paths:
            if path[:1] in ((), ("chat",)):
                for said in self._chat.news(path):
                    self._session.show(said)
            if path[:1] in ((), ("steps",)) and table:
                table.receive(self.mirror.entries(path), whole=len(path) < 2)
        self._play()

    def tick(self) -> None:
        """Time has passed, and players may have gone quiet."""
        if self.table:
            self._watch_players()
        elif Lobby in self._shown:
            self.show(lobby.describe(self.mirror, self.presence, self._visit.uid))

    def act(self, action: Action) -> None:
        hosting = self._wire.chair and self._wire.chair == self.mirror.host_chair
        match action:
            case actions.Say(text):
                self._chat.say(text)
            case actions.Configure() | actions.AddBot() | actions.Remove() | actions.Start():
                if self.table or not hosting:
                    raise Failure(_("Only the host can do that, and only in the lobby."))
                self._host.ask(action)
            case actions.Redeal() if self.playing and self._countdown.offered:
                self._give_up()
            case actions.WaitOn() if self._countdown.extend():
                self._watch_players()
            case actions.Rematch(to_lobby) if self._over and self._over.rematch:
                self._open_next(deal=not to_lobby)
            case _:
                raise Failure(_("That cannot be done now."))

    def show(self, update: Update) -> None:
        """Show a state, if it has changed."""
        if self._shown.get(type(update)) != update:
            self._shown[type(update)] = update
            self._session.show(update)

    def _decline(self, failure: Failure) -> None:
        self._session.show(Declined(str(failure)))
        if not self.table:  # A redeal that cannot start has not shown its lobby yet.
            self.show(lobby.describe(self.mirror, self.presence, self._visit.uid))

    def _take_stock(self) -> None:
        """React to a change in anything but the steps."""
        visit, mirror = self._visit, self.mirror
        if self.table:
            if mirror.get("start") != self.table.text:
                raise rolled_back()
            return
        heading = visit.journal and visit.journal.heading
        if heading and heading.game >= visit.game and not mirror.started:
            raise rolled_back()
        if not mirror.children():
            raise Failure(_("The room no longer exists."))
        self._find_chair()
        described = lobby.describe(mirror, self.presence, visit.uid)
        if self._first or Lobby in self._shown or not lobby.read_lobby(mirror)[0].start_at:
            self.show(described)
        if visit.announcement:
            visit.announcement.update(described.setup.game)
        if mirror.started:
            self._begin()
        elif described.hosting:
            self._host.work()
        elif not mirror.host_chair or self.presence.connection(mirror.host_chair) == "left":
            raise Failure(_("The host has closed the room."))

    def _find_chair(self) -> None:
        chair = self.mirror.chair_of(self._visit.uid) if self._visit.seat else None
        if self._visit.seat and not chair:
            self._visit.done_with_seat = True
            if self._wire.chair or self._first:
                raise Failure(_("The host has removed you from the room."))
            raise Failure(_("The table has gone on without you. You can watch it."))
        if chair != self._wire.chair:
            self._wire.chair = chair
            self._wire.report("here")

    def _begin(self) -> None:
        session = self._session
        self.table = table = SealedTable(self.mirror.get("start"), self._visit, self._wire)
        if self._visit.seat and table.seat is None:
            self._visit.done_with_seat = True
            raise Failure(_("Play has already begun in that room. You can watch it."))
        session.game = game = CheatGame(
            table, table.begun, session.manner, Random(), session.loop, session.show, self._end
        )
        game.start()
        game.catching_up = bool(self.mirror.children("steps")) and self._first
        table.receive(self.mirror.entries(()), whole=True)
        table.work()
        game.catching_up = False

    def _play(self) -> None:
        table, game = self.table, self._session.game
        if not (table and game):
            return
        table.work()
        # Only the deal is slow enough to speak of: later chores take a few milliseconds.
        dealing = (
            isinstance(table.engine.step, Chore) and not table.engine.moves and not table.ended
        )
        if dealing != self._dealing:
            self._dealing = dealing
            self._session.show(Progress(_("Shuffling and dealing...") if dealing else ""))
        game.refresh()
        self._watch_players()

    def _watch_players(self) -> None:
        assert self.table
        if not self._wire.up:
            return
        table, machine_of = self.table, self.table.ledger.dealer.machine_of
        connections = [self.presence.connection(table.chairs[machine]) for machine in machine_of]
        self.show(Statuses(tuple(connections)))
        missing: dict[Seat, Status] = {}
        for machine in () if table.ended else map(machine_of.__getitem__, table.engine.awaited):
            # One who is done while we still play has stopped at a fault that we were not shown.
            state = "left" if self.presence.done(table.chairs[machine]) else connections[machine]
            if state != "here" and machine != table.seat:
                missing[machine] = state
        self._countdown.update(missing)
        manner = (self._session.game or self._session).manner
        if self._countdown.expired and self.playing and (manner.autoplay or not manner.patient):
            self._give_up()
        if self._over and self.ending and not self._over.rematch and self._leads():
            self._show_over(self._over.text)

    def _give_up(self) -> None:
        assert self.table
        self.table.give_up_on(self._countdown.offered[0])

    def _leads(self) -> bool:
        return bool(self.ending and self.ending.heirs()[:1] == [self._wire.chair])

    def _end(self, game: CheatGame) -> None:
        assert self.table
        self.ending = ending = Ending(self.table, self.mirror, self.presence)
        if not ending.given_up:
            self._show_over(game.verdict() if game.engine.outcome else ending.cause())
        else:
            self._session.show(Notice(ending.cause()))
            if self._wire.chair in (heirs := ending.heirs()):
                seconds = heirs.index(self._wire.chair) * HEIR_SECONDS
                self._session.loop.later(seconds, lambda: self._open_next(deal=True))
        self._wire.report("done")
        self._session.loop.post(self._on_end)

    def _show_over(self, text: str) -> None:
        table, game = self.table, self._session.game
        assert table and game and self.ending
        engine, id = table.engine, f"{table.id}-{'w' if table.seat is None else table.seat}"
        self._over = Over(
            engine.outcome,
            engine.view(table.seat),
            text,
            table.ledger.digest(),
            self._over.record if self._over else game.keep(table.ledger.record(), id),
            self.ending.standings,
            self._leads(),
        )
        self._session.show(self._over)

    def _open_next(self, *, deal: bool) -> None:
        assert self.ending
        chair, visit = self._wire.chair, self._visit
        current = self.table and self.table.start.game == visit.game
        if chair and current and chair in self.ending.heirs() and not self.mirror.next_game:
            games = protocol.game_path(visit.room, visit.game)[:-1]
            self._wire.patch(self.ending.next_lobby(visit, chair, deal=deal), games)
