"""One machine's mirror of a game, advanced one step at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.dealing.dealer import Dealer
from engine.game import Event, Game, Outcome, View
from engine.moves import CardMove, Move, read_move
from engine.options import Options
from engine.refusal import Refusal
from engine.steps import HALT, Question, Step
from engine.table import Listener, Table, quickest_first
from engine.words import Speaker
from models.card import HIDDEN, Card
from models.card_group import EVERYONE, CardGroup, Slot
from models.player import Player, Seat, name_key

_name_key = lru_cache(name_key)
"""A simulation seats the same few names for every game."""


def _ignore(event: Event, seat: Seat | None) -> None:
    pass


class Engine:
    """Call `start`, then answer for the seats in `awaited` until there is an `outcome`."""

    def __init__(
        self,
        game: Game,
        options: Options,
        players: Sequence[Player],
        dealer: Dealer,
        rng: Random | None = None,
    ) -> None:
        """`rng` picks among cards that a move does not tell apart."""
        require_seats(game, options, len(players))
        require_distinct([player.name for player in players])
        self.game = game
        self.options = options
        self.players = tuple(players)
        self.dealer = dealer
        self.state = game.state(options, [CardGroup() for _ in players])
        self.step: Step = HALT
        self.awaited: tuple[Seat, ...] = ()
        """The seats that have yet to answer in this step."""
        self.number = -1
        """How many steps are complete."""
        self.outcome: Outcome | None = None
        self.resumed: tuple[int, ...] = ()
        """Where the match stood when this Engine took it up, if it did not begin it."""
        self._rng = rng
        self._answers: dict[Seat, object] = {}
        self._log: list[tuple[Seat, Move]] = []

    def resume(self, progress: Sequence[int]) -> None:
        """Before `start`, take up a match whose last deal was void."""
        self.resumed = tuple(progress)
        if progress:
            self.state.resume(self.resumed)

    def start(self, listener: Listener = _ignore) -> None:
        self._script = self.game.script(Table(self.state, self.dealer, listener), self.state)
        self._advance(None)

    @property
    def answers(self) -> list[tuple[Seat, Move]]:
        """The moves made in the present step, as a record lists them."""
        if not isinstance(self.step, Question):
            return []
        if self.step.manner == "race":
            return [*quickest_first(self.step.seats, self._answers)]
        answers = self._answers
        return [(s, move) for s in self.step.seats if isinstance(move := answers.get(s), Move)]

    @property
    def moves(self) -> list[tuple[Seat, Move]]:
        return self._log + self.answers

    def view(self, seat: Seat | None) -> View:
        return self.game.view(self.state, seat)

    def digest(self) -> str:
        """Equal on all machines that have seen the same game."""
        moves = [(seat, str(masked(move))) for seat, move in self._log]
        public = (self.game.name, self.options, moves, self.view(None), self.outcome)
        return sha256(msgspec.json.encode(public, enc_hook=str)).hexdigest()

    def question(self, seat: Seat) -> Question:
        """The question that `seat` has to answer now."""
        step = self.step
        if seat in self.awaited and isinstance(step, Question):
            return step
        if self.outcome:
            raise Refusal("game_over")
        if step is HALT:
            raise Refusal("no_more_cards")
        raise Refusal("answered" if seat in self._answers else "out_of_turn", seat=seat)

    def legal(self, seat: Seat) -> Iterator[Move]:
        for kind in self.question(seat).kinds:
            yield from kind.legal(self.state, seat)

    def read(self, seat: Seat, text: str) -> Move:
        """The move that `seat` means by `text`. It may still be illegal."""
        kinds = self.question(seat).kinds
        names = [player.name for player in self.players]
        hand = self.state.hands[seat].cards_for(seat)
        speaker = Speaker(hand, names, self._rng, self.state.nicknames(seat))
        meanings = read_move(text, kinds, speaker)
        if len(meanings) > 1:
            meanings = [move for move in meanings if self.allows(seat, move)] or meanings[:1]
        if len(meanings) > 1:
            raise Refusal("ambiguous", moves=tuple(map(str, meanings)))
        return meanings[0]

    def read_public(self, seat: Seat, text: str) -> Move:
        """A move from another machine. Only its exact public form reads alike on all of them."""
        for move in read_move(text, self.question(seat).kinds, Speaker(masked=True)):
            if str(masked(move)) == text:
                return move
        raise Refusal("entry_malformed")

    def allows(self, seat: Seat, move: Move) -> bool:
        try:
            self.prepare(seat, move)
        except Refusal:
            return False
        return True

    def prepare(self, seat: Seat, move: Move, slots: tuple[Slot, ...] | None = None) -> Move:
        """Check a move, and tie it to the slots of its cards. Changes nothing."""
        kinds = self.question(seat).kinds
        if type(move) not in kinds:
            raise Refusal("unreadable", verbs=tuple(kind.verb for kind in kinds))
        if isinstance(move, CardMove):
            move = replace(move, slots=self._find(seat, move) if slots is None else slots)
        move.check(self.state, seat)
        return move

    def slots(self, seat: Seat, move: Move, ids: Sequence[int]) -> tuple[Slot, ...]:
        """The slots that another machine says its move was made with."""
        cards = move.cards if isinstance(move, CardMove) else ()
        slots = tuple(slot for id in dict.fromkeys(ids) if (slot := self.state.hands[seat].get(id)))
        if not len(cards) == len(slots) == len(ids):
            raise Refusal("slot_not_held", seat=seat)
        return slots

    def play(self, seat: Seat, move: Move) -> None:
        self.accept(seat, self.prepare(seat, move))

    def accept(self, seat: Seat, answer: Any) -> None:
        """Take an answer that has been checked: a prepared move, or the result of a chore."""
        step = self.step
        if isinstance(step, Question) and step.manner == "turn":
            self._advance({seat: self._lay(seat, answer)})
            return
        answers = self._answers
        answers[seat] = answer
        self.awaited = tuple([other for other in self.awaited if other != seat])
        if not self.awaited:
            for mover, move in self.answers:
                answers[mover] = self._lay(mover, move)
            self._answers = {}
            self._advance(answers)

    def drop_chore(self) -> None:
        """After a repair, have the dealer begin again what it was doing."""
        self._answers = {}
        self._advance({})

    def _lay(self, seat: Seat, move: Move) -> Move:
        """Log a move and turn up its cards. The rules get it as everyone sees it."""
        self._log.append((seat, move))
        if isinstance(move, CardMove):
            if not move.face_up:
                return masked(move)
            for slot in move.slots:
                slot.seen_by = EVERYONE
        return move

    def _advance(self, answers: Any) -> None:
        """Run the rules to their next step. Those who listen meanwhile find nobody awaited."""
        self.number += 1
        self.step = HALT
        self.awaited = ()
        try:
            self.step = step = self._script.send(answers)
            self.awaited = step.seats
        except StopIteration as end:
            self.outcome = end.value

    def _find(self, seat: Seat, move: CardMove) -> tuple[Slot, ...]:
        hand = self.state.hands[seat]
        if len(move.cards) == 1 and len(only := hand.find(move.cards[0], seat)) == 1:
            return tuple(only)
        return self._choose_slots(hand, seat, move)

    def _choose_slots(self, hand: CardGroup, seat: Seat, move: CardMove) -> tuple[Slot, ...]:
        """For several cards, or for one that is held twice or not at all."""
        slots: list[Slot] = []
        for face in move.cards:
            alike = hand.find(face, seat)
            if not (free := [slot for slot in alike if slot not in slots]):
                raise Refusal("named_twice" if alike else "not_held", seat=seat, card=face)
            slots.append(self._rng.choice(free) if self._rng and len(free) > 1 else free[0])
        if not move.ordered and not move.face_up:
            slots.sort(key=lambda slot: slot.id)
        return tuple(slots)


def masked(move: Move) -> Move:
    """A move as the other players see it."""
    if isinstance(move, CardMove) and not move.face_up:
        hidden: tuple[Card, ...] = (HIDDEN,) * len(move.cards)
        return replace(move, cards=hidden)
    return move


def require_seats(game: Game, options: Options, count: int) -> None:
    seats = game.seats(options)
    if count < seats[0]:
        raise Refusal("too_few", least=seats[0], count=count)
    if count > seats[-1]:
        raise Refusal("too_many", most=seats[-1], count=count)


def require_distinct(names: Sequence[str]) -> None:
    keys = [*map(_name_key, names)]
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            raise Refusal("name_taken", name=names[seat])
