"""Who is in the player's rooms. They are looked at only for as long as the menu is drawn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from client.core.address import Address
from client.core.room.invite import Invite
from client.core.tasks import Tasks
from client.i18n import N_, _
from client.model.shell import Shell

if TYPE_CHECKING:
    from client.core.room.lookout import Lookout, Sighting

SLOWING, LONGEST_PAUSE = 0.1, 120
"""A pause grows to this share of the time that the menu has been open, up to so many seconds."""
NOBODY = {
    "open": N_("Nobody is here"),
    "gone": N_("This room is gone"),
    "not found": N_("No longer at its address"),
    "no answer": N_("No answer"),
}


class Company:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._lookouts: dict[Address, Lookout] = {}
        self._tasks = Tasks(
            shell.device.scheduler, lambda failure: shell.say(str(failure), "error")
        )
        self._round = self._tasks.branch()
        self.start_afresh()

    def start_afresh(self) -> None:
        """What was seen before the player left the menu may be hours old."""
        self._round.cancel()
        self._round, self._since = self._tasks.branch(), self._shell.now()
        self._seen: dict[Invite, Sighting] = {}
        self._busy: set[Address] = set()
        """The databases that are being looked at, or have just been."""
        for lookout in self._lookouts.values():
            lookout.start_afresh()

    def lines(self, invites: Sequence[Invite]) -> dict[Invite, str]:
        """What is known so far of each. Any look that is due begins after this drawing."""
        if self._shell.device.medium == "pipe":
            return {}
        for address in dict.fromkeys(each.address for each in invites):
            if address and address not in self._busy:
                self._busy.add(address)
                there = [each for each in dict.fromkeys(invites) if each.address == address]
                self._round.spawn(self._look_at(address, there))
        return {invite: _line(self._seen.get(invite)) for invite in invites}

    async def _look_at(self, address: Address, invites: list[Invite]) -> None:
        device, tasks = self._shell.device, self._round
        await tasks.sleep(0)
        network = await device.open_network()
        from client.core.room.lookout import Lookout

        lookout = self._lookouts.setdefault(address, Lookout(address, device.storage, network))
        for invite in invites:
            self._seen[invite] = await lookout.look(invite)
            device.changed()
        slowed = min(SLOWING * (tasks.now() - self._since), LONGEST_PAUSE)
        await tasks.sleep(max(lookout.pause, slowed))
        self._busy.remove(address)
        device.changed()


def _line(seen: "Sighting | None") -> str:
    if seen and seen.names:
        return _("Here now: {names}").format(names=", ".join(seen.names))
    return _(NOBODY[seen.state]) if seen else _("Looking...")
