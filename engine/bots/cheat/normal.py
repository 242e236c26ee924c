"""A casual player: it plans with its own cards, and has hunches about the others'."""

from math import exp, prod
from random import Random

from engine.bots.cheat.odds import fewer_than, mean, nerve, weigh
from engine.bots.cheat.plans import PLANS, Plan, turns_for
from engine.bots.cheat.simple import CheatBot, Laying, true_cards, without
from engine.bots.cheat.streak import Streak
from engine.bots.cheat.tempers import TEMPERS
from engine.game import Event
from engine.games.cheat import CheatOptions, CheatView, Passed, Played, Revealed, is_lie
from models.card import Card
from models.player import Seat

SUREST = 0.95
"""How often it calls when it has every reason, so that a pass never proves anything."""
BLUR = 0.1
"""How far its doubt must be from the bar for the answer to be fairly certain."""
SURE = 0.9
"""The doubt that it calls on even when it has no need to."""
DARE = 0.3
"""How far short of that it may call from behind."""
ITCH = 0.06
"""How much further, for each play in a row that nobody has called."""
CREDIT = 2
"""How many wrong calls it will make for the table's sake, before someone else has to call."""
FRONT = 0.2
"""How much of that itch it feels when it is ahead of everyone."""
LONGEST_ITCH = 12
SMALL_PILE = 5
WEARY = 100
"""The turn, for each deck, by which it dares only half as much."""
SPENT = 2.5
"""How many times as late it lets half of even its surest calls go, so that every game ends."""
KEPT = 10
"""A small hand has the cards that its player chose to keep: as good as this many at random."""
RISK, RISK_MORE = 0.25, 0.1
"""How often it expects a card to be called on a hunch, and each further card of a play."""
TOO_MANY = 0.4
"""What is left of its belief in a play, for each card of the rank too many on the pile."""
TOO_MANY_SAFE = 0.7
"""Likewise, what is left of the chance that a play of its own goes uncalled."""
CLAIMS = 3
"""How many ranks it considers claiming, where there is a choice."""


class Normal(CheatBot):
    wobble = 0.3
    """Plays that differ by about this many turns are each chosen at times."""
    price = 0.3
    """What it costs, in turns, to hold a card that can only go as a lie."""

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.temper = rng.choice(TEMPERS)
        self._quiet = 0
        """How many plays in a row nobody has called."""
        self._credit = 1
        self._enemy: Seat | None = None
        """Whoever last made it pick up."""
        self._streak = Streak()

    def observe(self, event: Event) -> None:
        self._streak.observe(event)
        match event:
            case Passed():
                self._quiet += 1
            case Revealed(seat, callers, lied=lied):
                self._quiet = 0
                if self.seat not in callers:
                    self._credit = min(CREDIT, self._credit + 1)
                elif not lied:
                    self._credit, self._enemy = max(0, self._credit - 1), seat
                if lied and seat == self.seat:
                    self._enemy = callers[0]

    def lay(self, view: CheatView, may_skip: bool) -> Laying:
        claim = self.best_claims(view)[0]
        if len(view.hand) <= view.most and not is_lie(view.hand, claim):
            return view.hand, claim
        plays = self.plays(view, may_skip)
        least = min(cost for cost, _ in plays)
        weights = [exp((least - cost) / self.wobble) for cost, _ in plays]
        return self.rng.choices(plays, weights)[0][1]

    def plays(self, view: CheatView, may_skip: bool) -> list[tuple[float, Laying]]:
        """The plays worth a thought, each with the turns that it would leave us from going out."""
        hand, piles = self.rng.sample(view.hand, len(view.hand)), self.piles(view)
        rivals, shame = len(self.seats(view)) - 1, self.wobble * (1 - self.temper.cheek)
        plays: list[tuple[float, Laying]] = []
        for claim in self.best_claims(view)[:CLAIMS]:
            true, plan = true_cards(hand, claim), self.plan(view, claim, self.seat)
            caught = mean(plan.distance(hand + pile) for pile in piles)
            for count in range(1, min(view.most, len(hand)) + 1):
                risk = self.risk(view, claim, count)
                if count <= len(true):
                    lure = risk * turns_for(view, view.pile + count) / 2 / rivals
                    cost = plan.distance(without(hand, true[:count])) - lure
                    plays.append((cost, (true[:count], claim)))
                if is_lie(lie := plan.lie(hand, count), claim):
                    cost = risk * caught + (1 - risk) * plan.distance(without(hand, lie))
                    plays.append((cost + shame, (lie, claim)))
            if may_skip:
                plays.append((plan.distance(hand), ((), claim)))
        return plays

    def calls(self, view: CheatView, played: Played) -> bool:
        if not view.counts[played.seat]:
            return True
        spent = (self.weariness(view) / SPENT) ** 4
        return self.rng.random() < SUREST / (1 + spent) and self.wants_to_call(view, played)

    def wants_to_call(self, view: CheatView, played: Played) -> bool:
        doubt = self.doubt(view, played) + self.eagerness(played)
        return self.rng.gauss(doubt, BLUR) > self._bar(view) or self.needs_the_pile(view, played)

    def eagerness(self, played: Played) -> float:
        return self.temper.suspicion + self.temper.spite * (played.seat == self._enemy)

    def doubt(self, view: CheatView, played: Played) -> float:
        """The chance that a play is a lie, if the cards outside our hand could be anywhere."""
        true, unseen = self._unseen(view, played.claim)
        held = min(unseen, max(KEPT, view.counts[played.seat] + played.count))
        doubt = weigh(fewer_than(played.count, true, held, unseen), nerve(self.options, played))
        return 1 - (1 - doubt) * self.credible(view, played)

    def credible(self, view: CheatView, played: Played) -> float:
        """Where a rank is claimed again and again, at last there cannot be so many."""
        cards = self._streak.believed(played.claim) + len(true_cards(view.hand, played.claim))
        return TOO_MANY ** max(0, cards - self.copies)

    def safe(self, claim: str, count: int) -> float:
        """The chance that such a play of ours is not called for being too many."""
        earlier = self._streak.claimed(claim)
        return TOO_MANY_SAFE ** max(0, earlier + count + 1 - self.copies) if earlier else 1

    def risk(self, view: CheatView, claim: str, count: int) -> float:
        """The chance that such a play of ours would be called."""
        if count == len(view.hand):
            return 1
        true, unseen = self._unseen(view, claim)
        rivals = (held for seat, held in enumerate(view.counts) if seat != self.seat)
        proof = self.copies - count + 1
        unproven = prod(fewer_than(proof, true, held, unseen) for held in rivals)
        return 1 - unproven * (1 - RISK) * (1 - RISK_MORE) ** (count - 1) * self.safe(claim, count)

    def piles(self, view: CheatView) -> list[list[Card]]:
        """Some guesses at what the pile holds."""
        unseen = without(self.options.cards_of(view.ranks), view.hand)
        return [self.rng.sample(unseen, view.pile) for _ in range(2)]

    def needs_the_pile(self, view: CheatView, played: Played) -> bool:
        """Whether even a wrong call helps, by changing the turn on which we go out."""
        if view.pile > SMALL_PILE:
            return False
        plan = self.plan(view, played.claim, self.seat)
        after = mean(plan.distance([*view.hand, *pile]) for pile in self.piles(view))
        return after + 2 < plan.distance(view.hand)

    def weariness(self, view: CheatView) -> float:
        """Every call makes the game longer, and one that drags on is no fun for anybody."""
        return view.turn / WEARY / self.options.decks

    def seats(self, view: CheatView) -> list[Seat]:
        """Those who are still in."""
        return [seat for seat in range(len(view.counts)) if seat not in view.out]

    def plan(self, view: CheatView, claim: str, seat: Seat) -> Plan:
        """A seat's plan, once the player whose turn it is has made this claim."""
        seats, kind = self.seats(view), PLANS[self.options.ranks]
        wait = (seats.index(seat) - seats.index(view.player)) % len(seats) or len(seats)
        return kind(view.most, view.ranks, len(seats), claim, wait, self.price)

    def _bar(self, view: CheatView) -> float:
        """Those at the front of the race keep quiet. Those behind have to catch them out."""
        others = [view.counts[seat] for seat in self.seats(view) if seat != self.seat]
        behind = mean(count < len(view.hand) for count in others)
        dare = DARE * behind * exp(-0.7 * self.weariness(view) ** 2)
        if self._credit:
            dare += ITCH * min(self._quiet, LONGEST_ITCH) * (FRONT + (1 - FRONT) * behind)
        # Where plays are large so are piles, and a wrong call costs that much more.
        return SURE - dare / view.most

    def _unseen(self, view: CheatView, claim: str) -> tuple[int, int]:
        """How many true cards lie outside our hand, and how many cards in all."""
        unseen = without(self.options.cards_of(view.ranks), view.hand)
        return len(true_cards(unseen, claim)), len(unseen)
