"""The players whom a game is waiting for in vain, and what this machine does about them."""

from collections.abc import Mapping

from client.core.room.channel import RoomChannel
from client.core.room.connection import Timeouts
from client.core.tasks import Scheduler
from client.core.updates import Missing, Remedy, Status
from engine.losses import RollCall
from models.player import Seat


class Absences:
    """It gives up on a machine, or agrees to, only when its own countdown for it has run out."""

    def __init__(self, channel: RoomChannel, clock: Scheduler, timeouts: Timeouts) -> None:
        self.missing = Missing(())
        self._channel, self._ledger, self._clock = channel, channel.ledger, clock
        self._timeouts = timeouts
        self._deadlines: dict[Seat, float] = {}
        self._offered: set[Seat] = set()
        """The machines whose countdown has run out once. Waiting on does not take that back."""
        self._redeal: bool | None = None
        """The player's choice, once they have made one."""
        self._roll_call: RollCall | None = None
        self._called_at = 0.0

    @property
    def may_choose(self) -> bool:
        return bool(self._offered) and self._channel.seat is not None

    def wait_on(self) -> None:
        self._redeal = None
        self._deadlines = dict.fromkeys(self._deadlines, self._clock.now() + self._timeouts.grace)

    def choose(self, *, redeal: bool) -> None:
        self._redeal = redeal
        self._deadlines |= dict.fromkeys(self._offered, self._clock.now())

    def update(self, gone: Mapping[Seat, Status], *, attended: bool) -> None:
        """`gone` has each of the game's machines that is away or has left."""
        ledger, now = self._ledger, self._clock.now()
        self._follow_roll_call()
        awaited = {ledger.machines.of[seat] for seat in ledger.awaited}
        self._deadlines = {
            # There is no point in counting down for someone who has said goodbye.
            machine: self._deadlines.get(machine, now + self._timeouts.grace * (status != "left"))
            for machine, status in gone.items()
            if not ledger.ended and (machine in awaited or machine in self._deadlines)
        }
        expired = {machine for machine, deadline in self._deadlines.items() if deadline <= now}
        self._offered = (self._offered | expired) & self._deadlines.keys()
        self._redeal = self._redeal if self._offered else None

        if self._roll_call or self._redeal is not None or not attended:
            given_up = expired
        else:  # A player who quits hands their seat over, if the deal can go on without them.
            given_up = {m for m in expired if gone[m] == "left" and ledger.repairable}
        if self._channel.seat is not None:
            self._channel.give_up_on(given_up, redeal=bool(self._redeal))
            if self._roll_call and self._can_answer(self._roll_call, expired):
                self._channel.answer_roll_call(expired)
        self._describe(expired, asking=bool(expired - given_up))

    def _describe(self, expired: set[Seat], *, asking: bool) -> None:
        deadline = None if expired else min(self._deadlines.values(), default=None)
        remedies: tuple[Remedy, ...] = ("redeal", "wait")
        remedies = ("carry on", *remedies) if self._ledger.repairable else remedies
        self.missing = Missing(
            tuple(self._deadlines), deadline, remedies * (asking and self.may_choose)
        )

    def _follow_roll_call(self) -> None:
        if self._ledger.roll_call is not self._roll_call:
            # Those whom a roll call was held for, and who are still in, get another countdown.
            for machine in self._roll_call.accused if self._roll_call else ():
                if machine in self._deadlines:
                    self._deadlines[machine] = self._clock.now() + self._timeouts.grace
            self._roll_call, self._called_at = self._ledger.roll_call, self._clock.now()

    def _can_answer(self, roll_call: RollCall, expired: set[Seat]) -> bool:
        """A machine that has only just come back cannot tell yet whether the accused are here."""
        unheard = {*roll_call.accused} & {*roll_call.awaited} - {self._channel.seat} - expired
        listened = self._clock.now() - self._called_at > self._timeouts.away + self._timeouts.beat
        return expired == self._deadlines.keys() and (listened or not unheard)
