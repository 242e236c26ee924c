"""Following a room from game to game, as one state machine.

The inputs are the player's actions, changes in the database, finished writes and a tick. After each
of them, `_review` moves to the phase that the database now calls for, and does that phase's duties.
So nothing depends on having seen how things came to be, and a rejoin is like any other review.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from client.core import actions
from client.core.plans import Hosting, Joining
from client.core.room import first_protocol, flags, lobby, phases, protocol
from client.core.room.channel import rolled_back
from client.core.room.closing import Closer
from client.core.room.connection import Connection
from client.core.room.context import Context, Display, Part
from client.core.room.departure import Reason
from client.core.room.dispatch import Dispatch
from client.core.room.duties import Duties
from client.core.room.game import RoomGame
from client.core.room.membership import Membership
from client.core.room.opening import CarriedOver, corrections
from client.core.room.presence import Presence
from client.core.room.seating import NoPlace, Seating
from client.core.room.succession import SETTLE_SECONDS
from client.core.session import Session, not_now
from client.core.stored import GameKey
from client.core.tree import Path
from client.core.updates import Declined
from client.errors import Failure
from client.i18n import _, phrase

TICK = 0.5
HOSTLESS_SECONDS = 7.0
"""How long a program stays in a lobby whose host has left, in case a person takes it over."""
RESTART_SECONDS = 5.0
"""How long a guest at the door gives the player who serves the room to open its next lobby."""


class Stay(Part):
    def __init__(
        self,
        session: Session,
        plan: Hosting | Joining,
        member: Membership,
        display: Display,
        course: phases.Phases,
        depart: Callable[[Reason, Failure | None], None],
    ) -> None:
        tasks, options = session.tasks, session.options
        connection = Connection(member, self._changed, self._linked, browser=options.browser)
        presence = Presence(member.uid, member.facts.server_uid, tasks, connection.timeouts)
        super().__init__(Context(member, connection, presence, display, tasks, options.attended))
        self._session, self._plan, self._phases, self._depart = session, plan, course, depart
        self._seating = Seating(self.context, plan)
        self._chat = first_protocol.chat_kind(member.saved)(self.context)
        self.duties = Duties(
            self.context, self._seating, self._review_soon, to_host=isinstance(plan, Hosting)
        )
        parts = self._seating, self._chat, self.duties
        self._dispatch = Dispatch(
            self.context, course, parts, lambda how: tasks.spawn(self._close(how))
        )

    @property
    def game(self) -> RoomGame | None:
        return self._phases.now.game if isinstance(self._phases.now, phases.InGame) else None

    async def begin(self) -> None:
        member = self._member
        member.reach = await member.ports.network.reach(member.store.address)
        for notice in member.notices:
            self._display.notice(notice)
        self._load(member.saved.game or protocol.FIRST_GAME)
        self._tick()

    # Inputs

    def act(self, action: actions.Action) -> None:
        if isinstance(action, actions.Leave):
            self._leave(with_bot=action.bot)
        else:
            self._dispatch.take(action)
            self._tasks.guarded(self._review)()

    def _changed(self, paths: list[Path]) -> None:
        if isinstance(self._phases.now, phases.Closing):
            return
        if not self._state.children():
            self._tasks.spawn(self._pass_deleted_game())
            return
        if isinstance(self._phases.now, phases.Loading):
            self._arrive(self._phases.now)
        if any(path[:1] in ((), ("chat",)) for path in paths):
            self._chat.hear(self._state.get("chat"), live=() not in paths)
        if self.game:
            self.game.receive(paths)
        self._review()

    def _linked(self) -> None:
        self._presence.restart_silences()
        self._display.show_if_new(link := self._connection.describe())
        if link.server and not self._plan.database:
            self.duties.listing.follow_move()

    def _tick(self) -> None:
        self._tasks.later(TICK, self._tick)
        if not self.context.attended:
            self._connection.limit_outage()
        self._tasks.spawn(self._member.signed_in())
        self._connection.check()
        self._review()

    # From phase to phase

    def _review(self) -> None:
        if isinstance(self._phases.now, phases.Arrived):
            self._presence.look(self._state)
            if self._server_may_be_restarting():
                return
            self._advance()
        if isinstance(phase := self._phases.now, phases.Arrived):
            self.duties.report(phase)
            self._chat.resend()
            self.duties.do(phase)

    def _review_soon(self) -> None:
        self._tasks.later(0, self._review)

    def _advance(self) -> None:
        state, game = self._state, self.game
        self._seating.look()
        if game and state.pruned and not game.channel.ended:
            self._load(state.game)  # A watcher has missed its end.
            return
        if game and game.put_out:
            game.close()
            game = self._begin_game(put_out=True)
        if game and game.result_shown.done and not isinstance(self._phases.now, phases.AfterGame):
            self._finish_game(game)
        phase = self._phases.now
        if isinstance(phase, phases.Farewell):
            self._go_when_free(phase)
        elif game and game.channel.ended and not game.result_shown.done:
            pass  # The player is still being shown how it ended.
        elif self._is_deserted():
            # A deal is not given up, because its host can still come back and finish it.
            in_a_deal = game and game.seat is not None and not isinstance(phase, phases.AfterGame)
            reason = Reason.INTERRUPTED if in_a_deal else Reason.ROOM_GONE
            self._depart(reason, Failure(phrase("The host has closed the room.")))
        elif state.next_game and (isinstance(phase, phases.AfterGame) or self._is_passed_over()):
            self._move_on(state.next_game)
        elif self._seating.placed and not (game or self.duties.reopens):
            self.duties.seasons.look()
            if self.duties.seasons.ready:
                self._take_part()

    def _take_part(self) -> None:
        state = self._state
        if isinstance(self._phases.now, phases.AtTheDoor):
            self._come_in()
        # One who comes for the next game is spared a replay of the last.
        too_late = state.pruned or (state.seen_to_end and self._seating.role == "waiting")
        if state.started and not too_late:
            self._begin_game()

    def _arrive(self, loading: phases.Loading) -> None:
        state, member, before, carried = self._state, self._member, loading.before, loading.carried
        heading = member.journal and member.journal.heading
        if heading and not (protocol.is_before(heading.game, state.game) or state.started):
            raise rolled_back()
        if not (state.next_game or self.duties.reopens):
            first_protocol.check_lobby(state, member.saved)
        if before and carried:
            fouled = before.chairs.get(before.host) in carried.fouled
            if fouled and state.host == before.host and self._me in state.chairs:
                raise NoPlace(_("The host was caught in a foul, and will not give up the room."))
            state.corrected = corrections(state, before, carried, self._me, member.key)
        self._phases.enter(phases.AtTheDoor(self._tasks.now()))
        self._display.progress("")
        # A rejoin has to begin a game earlier if it is to correct the same fields again.
        self._tasks.spawn(member.reached(state.game, rejoin_here=not state.corrected))

    def _come_in(self) -> None:
        state, member, plan, now = self._state, self._member, self._plan, self._tasks.now()
        self.duties.welcome()
        early, self._dispatch.early = self._dispatch.early, []
        start_at = state.opening.start_at
        if isinstance(plan, Hosting) and not state.started:
            if new := flags.are_new(plan, member.saved):
                early[:0] = flags.amendments(plan, state, member.saved.name)
                self.duties.asked_for = partial(member.flags_taken, flags.given(plan))
            if plan.start_at and (new or state.game == protocol.FIRST_GAME):
                start_at = max(plan.start_at, 1 + plan.bots)
        if state.is_host(self._me) and not state.started:
            self._phases.enter(phases.HostingLobby(now, host=lobby.Host(self.context, start_at)))
        else:
            self._phases.enter(phases.InLobby(now))
        for action in () if state.started or state.redeal else early:
            try:
                self._dispatch.take(action)
            except Failure as failure:
                self._display.show(Declined(str(failure)))

    def _begin_game(self, *, put_out: bool = False) -> RoomGame:
        game = RoomGame(self.context, self._session.options, self.duties.seasons, watch=put_out)
        leaving = isinstance(self._phases.now, phases.Finishing)
        self._phases.enter(phase := phases.Finishing(game) if leaving else phases.InGame(game))
        if game.seat is None and self._seating.role == "seated" and not game.channel.erased:
            self._seating.require_dealt_in(put_out=put_out)
        self.duties.report(phase)  # Catching up can take long, and the others must hear of us.
        if put_out:
            self._display.notice(
                phrase("The table has gone on without you. You are in the next game.")
            )
        game.result_shown.then(lambda _outcome: self._review_soon())
        game.start()
        self._review_soon()
        return game

    def _finish_game(self, game: RoomGame) -> None:
        """A program leaves when it has played one game, or watched one if that is all it does."""
        waiting = game.seat is None and self._seating.wants_seat and not game.channel.erased
        stays = self.context.attended or waiting or game.channel.redealt
        if stays and not isinstance(self._phases.now, phases.Finishing):
            self._phases.enter(phases.AfterGame(game, self._tasks.now()))
        else:
            self._phases.enter(phases.Farewell(game, self._tasks.now()))

    def _is_passed_over(self) -> bool:
        """Whether this game, which the room has moved on from, has no end to show this player."""
        state, game = self._state, self.game
        involved = game or (self._seating.placed and self._me in state.chairs)
        cut_short = game and game.channel.ends_with_its_lobby and not game.channel.ended
        unplayable = state.pruned or self.duties.has_reopened(state.game)
        return bool(
            state.ended_by_host or cut_short or unplayable or not (state.started and involved)
        )

    def _move_on(self, next_game: GameKey) -> None:
        state, phase = self._state, self._phases.now
        carried = None if state.started else CarriedOver.of_lobby(state)
        if game := self.game:
            carried = game.carried_over()
            if carried.ends_deal or (state.ended_by_host and carried.redeal):
                self._display.notice(phrase("The host has ended the deal."))
            if state.ended_by_host:
                carried = replace(carried, ends_deal=True)
            game.close()
        if isinstance(phase, phases.InLobby) and phase.ready:
            self._dispatch.early.append(actions.Ready())
        self.duties.asked_for = None
        self._phases.enter(phases.Loading(state, carried))
        if isinstance(phase, phases.Finishing):
            self._depart(Reason.QUIT, None)
        else:
            self._connection.follow(next_game)

    def _load(self, game: GameKey) -> None:
        """Follow a game that this machine has not reached by way of the one before."""
        self._drop_game()
        if isinstance(self._phases.now, phases.Loading):
            self._connection.follow(game)

    def _drop_game(self) -> None:
        if self.game:
            self.game.close()
        if isinstance(self._phases.now, phases.Finishing | phases.Farewell):
            self._depart(Reason.QUIT, None)
        elif not isinstance(self._phases.now, phases.Loading):
            self._phases.enter(phases.Loading())

    async def _pass_deleted_game(self) -> None:
        """The room has gone on while this player was away, or has itself been deleted."""
        missing, room = self._state.game, self._member.saved.id
        self._drop_game()
        games = protocol.game_keys(
            await self._connection.get(protocol.games_path(room), shallow=True)
        )
        if not games:
            await self._member.forget_room(room)
            gone = phrase("The room has been deleted, or has a new link. Ask its host.")
            self._depart(Reason.ROOM_GONE, Failure(gone))
        elif not (later := [game for game in games if not protocol.is_before(game, missing)]):
            raise rolled_back()
        elif self._state.game == missing:
            self._connection.follow(later[0])

    async def _close(self, how: actions.DeleteRoom | actions.NewLink) -> None:
        closer, game = Closer(self.context), self._state.game
        relink = isinstance(how, actions.NewLink)
        self._phases.enter(phases.Closing())
        if relink and (first := await closer.relink(self.duties.seasons.number)):
            self._display.notice(phrase("The room has a new link. Send it to your friends."))
            self._load(first)
        elif not relink and await closer.delete():
            self._depart(Reason.ROOM_GONE, None)
        else:
            self._display.show(Declined(str(not_now())))
            self._load(game)

    def _is_deserted(self) -> bool:
        """A room closes for the night when whoever serves it has left.

        Anywhere else a person may stay on alone. A program goes when nobody is left to host it.
        """
        state, at_the_door = self._state, isinstance(self._phases.now, phases.AtTheDoor)
        if server := self._member.facts.server_uid:
            has_come_back = state.next_game and (at_the_door or self.duties.catching_up)
            return self._presence.status(server) == "left" and not has_come_back
        if state.next_game or at_the_door or self.context.attended:
            return False
        if state.started:
            return not self._presence.staying()
        return (self.duties.succession.hostless_for() or 0) > HOSTLESS_SECONDS

    def _server_may_be_restarting(self) -> bool:
        phase, now = self._phases.now, self._tasks.now()
        just_come = isinstance(phase, phases.AtTheDoor) and now < phase.since + RESTART_SECONDS
        return just_come and self._is_deserted()

    # Going

    def _leave(self, *, with_bot: bool) -> None:
        match self._phases.now:
            case phases.Finishing() | phases.Farewell():
                self._depart(Reason.QUIT, None)
            case phases.AfterGame(game, since):
                self._phases.enter(phases.Farewell(game, since))
            case phases.InGame(game) if game.seat is not None and (with_bot or game.channel.ended):
                self._phases.enter(phases.Finishing(game))
                if not game.channel.ended:
                    self._display.progress(phrase("A bot is finishing the game for you..."))
                    game.hand_over()
            case _:
                self._depart(Reason.QUIT, None)
        self._review_soon()

    def _go_when_free(self, farewell: phases.Farewell) -> None:
        """A host stays for the others to read the end, and to learn whether they are staying."""
        game, waited = farewell.game, self._tasks.now() - farewell.since
        limit = SETTLE_SECONDS if self._state.host == self._me else 0
        if serving := bool(self._member.server):
            limit = self._connection.timeouts.farewell
        if not game.is_reported and self._connection.up and waited < SETTLE_SECONDS:
            pass
        elif waited < limit and self._presence.behind(even_if_away=serving):
            if waited > TICK:
                self._display.progress(phrase("Waiting for the others to see the end..."))
        elif game.channel.ledger.void and not (game.channel.redealt or self.context.attended):
            self._depart(Reason.QUIT, Failure(game.notices.why_void()))
        else:
            self._depart(Reason.QUIT, None)
