"""Judging a move of Cheat by what its player could know, and not by how it turned out."""

from engine.bots.bot import Advice, Turn
from engine.bots.cheat.prospects import PlayProspect, Prospects
from engine.bots.cheat.simple import Laying
from engine.games.cheat import Call, CheatView, Discard, Play, Shout, Skip
from engine.moves import Move, Pass
from models.card import by_rank, rank_name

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
    wants_pile: bool = False
    """Whether the advised call or bluff does well even if it ends in picking up."""


def advise(prospects: Prospects, turn: Turn[CheatView], played: Move) -> CheatAdvice:
    if Play not in turn.kinds:
        return _on_calling(prospects, Shout() if Shout in turn.kinds else Call(), played)
    if isinstance(played, Discard):
        return CheatAdvice(played, 0)
    best = max(prospects.plays(turn.allows(Skip())), key=lambda play: play.chance)
    made = _prospect_of(played, best, prospects)
    move, cost = played, best.chance - made.chance
    if discard := prospects.bot.discard(turn):
        cost += prospects.saving(discard.cards)
        return CheatAdvice(discard, min(1, max(cost, TRIFLE)))
    if cost < TRIFLE and (best.chance < 1 or made.chance == 1):
        best, cost = made, 0
    else:
        cards, claim = best.laying
        move = prospects.bot.as_move((sorted(cards, key=by_rank), claim))
    return CheatAdvice(move, cost, risk=best.risk, risk_taken=made.risk, wants_pile=best.wants_pile)


def _on_calling(prospects: Prospects, call: Move, played: Move) -> CheatAdvice:
    """A plain lie is always worth a call, and so is a last play."""
    view = prospects.view
    assert view.played
    doubt, gain, wants_pile, is_due = prospects.call(view.played)
    if is_due or not view.counts[view.played.seat]:
        gain = max(gain, TRIFLE)
    move, cost = (call, gain) if isinstance(played, Pass) else (Pass(), -gain)
    if cost < TRIFLE:
        move, cost = played, 0
    laid = prospects.reader.count.true_in_pile(view.played.claim)
    return CheatAdvice(move, cost, doubt, laid, wants_pile=wants_pile)


def _prospect_of(played: Move, best: PlayProspect, prospects: Prospects) -> PlayProspect:
    """A play that differs from the best only in its suits is not weighed again."""
    laying: Laying = (), prospects.view.claims[0]
    if isinstance(played, Play):
        laying = played.cards, rank_name(played.claim) if played.claim else laying[1]
    return best if _ranks(laying) == _ranks(best.laying) else prospects.play(laying)


def _ranks(laying: Laying) -> tuple[list[int], str]:
    cards, claim = laying
    return sorted(card.rank for card in cards), claim
