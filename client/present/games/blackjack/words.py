"""Blackjack in sentences."""

from collections.abc import Sequence

from client.i18n import N_, _, ngettext
from client.present.games.blackjack.manual import VERBS
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.blackjack import events
from engine.games.blackjack.totals import BEST, count
from engine.games.blackjack.view import BlackjackView

LINES: dict[type[Event], str] = {
    events.Stood: N_("{name} stands."),
    events.WentOut: N_("{name} cannot pay for another round."),
    events.Folded: N_("{name} folds."),
    events.Staked: N_("{name} bets {bet}."),
    events.Insured: N_("{name} insures for {cost}."),
    events.Doubled: N_("{name} doubles to {bet}."),
    events.SplitPair: N_("{name} splits."),
    events.Surrendered: N_("{name} surrenders."),
}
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
    match event:
        case events.RoundBegan(dealer=None):
            return look.tell(event, _("Round {number} of {rounds}."))
        case events.RoundBegan(dealer=dealer):
            return look.tell(event, _("Round {number} of {rounds}. {name} deals."), seat=dealer)
        case events.Shuffled(discards):
            return _("The discards are shuffled in.") if discards else _("The shoe is shuffled.")
        case events.Dealt(cards, house):
            shown = [(name, faces) for name, faces in zip(look.names, cards, strict=True) if faces]
            shown += [(_("House"), (house,))] if house else []
            hands = ", ".join(f"{name} {look.cards(faces)}" for name, faces in shown)
            return _("Face up: {hands}.").format(hands=hands)
        case events.Raised(stake=stake, opening=opening):
            line = _("{name} bets {bet}.") if opening else _("{name} raises to {bet}.")
            return look.tell(event, line, bet=stake)
        case events.Called(paid=paid):
            line = _("{name} calls for {cost}.") if paid else _("{name} calls for free.")
            return look.tell(event, line, cost=paid)
        case events.Drew(total=total):
            return look.tell(event, _drawing_line(total))
        case events.HouseDrew():
            return look.tell(event, _house_line(event))
        case events.Showed(total=total) if total > BEST:
            return look.tell(event, _("{name} shows {cards}: bust with {total}."))
        case events.Showed():
            return look.tell(event, _("{name} shows {cards}: {total}."))
        case events.TookPot(chips=count, claim=claim):
            return look.tell(event, _(CLAIMS[claim]), chips=chips(count))
        case events.Settled(gain=gain):
            return look.tell(event, _settled_line(event), gain=abs(gain))
    return look.tell(event, _(LINES[type(event)])) if type(event) in LINES else None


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


def _drawing_line(total: int | None) -> str:
    if total is None:
        return _("{name} draws {card}.")
    if total > BEST:
        return _("{name} draws {card} and busts with {total}.")
    return _("{name} draws {card} and has {total}.")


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
