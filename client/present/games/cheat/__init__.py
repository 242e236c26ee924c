"""The presenter for Cheat."""

from collections.abc import Iterator, Mapping, Sequence

from client.i18n import N_, _
from client.present.games.cheat import manual
from client.present.games.cheat.advice import facts, reason
from client.present.games.cheat.lesson import LESSON
from client.present.games.cheat.review import justify
from client.present.games.cheat.story import story
from client.present.games.cheat.table import badge, exchanges, hand, table
from client.present.games.cheat.words import claimed, question, tell, verdict
from client.present.look import Look
from client.present.presenter import Choice, Presenter
from client.present.zones import Held
from engine.game import Event
from engine.games import cheat
from engine.games.cheat import CheatView, Laid, Play, Revealed, is_lie, is_true
from engine.moves import Move
from models.card import rank_name, read_rank
from models.player import Seat


class CheatPresenter(Presenter[CheatView]):
    title = N_("Cheat")
    blurb = N_("Lie about your cards, and catch the others at it.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
    bluffs = True
    story = staticmethod(story)
    tallies = {
        "bluffs": N_("Bluffs"),
        "bluffs_caught": N_("Bluffs caught"),
        "calls": N_("Calls"),
        "calls_right": N_("Right calls"),
    }
    pauses = {
        cheat.Passed: 0.1,
        cheat.Called: 0.9,
        cheat.Revealed: 1.6,
        cheat.PickedUp: 0.4,
        cheat.Discarded: 1.0,
        cheat.Cleared: 1.0,
        cheat.WentOut: 1.2,
    }

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    table = staticmethod(table)
    badge = staticmethod(badge)
    hand = staticmethod(hand)
    exchanges = staticmethod(exchanges)
    facts = staticmethod(facts)
    reason = staticmethod(reason)
    justify = staticmethod(justify)

    def befalls(self, event: Event, seat: Seat) -> bool:
        return isinstance(event, cheat.PickedUp) and event.seat == seat

    def pause(self, event: Event) -> float:
        if isinstance(event, cheat.Found):
            return min(1.8, 0.3 * (len(event.plays) - 1))
        return super().pause(event)

    def silence_passes(self, view: CheatView, verbs: Sequence[str]) -> bool:
        """A last card could end the game, so it waits for a real answer."""
        return "call" in verbs and view.played is not None and view.counts[view.played.seat] > 0

    def reactions(self, event: Event, seats: int) -> Mapping[Seat, Sequence[str]]:
        match event:
            case cheat.Played(player):  # Most plays pass without a word.
                return {seat: ("hmm", "", "", "", "") for seat in range(seats) if seat != player}
            case Revealed(player, callers, lied=True):
                return {player: ("oops", "nice")} | dict.fromkeys(callers, ("ha",))
            case Revealed(player, callers):
                return {player: ("ha",)} | dict.fromkeys(callers, ("oops", "wow"))
        return {}

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, Laid) and is_lie(event.cards, event.claim):
            yield "bluffs"
        if isinstance(event, Revealed) and seat in event.callers:
            yield from ("calls", "calls_right") if event.lied else ("calls",)
        if isinstance(event, Revealed) and event.seat == seat and event.lied:
            yield "bluffs_caught"

    def words(self, move: Move) -> Sequence[str]:
        return ()  # Any card may be played, so none is dimmed.

    def choices(
        self, view: CheatView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        others = [move for move in moves if not isinstance(move, Play)]
        if not picked or len(others) == len(moves):
            return super().choices(view, picked, others, look)
        if len(picked) > view.most:
            return []
        play = " ".join(("play", *(held.word for held in picked)))
        # The menu opens on the claim that is nearest to the truth.
        cards = [held.card for held in picked if held.card]
        true = [sum(is_true(card, claim) for card in cards) for claim in view.claims]
        first = true.index(max(true))
        return [
            Choice(
                _("Claim {claim}").format(claim=claimed(len(picked), claim)), f"{play} as {claim}"
            )
            for claim in view.claims[first:] + view.claims[:first]
        ]

    def in_full(self, move: Move, view: CheatView) -> Move:
        if isinstance(move, Play) and not move.claim:
            return Play(move.cards, claim=read_rank(view.claims[0]))
        return move

    def describe(self, move: Move, look: Look) -> str:
        if isinstance(move, Play) and move.claim:
            line = _("{cards} as {rank}")
            cards = line.format(cards=look.cards(move.cards), rank=rank_name(move.claim))
            return f"{_('play')} {cards}"
        return super().describe(move, look)


PRESENTER = CheatPresenter()
