"""Blackjack in sentences."""

from collections.abc import Sequence

from client.i18n import N_, _, ngettext
from client.present.games.blackjack.manual import VERBS
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.blackjack import events
from engine.games.blackjack.totals import BEST, count
from engine.games.blackjack.view import BlackjackView

CLAIMS = {
    "best": N_("{name} takes the pot: {chips}."),
    "unseen": N_("{name} takes the pot without showing: {chips}."),
    "tie": N_("It is a tie, so the dealer, {name}, takes the pot: {chips}."),
    "all_bust": N_("All are bust, so the dealer, {name}, takes the pot: {chips}."),
    "share": N_("{name} takes a share of the pot: {chips}."),
}


def question(view: BlackjackView, verbs: Sequence[str], look: Look) -> str:
    assert look.seat is not None
    place = view.places[look.seat]
    if "stand" in verbs:
        return _playing_question(view, verbs, len(place.hands))
    if "insure" in verbs:
        line = _("The house shows an ace. Insure for {cost}, or pass?")
    elif "call" not in verbs:
        line = _("Place your bet: an even number from {least} to {most}.")
    elif "fold" not in verbs:
        line = _("Call for free, or bet up to {most}?") if "bet" in verbs else _("Call for free.")
    elif "bet" in verbs:
        line = _("Call for {owed}, fold, or raise to at most {most}?")
    else:
        line = _("Call for {owed}, or fold?")
    owed = view.stake - place.bet
    return line.format(cost=place.bet // 2, owed=owed, least=view.least_bet, most=view.most_bet)


def tell(event: Event, look: Look) -> str | None:
    return _either_game(event, look) or _pot_game(event, look) or _casino_game(event, look)


def verdict(outcome: Outcome, view: BlackjackView, look: Look) -> str:
    most = chips(max(place.chips for place in view.places))
    if all(place.out for place in view.places):
        return _("Nobody can bet any more: the house has won.")
    if len(view.places) == 1:
        line = _("{names} leaves the table with {chips}.").format(names=look.names[0], chips=most)
        return line if outcome.winners else line + " " + _("Only a gain beats the house.")
    if not outcome.winners:
        return _("Nobody has gained any chips, so nobody wins.")
    if outcome.is_draw(len(look.names)):
        line = _("Everyone is level: a draw.")
    elif len(outcome.winners) == 1:
        line = _("{names} wins with {chips}!")
    else:
        line = _("{names} share the win, with {chips} each.")
    return line.format(names=look.players(outcome.winners), chips=most)


def chips(count: int) -> str:
    return ngettext("{count} chip", "{count} chips", count).format(count=count)


def spoken_total(points: int, soft: bool) -> str:
    return _("soft {total}").format(total=points) if soft and points < BEST else str(points)


def _playing_question(view: BlackjackView, verbs: Sequence[str], hands: int) -> str:
    points, soft = count(filter(None, view.hand))
    if points > BEST:
        return _("You are bust with {total}, but nobody knows. Stand.").format(total=points)
    if hands > 1:
        line = _("Hand {number} of {count} has {total}: {moves}?")
    else:
        line = _("You have {total}: {moves}?") if len(verbs) > 1 else _("You have {total}. Stand.")
    moves = ", ".join(_(VERBS[verb].label) for verb in verbs)
    total = spoken_total(points, soft)
    return line.format(number=view.active + 1, count=hands, total=total, moves=moves)


def _either_game(event: Event, look: Look) -> str | None:
    match event:
        case events.RoundBegan(number, rounds, None):
            return _("Round {number} of {rounds}.").format(number=number, rounds=rounds)
        case events.RoundBegan(number, rounds, int(dealer)):
            line = _("Round {number} of {rounds}. {name} deals.")
            return line.format(number=number, rounds=rounds, name=look.names[dealer])
        case events.Dealt(cards, house):
            shown = [(name, faces) for name, faces in zip(look.names, cards, strict=True) if faces]
            shown += [(_("House"), (house,))] if house else []
            hands = ", ".join(f"{name} {look.cards(faces)}" for name, faces in shown)
            return _("Face up: {hands}.").format(hands=hands)
        case events.Drew(seat, card, total):
            if total is None:
                line = _("{name} draws {card}.")
            elif total > BEST:
                line = _("{name} draws {card} and busts with {total}.")
            else:
                line = _("{name} draws {card} and has {total}.")
            return line.format(name=look.names[seat], card=look.card(card), total=total)
        case events.Stood(seat):
            return _("{name} stands.").format(name=look.names[seat])
        case events.WentOut(seat):
            return _("{name} cannot pay for another round.").format(name=look.names[seat])
    return None


def _pot_game(event: Event, look: Look) -> str | None:
    match event:
        case events.Raised(seat, stake, opening):
            line = _("{name} bets {bet}.") if opening else _("{name} raises to {bet}.")
            return line.format(name=look.names[seat], bet=stake)
        case events.Called(seat, paid):
            line = _("{name} calls for {cost}.") if paid else _("{name} calls for free.")
            return line.format(name=look.names[seat], cost=paid)
        case events.Folded(seat):
            return _("{name} folds.").format(name=look.names[seat])
        case events.Showed(seat, cards, total):
            if total > BEST:
                line = _("{name} shows {cards}: bust with {total}.")
            else:
                line = _("{name} shows {cards}: {total}.")
            return line.format(name=look.names[seat], cards=look.cards(cards), total=total)
        case events.TookPot(seat, count, claim):
            return _(CLAIMS[claim]).format(name=look.names[seat], chips=chips(count))
    return None


def _casino_game(event: Event, look: Look) -> str | None:
    match event:
        case events.Shuffled(discards):
            return _("The discards are shuffled in.") if discards else _("The shoe is shuffled.")
        case events.Staked(seat, bet):
            return _("{name} bets {bet}.").format(name=look.names[seat], bet=bet)
        case events.Insured(seat, cost):
            return _("{name} insures for {cost}.").format(name=look.names[seat], cost=cost)
        case events.Doubled(seat, bet):
            return _("{name} doubles to {bet}.").format(name=look.names[seat], bet=bet)
        case events.SplitPair(seat):
            return _("{name} splits.").format(name=look.names[seat])
        case events.Surrendered(seat):
            return _("{name} surrenders.").format(name=look.names[seat])
        case events.HouseDrew(card, total):
            return _house_line(event).format(card=look.card(card), total=total)
        case events.Settled(seat, gain):
            return _settled_line(event).format(name=look.names[seat], gain=abs(gain))
    return None


def _house_line(drew: events.HouseDrew) -> str:
    if drew.blackjack:
        return _("The house draws {card}: blackjack!")
    if drew.total > BEST:
        return _("The house draws {card} and busts with {total}.")
    return _("The house draws {card} and has {total}.")


def _settled_line(settled: events.Settled) -> str:
    if settled.gain <= 0:
        return _("{name} loses {gain}.") if settled.gain else _("{name} breaks even.")
    return _("Blackjack! {name} wins {gain}.") if settled.blackjack else _("{name} wins {gain}.")
