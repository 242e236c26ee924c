"""The table: a box of cards for each player where there is room, and else a line each.

The layout depends on the size and the number of seats alone, so it holds still during a game.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rich.text import Text

from client.i18n import _
from client.present.games.blackjack import labels
from client.present.look import Look
from client.terminal import cards
from client.terminal.text import GOLD, GREEN, RED, Picture, styled
from engine.games.blackjack.view import BlackjackView, HandView

NARROWEST_BOX, WIDE_BOX, WIDEST_BOX = 14, 22, 44
WIDEST_LIST = 64

STATUS_STYLES = {"blackjack": f"bold {GOLD}", "bust": RED, "folded": "dim", "surrendered": "dim"}


@dataclass
class Box:
    """What is drawn for a player, or for the house."""

    name: str
    hands: tuple[HandView, ...]
    style: str = ""
    active: int | None = None
    """The hand in play, if it is this player's turn."""
    dealer: bool = False
    bet: Text = field(default_factory=Text)
    """Or, once the round is settled, what it came to."""
    chips: str = ""


def draw(view: BlackjackView, look: Look) -> Picture:
    players = [_player(view, seat, look) for seat in range(len(view.places))]
    house = [Box(_("House"), (view.house,) if view.house.cards else ())] if view.house else []
    body = _boxes(house, players, look) or _list(house, players, look)
    heading = Text(labels.heading(view, look), "bold")
    gap = [Text()] if len(body) + 2 <= look.height else []
    return cards.centred([look.clip(heading, look.width), *gap, *body])


def _player(view: BlackjackView, seat: int, look: Look) -> Box:
    place = view.places[seat]
    if (gain := place.gain) is not None:
        sign, colour = ("+", GREEN) if gain > 0 else ("-", RED) if gain else ("=", "")
        bet = Text(sign + (labels.brief(abs(gain)) if gain else ""), f"bold {colour}")
    else:
        staked = labels.at_stake(view, place)
        bet = Text(labels.brief(staked) if staked else "", GOLD)
    return Box(
        name=look.names[seat],
        hands=place.hands,
        style="dim" if place.out else "bold" if seat == look.seat else "",
        active=view.active if seat == view.turn else None,
        dealer=seat == view.dealer,
        bet=bet,
        chips=labels.brief(place.chips),
    )


def _boxes(house: list[Box], players: list[Box], look: Look) -> Picture:
    """Nothing, if no arrangement fits."""
    for rows in _arrangements(house, players):
        width = min(WIDEST_BOX, (look.width + 2) // max(map(len, rows)) - 2)
        for large in (True, False) if width >= WIDE_BOX else (False,):
            tall = cards.LARGE_HEIGHT if large else cards.HEIGHT
            spare = look.height - 1 - sum(tall + (1 if row == house else 3) for row in rows)
            if width >= NARROWEST_BOX and spare >= 0:
                gap = [Text()] if spare >= len(rows) else []
                drawn = [
                    cards.beside([_box(b, width, large, look) for b in row], 2) for row in rows
                ]
                return [line for row in drawn for line in (*gap, *row)][len(gap) :]
    return []


def _arrangements(house: list[Box], players: list[Box]) -> Iterator[list[list[Box]]]:
    """Rows of boxes, best first: the house above the players, or else beside them."""
    for above, boxes in (([house] if house else [], players), ([], house + players)):
        half = (len(boxes) + 1) // 2
        one_row, two_rows = [*above, boxes], [*above, boxes[:half], boxes[half:]]
        yield from (two_rows, one_row) if len(boxes) > 3 else (one_row,)


def _box(box: Box, width: int, large: bool, look: Look) -> Picture:
    height = cards.LARGE_HEIGHT if large else cards.HEIGHT
    name = _name(box, width, look)
    laid = _laid_out(box, width, large, look)
    laid += [Text()] * (height - len(laid))
    if not box.chips:  # The house has none, and saves two lines.
        total = _fitting(_totals(box, look), width - name.cell_len - 2)
        return cards.centred([Text("  ").join([name, total]) if total else name, *laid], width)
    money = _fitting(_money(box, look), width)
    return cards.centred([name, *laid, _fitting(_totals(box, look), width), money], width)


def _laid_out(box: Box, width: int, large: bool, look: Look) -> Picture:
    """Cards as cards if they fit, and else as a line or two of text for each hand."""
    if not box.hands:
        return cards.gap(look, large=large)
    # Two columns of a covered card are enough for any index but a ten.
    tens = any(face and face.index == "10" for hand in box.hands for face in hand.cards[:-1])
    for size, edge in ((large, cards.EDGE), (False, cards.EDGE), (False, cards.EDGE - (not tens))):
        fans = [_fan(box, number, size, edge, look) for number in range(len(box.hands))]
        if (picture := cards.beside(fans))[0].cell_len <= width:
            return picture
    if len(box.hands) > 1:
        return [_fitting(_spellings(hand, look), width) for hand in box.hands]
    faces = _faces(box.hands[0], look)
    each = max(width // 4, -(-len(faces) // cards.HEIGHT))
    rows = [Text(" ").join(faces[at : at + each]) for at in range(0, len(faces), each)]
    return [Text(), *rows] if len(rows) < 3 else rows


def _fan(box: Box, number: int, large: bool, edge: int, look: Look) -> Picture:
    hand, marked = box.hands[number], _in_play(box, number)
    dim = hand.status in ("folded", "surrendered")
    faces = [cards.draw(face, look, dim=dim, marked=marked, large=large) for face in hand.cards]
    return cards.fan(faces, edge)


def _money(box: Box, look: Look) -> Iterator[Text]:
    chips = Text(look.glyph("◉ ", "$") + box.chips)
    if box.bet.plain.startswith(("+", "-", "=")):
        yield Text("  ").join([chips, box.bet])
    elif box.bet:
        yield Text.assemble(chips, "  ", (_("Bet").lower() + " ", GOLD), box.bet)
        yield Text.assemble(chips, look.glyph(" → ", " > "), box.bet)
    yield chips


def _list(house: list[Box], players: list[Box], look: Look) -> Picture:
    """The column headings share the house's line, so that six players fit under it."""
    width = min(look.width, WIDEST_LIST)
    top = house[0] if house else Box("", ())
    boxes = [Box(top.name, top.hands, bet=Text(_("Bet"), "dim"), chips=_("Chips")), *players]
    longest = max(Text(box.name).cell_len for box in boxes) + (2 if house else 6)
    names, bets, chips = (
        min(longest, width // 4 + 1),
        max(6, len(_("Bet"))),
        max(5, len(_("Chips"))),
    )
    room = width - names - bets - chips - 3
    return [
        Text(" ").join(
            [
                _column(_name(box, names, look, indent=True), names),
                _column(_fitting(_lines(box, room, look), room), room),
                _column(box.bet, bets, right=True),
                _column(Text(box.chips, box.style if number else "dim"), chips, right=True),
            ]
        )
        for number, box in enumerate(boxes)
    ]


def _lines(box: Box, room: int, look: Look) -> Iterator[Text]:
    """A player's hands on one line, from the fullest way to the briefest."""
    if len(box.hands) == 1:
        totals = list(_totals(box, look))
        for faces in _spellings(box.hands[0], look):
            # Totals line up for as long as the hands are short.
            yield from (Text(" ").join([_column(faces, room // 2), total]) for total in totals[:1])
            yield from (Text(" ").join([faces, total]) for total in totals)
    elif box.hands:
        for spellings in zip(*(_spellings(hand, look) for hand in box.hands), strict=True):
            yield _bar(look).join(
                Text.assemble(faces, " ", _total(box, number, look))
                for number, faces in enumerate(spellings)
            )
        if box.active is not None:
            totals = [_total(box, number, look) for number in range(len(box.hands))]
            for faces in _spellings(box.hands[box.active], look):
                opened = Text(" ").join([faces, totals[box.active]])
                yield _bar(look).join([*totals[: box.active], opened, *totals[box.active + 1 :]])
    yield from _totals(box, look)


def _totals(box: Box, look: Look) -> Iterator[Text]:
    totals = [_total(box, number, look) for number in range(len(box.hands))]
    if len(box.hands) == 1 and (hand := box.hands[0]).status:
        word = Text(labels.status(hand), STATUS_STYLES.get(hand.status, ""))
        if hand.status not in ("blackjack", "folded"):
            yield Text(" ").join([*totals, word])
        if hand.status not in ("bust", "doubled"):
            yield word
    yield _bar(look).join(totals)
    yield Text(" ").join(totals)
    # Four soft hands may not fit with both of their totals.
    yield Text(" ").join(_total(box, number, look, short=True) for number in range(len(totals)))


def _total(box: Box, number: int, look: Look, *, short: bool = False) -> Text:
    hand = box.hands[number]
    figure = str(hand.total) if short else labels.total(hand)
    if len(box.hands) > 1 and hand.status == "doubled" and not short:
        figure += look.glyph("×2", "x2")
    if _in_play(box, number):
        return Text(f"[{figure}]", f"bold {GOLD}")
    return Text(figure, STATUS_STYLES.get(hand.status, "" if None in hand.cards else "bold"))


def _in_play(box: Box, number: int) -> bool:
    return len(box.hands) > 1 and number == box.active


def _name(box: Box, width: int, look: Look, *, indent: bool = False) -> Text:
    idle = "  " if indent else ""
    pointer = Text(idle if box.active is None else look.glyph("▸ ", "> "), f"bold {GOLD}")
    button = Text(f" ({_('D')})" if box.dealer else "", f"bold {GOLD}")
    room = width - pointer.cell_len - button.cell_len
    return Text.assemble(pointer, look.clip(Text(box.name, box.style), room), button)


def _spellings(hand: HandView, look: Look) -> Iterator[Text]:
    """With suits, and then as a sum of ranks."""
    yield Text(" ").join(_faces(hand, look))
    yield Text("+".join(face.index if face else "?" for face in hand.cards))


def _faces(hand: HandView, look: Look) -> list[Text]:
    back = Text(look.glyph("░░", "??"))
    if hand.status == "folded":
        return [Text(look.card(face) if face else back.plain, "dim") for face in hand.cards]
    return [styled(look.card(face), look) if face else back for face in hand.cards]


def _bar(look: Look) -> Text:
    return Text.assemble((look.glyph(" │ ", " | "), "dim"))


def _fitting(ways: Iterable[Text], width: int) -> Text:
    """The first that fits, or else the last."""
    way = Text()
    for way in ways:
        if way.cell_len <= width:
            break
    return way


def _column(text: Text, width: int, *, right: bool = False) -> Text:
    spare = " " * (width - text.cell_len)
    return Text.assemble(spare, text) if right else Text.assemble(text, spare)
