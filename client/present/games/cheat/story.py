"""The story of a game of Cheat: who lied when, and the moments worth retelling."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from client.i18n import _, ngettext
from client.present.games.cheat.words import claimed
from client.present.look import Look
from client.present.story import DEEDS, Deed, Highlight, History, Plays, Story, Thread
from engine.game import Outcome
from engine.games.cheat import CheatView, Played, Revealed, is_lie
from models.card import Card
from models.player import Seat


@dataclass
class Moment:
    """One play, and what came of it."""

    number: int
    play: Played
    cards: list[Card]
    """Empty if they are not known."""
    pile: int
    last_cards: bool
    counts: tuple[int, ...] = ()
    callers: tuple[Seat, ...] = ()

    @property
    def deed(self) -> Deed:
        if not self.cards:
            return "unknown"
        if not is_lie(self.cards, self.play.claim):
            return "true"
        return "caught" if self.callers else "lie"

    def deed_of(self, seat: Seat) -> Deed | None:
        if seat in self.callers:
            return "right" if self.deed == "caught" else "wrong"
        return self.deed if seat == self.play.seat else None


def story(history: History, plays: Plays, outcome: Outcome, look: Look) -> Story | None:
    if not (moments := _moments(history, plays)) or not outcome.places:
        return None
    threads = [_thread(seat, place, moments) for seat, place in enumerate(outcome.places)]
    unknown = sum(moment.deed == "unknown" for moment in moments)
    note = ngettext("{count} play was never shown.", "{count} plays were never shown.", unknown)
    return Story(
        tuple(sorted(threads, key=lambda thread: thread.place)),
        tuple(_highlights(moments, look)),
        note.format(count=unknown) if unknown else "",
        {deed: _(name) for deed, name in DEEDS.items() if deed != "unknown" or unknown},
    )


def _moments(history: History, plays: Plays) -> list[Moment]:
    moments: list[Moment] = []
    for event, view in history:
        assert isinstance(view, CheatView)
        if isinstance(event, Played):
            faces = plays[len(moments)]
            cards = [face for face in faces if face] if all(faces) else []
            last = not view.counts[event.seat]
            moments.append(Moment(len(moments) + 1, event, cards, view.pile, last))
        elif isinstance(event, Revealed):
            moments[-1].callers = event.callers
        if moments:
            moments[-1].counts = view.counts
    return moments


def _thread(seat: Seat, place: int, moments: list[Moment]) -> Thread:
    deeds = tuple(each.deed_of(seat) for each in moments)
    summary = _("Lies: {lies}, caught: {caught}. Calls: {calls}, right: {right}.").format(
        lies=deeds.count("lie") + deeds.count("caught"),
        caught=deeds.count("caught"),
        calls=deeds.count("right") + deeds.count("wrong"),
        right=deeds.count("right"),
    )
    return Thread(seat, place, tuple(each.counts[seat] for each in moments), deeds, summary)


def _highlights(moments: list[Moment], look: Look) -> Iterator[Highlight]:
    def tell(line: str, moment: Moment) -> str:
        return line.format(
            number=moment.number,
            name=look.names[moment.play.seat],
            cards=look.cards(moment.cards),
            claim=claimed(moment.play.count, moment.play.claim),
            callers=look.players(moment.callers),
            pile=ngettext("{count} card", "{count} cards", moment.pile).format(count=moment.pile),
        )

    def stakes(moment: Moment) -> tuple[bool, int]:
        return moment.last_cards, moment.pile

    if best := max((m for m in moments if m.deed == "lie"), key=stakes, default=None):
        line = _("Play {number}: {name} passed off {cards} as {claim}, with {pile} at stake.")
        yield Highlight(_("Best bluff"), tell(line, best))
    if best := max((m for m in moments if m.deed == "caught"), key=stakes, default=None):
        line = _("Play {number}: {name} claimed {claim}, and it cost {pile}. Called by {callers}.")
        yield Highlight(_("Best call"), tell(line, best))
    runs = [
        (len(list(run)), seat)
        for seat in range(len(look.names))
        for lied, run in groupby(
            m.deed in ("lie", "caught") for m in moments if m.play.seat == seat
        )
        if lied
    ]
    length, seat = max(runs, key=lambda run: run[0], default=(0, 0))
    if length > 1:
        line = ngettext("{name}, {count} play in a row.", "{name}, {count} plays in a row.", length)
        yield Highlight(_("Longest run of lies"), line.format(name=look.names[seat], count=length))
