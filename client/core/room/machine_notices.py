"""Telling a front end what a game's machines are doing, as opposed to its players."""

from client.core.room.channel import RoomChannel
from client.core.room.context import Context, Part
from client.core.room.stand_ins import StandIns
from client.core.updates import CarriedOn, Statuses, TableWords
from client.i18n import Phrase, phrase, sentences
from client.present.fingerprint import spoken
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.refusals import explain
from engine.refusal import Refusal
from models.player import Seat


class MachineNotices(Part):
    def __init__(
        self, context: Context, channel: RoomChannel, stand_ins: StandIns, look: Look
    ) -> None:
        super().__init__(context)
        self._look = look
        self._channel, self._ledger, self._stand_ins = channel, channel.ledger, stand_ins
        self._names = [player.name for player in channel.engine.players]
        self.begun = channel.begun
        """With each seat under the name that the front end now has for it."""
        self._runners = list(self._ledger.machines.of)
        self._junk_told = 0

    def refresh(self) -> None:
        self._tell_words()
        self._tell_junk()
        self._tell_handovers()
        self._tell_losses()
        self._display.progress(self._slow_work())

    def tell_statuses(self) -> None:
        machines, uids, seats = self._ledger.machines, self._channel.uids, []
        for seat, machine in enumerate(machines.of):
            status = self._presence.status(uids[machine])
            if seat != machine and status in ("here", "bot"):  # `bot` is said of people only.
                status = "bot" if seat in self._ledger.losses else "here"
            seats.append(status)
        browsers = tuple(each for each in machines.present if uids[each] in self._presence.browsers)
        self._display.show_if_new(Statuses(tuple(seats), browsers))

    def why_void(self) -> str:
        void = self._ledger.void
        assert void
        if void.seat is not None and not self._channel.redealt:
            return phrase(
                "The deal is void, because of the entry in {name}'s place. {reason}",
                name=self._names[void.seat],
                reason=self._explain(void.cause),
            )
        machine = None if void.seat is None else self._ledger.machines.of[void.seat]
        reason = self._explain(void.cause) if machine is None else self._why_out(machine)
        return phrase("The deal is void. {reason}", reason=reason)

    def _slow_work(self) -> str:
        """Other chores take a few milliseconds, and are not worth speaking of."""
        ledger = self._ledger
        if ledger.ended or not ledger.chore:
            return ""
        if ledger.repairing:
            return phrase("Dealing the lost cards anew...")
        return "" if ledger.engine.moves else phrase("Shuffling and dealing...")

    def _tell_words(self) -> None:
        fingerprint = self._ledger.fingerprint
        if not fingerprint:
            self._display.show_if_new(TableWords(self._channel.begun.fingerprint))
        elif fingerprint.value:
            self._display.show_if_new(TableWords(spoken(fingerprint.value)))

    def _tell_junk(self) -> None:
        for junk in self._ledger.junk[self._junk_told :]:
            name, reason = self._names[junk.machine], self._explain(junk.cause)
            text = phrase(
                "The entry in {name}'s place does not count. {reason}", name=name, reason=reason
            )
            self._display.notice(text)
        self._junk_told = len(self._ledger.junk)

    def _tell_handovers(self) -> None:
        for seat in self._stand_ins.handed_over():
            if seat not in self.begun.stand_ins:
                bot = self._stand_ins.names[seat]
                text = phrase(
                    "{name} has quit, and the bot {bot} is finishing the game in that seat.",
                    name=self._names[seat],
                    bot=bot,
                )
                self._carry_on(CarriedOn(text, {seat: seat}, {seat: bot}))

    def _carry_on(self, carried: CarriedOn) -> None:
        self.begun = self.begun.after(carried)
        self._display.show(carried)

    def _tell_losses(self) -> None:
        before, now = self._runners, list(self._ledger.machines.of)
        self._runners = now
        for machine in sorted(set(before) - set(now)):
            runner, bot = now[machine], self._stand_ins.names[machine]
            name = self._names[runner]
            goes_on = phrase(
                "The deal goes on, with the bot {bot} in that seat on {name}'s machine.",
                name=name,
                bot=bot,
            )
            text = sentences(self._why_out(machine), goes_on)
            if now.count(runner) == len(now) - 1 and self._channel.seat not in (runner, None):
                warning = phrase(
                    "Warning: {name} runs every other seat, and could work out your hand.",
                    name=name,
                )
                text = sentences(text, warning)
            moved = {seat: now[seat] for seat, was in enumerate(before) if was == machine}
            self._carry_on(CarriedOn(text, moved, {machine: bot}))

    def _why_out(self, machine: Seat) -> str:
        name, cause = self._names[machine], self._ledger.losses[machine].cause
        if cause.code == "given_up":
            return phrase("The table has stopped waiting for {name}.", name=name)
        return phrase(
            "{name} is out of this game. {reason}", name=name, reason=self._explain(cause)
        )

    def _explain(self, cause: Refusal) -> str:
        presenter = find_presenter(self._channel.engine.game.name)
        return Phrase(lambda: explain(cause, presenter, self._names, self._look))
