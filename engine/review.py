"""A seat's decisions in a record, each judged by the best bot from what that seat could know."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.bots import find_bot
from engine.bots.bot import Advice, Turn
from engine.engine import Engine
from engine.game import View
from engine.moves import CardMove, Move
from engine.record import Record, Replay
from engine.simulation import audience
from models.card import Card
from models.card_group import Slot
from models.player import Seat


class Judgement(Struct, frozen=True):
    move: int | None
    """Its index in the record's moves. None for letting a race go by, which is not listed."""
    before: int
    """How many of the record's moves came before its question."""
    racing: bool
    """Its question is a race, which a record that ends there does not show to be still open."""
    view: View
    played: Move
    advice: Advice
    truth: tuple[Card, ...]
    """The cards of the play that could be called, if the record has them. No advice uses them."""
    remembered: dict[int, Card] = {}
    """What the seat had seen of its own face-down cards, by their places."""

    @property
    def disagrees(self) -> bool:
        return self.advice.move != self.played


def judge(record: Record, seat: Seat) -> Iterator[Judgement | None]:
    """One at a time, in order. None is a pause in a long thought. Raises Refusal.

    The bot hears only what the seat heard, and its luck is the same for every record.
    """
    replay = Replay(record)
    engine = replay.engine
    bot = find_bot(engine.game.name, "hard")(seat, engine.options, Random(0), True)
    engine.start(audience({seat: bot}))
    face_down: tuple[Slot, ...] = ()
    for mover, move, listed in replay.preview():
        # A player who was beaten in a race may have been about to react.
        if mover == seat and (listed or not engine.answers):
            if not _has_own_cards(engine, seat):
                return
            played = _with_faces(move)
            advice = yield from bot.advise(Turn(engine, seat), played)
            yield Judgement(
                move=replay.done if listed else None,
                before=replay.done - len(engine.answers),
                racing=engine.question(seat).manner == "race",
                view=engine.view(seat),
                remembered=engine.state.remembered(seat),
                played=played,
                advice=advice,
                truth=() if advice.lie_chance is None else _faces(face_down),
            )
        if isinstance(move, CardMove) and not move.face_up:
            face_down = move.slots


def _has_own_cards(engine: Engine, seat: Seat) -> bool:
    """A room's record lacks the cards that the seat got while another machine played for it."""
    return all(slot.known_face for slot in engine.state.hands[seat] if slot.seen_by >> seat & 1)


def _with_faces(move: Move) -> Move:
    """A room's record writes even its owner's face-down cards as hidden."""
    return replace(move, cards=_faces(move.slots), slots=()) if isinstance(move, CardMove) else move


def _faces(slots: tuple[Slot, ...]) -> tuple[Card, ...]:
    faces = tuple(slot.known_face for slot in slots if slot.known_face)
    return faces if len(faces) == len(slots) else ()
