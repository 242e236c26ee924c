"""One game of a room, from its deal to its result, as this machine plays or watches it."""

from dataclasses import replace
from random import Random
from secrets import randbits

from client.core.game import CheatGame
from client.core.plans import FrontEndOptions
from client.core.room import first_protocol, results
from client.core.room.absences import Absences
from client.core.room.channel import rolled_back
from client.core.room.connection import allowed
from client.core.room.context import Context, Display, Part
from client.core.room.machine_notices import MachineNotices
from client.core.room.opening import CarriedOver
from client.core.room.protocol import Match
from client.core.room.seasons import Seasons
from client.core.room.stand_ins import StandIns
from client.core.tasks import Pending
from client.core.tree import Path
from client.core.updates import Over
from client.i18n import Phrase

BLUFF_SECONDS = 4.0
"""How long a result waits, at most, for the machines that are here to prove what they laid."""


class RoomGame(Part):
    def __init__(
        self, context: Context, options: FrontEndOptions, seasons: Seasons, *, watch: bool
    ) -> None:
        # Its timers end with it, and it shows its own news even if the last game's was the same.
        own = replace(context, tasks=context.tasks.branch(), display=Display(context.display.show))
        super().__init__(own)
        kind = first_protocol.channel_kind(self._state, self._member.saved)
        self.channel = channel = kind(own, watch=watch)
        self.seat = channel.seat
        self.result_shown = Pending[None]()
        self.result_given: Pending[None] | None = None
        self._seasons, self._room_tasks = seasons, context.tasks
        rng, show = Random(randbits(64)), self._display.show
        self.play = CheatGame(channel, channel.begun, options, rng, own.tasks, show, self._end)
        self.absences, self._stand_ins = Absences(own, channel), StandIns(own, channel)
        self.notices = MachineNotices(own, channel, self._stand_ins, self.play.look)

    @property
    def put_out(self) -> bool:
        """Whether the deal is going on without this player."""
        return self.seat in self.channel.ledger.losses and not self.channel.ended

    @property
    def fouled(self) -> bool:
        """Whether this player was out for a foul."""
        return any(self.channel.uids[machine] == self._me for machine in self.channel.fouled)

    @property
    def played_by_bot(self) -> bool:
        return self.seat is not None and bool(self.play.options.autoplay)

    def start(self) -> None:
        """Whatever has happened already is told without pauses."""
        self._note_bot()
        self.play.start()
        self.play.catching_up = bool(self._state.children("steps"))
        self.channel.receive(())
        self.channel.work()
        self.play.catching_up = False
        self.receive([])

    def receive(self, paths: list[Path]) -> None:
        channel = self.channel
        if self._state.get("start") != channel.text:
            raise rolled_back()
        for path in () if self._state.pruned else paths:
            if path[:1] in ((), ("steps",)):
                channel.receive(path)
        channel.work()
        if not self.put_out:
            self.notices.refresh()
            self.play.rename([player.name for player in self.notices.begun.players])
            self.play.refresh()

    def hand_over(self) -> None:
        self.channel.bot_moves = True
        self.play.hand_over()
        self._note_bot()

    def _note_bot(self) -> None:
        if self.played_by_bot:
            self._tasks.spawn(self._member.bot_played(self.channel.start.game))

    def close(self) -> None:
        if self._state.next_game and not self.result_given:
            self._give_result()
        self._tasks.cancel()
        self._display.progress("")
        self.play.close()

    def watch_players(self) -> None:
        if not self.result_shown.done:
            self.notices.tell_statuses()
        self.absences.update(attended=self.context.attended and not self.play.options.autoplay)

    # The end

    def carried_over(self) -> CarriedOver:
        """What the next lobby is opened with. Before the game is over, that ends the deal."""
        channel, lead = self.channel, self._state.opening.lead
        fouled = tuple(channel.chairs[machine] for machine in channel.fouled)
        if not channel.ledger.void:
            return CarriedOver(lead + 1, fouled=fouled, ends_deal=not channel.ended)
        roster = channel.start.roster
        keys = tuple(who.key for chair, who in roster if not (who.bot or chair in fouled))
        match = Match(channel.begun.setup, tuple(sorted(channel.chairs)), keys)
        progress = channel.engine.state.progress()
        return CarriedOver(lead, match, progress, channel.redealt, fouled)

    def _result(self) -> str:
        """A win that a bot has made for someone who went is nobody's."""
        channel, outcome = self.channel, self.channel.engine.outcome
        seats = range(len(channel.chairs))
        blamed = {machine for machine, loss in channel.ledger.losses.items() if loss.blamed}
        winners = set(outcome.credited(len(seats)) if outcome else ()) - {
            *self._stand_ins.in_result()
        }
        counters = {"games": seats if outcome else blamed, "wins": winners, "abandoned": blamed}
        chairs = {name: [channel.chairs[seat] for seat in counters[name]] for name in counters}
        return results.written(channel.engine.game.name, chairs, void=bool(channel.ledger.void))

    def _give_result(self) -> None:
        """Also of a deal that was cut short, or another player could give a false one unopposed."""
        state, result, connection = self._state, self._result(), self._connection

        async def give() -> None:
            if (chair := state.chairs.get(self._me)) in self.channel.chairs:
                path = connection.path("results", str(chair), game=state.game)
                if not state.get("results", str(chair)):
                    await allowed(connection.put(path, result))
                if not state.get("counted"):
                    await self._seasons.count(result, state)

        self.result_given = self._room_tasks.spawn(give())

    @property
    def is_reported(self) -> bool:
        return bool(self.result_given and self.result_given.done)

    def _end(self) -> None:
        self._tasks.spawn(self._show_result())

    async def _show_result(self) -> None:
        channel, engine, member = self.channel, self.channel.engine, self._member
        await self._wait_for_bluffs()
        await member.deal_ended(engine.state.progress() if channel.ledger.void else ())
        if self.channel.redealt:
            self._display.notice(self.notices.why_void())
        else:
            id = f"{channel.id}-{'w' if self.seat is None else self.seat}"
            own_work = member.saved.bot_played != channel.start.game
            record, bots = channel.ledger.record(), self._stand_ins.in_result()
            record.players = [bots.get(seat, name) for seat, name in enumerate(record.players)]
            path = await self.play.keep(member.ports.storage, id, record, counts=own_work)
            self.play.rename(record.players)
            text = Phrase(self.play.verdict) if engine.outcome else self.notices.why_void()
            story, names = self.play.story(), tuple(record.players)
            view, digest = engine.view(self.seat), channel.ledger.digest()
            standings = self._seasons.standings_after(self._result())
            self._display.show(
                Over(engine.outcome, view, text, digest, path, standings, story, names)
            )
        self._give_result()
        self.result_shown.finish(None)

    async def _wait_for_bluffs(self) -> None:
        channel, until = self.channel, self._tasks.now() + BLUFF_SECONDS
        while self._tasks.now() < until and any(map(self._presence.is_here, channel.unshown)):
            await self._tasks.sleep(0.1)
