"""A room's record, made into one that can be played on: its unseen cards are dealt afresh.

Every shuffle, and every mixing of a hand, puts the same cards into new slots. So a card that was
seen in a slot came to it through a chain of slots, from the deck or from where it was seen before.
No two chains may share a slot. Once each seen card has its chain, the other cards can lie anywhere.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from random import Random

from msgspec.structs import replace

from engine.bots.bot import Thinking
from engine.dealing.open import Layout
from engine.dealing.witness import WitnessDealer
from engine.moves import CardMove, Move
from engine.record import Record, Replay, Witness
from engine.refusal import Refusal
from engine.steps import Script
from models.card import Card
from models.card_group import CardGroup, Slot

TRIES = 20
"""The rules may rule out a deal, as when it gives a player a suit that they failed to follow."""
ROUNDS = 200
"""Of looking for other chains, where some share a slot."""
PAUSE_EVERY = 50

Chain = list[Slot]
"""The slots that a card lay in before, the latest first. It ends with one whose face is known."""


def complete(record: Record, rng: Random) -> Thinking[Record | None]:
    """The same game with every face filled in, for as many moves as its witness sees no change.

    None if that is not so even of the deal. Raises Refusal if the record is damaged.
    """
    best, witness = None, record.witness
    assert witness
    for _try in range(TRIES):
        filled = yield from _fill_in(record, witness, rng)
        agreed = yield from _agreed_moves(record, filled)
        if agreed == len(record.moves):
            return filled
        if agreed > (len(best.moves) if best else -1):
            best = replace(filled, moves=filled.moves[:agreed])
    return best


class TracingDealer(WitnessDealer):
    """It notes where the cards of each new slot may have come from."""

    def __init__(self, witness: Witness) -> None:
        super().__init__(witness.faces, witness.finds, witness.withheld)
        self.renewals: list[tuple[list[Slot], list[Slot]]] = []
        """Old slots, and the new ones that their cards went into."""
        self.deals: list[list[list[Slot]]] = []
        self.shuffles: list[list[Slot]] = []

    def dealt(self, hands: Sequence[CardGroup], stock: CardGroup) -> None:
        self.deals.append([list(group) for group in (*hands, stock)])

    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        self.shuffles.append((yield from super().shuffle(slots)))
        return self.shuffles[-1]

    def _renumber(self, cards: Iterable[Card | Slot]) -> list[Slot]:
        # The cards of a new deck get slots of their own, for chains to end in.
        old = [each if isinstance(each, Slot) else Slot(-1, each) for each in cards]
        self.renewals.append((old, new := super()._renumber(old)))
        return new


def _fill_in(record: Record, witness: Witness, rng: Random) -> Thinking[Record]:
    replay = Replay(record)
    replay.engine.dealer = dealer = TracingDealer(witness)
    replay.engine.start()
    moves = []
    for move in replay.play():
        moves.append(move)
        if replay.done % PAUSE_EVERY == 0:
            yield
    chains = yield from _find_chains(dealer.renewals, rng)
    for seen, chain in chains.items():
        for slot in chain:
            slot.learn(seen.known_face)
    for old, new in dealer.renewals:
        _scatter(old, new, rng)
    first, *later = (
        Layout([*map(_written, deal[:-1])], _written(deal[-1])) for deal in dealer.deals
    )
    return replace(
        record,
        seat=witness.seat,
        witness=None,
        deal=first,
        redeals=later,
        shuffles=[*map(_written, dealer.shuffles)],
        moves=[(seat, str(_unmasked(move))) for seat, move in moves],
    )


def _find_chains(
    renewals: Sequence[tuple[list[Slot], list[Slot]]], rng: Random
) -> Thinking[dict[Slot, Chain]]:
    """Chains that share a slot are looked for again, and that slot costs more every time."""
    sources = {slot: old for old, new in renewals for slot in new}
    chains: dict[Slot, Chain] = {slot: [] for slot in sources if slot.known_face}
    users, quarrels = Counter[Slot](), Counter[Slot]()

    def cheapest(seen: Slot) -> Chain:
        queue: list[tuple[float, Chain]] = [(0, [seen])]
        searched: set[Slot] = set()
        while queue:
            cost, chain = heappop(queue)
            if chain[-1].known_face and chain[1:]:
                return chain[1:]
            old = sources[chain[-1]]
            if old[0] not in searched:
                searched.add(old[0])
                for slot in (each for each in old if each.known_face in (None, seen.known_face)):
                    price = (1 + quarrels[slot] + rng.random()) * (1 + 10 * users[slot])
                    heappush(queue, (cost + price, [*chain, slot]))
        return []

    unsettled = [*chains]
    for _round in range(ROUNDS):
        for count, seen in enumerate(unsettled):
            users.subtract(chains[seen])
            chains[seen] = cheapest(seen)
            users.update(chains[seen])
            if count % PAUSE_EVERY == 0:
                yield
        if not (shared := [slot for slot, count in users.items() if count > 1]):
            break
        quarrels.update(shared)
        unsettled = [seen for seen, chain in chains.items() if any(users[s] > 1 for s in chain)]
    return chains


def _scatter(old: Sequence[Slot], new: Sequence[Slot], rng: Random) -> None:
    """The old slots' cards that are in no new slot yet go to the empty ones, at random."""
    left = Counter(slot.known_face for slot in old) - Counter(slot.known_face for slot in new)
    empty = [slot for slot in new if not slot.known_face]
    for slot, face in zip(empty, rng.sample([*left.elements()], len(empty)), strict=True):
        slot.learn(face)


def _agreed_moves(record: Record, filled: Record) -> Thinking[int]:
    """After how many moves at most the witness still sees the same in both. -1 if never."""
    seen, dealt, agreed = Replay(record), Replay(filled), -1
    with suppress(Refusal):
        seen.engine.start()
        dealt.engine.start()
        for count, _answers in enumerate(zip(dealt.preview(), seen.preview(), strict=False)):
            if seen.engine.view(seen.seat) != dealt.engine.view(seen.seat):
                return agreed
            agreed = seen.done
            if count % PAUSE_EVERY == 0:
                yield
        return dealt.done
    return agreed


def _unmasked(move: Move) -> Move:
    if isinstance(move, CardMove) and not move.face_up:
        return replace(move, cards=tuple(slot.known_face for slot in move.slots))
    return move


def _written(slots: Sequence[Slot]) -> list[str]:
    return [str(slot.known_face) for slot in slots]
