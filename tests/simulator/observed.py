"""What can be told of a run from outside: its updates, its disk and what its database sends."""

import math
from copy import deepcopy
from functools import cache

from client.core import updates
from client.core.room import protocol
from client.core.room.connection import Timeouts
from client.core.room.state import RoomState
from engine.ledger import signing_key

GOODBYE_SECONDS = 3
"""A program that has stopped its heartbeat is given so long to end."""


class Observed:
    def __init__(self, run):
        self._run, self._process = run, run.process
        self.state = RoomState("")
        """The game that the database has last sent it."""
        self.linked_at, self.placed_at = run.began, math.inf
        self.begun, self.uids, self._runners = None, [], []
        """That game as it began on its screen, with each seat's user and machine."""
        self._lobby, self._over, self._database = None, False, None
        run.process.on_hear = self._hear

    def _hear(self, stream, changes):
        if stream is not self._process.stream:
            return
        if self.state.game != stream.path[-1]:
            self.state, self.placed_at = RoomState(stream.path[-1]), math.inf
            self.begun = self._lobby = None
        self.state = self.state.after(deepcopy(changes))
        self._database = stream.source
        self.placed_at = min(self.placed_at, self._process.now()) if self.placed else math.inf

    def note(self, update):
        match update:
            case updates.Link(up):
                self.linked_at = self._process.now() if up else math.inf
            case updates.Lobby():
                self._lobby = update
            case updates.Begun(players=players):
                start = protocol.unpacked(self.state.get("start"), protocol.StartEntry)
                self.begun, self._over = update, False
                self.uids = [who.uid for _chair, who in start.roster]
                self._runners = [each.runner if each.bot else n for n, each in enumerate(players)]
            case updates.CarriedOn(runners=runners):
                self._runners = [runners.get(n, each) for n, each in enumerate(self._runners)]
            case updates.Over():
                self._over = True
            case updates.Notice(text) if text.startswith("The deal is void"):
                self._over = True

    @property
    def uid(self):
        stream, seat = self._process.stream, self._process.seat
        identity = stream.store.identity if stream else seat and seat.saved.identity
        return identity and identity.uid

    @property
    def following(self):
        stream = self._process.stream
        return stream.store.address.url, stream.path

    @property
    def room(self):
        return self._process.stream.path[1]

    @property
    def timeouts(self):
        return Timeouts.at(self._process.stream.store.address)

    @property
    def server(self):
        """The user on whose machine the room lives, whatever its lobbies may say."""
        if hasattr(self._database, "machine"):
            return self._database.get("rooms", self.room, "meta", "host")
        return None

    @property
    def inside(self):
        """It has been sent the game that it follows, and is not on its way out."""
        run, process = self._run, self._process
        if not (run.running and process.stream) or updates.Closed in run.latest:
            return False
        silent_since = process.silent_since and max(process.silent_since, process.busy_until)
        going = silent_since and process.now() < silent_since + GOODBYE_SECONDS
        return self.state.game == process.stream.path[-1] and not going

    @property
    def placed(self):
        """A chair is not its own if it was left behind with a key that has since been deleted."""
        chair, seat = self.state.chairs.get(self.uid), self._process.seat
        own = not chair or (seat and self.state.occupants[chair].key == _key(seat.saved.seed))
        return self.inside and self.uid in self.state.names and own

    @property
    def in_game(self):
        return self.inside and self.begun and not self._over

    @property
    def playing(self):
        return self.in_game and self.begun.seat is not None

    def status_of(self, uid):
        """As the lobby or the table shows it. None if neither does."""
        if self.in_game:
            seats = self._run.latest[updates.Statuses].seats
            own = (seat for seat in self._runners if self.uids[seat] == uid)
            return next((seats[seat] for seat in own), None)
        members = self._lobby.members if self._lobby and not self.begun else ()
        return next((each.status for each in members if each.name == self.state.names[uid]), None)


def ledger_of(run):
    """Whom the machines await, as in a shuffle, is on no screen. It says only when to look."""
    return run.room.stay.game.channel.ledger


@cache
def _key(seed):
    return bytes(signing_key(bytes.fromhex(seed)).verify_key).hex()
