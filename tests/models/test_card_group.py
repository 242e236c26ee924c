"""Slots, and CardGroup held against plain lists."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from models.card import JOKER, card
from models.card_group import EVERYONE, CardGroup, HiddenCard, Slot

FACES = [card("S2"), card("HA"), JOKER]
SLOTS, GROUPS = 24, 3
"""Enough for a group to be searched both ways: looked through, and by its index."""

places = st.integers(0, GROUPS - 1)
ids = st.integers(0, SLOTS - 1)
seats = st.integers(0, 2)


class GroupsAndLists(RuleBasedStateMachine):
    """Whatever is done to the groups is done to as many lists, top first."""

    def __init__(self):
        super().__init__()
        self.slots = [Slot(id, FACES[id % len(FACES)]) for id in range(SLOTS)]
        for slot in self.slots:
            slot.seen_by = slot.id % 8
        self.lists = [list(self.slots), [], []]
        self.groups = [CardGroup(slots) for slots in self.lists]

    def lift(self, slot):
        for slots in self.lists:
            if slot in slots:
                slots.remove(slot)
        return slot

    @rule(to=places, id=ids)
    def add(self, to, id):
        self.groups[to].add(self.slots[id])
        self.lists[to].insert(0, self.lift(self.slots[id]))

    @rule(to=places, id=ids)
    def append(self, to, id):
        self.groups[to].append(self.slots[id])
        self.lists[to].append(self.lift(self.slots[id]))

    @rule(to=places, source=places)
    def extend(self, to, source):
        self.groups[to].extend(self.groups[source])
        for slot in list(self.lists[source]):
            self.lists[to].append(self.lift(slot))

    @precondition(lambda self: any(self.lists))
    @rule(data=st.data())
    def remove(self, data):
        at = data.draw(st.sampled_from([at for at in range(GROUPS) if self.lists[at]]))
        self.groups[at].remove(self.lift(data.draw(st.sampled_from(self.lists[at]))))

    @rule(at=places)
    def pop(self, at):
        if self.lists[at]:
            assert self.groups[at].pop() is self.lists[at].pop(0)

    @rule(at=places)
    def clear(self, at):
        self.groups[at].clear()
        self.lists[at].clear()

    @rule(source=places, to=places, step=st.sampled_from([None, 2, -1]))
    def move_to(self, source, to, step):
        chosen = self.lists[source][::step]
        self.groups[source].move_to(self.groups[to], step and chosen)
        for slot in chosen:
            self.lists[to].insert(0, self.lift(slot))

    @rule(order=st.permutations(range(GROUPS)), each=st.none() | st.integers(0, 5))
    def distribute_to(self, order, each):
        source, *takers = order
        self.groups[source].distribute_to([self.groups[to] for to in takers], each)
        for to in takers * (SLOTS if each is None else each):
            if self.lists[source]:
                self.lists[to].append(self.lists[source].pop(0))

    @rule(id=ids, face=st.sampled_from([None, *FACES]))
    def learn(self, id, face):
        self.slots[id].learn(face)

    @rule(id=ids, seen_by=st.integers(EVERYONE, 7))
    def show(self, id, seen_by):
        self.slots[id].seen_by = seen_by

    # A rule and not an invariant: groups that have never been searched must be tried too.
    @rule(at=places, seat=seats)
    def find(self, at, seat):
        for face in FACES:
            alike = [slot for slot in self.lists[at] if slot.face_for(seat) is face]
            found = self.groups[at].find(face, seat)
            assert (set(found), len(found)) == (set(alike), len(alike))

    @invariant()
    def they_agree(self):
        for group, slots in zip(self.groups, self.lists, strict=True):
            assert (list(group), list(reversed(group))) == (slots, slots[::-1])
            assert len(group) == len(slots)
            assert not slots or (group.top, group.bottom) == (slots[0], slots[-1])
            for slot in self.slots:
                assert (slot in group) == (group.get(slot.id) is slot) == (slot in slots)
            for seat in (None, 0, 2):
                faces = [slot.face_for(seat) for slot in slots]
                assert group.cards_for(seat) == [face for face in faces if face]


TestGroupsAndLists = GroupsAndLists.TestCase
TestGroupsAndLists.settings = settings(max_examples=40, stateful_step_count=40)


def test_a_face_is_for_those_who_were_shown_it():
    slot = Slot(0, JOKER)
    slot.seen_by = 0b101
    assert [slot.face_for(seat) for seat in (0, 1, 2, None)] == [JOKER, None, JOKER, None]
    slot.seen_by = EVERYONE
    assert slot.face_for(1) is slot.face_for(None) is slot.card is JOKER


def test_rules_cannot_read_a_face_that_is_not_public():
    slot = Slot(0, JOKER)
    slot.seen_by = 0b111111
    with pytest.raises(HiddenCard):
        CardGroup([slot]).cards()


def test_a_card_learned_after_a_search_is_found():
    hand = CardGroup(map(Slot, range(SLOTS)))
    slot = hand.top
    slot.seen_by = 1
    assert hand.find(JOKER, 0) == []
    slot.learn(JOKER)
    assert hand.find(JOKER, 0) == [slot]


def test_an_empty_group_has_no_top():
    with pytest.raises(IndexError):
        CardGroup().pop()


def test_only_a_group_that_holds_a_slot_can_give_it_up():
    hand = CardGroup([Slot(0)])
    with pytest.raises(KeyError):
        CardGroup().remove(hand.top)
    assert hand.top in hand
