"""A record, played through once and kept as scenes to step back and forth in."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from client.core.plans import BOT_NAMES, Setup
from client.core.updates import Begun, Scene
from client.errors import Failure
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.refusals import explain
from client.present.story import History, Story
from engine.engine import Engine
from engine.game import MOST_SEATS, Event, Outcome, View
from engine.games import NAMES
from engine.moves import CardMove
from engine.record import Record, Replay
from engine.refusal import Refusal
from models.card import Card, by_rank
from models.player import Seat, name_key, tidy

Hands = tuple[tuple[Card, ...], ...]


class BadRecord(Failure):
    def __init__(self, reason: str, move: int | None) -> None:
        where = "" if move is None else _("Move {number}: ").format(number=move)
        super().__init__(where + reason)
        self.reason = reason
        self.move = move


class Recording(Struct, frozen=True):
    begun: Begun
    scenes: list[Scene]
    """One for each event that the seat heard, and a last one of how the record leaves the table."""
    outcome: Outcome | None
    seats: tuple[Seat | None, ...]
    """The seats that the record can be seen from: in a room's record, only its owner's."""
    hands: list[Hands]
    """Every hand at each scene. Empty in a room's record, and where players hold no cards."""
    story: Story | None


def check(record: Record) -> Replay:
    """Play a record to its end. Raises BadRecord."""
    return _play(record, lambda engine, event, to: None)


def recording_of(record: Record, seat: Seat | None = None) -> Recording:
    """With no `seat`, it is seen by whoever played it. Raises BadRecord."""
    viewer = who_played(record) if seat is None or record.witness else seat
    scenes: list[Scene] = []
    hands: list[Hands] = []
    history: list[tuple[Event, View]] = []

    def note(engine: Engine, event: Event | None, to: Seat | None) -> None:
        if to in (None, viewer):
            scenes.append(Scene(engine.view(viewer), () if event else engine.awaited, event))
            hands.append(_hands(engine))
        if event and to is None:
            history.append((event, scenes[-1].view))

    engine = _play(record, note).engine
    note(engine, None, None)
    look = Look([player.name for player in engine.players], viewer)
    story = story_of(engine, history, look, public=False)()
    begun = Begun(Setup(engine.game.name, engine.options.changed()), engine.players, viewer)
    others = () if record.witness else range(len(engine.players))
    seats = tuple(others) if viewer in others else (viewer, *others)
    presenter = find_presenter(engine.game.name)
    shown = not record.witness and any(presenter.hand(scene.view, look) for scene in scenes)
    return Recording(begun, scenes, engine.outcome, seats, hands if shown else [], story)


def story_of(
    engine: Engine, history: History, look: Look, *, public: bool
) -> Callable[[], Story | None]:
    """From the cards that all have seen, or else from all that this machine knows."""
    if not engine.outcome:
        return lambda: None
    plays = [
        [slot.face_for(None) if public else slot.known_face for slot in move.slots]
        for _seat, move in engine.moves
        if isinstance(move, CardMove) and not move.face_up
    ]
    return partial(find_presenter(engine.game.name).story, history, plays, engine.outcome, look)


def told(recording: Recording, look: Look) -> dict[int, str]:
    """The game as its log told it, by the number of each scene. The result is last."""
    presenter, scenes = find_presenter(recording.begun.setup.game), recording.scenes
    lines = [scene.event and presenter.tell(scene.event, look) for scene in scenes[:-1]]
    if recording.outcome:
        lines.append(presenter.verdict(recording.outcome, scenes[-1].view, look))
    else:
        lines.append(_("The record ends here, before the game does."))
    return {at: line for at, line in enumerate(lines) if line}


def hand_lines(hands: Hands, look: Look) -> list[str]:
    listed = (look.cards(sorted(hand, key=by_rank)) or "-" for hand in hands)
    return [f"{name}: {cards}" for name, cards in zip(look.names, listed, strict=True)]


def who_played(record: Record) -> Seat | None:
    """A record without a `seat` can show it by the bots' names, which follow the person in order.

    Where that fits two seats, the game is seen by an onlooker. Where it fits none, by seat 0.
    """
    if record.witness:
        return record.witness.seat
    if record.seat is not None:
        return record.seat
    names, fitting = record.players[:MOST_SEATS], []
    for seat, name in enumerate(names):
        bots = [bot for bot in BOT_NAMES if name_key(bot) != name_key(name)]
        if names[seat + 1 :] + names[:seat] == bots[: len(names) - 1]:
            fitting.append(seat)
    return None if len(fitting) > 1 else next(iter(fitting), 0)


def _hands(engine: Engine) -> Hands:
    held = map(engine.state.held, range(len(engine.players)))
    return tuple(tuple(filter(None, (slot.known_face for slot in slots))) for slots in held)


def _play(record: Record, hear: Callable[[Engine, Event, Seat | None], None]) -> Replay:
    try:
        replay = Replay(record)
        replay.engine.start(partial(hear, replay.engine))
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
    return explain(refusal, presenter, [*map(tidy, record.players[:MOST_SEATS])])
