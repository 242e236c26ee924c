"""When a game is over, each machine may prove what it laid face down. Nothing waits for this."""

from contextlib import suppress

from engine.crypto import BadProof
from engine.entry import Place
from engine.ledger import Ledger
from engine.moves import CardMove
from engine.refusal import Refusal
from models.card_group import EVERYONE, Slot
from models.player import Seat


class Afterword:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.awaited: dict[Seat, list[Slot]] = {}
        """The cards that each machine has yet to show."""
        for _seat, move in ledger.engine.moves:
            for slot in move.slots if isinstance(move, CardMove) else ():
                holder = ledger.dealer.seals[slot].holder
                if not slot.public and holder in ledger.machines.present:
                    self.awaited.setdefault(holder, []).append(slot)

    def own_entry(self) -> tuple[Place, str] | None:
        ledger, me = self._ledger, self._ledger.machines.me
        if me is None or me not in self.awaited:
            return None
        proof = ledger.dealer.prove_held(self.awaited[me], ledger.context(me))
        return ledger.place(me), ledger.sign_last(me, proof)

    def advance(self) -> None:
        """Turn up the cards of each entry that has come. A bad one shows nothing."""
        ledger = self._ledger
        for machine, slots in list(self.awaited.items()):
            with suppress(Refusal, BadProof):
                if (proof := ledger.read_last(machine)) is None:
                    continue
                ledger.dealer.open_held(machine, slots, proof, ledger.context(machine), False)
                for slot in slots:
                    slot.seen_by = EVERYONE
            del self.awaited[machine]
