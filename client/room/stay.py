"""An evening in a room: following it from game to game, and leaving it well."""

import time
from contextlib import suppress

from client.core.actions import Action, Leave
from client.core.session import Session
from client.core.updates import Link, Notice, Progress
from client.errors import Failure
from client.firebase.events import Change
from client.i18n import _
from client.room import hosting, protocol
from client.room.sitting import Sitting
from client.room.visit import Visit
from client.room.wire import Wire

TICK = 0.5
GOODBYE = 0.4
"""Seconds for the last writes on the way out. Leaving takes under one in all."""
LAST_EVENTS = 0.1
"""Seconds for the embedded database to pass those writes on."""
ONLOOKERS = 1.0
"""Seconds that it stays up for onlookers, who cannot say that they have read the end."""


class Stay:
    def __init__(self, session: Session, visit: Visit) -> None:
        self._session, self._visit = session, visit
        self._wire = Wire(visit, session.loop, self._changed, self._linked)
        self._sitting = self._follow(visit.game, first=True)
        self._lost_at: float | None = None
        self._leaving = self._closed = False
        self._going_since: float | None = None
        self._tick()

    def act(self, action: Action) -> None:
        game = self._session.game
        if not isinstance(action, Leave):
            if self._closed:
                raise Failure(_("The host has closed the room."))
            self._sitting.act(action)
        elif action.bot and game and self._sitting.playing and not self._leaving:
            self._leaving = True
            self._session.show(Progress(_("A bot is finishing the game for you...")))
            game.hand_over()
        else:
            # A second Leave does not wait for anything.
            if self._leaving or not self._sitting.ending:
                self._session.loop.stop()
            self._leaving = True
            self._review()

    def close(self) -> None:
        visit, wire, sitting = self._visit, self._wire, self._sitting
        if visit.seat:
            unfinished = sitting.playing or not sitting.connected
            self._say_goodbye(unfinished)
            visit.done_with_seat |= not unfinished and not (visit.server and self._owes_the_end())
        wire.close(GOODBYE)
        if visit.server and visit.server.streams > 1:
            time.sleep(LAST_EVENTS)
        if visit.seat and self._leaving and not visit.done_with_seat:
            with suppress(Failure):
                visit.seat.update(left=True)
        visit.close()

    def _say_goodbye(self, unfinished: bool) -> None:
        visit, wire, mirror = self._visit, self._wire, self._sitting.mirror
        if wire.chair in mirror.sitters and not mirror.started:
            wire.patch(protocol.release(wire.chair, mirror.sitters[wire.chair]))
        else:
            wire.report("away" if unfinished and not self._leaving else "left")
        if visit.seat and visit.seat.saved.hosted and not unfinished and not visit.server:
            wire.patch({visit.invite.door: None}, ("doors",))

    def _follow(self, game: str, *, first: bool = False) -> Sitting:
        visit, wire = self._visit, self._wire
        self._session.game = None
        wire.follow(game)
        if visit.seat and visit.seat.saved.hosted and not first:  # Or it would expire in a day.
            wire.patch({visit.invite.door: hosting.door(visit)}, ("doors",))
        return Sitting(self._session, visit, wire, self._review, first=first)

    def _changed(self, changes: list[Change]) -> None:
        self._sitting.change(changes)
        self._review()

    def _linked(self, up: bool) -> None:
        self._lost_at = None if up else time.monotonic()
        self._session.show(Link(up))
        opening = self._sitting.mirror.opening
        if up:
            self._sitting.presence.forgive()
        elif opening and opening.server and not self._visit.server:
            line = _(
                "The room lives on {name}'s machine. "
                "If they have dropped out, play goes on when they rejoin."
            )
            self._session.show(Notice(line.format(name=protocol.shown(opening.server))))

    def _tick(self) -> None:
        self._session.loop.later(TICK, self._tick)
        if not self._closed:
            self._sitting.tick()
        self._review()
        lost = self._lost_at and time.monotonic() - self._lost_at > self._wire.patience.outage
        if lost and not self._session.manner.patient:
            raise Failure(_("The room has been out of reach for too long. Join again to resume."))

    def _review(self) -> None:
        """Decide whether to stay in this game, follow the room to its next, or go."""
        sitting, ending = self._sitting, self._sitting.ending
        if ending and (self._leaving or (self._session.manner.once and not ending.given_up)):
            self._go()
        elif ending and (game := sitting.mirror.next_game) and game > self._visit.game:
            self._sitting = self._follow(game)
        elif sitting.table and not self._closed and (ending or not sitting.table.ended):
            self._notice_closing()

    def _notice_closing(self) -> None:
        """The room is over when all have left it, or the one whose process holds it has."""
        sitting, opening = self._sitting, self._sitting.mirror.opening
        people = {chair: who for chair, who in sitting.mirror.sitters.items() if not who.bot}
        server = [chair for chair, who in people.items() if opening and who.name == opening.server]
        if all(sitting.presence.connection(chair) == "left" for chair in server or people):
            if self._wire.chair in (server or people):
                return  # That is our own goodbye, from before we came back.
            if not sitting.ending or sitting.ending.given_up:
                raise Failure(_("The host has closed the room."))
            self._closed = True
            self._wire.hang_up()
            self._session.show(Notice(_("The host has closed the room.")))

    def _go(self) -> None:
        if self._going_since is None:
            self._going_since = time.monotonic()
        waited, server = time.monotonic() - self._going_since, self._visit.server
        if server and self._owes_the_end() and waited < self._wire.patience.farewell:
            if waited > TICK:
                self._sitting.show(Progress(_("Waiting for the others to see the end...")))
        elif server and server.streams > 1 and not self._leaving and waited < ONLOOKERS:
            self._session.loop.later(LAST_EVENTS, self._review)
        elif self._sitting.ending and self._sitting.table:
            if self._sitting.table.ledger.void and not self._leaving:
                raise Failure(self._sitting.ending.cause())
            self._session.loop.stop()

    def _owes_the_end(self) -> bool:
        """Whether another player has yet to read the last entries."""
        sitting = self._sitting
        if not (sitting.table and sitting.table.engine.outcome):
            return False
        return any(
            not sitting.presence.done(chair) and sitting.presence.connection(chair) != "left"
            for chair, who in sitting.table.start.roster
            if not who.bot and chair != self._wire.chair
        )
