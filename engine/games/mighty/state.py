"""The options, the state of a match, and what each seat sees of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from engine.game import State, View
from engine.games.mighty.events import Misdealt, Scored, Won
from engine.games.mighty.laws import (
    JOKER_CALL,
    MOST_GAIN,
    NO_TRUMP,
    PLAYERS,
    Contract,
    FriendCall,
    Trick,
    in_order,
)
from engine.options import Options
from engine.refusal import Refusal
from models.card import Card, card
from models.card_group import CardGroup, Slot
from models.player import Seat

Phase = Literal["bidding", "kitty", "trump", "misdeal", "friend", "tricks", "scored"]


class MightyOptions(Options, frozen=True):
    deals: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    minimum: Annotated[int, Meta(ge=12, le=15)] = 13
    misdeal: bool = True
    limit: Annotated[int, Meta(ge=0, le=1_000_000)] = 20
    misdeal_at: Literal["contract", "deal"] = "contract"


@dataclass(slots=True)
class Deal:
    """All that is forgotten when the cards are shuffled again."""

    minimum: int = 0
    tricks: int = 0
    kitty: int = 0
    """How many cards the declarer picks up and puts away."""
    phase: Phase = "bidding"
    bids: list[Contract | None] = field(default_factory=lambda: [None] * PLAYERS)
    passed: list[Seat] = field(default_factory=list)
    contract: Contract | None = None
    """The highest bid, and from the end of the bidding the contract."""
    declarer: Seat | None = None
    before_kitty: tuple[Slot, ...] = ()
    """The declarer's slots before they were mixed: the only way to tell which cards are new."""
    put_away: CardGroup = field(default_factory=CardGroup)
    misdeals: tuple[Misdealt, ...] = ()
    call: FriendCall | None = None
    friend: Seat | None = None
    """Set once all know it. A declarer who is alone is their own friend."""
    played: CardGroup = field(default_factory=CardGroup)
    trick: Trick = field(default_factory=lambda: Trick(NO_TRUMP, 0, False, 0))
    previous: Won | None = None
    points: list[int] = field(default_factory=lambda: [0] * PLAYERS)
    denied: list[set[Card]] = field(default_factory=lambda: [set() for _ in range(PLAYERS)])
    """The cards that each seat's plays have shown it not to hold."""
    result: Scored | None = None

    @property
    def agreed(self) -> Contract:
        assert self.contract, "the bidding is not over"
        return self.contract

    @property
    def trump(self) -> str:
        """There is none before the first bid."""
        return self.contract.trump if self.contract else NO_TRUMP


@dataclass
class MightyState(State[MightyOptions]):
    deal: Deal = field(default_factory=Deal)
    number: int = 1
    scored: int = 0
    """How many of the deals before this one had a score."""
    scores: tuple[int, ...] = (0,) * PLAYERS

    @property
    def opener(self) -> Seat:
        return self.scored % PLAYERS

    def nicknames(self, seat: Seat) -> dict[str, Card]:
        """`JC` is the joker-call card to a leader who cannot mean the jack of clubs."""
        leads = self.deal.phase == "tricks" and not self.deal.trick.cards
        if leads and not self.hands[seat].find(card("CJ"), seat):
            return {"jc": JOKER_CALL[self.deal.trump]}
        return {}

    def standing(self) -> tuple[int, ...]:
        return self.scores

    def progress(self) -> tuple[int, ...]:
        return self.number, self.scored, *self.scores

    def resume(self, progress: tuple[int, ...]) -> None:
        if len(progress) != len(self.progress()):
            raise Refusal("entry_malformed")
        number, scored, scores = progress[0], progress[1], progress[2:]
        possible = sum(scores) == 0 and max(map(abs, scores)) <= scored * MOST_GAIN
        if not (possible and scored < number <= self.options.deals):
            raise Refusal("entry_malformed")
        self.number, self.scored, self.scores = number, scored, scores


class MightyView(View, frozen=True):
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    phase: Phase
    deal: int
    deals: int
    scores: tuple[int, ...]
    opener: Seat
    minimum: int
    bids: tuple[Contract | None, ...]
    """Each seat's latest."""
    passed: tuple[Seat, ...]
    contract: Contract | None
    declarer: Seat | None
    kitty: int
    picked_up: tuple[Card, ...]
    """For the declarer while putting cards away: those that came from the kitty."""
    put_away: tuple[Card, ...]
    misdeals: tuple[Misdealt, ...]
    call: FriendCall | None
    friend: Seat | None
    """The declarer again, if alone. Whoever has the called card knows before the others."""
    friend_known: bool
    """Whether everyone knows."""
    tricks: int
    trick: Trick | None
    previous: Won | None
    points: tuple[int, ...]
    """The point cards in each seat's tricks."""
    result: Scored | None


def view(state: MightyState, seat: Seat | None) -> MightyView:
    deal = state.deal
    hand = () if seat is None else tuple(in_order(state.hands[seat].cards_for(seat)))
    put_away = tuple(in_order(deal.put_away.cards_for(seat)))
    friend = deal.friend
    if friend is None and deal.call in (*hand, *put_away):
        friend = seat
    return MightyView(
        hand=hand,
        counts=tuple(map(len, state.hands)),
        phase=deal.phase,
        deal=state.number,
        deals=state.options.deals,
        scores=state.scores,
        opener=state.opener,
        minimum=deal.minimum,
        bids=tuple(deal.bids),
        passed=tuple(deal.passed),
        contract=deal.contract,
        declarer=deal.declarer,
        kitty=deal.kitty,
        picked_up=_picked_up(deal, hand, seat),
        put_away=put_away,
        misdeals=deal.misdeals,
        call=deal.call,
        friend=friend,
        friend_known=deal.friend is not None,
        tricks=deal.tricks,
        trick=deal.trick if deal.phase == "tricks" else None,
        previous=deal.previous,
        points=tuple(deal.points),
        result=deal.result,
    )


def _picked_up(deal: Deal, hand: tuple[Card, ...], seat: Seat | None) -> tuple[Card, ...]:
    if deal.phase != "kitty" or seat != deal.declarer:
        return ()
    dealt = {slot.face_for(seat) for slot in deal.before_kitty}
    return tuple(face for face in hand if face not in dealt)
