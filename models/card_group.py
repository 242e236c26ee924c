"""Slots, and the ordered hash map that holds them in a deck, a hand or a pile."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice

from models.card import Card
from models.player import Seat

EVERYONE = -1
"""The value of `Slot.seen_by` with every bit set."""
_ONLOOKER = 1 << 29
"""A bit that belongs to no seat, so that only EVERYONE has it."""
_FEW = 13
"""So many slots are quicker to look through than to index."""


class HiddenCard(Exception):
    """The rules read a face that has not been shown to all. That is a bug in the rules."""


class Slot:
    """One physical card. Every machine knows where it is; few may know its face."""

    __slots__ = ("group", "id", "known_face", "seen_by")

    def __init__(self, id: int, known_face: Card | None = None) -> None:
        self.id = id
        self.known_face = known_face
        """What this machine knows. For dealers only: rules use `card`, views `face_for`."""
        self.seen_by = 0
        """One bit for each seat that has been shown the face. Equal on all machines."""
        self.group: CardGroup | None = None

    def __repr__(self) -> str:
        return f"#{self.id}"

    @property
    def public(self) -> bool:
        return self.seen_by == EVERYONE

    @property
    def card(self) -> Card:
        """The face, which must have been shown to all."""
        if self.seen_by != EVERYONE or self.known_face is None:
            raise HiddenCard(self)
        return self.known_face

    def face_for(self, seat: Seat | None) -> Card | None:
        """The face if `seat` has seen it and this machine knows it. None is an onlooker."""
        seen = self.public if seat is None else self.seen_by >> seat & 1
        return self.known_face if seen else None

    def learn(self, face: Card | None) -> None:
        """Tell this machine the face, which shows it to no seat."""
        self.known_face = face
        if self.group is not None:
            self.group._by_face = None


class CardGroup:
    """Slots from the top down, with O(1) to add, find, remove and take the top.

    A slot lies in one group at a time, so adding it here takes it from where it was.
    """

    __slots__ = ("_by_face", "_slots")

    def __init__(self, slots: Iterable[Slot] = ()) -> None:
        self._slots: OrderedDict[int, Slot] = OrderedDict()
        self._by_face: defaultdict[Card | None, list[Slot]] | None = None
        """Made when `find` first needs it and kept up from then on, so piles never pay."""
        if slots:
            self.extend(slots)

    def __len__(self) -> int:
        return len(self._slots)

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._slots.values())

    def __reversed__(self) -> Iterator[Slot]:
        return reversed(self._slots.values())

    def __contains__(self, slot: Slot) -> bool:
        return slot.group is self

    def __repr__(self) -> str:
        return f"CardGroup({list(self)})"

    @property
    def top(self) -> Slot:
        return self._slots[self._end(iter(self._slots))]

    @property
    def bottom(self) -> Slot:
        return self._slots[self._end(reversed(self._slots))]

    def get(self, id: int) -> Slot | None:
        return self._slots.get(id)

    def find(self, face: Card, seat: Seat) -> list[Slot]:
        """The slots that `seat` knows to have this face."""
        found = []
        for slot in self._slots.values() if len(self._slots) <= _FEW else self._index()[face]:
            if slot.known_face is face and slot.seen_by >> seat & 1:
                found.append(slot)
        return found

    def cards(self) -> list[Card]:
        """Every face, top first. All must be public."""
        return [slot.card for slot in self._slots.values()]

    def cards_for(self, seat: Seat | None) -> list[Card]:
        """The faces that `seat` has seen and this machine knows, top first."""
        viewer = _ONLOOKER if seat is None else 1 << seat
        faces = []
        for slot in self._slots.values():  # Here and in `find`, quicker than a comprehension.
            if slot.seen_by & viewer and slot.known_face is not None:
                faces.append(slot.known_face)
        return faces

    def add(self, slot: Slot) -> None:
        """Put a slot on top."""
        self.append(slot)
        self._slots.move_to_end(slot.id, last=False)

    def append(self, slot: Slot) -> None:
        """Put a slot at the bottom."""
        if slot.group is not None:
            slot.group.remove(slot)
        slot.group = self
        self._slots[slot.id] = slot
        if self._by_face is not None:
            self._by_face[slot.known_face].append(slot)

    def extend(self, slots: Iterable[Slot]) -> None:
        """Put slots at the bottom, keeping their order."""
        for slot in list(slots):
            self.append(slot)

    def remove(self, slot: Slot) -> None:
        del self._slots[slot.id]
        slot.group = None
        if self._by_face is not None:
            self._by_face[slot.known_face].remove(slot)

    def pop(self) -> Slot:
        """Take the top slot."""
        slot = self.top
        self.remove(slot)
        return slot

    def clear(self) -> None:
        for slot in self._slots.values():
            slot.group = None
        self._slots.clear()
        self._by_face = None

    def move_to(self, other: "CardGroup", slots: Iterable[Slot] | None = None) -> None:
        """Lay `slots` (by default all, from the top) on `other` one by one: the last is on top."""
        for slot in list(self if slots is None else slots):
            self.remove(slot)
            other.add(slot)

    def distribute_to(self, groups: Sequence["CardGroup"], each: int | None = None) -> None:
        """Deal singly from the top, round `groups`, until each got `each` or none are left."""
        dealt = list(islice(self, None if each is None else each * len(groups)))
        for slot, group in zip(dealt, cycle(groups)):
            group.append(slot)

    @staticmethod
    def _end(ids: Iterator[int]) -> int:
        for id in ids:
            return id
        raise IndexError("empty CardGroup")

    def _index(self) -> defaultdict[Card | None, list[Slot]]:
        if self._by_face is None:
            self._by_face = defaultdict(list)
            for slot in self._slots.values():
                self._by_face[slot.known_face].append(slot)
        return self._by_face
