"""The words after a move's verb, read from left to right."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from engine.refusal import Refusal
from models.card import HIDDEN, Card, rank_name, read_card, read_rank, read_suit
from models.player import Seat, name_key


@dataclass(frozen=True, slots=True)
class Speaker:
    """What the writer of a move may refer to by less than its full name."""

    hand: Sequence[Card] = ()
    names: Sequence[str] = ()
    rng: Random | None = None
    nicknames: Mapping[str, Card] = field(default_factory=dict)
    masked: bool = False
    """The move came from another machine, so `??` stands for a card laid face down."""


class Words:
    def __init__(self, words: Iterable[str], speaker: Speaker) -> None:
        self.rest = deque(words)
        self._speaker = speaker

    def __bool__(self) -> bool:
        return bool(self.rest)

    def next(self) -> str:
        if not self.rest:
            raise Refusal("incomplete")
        return self.rest.popleft()

    def accept(self, word: str) -> bool:
        """Take the next word if it is `word`."""
        if found := bool(self.rest) and self.rest[0] == word:
            self.rest.popleft()
        return found

    def number(self) -> int:
        word = self.next()
        if not (word.isdecimal() and len(word) < 10):
            raise Refusal("not_a_number", word=word)
        return int(word)

    def rank(self) -> int:
        word = self.next()
        if (rank := read_rank(word)) is None:
            raise Refusal("not_a_rank", word=word)
        return rank

    def suit(self) -> str:
        word = self.next()
        if (suit := read_suit(word)) is None:
            raise Refusal("not_a_suit", word=word)
        return suit

    def seat(self) -> Seat:
        """A seat by its number, or by the start of its player's name."""
        if self.rest and self.rest[0].isdecimal():
            return self.number()
        word = self.next()
        names = [name_key(name).replace(" ", "") for name in self._speaker.names]
        key = name_key(word)
        seats = [seat for seat, name in enumerate(names) if name == key]
        seats = seats or [seat for seat, name in enumerate(names) if name.startswith(key)]
        if len(seats) != 1:
            raise Refusal("not_a_seat", word=word)
        return seats[0]

    def card(self) -> Card:
        word = self.next()
        if (face := read_card(word)) is None:
            raise Refusal("not_a_card", word=word)
        return face

    def nicknamed(self) -> Card | None:
        """Take the next word if it is the game's own name for a card."""
        nicknames = self._speaker.nicknames
        return nicknames[self.next()] if self.rest and self.rest[0] in nicknames else None

    def could_hold(self, cards: Iterable[Card]) -> bool:
        """Whether the speaker has these cards. Another machine has to prove that it does."""
        return self._speaker.masked or Counter(cards) <= Counter(self._speaker.hand)

    def held_card(self, taken: Sequence[Card] = (), *, any_suit: bool = False) -> Card:
        """A card of the speaker's. A rank will do if it leaves no doubt, or with `any_suit`."""
        if self._speaker.masked and self.accept(str(HIDDEN)):
            return HIDDEN
        if not self.rest or (rank := read_rank(self.rest[0])) is None:
            return self.card()
        self.next()
        fitting = [face for face in self._speaker.hand if face.rank == rank]
        # A card that is named in full further on is spoken for too.
        for face in (*taken, *filter(None, map(read_card, self.rest if any_suit else ()))):
            if face in fitting:
                fitting.remove(face)
        if not fitting:
            raise Refusal("rank_not_held", rank=rank_name(rank))
        if len(fitting) > 1 and not any_suit:
            raise Refusal("which_suit", cards=tuple(fitting))
        # At random: always taking the first would tie a slot's number to its rank.
        return self._speaker.rng.choice(fitting) if self._speaker.rng else fitting[0]

    def held_cards(self, *, any_suit: bool = False) -> tuple[Card, ...]:
        """All the remaining words, and at least one, as cards of the speaker's."""
        cards = [self.held_card(any_suit=any_suit)]
        while self.rest:
            cards.append(self.held_card(cards, any_suit=any_suit))
        return tuple(cards)
