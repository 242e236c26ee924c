"""A room between games: how it looks, and what its host can do."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from client.core import actions
from client.core.actions import Action
from client.core.plans import Setup
from client.core.room import protocol
from client.core.room.connection import Write
from client.core.room.context import Context, Part
from client.core.room.invite import Invite
from client.core.room.opening import CarriedOver
from client.core.room.protocol import Changes, Match, StartEntry
from client.core.room.succession import STAND_IN_LEVEL
from client.core.updates import Absent, Declined, Lobby, Member, Standings
from client.errors import Failure
from client.i18n import _
from client.present.refusals import explained
from engine.bots import find_bot
from engine.engine import require_distinct, require_seats
from models.player import name_key


def describe(context: Context, standings: Standings) -> Lobby:
    state, presence, member = context.connection.state, context.presence, context.member
    me = member.uid
    members = tuple(
        Member(
            who.name,
            who.bot,
            host=not who.bot and who.uid == state.host,
            me=not who.bot and who.uid == me,
            status="here" if presence.is_here(who.uid) else presence.status(who.uid),
            ready=not who.bot and state.reports(who.uid) == "ready",
            browser=not who.bot and who.uid in presence.browsers,
        )
        for who in state.occupants.values()
    )
    members += tuple(
        Member(name, None, False, False, "away") for name in state.invalid_claims.values()
    )
    invite = (
        member.invite if member.server else replace(member.invite, address=member.reach.address)
    )
    if member.facts.server and not member.server:  # Only they know where others can reach them.
        with suppress(Failure):
            invite = Invite.parse(state.invite)
    return Lobby(
        invite.room,
        str(invite),
        state.setup,
        members,
        hosting=state.is_host(me),
        private=bool(invite.secret),
        standings=standings,
        may_close=may_close(context),
        may_take_over=may_take_over(context),
        invites={host: str(each) for host, each in member.invites().items()},
        link=invite.link(page) if (page := member.reach.page) else None,
        worldwide=member.reach.worldwide,
    )


def may_close(context: Context) -> bool:
    member = context.member
    return context.connection.state.is_host(member.uid) and member.facts.server_uid in (
        None,
        member.uid,
    )


def may_take_over(context: Context) -> bool:
    state, member = context.connection.state, context.member
    no_part = state.redeal and not CarriedOver.of_lobby(state).redeal_for(member.key)
    return member.uid in state.chairs and not no_part and context.presence.lobby_lacks_host()


class Host(Part):
    """Runs one lobby. Each action is worked out only when the one before has come back."""

    def __init__(self, context: Context, start_at: int | None) -> None:
        super().__init__(context)
        self._start_at = start_at
        self._queue: deque[Action] = deque()
        self._taken: Action | None = None
        """The action that the next write is for."""
        self._held_up = False
        """The host has asked to deal, which is done as soon as everyone is back."""

    def ask(self, action: Action) -> None:
        self._queue.append(action)

    def work(self) -> Write | None:
        """The next write that the lobby needs, if any."""
        while self._state.is_host(self._me):
            self._taken, start_at = None, self._start_at
            try:
                changes = self._next_changes()
            except Failure as failure:
                self._display.show(Declined(str(failure)))
                continue
            if changes or not self._queue:
                return partial(self._write, changes, self._taken, start_at) if changes else None
        return None

    async def _write(self, changes: Changes, action: Action | None, start_at: int | None) -> None:
        """If someone came or went first, what the host asked for is worked out again."""
        if not await self._connection.change(changes):
            self._start_at = start_at
            self._queue.extendleft([action] if action else [])

    def _next_changes(self) -> Changes | None:
        state = self._state
        if self._start_at and (match := CarriedOver.of_lobby(state).redeal_for(self._member.key)):
            return self._redeal(match)
        if seating := self._seat_a_visitor():
            return seating
        if self._queue:
            return self._act(self._queue.popleft())
        present = [c for c, who in state.occupants.items() if self._presence.is_here(who.uid)]
        if self._held_up and len(present) == len(state.occupants):
            return self._act(actions.Start())
        if (count := self._start_at) and len(present) >= count:
            self._start_at = None
            return self._deal(present[:count])
        return None

    def _redeal(self, match: Match) -> Changes:
        """Bots fill any chair that has changed hands, or one guest could have the match restart."""
        state = self._state
        for chair in match.chairs:
            if state.get("seats", chair) is None:
                bot = self._member.occupant(state.bot_name(), STAND_IN_LEVEL)
                return protocol.claim(chair, bot)
            who = state.occupants.get(chair)
            if not (who and (who.bot or who.key in match.keys)):
                return self._unseat(chair)
        self._start_at = None
        return self._deal(list(match.chairs))

    def _act(self, action: Action) -> Changes | None:
        self._taken = action
        self._display.show_if_new(Absent(()))
        self._held_up = self._held_up and isinstance(action, actions.WaitOn)
        match action:
            case actions.Configure(setup) if protocol.checked(setup) != self._state.setup:
                return {"plan": protocol.packed(protocol.checked(setup))}
            case actions.AddBot(level):
                return self._add_bot(level)
            case actions.Remove(name):
                return self._remove(name)
            case actions.Start(anyway):
                return self._start(anyway)
        return None

    def _seat_a_visitor(self) -> Changes | None:
        state = self._state
        for uid, visitor in self._presence.waiting().items():
            who = protocol.occupant(uid, visitor.name, visitor.key or "")
            chair = state.chair_for(who.name)
            fits = not (state.is_claimed(who.name) or state.get("removed", uid))
            if chair and fits:
                bot = state.occupants.get(chair)
                return protocol.give(chair, who, instead_of=bot) | {f"visitors/{uid}": None}
        return None

    def _add_bot(self, level: str) -> Changes:
        state = self._state
        with explained():
            find_bot(state.setup.game, level)
        if not (chair := state.free_chair()):
            message = _("The table is full: this game seats {most}.")
            raise Failure(message.format(most=state.most_seats))
        return protocol.claim(chair, self._member.occupant(state.bot_name(), level))

    def _remove(self, name: str) -> Changes:
        state, key = self._state, name_key(name)
        staying = (state.host, self._member.facts.server_uid)
        for chair, who in state.occupants.items():
            if name_key(who.name) == key and (who.bot or who.uid not in staying):
                return self._unseat(chair)
        for chair, shown in state.invalid_claims.items():
            if shown == key:
                return self._unseat(chair)
        for uid in state.visitors:
            if name_key(state.names[uid]) == key and uid not in staying:
                return {f"visitors/{uid}": None, f"removed/{uid}": True}
        raise Failure(_("There is no guest called {name}.").format(name=protocol.printable(name)))

    def _unseat(self, chair: str) -> Changes:
        """A person is also marked as removed, or their machine would just sit down again."""
        seat = self._state.children("seats", chair)
        mark: Changes = {} if "bot" in seat else {f"removed/{seat.get('uid')}": True}
        return protocol.release(chair, seat.get("tag")) | mark

    def _start(self, anyway: bool) -> Changes | None:
        occupants = self._state.occupants
        away = [chair for chair, who in occupants.items() if not self._presence.is_here(who.uid)]
        if away and self.context.attended and not anyway:
            self._held_up = True
            self._display.show(Absent(tuple(occupants[chair].name for chair in away)))
            return None
        return self._deal([chair for chair in occupants if not (anyway and chair in away)])

    def _deal(self, chairs: list[str]) -> Changes:
        state = self._state
        opening, setup = state.opening, state.setup
        dealt_in = [state.occupants[chair] for chair in chairs]
        with explained():
            require_seats(*setup.rules(sealed=True), len(chairs))
            require_distinct([who.name for who in dealt_in])
        match = opening.match or Match(Setup(), ())
        witnessed = all(who.bot or who.key in match.keys for who in dealt_in)
        same_match = witnessed and (match.setup, match.chairs) == (setup, tuple(chairs))
        start = StartEntry(
            protocol.PROTOCOL,
            self._member.saved.id,
            state.game,
            setup,
            tuple((chair, state.occupants[chair]) for chair in state.in_playing_order(chairs)),
            state.chairs[state.host],
            opening.progress if same_match else (),
        )
        return protocol.start(start)
