"""A Durak table: the stock on its trump, the pairs, and the discard pile."""

from client.i18n import _
from client.present.look import Look
from client.present.zones import Badge, Banner, Held, Note, Pairs, Stack, Tableau, face_up
from engine.games.durak.state import DurakView, partner, ranks_in
from models.card import rank_name
from models.player import Seat

MOST_PAIRS = 6


def table(view: DurakView, look: Look) -> Tableau:
    pairs = tuple(
        (face_up(pair.attack), face_up(pair.defence))
        if pair.defence
        else (face_up(pair.attack, "marked"), None)
        for pair in view.pairs
    )
    turned_up = face_up(view.trump_card) if view.trump_card else None
    trump = view.trump and _("Trump: {suit}").format(suit=look.suit_name(view.trump))
    return Tableau(
        (
            _news(view, look),
            Stack(id="stock", label=_("Stock"), count=view.stock, across=turned_up),
            Pairs(id="bout", pairs=pairs, places=MOST_PAIRS),
            Stack(id="discard", label=_("Discard"), count=view.discard),
            Note(label=trump, tone="strong"),
            Note(label=_throw_ins(view), tone="muted"),
            *_teams(view, look),
        )
    )


def badge(view: DurakView, seat: Seat, look: Look) -> Badge:
    return Badge(view.counts[seat], _role(view, seat), out=seat in view.out)


def hand(view: DurakView, look: Look) -> list[Held]:
    return [Held(face, str(face)) for face in view.hand]


def _news(view: DurakView, look: Look) -> Banner:
    if not _in_bout(view):
        return Banner()
    lead, defender = look.names[view.lead], look.names[view.defender]
    if view.taking:
        return Banner(label=_("{name} gives up").format(name=defender), tone="urgent")
    line = _("{name} attacks {defender}")
    return Banner(label=line.format(name=lead, defender=defender), tone="strong")


def _teams(view: DurakView, look: Look) -> list[Note]:
    if not view.teams:
        return []
    first = look.seat or 0
    ours, theirs = (look.players((seat, partner(seat))) for seat in (first, first ^ 1))
    return [Note(label=_("{ours} against {theirs}").format(ours=ours, theirs=theirs), tone="muted")]


def _role(view: DurakView, seat: Seat) -> str:
    side = (seat, partner(seat)) if view.teams else (seat,)
    if all(each in view.out for each in side):
        return _("safe")
    if all(other in view.out for other in range(len(view.counts)) if other not in side):
        return _("the fool")
    if seat in view.out:
        return _("out")
    if not _in_bout(view):
        return ""
    if seat == view.defender:
        return _("takes") if view.taking else _("defends")
    if seat in view.passed:
        return _("passes")
    return _("attacks") if seat == view.lead else ""


def _in_bout(view: DurakView) -> bool:
    """False during the deal, and once the lead attacker or the defender has gone out."""
    return bool(view.bout) and view.lead not in view.out and view.defender not in view.out


def _throw_ins(view: DurakView) -> str:
    if not view.pairs:
        return ""
    if not view.room:
        return _("No room for more cards.")
    ranks = " ".join(map(rank_name, ranks_in(view.pairs)))
    return _("Room for {room} more, of rank: {ranks}").format(room=view.room, ranks=ranks)
