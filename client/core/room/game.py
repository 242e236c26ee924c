"""One game of a room, from its deal to its result, as this machine plays or watches it."""

from collections.abc import Callable
from random import Random
from secrets import randbits

from client.core.game import CheatGame
from client.core.plans import FrontEndOptions
from client.core.room.absences import Absences
from client.core.room.bulletin import Bulletin
from client.core.room.channel import RoomChannel, rolled_back
from client.core.room.connection import Connection
from client.core.room.membership import Membership
from client.core.room.opening import Legacy
from client.core.room.presence import Presence
from client.core.room.protocol import Match
from client.core.room.stand_ins import StandIns
from client.core.session import Show, standings_after
from client.core.tree import Path
from client.core.updates import (
    Notice,
    Over,
    Standing,
    Status,
)
from client.i18n import Phrase
from models.player import Seat

BLUFF_SECONDS = 4.0
"""How long a result waits, at most, for the machines that are here to prove what they laid."""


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
        *,
        watch: bool = False,
    ) -> None:
        self._member, self._connection, self._presence = member, connection, presence
        self._show, self._on_result = show, on_result
        self._tasks = tasks = member.tasks.branch()
        self.channel = channel = RoomChannel(member, connection, tasks, watch=watch)
        self.seat = channel.seat
        self.finished = False
        rng = Random(randbits(64))
        self.play = CheatGame(channel, channel.begun, options, rng, tasks, show, self._end)
        self.absences = Absences(channel, tasks, connection.timeouts)
        self._stand_ins = StandIns(channel, connection)
        self.bulletin = Bulletin(channel, self._stand_ins, show)

    @property
    def put_out(self) -> bool:
        """Whether the deal is going on without this player."""
        return self.seat in self.channel.ledger.losses and not self.channel.ended

    @property
    def fouled(self) -> bool:
        """Whether this player was out for a foul."""
        roster = self.channel.start.roster
        return any(roster[machine][1].uid == self._member.uid for machine in self.channel.fouled)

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
        if not self.put_out:
            self.bulletin.refresh()
            self.play.rename([player.name for player in self.bulletin.begun.players])
            self.play.refresh()

    def hand_over(self) -> None:
        self.channel.bot_moves = True
        self.play.hand_over()
        self._note_bot()

    def _note_bot(self) -> None:
        """This is saved, so that the game stays out of the statistics even after a rejoin."""
        if self.played_by_bot:
            self._tasks.spawn(self._member.update(bot_played=self.channel.start.game))

    def close(self) -> None:
        self._tasks.cancel()
        self.bulletin.progress("")
        self.play.close()

    # Players who have gone

    def watch_players(self) -> None:
        ledger, state = self.channel.ledger, self._connection.state
        uids = {m: self.channel.start.roster[m][1].uid for m in ledger.machines.present}
        statuses = {machine: self._presence.status(uid) for machine, uid in uids.items()}
        gone: dict[Seat, Status] = {}
        for machine, uid in uids.items():
            # One who is done while we still play has stopped at a fault that we were not shown.
            status = "left" if state.reports(uid) == "done" else statuses[machine]
            if status in ("away", "left") and machine != self.seat:
                gone[machine] = status
        if not self.finished:
            browsers = tuple(m for m, uid in uids.items() if uid in self._presence.browsers)
            self.bulletin.statuses(statuses, browsers)
        before, options = self.absences.missing, self.play.options
        self.absences.update(gone, attended=options.attended and not options.autoplay)
        if self.absences.missing != before:
            self._show(self.absences.missing)

    # The end

    def legacy(self) -> Legacy:
        """What the next lobby is opened with. Before the game is over, that ends the deal."""
        channel, lead = self.channel, self._connection.state.opening.lead
        fouled = tuple(channel.chairs[machine] for machine in channel.fouled)
        if not channel.ledger.void:
            return Legacy(self._standings(), lead + 1, fouled=fouled, ends_deal=not channel.ended)
        roster = channel.start.roster
        keys = tuple(who.key for chair, who in roster if not (who.bot or chair in fouled))
        match = Match(channel.begun.setup, tuple(sorted(channel.chairs)), keys)
        progress = channel.engine.state.progress()
        return Legacy(self._standings(), lead, match, progress, channel.redealt, fouled)

    def _standings(self) -> tuple[Standing, ...]:
        state, engine = self._connection.state, self.channel.engine
        # A change of name can land just before the start, which then has the old one.
        names = [
            state.occupants.get(chair, player).name
            for chair, player in zip(self.channel.chairs, engine.players, strict=True)
        ]
        winners = list(engine.outcome.credited(len(names))) if engine.outcome else []
        # A bot that has played for someone has a line of its own, and any win goes there.
        for seat, bot in self._stand_ins.in_result().items() if engine.outcome else ():
            winners = [len(names) if each == seat else each for each in winners]
            names.append(bot)
        blamed = [machine for machine, loss in self.channel.ledger.losses.items() if loss.blamed]
        return standings_after(state.standings, names, winners, blamed)

    def _end(self) -> None:
        self._tasks.spawn(self._show_result())

    async def _show_result(self) -> None:
        channel, engine, member = self.channel, self.channel.engine, self._member
        await self._wait_for_bluffs()
        await member.update(progress=engine.state.progress() if channel.ledger.void else ())
        if self.channel.redealt:
            self._show(Notice(self.bulletin.why_void()))
        else:
            id = f"{channel.id}-{'w' if self.seat is None else self.seat}"
            own_work = member.saved.bot_played != channel.start.game
            record, bots = channel.ledger.record(), self._stand_ins.in_result()
            record.players = [bots.get(seat, name) for seat, name in enumerate(record.players)]
            path = await self.play.keep(member.ports.storage, id, record, counts=own_work)
            self.play.rename(record.players)
            text = Phrase(self.play.verdict) if engine.outcome else self.bulletin.why_void()
            story, names = self.play.story(), tuple(record.players)
            view, digest = engine.view(self.seat), channel.ledger.digest()
            standings = self._standings()
            self._show(Over(engine.outcome, view, text, digest, path, standings, story, names))
        self.finished = True
        self._on_result()

    async def _wait_for_bluffs(self) -> None:
        roster, until = self.channel.start.roster, self._tasks.now() + BLUFF_SECONDS
        while self._tasks.now() < until and any(
            self._presence.is_here(roster[machine][1].uid) for machine in self.channel.unshown
        ):
            await self._tasks.sleep(0.1)
