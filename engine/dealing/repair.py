"""Making a deck whole again, after a machine has gone with its part of the key.

A card is *kept* if that machine had posted its share of it: the share is subtracted, and the card
is then under the others' keys alone. The rest are *lost*. The machines shuffle a fresh deck, drop
the cards that match kept ones, and deal the remainder into the lost slots. No key is ever shared.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from engine import crypto
from engine.crypto import Ciphertext
from engine.dealing.machines import Batch, Machines, Seal
from engine.steps import Script
from models.card import Card
from models.card_group import Slot


class Heap(NamedTuple):
    """The slots that one shuffle gave, and those of its cards that all saw go in."""

    slots: list[Slot]
    faces: list[Card]


def reseal(
    machines: Machines, deck: Sequence[Card], seals: Mapping[Slot, Seal], heaps: Sequence[Heap]
) -> Script[dict[Slot, Seal]]:
    """A new seal for each slot of the deck. Nothing is changed, so it can be dropped midway."""
    gone = machines.keys.keys() - machines.present
    new = {s: _without(seal, gone) for s, seal in seals.items() if gone <= seal.shares.keys()}
    lost = [slot for slot in seals if slot not in new]
    if not lost:
        return new
    unseen = Counter(deck) - Counter(slot.card for slot in seals if slot.public)
    kept = [seal.cipher for slot, seal in new.items() if not slot.public]

    # Cards that all saw go into a heap, such as War's winnings, stay in it. Where hands are kept
    # they cannot be told apart from those, but no game that keeps hands shuffles in mid-deal.
    heaps = [] if kept else _still_known(heaps, lost, unseen)
    unseen -= Counter(face for heap in heaps for face in heap.faces)
    fresh = iter((yield from _unmatched(machines, unseen, kept)))
    batches = [
        [*machines.encrypted(faces), *islice(fresh, len(slots) - len(faces))]
        for slots, faces in heaps
    ]
    ciphers: dict[Slot, Ciphertext] = {}
    for heap, batch in zip(heaps, (yield from machines.shuffle(*batches)), strict=True):
        ciphers.update(zip(heap.slots, batch, strict=True))
    ciphers.update(zip([slot for slot in lost if slot not in ciphers], fresh, strict=True))
    return new | {slot: Seal(ciphers[slot], replaced=True) for slot in lost}


def _without(seal: Seal, gone: set[int]) -> Seal:
    masked = crypto.decrypt(seal.cipher, [seal.shares[machine] for machine in sorted(gone)])
    shares = {machine: share for machine, share in seal.shares.items() if machine not in gone}
    return replace(seal, cipher=Ciphertext(seal.cipher.ephemeral, masked), shares=shares)


def _still_known(heaps: Sequence[Heap], lost: list[Slot], unseen: Counter[Card]) -> list[Heap]:
    """What is left of each heap. A card that went into several is in the latest."""
    known = []
    for heap in reversed(heaps):
        if slots := [slot for slot in heap.slots if slot in lost]:
            inside = Counter(heap.faces) - Counter(s.card for s in heap.slots if s.public)
            if faces := list(islice((inside & unseen).elements(), len(slots))):
                known.append(Heap(slots, faces))
                unseen = unseen - Counter(faces)
    return known


def _unmatched(machines: Machines, faces: Counter[Card], kept: Batch) -> Script[Batch]:
    """These cards, shuffled, less those that the kept ciphertexts hold."""
    if not faces:
        return []
    fresh = machines.encrypted(faces.elements())
    # Equal tags would show which slots hold twins, so with twins no tag may be tied to a slot.
    twins = kept and max(faces.values()) > 1
    if twins:
        fresh, kept = yield from machines.shuffle(fresh, kept)
    else:
        (fresh,) = yield from machines.shuffle(fresh)
    if kept:
        tags = yield from machines.tags([*fresh, *kept])
        held, spare = Counter(tags[len(fresh) :]), []
        for cipher, tag in zip(fresh, tags, strict=False):
            held[tag] -= 1
            if held[tag] < 0:
                spare.append(cipher)
        (fresh,) = (yield from machines.shuffle(spare)) if twins else [spare]
    return fresh
