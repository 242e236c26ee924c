"""Durak in sentences."""

from collections.abc import Sequence

from client.i18n import _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.durak import events
from engine.games.durak.state import DurakView, uncovered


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
        case events.Dealt(suit, card) if card:
            line = _("{card} is turned up. Trump: {suit}.")
            return line.format(card=look.card(card), suit=look.suit_name(suit))
        case events.ShowedTrump(seat, card):
            line = _("There is no stock, so {name} shows the last card dealt: {card}.")
            return line.format(name=look.names[seat], card=look.card(card))
        case events.Chosen(seat, None):
            return _("Nobody has a trump, so {name} leads.").format(name=look.names[seat])
        case events.Chosen(seat, card) if card:
            line = _("{name} shows the lowest trump, {card}, and leads.")
            return line.format(name=look.names[seat], card=look.card(card))
        case events.Drew(seat, trump_card=card) if card:
            line = _("{name} draws {card}, the last card of the stock.")
            return line.format(name=look.names[seat], card=look.card(card))
        case events.WentOut(seat):
            return _("{name} has no cards left, and is out.").format(name=look.names[seat])
    return _tell_bout(event, look)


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


def _tell_bout(event: Event, look: Look) -> str | None:
    names = look.names
    match event:
        case events.Attacked(seat, defender, cards):
            line = _("{name} attacks {defender} with {cards}.")
            return line.format(name=names[seat], defender=names[defender], cards=look.cards(cards))
        case events.Covered(seat, attack, defence):
            return _("{name} beats {attack} with {defence}.").format(
                name=names[seat], attack=look.card(attack), defence=look.card(defence)
            )
        case events.Transferred(seat, defender, cards):
            line = _("{name} adds {cards} and transfers to {defender}.")
            return line.format(name=names[seat], defender=names[defender], cards=look.cards(cards))
        case events.Thrown(seat, cards):
            return _("{name} throws in {cards}.").format(name=names[seat], cards=look.cards(cards))
        case events.GaveUp(seat):
            return _("{name} gives up the bout.").format(name=names[seat])
        case events.PickedUp(seat, cards):
            return ngettext(
                "{name} takes {count} card.", "{name} takes {count} cards.", len(cards)
            ).format(name=names[seat], count=len(cards))
        case events.BeatenOff(seat):
            return _("{name} beats off the attack.").format(name=names[seat])
    return None
