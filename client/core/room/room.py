"""An evening in a room, as one state machine. Only this file changes the phase.

    FINDING -> LOADING -> AT_THE_DOOR -> LOBBY -> PLAYING or WATCHING -> RESULT
                  ^                        |              |                |
                  +------------------------+--------------+----------------+
                                  when a game names its `next`

Any phase can lead to LEAVING. CLOSED is a room that has gone while its last result is on show.

The inputs are the player's actions, changes in the database, finished writes and a tick. After each
of them, `_review` moves to the phase that the database now calls for, and does that phase's duties.
A duty starts at most one write, and is worked out again when the write has come back. So nothing
here depends on having seen how things came to be, and a rejoin is like any other review.
"""

from dataclasses import replace
from enum import Enum, auto
from functools import partial

from client.core import actions
from client.core.actions import Action
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Hosting, Joining, good_name
from client.core.ports import Ports
from client.core.room import departure, flags, hosting, lobby, protocol
from client.core.room.channel import rolled_back
from client.core.room.chat import Chat
from client.core.room.connection import Connection, Step
from client.core.room.departure import Departure
from client.core.room.game import RoomGame
from client.core.room.joining import Search
from client.core.room.listing import Listing
from client.core.room.membership import Membership
from client.core.room.news import News
from client.core.room.opening import Legacy, corrections
from client.core.room.presence import Presence
from client.core.room.seating import NoPlace, Seating
from client.core.room.state import RoomState
from client.core.room.succession import SETTLE_SECONDS, Succession
from client.core.session import Session, Show, not_now
from client.core.stored import GameKey
from client.core.tasks import Pending, Tasks
from client.core.tree import Path
from client.core.updates import Closed, Declined, Lobby, NameWanted
from client.errors import Failure
from client.i18n import _, phrase

TICK = 0.5
HOSTLESS_SECONDS = 7.0
"""How long a program stays in a lobby whose host has left, in case a person takes it over."""
HOST_ACTIONS = (actions.Configure, actions.AddBot, actions.Remove, actions.Start)
LOBBY_ACTIONS = (*HOST_ACTIONS, actions.Rematch, actions.Ready, actions.Rename, actions.EndDeal)


class Phase(Enum):
    FINDING = auto()
    LOADING = auto()
    """Waiting for the database to send a game."""
    AT_THE_DOOR = auto()
    """The player can see the room, and has yet to get a place in it."""
    LOBBY = auto()
    PLAYING = auto()
    WATCHING = auto()
    """A game is on, and the player is not in it. They may be waiting for the next."""
    RESULT = auto()
    """The game is over, and the next lobby has yet to be opened."""
    CLOSED = auto()
    LEAVING = auto()


INSIDE = (Phase.AT_THE_DOOR, Phase.LOBBY, Phase.PLAYING, Phase.WATCHING, Phase.RESULT)


class Room(Session):
    # These exist from LOADING on.
    _connection: Connection
    _presence: Presence
    _seating: Seating
    _succession: Succession
    _listing: Listing
    _chat: Chat

    def __init__(
        self, plan: Hosting | Joining, options: FrontEndOptions, ports: Ports, show: Show
    ) -> None:
        super().__init__(options, ports, show)
        self._plan = plan
        self._member = Membership(ports, self.tasks)
        self._news = News(show)
        self._game: RoomGame | None = None
        self._host: lobby.Host | None = None
        self._name: Pending[str] | None = None
        self._early: list[Action] = []
        """Actions that are meant for a lobby which has not been reached yet."""
        self._wish: Step | None = None
        """A write that the player has asked for in this game, and that has yet to be started."""
        self._before: tuple[RoomState, Legacy | None] | None = None
        """The game that the room has moved on from, and what it left if this machine can tell."""
        self._going = False
        """The player leaves as soon as this game lets them."""
        self._flags_due = False
        """The host's flags have yet to be applied, in the first lobby that is reached."""
        self._ready = self._writing = self._seen_a_result = False
        self._hurry = Pending[None]()
        self._enter(Phase.FINDING)

    @property
    def game(self) -> CheatGame | None:
        return self._game.play if self._game and self.phase in INSIDE else None

    @property
    def _state(self) -> RoomState:
        return self._connection.state

    @property
    def _waited(self) -> float:
        """Seconds in this phase."""
        return self.tasks.now() - self._entered_at

    def _enter(self, phase: Phase) -> None:
        self.phase, self._entered_at = phase, self.tasks.now()

    # Getting in

    def open(self) -> None:
        self.tasks.spawn(self._find())

    async def _find(self) -> None:
        plan, member, attended = self._plan, self._member, self.options.attended
        if isinstance(plan, Hosting):
            self._news.progress(phrase("Opening the room..."))
            self._flags_due = await hosting.host(plan, member, self._ask_name, self.options)
        else:
            self._news.progress(phrase("Looking for the room..."))
            down = phrase("The room cannot be reached. Waiting for it to come back...")
            await Search(plan, member, self.options).run(partial(self._news.progress, down))
        member.page = await self.ports.network.page(member.store.address)
        self._connection = connection = Connection(
            member.store,
            member.saved.id,
            self.ports.scheduler,
            self.tasks,
            self._changed,
            self._linked,
            browser=self.options.browser,
        )
        self._presence = presence = Presence(member.uid, self.tasks, connection.timeouts)
        self._seating = Seating(plan, member, connection, presence, self.show, attended=attended)
        self._succession = Succession(member, connection, presence)
        self._listing, self._chat = Listing(member, connection), Chat(connection, member.uid)
        game = member.saved.game or protocol.FIRST_GAME
        if before := protocol.game_before(game):
            earlier_chat = partial(member.store.get, connection.path("chat", game=before))
            self._news.chat(self._chat, await member.insist(earlier_chat), live=False)
            # Only the room's first host can be believed about where the room lives.
            opened = partial(member.store.get, connection.path("open", game=protocol.FIRST_GAME))
            first = RoomState(protocol.FIRST_GAME, {"open": await member.insist(opened)})
            self._before = first, None
        for notice in member.notices:
            self._news.notice(notice)
        member.waits_for_space = True
        self._follow(game)
        self._tick()

    async def _ask_name(self) -> str:
        if self._plan.name_from != "login" or not self.options.attended:
            return self._plan.name
        self._name = Pending[str]()
        self.show(NameWanted(self._plan.name))
        return await self._name

    # Inputs

    def act(self, action: Action) -> None:
        phase = self.phase
        if isinstance(action, actions.Leave):
            self._leave(with_bot=action.bot)
        elif phase == Phase.FINDING and isinstance(action, actions.Rename) and self._name:
            self._name.finish(good_name(action.name))
        elif phase in INSIDE or phase == Phase.LOADING:
            self._act(action)
            self.tasks.guarded(self._review)()
        else:
            raise _closed() if phase == Phase.CLOSED else not_now()

    def _act(self, action: Action) -> None:
        game, host, in_lobby = self._game, self._host, self.phase == Phase.LOBBY
        between = self.phase in (Phase.RESULT, Phase.LOADING) and not self._seating.asking
        match action:
            case actions.Say(text):
                self._chat.say(text)
            case actions.React(reaction):
                self._chat.react(reaction, self.tasks.now())
            case actions.ChooseAddress(address):
                self._member.choose_address(address)
            case actions.Sit():
                self._seating.sit()
            case actions.Rematch() if between and self._state.host != self._member.uid:
                self._early.append(actions.Ready())  # They may be the host of the next lobby.
            case _ if between and isinstance(action, LOBBY_ACTIONS):
                self._early.append(action)
            case actions.Rename(name):
                self._seating.rename(name)
            case actions.CarryOn() | actions.Redeal() if game and game.absences.may_choose:
                game.absences.choose(redeal=isinstance(action, actions.Redeal))
            case actions.WaitOn() if game and game.absences.missing.seats:
                game.absences.wait_on()
            case actions.EndDeal() if game and game.channel.begun.hosting and not game.fouled:
                self._wish = lambda: self._succession.open_next(game.legacy())
            case actions.EndDeal() if in_lobby:
                self._news.forget_lobby()
            case actions.EndDeal():
                raise Failure(_("Only the host can end a deal."))
            case actions.TakeOver() if in_lobby and self._lobby().may_take_over:
                self._wish = self._take_over
            case actions.Rematch() if host:
                host.ask(actions.Start())
            case actions.Rematch() | actions.Ready() if in_lobby and self._seating.role == "seated":
                self._ready = not host
            case _ if host and isinstance(action, (*HOST_ACTIONS, actions.WaitOn)):
                host.ask(action)
            case _ if isinstance(action, HOST_ACTIONS):
                raise Failure(_("Only the host can do that, and only in the lobby."))
            case _:
                raise not_now()

    def _changed(self, paths: list[Path]) -> None:
        if self.phase == Phase.LOADING:
            self._arrive()
        if any(path[:1] in ((), ("chat",)) for path in paths):
            self._news.chat(self._chat, self._state.get("chat"), live=() not in paths)
        if self._game:
            self._game.receive(paths)
        self._review()

    def _linked(self) -> None:
        connection, serving = self._connection, bool(self._member.server)
        self._presence.forgive()
        self._news.link(connection, serving=serving)
        lost = not (connection.up or connection.full_disk or serving)
        if lost and self._state.on_a_players_machine and not self._plan.database:
            self.tasks.spawn(self._listing.follow_move(self._news.notice))

    def _tick(self) -> None:
        self.tasks.later(TICK, self._tick)
        member, connection = self._member, self._connection
        lost_for = self.tasks.now() - (connection.lost_at or self.tasks.now())
        if lost_for > connection.timeouts.outage and not self.options.attended:
            if connection.full_disk:
                raise Failure(_("The disk has been full for too long. Join again to resume."))
            raise Failure(_("The room has been out of reach for too long. Join again to resume."))
        if member.store.identity != member.saved.identity:
            self.tasks.spawn(member.update(identity=member.store.identity))
        connection.check_space(seat_unsaved=bool(member.unsaved))
        connection.check_echo()
        self._review()

    # From phase to phase

    def _review(self) -> None:
        if self.phase in INSIDE:
            self._presence.look(self._state)
            self._advance()
        if self.phase in INSIDE:
            self._do_duties()

    def _advance(self) -> None:
        state, game = self._state, self._game
        self._seating.look()
        if game and game.put_out:
            game.close()
            game = self._begin_game(put_out=True)
        if game and game.finished and self.phase != Phase.RESULT:
            self._finish_game(game)
        if game and self.phase == Phase.RESULT and self._going:
            self._go_when_free(game)
        elif game and game.channel.ended and not game.finished:
            pass  # The player is still being shown how it ended.
        elif self._is_deserted():
            self._close()
        elif state.next_game and (self.phase == Phase.RESULT or self._is_passed_over()):
            self._move_on(state.next_game)
        elif self._seating.placed and not game:
            if self.phase == Phase.AT_THE_DOOR:
                self._come_in()
            # One who comes for the next game is spared a replay of the last.
            too_late = state.seen_to_end and self._seating.role == "waiting"
            if state.started and not too_late:
                self._begin_game()

    def _follow(self, game: GameKey) -> None:
        self._enter(Phase.LOADING)
        self._connection.follow(game)

    def _arrive(self) -> None:
        state, member = self._state, self._member
        heading = member.journal and member.journal.heading
        if heading and heading.game >= state.game and not state.started:
            raise rolled_back()
        if not state.children():
            raise Failure(_("The room no longer exists."))
        if state.old and not member.allows_old_protocol(state.game):
            protocol.require_protocol(protocol.OLD_PROTOCOL)
        if self._before:
            self._check_opening(*self._before)
        self._enter(Phase.AT_THE_DOOR)
        self._news.progress("")
        # A rejoin has to begin a game earlier if it is to correct the same fields again.
        self.tasks.spawn(member.reach(state.game, rejoin_here=not state.corrected))

    def _check_opening(self, before: RoomState, legacy: Legacy | None) -> None:
        state, member = self._state, self._member
        fouled = legacy and before.chairs.get(before.host) in legacy.fouled
        if fouled and state.host == before.host and member.uid in state.chairs:
            raise NoPlace(_("The host was caught in a foul, and will not give up the room."))
        state.corrected = corrections(state, before, legacy, member.uid, member.key)
        if "standings" in state.corrected:
            self._news.notice(phrase("The host's score is not the one that this machine counted."))

    def _come_in(self) -> None:
        state, member, plan = self._state, self._member, self._plan
        self._enter(Phase.LOBBY)
        self._news.come_in(self._lobby())
        early, self._early = self._early, []
        start_at = state.opening.start_at
        if isinstance(plan, Hosting) and not state.started:
            if self._flags_due:
                early[:0] = flags.amendments(plan, state, member.saved.name)
            if plan.start_at and (self._flags_due or state.game == protocol.FIRST_GAME):
                start_at = max(plan.start_at, 1 + plan.bots)
            self._flags_due = False
        if lobby.is_host(state, member.uid) and not state.started:
            self._ready = False
            self._host = lobby.Host(
                member, self._connection, self._presence, self.show, start_at, self.options.attended
            )
        for action in () if state.started or state.redeal else early:
            try:
                self._act(action)
            except Failure as failure:
                self.show(Declined(str(failure)))

    def _begin_game(self, *, put_out: bool = False) -> RoomGame:
        self._host, self._ready = None, False
        self._game = game = RoomGame(
            self._member,
            self._connection,
            self._presence,
            self.options,
            self.show,
            self._review_soon,
            watch=put_out,
        )
        if game.seat is None and self._seating.role == "seated" and not game.channel.erased:
            self._seating.require_dealt_in(put_out=put_out)
        self._enter(Phase.WATCHING if game.seat is None else Phase.PLAYING)
        self._report()  # Catching up can take long, and the others must hear that we are back.
        if put_out:
            self._news.notice(
                phrase("The table has gone on without you. You are in the next game.")
            )
        game.start()
        self._review_soon()
        return game

    def _finish_game(self, game: RoomGame) -> None:
        """A program leaves when it has played one game, or watched one if that is all it does."""
        self._enter(Phase.RESULT)
        if not game.channel.redealt:
            self._seen_a_result = True
            waiting = game.seat is None and self._seating.wants_seat and not game.channel.erased
            self._going = self._going or not (self.options.attended or waiting)

    def _is_passed_over(self) -> bool:
        """Whether this game, which the room has moved on from, has no end to show this player."""
        state = self._state
        involved = self._game or (self._seating.placed and self._member.uid in state.chairs)
        # Whoever opens a lobby during a deal has ended that deal, whether or not they say so.
        cut_short = self._game and not (self._game.channel.ended or state.old)
        return bool(state.ended_by_host or cut_short or not (state.started and involved))

    def _move_on(self, game: GameKey) -> None:
        state = self._state
        legacy = None if state.started else Legacy.of_lobby(state)
        if self._game:
            legacy = self._game.legacy()
            if legacy.ends_deal or (state.ended_by_host and legacy.redeal):
                self._news.notice(phrase("The host has ended the deal."))
            if state.ended_by_host:
                legacy = replace(legacy, ends_deal=True)
            self._game.close()
        self._before = state, legacy
        self._game = self._host = self._wish = None
        if self._going:
            self._depart(None, for_good=True)
        else:
            self._follow(game)

    def _is_deserted(self) -> bool:
        """The room is over when the one who serves it has left, or nobody is left to host it."""
        state, status = self._state, self._presence.status
        if state.server:
            return status(state.server) == "left"
        if state.next_game or self.phase == Phase.AT_THE_DOOR:
            return False
        if state.started:
            return all(status(uid) == "left" for uid in state.chairs)
        hopeful = self.options.attended and (self._seating.wants_seat or bool(state.chairs))
        return (self._succession.hostless_for() or 0) > HOSTLESS_SECONDS and not hopeful

    def _close(self) -> None:
        if self.phase == Phase.PLAYING:  # The host can still come back and finish the deal.
            self._depart(_closed(), for_good=False)
        elif self.options.attended and self._seen_a_result:
            self.tasks.cancel()
            self._enter(Phase.CLOSED)
            departure.let_go(Departure(for_good=True), self._member, self._connection)
            self.show(Closed(phrase("The host has closed the room.")))
        else:
            self._depart(_closed(), for_good=True, tell=not self._state.server)

    # Duties

    def _do_duties(self) -> None:
        state = self._state
        self._report()
        self._chat.resend()
        if not self._connection.up:
            return
        if self.phase == Phase.LOBBY and not (state.redeal and self._waited < SETTLE_SECONDS):
            self._news.lobby(self._lobby())
            self._member.announce(state.setup.game)
        if self.phase != Phase.AT_THE_DOOR:
            self._news.people(state, self._presence, self._member.uid, self._seating.role)
        if self._game:
            self._game.watch_players()
        if not (self._writing or state.next_game) and (step := self._next_write()):
            self._writing = True
            self.tasks.spawn(self._write(step))

    def _report(self) -> None:
        report: protocol.Report = "ready" if self._ready else "here"
        if self._connection.full_disk == "own":  # The table can go on without any other machine.
            report = "full" if self._member.server else "away"
        elif self._game and self.phase == Phase.RESULT:
            report = "out" if self._game.fouled else "done"
        elif self._game and self._game.played_by_bot:
            report = "bot"
        path = self._state.heartbeat_path(self._member.uid) if self._seating.placed else None
        self._connection.report(path, report)

    def _next_write(self) -> Step | None:
        state, game, heirs = self._state, self._game, self._succession
        if wish := self._wish:
            self._wish = None
            return wish
        if step := self._seating.settle() or (self._host and self._host.work()):
            return step
        if game and self.phase == Phase.RESULT:
            legacy = game.legacy()
            due = not self._going and heirs.is_due_after_game(self._waited, legacy)
            return partial(heirs.open_next, legacy) if due else None
        # A program inherits a lobby only to finish a redeal. It has nobody to start a game.
        if (self.options.attended or state.redeal) and heirs.is_due_in_lobby():
            return partial(heirs.open_next, Legacy.of_lobby(state))
        # A deal under an earlier protocol stays listed as that, so that its players can rejoin.
        old_deal = game and game.channel.start.protocol != protocol.PROTOCOL
        return self._listing.upkeep(hosting=lobby.is_host(state, self._member.uid) and not old_deal)

    async def _write(self, step: Step) -> None:
        await step()
        self._writing = False
        self._review_soon()

    def _review_soon(self) -> None:
        self.tasks.later(0, self._review)

    async def _take_over(self) -> None:
        vacant = self._lobby().may_take_over
        if not (vacant and await self._succession.open_next(Legacy.of_lobby(self._state))):
            self.show(Declined(_("The room has a host again.")))

    def _lobby(self) -> Lobby:
        return lobby.describe(self._state, self._presence, self._member)

    # Going

    def _leave(self, *, with_bot: bool) -> None:
        game = self._game if self.phase in (Phase.PLAYING, Phase.RESULT) else None
        if self.phase in (Phase.LEAVING, Phase.CLOSED):
            self.stop(None)
        elif game and not self._going and (with_bot or game.channel.ended):
            self._going = True
            if not game.channel.ended:
                self._news.progress(phrase("A bot is finishing the game for you..."))
                game.hand_over()
            self._review_soon()
        else:
            self._depart(None, for_good=True)

    def _go_when_free(self, game: RoomGame) -> None:
        """A host stays for the others to read the end, and to learn whether they are staying."""
        serving, hosting = bool(self._member.server), self._state.host == self._member.uid
        limit = self._connection.timeouts.farewell if serving else SETTLE_SECONDS * hosting
        if self._waited < limit and self._presence.behind(even_if_away=serving):
            if self._waited > TICK:
                self._news.progress(phrase("Waiting for the others to see the end..."))
        else:
            spoilt = game.channel.ledger.void and not (
                game.channel.redealt or self.options.attended
            )
            self._depart(Failure(game.bulletin.why_void()) if spoilt else None, for_good=True)

    def stop(self, failure: Failure | None) -> None:
        if self.phase == Phase.LEAVING:
            self._hurry.finish(None)
        elif self.phase == Phase.CLOSED:
            self.ended.finish(failure)
        else:
            self._depart(failure, for_good=isinstance(failure, NoPlace))

    def _depart(self, failure: Failure | None, *, for_good: bool, tell: bool = True) -> None:
        connection = None if self.phase == Phase.FINDING else self._connection
        how = Departure()  # Giving up the search for a room gives up nothing in it.
        if connection and connection.state.game:
            how = Departure.judge(for_good, tell, self._member, self._presence, self._game)
        # The seat may have to stay, for its database or its chair, when its cards need not.
        if for_good and self.phase == Phase.RESULT and self._member.journal:
            self._member.journal.erase()
        self.tasks.cancel()
        self._member.waits_for_space = False
        self._enter(Phase.LEAVING)
        tasks = Tasks(self.ports.scheduler, self.ended.finish)
        gone = tasks.spawn(departure.depart(how, self._member, connection, tasks, self._hurry))
        gone.then(lambda _outcome: self.ended.finish(failure))


def _closed() -> Failure:
    return Failure(_("The host has closed the room."))
