"""Blackjack in words and pictures."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _
from client.present.games.blackjack import felt, labels, log, page
from client.present.look import Look
from client.present.presenter import Badge, Choice, Held, Presenter
from client.terminal.text import Picture
from engine.game import Event, Outcome
from engine.games.blackjack import events
from engine.games.blackjack.totals import BEST, count
from engine.games.blackjack.view import BlackjackView, HandView
from engine.moves import Move
from models.player import Seat

SHORT_MENU = 10
ROUND_FIGURES = sorted({3, 4, 8, 15, *(n * 10**power for power in range(9) for n in (1, 2, 5))})

PAUSES: dict[type[Event], float] = {
    events.Shuffled: 0.6,
    events.Dealt: 0.5,
    events.Drew: 0.5,
    events.SplitPair: 0.4,
    events.HouseDrew: 0.8,
    events.Showed: 0.7,
    events.Settled: 0.5,
    events.TookPot: 2.2,
    events.WentOut: 0.8,
}


class BlackjackPresenter(Presenter[BlackjackView]):
    title = N_("Blackjack")
    blurb = N_("Get close to 21, for a pot or against the house.")
    rules = page.RULES
    verbs = page.VERBS
    options = page.OPTIONS
    presets = page.PRESETS
    refusals = page.REFUSALS
    tallies = {"pots": N_("Pots taken"), "blackjacks": N_("Blackjacks")}
    thinking = 0.6

    def table(self, view: BlackjackView, look: Look) -> Picture:
        return felt.draw(view, look)

    def summary(self, view: BlackjackView, look: Look) -> list[str]:
        lines = [labels.heading(view, look)]
        if view.house and view.house.cards:
            lines.append(f"{_('House')}: {_spoken(view.house, look)}")
        for seat, place in enumerate(view.places):
            if not place.hands:
                continue
            hands = "; ".join(_spoken(hand, look) for hand in place.hands)
            if place.gain is not None:
                line = _("{name}: {hands}. Result: {gain}.")
            elif seat == view.dealer:
                line = _("{name}, the dealer: {hands}. Bet: {bet}.")
            else:
                line = _("{name}: {hands}. Bet: {bet}.")
            gain, bet = labels.signed(place.gain or 0), labels.at_stake(view, place)
            lines.append(line.format(name=look.names[seat], hands=hands, gain=gain, bet=bet))
        return lines

    def badge(self, view: BlackjackView, seat: Seat, look: Look) -> Badge:
        place = view.places[seat]
        held = sum(len(hand.cards) for hand in place.hands)
        return Badge(held, labels.chips(place.chips), place.out)

    def hand(self, view: BlackjackView, look: Look) -> list[Held]:
        return [Held(face, str(face) if face else "??") for face in view.hand]

    def question(self, view: BlackjackView, verbs: Sequence[str], look: Look) -> str:
        assert look.seat is not None
        place = view.places[look.seat]
        if "stand" in verbs:
            return _playing_question(view, verbs, len(place.hands))
        if "insure" in verbs:
            line = _("The house shows an ace. Insure for {cost}, or pass?")
        elif "call" not in verbs:
            line = _("Place your bet: an even number from {least} to {most}.")
        elif "fold" not in verbs:
            line = (
                _("Call for free, or bet up to {most}?") if "bet" in verbs else _("Call for free.")
            )
        elif "bet" in verbs:
            line = _("Call for {owed}, fold, or raise to at most {most}?")
        else:
            line = _("Call for {owed}, or fold?")
        owed = view.stake - place.bet
        return line.format(cost=place.bet // 2, owed=owed, least=view.least_bet, most=view.most_bet)

    def tell(self, event: Event, look: Look) -> str | None:
        return log.tell(event, look)

    def verdict(self, outcome: Outcome, view: BlackjackView, look: Look) -> str:
        chips = labels.chips(view.places[outcome.winners[0]].chips)
        if all(place.out for place in view.places):
            return _("Nobody can bet any more: the house has won.")
        if len(view.places) == 1:
            line = _("{names} leaves the table with {chips}.")
        elif len(outcome.winners) == 1:
            line = _("{names} wins with {chips}!")
        else:
            line = _("{names} share the win, with {chips} each.")
        return line.format(names=look.players(outcome.winners), chips=chips)

    def pause(self, event: Event) -> float:
        return PAUSES.get(type(event), 0)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, events.TookPot) and event.seat == seat:
            yield "pots"
        if isinstance(event, events.Settled) and event.seat == seat and event.blackjack:
            yield "blackjacks"

    def choices(
        self, view: BlackjackView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        """No move is made with cards, so picking some changes nothing."""
        plain = [move for move in moves if move.verb != "bet"]
        bets = _bet_menu(view, look) if len(plain) < len(moves) else []
        return [
            *(Choice(self.describe(move, look), str(move)) for move in plain),
            *(Choice(f"{_(self.verbs['bet'].label)} {bet}", f"bet {bet}") for bet in bets),
        ]


def _bet_menu(view: BlackjackView, look: Look) -> list[int]:
    """Every bet if they are few; else both ends, with round figures between."""
    assert look.seat is not None
    allowed = range(view.least_bet, view.most_bet + 1, 2 if view.house else 1)
    bets = list(allowed[:SHORT_MENU])
    if len(allowed) > SHORT_MENU:
        bets = [allowed[0], *(bet for bet in ROUND_FIGURES if bet in allowed[1:-1]), allowed[-1]]
    # In the casino most people bet the same again, so that comes first.
    if view.house and (last := view.places[look.seat].bet) in allowed:
        return [last, *(bet for bet in bets if bet != last)]
    return bets


def _playing_question(view: BlackjackView, verbs: Sequence[str], hands: int) -> str:
    points, soft = count(filter(None, view.hand))
    if points > BEST:
        return _("You are bust with {total}, but nobody knows. Stand.").format(total=points)
    if hands > 1:
        line = _("Hand {number} of {count} has {total}: {moves}?")
    else:
        line = _("You have {total}: {moves}?") if len(verbs) > 1 else _("You have {total}. Stand.")
    moves = ", ".join(_(page.VERBS[verb].label) for verb in verbs)
    total = labels.spoken_total(points, soft)
    return line.format(number=view.active + 1, count=hands, total=total, moves=moves)


def _spoken(hand: HandView, look: Look) -> str:
    """`9♥ ?? 4♣`, or with every card seen `9♥ K♠ 4♣ (23, bust)`."""
    notes = [] if None in hand.cards else [labels.spoken_total(hand.total, hand.soft)]
    notes += [labels.status(hand)] if hand.status else []
    faces = " ".join(look.card(face) if face else "??" for face in hand.cards)
    return f"{faces} ({', '.join(notes)})" if notes else faces


PRESENTER = BlackjackPresenter()
