"""The decks that the games are played with."""

from models.card import JOKER, RANKS, SUITS, card, rank_name

FRENCH = tuple(card(suit + rank_name(rank)) for suit in SUITS for rank in RANKS)
FRENCH_36 = tuple(face for face in FRENCH if face.rank >= 6)
SPANISH = (*(card(f"{suit}{number}") for suit in SUITS for number in range(1, 13)), JOKER, JOKER)
