"""The note that a player keeps of each room that they have been in."""

from client.core import actions
from client.core.updates import Lobby
from tests.simulator.friends import names


def notes(person):
    return [*person.machine.hosted.values()]


def test_each_visit_is_noted_and_only_the_owner_keeps_a_sign_in(friends):
    ann, bo, *_others = friends
    friends.use_firebase()
    friends.gather(ann, bo)
    (first,), (owners,) = notes(bo), notes(ann)
    assert (first.invite, first.name, first.identity) == (friends.invite, "Bo", None)
    assert (owners.invite, owners.name) == (friends.invite, "Ann")
    bo.send(actions.Rename("Bob"))
    friends.shown(ann, Lobby, lambda lobby: "Bob" in names(lobby))
    ann.send(actions.StepAway())
    friends.ended(ann)
    friends.wait(5)
    friends.seated(ann.join(friends.invite))
    assert notes(bo)[0].name == "Bob"
    assert notes(ann)[0].visited > owners.visited + 5
    assert notes(ann)[0].identity == owners.identity is not None


def test_a_room_on_ones_own_machine_needs_no_note(friends):
    ann, bo, *_others = friends
    friends.gather(ann, bo)
    assert (len(notes(ann)), len(notes(bo))) == (0, 1)
