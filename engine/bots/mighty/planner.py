"""The bot that guesses the hidden cards many times over, and plays each guess out."""

from collections.abc import Sequence
from itertools import combinations

from engine.bots.bot import Turn
from engine.bots.mighty import bidding
from engine.bots.mighty.players import Normal
from engine.bots.mighty.worlds import PUT_AWAY, Guesser, World, friend_in
from engine.games.mighty import laws
from engine.games.mighty.laws import ALL_POINTS, NO_TRUMP, PLAYERS, Contract, FriendCall, Trick
from engine.games.mighty.moves import Bid, Discard, Friend, Play
from engine.games.mighty.state import MightyView
from engine.moves import Move, Pass
from models.card import Card
from models.player import Seat

WORK = 9000
"""About how many cards are played in thought for one move."""
MOST_GUESSES = 40
HABIT = 0.25
"""The head start of the rule of thumb, in score: a smaller lead is only the luck of the guesses."""
HOPELESS = 1.5
"""A hand whose estimate is this far short of a bid is not worth the thought."""


class Hard(Normal):
    def bid(self, view: MightyView) -> Move:
        trump = bidding.best_suit(view.hand)
        least = laws.lowest_bid(trump, view.contract, view.minimum)
        if least > min(ALL_POINTS, bidding.estimate(view.hand, trump) + HOPELESS):
            return Pass()
        endings = [self._with_kitty(view, hands, trump) for hands in self._guesses(view, 1)]

        def gain(points: int) -> float:
            contract = Contract(trump, points)
            return sum(self._gain(view, contract, self.seat, None, *end) for end in endings)

        points = max(range(least, ALL_POINTS + 1), key=gain)
        return Bid(trump, points) if gain(points) > 0 else Pass()

    def discard(self, view: MightyView, contract: Contract) -> Discard:
        contract = laws.with_trump(contract, self.trump(view, contract))
        spare = bidding.least_useful(view.hand, contract.trump)[: view.kitty + 1]
        choices = list(combinations(spare, view.kitty))
        guesses = self._guesses(view, len(choices))
        call = bidding.usual_call(view.hand, contract.trump)
        return Discard(
            max(choices, key=lambda cards: self._declaring(view, guesses, contract, cards, call))
        )

    def friend(self, view: MightyView, contract: Contract) -> Friend:
        missing = bidding.missing_cards((*view.hand, *view.put_away), contract.trump)
        calls: list[FriendCall] = [*missing[:2], "none"]
        guesses, away = self._guesses(view, len(calls)), view.put_away
        return Friend(
            max(calls, key=lambda call: self._declaring(view, guesses, contract, away, call))
        )

    def play(self, view: MightyView, trick: Trick, turn: Turn[MightyView]) -> Move:
        habit = super().play(view, trick, turn)
        moves = dict.fromkeys((habit, *turn.moves))
        plays = [move for move in moves if isinstance(move, Play) and move.suit != NO_TRUMP]
        if len(plays) < 2:
            return habit
        worlds = [self._in_play(view, trick, hands) for hands in self._guesses(view, len(plays))]
        contract, declarer = view.contract, worlds[0].declarer
        assert contract

        def gain(play: Play) -> float:
            endings = (world.play_out(play) for world in worlds)
            total = sum(self._gain(view, contract, declarer, view.call, *end) for end in endings)
            return total / len(worlds) + HABIT * (play == habit)

        return max(plays, key=gain)

    def _guesses(self, view: MightyView, choices: int) -> list[list[list[Card]]]:
        """As many layouts as there is time to try every choice on."""
        guesser = Guesser(view, self.seat, [*self.tricks, *filter(None, [view.trick])])
        count = min(MOST_GUESSES, WORK // (choices * sum(view.counts)))
        return [guesser.guess(self.rng) for _ in range(count)]

    def _in_play(self, view: MightyView, trick: Trick, hands: Sequence[Sequence[Card]]) -> World:
        declarer, friend, points = view.declarer, view.friend, list(view.points)
        assert declarer is not None and view.call
        points[declarer] += laws.points_in(hands[PUT_AWAY])
        if friend is None:
            friend = friend_in(hands, view.call, declarer)
        return World(hands[:PLAYERS], trick, declarer, friend, points, self.unplayed(view))

    def _with_kitty(
        self, view: MightyView, hands: list[list[Card]], trump: str
    ) -> tuple[int, Seat]:
        """How one layout ends if this seat wins the bidding."""
        own = hands[self.seat]
        own += hands[PUT_AWAY][: view.kitty]
        away = bidding.least_useful(own, trump)[: view.kitty]
        return self._declare(view, hands, trump, away, bidding.usual_call(own, trump))

    def _declaring(
        self,
        view: MightyView,
        guesses: Sequence[Sequence[Sequence[Card]]],
        contract: Contract,
        away: Sequence[Card],
        call: FriendCall,
    ) -> float:
        """The gain over all the layouts from putting these cards away and making this call."""
        endings = (self._declare(view, hands, contract.trump, away, call) for hands in guesses)
        return sum(self._gain(view, contract, self.seat, call, *end) for end in endings)

    def _declare(
        self,
        view: MightyView,
        layout: Sequence[Sequence[Card]],
        trump: str,
        away: Sequence[Card],
        call: FriendCall,
    ) -> tuple[int, Seat]:
        hands = [[face for face in hand if face not in away] for hand in layout[:PLAYERS]]
        points = [laws.points_in(away) * (seat == self.seat) for seat in range(PLAYERS)]
        trick = Trick(trump, 1, view.tricks == 1, self.seat)
        unplayed = [face for face in laws.DECK if face not in away]
        friend = friend_in(hands, call, self.seat)
        return World(hands, trick, self.seat, friend, points, unplayed).play_out()

    def _gain(
        self,
        view: MightyView,
        contract: Contract,
        declarer: Seat,
        call: FriendCall | None,
        points: int,
        friend: Seat,
    ) -> float:
        unit = laws.unit(contract, points, view.minimum, call == "none")
        return laws.shares(declarer, friend)[self.seat] * unit
