"""Mighty in words and pictures."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _, ngettext
from client.present.games.mighty import manual, menus, phrases, pictures
from client.present.look import Look
from client.present.presenter import Badge, Choice, Held, Presenter
from client.terminal.text import Picture
from engine.game import Event, Outcome
from engine.games.mighty import events, laws
from engine.games.mighty.laws import ALL_POINTS, MIGHTY, NO_TRUMP, Contract, Trick, lowest_bid
from engine.games.mighty.moves import Bid, Friend, Play, Trump
from engine.games.mighty.state import MightyView
from engine.moves import CardMove, Move
from models.card import JOKER, Card
from models.player import Seat

PAUSES: dict[type[Event], float] = {
    events.Lowered: 1.0,
    events.PassedOut: 1.5,
    events.Declared: 0.8,
    events.TrumpNamed: 0.6,
    events.Misdealt: 3.0,
    events.FriendCalled: 1.2,
    events.FriendFound: 1.0,
    events.Won: 1.3,
    events.Scored: 4.0,
}


class MightyPresenter(Presenter[MightyView]):
    title = N_("Mighty")
    blurb = N_("Bid, call a secret friend, and take the tricks that count.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    refusals = manual.REFUSALS
    presets = {
        N_("One deal"): {},
        N_("Five deals"): {"deals": "5"},
        N_("High bids, no misdeals"): {"minimum": "15", "misdeal": "off"},
    }
    tallies = {
        "declared": N_("Contracts played"),
        "made": N_("Contracts made"),
        "friend": N_("Deals as the friend"),
    }
    thinking = 0.7

    def table(self, view: MightyView, look: Look) -> Picture:
        return pictures.table(view, look)

    def summary(self, view: MightyView, look: Look) -> list[str]:
        return phrases.summary(view, look)

    def badge(self, view: MightyView, seat: Seat, look: Look) -> Badge:
        if view.phase == "bidding":
            bid = view.bids[seat]
            note = phrases.short_contract(bid, look) if bid else ""
            return Badge(view.counts[seat], _("pass") if seat in view.passed else note)
        points = view.points[seat]
        notes = (phrases.role(view, seat), _("{points} pt").format(points=points) if points else "")
        return Badge(view.counts[seat], " ".join(filter(None, notes)))

    def hand(self, view: MightyView, look: Look) -> list[Held]:
        labels: dict[Card, str] = dict.fromkeys(view.picked_up, "+")
        if view.contract and view.phase != "bidding":
            labels[MIGHTY[view.contract.trump]] = "M"
        return [Held(face, str(face), labels.get(face, "")) for face in view.hand]

    def question(self, view: MightyView, verbs: Sequence[str], look: Look) -> str:
        if view.trick:
            return _turn_to_play(view, view.trick, look)
        if view.phase == "bidding" or not view.contract:
            return _turn_to_bid(view)
        if view.phase == "kitty":
            line = ngettext("Put {count} card away.", "Put {count} cards away.", view.kitty)
            return f"{line.format(count=view.kitty)} {_('Points put away count for you.')}"
        if view.phase == "trump":
            line = _("Name the trump: {trump} keeps your bid, a change raises it.")
            return line.format(trump=view.contract.trump)
        if view.phase == "friend":
            return _("Call a friend: the holder of a card, the winner of the first trick, or none.")
        if "misdeal" in verbs:
            return _("Your hand is weak. Keep it, or claim a misdeal?")
        return _("Your hand is too good for a misdeal: say keep.")

    def tell(self, event: Event, look: Look) -> str | None:
        return phrases.tell(event, look)

    def verdict(self, outcome: Outcome, view: MightyView, look: Look) -> str:
        count = len(outcome.winners)
        if not count:
            return _("Too many redeals: nobody wins.")
        if outcome.reason == "made":
            line = ngettext(
                "{names} makes the contract alone!", "{names} make the contract!", count
            )
        elif outcome.reason == "defeated":
            line = _("{names} defeat the contract!")
        else:
            line = ngettext(
                "{names} has the highest total, and wins!",
                "{names} have the highest total, and win!",
                count,
            )
        return line.format(names=look.players(outcome.winners))

    def pause(self, event: Event) -> float:
        return PAUSES.get(type(event), 0)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, events.Scored) and seat == event.declarer:
            yield from ("declared", "made") if event.made else ("declared",)
        elif isinstance(event, events.Scored) and seat == event.friend:
            yield "friend"

    def choices(
        self, view: MightyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        if any(isinstance(move, CardMove) for move in moves):
            return super().choices(view, picked, moves, look)
        faces = [held.card for held in picked if held.card]
        if view.contract and view.phase == "trump":
            return menus.trumps(view.contract, [move for move in moves if isinstance(move, Trump)])
        if view.contract and any(isinstance(move, Friend) for move in moves):
            return menus.friends(view, view.contract.trump, faces, look)
        others = [move for move in moves if not isinstance(move, Bid)]
        bids = menus.bids(view, faces, [move for move in moves if isinstance(move, Bid)], look)
        return super().choices(view, (), others, look) + bids

    def describe(self, move: Move, look: Look) -> str:
        match move:
            case Bid(trump, points):
                return _("bid {contract}").format(
                    contract=phrases.contract(Contract(trump, points))
                )
            case Play(suit=str(suit)):
                return f"{look.card(JOKER)}, {phrases.demand(suit)}"
            case Play(call=True):
                return f"{look.cards(move.cards)}, {_('calling the joker')}"
            case Friend(str(call)):
                return f"{_('call a friend')}: {phrases.friend_call(call, NO_TRUMP, look)}"
        return super().describe(move, look)


def _turn_to_bid(view: MightyView) -> str:
    suit, no_trump = (lowest_bid(trump, view.contract, view.minimum) for trump in ("S", NO_TRUMP))
    if view.contract and view.contract.points == ALL_POINTS:
        return _("Bid N {no_trump}, or pass.").format(no_trump=no_trump)
    line = _("Bid from {suit} in a suit, or from {no_trump} at no trump (N), or pass.")
    return line.format(suit=suit, no_trump=no_trump)


def _turn_to_play(view: MightyView, trick: Trick, look: Look) -> str:
    if not trick.cards:
        barred = not laws.permitted(view.hand, trick).issuperset(view.hand)
        return _("Your lead. The first cannot be a trump.") if barred else _("Your lead.")
    if trick.called and JOKER in view.hand:
        return _("Your turn: the joker is called.")
    if not any(face.suit == trick.suit for face in view.hand):
        return _("Your turn: play any card.")
    return _("Your turn: follow {suit}.").format(suit=look.suit(trick.suit))


PRESENTER = MightyPresenter()
