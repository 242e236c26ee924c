"""A War table: each player's stack, and the cards that they have laid."""

from client.i18n import _, ngettext
from client.present.games.war.words import victory, war_cry
from client.present.look import Look
from client.present.zones import Badge, Banner, Emphasis, Note, Piece, Row, Stack, Tableau, Zone
from engine.games.war import WarView
from models.player import Seat


def table(view: WarView, look: Look) -> Tableau:
    zones: list[Zone] = [_news(view, look), _stakes(view)]
    for seat, count in enumerate(view.counts):
        zones += [Stack(id=f"stack {seat}", count=count, owner=seat, optional=True)]
        zones += [_laid(view, seat)]
    return Tableau(tuple(zones), hands_laid_out=True)


def badge(view: WarView, seat: Seat, look: Look) -> Badge:
    at_war = view.wars and seat in view.fighters
    out = not (view.counts[seat] or view.laid[seat])
    return Badge(view.counts[seat], _("at war") if at_war else "", out=out)


def _news(view: WarView, look: Look) -> Banner:
    if view.won:
        words = victory(view.won, look.names[view.won.seat])
        return Banner(label=words, tone="urgent" if view.won.wars else "strong")
    return Banner(label=war_cry(view.wars), tone="bad") if view.wars else Banner()


def _stakes(view: WarView) -> Note:
    if view.wars and not view.won:
        count = sum(map(len, view.laid))
        line = ngettext("{count} card at stake", "{count} cards at stake", count)
        return Note(label=line.format(count=count), tone="bad")
    battle = _("Battle {number}").format(number=view.battle) if view.battle else ""
    return Note(label=battle, tone="muted")


def _laid(view: WarView, seat: Seat) -> Row:
    cards = tuple(
        Piece(f"{view.battle}.{seat}.{at}", face, _emphasis(view, seat, at))
        for at, face in enumerate(view.laid[seat])
    )
    return Row(id=f"laid {seat}", cards=cards, owner=seat, spread="heaped", lingers=True)


def _emphasis(view: WarView, seat: Seat, at: int) -> Emphasis:
    """Only a fighter's last card can win. It is marked once it has won, or has tied."""
    if at < len(view.laid[seat]) - 1 or seat not in view.fighters:
        return "plain"
    return "marked" if seat in view.highest and (view.won or view.wars) else "plain"
