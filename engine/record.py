"""Game records: written from an Engine, and played back into one."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.dealing.dealer import Dealer
from engine.dealing.open import Layout, OpenDealer, StackedDealer
from engine.dealing.witness import WitnessDealer
from engine.engine import Engine, masked, require_seats
from engine.games import find_game
from engine.moves import CardMove, Move, Pass, Reaction
from engine.refusal import Refusal
from engine.steps import Question
from models.player import Player, Seat, name_key, tidy

Text = Annotated[str, Meta(max_length=4096)]
"""A name or a move is taken apart when it is read, which would be costly for one without end."""


class Witness(Struct, omit_defaults=True):
    """A room's game as one seat saw it."""

    seat: Seat | None
    faces: dict[str, str]
    """The card in each slot that this seat was shown, by the slot's number."""
    slots: list[list[int]]
    """The slots of each move that was made with cards."""
    finds: list[int | None]
    withheld: list[int] = []
    """The first slot of each play that was called, but had been lost with its player's machine."""


class Record(Struct, kw_only=True, omit_defaults=True):
    format: Literal[1]
    game: Text
    options: dict[Text, Text | int | bool | None] | None = None
    players: list[Text]
    seat: Seat | None = None
    """Who played, in a game against bots."""
    deal: Layout | None = None
    moves: list[tuple[Seat, Text]]
    redeals: list[Layout] = []
    shuffles: list[list[str]] = []
    times: list[int] = []
    """The reaction time in ms of each move in a race."""
    progress: tuple[int, ...] = ()
    """The scores and such of a match that was taken up after a void deal."""
    witness: Witness | None = None


def record_of(engine: Engine, witness: Witness | None = None, seat: Seat | None = None) -> Record:
    moves = engine.moves
    record = Record(
        format=1,
        game=engine.game.name,
        options={
            key: int(text) if text.isdecimal() else text
            for key, text in engine.options.changed().items()
        },
        players=[player.name for player in engine.players],
        seat=seat,
        moves=[(mover, str(masked(move) if witness else move)) for mover, move in moves],
        times=[move.ms for _, move in moves if isinstance(move, Reaction)],
        progress=engine.resumed,
        witness=witness,
    )
    if isinstance(engine.dealer, OpenDealer):
        record.deal, *record.redeals = engine.dealer.layouts()
        record.shuffles = engine.dealer.orders()
    return record


class Replay:
    """Start `engine`, then iterate over `play()`. After a Refusal, `done` is the guilty move."""

    def __init__(self, record: Record, levels: Sequence[str | None] = ()) -> None:
        """`levels` says which seats are bots, which a record does not."""
        game = find_game(record.game)
        options = game.options.read(record.options or {})
        require_seats(game, options, len(record.players))
        players = [Player(tidy(name), level) for name, level in zip_longest(record.players, levels)]
        self.engine = Engine(game, options, players, _dealer(record))
        self.engine.resume(record.progress)
        self.done = 0
        self._record = record
        self._times = iter(record.times)
        self._slots = iter(record.witness.slots) if record.witness else None
        self.seat = record.witness.seat if record.witness else record.seat
        """Whose record this is, if it says so."""
        if self.seat is not None:
            self._require_seat(self.seat)

    def play(self) -> Iterator[tuple[Seat, Move]]:
        yield from self.play_first(len(self._record.moves))
        self._let_go()

    def play_first(self, count: int) -> Iterator[tuple[Seat, Move]]:
        """Stop at the question that the next move answers."""
        for seat, text in self._record.moves:
            self._require_seat(seat)
            if not self._reacts(text):
                self._let_go()
            if self.done == count:
                return
            move = self._prepare(seat, text)
            self.engine.accept(seat, move)
            self.done += 1
            yield seat, move

    def preview(self) -> Iterator[tuple[Seat, Move, bool]]:
        """Each answer just before it is given, and whether the record lists it."""
        for seat, text in self._record.moves:
            self._require_seat(seat)
            if not self._reacts(text):
                yield from self._preview_passes()
            move = self._prepare(seat, text)
            yield seat, move, True
            self.engine.accept(seat, move)
            self.done += 1
        yield from self._preview_passes()

    def _require_seat(self, seat: Seat) -> None:
        if not 0 <= seat < len(self.engine.players):
            raise Refusal("not_a_seat", word=str(seat))

    def _prepare(self, seat: Seat, text: str) -> Move:
        read = self.engine.read if self._slots is None else self.engine.read_public
        move = read(seat, text)
        if isinstance(move, Reaction):
            # A record lists reactions quickest first, whatever times it gives.
            earlier = [each.ms + 1 for _, each in self.engine.answers if isinstance(each, Reaction)]
            move = replace(move, ms=max([next(self._times, 0), *earlier]))
        if self._slots is None or not isinstance(move, CardMove):
            return self.engine.prepare(seat, move)
        slots = self.engine.slots(seat, move, next(self._slots, []))
        for slot, face in zip(slots, move.cards, strict=True):
            if move.face_up and face is not slot.known_face:
                raise Refusal("not_held", seat=seat, card=face)
        return self.engine.prepare(seat, move, slots)

    def _race(self) -> Question | None:
        step = self.engine.step
        return step if isinstance(step, Question) and step.manner == "race" else None

    def _reacts(self, text: str) -> bool:
        race = self._race()
        return race is not None and name_key(text) in [kind.verb for kind in race.kinds]

    def _let_go(self) -> None:
        for _pass in self._preview_passes():
            pass

    def _preview_passes(self) -> Iterator[tuple[Seat, Move, bool]]:
        """A record lists only those who reacted in a race: the rest passed."""
        if self._race():
            for seat in self.engine.awaited:
                yield seat, Pass(), False
                self.engine.play(seat, Pass())


def _dealer(record: Record) -> Dealer:
    if record.witness:
        return WitnessDealer(record.witness.faces, record.witness.finds, record.witness.withheld)
    if record.deal is None:
        raise Refusal("deal_missing")
    return StackedDealer([record.deal, *record.redeals], record.shuffles)
