"""The bots that take over people's seats in the middle of a deal, each under a name of its own."""

from client.core.room import protocol
from client.core.room.channel import RoomChannel
from client.core.room.context import Context, Part
from client.core.session import bot_name
from engine.entry import Place
from models.player import Seat


class StandIns(Part):
    """Every machine comes to the same names, because a result must read the same on all."""

    def __init__(self, context: Context, channel: RoomChannel) -> None:
        super().__init__(context)
        self._channel = channel
        players = channel.engine.players
        taken = [player.name for player in players]
        taken += [who.name for who in self._state.occupants.values()]
        self.names: dict[Seat, str] = {}
        """For each person, the name of the bot that would take their seat."""
        for seat, player in enumerate(players):
            if not player.bot:
                self.names[seat] = bot_name([*taken, *self.names.values()])

    def handed_over(self) -> list[Seat]:
        """The people who have quit, and whose own machine's bot has since moved for them."""
        handed, seen = self._state.children("handed"), self._channel.ledger.memory.seen
        return [
            seat
            for seat in self.names
            if (step := protocol.step_of(str(handed.get(self._channel.chairs[seat]))))
            and Place(step[0], seat) in seen
        ]

    def in_result(self) -> dict[Seat, str]:
        """Someone who made all their own moves, and went only then, keeps their result."""
        ledger = self._channel.ledger
        moved = {place.seat for place in ledger.memory.seen if place.runner is not None}
        lost = {*moved, *self._channel.fouled, *self.handed_over()}
        return {seat: name for seat, name in self.names.items() if seat in lost}
