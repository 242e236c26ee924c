"""Cheat in sentences."""

from collections.abc import Sequence

from client.i18n import _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.cheat import Called, CalledOff, CheatView, Dealt, PickedUp, Played, Revealed
from models.card import RANKS


def question(view: CheatView, verbs: Sequence[str], look: Look) -> str:
    if "call" in verbs and view.played:
        return _("{name} claims {claim}. Call or pass?").format(
            name=look.names[view.played.seat],
            claim=claimed(view.played.count, view.played.claim),
        )
    if len(view.claims) == 1 and view.most == 1:
        claim = claimed(1, view.claims[0])
    elif len(view.claims) < len(RANKS):
        claim = _("rank {ranks}").format(ranks=_ranks(view))
    else:
        claim = _ranks(view)
    line = ngettext(
        "Your turn: lay {count} card, claiming {ranks}.",
        "Your turn: lay up to {count} cards, claiming {ranks}.",
        view.most,
    ).format(count=view.most, ranks=claim)
    honest = any(face.index in view.claims for face in view.hand)
    return line if honest else line + " " + _("You have to bluff!")


def tell(event: Event, look: Look) -> str | None:
    match event:
        case Dealt():
            return _("The cards are dealt.")
        case Played(seat, count, claim):
            line = _("{name} claims {claim}.")
            return line.format(name=look.names[seat], claim=claimed(count, claim))
        case Called(callers=callers):
            line = ngettext("{names} calls: Cheat!", "{names} call: Cheat!", len(callers))
            return line.format(names=look.players(callers))
        case Revealed(seat, cards=faces, lied=lied):
            line = _("{cards}: {name} lied!") if lied else _("{cards}: {name} told the truth.")
            return line.format(cards=look.cards(faces), name=look.names[seat])
        case CalledOff(seat):
            line = _("{name}'s cards went with their machine, so the call is off.")
            return line.format(name=look.names[seat])
        case PickedUp(seat, count):
            line = ngettext(
                "{name} picks up {count} card.", "{name} picks up {count} cards.", count
            )
            return line.format(name=look.names[seat], count=count)
    return None


def verdict(outcome: Outcome, view: CheatView, look: Look) -> str:
    if outcome.reason == "limit":
        line = _("The turn limit is reached. Winning with the fewest cards: {names}.")
        return line.format(names=look.players(outcome.winners))
    return _("{name} has no cards left, and wins!").format(name=look.players(outcome.winners))


def claimed(count: int, rank: str) -> str:
    """In words, since "claims 3" could as well mean three cards."""
    names = {
        "2": (_("a two"), ngettext("{count} two", "{count} twos", count)),
        "3": (_("a three"), ngettext("{count} three", "{count} threes", count)),
        "4": (_("a four"), ngettext("{count} four", "{count} fours", count)),
        "5": (_("a five"), ngettext("{count} five", "{count} fives", count)),
        "6": (_("a six"), ngettext("{count} six", "{count} sixes", count)),
        "7": (_("a seven"), ngettext("{count} seven", "{count} sevens", count)),
        "8": (_("an eight"), ngettext("{count} eight", "{count} eights", count)),
        "9": (_("a nine"), ngettext("{count} nine", "{count} nines", count)),
        "10": (_("a ten"), ngettext("{count} ten", "{count} tens", count)),
        "J": (_("a jack"), ngettext("{count} jack", "{count} jacks", count)),
        "Q": (_("a queen"), ngettext("{count} queen", "{count} queens", count)),
        "K": (_("a king"), ngettext("{count} king", "{count} kings", count)),
        "A": (_("an ace"), ngettext("{count} ace", "{count} aces", count)),
    }
    one, several = names[rank]
    return one if count == 1 else several.format(count=count)


def _ranks(view: CheatView) -> str:
    return _("any rank") if len(view.claims) == len(RANKS) else "/".join(view.claims)
