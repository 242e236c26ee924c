"""Card counting: many guesses at where the cards lie, each played on as the game goes."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from engine.bots.cheat.guess import BLANK, Guess, count_true, ranks_of
from engine.games.cheat import Laid
from models.card import Card
from models.player import Seat

GUESSES = 24


class Count:
    """What one seat believes about the cards that it cannot see."""

    def __init__(
        self, me: Seat, deck: Sequence[Card], counts: Sequence[int], pile: int, rng: Random
    ) -> None:
        hands = [[BLANK] * count for count in counts]
        aside = [BLANK] * (len(deck) - sum(counts) - pile)
        first = Guess(me, rng, hands, [BLANK] * pile, aside, ranks_of(deck))
        self.guesses = [first.copy() for _ in range(GUESSES)]
        self._me = me

    @property
    def pile(self) -> int:
        return len(self.guesses[0].pile)

    def held(self, seat: Seat) -> int:
        return len(self.guesses[0].hands[seat])

    def true_in_pile(self, claim: str) -> int:
        """Of the cards there that we laid ourselves."""
        guess = self.guesses[0]
        return count_true([guess.pile[at] for at in guess.seen], claim)

    def true_in_sight(self, claim: str) -> int:
        return count_true(self.guesses[0].hands[self._me], claim) + self.true_in_pile(claim)

    def look(self, hand: Sequence[Card]) -> None:
        """This is our own hand."""
        ranks = sorted(ranks_of(hand))
        for guess in self.guesses:
            if sorted(guess.hands[self._me]) != ranks:
                guess.hold(self._me, ranks)
                guess.fill_in()

    def lay(self, cards: Sequence[Card]) -> None:
        """This is our own play."""
        ranks, places = ranks_of(cards), range(self.pile, self.pile + len(cards))
        for guess in self.guesses:
            guess.hold(self._me, ranks)
            guess.lay(self._me, ranks)
            guess.seen = guess.seen.union(places)

    def turn_up(self, seat: Seat, cards: Sequence[Card]) -> None:
        """The play on top of the pile was really these cards."""
        self._show(seat, range(self.pile - len(cards), self.pile), cards)

    def find(self, plays: Sequence[Laid], takers: Sequence[Seat]) -> None:
        """These are the cards that we get when the pile is dealt round the takers."""
        ours = reversed(range(self.pile - 1 - takers.index(self._me), -1, -len(takers)))
        for play in plays:
            self._show(play.seat, [*islice(ours, len(play.cards))], play.cards)

    def pick_up(self, takers: Sequence[Seat]) -> None:
        for guess in self.guesses:
            for rank, taker in zip(reversed(guess.pile), cycle(takers)):
                guess.hands[taker].append(rank)
                if rank == BLANK:
                    guess.lacks.pop(taker, None)
            guess.pile, guess.seen = [], frozenset()

    def clear(self) -> None:
        """The pile has left the game. The cards that we know there need no more thought."""
        for guess in self.guesses:
            guess.aside += [rank for at, rank in enumerate(guess.pile) if at not in guess.seen]
            guess.pile, guess.seen = [], frozenset()

    def discard(self, seat: Seat, rank: str, copies: int) -> None:
        for guess in self.guesses:
            guess.hold(seat, [rank] * copies)
            del guess.hands[seat][-copies:]

    def _show(self, seat: Seat, places: Sequence[int], cards: Sequence[Card]) -> None:
        for guess in self.guesses:
            guess.show(seat, places, ranks_of(cards))
