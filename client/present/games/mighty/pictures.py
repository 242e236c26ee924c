"""The middle of the table: the bids, the kitty, the trick or the result."""

from collections.abc import Sequence

from rich.text import Text

from client.i18n import _
from client.present.games.mighty import phrases
from client.present.look import Look
from client.terminal import cards
from client.terminal.text import BLUE, GOLD, GREEN, INKS, RED, Picture, styled
from engine.games.mighty import laws
from engine.games.mighty.events import Misdealt, Scored
from engine.games.mighty.laws import ALL_POINTS, JOKER_CALL, MIGHTY, PLAYERS, Contract, Trick
from engine.games.mighty.state import MightyView
from models.card import JOKER, Card
from models.player import Seat

WIDEST_COLUMN = 15


def table(view: MightyView, look: Look) -> Picture:
    if view.result:
        parts = _result(view, view.result, look)
    elif view.misdeals:
        parts = _misdeal(view.misdeals[-1], look)
    elif view.phase == "bidding" or not view.contract:
        parts = _bidding(view, look)
    elif view.trick:
        parts = _playing(view, view.contract, view.trick, look)
    else:
        parts = _preparing(view, view.contract, look)
    space = [Text()] if sum(map(len, parts)) + len(parts) - 1 <= look.height else []
    lines = parts[0] + [line for part in parts[1:] for line in space + part]
    return cards.centred([look.clip(line, look.width) for line in lines])


def _bidding(view: MightyView, look: Look) -> list[Picture]:
    columns = []
    for turn in range(PLAYERS):
        seat = (view.opener + turn) % PLAYERS
        total = [Text(phrases.signed(view.scores[seat]))] if view.deals > 1 else []
        columns.append([*_plaque(view, seat, look), _name(view, seat, look), *total])
    parts = [[Text(phrases.bidding_line(view, look), "bold")], _row(columns, look)]
    if view.deal > 1:
        parts.append([Text(_("Deal {deal} of {deals}.").format(deal=view.deal, deals=view.deals))])
    else:
        parts.append([Text(_("Each 10, J, Q, K and A won is a point, of 20."), "dim")])
    if cards.is_roomy(look) and view.kitty:
        backs = cards.fan([cards.draw(None, look)] * view.kitty)
        parts.append([*backs, Text(_("Kitty"))])
    return parts


def _plaque(view: MightyView, seat: Seat, look: Look) -> Picture:
    """A seat's latest word, in a frame that is heavy for the top bid."""
    bid, inner = view.bids[seat], 5
    frame, style, words = look.glyph("╭╮╰╯  ", "..''  "), "dim", [Text(), Text()]
    if seat in view.passed:
        frame, words = look.glyph("╭╮╰╯┄┆", "..'' :"), [Text(_("pass")), Text()]
    elif bid:
        top = bid == view.contract
        frame = look.glyph("┏┓┗┛━┃", "######") if top else look.glyph("╭╮╰╯─│", "++++-|")
        style, words = GOLD if top else "", [Text(str(bid.points), "bold"), _sign(bid.trump, look)]
    rule = frame[4] * inner
    side = Text(frame[5], style)
    return [
        Text(frame[0] + rule + frame[1], style),
        *(Text.assemble(side, line, side) for line in cards.centred(words, inner)),
        Text(frame[2] + rule + frame[3], style),
    ]


def _preparing(view: MightyView, contract: Contract, look: Look) -> list[Picture]:
    """While the declarer gets ready: the kitty, and the cards that this trump makes special."""
    large = cards.is_roomy(look)
    faces = view.picked_up or view.put_away or (None,) * view.kitty
    kitty = cards.fan([cards.draw(face, look, large=large) for face in faces])
    shown = [
        (kitty, _("Kitty") if view.phase == "kitty" else _("Put away")),
        (cards.draw(MIGHTY[contract.trump], look, large=large), _("The mighty")),
        (cards.draw(JOKER_CALL[contract.trump], look, large=large), _("Joker call")),
    ]
    row = [cards.centred([*picture, Text(caption)]) for picture, caption in shown if picture]
    assert view.declarer is not None
    headline = _("{name} needs {contract}.").format(
        name=look.name(view.declarer, look.width // 3),
        contract=phrases.contract(contract),
    )
    parts = [[Text(headline, "bold")], cards.beside(row, 6 if large else 3)]
    if view.call:
        parts.append([styled(phrases.friend_line(view, view.call, contract.trump, look), look)])
    return parts


def _playing(view: MightyView, contract: Contract, trick: Trick, look: Look) -> list[Picture]:
    # The last trick stays on the table until the next one is led.
    shown = trick if trick.cards or not view.previous else view.previous.trick
    row = _row([_place(view, shown, place, look) for place in range(PLAYERS)], look)
    assert view.call
    friend = styled(phrases.friend_line(view, view.call, contract.trump, look), look)
    headline = Text.assemble(_sign(contract.trump, look), (f" {contract.points}", "bold"), "   ")
    headline += friend
    progress = _("Trick {number}/{tricks}").format(number=shown.number, tricks=view.tricks)
    points = _("Points {points}/{bid}").format(
        points=phrases.side_points(view), bid=contract.points
    )
    mighty = f"{_('The mighty')} {look.card(MIGHTY[contract.trump])}"
    if not cards.is_roomy(look):
        return [[headline], row, [styled("  ".join((progress, points, mighty)), look)]]
    caller = f"{_('Joker call')} {look.card(JOKER_CALL[contract.trump])}"
    before = view.previous.trick if view.previous and view.previous.trick != shown else None
    recall = _("Last trick: {cards}").format(cards=look.cards(before.cards)) if before else ""
    footer = [
        Text.assemble(_meter(view, contract, look), "  ", points),
        styled("    ".join((progress, mighty, caller)), look),
        styled(recall, look, "dim"),
    ]
    return [[headline], row, footer]


def _place(view: MightyView, trick: Trick, place: int, look: Look) -> Picture:
    """One seat's card in a trick. The one that is winning is marked."""
    seat, large = trick.seat_of(place), cards.is_roomy(look)
    picture, note = cards.gap(look, large=large), ""
    if place < len(trick.cards):
        face, winning = trick.cards[place], laws.trick_winner(trick) == seat
        picture = cards.draw(face, look, marked=winning, large=large)
        note = _note(trick, face, look)
        if winning and len(trick.cards) == PLAYERS:
            note = _("takes {points}").format(points=laws.points_in(trick.cards))
    role = phrases.role(view, seat)
    captions = [Text(role, GOLD), Text(note, "bold")]
    captions = captions if large else [captions[bool(note)]]
    return [*picture, _name(view, seat, look), *captions]


def _note(trick: Trick, face: Card, look: Look) -> str:
    leads = face is trick.cards[0]
    if leads and trick.called:
        return _("joker!")
    if leads and face is JOKER:
        return _("any suit") if trick.suit == laws.NO_TRUMP else f"> {look.suit(trick.suit)}"
    return _("mighty") if face is MIGHTY[trick.trump] else ""


def _meter(view: MightyView, contract: Contract, look: Look) -> Text:
    """The twenty points: the declarer's from the left, the others' from the right, and the bid."""
    ours = phrases.side_points(view)
    theirs = sum(view.points) + laws.points_in(view.put_away) - ours
    pips = [(look.glyph("●", "#"), GOLD)] * ours
    pips += [(look.glyph("·", "."), "dim")] * (ALL_POINTS - ours - theirs)
    pips += [(look.glyph("○", "o"), BLUE)] * theirs
    pips.insert(contract.points, (look.glyph("┃", "|"), "bold"))
    return Text(" ").join(Text(*pip) for pip in pips)


def _misdeal(misdeal: Misdealt, look: Look) -> list[Picture]:
    hand = cards.fan([cards.draw(face, look, large=cards.is_roomy(look)) for face in misdeal.cards])
    return [[_banner(_("MISDEAL"), GOLD)], [*hand, Text(look.names[misdeal.seat])]]


def _result(view: MightyView, result: Scored, look: Look) -> list[Picture]:
    large = cards.is_roomy(look)
    verdict = _banner(_("CONTRACT MADE"), GREEN) if result.made else _banner(_("DEFEATED"), RED)
    points = _("Points {points}/{bid}").format(points=result.points, bid=result.contract.points)
    put_away = cards.fan([cards.draw(face, look, large=large) for face in result.put_away])
    words = [verdict, Text(phrases.contract(result.contract)), Text(points, "bold")]
    columns = []
    for seat, gain in enumerate(result.gains):
        score = Text(phrases.signed(gain), f"bold {GREEN if gain > 0 else RED if gain else ''}")
        total = [Text(f"= {view.scores[seat]}")] if view.deals > 1 else []
        role = [Text(phrases.role(view, seat), GOLD)] if large or not total else []
        columns.append([_name(view, seat, look), *role, score, *total])
    kitty = [*put_away, Text(_("Put away"))] if put_away else []
    return [cards.beside([kitty, [Text(), *words]], 4), _row(columns, look)]


def _row(columns: Sequence[Picture], look: Look) -> Picture:
    """A column for each seat."""
    width = min(WIDEST_COLUMN, (look.width + 1) // PLAYERS) - 1
    fitted = ([look.clip(line, width) for line in column] for column in columns)
    return cards.beside(cards.centred(column, width) for column in fitted)


def _name(view: MightyView, seat: Seat, look: Look) -> Text:
    style = GOLD if phrases.role(view, seat) else ""
    return Text(look.names[seat], f"bold {style}" if seat == look.seat else style)


def _sign(trump: str, look: Look) -> Text:
    colour = INKS[look.ink(trump)] if trump in look.suits else ""
    return Text(phrases.trump_sign(trump, look), f"bold {colour}")


def _banner(words: str, colour: str) -> Text:
    return Text(f" {words} ", f"bold reverse {colour}")
