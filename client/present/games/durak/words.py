"""Durak in sentences."""

from collections.abc import Sequence

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.durak import events
from engine.games.durak.state import DurakView, uncovered

LINES: dict[type[Event], str] = {
    events.ShowedTrump: N_("There is no stock, so {name} shows the last card dealt: {card}."),
    events.Chosen: N_("{name} shows the lowest trump, {card}, and leads."),
    events.Covered: N_("{name} beats {attack} with {defence}."),
    events.Thrown: N_("{name} throws in {cards}."),
    events.GaveUp: N_("{name} gives up the bout."),
    events.BeatenOff: N_("{name} beats off the attack."),
    events.WentOut: N_("{name} has no cards left, and is out."),
}


def question(view: DurakView, verbs: Sequence[str], look: Look) -> str:
    name = look.names[view.defender]
    if "attack" in verbs:
        return _("Your lead: attack {name}.").format(name=name)
    if "take" in verbs:
        return _defence_question(verbs).format(cards=look.cards(uncovered(view.pairs)))
    if "throw" not in verbs:
        return _("You have nothing to throw in, so pass.")
    if view.taking:
        return _("{name} is taking. Throw in more, or pass?").format(name=name)
    return _("Throw in against {name}, or pass?").format(name=name)


def tell(event: Event, look: Look) -> str | None:
    match event:
        case events.Dealt(suit, None):
            return _("Trump: {suit}").format(suit=look.suit_name(suit))
        case events.Dealt(suit):
            line = _("{card} is turned up. Trump: {suit}.")
            return look.tell(event, line, suit=look.suit_name(suit))
        case events.Chosen(card=None):
            return look.tell(event, _("Nobody has a trump, so {name} leads."))
        case events.Drew(trump_card=card) if card:
            return look.tell(
                event, _("{name} draws {card}, the last card of the stock."), card=card
            )
        case events.Attacked(defender=defender):
            line = _("{name} attacks {defender} with {cards}.")
            return look.tell(event, line, defender=look.names[defender])
        case events.Transferred(defender=defender):
            line = _("{name} adds {cards} and transfers to {defender}.")
            return look.tell(event, line, defender=look.names[defender])
        case events.PickedUp(cards=cards):
            line = ngettext("{name} takes {count} card.", "{name} takes {count} cards.", len(cards))
            return look.tell(event, line, count=len(cards))
    return look.tell(event, _(LINES[type(event)])) if type(event) in LINES else None


def verdict(outcome: Outcome, view: DurakView, look: Look) -> str:
    fool = look.players(seat for seat in range(len(view.counts)) if seat not in outcome.winners)
    if view.teams and fool:
        line = _team_verdict(outcome, view)
    elif outcome.reason == "limit":
        if not fool:
            return _("The bout limit is reached with the largest hands tied: a draw.")
        line = _("The bout limit is reached. {name} has the most cards, and is the fool!")
    elif not fool:
        return _("The last players go out together: a draw, and nobody is the fool.")
    elif any(view.counts):
        line = _("{name} is left holding cards, and is the fool!")
    else:
        line = _("All hands are empty. {name} defended last, and is the fool!")
    return line.format(name=fool)


def _team_verdict(outcome: Outcome, view: DurakView) -> str:
    if outcome.reason == "limit":
        return _("The bout limit is reached. {name} have the most cards, and are the fools!")
    if any(view.counts):
        return _("The other team is out, so {name} are the fools!")
    return _("All hands are empty. {name} defended last, and are the fools!")


def _defence_question(verbs: Sequence[str]) -> str:
    if "beat" in verbs:
        return (
            _("Beat {cards}, transfer or take?")
            if "transfer" in verbs
            else _("Beat {cards}, or take?")
        )
    if "transfer" in verbs:
        return _("You cannot beat {cards}. Transfer, or take?")
    return _("You cannot beat {cards}, so take.")
