"""Bots for Cheat."""

from engine.bots.bot import Bot, Turn
from engine.games.cheat import Call, CheatOptions, CheatView, Play
from engine.moves import Move, Pass
from models.card import read_rank


class RandomCheat(Bot[CheatOptions, CheatView]):
    def choose(self, turn: Turn[CheatView]) -> Move:
        if Play not in turn.kinds:
            return self.rng.choice((Call(), Pass()))
        view = turn.view
        cards = self.rng.sample(view.hand, self.rng.randint(1, min(view.most, len(view.hand))))
        claim = read_rank(self.rng.choice(view.claims))
        return Play(tuple(cards), claim=None if self.options.ranks == "up" else claim)


class Easy(Bot[CheatOptions, CheatView]):
    """Plays true cards when it has any, and calls only a proven lie or a last card."""

    def choose(self, turn: Turn[CheatView]) -> Move:
        view = turn.view
        if Play in turn.kinds:
            return self.play(view)
        assert view.played
        held = sum(card.index == view.played.claim for card in view.hand)
        proven = held + view.played.count > 4 * self.options.decks
        return Call() if proven or not view.counts[view.played.seat] else Pass()

    def play(self, view: CheatView) -> Play:
        true = {claim: [card for card in view.hand if card.index == claim] for claim in view.claims}
        claim = max(view.claims, key=lambda claim: len(true[claim]))
        cards = true[claim][: view.most] or [self.rng.choice(view.hand)]
        return Play(tuple(cards), claim=None if self.options.ranks == "up" else read_rank(claim))


BOTS = {"random": RandomCheat, "easy": Easy, "normal": Easy, "hard": Easy}
