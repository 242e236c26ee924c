"""Pedrosky in sentences. Only the line for a glimpse names a card that one seat alone saw."""

from collections.abc import Sequence

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.pedrosky import events
from engine.games.pedrosky.judge import FREE_CARD, LOOK, SPY, TRADE, value
from engine.games.pedrosky.moves import runs
from engine.games.pedrosky.state import PedroskyView
from models.card import JOKER, Card

POWERS = {LOOK: "look", SPY: "spy", TRADE: "trade", JOKER.rank: "match"}
POWER_FORMS = ("look N", "spy NAME N", "trade N NAME N")
OPENINGS = {
    "draw": N_("draw one"),
    "swap": N_("swap for {card}"),
    "match": N_("match it"),
    "burn": N_("burn a pair"),
    "call": N_("call the round"),
}
USES = {
    "drop": N_("drop it"),
    "swap": N_("swap it in"),
    "match": N_("match it"),
    "look": N_("look at a card of yours"),
    "spy": N_("spy on a card"),
    "trade": N_("trade a card"),
}


def question(view: PedroskyView, verbs: Sequence[str], look: Look) -> str:
    if "again" in verbs:
        return _("Another round: again or stop?")
    if "peek" in verbs:
        return ngettext(
            "The lowest sum wins. Choose {count} slot to peek at, and remember it.",
            "The lowest sum wins. Choose {count} slots to peek at, and remember them.",
            view.peeks,
        ).format(count=view.peeks)
    if view.drawn:
        uses = USES | ({"match": N_("match any one card")} if power(view) == "match" else {})
        moves = ", ".join(_(uses[verb]) for verb in verbs)
        return _("You drew {card}: {moves}?").format(card=_counted(view.drawn, look), moves=moves)
    table = _counted(view.table, look) if view.table else ""
    moves = ", ".join(_(OPENINGS[verb]).format(card=table) for verb in verbs)
    return _("Your turn: {moves}?").format(moves=moves)


def tell(event: Event, look: Look) -> str | None:
    return _tell_turn(event, look) or _tell_burn(event, look) or _tell_round(event, look)


def verdict(outcome: Outcome, view: PedroskyView, look: Look) -> str:
    if outcome.is_draw(len(look.names)):
        return _("Everyone is level: a draw.")
    if outcome.reason == "limit":
        line = _("The limit is reached. Best placed: {names}.")
    elif outcome.reason == "last_left":
        line = _("{names} is the last at the table, and wins!")
    elif outcome.reason == "all_out":
        line = _("The last players leave together. Winning with the lowest score: {names}.")
    elif view.options.mode == "practice":
        line = _("Winning with the lowest sum: {names}.")
    else:
        line = _("Winning with the highest total: {names}.")
    return line.format(names=look.players(outcome.winners))


def reminders(view: PedroskyView, look: Look) -> list[str]:
    line = _("Type, with a slot for each N: {moves}")
    return [line.format(moves=", ".join(forms))] if (forms := _forms(view, look)) else []


def result(scored: events.Scored, look: Look) -> str:
    if scored.caller is None:
        line = _("Lowest sum: {names}.")
    elif scored.lowest == (scored.caller,):
        line = _("The call is good!")
    elif scored.caller in scored.lowest:
        line = _("The call is tied: {names}.")
    else:
        line = _("The call is beaten by {names}.")
    return line.format(names=look.players(scored.lowest))


def progress(view: PedroskyView) -> str:
    options = view.options
    if options.mode == "practice":
        return _("Practice round")
    if options.mode == "points":
        return _("Round {number}, out at {target}").format(number=view.round, target=options.target)
    if options.rounds:
        return _("Round {number} of {rounds}").format(number=view.round, rounds=options.rounds)
    return _("Round {number}").format(number=view.round)


def power(view: PedroskyView) -> str | None:
    """The verb that uses the power of the viewer's drawn card."""
    if not (view.drawn and view.options.powers) or (view.drawn is JOKER and len(view.hand) == 1):
        return None
    return POWERS.get(view.drawn.rank)


def _counted(card: Card, look: Look) -> str:
    """A card, with what it counts if that is not its number: `12†=0`."""
    return look.card(card) + (f"={value(card)}" if card in (FREE_CARD, JOKER) else "")


def _tell_turn(event: Event, look: Look) -> str | None:
    names = look.names
    match event:
        case events.Saw(owner, slots, cards):
            seen = (f"[{n}] {_counted(card, look)}" for n, card in zip(slots, cards, strict=True))
            line = _("Your cards: {cards}") if owner == look.seat else _("{name} has {cards}")
            return line.format(name=names[owner], cards="  ".join(seen))
        case events.Drew(seat):
            return _("{name} draws from the stock.").format(name=names[seat])
        case events.Dropped(seat, card):
            return _("{name} drops {card}.").format(name=names[seat], card=look.card(card))
        case events.Swapped(seat, slot, laid, None):
            line = _("{name} keeps it in slot {slot} and lays down {laid}.")
            return line.format(name=names[seat], slot=slot, laid=look.card(laid))
        case events.Swapped(seat, slot, laid, taken) if taken:
            return _("{name} takes {taken} into slot {slot} and lays down {laid}.").format(
                name=names[seat], taken=look.card(taken), slot=slot, laid=look.card(laid)
            )
        case events.Looked(seat, power, owner, slot):
            line = _("{name} uses {card} to spy on {other}'s slot {slot}.")
            if owner == seat:
                line = _("{name} uses {card} to look at their own slot {slot}.")
            return line.format(
                name=names[seat], card=look.card(power), other=names[owner], slot=slot
            )
        case events.Traded(seat, power, slot, other, theirs):
            return _("{name} uses {card} to trade slot {slot} for {other}'s slot {theirs}.").format(
                name=names[seat],
                card=look.card(power),
                slot=slot,
                other=names[other],
                theirs=theirs,
            )
    return None


def _tell_burn(event: Event, look: Look) -> str | None:
    match event:
        case events.Burned(seat, slots, cards, drawn, kept):
            line = ngettext(
                "{name} burns {cards} from slot {slots}.",
                "{name} burns {cards} from slots {slots}.",
                len(slots),
            )
            if drawn:
                line = ngettext(
                    "{name} matches the drawn {card}, burning {cards} from slot {slots}.",
                    "{name} matches the drawn {card}, burning {cards} from slots {slots}.",
                    len(slots),
                )
            line = line.format(
                name=look.names[seat],
                card=look.card(drawn) if drawn else "",
                cards=look.cards(cards),
                slots=_slots(slots),
            )
            if not kept:
                return line
            more = _("That was the whole hand, so {card} takes slot {slot}.")
            return f"{line} {more.format(card=look.card(kept), slot=min(slots))}"
        case events.Missed(seat, slots, cards):
            line = ngettext(
                "{name} turns up {cards} in slot {slots}: no match!",
                "{name} turns up {cards} in slots {slots}: no match!",
                len(slots),
            )
            return line.format(name=look.names[seat], cards=look.cards(cards), slots=_slots(slots))
        case events.Penalised(seat, slot, card):
            line = _("Penalty: {name} takes an unseen card into slot {slot}.")
            if card:
                line = _("Penalty: {name} takes {card} into slot {slot}.")
            return line.format(name=look.names[seat], card=card and look.card(card), slot=slot)
    return None


def _tell_round(event: Event, look: Look) -> str | None:
    match event:
        case events.Dealt(number, starter, table=table):
            line = _("Round {number} is dealt, and {name} starts.")
            line = line.format(number=number, name=look.names[starter])
            more = _("The table card is {card}.")
            return f"{line} {more.format(card=look.card(table))}" if table else line
        case events.Peeked(seat, slots):
            line = ngettext(
                "{name} peeks at slot {slots}.", "{name} peeks at slots {slots}.", len(slots)
            )
            return line.format(name=look.names[seat], slots=_slots(slots))
        case events.Restocked(table):
            line = _("The pile is shuffled into a new stock. The table card is {card}.")
            return line.format(card=look.card(table))
        case events.Called(seat):
            if seat is None:
                return _("The turns have run out.")
            return _("Knock, knock! {name} calls.").format(name=look.names[seat])
        case events.Shown(seat, cards, points):
            line = _("{name} shows {cards}: sum {sum}.")
            shown = " ".join(_counted(card, look) for card in cards)
            return line.format(name=look.names[seat], cards=shown, sum=points)
        case events.Scored(changes=changes):
            moved = [
                f"{name} {change:+}"
                for name, change in zip(look.names, changes, strict=True)
                if change is not None
            ]
            return result(event, look) + (f" {', '.join(moved)}." if moved else "")
        case events.Left(seat, score):
            line = _("{name} reaches {score} and leaves the table.")
            return line.format(name=look.names[seat], score=score)
        case events.Stopped(seats):
            line = ngettext("{names} says stop.", "{names} say stop.", len(seats))
            return line.format(names=look.players(seats))
    return None


def _forms(view: PedroskyView, look: Look) -> list[str]:
    """How the viewer's moves are typed, which is the same in every language."""
    if view.peeks and not view.turn:
        return ["peek N-N" if view.peeks > 2 else "peek" + " N" * view.peeks]
    if view.player != look.seat or view.call:
        return []
    if view.drawn:
        powers = [form for form in POWER_FORMS if form.split()[0] == power(view)]
        return ["drop", "swap N", "match N", *powers]
    return ["draw", "swap N", "match N", "burn N N", "call"]


def _slots(slots: Sequence[int]) -> str:
    return ", ".join(runs(slots))
