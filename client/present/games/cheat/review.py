"""Why a review advises a move of Cheat, in one sentence. It says only what the player could see."""

from collections.abc import Sequence

from client.i18n import _, ngettext
from client.present.games.cheat.words import claimed
from client.present.look import Look
from engine.bots.cheat.advice import CheatAdvice
from engine.games.cheat import CheatOptions, CheatView, Discard, Play, Skip, is_lie, is_true
from engine.moves import Move, Pass
from engine.review import Judgement
from models.card import Card, rank_name

NEARLY_OUT = 3
"""A player with so few cards is worth stopping."""
RISKY = 0.2
"""A bluff that is called less often than this is not faulted for its risk."""
SAFER = 0.05
"""Risks that differ by less than this are not why one bluff beats another."""


def justify(judgement: Judgement, options: CheatOptions, look: Look) -> str:
    view, advice, played = judgement.view, judgement.advice, judgement.played
    assert isinstance(view, CheatView)
    assert isinstance(advice, CheatAdvice)
    match advice.move:
        case Discard(cards):
            line = _("You held all {set}, and they could go at no risk.")
            return line.format(set=claimed(len(cards), cards[0].index))
        case Skip() if _bluffs(view, played):
            line = _("The risk of a call was about {taken}% for your bluff, and none for a skip.")
            return line.format(taken=_percent(advice.risk_taken))
        case Skip():
            return _("A skip could not be called, and kept your cards for later.")
        case Play() as play if _bluffs(view, play):
            return _bluff(view, advice, play, played, look)
        case Play() as play:
            return _truth(view, advice, play, played)
        case Pass():
            return _pass(view, advice)
    return _call(view, advice, options, look)


def _call(view: CheatView, advice: CheatAdvice, options: CheatOptions, look: Look) -> str:
    assert view.played
    seat, count, rank = view.played.seat, view.played.count, view.played.claim
    held, copies = sum(is_true(card, rank) for card in view.hand), options.copies + options.jokers
    if held + count > copies and not options.jokers:
        line = _("You held {held} of the {all}, so {claim} had to be a lie.")
    elif held + count > copies:
        line = _("You held {held} of the {copies} cards that fit, so {claim} had to be a lie.")
    elif held + advice.laid + count > copies:
        line = _(
            "You held or had laid {known} of the {copies} cards that fit, so {claim} had to be a "
            "lie."
        )
    elif not view.counts[seat]:
        line = _("{name} had no cards left, so only a call could stop them.")
    elif advice.wants_pile:
        line = _("Your hand was a poor one to go out with, so even a wrong call could have helped.")
    elif view.counts[seat] <= NEARLY_OUT:
        line = _("{name} was down to {left}, and a lie was about {chance}% likely.")
    else:
        line = _("A lie was about {chance}% likely, enough to risk picking up {pile}.")
    return line.format(
        name=look.names[seat],
        held=held,
        known=held + advice.laid,
        copies=copies,
        all=claimed(options.copies, rank),
        claim=claimed(count, rank),
        left=_cards(view.counts[seat]),
        chance=_percent(advice.lie_chance or 0),
        pile=_cards(view.pile),
    )


def _pass(view: CheatView, advice: CheatAdvice) -> str:
    chance = advice.lie_chance or 0
    if chance < 0.5:
        line = _("A lie was only about {chance}% likely, too little to risk picking up {pile}.")
    else:
        line = _("A lie was about {chance}% likely, but a call had too little to gain you.")
    return line.format(chance=_percent(chance), pile=_cards(view.pile))


def _truth(view: CheatView, advice: CheatAdvice, play: Play, played: Move) -> str:
    if len(play.cards) == len(view.hand):
        line = _("Your whole hand was true, so no call could stop you going out.")
    elif _bluffs(view, played) and advice.risk_taken >= RISKY:
        line = _("You could lay {claim} safely, while your bluff's risk of a call was {taken}%.")
    elif isinstance(played, Play) and len(played.cards) > len(play.cards):
        line = _("Laying only {claim} was just as safe, and kept a better hand for later.")
    else:
        line = _("You could lay {claim} truthfully, so a call could only hurt the caller.")
    claim = claimed(len(play.cards), _claim(view, play))
    return line.format(claim=claim, taken=_percent(advice.risk_taken))


def _bluff(view: CheatView, advice: CheatAdvice, play: Play, played: Move, look: Look) -> str:
    other, bluffed = played.cards if isinstance(played, Play) else (), _bluffs(view, played)
    shed, kept = _surplus(play.cards, other), _surplus(other, play.cards)
    if advice.wants_pile:
        line = _("Your hand was a poor one to go out with, so even being caught could have helped.")
    elif bluffed and advice.risk < advice.risk_taken - SAFER:
        line = _("The risk of a call was about {risk}% for {claim}, and {taken}% for your play.")
    elif bluffed and len(shed) == len(kept) > 0:
        line = _("For your later turns it was better to keep {kept}, and to be rid of {shed}.")
    elif kept and shed:
        line = _(
            "Saving {kept} for later, and shedding {shed} now, was worth a {risk}% risk of a call."
        )
    elif other and shed:
        line = _("Being rid of {shed} as well was worth a {risk}% risk of a call.")
    else:
        line = _("A bluff could rid you of {cards}, and the risk of a call was about {risk}%.")
    return line.format(
        claim=claimed(len(play.cards), _claim(view, play)),
        cards=look.cards(play.cards),
        shed=look.cards(shed),
        kept=look.cards(kept),
        risk=_percent(advice.risk),
        taken=_percent(advice.risk_taken),
    )


def _surplus(cards: Sequence[Card], others: Sequence[Card]) -> list[Card]:
    """The cards that have no match among the others. Suits do not matter."""
    ranks, surplus = [card.rank for card in others], []
    for card in cards:
        if card.rank in ranks:
            ranks.remove(card.rank)
        else:
            surplus.append(card)
    return surplus


def _bluffs(view: CheatView, move: Move) -> bool:
    return isinstance(move, Play) and is_lie(move.cards, _claim(view, move))


def _claim(view: CheatView, play: Play) -> str:
    return rank_name(play.claim) if play.claim else view.claims[0]


def _cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def _percent(chance: float) -> int:
    """To the nearest five, since it is an estimate. Only what is certain is 0 or 100."""
    return round(chance * 100) if chance in (0, 1) else max(5, min(95, 5 * round(chance * 20)))
