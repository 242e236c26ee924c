"""What an attentive player knows of a round, put together from events alone."""

from dataclasses import dataclass, field

from engine.game import Event
from engine.games.pedrosky import events
from engine.games.pedrosky.judge import JOKER_VALUE, value
from models.card import Card
from models.player import Seat

KEEPER = 6
"""The most that a card counts, as a rule, if a player prefers it to one they have never seen."""


@dataclass(slots=True)
class Note:
    """A face-down card. The note goes wherever the card does."""

    card: Card | None = None
    seen_by: set[Seat] = field(default_factory=set)
    ceiling: int = JOKER_VALUE
    """The most that it is likely to count, going by how its owner has played."""


class Memory:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.rows: list[dict[int, Note]] = []
        self.pile: list[Card] = []
        """The top card is last."""
        self._drawn: Card | None = None

    @property
    def hand(self) -> dict[int, Note]:
        return self.rows[self.seat]

    def observe(self, event: Event) -> None:
        match event:
            case events.Dealt(counts=counts, table=table):
                self.rows = [{n + 1: Note() for n in range(count)} for count in counts]
                self.pile = [table] if table else []
            case events.Peeked(seat, slots):
                for slot in slots:
                    self.rows[seat][slot].seen_by.add(seat)
            case events.Saw(owner, slots, cards):
                for slot, card in zip(slots, cards, strict=True):
                    self.rows[owner][slot].card = card
            case events.Drawn(card):
                self._drawn = card
            case events.Swapped():
                self._swapped(event)
            case events.Dropped(seat, card):
                self.pile.append(card)
                self._cap(seat, max(value(card), KEEPER))
            case events.Burned():
                self._burned(event)
            case events.Missed(seat, slots, cards):
                self.rows[seat].update(zip(slots, map(self._public, cards), strict=True))
            case events.Penalised(seat, slot, card):
                self.rows[seat][slot] = self._public(self.pile.pop()) if card else Note()
            case events.Looked(seat, power, owner, slot):
                self.pile.append(power)
                self.rows[owner][slot].seen_by.add(seat)
            case events.Traded(seat, power, slot, other, other_slot):
                self.pile.append(power)
                ours, theirs = self.rows[seat], self.rows[other]
                ours[slot], theirs[other_slot] = theirs[other_slot], ours[slot]
            case events.Restocked(table):
                self.pile = [table]

    def _swapped(self, event: events.Swapped) -> None:
        seat, row = event.seat, self.rows[event.seat]
        knew = seat in row[event.slot].seen_by
        if event.taken:
            row[event.slot] = self._public(self.pile.pop())
        else:
            row[event.slot] = Note(self._drawn if seat == self.seat else None, {seat})
        self.pile.append(event.laid)
        # Players give up their worst card, and for a better one.
        self._cap(seat, value(event.laid) if knew else KEEPER + 1)
        row[event.slot].ceiling -= 1

    def _burned(self, event: events.Burned) -> None:
        row = self.rows[event.seat]
        for slot in event.slots:
            del row[slot]
        if event.kept:
            row[min(event.slots)] = self._public(self.pile.pop())
        self.pile += [event.drawn, *event.cards] if event.drawn else event.cards

    def _public(self, card: Card) -> Note:
        return Note(card, set(range(len(self.rows))))

    def _cap(self, seat: Seat, ceiling: int) -> None:
        for note in self.rows[seat].values():
            if seat in note.seen_by:
                note.ceiling = min(note.ceiling, ceiling)
