"""The pile of Egyptian Rat Slap. No pattern is pointed out before it has been slapped."""

from client.i18n import _, ngettext
from client.present.games.ers.words import milliseconds, named, sketched, timed
from client.present.look import Look
from client.present.zones import (
    Badge,
    Banner,
    Emphasis,
    Note,
    Piece,
    Row,
    Stack,
    Tableau,
    Zone,
    face_up,
)
from engine.games.ers import FIRST, PATTERNS, ErsView, Taken
from models.player import Seat

DEEPEST = 4
"""How many cards it takes to see every pattern."""


def table(view: ErsView, look: Look) -> Tableau:
    patterns = view.taken.patterns if view.taken else ()
    winning = [depth for name in patterns for depth in PATTERNS[name].depths]
    top = [
        face_up(face, "marked" if depth in winning else "plain")
        for depth, face in enumerate(view.top[:DEEPEST])
    ]
    zones: list[Zone] = [_news(view, look)]
    if "top_bottom" in view.patterns:
        emphasis: Emphasis = "marked" if FIRST in winning else "plain"
        first = Piece("first card", view.first, emphasis) if view.first else None
        zones.append(Row(id="first", label=_("First"), cards=(first,)))
    zones += [
        Stack(
            id="pile", label=_("Pile"), count=view.pile, showing=tuple(top[::-1]), places=DEEPEST
        ),
        _detail(view),
        *(Note(label=sketched(name), tone="muted", optional=True) for name in view.patterns),
    ]
    return Tableau(tuple(zones))


def badge(view: ErsView, seat: Seat, look: Look) -> Badge:
    count = view.counts[seat]
    for slap in timed(view.taken.slaps if view.taken else ()):
        if slap.seat == seat:
            return Badge(count, milliseconds(slap.ms))
    if seat == view.challenger:
        return Badge(count, _("challenges"))
    if view.owed and seat == view.player:
        return Badge(count, _("owes {count}").format(count=view.owed))
    if count or (view.taken and view.taken.seat == seat):
        return Badge(count)
    return Badge(0, _("may slap in")) if seat in view.slappers else Badge(0, out=True)


def _news(view: ErsView, look: Look) -> Banner:
    if taken := view.taken:
        line = ngettext("{name} takes {count} card", "{name} takes {count} cards", taken.count)
        line = line.format(name=look.names[taken.seat], count=taken.count)
        if taken.reason == "slap":
            return Banner(label=f"{_('SLAP!')} {line}", tone="good")
        return Banner(label=line, tone="urgent")
    if view.burns:
        burn = view.burns[-1]
        line = _("Wrong slap: {name}").format(name=look.names[burn.seat])
        burned = f" ({look.cards(burn.cards)})" if burn.cards else ""
        return Banner(label=line + burned, tone="bad")
    if view.flipper is None:
        return Banner()
    return Banner(label=_("{name} flips").format(name=look.names[view.flipper]), tone="strong")


def _detail(view: ErsView) -> Note:
    """Why the pile was taken, or else how the challenge stands."""
    if view.taken:
        return Note(label=_why(view.taken), tone="strong")
    if view.challenger is None:
        return Note()
    line = ngettext("{count} try left", "{count} tries left", view.owed)
    return Note(label=line.format(count=view.owed), tone="urgent")


def _why(taken: Taken) -> str:
    if taken.reason == "slap":
        return named(taken.patterns)
    return _("the challenge is won") if taken.reason == "challenge" else _("nobody else has a card")
