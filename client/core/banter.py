"""What bots say at the table.

It is worked out from public events and a seed that the whole table shares. So it cannot depend on
a bot's cards, and in a room every machine shows the same without anything being sent.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from client.core.updates import Remark
from client.i18n import phrase
from client.present.presenter import Presenter
from client.present.reactions import REACTIONS
from engine.game import Event
from models.player import Player

TALKATIVE = (0.25, 0.6)
"""Each bot takes up a share of its chances that lies between these."""


class Banter:
    def __init__(
        self, presenter: Presenter[Any], players: Sequence[Player], seed: str | float
    ) -> None:
        self._presenter, self._players, self._rng = presenter, players, Random(seed)
        self._shares = [self._rng.uniform(*TALKATIVE) for _player in players]

    def about(self, event: Event) -> list[Remark]:
        """At most one bot speaks at a time."""
        chances = self._presenter.reactions(event, len(self._players))
        bots = [seat for seat in chances if self._players[seat].bot]
        seat = self._rng.choice(bots) if bots else None
        if seat is None or self._rng.random() > self._shares[seat]:
            return []
        reaction = self._rng.choice(chances[seat])
        return [Remark(self._players[seat].name, phrase(REACTIONS[reaction]))] if reaction else []
