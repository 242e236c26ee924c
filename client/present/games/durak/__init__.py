"""Durak in words and pictures."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _, ngettext
from client.present.games.durak import manual
from client.present.games.durak.picture import draw_table, in_bout, throw_ins, trump_name
from client.present.look import Look
from client.present.presenter import Badge, Choice, Held, Presenter
from client.terminal.text import Picture
from engine.game import Event, Outcome
from engine.games.durak import events
from engine.games.durak.moves import Beat, Throw
from engine.games.durak.state import DurakView, Pair, uncovered
from engine.moves import CardMove, Move
from models.player import Seat

PAUSES: dict[type[Event], float] = {
    events.Dealt: 0.6,
    events.Chosen: 0.8,
    events.Covered: 0.6,
    events.Transferred: 0.5,
    events.Thrown: 0.4,
    events.GaveUp: 0.9,
    events.PickedUp: 0.3,
    events.BeatenOff: 0.3,
    events.WentOut: 0.6,
}
TALLIES: dict[type[Event], str] = {
    events.BeatenOff: "beaten_off",
    events.PickedUp: "picked_up",
    events.Fooled: "fool",
}


class DurakPresenter(Presenter[DurakView]):
    title = N_("Durak")
    blurb = N_("Attack, defend and throw in. Whoever is left with cards is the fool.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = {
        N_("Throw-in (Podkidnoy)"): {},
        N_("Transfer (Perevodnoy)"): {"transfer": "on"},
        N_("No mercy"): {"transfer": "on", "pile_on": "on", "draws": "off"},
    }
    refusals = manual.REFUSALS
    tallies = {
        "beaten_off": N_("Attacks beaten off"),
        "picked_up": N_("Attacks taken"),
        "fool": N_("Times the fool"),
    }
    thinking = 0.6

    def table(self, view: DurakView, look: Look) -> Picture:
        return draw_table(view, look)

    def summary(self, view: DurakView, look: Look) -> list[str]:
        if not view.trump:
            return []
        trump = trump_name(view.trump, look)
        if view.trump_card:
            line = _("Trump: {suit}. Stock: {stock}, ending with {card}. Discard: {discard}.")
            card = look.card(view.trump_card)
            lines = [line.format(suit=trump, stock=view.stock, card=card, discard=view.discard)]
        else:
            line = _("Trump: {suit}. The stock is empty. Discard: {discard}.")
            lines = [line.format(suit=trump, discard=view.discard)]
        if view.pairs:
            pairs = ", ".join(_pair(pair, look) for pair in view.pairs)
            lines += [_("On the table: {pairs}.").format(pairs=pairs), throw_ins(view)]
        return lines

    def badge(self, view: DurakView, seat: Seat, look: Look) -> Badge:
        return Badge(view.counts[seat], _role(view, seat), seat in view.out)

    def hand(self, view: DurakView, look: Look) -> list[Held]:
        return [Held(face, str(face)) for face in view.hand]

    def question(self, view: DurakView, verbs: Sequence[str], look: Look) -> str:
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

    def tell(self, event: Event, look: Look) -> str | None:
        match event:
            case events.Dealt(suit, None):
                return _("Trump: {suit}").format(suit=trump_name(suit, look))
            case events.Dealt(suit, card) if card:
                line = _("{card} is turned up. Trump: {suit}.")
                return line.format(card=look.card(card), suit=trump_name(suit, look))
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

    def verdict(self, outcome: Outcome, view: DurakView, look: Look) -> str:
        fool = look.players(seat for seat in range(len(view.counts)) if seat not in outcome.winners)
        if outcome.reason == "limit":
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

    def pause(self, event: Event) -> float:
        if isinstance(event, events.Covered) and event.uncovered:
            return 0  # A defender with more to cover should not have to wait for their own card.
        return PAUSES.get(type(event), 0)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        match event:
            case events.BeatenOff(whose) | events.PickedUp(whose) | events.Fooled(whose):
                if whose == seat:
                    yield TALLIES[type(event)]

    def choices(
        self, view: DurakView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        if not any(isinstance(move, CardMove) for move in moves):
            return super().choices(view, (), moves, look)
        if not picked:
            return []  # A stray Enter must not pick up the table, or let the defender off.
        # A large hand has more throws than are listed, but every single card is.
        cards = tuple(held.card for held in picked if held.card)
        if len(cards) <= view.room and all(Throw((face,)) in moves for face in cards):
            moves = [Throw(cards)]
        return super().choices(view, picked, moves, look)

    def describe(self, move: Move, look: Look) -> str:
        if isinstance(move, Beat) and move.attack:
            line = _("beat {attack} with {defence}")
            return line.format(attack=look.card(move.attack), defence=look.cards(move.cards))
        return super().describe(move, look)


def _role(view: DurakView, seat: Seat) -> str:
    if seat in view.out:
        return _("safe")
    if len(view.out) == len(view.counts) - 1:
        return _("the fool")
    if not in_bout(view):
        return ""
    if seat == view.defender:
        return _("takes") if view.taking else _("defends")
    if seat in view.passed:
        return _("passes")
    return _("attacks") if seat == view.lead else ""


def _pair(pair: Pair, look: Look) -> str:
    attack = look.card(pair.attack)
    if not pair.defence:
        return _("{attack} uncovered").format(attack=attack)
    return _("{attack} beaten by {defence}").format(attack=attack, defence=look.card(pair.defence))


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


PRESENTER = DurakPresenter()
