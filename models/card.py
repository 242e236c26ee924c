"""Cards, and how they are written: suit then rank, as in `SJ`, `H10` or the joker `JK`."""

from typing import Final

SUITS = ("S", "H", "D", "C")
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = tuple(range(2, ACE + 1))

_RANK_NAMES = {rank: str(rank) for rank in RANKS} | {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}
_RANKS_BY_NAME = {name: rank for rank, name in _RANK_NAMES.items()} | {"T": 10}
# Terminals and phones often follow a suit symbol with a variation selector.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


class Card:
    """A face. Each exists once, so cards compare and hash by identity: get one from `card`."""

    __slots__ = ("index", "rank", "suit")

    def __init__(self, suit: str, rank: int, index: str) -> None:
        self.suit: Final = suit
        self.rank: Final = rank
        self.index: Final = index
        """The rank as printed in the corner: `Q` on a queen, `12` on a Spanish twelve."""

    def __repr__(self) -> str:
        return self.suit + self.index

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return card, (str(self),)


JOKER = Card("", 0, "JK")
HIDDEN = Card("", 0, "??")
"""Stands in a move for a card that was laid face down."""

_INDEXES = {name: rank for rank, name in _RANK_NAMES.items()} | {"1": 1, "11": 11, "12": 12}
_CARDS = {suit + name: Card(suit, rank, name) for suit in SUITS for name, rank in _INDEXES.items()}
_CARDS |= {"JK": JOKER, "??": HIDDEN}
_SPELLINGS = {"JK": JOKER, "JOKER": JOKER} | {
    spelling: face
    for face in _CARDS.values()
    if face.suit
    for index in (("10", "T") if face.rank == 10 else (face.index,))
    for spelling in (face.suit + index, index + face.suit)
}


def card(text: str) -> Card:
    """The card with exactly this notation."""
    return _CARDS[text]


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank]


def read_card(text: str) -> Card | None:
    """A card as people type it: `js`, `10h`, `Th`, `♠J`."""
    return _SPELLINGS.get(_plain(text))


def read_rank(text: str) -> int | None:
    return _RANKS_BY_NAME.get(_plain(text))


def read_suit(text: str) -> str | None:
    suit = _plain(text)
    return suit if suit in SUITS else None


def by_rank(face: Card) -> tuple[int, str]:
    """A sort key: low ranks first."""
    return face.rank, face.suit


def by_suit(face: Card) -> tuple[int, int]:
    """A sort key: suits in alternating colours, low ranks first, the joker last."""
    return "SHCD".index(face.suit) if face.suit else len(SUITS), face.rank


def _plain(text: str) -> str:
    return text.strip().translate(_SYMBOLS).upper()
