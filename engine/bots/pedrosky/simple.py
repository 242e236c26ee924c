"""The bots that play by rules of thumb."""

from abc import abstractmethod
from random import Random

from engine.bots.bot import Advice, Bot, Thinking, Turn
from engine.bots.pedrosky.memory import Memory, Note
from engine.game import Event
from engine.games.pedrosky.judge import LOOK, total, value
from engine.games.pedrosky.moves import (
    LONGEST_LIST,
    Again,
    Burn,
    Call,
    Draw,
    Drop,
    Look,
    Match,
    Peek,
    Stop,
    Swap,
)
from engine.games.pedrosky.state import PedroskyOptions, PedroskyView, Place
from engine.moves import Move
from models.card import JOKER, Card
from models.decks import SPANISH
from models.player import Seat

ROUNDS_ALONE = 10
"""How long an open-ended match lasts when no person is there to stop it."""
AVERAGE = total(SPANISH) / len(SPANISH)


class PedroskyBot(Bot[PedroskyOptions, PedroskyView]):
    def choose(self, turn: Turn[PedroskyView]) -> Move:
        view = turn.view
        if Again in turn.kinds:
            return Again() if self.attended or view.round < ROUNDS_ALONE else Stop()
        return self.play(turn, view)

    def advise(self, turn: Turn[PedroskyView], played: Move) -> Thinking[Advice]:
        """Where to peek, and when to end a match, are matters of taste."""
        if isinstance(played, Peek | Again | Stop):
            return Advice(played)
        return (yield from super().advise(turn, played))

    @abstractmethod
    def play(self, turn: Turn[PedroskyView], view: PedroskyView) -> Move: ...


class Careless(PedroskyBot):
    def play(self, turn: Turn[PedroskyView], view: PedroskyView) -> Move:
        return self.rng.choice(turn.moves)


class Attentive(PedroskyBot):
    """Remembers what it is shown, and never burns a card that it does not know."""

    def __init__(self, seat: Seat, options: PedroskyOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.memory = Memory(seat)

    def observe(self, event: Event) -> None:
        self.memory.observe(event)

    def play(self, turn: Turn[PedroskyView], view: PedroskyView) -> Move:
        if Peek in turn.kinds:
            return Peek(view.slots[self.seat][: view.peeks])
        return self.use(view.drawn, view) if view.drawn else self.begin(view)

    @abstractmethod
    def begin(self, view: PedroskyView) -> Move:
        """The first move of a turn."""

    @abstractmethod
    def use(self, drawn: Card, view: PedroskyView) -> Move: ...

    def sets(self) -> dict[int, tuple[int, ...]]:
        """By number, the known slots that can be burned together and still leave a card."""
        hand = self.memory.hand
        alike: dict[int, list[int]] = {}
        for slot, note in hand.items():
            if note.card:
                alike.setdefault(note.card.rank, []).append(slot)
        most = min(len(hand) - 1, LONGEST_LIST)
        return {
            rank: tuple(sorted(slots, key=lambda slot: -self.worth(hand[slot]))[:most])
            for rank, slots in alike.items()
            if most
        }

    def unknown(self) -> list[int]:
        return [slot for slot, note in self.memory.hand.items() if not note.card]

    def rival_notes(self) -> dict[Place, Note]:
        rows = enumerate(self.memory.rows)
        return {(s, slot): row[slot] for s, row in rows if s != self.seat for slot in row}

    def worth(self, note: Note) -> float:
        """What a card counts, or is expected to."""
        return value(note.card) if note.card else AVERAGE

    def laps(self, view: PedroskyView) -> int:
        return view.turn // len(view.playing)


class Easy(Attentive):
    """Minds its own hand only: sheds its highest cards, and calls on a low sum."""

    bargain = 3
    """What the table card has to save, to be better than a draw."""
    curiosity = 2
    """What a look at one of its own cards seems to save."""

    def calls(self, view: PedroskyView) -> bool:
        # The bar rises as the round wears on, so that every round ends.
        bar = 1.5 * self.options.hand * self.options.decks + self.laps(view) / 2
        return self.sum_of(self.seat) <= bar + self.rng.uniform(-1, 1)

    def begin(self, view: PedroskyView) -> Move:
        if self.calls(view):
            return Call()
        savings: dict[Move, float] = {Draw(): self.bargain} if view.stock else {}
        for rank, slots in self.sets().items():
            if view.table and view.table.rank == rank:
                savings[Match(slots)] = self._saving(slots)
            elif len(slots) > 1 or rank == JOKER.rank:
                savings[Burn(slots)] = self._saving(slots)
        if view.table and (value(view.table) < AVERAGE - 2 or not view.stock):
            savings[Swap(self.worst())] = self._saving((self.worst(),)) - value(view.table)
        return max(savings, key=savings.__getitem__, default=Call())

    def use(self, drawn: Card, view: PedroskyView) -> Move:
        worst, powers = self.worst(), self.options.powers
        savings: dict[Move, float] = {Drop(): 0}
        if powers and drawn.rank == LOOK and (unknown := self.unknown()):
            savings[Look(unknown[0])] = self.curiosity
        if powers and drawn is JOKER and len(self.memory.hand) > 1:
            savings[Match((worst,))] = self._saving((worst,))
        if slots := self.sets().get(drawn.rank):
            savings[Match(slots)] = self._saving(slots)
        savings[Swap(worst)] = self._saving((worst,)) - value(drawn)
        return max(savings, key=savings.__getitem__)

    def worst(self) -> int:
        hand = self.memory.hand
        return max(hand, key=lambda slot: self.worth(hand[slot]))

    def sum_of(self, seat: Seat) -> float:
        return sum(map(self.worth, self.memory.rows[seat].values()))

    def _saving(self, slots: tuple[int, ...]) -> float:
        return sum(self.worth(self.memory.hand[slot]) for slot in slots)
