"""Pedrosky's options, its state, and the little of it that a seat may see."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from engine.game import State, View
from engine.games.pedrosky.events import Called, Scored
from engine.games.pedrosky.judge import LEAGUE_WIN, total
from engine.options import Options
from engine.refusal import Refusal
from models.card import Card
from models.card_group import CardGroup, Slot
from models.decks import SPANISH
from models.player import Seat

MOST_DECKS, MOST_SEALED_DECKS = 1000, 16
LARGEST_HAND = 24
MOST_ROUNDS = 1_000_000

Mode = Literal["points", "practice", "league", "wins"]
Place = tuple[Seat, int]
"""A player, and the number of one of their slots."""


class PedroskyOptions(Options, frozen=True):
    mode: Mode = "points"
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    decks: Annotated[int, Meta(ge=1, le=MOST_DECKS)] = 1
    target: Annotated[int, Meta(ge=1, le=1_000_000_000)] = 100
    penalty: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 10
    powers: bool = True
    hand: Annotated[int, Meta(ge=1, le=LARGEST_HAND)] = 4
    peek: Annotated[int, Meta(ge=0, le=LARGEST_HAND)] = 2
    limit: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 200

    def check(self, *, sealed: bool) -> None:
        if sealed and self.decks > MOST_SEALED_DECKS:
            raise Refusal("decks_in_room", most=MOST_SEALED_DECKS)

    def is_out(self, score: int) -> bool:
        return self.mode == "points" and score >= self.target

    def possible_scores(self, rounds: int) -> range:
        """No score lies outside these after so many rounds."""
        if self.mode != "points":
            return range(rounds * (LEAGUE_WIN if self.mode == "league" else 1) + 1)
        most = rounds * (total(SPANISH) * self.decks + self.penalty)
        return range(-most, most + 1)


def seats(options: PedroskyOptions) -> range:
    """Up to four, if that many hands leave a card to turn up."""
    return range(2, min(4, (len(SPANISH) - 1) // options.hand) + 1)


@dataclass
class PedroskyState(State[PedroskyOptions]):
    pile: CardGroup = field(default_factory=CardGroup)
    drawn: CardGroup = field(default_factory=CardGroup)
    """The card that the player has drawn and not yet put anywhere."""
    rows: list[dict[int, Slot]] = field(init=False)
    """The cards of each hand by their slot numbers, which rise."""
    widths: list[int] = field(init=False)
    """How many slots each hand has, the emptied ones included."""
    scores: list[int] = field(init=False)
    playing: list[Seat] = field(init=False)
    round: int = 0
    scored: int = 0
    """How many rounds are in the scores."""
    due: Seat = 0
    """Who starts the first round that is not, or if they have left, the next player still in."""
    turn: int = 0
    player: Seat = 0
    touched: tuple[Place, ...] = ()
    call: Called | None = None
    shown: bool = False
    result: Scored | None = None

    def __post_init__(self) -> None:
        self.rows = [{} for _ in self.hands]
        self.widths = [0] * len(self.hands)
        self.scores = [0] * len(self.hands)
        self.playing = list(range(len(self.hands)))

    def held(self, seat: Seat) -> list[Slot]:
        return list(self.rows[seat].values())

    def remembered(self, seat: Seat) -> dict[int, Card]:
        row = sorted(self.rows[seat].items())
        return {number: face for number, slot in row if (face := slot.face_for(seat))}

    def standing(self) -> tuple[int, ...] | None:
        return None if self.options.mode == "practice" else tuple(self.scores)

    def progress(self) -> tuple[int, ...]:
        return () if self.options.mode == "practice" else (self.scored, self.due, *self.scores)

    def resume(self, progress: tuple[int, ...]) -> None:
        options, seats = self.options, range(len(self.hands))
        if len(progress) != len(self.progress()):
            raise Refusal("entry_malformed")
        scored, due, *scores = progress
        playing = [seat for seat in seats if not options.is_out(scores[seat])]
        ends = (options.limit, 0 if options.mode == "points" else options.rounds, MOST_ROUNDS)
        unfinished = 0 <= scored < min(filter(None, ends)) and len(playing) > 1
        possible = options.possible_scores(scored)
        if not (unfinished and due in seats and all(score in possible for score in scores)):
            raise Refusal("entry_malformed")
        self.round = self.scored = scored
        self.due, self.scores, self.playing = due, scores, playing

    def peeks(self, seat: Seat) -> int:
        """How many cards a player sees before the first turn."""
        return min(self.options.peek * self.options.decks, len(self.hands[seat]))

    def put(self, seat: Seat, number: int, slot: Slot) -> None:
        self.hands[seat].append(slot)
        self.rows[seat][number] = slot
        self.widths[seat] = max(self.widths[seat], number)

    def touch(self, seat: Seat, *numbers: int) -> None:
        self.touched = tuple((seat, number) for number in numbers)


class PedroskyView(View, frozen=True):
    hand: tuple[Card | None, ...]
    """The viewer's cards in slot order: all None until the showdown, even those once seen."""
    slots: tuple[tuple[int, ...], ...]
    """For each seat, the numbers of the slots that hold a card."""
    widths: tuple[int, ...]
    table: Card | None
    pile: int
    stock: int
    drawing: bool
    drawn: Card | None
    """Only for the player who is drawing."""
    peeks: int
    """How many cards the viewer sees before the first turn."""
    round: int
    turn: int
    """0 while the players peek."""
    player: Seat
    touched: tuple[Place, ...]
    """The slots of the latest move."""
    call: Called | None
    shown: tuple[tuple[Card, ...], ...]
    """Every hand, at the showdown. Empty before it."""
    result: Scored | None
    scores: tuple[int, ...] | None
    playing: tuple[Seat, ...]
    options: PedroskyOptions


def view(state: PedroskyState, seat: Seat | None) -> PedroskyView:
    rows = state.rows if state.shown else ()
    shown = tuple(tuple(slot.card for slot in row.values()) for row in rows)
    hand: tuple[Card | None, ...] = ()
    if seat is not None:
        hand = shown[seat] if shown else (None,) * len(state.rows[seat])
    return PedroskyView(
        hand=hand,
        slots=tuple(map(tuple, state.rows)),
        widths=tuple(state.widths),
        table=state.pile.top.card if state.pile else None,
        pile=len(state.pile),
        stock=len(state.stock),
        drawing=bool(state.drawn),
        drawn=state.drawn.top.face_for(seat) if state.drawn and seat == state.player else None,
        peeks=0 if seat is None else state.peeks(seat),
        round=state.round,
        turn=state.turn,
        player=state.player,
        touched=state.touched,
        call=state.call,
        shown=shown,
        result=state.result,
        scores=state.standing(),
        playing=tuple(state.playing),
        options=state.options,
    )
