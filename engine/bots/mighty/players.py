"""The bots that go by rules of thumb."""

from random import Random

from engine.bots.bot import Bot, Turn
from engine.bots.mighty import bidding
from engine.bots.mighty.tactics import Tactician, worth
from engine.game import Event
from engine.games.mighty import laws
from engine.games.mighty.events import Dealt, Won
from engine.games.mighty.laws import ALL_POINTS, Contract, Trick
from engine.games.mighty.moves import PLAIN, Bid, Discard, Friend, Keep, Misdeal, Play, Trump
from engine.games.mighty.state import MightyOptions, MightyView
from engine.moves import Move, Pass
from models.card import JOKER, Card
from models.player import Seat


class RandomMighty(Bot[MightyOptions, MightyView]):
    def choose(self, turn: Turn[MightyView]) -> Move:
        if Discard in turn.kinds:  # The same odds as listing all 286.
            view = turn.view
            return Discard(tuple(self.rng.sample(view.hand, view.kitty)))
        moves = turn.moves
        return moves[int(self.rng.random() * len(moves))]  # Several times as quick as `choice`.


class Easy(Bot[MightyOptions, MightyView]):
    """Bids its best suit, takes a trick as cheaply as it can, and remembers nothing."""

    def choose(self, turn: Turn[MightyView]) -> Move:
        view = turn.view
        if view.trick:
            return self.play(view, view.trick, turn)
        if view.phase == "misdeal":
            return Misdeal() if self.seat != view.declarer and turn.allows(Misdeal()) else Keep()
        if view.phase == "bidding" or not view.contract:
            return self.bid(view)
        if view.phase == "kitty":
            return self.discard(view, view.contract)
        if view.phase == "trump":
            return Trump(self.trump(view, view.contract))
        return self.friend(view, view.contract)

    def bid(self, view: MightyView) -> Move:
        trump = bidding.best_suit(view.hand)
        points = laws.lowest_bid(trump, view.contract, view.minimum)
        hope = bidding.estimate(view.hand, trump) + self.rng.uniform(-0.5, 0.5)
        return Bid(trump, points) if points <= min(hope, ALL_POINTS) else Pass()

    def discard(self, view: MightyView, contract: Contract) -> Discard:
        cheapest = sorted(view.hand, key=worth(contract.trump).__getitem__)
        return Discard(tuple(cheapest[: view.kitty]))

    def trump(self, view: MightyView, contract: Contract) -> str:
        return contract.trump

    def friend(self, view: MightyView, contract: Contract) -> Friend:
        return Friend(bidding.usual_call((*view.hand, *view.put_away), contract.trump))

    def play(self, view: MightyView, trick: Trick, turn: Turn[MightyView]) -> Move:
        cards = sorted(laws.playable(view.hand, trick), key=worth(trick.trump).__getitem__)
        side = self.attackers(view)
        if not trick.cards:
            if JOKER in cards and not trick.joker_wins and len(cards) > 1:
                cards.remove(JOKER)
            plain = [face for face in cards if face.suit != trick.trump]
            face = (cards if self.seat in side else plain or cards)[-1]
            return Play((face,), suit=trick.trump if face is JOKER else None)
        if JOKER in cards and len(view.hand) == 2:
            return PLAIN[JOKER]  # Its last chance to take a trick.
        if (laws.trick_winner(trick) in side) == (self.seat in side):
            return PLAIN[cards[0]]
        winners = (face for face in cards if laws.trick_winner(trick.followed(face)) == self.seat)
        return PLAIN[next(winners, cards[0])]

    def attackers(self, view: MightyView) -> list[Seat]:
        """The declarer's side, as far as this seat knows it."""
        return [seat for seat in (view.declarer, view.friend) if seat is not None]


class Normal(Easy):
    """Counts the cards played, draws trumps, and feeds points to its partners."""

    def __init__(self, seat: Seat, options: MightyOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.tricks: list[Trick] = []

    def observe(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self.tricks = []
        elif isinstance(event, Won):
            self.tricks.append(event.trick)

    def discard(self, view: MightyView, contract: Contract) -> Discard:
        spare = bidding.least_useful(view.hand, self.trump(view, contract))
        return Discard(tuple(spare[: view.kitty]))

    def trump(self, view: MightyView, contract: Contract) -> str:
        return bidding.final_trump(view.hand, contract)

    def play(self, view: MightyView, trick: Trick, turn: Turn[MightyView]) -> Move:
        tactician = Tactician(trick.trump, self.unplayed(view), self.attackers(view))
        return tactician.play(tactician.sort(view.hand), trick)

    def unplayed(self, view: MightyView) -> list[Card]:
        """The cards in no finished trick, less any that this seat put away."""
        gone = {*view.put_away, *(face for trick in self.tricks for face in trick.cards)}
        return [face for face in laws.DECK if face not in gone]
