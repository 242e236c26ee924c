"""Where a game of Cheat stands, and what one seat sees of it."""

from dataclasses import dataclass, field

from engine.game import State, View
from engine.games.cheat.events import Played, Revealed
from engine.games.cheat.laws import CheatOptions, next_claims
from models.card import Card, by_rank, rank_name
from models.card_group import CardGroup, Slot
from models.player import Seat


@dataclass
class CheatState(State[CheatOptions]):
    pile: CardGroup = field(default_factory=CardGroup)
    plays: list[tuple[Played, tuple[Slot, ...]]] = field(default_factory=list)
    """The plays that make up the pile, oldest first."""
    aside: CardGroup = field(default_factory=CardGroup)
    """The cards that have left the game."""
    turns: int = 0
    """How many have been settled."""
    player: Seat = 0
    ranks: tuple[int, ...] = ()
    """The ranks that are still in the game."""
    last_claim: int | None = None
    """The claim that the next one has to follow, if there is one."""
    played: Played | None = None
    callers: tuple[Seat, ...] = ()
    revealed: Revealed | None = None
    skipped: tuple[Seat, ...] = ()
    """Who has skipped since the latest play."""
    out: tuple[Seat, ...] = ()
    """Who has got rid of their cards, in the order that they did."""

    @property
    def claims(self) -> tuple[int, ...]:
        """The ranks that the next play may claim."""
        return next_claims(self.options, self.ranks, self.last_claim)

    @property
    def following(self) -> bool:
        """Whether a round is under way, whose rank the player has to claim or else skip."""
        return self.options.ranks == "same" and self.last_claim in self.ranks


class CheatView(View, frozen=True):
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    pile: int
    turn: int
    player: Seat
    claims: tuple[str, ...]
    """The ranks that the next play may claim."""
    most: int
    """How many cards a play may have."""
    played: Played | None
    """The latest play, with its callers and what they turned up."""
    callers: tuple[Seat, ...]
    revealed: Revealed | None
    ranks: tuple[str, ...]
    """The ranks that are still in the game."""
    aside: int
    """How many cards have left the game."""
    skipped: tuple[Seat, ...]
    out: tuple[Seat, ...]


def view(state: CheatState, seat: Seat | None) -> CheatView:
    hand = [] if seat is None else state.hands[seat].cards_for(seat)
    return CheatView(
        hand=tuple(sorted(hand, key=by_rank)),
        counts=tuple(map(len, state.hands)),
        pile=len(state.pile),
        turn=state.turns + 1,
        player=state.player,
        claims=tuple(map(rank_name, state.claims)),
        most=state.options.cards,
        played=state.played,
        callers=state.callers,
        revealed=state.revealed,
        ranks=tuple(map(rank_name, state.ranks)),
        aside=len(state.aside),
        skipped=state.skipped,
        out=state.out,
    )
