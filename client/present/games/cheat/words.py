"""Cheat in sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games import cheat
from engine.games.cheat import CheatView, Found, Laid, is_lie, is_true

LINES: dict[type[Event], str] = {
    cheat.Dealt: N_("The cards are dealt."),
    cheat.CalledOff: N_("{name}'s cards went with their machine, so the call is off."),
    cheat.Discarded: N_("{name} discards every {rank}. That rank is out."),
    cheat.Skipped: N_("{name} skips."),
    cheat.WentOut: N_("{name} has no cards left, and takes place {place}."),
}


def question(view: CheatView, verbs: Sequence[str], look: Look) -> str:
    if "call" in verbs and view.played:
        return _("{name} claims {claim}. Call or pass?").format(
            name=look.names[view.played.seat],
            claim=claimed(view.played.count, view.played.claim),
        )
    if len(view.claims) == 1 and view.most == 1:
        claim = claimed(1, view.claims[0])
    elif any_rank(view):
        claim = _("any rank")
    else:
        claim = _("rank {ranks}").format(ranks="/".join(view.claims))
    line = ngettext(
        "Your turn: lay {count} card, claiming {ranks}.",
        "Your turn: lay up to {count} cards, claiming {ranks}.",
        view.most,
    ).format(count=view.most, ranks=claim)
    return " ".join(filter(None, (line, _advice(view, verbs))))


def _advice(view: CheatView, verbs: Sequence[str]) -> str:
    if "discard" in verbs:
        ((rank, _count),) = Counter(face.index for face in view.hand).most_common(1)
        return _("You may first discard {rank}.").format(rank=rank)
    honest = any(is_true(face, claim) for face in view.hand for claim in view.claims)
    if "skip" in verbs:
        return _("Or skip.") if honest else _("Bluff, or skip!")
    return "" if honest else _("You have to bluff!")


def any_rank(view: CheatView) -> bool:
    return len(view.claims) == len(view.ranks) > 1


def tell(event: Event, look: Look) -> str | None:
    match event:
        case cheat.Played(count=count, claim=claim):
            return look.tell(event, _("{name} claims {claim}."), claim=claimed(count, claim))
        case cheat.Called(callers=callers):
            line = ngettext("{names} calls: Cheat!", "{names} call: Cheat!", len(callers))
            return line.format(names=look.players(callers))
        case cheat.Revealed(lied=lied):
            line = _("{cards}: {name} lied!") if lied else _("{cards}: {name} told the truth.")
            return look.tell(event, line)
        case cheat.PickedUp(count=n):
            line = ngettext("{name} picks up {count} card.", "{name} picks up {count} cards.", n)
            return look.tell(event, line)
        case Found():
            return _found(event, look)
        case cheat.Cleared(count):
            line = ngettext(
                "All skip, so {count} card leaves the game.",
                "All skip, so {count} cards leave the game.",
                count,
            )
            return line.format(count=count)
    return look.tell(event, _(LINES[type(event)])) if type(event) in LINES else None


def _found(found: Found, look: Look) -> str | None:
    """The lies come last, which is the part that a short log keeps in sight."""

    def by_player(plays: Iterable[Laid], word: Callable[[Laid], str]) -> str:
        told: dict[str, list[str]] = {}
        for play in plays:
            told.setdefault(look.names[play.seat], []).append(word(play))
        return "; ".join(f"{name} {', '.join(words)}" for name, words in told.items())

    def lie(play: Laid) -> str:
        return _("{cards} as {rank}").format(cards=look.cards(play.cards), rank=play.claim)

    theirs = [play for play in found.plays if play.seat != found.seat]
    false = [play for play in theirs if is_lie(play.cards, play.claim)]
    true = [play for play in theirs if not is_lie(play.cards, play.claim)]
    lines = []
    if true:
        plays = by_player(true, lambda play: look.cards(play.cards))
        lines.append(_("True in the pile: {plays}.").format(plays=plays))
    if false:
        lines.append(_("Lies in the pile: {plays}!").format(plays=by_player(false, lie)))
    return " ".join(lines) or None


def verdict(outcome: Outcome, view: CheatView, look: Look) -> str:
    if outcome.is_draw(len(look.names)):
        return _("Everyone is level: a draw.")
    winners = look.players(outcome.winners)
    if outcome.reason == "limit":
        line = _("The turn limit is reached. Winning with the fewest cards: {names}.")
        return line.format(names=winners)
    if len(view.out) > 1:
        loser = look.players(seat for seat, count in enumerate(view.counts) if count)
        line = _("{name} wins, and {loser} is left holding the cards.")
        return line.format(name=winners, loser=loser)
    return _("{name} has no cards left, and wins!").format(name=winners)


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
