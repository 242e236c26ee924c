"""The players whom a game is waiting for in vain, and what this machine does about them."""

from client.core import actions
from client.core.room.channel import RoomChannel
from client.core.room.context import Context, Part
from client.core.room.state import EVENING_MS
from client.core.updates import Missing, Remedy, Status
from engine.losses import RollCall
from models.player import Seat


class Absences(Part):
    """It gives up on a machine, or agrees to, only when its own countdown for it has run out."""

    def __init__(self, context: Context, channel: RoomChannel) -> None:
        super().__init__(context)
        self._channel, self._ledger = channel, channel.ledger
        self._timeouts = context.connection.timeouts
        self._deadlines: dict[Seat, float] = {}
        self._offered: set[Seat] = set()
        """The machines whose countdown has run out once. Waiting on does not take that back."""
        self._redeal: bool | None = None
        """The player's choice, once they have made one."""
        self._roll_call: RollCall | None = None
        self._called_at = 0.0

    @property
    def _may_choose(self) -> bool:
        return bool(self._offered) and self._channel.seat is not None

    @property
    def left_over(self) -> bool:
        """Whether the deal is an earlier evening's, to which nobody else has come back."""
        others = self._state.chairs.keys() - {self._me}
        over = self._state.is_deserted(self._connection.now(), self._me, EVENING_MS)
        has_left = all(self._state.reports(uid) == "left" for uid in others)
        return over and not has_left and self._member.facts.server_uid in (None, self._me)

    def act(self, action: actions.Action) -> bool:
        """Carry out an action, if it is a remedy that the player may choose."""
        now = self._tasks.now()
        if isinstance(action, actions.CarryOn | actions.Redeal) and self._may_choose:
            self._redeal = isinstance(action, actions.Redeal)
            self._deadlines |= dict.fromkeys(self._offered, now)
        elif isinstance(action, actions.WaitOn) and self._deadlines:
            self._redeal = None
            self._deadlines = dict.fromkeys(self._deadlines, now + self._timeouts.grace)
        else:
            return False
        return True

    def update(self, *, attended: bool) -> None:
        ledger, now, gone = self._ledger, self._tasks.now(), self._gone()
        self._follow_roll_call()
        awaited = {ledger.machines.of[seat] for seat in ledger.awaited}
        # Nobody counts down for someone who has said goodbye, or has not come tonight.
        grace = 0 if gone and attended and self.left_over else self._timeouts.grace
        deadlines = {"away": now + grace, "left": now}
        self._deadlines = {
            machine: self._deadlines.get(machine, deadlines[status])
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

    def _gone(self) -> dict[Seat, Status]:
        gone: dict[Seat, Status] = {}
        for machine in self._ledger.machines.present:
            uid = self._channel.uids[machine]
            # One who is done while we still play has stopped at a fault that we were not shown.
            status = "left" if self._state.reports(uid) == "done" else self._presence.status(uid)
            if status in ("away", "left") and machine != self._channel.seat:
                gone[machine] = status
        return gone

    def _describe(self, expired: set[Seat], *, asking: bool) -> None:
        deadline = None if expired else min(self._deadlines.values(), default=None)
        remedies: tuple[Remedy, ...] = ()
        if asking and self._may_choose:
            remedies = (
                ("carry on", "redeal", "wait") if self._ledger.repairable else ("redeal", "wait")
            )
            remedies = ("end deal", *remedies) if self.left_over else remedies
        self._display.show_if_new(Missing(tuple(self._deadlines), deadline, remedies))

    def _follow_roll_call(self) -> None:
        if self._ledger.roll_call is not self._roll_call:
            # Those whom a roll call was held for, and who are still in, get another countdown.
            for machine in self._roll_call.accused if self._roll_call else ():
                if machine in self._deadlines:
                    self._deadlines[machine] = self._tasks.now() + self._timeouts.grace
            self._roll_call, self._called_at = self._ledger.roll_call, self._tasks.now()

    def _can_answer(self, roll_call: RollCall, expired: set[Seat]) -> bool:
        """A machine that has only just come back cannot tell yet whether the accused are here."""
        unheard = {*roll_call.accused} & {*roll_call.awaited} - {self._channel.seat} - expired
        listened = self._tasks.now() - self._called_at > self._timeouts.away + self._timeouts.beat
        return expired == self._deadlines.keys() and (listened or not unheard)
