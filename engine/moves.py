"""Moves: frozen values that read, print, check and list themselves."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from msgspec import Struct

from engine.refusal import Refusal
from engine.words import Speaker, Words
from models.card import Card
from models.card_group import Slot
from models.player import Seat, name_key

LONGEST_MOVE = 400


class Move(Struct, frozen=True):
    """A bare verb, until a subclass adds fields and overrides what they change."""

    verb: ClassVar[str]
    implied: ClassVar[bool] = True
    """Whether the verb may be left out."""

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls()

    def words(self) -> Iterable[object]:
        """What follows the verb, such that `read` gives this move back."""
        return ()

    def check(self, state: Any, seat: Seat) -> None:
        """Raise a Refusal if the rules forbid this move. Changes nothing.

        Every machine runs this, and on the others `hand.cards_for(seat)` holds only the public
        cards. So refuse for a card that is known to be there, never for one that is missing.
        """

    @classmethod
    def legal(cls, state: Any, seat: Seat) -> Iterable[Self]:
        """Every move of this kind that `check` allows, the most ordinary ones first."""
        move = cls()
        return (move,) if move.allowed(state, seat) else ()

    def allowed(self, state: Any, seat: Seat) -> bool:
        try:
            self.check(state, seat)
        except Refusal:
            return False
        return True

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *self.words())))


class CardMove(Move, frozen=True):
    """A move made with cards from the mover's hand. The Engine checks that they are held."""

    face_up: ClassVar[bool] = True
    """If not, the rules get HIDDEN for each card, as the other machines do."""
    ordered: ClassVar[bool] = True
    """If not, the slots travel in their own order, which says nothing of their faces."""

    cards: tuple[Card, ...]
    slots: tuple[Slot, ...] = ()
    """Where the cards lie. The Engine fills this in, before `check`."""

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.held_cards())

    def words(self) -> Iterable[object]:
        return self.cards


class Reaction(Move, frozen=True):
    """A move in a race. The time travels beside the text, so it cannot be typed."""

    ms: int = 0


class Pass(Move, frozen=True):
    verb = "pass"


def read_move(text: str, kinds: Sequence[type[Move]], speaker: Speaker) -> list[Move]:
    """Each thing that `text` could mean, the verb being whole, shortened or left out."""
    if len(text) > LONGEST_MOVE:
        raise Refusal("too_long", most=LONGEST_MOVE)
    words = name_key(text).replace(",", " ").split()
    verbs = tuple(dict.fromkeys(kind.verb for kind in kinds))
    if not words:
        raise Refusal("unreadable", verbs=verbs)
    attempts = [(kind, words[1:]) for kind in kinds if kind.verb == words[0]]
    whole = bool(attempts)
    if not whole:
        attempts = [(kind, words[1:]) for kind in kinds if kind.verb.startswith(words[0])]
        attempts += [(kind, words) for kind in kinds if kind.implied]
    meanings, refusals = [], []
    for kind, rest in attempts:
        try:
            meanings.append(_read_all(kind, Words(rest, speaker)))
        except Refusal as refusal:
            refusals.append(refusal)
    if meanings:
        return meanings
    # A complaint about the first word only shows that the verb was guessed wrongly.
    telling = [each for each in refusals if whole or each.fields.get("word") != words[0]]
    raise telling[0] if telling else Refusal("unreadable", verbs=verbs)


def _read_all(kind: type[Move], words: Words) -> Move:
    move = kind.read(words)
    if words:
        raise Refusal("extra_word", word=words.next())
    return move
