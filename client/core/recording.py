"""A record, played through once and kept as scenes to step back and forth in."""

from dataclasses import dataclass

from client.core.plans import Setup
from client.core.updates import Begun, Scene
from client.errors import Failure
from client.i18n import _
from client.present.presenter import find_presenter
from client.present.refusals import explain
from engine.game import Event, Outcome
from engine.games import NAMES
from engine.record import Record, Replay
from engine.refusal import Refusal
from models.player import Seat, tidy


class BadRecord(Failure):
    def __init__(self, reason: str, move: int | None) -> None:
        where = "" if move is None else _("Move {number}: ").format(number=move)
        super().__init__(where + reason)
        self.reason = reason
        self.move = move


@dataclass(frozen=True)
class Recording:
    begun: Begun
    scenes: list[Scene]
    """One for each event that the seat heard, and a last one of how the record leaves the table."""
    outcome: Outcome | None
    seats: tuple[Seat | None, ...]
    """The seats that the record can be seen from: in a room's record, only its owner's."""


def check(record: Record) -> Replay:
    """Play a record to its end. Raises BadRecord."""
    return _play(record, None, None)


def recording_of(record: Record, seat: Seat = 0) -> Recording:
    """Raises BadRecord."""
    viewer = record.witness.seat if record.witness else seat
    scenes: list[Scene] = []
    engine = _play(record, viewer, scenes).engine
    scenes.append(Scene(engine.view(viewer), engine.awaited))
    begun = Begun(Setup(engine.game.name, engine.options.changed()), engine.players, viewer)
    seats = (viewer,) if record.witness else tuple(range(len(engine.players)))
    return Recording(begun, scenes, engine.outcome, seats)


def _play(record: Record, viewer: Seat | None, scenes: list[Scene] | None) -> Replay:
    def hear(event: Event, to: Seat | None) -> None:
        if scenes is not None and to in (None, viewer):
            scenes.append(Scene(replay.engine.view(viewer), (), event))

    try:
        replay = Replay(record)
        replay.engine.start(hear)
    except Refusal as refusal:
        raise BadRecord(_explain(refusal, record), None) from None
    try:
        for _move in replay.play():
            pass
    except Refusal as refusal:
        raise BadRecord(_explain(refusal, record), replay.done) from None
    return replay


def _explain(refusal: Refusal, record: Record) -> str:
    game = record.game.strip().lower()
    presenter = find_presenter(game) if game in NAMES else None
    return explain(refusal, presenter, [*map(tidy, record.players)])
