"""The positions in which a reviewed player decided: to look at again, and to play on from."""

from random import Random

from msgspec.structs import replace

from client.core.stored import FromPosition, SavedGame
from client.core.updates import Scene
from engine.bots.bot import Thinking
from engine.completion import PAUSE_EVERY, complete
from engine.game import Event
from engine.record import Record, Replay
from engine.review import Judgement
from models.player import Seat


class Positions:
    """Go through `gather` before anything is asked of it."""

    def __init__(self, record: Record, seat: Seat) -> None:
        self._record, self._seat = record, seat
        self._scenes: list[Scene] = []
        self._heard: dict[tuple[int, bool], int] = {}
        """How many scenes came before each question, by its Judgement's `before` and `racing`."""
        self._playable: Record | None = record

    def gather(self) -> Thinking[None]:
        replay, seat = Replay(self._record), self._seat
        engine = replay.engine

        def hear(event: Event, to: Seat | None) -> None:
            if to in (None, seat):
                self._scenes.append(Scene(engine.view(seat), event=event))

        engine.start(hear)
        for count, (mover, _move, _listed) in enumerate(replay.preview()):
            racing = engine.question(mover).manner == "race"
            self._heard[replay.done - len(engine.answers), racing] = len(self._scenes)
            if count % PAUSE_EVERY == 0:
                yield
        if self._record.witness:
            self._playable = yield from complete(self._record, Random(0))

    def scenes(self, judgement: Judgement) -> list[Scene]:
        """All that the player had been shown, and last the table at which they were asked."""
        heard = self._scenes[: self._heard[judgement.before, judgement.racing]]
        return [*heard, Scene(judgement.view, () if judgement.racing else (self._seat,))]

    def plan(self, judgement: Judgement, level: str) -> FromPosition | None:
        """A game against bots from there. None if no deal was found that fits a room's record."""
        record = self._playable
        if not record or judgement.before > len(record.moves):
            return None
        position = SavedGame(
            format=3,
            id="",
            date=0,
            record=replace(record, moves=record.moves[: judgement.before]),
            seat=self._seat,
            level=level,
            turn_timer=0,
            call_timer=0,
            decisions=(),
            racing=judgement.racing,
            undone=True,
        )
        return FromPosition(**vars(position.plan()), position=position)
