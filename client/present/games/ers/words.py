"""Egyptian Rat Slap in sentences. None points a pattern out before it has been slapped."""

from collections.abc import Iterable, Sequence

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.ers import Burned, Challenged, Dealt, ErsView, Flipped, Slapper, Taken

NAMES = {
    "double": N_("a double"),
    "sandwich": N_("a sandwich"),
    "tens": N_("tens"),
    "marriage": N_("a marriage"),
    "divorce": N_("a divorce"),
    "tens_sandwich": N_("a tens sandwich"),
    "double_sandwich": N_("a double sandwich"),
    "top_bottom": N_("top and bottom"),
    "run": N_("a run"),
}


SKETCHES = {
    "double": "7-7",
    "sandwich": "7-?-7",
    "tens": "4+6",
    "marriage": "K-Q",
    "divorce": "K-?-Q",
    "tens_sandwich": "4-?-6",
    "double_sandwich": "7-?-?-7",
    "top_bottom": "7...7",
    "run": "4-5-6-7",
}
TIMED = 50
"""A time below this many ms is no reaction: it comes from a record that lists none."""


def question(view: ErsView, verbs: Sequence[str], look: Look) -> str:
    if "slap" in verbs:
        return _("Slap or pass?")
    if view.owed:
        line = ngettext(
            "Flip: {count} try for a face card.",
            "Flip: {count} tries for a face card.",
            view.owed,
        )
        return line.format(count=view.owed)
    return _("Your turn: flip.")


def tell(event: Event, look: Look) -> str | None:
    match event:
        case Dealt():
            return _("The cards are dealt.")
        case Flipped(under=under, first=first):
            line = _("{name} flips {card} onto {cards}.") if under else _("{name} flips {card}.")
            line = look.tell(event, line, cards=under)
            return (
                line + " " + _("First card: {card}.").format(card=look.card(first))
                if first
                else line
            )
        case Challenged(payer=payer, tries=tries):
            line = ngettext("{name} has {count} try.", "{name} has {count} tries.", tries)
            return line.format(name=look.names[payer], count=tries)
        case Burned():
            return _wrong_slap(event, look)
        case Taken():
            return _taking(event, look)
    return None


def verdict(outcome: Outcome, view: ErsView, look: Look) -> str:
    if outcome.is_draw(len(look.names)):
        return _("Everyone is level: a draw.")
    if outcome.reason == "limit":
        line = _("The flip limit is reached. Winning with the most cards: {names}.")
        return line.format(names=look.players(outcome.winners))
    return _("{name} holds every card, and wins!").format(name=look.players(outcome.winners))


def reminders(view: ErsView, look: Look) -> list[str]:
    if view.top or not view.patterns:
        return []
    return [_("Slap on: {patterns}.").format(patterns=", ".join(map(sketched, view.patterns)))]


def named(patterns: Iterable[str]) -> str:
    return ", ".join(_(NAMES[pattern]) for pattern in patterns)


def sketched(pattern: str) -> str:
    return f"{_(NAMES[pattern])} {SKETCHES[pattern]}"


def timed(slaps: Sequence[Slapper]) -> list[Slapper]:
    return [slap for slap in slaps if slap.ms >= TIMED]


def milliseconds(ms: int) -> str:
    return _("{ms} ms").format(ms=ms)


def _wrong_slap(burned: Burned, look: Look) -> str:
    if burned.barred:
        line = _("{name} slaps wrongly with nothing to burn, and may slap no more.")
    elif burned.cards:
        line = _("{name} slaps wrongly and burns {cards}.")
    else:
        line = _("{name} slaps wrongly.")
    return look.tell(burned, line)


def _taking(taken: Taken, look: Look) -> str:
    if taken.reason == "slap":
        line = ngettext(
            "{name} slaps and takes {count} card: {patterns}.",
            "{name} slaps and takes {count} cards: {patterns}.",
            taken.count,
        )
    elif taken.reason == "challenge":
        line = ngettext(
            "{name} wins the challenge and takes {count} card.",
            "{name} wins the challenge and takes {count} cards.",
            taken.count,
        )
    else:
        line = ngettext(
            "Nobody else can flip, so {name} takes {count} card.",
            "Nobody else can flip, so {name} takes {count} cards.",
            taken.count,
        )
    line = look.tell(taken, line, patterns=named(taken.patterns))
    times = [f"{look.names[slap.seat]} {milliseconds(slap.ms)}" for slap in timed(taken.slaps)]
    return f"{line} ({', '.join(times)})" if times else line
