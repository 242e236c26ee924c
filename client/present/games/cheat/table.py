"""A Cheat table: the pile, the play that is being judged, and the ranks in their order."""

from client.i18n import _
from client.present.games.cheat.words import any_rank, claimed, tell
from client.present.journeys import Journey, seat_id
from client.present.look import Look
from client.present.zones import Badge, Banner, Held, Note, Piece, Row, Scale, Stack, Tableau, Zone
from engine.game import Event
from engine.games.cheat import CheatView, PickedUp, Played, Skipped
from models.card import JOKER
from models.player import Seat


def table(view: CheatView, look: Look) -> Tableau:
    # After a call the same player may lead again, but then the pile is empty.
    judged = view.played if view.played and view.played.seat == view.player and view.pile else None
    # The play lies beside the pile until it has been judged, and only then joins it.
    pile = Stack(id="pile", label=_("Pile"), count=view.pile - (judged.count if judged else 0))
    aside = (
        [Stack(id="aside", label=_("Out"), count=view.aside, tone="muted")] if view.aside else []
    )
    return Tableau((_news(view, look), *aside, pile, _play(view, judged), _ranks(view, judged)))


def badge(view: CheatView, seat: Seat, look: Look) -> Badge:
    if seat in view.out:
        return Badge(0, _("place {place}").format(place=view.out.index(seat) + 1), out=True)
    note = _("called") if seat in view.callers else _("skipped") if seat in view.skipped else ""
    return Badge(view.counts[seat], note)


def hand(view: CheatView, look: Look) -> list[Held]:
    """A joker is worth keeping, so it is suggested only where no other card is true."""
    due = view.claims if view.player == look.seat else ()
    if due and not any(face.index in due for face in view.hand):
        due = (JOKER.index,)
    return [Held(face, str(face), apt=face.index in due) for face in view.hand]


def exchanges(event: Event, look: Look) -> list[Journey]:
    """Cards that were turned up stay in sight, so the table does not show that they are taken."""
    if not isinstance(event, PickedUp):
        return []
    return [Journey(zone, seat_id(event.seat)) for zone in ("pile", "play")]


def _news(view: CheatView, look: Look) -> Banner:
    if view.revealed and view.revealed.lied:
        return Banner(label=_("A LIE!"), tone="bad")
    if view.revealed:
        return Banner(label=_("THE TRUTH!"), tone="good")
    if view.callers:
        return Banner(label=_("CHEAT!"), tone="urgent")
    latest = Skipped(view.skipped[-1]) if view.skipped else view.played
    return Banner(label=(latest and tell(latest, look)) or "", tone="strong")


def _play(view: CheatView, judged: Played | None) -> Row:
    """Cards that were turned up stay in sight until the next play."""
    play = view.played if view.revealed else judged
    if not play:
        return Row(id="play", cards=(), places=view.most)
    faces = view.revealed.cards if view.revealed else (None,) * play.count
    cards = tuple(Piece(f"{play.seat}.{at}", face) for at, face in enumerate(faces))
    label = _("as {claim}").format(claim=claimed(play.count, play.claim))
    return Row(id="play", cards=cards, places=view.most, label=label, tone="strong")


def _ranks(view: CheatView, judged: Played | None) -> Zone:
    """Seeing them all lets a player work out which will fall to them."""
    if judged:
        return Scale(label=_("Claimed"), steps=view.ranks, lit=(judged.claim,))
    if any_rank(view):
        return Note(label=f"{_('Next claim')}: {_('any rank')}")
    return Scale(label=_("Next claim"), steps=view.ranks, lit=view.claims)
