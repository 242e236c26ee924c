"""Short scripts that try to farm a bot, for the arena. Each has one trick and never learns."""

from itertools import cycle, islice
from random import Random

from engine.bots.cheat.simple import CheatBot, Laying, true_cards
from engine.game import Event
from engine.games.cheat import CheatOptions, CheatView, Cleared, Laid, Played, Revealed
from models.card import Card
from models.player import Seat


class Counter(CheatBot):
    """Lies only when it has to, and calls what its hand and the cards that it laid disprove."""

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.laid: list[Card] = []
        """The cards that it has put on this pile."""
        self.said: list[str] = []
        self.heard: list[str] = []
        """The rank that was claimed for each card of this pile: by it, and by the others."""

    def observe(self, event: Event) -> None:
        match event:
            case Laid():
                self.laid += event.cards
            case Played(seat, count, claim):
                (self.said if seat == self.seat else self.heard).extend([claim] * count)
            case Revealed() | Cleared():
                self.laid, self.said, self.heard = [], [], []

    def lay(self, view: CheatView, may_skip: bool) -> Laying:
        claim, hand = self.best_claims(view)[0], view.hand
        true = true_cards(hand, claim)[: view.most]
        if len(true) == len(hand):
            return true, claim
        spare = self._spare_first(view)
        if view.most == 1 and true and true[0] is spare[-1]:
            true = []  # It is the card to go out on.
        count = self.spares(view, claim, len(true)) or not (true or may_skip)
        if count < 0:
            return true[:count] or true, claim
        return (spare[: max(1, min(count, view.most, len(hand) - 1))] if count else true), claim

    def calls(self, view: CheatView, played: Played) -> bool:
        return not view.counts[played.seat] or self.doubts(view, played)

    def spares(self, view: CheatView, claim: str, true: int) -> int:
        """How many spare cards to lay. With 0 it lays its true ones, and with -1 all but one."""
        return 0

    def doubts(self, view: CheatView, played: Played) -> bool:
        return self.room(view, played) < 0

    def room(self, view: CheatView, played: Played) -> int:
        """How many more true cards there could be than the play has."""
        known = true_cards([*view.hand, *self.laid], played.claim)
        return self.copies - played.count - len(known)

    def _spare_first(self, view: CheatView) -> list[Card]:
        """The cards whose rank will reach it last come first, and one to go out on comes last."""
        if self.options.ranks != "up":
            return sorted(view.hand, key=lambda card: len(true_cards(view.hand, card.index)))
        start, seats = view.ranks.index(view.claims[0]), len(view.counts) - len(view.out)
        turns = len(view.hand) + len(view.ranks)
        due = list(islice(cycle(view.ranks), start + seats, start + seats * (turns + 1), seats))
        last = due[len(view.hand) - 2] if view.most == 1 else None
        waits, seen = {}, list[str]()
        for card in view.hand:
            laps = seen.count(card.index) // view.most
            wait = due.index(card.index) if card.index in due else turns
            waits[card] = -1 if card.index == last and not laps else wait + laps * len(view.ranks)
            seen.append(card.index)
        return sorted(view.hand, key=waits.__getitem__, reverse=True)


class Tallier(Counter):
    """Also takes the earlier claims on this pile to have been true."""

    def doubts(self, view: CheatView, played: Played) -> bool:
        return self.room(view, played) < self.heard.count(played.claim) - played.count


class Tracker(Counter):
    """Also remembers who picked up the cards that it has seen."""

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._holders: dict[Card, Seat] = {}

    def observe(self, event: Event) -> None:
        if isinstance(event, Revealed):
            takers = (event.seat,) if event.lied else event.callers
            for card in *self.laid, *event.cards:
                self._holders[card] = takers[0] if len(takers) == 1 else self.seat
        super().observe(event)

    def doubts(self, view: CheatView, played: Played) -> bool:
        others = [card for card, at in self._holders.items() if at not in (self.seat, played.seat)]
        unheld = [card for card in others if card not in view.hand and card not in self.laid]
        return self.room(view, played) < len(true_cards(unheld, played.claim))


class Padder(Counter):
    """Always lays one card more than it has of the rank."""

    def spares(self, view: CheatView, claim: str, true: int) -> int:
        return true + 1


class Doubler(Tallier):
    """Claims its true cards twice: first it lays others in their place."""

    def spares(self, view: CheatView, claim: str, true: int) -> int:
        return 0 if claim in self.said else true


class Gambler(Doubler):
    """Also calls any play that needs every card that it cannot place."""

    def doubts(self, view: CheatView, played: Played) -> bool:
        return self.room(view, played) <= 0
