"""A table in sentences, for plain prompts, screen readers and a window too small for its cards."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from client.i18n import _
from client.present.look import Look
from client.present.presenter import Presenter
from client.present.zones import Banner, Held, Pairs, Piece, Row, Scale, Stack, Zone, pieces
from engine.game import View


def table_lines(presenter: Presenter[Any], view: View, look: Look) -> list[str]:
    """The whole table as a few lines: the seats, the zones and the viewer's hand."""
    seats = []
    for seat, name in enumerate(look.names):
        badge = presenter.badge(view, seat, look)
        notes = ", ".join(filter(None, (badge.note, badge.score)))
        seats.append(f"{name} {badge.cards}" + (f" ({notes})" if notes else ""))
    lines = ["", _("Cards held: {seats}").format(seats=", ".join(seats))]
    lines += sentences(presenter.table(view, look).zones, look)
    if hand := [held for held in presenter.hand(view, look) if held.word]:
        lines.append(_("Your hand: {cards}").format(cards=" ".join(_held(h, look) for h in hand)))
        lines += filter(None, [", ".join(legend(hand))])
    return [*lines, *presenter.reminders(view, look)]


def sentences(zones: Iterable[Zone], look: Look) -> list[str]:
    """A line for the news, one for the middle of the table, and one for each owner of a zone."""
    told = [(zone, words) for zone in zones if not zone.optional and (words := _words(zone, look))]
    shared = [(zone, _closed(words)) for zone, words in told if zone.owner is None]
    lines = [
        " ".join(words for zone, words in shared if isinstance(zone, Banner) == news)
        for news in (True, False)
    ]
    for owner in dict.fromkeys(zone.owner for zone, _words in told if zone.owner is not None):
        owned = ", ".join(words for zone, words in told if zone.owner == owner)
        lines.append(_closed(f"{look.names[owner]}: {owned}"))
    return [line for line in lines if line]


def legend(hand: Iterable[Held]) -> list[str]:
    """What each mark under a card stands for."""
    return list(dict.fromkeys(f"{held.label} = {held.meaning}" for held in hand if held.meaning))


def caption(zone: Zone) -> str:
    return f"{zone.label}: {zone.count}" if isinstance(zone, Stack) and zone.label else zone.label


def _words(zone: Zone, look: Look) -> str:
    match zone:
        case Stack():
            parts = [caption(zone)]
            if zone.showing:
                cards = _cards(zone.showing[::-1], look)
                parts.append(_("from the top {cards}").format(cards=cards))
            if zone.across:
                parts.append(_("ending with {card}").format(card=_cards([zone.across], look)))
            return ", ".join(parts)
        case Row():
            cards = _cards(pieces(zone), look)
            if not (cards and zone.label):
                return cards
            return f"{zone.label}: {cards}" if zone.owner is None else f"{cards}, {zone.label}"
        case Pairs():
            pairs = ", ".join(_pair(attack, defence, look) for attack, defence in zone.pairs)
            return pairs and _("On the table: {pairs}.").format(pairs=pairs)
        case Scale():
            return f"{zone.label}: {'/'.join(zone.lit)}"
    return zone.label


def _cards(cards: Sequence[Piece], look: Look) -> str:
    if cards and all(piece.label.isdecimal() and not piece.face for piece in cards):
        return _("slots {slots}").format(slots=_runs([int(piece.label) for piece in cards]))
    return " ".join(look.card(piece.face) if piece.face else "??" for piece in cards)


def _runs(numbers: Sequence[int]) -> str:
    """`1 2 3 5` as `1-3 5`."""
    groups = groupby(enumerate(numbers), lambda each: each[1] - each[0])
    runs = ([number for _at, number in group] for _offset, group in groups)
    return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _pair(attack: Piece, defence: Piece | None, look: Look) -> str:
    if not defence:
        return _("{attack} uncovered").format(attack=_cards([attack], look))
    line = _("{attack} beaten by {defence}")
    return line.format(attack=_cards([attack], look), defence=_cards([defence], look))


def _held(held: Held, look: Look) -> str:
    face = look.card(held.card) if held.card else "??"
    if held.label == held.word:  # The label is the number of a place, which is typed for it.
        return f"{held.label}:{face}"
    return f"{face}({held.label})" if held.label else face


def _closed(words: str) -> str:
    return words if words.endswith((".", "!")) else words + "."
