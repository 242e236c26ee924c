"""The middle of a Durak table: the stock on its trump, the pairs, and the discard pile."""

from rich.text import Text

from client.i18n import _
from client.present.look import Look
from client.terminal import cards
from client.terminal.text import GOLD, INKS, Picture
from engine.games.durak.state import DurakView, Pair, ranks_in
from models.card import Card, rank_name

WIDEST = 88
MARGIN = 2
"""The least space between the pairs and the piles."""
SPREADS = ((2, 2), (1, 1), (0, 1), (0, 0))
"""How far a defence lies to the right of its attack, and the space between pairs: loosest first."""


def draw_table(view: DurakView, look: Look) -> Picture:
    width, large = min(look.width, WIDEST), cards.is_roomy(look)
    side = cards.LARGE_WIDTH + 2 if large else cards.WIDTH + 1
    stock = _padded(_stock(view, look, large), side)
    bout = _bout(view, look, large, width - 2 * (side + MARGIN))
    discard = _padded(_lowered(_pile(view.discard, look, large), large), side)
    middle = cards.beside([stock, bout, discard], MARGIN)
    lines = [_headline(view, look, width), *middle, _captions(view, look, width)]
    if large:
        lines.insert(1, Text())
        lines.append(Text())
    if len(lines) < look.height:
        lines.append(Text(throw_ins(view), "dim"))
    return cards.centred(lines, width)


def in_bout(view: DurakView) -> bool:
    """False during the deal, and once the lead attacker or the defender has gone out."""
    return bool(view.bout) and view.lead not in view.out and view.defender not in view.out


def throw_ins(view: DurakView) -> str:
    if not view.pairs:
        return ""
    if not view.room:
        return _("No room for more cards.")
    ranks = " ".join(map(rank_name, ranks_in(view.pairs)))
    return _("Room for {room} more, of rank: {ranks}").format(room=view.room, ranks=ranks)


def trump_name(suit: str, look: Look) -> str:
    names = {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}
    return f"{look.suit(suit)} {names[suit]}"


def _headline(view: DurakView, look: Look, width: int) -> Text:
    if not in_bout(view):
        return Text()
    line = _("{name} attacks {defender}")
    cells = (width - len(line.format(name="", defender=""))) // 2
    lead, defender = look.name(view.lead, cells), look.name(view.defender, cells)
    if view.taking:
        line = _("{name} gives up").format(name=defender)
        return Text(f"  {line}  ", f"bold reverse {GOLD}")
    return Text(line.format(name=lead, defender=defender), "bold")


def _captions(view: DurakView, look: Look, width: int) -> Text:
    left = Text(_("Stock: {count}").format(count=view.stock))
    right = Text(_("Discard: {count}").format(count=view.discard))
    trump = Text()
    if view.trump:
        trump = Text(_("Trump: {suit}").format(suit=trump_name(view.trump, look)), "bold")
        trump.highlight_words([trump_name(view.trump, look)], _ink(view.trump, look))
    return Text.assemble(
        left, *cards.centred([trump], width - left.cell_len - right.cell_len), right
    )


def _ink(suit: str, look: Look) -> str:
    return f"bold {INKS[look.ink(suit)]}"


def _stock(view: DurakView, look: Look, large: bool) -> Picture:
    """The trump sticks out from under the other cards, and its suit marks their empty place."""
    if view.trump_card and view.stock > 1:
        return [*_showing(view.trump_card, look, large), *_pile(view.stock - 1, look, large)]
    if view.trump_card:
        return _lowered(cards.draw(view.trump_card, look, large=large), large)
    place = _pile(view.stock, look, large)
    if view.trump:
        mark = Text.assemble((look.suit(view.trump), _ink(view.trump, look)))
        (place[len(place) // 2],) = cards.centred([mark], place[0].cell_len)
    return _lowered(place, large)


def _pile(count: int, look: Look, large: bool) -> Picture:
    """No thicker than the sides of the table allow."""
    return cards.stack(min(count, 18 if large else 6), look, large=large)


def _bout(view: DurakView, look: Look, large: bool, width: int) -> Picture:
    """The pairs and, on a roomy table, a place for each card that may yet join them."""
    card_width = cards.LARGE_WIDTH if large else cards.WIDTH
    places = max(1, view.cap if large else len(view.pairs))
    shift, space = next(
        (shift, space)
        for shift, space in SPREADS
        if places * (card_width + shift + space) - space <= width
    )
    row = [_pair(pair, look, large, shift) for pair in view.pairs]
    row += [cards.gap(look, large=large)] * (places - len(row))
    row = [_padded(picture, card_width + shift) for picture in row]
    return cards.centred(cards.beside(row, space), width)


def _pair(pair: Pair, look: Look, large: bool, shift: int) -> Picture:
    if not pair.defence:
        return cards.draw(pair.attack, look, marked=True, large=large)
    top = _showing(pair.attack, look, large)
    under = cards.draw(pair.attack, look, large=large)[len(top) :]
    over = cards.draw(pair.defence, look, large=large)
    edges = [line[:shift] for line in under] + [Text(" " * shift)] * len(top)
    return [*top, *map(Text.assemble, edges, over)]


def _showing(face: Card, look: Look, large: bool) -> Picture:
    """The top of a card that lies under another: enough to read its rank and suit."""
    border, index, pips, *_rest = cards.draw(face, look, large=large)
    if large:
        return [border, index, pips]
    end = 1 + len(face.index)
    return [border, Text.assemble(index[:end], pips[1:2], index[end + 1 :])]


def _lowered(picture: Picture, large: bool) -> Picture:
    """Level with the defence cards."""
    return [Text()] * (3 if large else 2) + picture


def _padded(picture: Picture, width: int) -> Picture:
    return [Text.assemble(line, " " * (width - line.cell_len)) for line in picture]
