"""Judging a move of Cheat by what its player could know, and not by how it turned out."""

from collections.abc import Sequence

from engine.bots.bot import Advice, Turn
from engine.bots.cheat.prospects import PlayProspect, Prospects
from engine.bots.cheat.simple import Laying, without
from engine.games.cheat import Call, CheatView, Discard, Play, Shout, Skip
from engine.moves import Move, Pass
from models.card import Card, by_rank, rank_name

TRIFLE = 0.003
"""A move that loses less of the chance of winning than this is as good as the best."""


class CheatAdvice(Advice, frozen=True):
    """With the grounds for it that the view does not show."""

    laid: int = 0
    """How many cards that are true for the claim the player had put on the pile."""
    risk: float = 0
    """The chance that the advised play would be called."""
    risk_taken: float = 0
    """The same, for the play that was made."""


def advise(prospects: Prospects, turn: Turn[CheatView], played: Move) -> CheatAdvice:
    if Play not in turn.kinds:
        return _on_calling(prospects, Shout() if Shout in turn.kinds else Call(), played)
    if isinstance(played, Discard):
        return CheatAdvice(played, 0)
    view, bot = prospects.view, prospects.bot
    best = max(prospects.plays(turn.allows(Skip())), key=lambda play: play.chance)
    made = _prospect_of(played, best, prospects)
    if discard := bot.discard(turn):
        cost = best.chance - made.chance + prospects.saving(discard.cards)
        return CheatAdvice(discard, min(1, max(cost, TRIFLE)), risk_taken=made.risk)
    goes_out = best.chance == 1 and not without(view.hand, best.laying[0]) and made is not best
    if (cost := best.chance - made.chance) < TRIFLE and not goes_out:
        return CheatAdvice(played, 0, risk=made.risk, risk_taken=made.risk)
    cards, claim = best.laying
    move = bot.as_move((sorted(cards, key=by_rank), claim))
    return CheatAdvice(move, cost, risk=best.risk, risk_taken=made.risk)


def _on_calling(prospects: Prospects, call: Move, played: Move) -> CheatAdvice:
    """A lie that is certain is always worth a call, and so is a last play."""
    view = prospects.view
    assert view.played
    doubt, gain = prospects.call(view.played)
    if doubt == 1 or not view.counts[view.played.seat]:
        gain = max(gain, TRIFLE)
    laid = prospects.reader.count.true_in_pile(view.played.claim)
    if (cost := gain if isinstance(played, Pass) else -gain) < TRIFLE:
        return CheatAdvice(played, 0, doubt, laid)
    return CheatAdvice(call if gain > 0 else Pass(), cost, doubt, laid)


def _prospect_of(played: Move, best: PlayProspect, prospects: Prospects) -> PlayProspect:
    laying: Laying = (), prospects.view.claims[0]
    if isinstance(played, Play):
        laying = played.cards, rank_name(played.claim) if played.claim else laying[1]
    alike = _ranks(laying[0]) == _ranks(best.laying[0]) and laying[1] == best.laying[1]
    return best if alike else prospects.play(laying)


def _ranks(cards: Sequence[Card]) -> list[int]:
    return sorted(card.rank for card in cards)
