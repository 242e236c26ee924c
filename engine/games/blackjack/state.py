"""What the two games share: the options, the chips, and standing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from engine.game import State
from engine.moves import Move
from engine.options import Options
from engine.refusal import Refusal
from models.player import Seat

SMALLEST_BET = 2
"""In the casino, where bets are even so that halves of them are whole chips."""
MOST_CHIPS = 10**10


class BlackjackOptions(Options, frozen=True):
    mode: Literal["pot", "casino"] = "pot"
    chips: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 100
    rounds: Annotated[int, Meta(ge=1, le=100_000_000)] = 12
    max_bet: Annotated[int, Meta(ge=0, le=999_999_999)] = 20
    ante: Annotated[int, Meta(ge=0, le=MOST_CHIPS)] = 1
    ties: Literal["dealer", "split"] = "dealer"
    decks: Annotated[int, Meta(ge=1, le=8)] = 6
    soft17: Literal["stand", "hit"] = "stand"
    payout: Literal["3:2", "6:5"] = "3:2"
    surrender: bool = False

    @property
    def price(self) -> int:
        """The least that it costs to play a round."""
        return self.ante if self.mode == "pot" else SMALLEST_BET

    @property
    def fewest_players(self) -> int:
        return 2 if self.mode == "pot" else 1

    def check(self, *, sealed: bool) -> None:
        if self.chips < self.price:
            raise Refusal("chips_too_few", least=self.price)
        if self.mode == "casino" and self.max_bet < SMALLEST_BET:
            raise Refusal("max_bet_too_low", least=SMALLEST_BET)


@dataclass(slots=True)
class Spot:
    """One player's chips. What they have put down is no longer among `chips`."""

    chips: int
    bet: int = 0
    """Their part of the stake, or in the casino their opening bet."""
    spent: int = 0
    """All that they have put down in this round."""
    gain: int | None = None
    """What the round came to, once it is settled."""

    def pay(self, chips: int) -> None:
        self.chips -= chips
        self.spent += chips

    def settle(self, returned: int) -> int:
        self.chips += returned
        self.gain, self.spent = returned - self.spent, 0
        return self.gain


@dataclass
class BlackjackState(State[BlackjackOptions], ABC):
    round: int = 0
    settled: int = 0
    """How many rounds have been paid out."""
    turn: Seat | None = None
    spots: list[Spot] = field(init=False)
    seated: list[Seat] = field(init=False)
    """Those who are not out."""

    def __post_init__(self) -> None:
        self.spots = [Spot(self.options.chips) for _ in self.hands]
        self.seated = list(range(len(self.hands)))

    def standing(self) -> tuple[int, ...]:
        return tuple(spot.chips for spot in self.spots)

    def progress(self) -> tuple[int, ...]:
        """Whatever has been put down in an unsettled round goes back."""
        return self.settled, *(spot.chips + spot.spent for spot in self.spots)

    def resume(self, progress: tuple[int, ...]) -> None:
        if len(progress) != 1 + len(self.spots):
            raise Refusal("entry_malformed")
        options, (settled, *chips) = self.options, progress
        seated = [seat for seat, held in enumerate(chips) if held >= options.price]
        unfinished = 0 <= settled < options.rounds and len(seated) >= options.fewest_players
        if not (unfinished and min(chips) >= 0 and self.could_hold(chips, settled)):
            raise Refusal("entry_malformed")
        self.round = self.settled = settled
        self.spots, self.seated = [Spot(held) for held in chips], seated

    @abstractmethod
    def could_hold(self, chips: Sequence[int], rounds: int) -> bool:
        """Whether so many rounds can leave the players with these chips."""

    def require_two_each(self) -> None:
        """Only a record can deal otherwise."""
        for seat, hand in enumerate(self.hands):
            if len(hand) != (2 if seat in self.seated else 0):
                raise Refusal("deal_not_two")


class Stand(Move, frozen=True):
    verb = "stand"
