"""Reading a table: where the cards lie, who lies when, and which plays get called."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from random import Random
from typing import NamedTuple

from engine.bots.cheat.callers import Callers, Witness
from engine.bots.cheat.claim import Claim
from engine.bots.cheat.count import Count
from engine.bots.cheat.guess import BLANK, Guess, count_true
from engine.bots.cheat.liars import Liars, Situation
from engine.bots.cheat.odds import mean
from engine.bots.cheat.spares import SpareFirst, latest_first, odd_first
from engine.game import Event
from engine.games.cheat import (
    CalledOff,
    CheatOptions,
    Cleared,
    Discarded,
    Found,
    Laid,
    Passed,
    PickedUp,
    Played,
    Revealed,
    Skipped,
    WentOut,
    is_lie,
)
from models.card import Card
from models.player import Seat

CHEAP = 4
"""A pile with fewer cards is cheap to pick up."""
KEPT = 2.0
"""Players keep what will fall due to them, which is as good as holding this many cards more."""
UNCALLED = 0.8
"""For each of its cards, how much less often a lie is let go by the others than the truth is."""


class Layer(NamedTuple):
    """A play on the pile, as it looked when it was made."""

    played: Played
    situation: Situation
    places: range
    claim: Claim | None
    """None for a play whose cards we saw."""


class Reader:
    def __init__(
        self,
        me: Seat,
        options: CheatOptions,
        ranks: Sequence[str],
        counts: Sequence[int],
        pile: int,
        rng: Random,
    ) -> None:
        self.count = Count(me, options.cards_of(ranks), counts, pile, rng)
        self.liars, self.callers = Liars(options), Callers(options)
        self.wrong_calls = 0
        """How many true plays the others have called."""
        self._me, self._options = me, options
        self._ranks = list(ranks)
        self._seat([at for at, count in enumerate(counts) if count])
        self._layers: list[Layer] = []
        self._laid: Sequence[Card] = ()
        self._played: Played | None = None
        """The play that is being judged. The guesses wait for what comes of it."""
        self._judged: Layer | None = None
        self._looked_at: Layer | None = None
        self._takers: Sequence[Seat] = ()
        """Who is picking up. The guesses wait for what we find in the pile."""

    def observe(self, event: Event) -> None:
        if not isinstance(event, PickedUp | Found):
            self._finish_picking_up()
        match event:
            case Laid():
                self._laid = event.cards
            case Played():
                self._played = event
            case Skipped(seat) if self._layers and seat != self._me:
                skip = Played(seat, 0, self._layers[-1].played.claim)
                self._read(skip, self.situation(seat)).play_on(self.count.guesses, 1, 1)
            case CalledOff():
                self._settle(1, 1)
            case Passed(seat) if layer := self._judge():
                self._settle(UNCALLED**layer.played.count if self._asked(seat) else 1, 1)
                self._hear_answers(())
            case Revealed(seat, callers, cards, lied=lied):
                layer = self._settle(lied, not lied)
                self.count.turn_up(seat, cards)
                if layer:
                    self._hear_answers(callers)
                    self._learn(self._layers.pop(), lied)
                self._takers = (seat,) if lied else callers
                self.wrong_calls += not lied and callers != (self._me,)
            case Found() if self._takers:
                self.count.find(event.plays, self._takers)
                if len(self._takers) == 1 and len(event.plays) == len(self._layers) + 1:
                    for layer, play in zip(self._layers, event.plays, strict=False):
                        self._learn(layer, is_lie(play.cards, play.claim))
            case Cleared():
                self.count.clear()
                self._layers = []
            case Discarded(seat, rank):
                self.count.discard(seat, rank, self._options.copies)
                self._ranks = [each for each in self._ranks if each != rank] or self._ranks
            case WentOut(seat):
                self._seat([each for each in self._seats if each != seat])

    def look(self, hand: Sequence[Card]) -> None:
        """This is our own hand."""
        self._finish_picking_up()
        self.count.look(hand)

    def doubt(self) -> float | None:
        """The chance that the play which may be called is a lie, if we heard it made."""
        layer = self._judge()
        return layer.claim.doubt(layer.situation) if layer and layer.claim else None

    def imagine(self, lied: bool, count: int) -> list[Guess]:
        """So many guesses at the table, if the play that may be called is a lie or if it is not."""
        guesses = [guess.copy() for guess in self.count.guesses[:count]]
        if (layer := self._judge()) and layer.claim:
            layer.claim.play_on(guesses, lied, not lied)
        return guesses

    def risks(
        self, player: Seat, claim: str, counts: Sequence[int], guesses: Sequence[Guess]
    ) -> dict[int, dict[Seat, float]]:
        """For a play of each size: each rival's share in the chance that one of them calls it."""
        witnesses, cheap = self._witnesses(player, claim, self._layers, guesses), self._is_cheap()
        risks = {}
        for count in counts:
            chances = {s: self.callers.chances(s, cheap, w, count) for s, w in witnesses.items()}
            by_guess = zip(*chances.values(), strict=True)
            quiet = [prod([1 - chance for chance in each]) for each in by_guess] or [1]
            scale = (1 - mean(quiet)) / (sum(map(sum, chances.values())) or 1)
            risks[count] = {seat: scale * sum(each) for seat, each in chances.items()}
        return risks

    def situation(self, seat: Seat) -> Situation:
        ranks, layers = self._options.ranks, self._layers
        following = ranks == "same" and bool(layers) and layers[-1].played.claim in self._ranks
        return Situation(
            seat,
            held=self.count.held(seat),
            may_skip=following,
            has_choice=ranks != "up" and not following,
            leads=ranks == "same" and not following,
            again=following and self.claimed(seat, layers[-1].played.claim) > 0,
            cheap=self._is_cheap(),
            duel=len(self._seats) == 2,
            fullest=self._fullest(seat),
        )

    def claimed(self, seat: Seat, claim: str) -> int:
        """How many cards of the pile this seat has laid as this rank."""
        plays = (layer.played for layer in self._layers)
        return sum(play.count for play in plays if (play.seat, play.claim) == (seat, claim))

    def _seat(self, seats: list[Seat]) -> None:
        """These are still in the game."""
        self._seats = seats
        if len(seats) == 2:
            self.callers.begin_duel()

    def _fullest(self, seat: Seat) -> int:
        """Only one to one do we know a hand well enough to tell."""
        if len(self._seats) > 2 or self._options.ranks != "up":
            return 0
        hands = (Counter(guess.hands[seat]) for guess in self.count.guesses[::3])
        most = (max((n for rank, n in hand.items() if rank != BLANK), default=0) for hand in hands)
        return round(mean(most))

    def _is_cheap(self) -> bool:
        return self.count.pile < CHEAP

    def _judge(self) -> Layer | None:
        """The play that may be called now, if we heard it made."""
        if self._played and not self._judged:
            played, pile = self._played, self.count.pile
            situation = self.situation(played.seat)
            claim = None if self._laid else self._read(played, situation)
            self._judged = Layer(played, situation, range(pile, pile + played.count), claim)
        return self._judged

    def _read(self, played: Played, situation: Situation) -> Claim:
        options, count = self._options, self.count
        keenness = 1 + KEPT / situation.held if options.ranks == "up" else 1
        holdings = [guess.holding(played.seat, played.claim, keenness) for guess in count.guesses]
        unseen = options.copies + options.jokers
        if played.seat != self._me:
            unseen = max(0, unseen - count.true_in_sight(played.claim))
        likelihoods = self.liars.likelihoods(situation, played.count)
        claim = Claim(played, holdings, likelihoods, unseen, self._spare_first(played.claim))
        self.liars.note_play(situation, played.count, claim.cases)
        if situation.again:
            self._look_back(played.seat, claim)
        return claim

    def _look_back(self, seat: Seat, claim: Claim) -> None:
        """What a player does next in a round says whether their last claim was true."""
        layer = next(each for each in reversed(self._layers) if each.played.seat == seat)
        if layer is not self._looked_at:
            self._looked_at, (played, _situation, places, _claim) = layer, layer
            piles = (guess.pile[places.start : places.stop] for guess in self.count.guesses)
            lie = claim.share_of([count_true(laid, played.claim) < played.count for laid in piles])
            if lie is not None:
                self._learn(layer, lie)

    def _settle(self, lie: float, truth: float) -> Layer | None:
        """Put the play on the pile. What came of it is this likely after each kind of play."""
        if layer := self._judge():
            if layer.claim:
                layer.claim.play_on(self.count.guesses, lie, truth)
            else:
                self.count.lay(self._laid)
            self._layers.append(layer)
        self._played, self._judged, self._laid = None, None, ()
        return layer

    def _spare_first(self, claim: str) -> SpareFirst:
        if self._options.ranks != "up":
            return odd_first(claim)
        return latest_first(claim, self._ranks, len(self._seats), self._options.cards)

    def _asked(self, player: Seat) -> list[Seat]:
        """Who may call this player, apart from us."""
        after = sorted(self._seats, key=lambda seat: (seat <= player, seat))[:-1]
        asked = after[:1] if self._options.callers == "next" else after
        return [seat for seat in asked if seat != self._me]

    def _witnesses(
        self, player: Seat, claim: str, earlier: Sequence[Layer], guesses: Sequence[Guess]
    ) -> dict[Seat, list[Witness]]:
        """For each rival who may call this player, what they know in each guess."""
        witnesses = {}
        for seat in self._asked(player):
            others = (each.played for each in earlier if each.played.seat != seat)
            heard = sum(play.count for play in others if play.claim == claim)
            places = [at for each in earlier if each.played.seat == seat for at in each.places]
            witnesses[seat] = [
                Witness(
                    guess.holding(seat, claim),
                    count_true([guess.pile[at] for at in places], claim),
                    heard,
                )
                for guess in guesses
            ]
        return witnesses

    def _hear_answers(self, callers: Sequence[Seat]) -> None:
        *earlier, (played, situation, _places, _claim) = self._layers
        if played.count == situation.held:
            return  # Everyone calls a last play.
        guesses = self.count.guesses[::3]
        for seat, each in self._witnesses(played.seat, played.claim, earlier, guesses).items():
            # Where only the quickest counts, the rest may just have been slower.
            if seat in callers or not callers or self._options.callers != "first":
                called = seat in callers
                self.callers.note(seat, situation.cheap, Counter(each), played.count, called)

    def _learn(self, layer: Layer, lie: float) -> None:
        if layer.claim:
            self.liars.note_cards(layer.situation, layer.played.count, layer.claim.cases, lie)

    def _finish_picking_up(self) -> None:
        if self._takers:
            self.count.pick_up(self._takers)
            self._takers, self._layers = (), []
