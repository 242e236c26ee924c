"""One game of a room, from its deal to its result, as this machine plays or watches it."""

from collections.abc import Callable
from random import Random
from secrets import randbits

from client.core.game import CheatGame
from client.core.plans import FrontEndOptions
from client.core.room.channel import RoomChannel, rolled_back
from client.core.room.connection import Connection
from client.core.room.membership import Membership
from client.core.room.presence import Countdown, Presence
from client.core.room.protocol import Match
from client.core.room.succession import Legacy
from client.core.session import Show, standings_after
from client.core.tree import Path
from client.core.updates import Missing, Notice, Over, Progress, Standing, Status, Statuses
from client.i18n import _
from client.present.refusals import explain
from engine.steps import Chore
from models.player import Seat


class RoomGame:
    """`on_result` is called once the player has been shown how the game ended."""

    def __init__(
        self,
        member: Membership,
        connection: Connection,
        presence: Presence,
        options: FrontEndOptions,
        show: Show,
        on_result: Callable[[], None],
    ) -> None:
        self._member, self._connection, self._presence = member, connection, presence
        self._show, self._on_result = show, on_result
        self._tasks = tasks = member.tasks.branch()
        self.channel = channel = RoomChannel(member, connection, tasks)
        self.seat = channel.seat
        self.finished = False
        rng = Random(randbits(64))
        self.play = CheatGame(channel, channel.begun, options, rng, tasks, show, self._end)
        self._countdown = Countdown(tasks, connection.timeouts.grace)
        self._statuses = Statuses(())
        self._dealing = False

    @property
    def played_by_bot(self) -> bool:
        return self.seat is not None and bool(self.play.options.autoplay)

    def start(self) -> None:
        """Whatever has happened already is told without pauses."""
        self._note_bot()
        self.play.start()
        self.play.catching_up = bool(self._connection.state.children("steps"))
        self.channel.receive(())
        self.channel.work()
        self.play.catching_up = False
        self.receive([])

    def receive(self, paths: list[Path]) -> None:
        channel = self.channel
        if self._connection.state.get("start") != channel.text:
            raise rolled_back()
        for path in paths:
            if path[:1] in ((), ("steps",)):
                channel.receive(path)
        channel.work()
        # Only the first deal is slow enough to speak of: later chores take a few milliseconds.
        chore = isinstance(channel.engine.step, Chore) and not channel.ended
        self._show_dealing(chore and not channel.engine.moves)
        self.play.refresh()

    def hand_over(self) -> None:
        self.play.hand_over()
        self._note_bot()

    def _note_bot(self) -> None:
        """This is saved, so that the game stays out of the statistics even after a rejoin."""
        if self.played_by_bot:
            self._tasks.spawn(self._member.update(bot_played=self.channel.start.game))

    def close(self) -> None:
        self._tasks.cancel()
        self._show_dealing(False)
        self.play.close()

    def _show_dealing(self, dealing: bool) -> None:
        if dealing != self._dealing:
            self._dealing = dealing
            self._show(Progress(_("Shuffling and dealing...") if dealing else ""))

    # Players who have gone

    def watch_players(self) -> None:
        channel, state = self.channel, self._connection.state
        machine_of = channel.ledger.machines.of
        uids = [channel.start.roster[machine][1].uid for machine in machine_of]
        statuses = [self._presence.status(uid) for uid in uids]
        gone: dict[Seat, Status] = {}
        for seat in () if channel.ended else channel.engine.awaited:
            # One who is done while we still play has stopped at a fault that we were not shown.
            status = "left" if state.reports(uids[seat]) == "done" else statuses[seat]
            if status in ("away", "left") and machine_of[seat] != self.seat:
                gone[machine_of[seat]] = status
        for seat, machine in enumerate(machine_of):
            if seat != machine and statuses[seat] == "bot":  # That is said of people only.
                statuses[seat] = "here"
        if self._statuses.seats != tuple(statuses) and not self.finished:
            self._statuses = Statuses(tuple(statuses))
            self._show(self._statuses)
        before = self._countdown.missing
        self._countdown.update(gone)
        if self._countdown.missing != before:
            self._show(self._countdown.missing)
        options = self.play.options
        if (
            self._countdown.expired
            and self.may_give_up
            and (options.autoplay or not options.attended)
        ):
            self.give_up()

    @property
    def missing(self) -> Missing:
        return self._countdown.missing

    def wait_on(self) -> None:
        self._countdown.extend()

    @property
    def may_give_up(self) -> bool:
        return bool(self._countdown.offered) and self.seat is not None

    def give_up(self) -> None:
        self.channel.give_up_on(self._countdown.offered[0])

    # The end

    @property
    def given_up(self) -> bool:
        void = self.channel.ledger.void
        return bool(void and void.cause.code == "given_up")

    def legacy(self) -> Legacy:
        """What the next lobby is opened with. Before the game is over, that ends the deal."""
        channel, lead = self.channel, self._connection.state.opening.lead
        if not channel.ledger.void:
            return Legacy(self._standings(), lead + 1, ends_deal=not channel.ended)
        match = Match(channel.begun.setup, tuple(sorted(channel.chairs)))
        progress = channel.engine.state.progress()
        return Legacy(self._standings(), lead, match, progress, redeal=self.given_up)

    def cause(self) -> str:
        """Why the deal is void."""
        void, names = self.channel.ledger.void, [p.name for p in self.channel.engine.players]
        assert void
        reason = explain(void.cause, self.play.presenter, names)
        if void.seat is None:
            return _("The deal is void. {reason}").format(reason=reason)
        if self.given_up:
            line = _("The deal is void, because {name} has gone. {reason}")
        else:
            line = _("The deal is void, because of the entry in {name}'s place. {reason}")
        return line.format(name=names[next(iter(self._blamed()), void.seat)], reason=reason)

    def _blamed(self) -> tuple[Seat, ...]:
        ledger = self.channel.ledger
        void = ledger.void
        # The database alone can spoil an entry or the log, so those are held against nobody.
        if void and void.seat is not None and not void.cause.code.startswith(("log_", "entry_")):
            return (ledger.machines.of[void.seat],)
        return ()

    def _standings(self) -> tuple[Standing, ...]:
        state, engine = self._connection.state, self.channel.engine
        # A change of name can land just before the start, which then has the old one.
        names = [
            state.occupants.get(chair, player).name
            for chair, player in zip(self.channel.chairs, engine.players, strict=True)
        ]
        winners = engine.outcome.winners if engine.outcome else ()
        return standings_after(state.standings, names, winners, self._blamed())

    def _end(self) -> None:
        self._tasks.spawn(self._show_result())

    async def _show_result(self) -> None:
        channel, engine, member = self.channel, self.channel.engine, self._member
        if self.given_up:
            self._show(Notice(self.cause()))
        else:
            id = f"{channel.id}-{'w' if self.seat is None else self.seat}"
            own_work = member.saved.bot_played != channel.start.game
            record = channel.ledger.record()
            path = await self.play.keep(member.ports.storage, id, record, counts=own_work)
            text = self.play.verdict() if engine.outcome else self.cause()
            view, digest = engine.view(self.seat), channel.ledger.digest()
            self._show(Over(engine.outcome, view, text, digest, path, self._standings()))
        self.finished = True
        self._on_result()
