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

LINES: dict[type[Event], str] = {
    events.Drew: N_("{name} draws from the stock."),
    events.Dropped: N_("{name} drops {card}."),
    events.Swapped: N_("{name} takes {taken} into slot {slot} and lays down {laid}."),
    events.Penalised: N_("Penalty: {name} takes {card} into slot {slot}."),
    events.Called: N_("Knock, knock! {name} calls."),
    events.Left: N_("{name} reaches {score} and leaves the table."),
}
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
    return _tell_turn(event, look) or _tell_round(event, look)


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
    forms = _forms(view, look) if look.typed else []
    return [line.format(moves=", ".join(forms))] if forms else []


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


def _burning(burned: events.Burned, look: Look) -> str:
    count, slots = len(burned.slots), _slots(burned.slots)
    line = ngettext(
        "{name} burns {cards} from slot {slots}.", "{name} burns {cards} from slots {slots}.", count
    )
    if burned.drawn:
        line = ngettext(
            "{name} matches the drawn {card}, burning {cards} from slot {slots}.",
            "{name} matches the drawn {card}, burning {cards} from slots {slots}.",
            count,
        )
    line = look.tell(burned, line, card=burned.drawn, slots=slots)
    if not burned.kept:
        return line
    more = _("That was the whole hand, so {card} takes slot {slot}.")
    return line + " " + more.format(card=look.card(burned.kept), slot=min(burned.slots))


def _tell_turn(event: Event, look: Look) -> str | None:
    match event:
        case events.Saw(owner, slots, cards):
            seen = (f"[{n}] {_counted(card, look)}" for n, card in zip(slots, cards, strict=True))
            line = _("Your cards: {cards}") if owner == look.seat else _("{name} has {cards}")
            return look.tell(event, line, seat=owner, cards="  ".join(seen))
        case events.Swapped(taken=None):
            return look.tell(event, _("{name} keeps it in slot {slot} and lays down {laid}."))
        case events.Looked(seat, power, owner):
            line = _("{name} uses {card} to spy on {other}'s slot {slot}.")
            if owner == seat:
                line = _("{name} uses {card} to look at their own slot {slot}.")
            return look.tell(event, line, card=power, other=look.names[owner])
        case events.Traded(power=power, other=other, other_slot=theirs):
            line = _("{name} uses {card} to trade slot {slot} for {other}'s slot {theirs}.")
            return look.tell(event, line, card=power, other=look.names[other], theirs=theirs)
        case events.Burned():
            return _burning(event, look)
        case events.Missed(slots=slots):
            line = ngettext(
                "{name} turns up {cards} in slot {slots}: no match!",
                "{name} turns up {cards} in slots {slots}: no match!",
                len(slots),
            )
            return look.tell(event, line, slots=_slots(slots))
        case events.Penalised(card=None):
            return look.tell(event, _("Penalty: {name} takes an unseen card into slot {slot}."))
    return None


def _tell_round(event: Event, look: Look) -> str | None:
    match event:
        case events.Dealt(number, starter, table=table):
            line = _("Round {number} is dealt, and {name} starts.")
            line = line + " " + _("The table card is {card}.") if table else line
            return look.tell(event, line, number=number, seat=starter, card=table)
        case events.Peeked(slots=slots):
            line = ngettext(
                "{name} peeks at slot {slots}.", "{name} peeks at slots {slots}.", len(slots)
            )
            return look.tell(event, line, slots=_slots(slots))
        case events.Restocked(table):
            line = _("The pile is shuffled into a new stock. The table card is {card}.")
            return line.format(card=look.card(table))
        case events.Called(None):
            return _("The turns have run out.")
        case events.Shown(cards=cards):
            shown = " ".join(_counted(card, look) for card in cards)
            return look.tell(event, _("{name} shows {cards}: sum {sum}."), cards=shown)
        case events.Scored(changes=changes):
            pairs = zip(look.names, changes, strict=True)
            moved = [f"{name} {change:+}" for name, change in pairs if change is not None]
            return result(event, look) + (f" {', '.join(moved)}." if moved else "")
        case events.Stopped(seats):
            line = ngettext("{names} says stop.", "{names} say stop.", len(seats))
            return line.format(names=look.players(seats))
    return look.tell(event, _(LINES[type(event)])) if type(event) in LINES else None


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
