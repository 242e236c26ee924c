"""The menu's list of the rooms that a player has been in, and of who is there now."""

import pytest
from msgspec.structs import replace

from client.access import rules_document
from client.core import actions
from client.core.plans import Hosting
from client.core.room.host_link import HostLink
from client.core.stored import DAY, HOUR, KnownRoom
from client.core.updates import Lobby
from client.lan.database.rules import Rules
from tests.client.model.player import Player
from tests.simulator.friends import names
from tests.simulator.world import Database


def leave(friends, person, action=None):
    person.send(action or actions.Leave())
    friends.ended(person)


def rooms(player, seconds=3):
    """As the menu lists them, when it has been drawn for so long."""
    for _second in range(seconds):
        player.app.draw()
        player.wait(1)
    return [(room.label, room.about) for room in player.body.rooms]


def after_a_visit(friends, medium="screen"):
    """Bo's menu, while Ann and Cy stay in the room."""
    ann, bo, cy, _di = friends
    friends.gather(ann, bo, cy)
    leave(friends, bo)
    return Player(medium, bo.machine)


@pytest.mark.parametrize("medium", ["screen", "page", "prompts"])
def test_a_room_shows_who_is_there_now_and_one_press_enters(friends, medium):
    ann, _bo, cy, _di = friends
    database = friends.use_firebase()
    bo, writers = after_a_visit(friends, medium), set()
    friends.world.on_commit = lambda _database, uid, *_changes: writers.add(uid)
    members = set(database.users)
    bo.app.draw()
    bo.wait(0.05)
    assert rooms(bo, 0) == [("friday", "Looking...")]
    assert rooms(bo) == [("friday", "Here now: Ann, Cy")]
    cy.crash()
    assert rooms(bo, 60) == [("friday", "Here now: Ann")]
    assert writers <= members
    bo.press("friday")
    friends.shown(ann, Lobby, lambda lobby: "Bo" in names(lobby))


@pytest.mark.parametrize("error", [-HOUR, HOUR])
def test_a_wrong_clock_misleads_the_first_look_at_most(friends, error):
    friends.use_serve()
    bo = after_a_visit(friends)
    bo.machine.clock_error = error
    assert rooms(bo, 9) == [("friday", "Here now: Ann, Cy")]


def test_looking_signs_up_once_for_good_and_again_only_if_that_user_is_deleted(friends):
    database = friends.use_firebase()
    bo = after_a_visit(friends)
    members = set(database.users)
    for _launch in range(3):
        assert rooms(bo := bo.restarted()) == [("friday", "Here now: Ann, Cy")]
    (onlooker,) = database.users - members
    database.users.remove(onlooker)
    assert rooms(bo.restarted()) == [("friday", "Here now: Ann, Cy")]


def test_no_saved_sign_in_goes_to_whoever_now_has_a_lan_address(friends):
    ann, bo, *_others = friends
    friends.gather(ann, bo)
    leave(friends, bo, actions.StepAway())
    menu = Player("screen", bo.machine)
    assert rooms(menu) == [("friday", "Here now: Ann")]
    leave(friends, ann, actions.StepAway())
    assert rooms(menu := menu.restarted(), 6) == [("friday", "No answer")]
    (note,) = bo.machine.hosted.values()
    friends.world.listening[note.url] = stranger = Database(friends.world)
    assert rooms(menu := menu.restarted()) == [("friday", "No longer at its address")]
    assert {store.identity.uid for store in menu.device.process.stores} == stranger.users
    assert not note.onlooker


def test_nobody_is_dialled_for_a_script_or_once_the_menu_is_left(friends):
    friends.use_serve()
    script = after_a_visit(friends, "pipe")
    assert (rooms(script), script.device.process.stores) == ([("friday", "")], [])
    bo = Player("screen", script.machine)
    rooms(bo)
    bo.press("Play against bots")
    reads, (store,) = [], bo.device.process.stores
    store.get = lambda *path: reads.append(path)
    for _second in range(30):
        bo.app.draw()
        bo.wait(1)
    assert not reads


def test_a_room_that_is_gone_says_so_and_can_be_forgotten(friends):
    ann, bo, *_others = friends
    database = friends.use_firebase()
    friends.gather(ann, bo)
    leave(friends, bo, actions.StepAway())
    leave(friends, ann)
    database.root.clear()
    for person in (ann, bo):
        menu = Player("screen", person.machine)
        assert rooms(menu) == [("friday", "This room is gone")]
        menu.press("Forget a room")
        menu.press("Keep it")
        menu.press("Forget a room")
        menu.press("Forget it")
        assert rooms(menu) == rooms(menu.restarted()) == []
    assert (bo.machine.seats, bo.machine.hosted) == ([], {})
    assert [bool(note.identity) for note in ann.machine.hosted.values()] == [True]


def test_weeks_later_one_press_hosts_a_room_in_which_there_is_nobody(friends):
    ann, _bo, cy, _di = friends
    friends.use_firebase()
    bo = after_a_visit(friends, "page")
    for person in (cy, ann):
        leave(friends, person)
    friends.world.now += 30 * DAY
    assert rooms(bo) == [("friday", "Nobody is here")]
    bo.press("friday")
    assert bo.wait(20, lambda: bo.app.visit.room)
    assert bo.body.hosting


def test_a_new_link_is_listed_in_place_of_the_old_and_its_name_leads_back(friends):
    ann, _bo, cy, _di = friends
    friends.use_firebase()
    bo = after_a_visit(friends)
    leave(friends, cy)
    ann.send(actions.NewLink())
    invite = friends.shown(ann, Lobby, lambda lobby: lobby.invite != friends.invite).invite
    leave(friends, ann)
    menu = Player("screen", ann.machine)
    assert rooms(bo) == [("friday", "This room is gone")]
    assert rooms(menu) == [("friday", "Nobody is here")]
    menu.press("Create a room")
    menu.set("A name for the room", "Friday")
    menu.set("Your name", "Ann")
    menu.press("Open the room")
    menu.press("Go back to it")
    assert menu.wait(20, lambda: menu.app.visit.room)
    assert menu.body.invite == invite


def test_a_room_on_this_machine_comes_first_and_is_hosted_again(friends):
    ann, bo, *_others = friends
    friends.gather(ann, bo)
    leave(friends, ann, actions.StepAway())
    menu = Player("screen", ann.machine)
    assert rooms(menu) == [("friday", "On this machine")]
    assert menu.body.first == menu.body.rooms[0].id
    assert "Forget a room" not in menu.text
    menu.press("friday")
    assert menu.app.visit.plan == Hosting("Ann", "friday", lan=True)
    assert menu.wait(10, lambda: menu.app.visit.room)
    assert menu.body.invite == friends.invite


def test_the_latest_rooms_come_first_and_those_of_one_name_are_told_apart(ann):
    for number, room in enumerate(["old", "Friday", "friday", "monday", "@"]):
        note = KnownRoom(3, "", f"r{number:032}", 0, None, f"{room}@10.0.0.{number}:1", "Ann")
        ann.machine.hosted[note.room] = replace(note, visited=number)
    latest = ["monday", "friday (Ann, 2)", "Friday (Ann, 1)"]
    assert [label for label, _about in rooms(ann)] == [*latest, "More rooms"]
    ann.press("More rooms")
    assert [label for label, _about in rooms(ann)] == [*latest, "old"]


def test_a_withdrawn_host_link_is_named_and_leaves_no_room_in_the_list(friends):
    friends.use_firebase(rules=Rules(rules_document(["a" * 32])))
    ann = Player("page", friends.all[0].machine)
    link = HostLink("b" * 32, ann.machine.project)
    ann.device.host_link, ann.device.process.host_key = lambda: link, lambda _address: link.key
    ann.press("New room")
    ann.set("A name for the room", "friday")
    ann.set("Your name", "Ann")
    ann.press("Open the room")
    ann.wait(10)
    assert ann.body.text == "Your host link no longer works. Ask whoever sent it for the new one."
    ann.press("Back")
    assert rooms(ann) == []
