"""A casino hand, and what the house does about it."""

from dataclasses import dataclass, field

from engine.games.blackjack.state import BlackjackOptions
from engine.games.blackjack.totals import BEST, count
from models.card import ACE, Card
from models.card_group import Slot

HOUSE_STANDS = 17
PAYOUTS = {"3:2": (3, 2), "6:5": (6, 5)}


@dataclass(slots=True)
class Hand:
    """Face-up cards that are played together. Each slot also lies in its owner's CardGroup."""

    bet: int = 0
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    slots: list[Slot] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    total: int = 0
    soft: bool = False

    def take(self, *slots: Slot) -> None:
        for slot in slots:
            self.slots.append(slot)
            self.cards.append(slot.card)
        self.total, self.soft = count(self.cards)

    @property
    def blackjack(self) -> bool:
        return self.total == BEST and len(self.cards) == 2 and not self.split

    @property
    def split_ace(self) -> bool:
        return self.split and self.cards[0].rank == ACE

    @property
    def finished(self) -> bool:
        """Whether it stands by itself."""
        return self.total >= BEST or self.doubled or self.surrendered or self.split_ace


def house_draws(house: Hand, options: BlackjackOptions) -> bool:
    if house.total == HOUSE_STANDS:
        return house.soft and options.soft17 == "hit"
    return house.total < HOUSE_STANDS


def returned(
    hands: list[Hand], opening: int, insurance: int, house: Hand, options: BlackjackOptions
) -> int:
    """The chips that a player gets back from a round, their own bets among them."""
    if not house.blackjack:
        return sum([hand.bet + winnings(hand, house, options) for hand in hands])
    # A house that looked first would have ended the round before any double or split.
    lost = 0 if hands[0].blackjack else opening
    return sum(hand.bet for hand in hands) - lost + 3 * insurance


def winnings(hand: Hand, house: Hand, options: BlackjackOptions) -> int:
    """What a hand wins or loses against a house that has no blackjack."""
    if hand.surrendered:
        return -hand.bet // 2
    if hand.blackjack:
        paid, staked = PAYOUTS[options.payout]
        return hand.bet * paid // staked
    if hand.total > BEST or hand.total < house.total <= BEST:
        return -hand.bet
    return 0 if hand.total == house.total else hand.bet
