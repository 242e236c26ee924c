"""What a seat can tell about the hidden cards, and guesses that agree with it."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from engine.bots.durak.position import SAME_RANK, Cards, Position, bits, each, team_ring
from engine.game import Event
from engine.games.durak import events
from engine.games.durak.state import DurakOptions, DurakView, cards_in, partner, uncovered
from models.card import Card
from models.player import Seat


class Memory:
    """Follows the cards that have been face up: all trumps, and others from the `lowest` rank."""

    def __init__(self, lowest: int) -> None:
        self._lowest = lowest
        self._trump = ""
        self.discarded: list[Card] = []
        self.holders: dict[Card, Seat] = {}
        """The last hand that each card was seen to be in."""

    def observe(self, event: Event) -> None:
        match event:
            case events.Dealt(trump):
                self._trump = trump
            case events.Chosen(seat, card) | events.Drew(seat, _, card) if card:
                self.holders[card] = seat
            case events.ShowedTrump(seat, card):
                self.holders[card] = seat
            case events.PickedUp(seat, cards):
                self.holders.update(dict.fromkeys(self._noted(cards), seat))
            case events.BeatenOff(_, cards):
                self.discarded += self._noted(cards)

    def _noted(self, cards: Iterable[Card]) -> list[Card]:
        return [face for face in cards if face.suit == self._trump or face.rank >= self._lowest]


class Guesser:
    """Deals the unseen cards at random, round those whose places are known."""

    def __init__(self, view: DurakView, seat: Seat, options: DurakOptions, memory: Memory) -> None:
        bit = bits(view.trump)

        def packed(faces: Iterable[Card]) -> Cards:
            return sum(bit[face] for face in faces)

        table = packed(cards_in(view.pairs))
        gone = table | packed(memory.discarded)
        known: dict[Seat, Cards] = defaultdict(int)
        for face, holder in memory.holders.items():
            known[holder] |= bit[face] & ~gone
        known[seat] = packed(view.hand)
        seats = range(len(view.counts))
        order = [*seats[view.lead :], *seats[: view.lead]]
        ring = tuple(other for other in order if other not in view.out)
        if options.teams:
            turns = view.lead, view.defender, partner(view.lead), partner(view.defender)
            ring = team_ring(turns, ring)
        self._view = view
        self._known = Position(
            options,
            hands=[known[other] for other in seats],
            stock=[bit[view.trump_card]] if view.trump_card else [],
            ring=ring,
            mover=seat,
            room=view.room,
            longest=options.longest_attack(view.bout),
            table=table,
            uncovered=packed(uncovered(view.pairs)),
            throwable=sum({SAME_RANK[card] for card in each(table)}),
            taking=view.taking,
        )
        placed = gone | sum(known.values()) | sum(self._known.stock)
        self._unseen = list(each(packed(options.cards) & ~placed))

    @property
    def certain(self) -> bool:
        """Whether the unseen cards, if there are any, must all be in one hand."""
        pairs = zip(self._view.counts, self._known.hands, strict=True)
        gaps = [count - hand.bit_count() for count, hand in pairs]
        return max(gaps) == len(self._unseen)

    def guess(self, rng: Random) -> Position:
        position = self._known.copy()
        unseen = rng.sample(self._unseen, len(self._unseen))
        for seat, count in enumerate(self._view.counts):
            while position.hands[seat].bit_count() < count:
                position.hands[seat] |= unseen.pop()
        position.stock += unseen[: self._view.stock - len(position.stock)]
        return position
