"""What a host asks for takes effect, or is refused at no cost."""

import pytest

from client.core import actions
from client.core.plans import Setup
from client.core.updates import Begun, Lobby
from tests.simulator.friends import LONG, SHORT, names

DURAK = Setup("durak", {"limit": "3"})


def test_a_room_is_private_on_firebase_alone(friends):
    ann, bo, cy, di = friends
    assert not friends.seated(ann.host()).private
    friends.use_serve()
    assert not friends.seated(bo.host(database=friends.url)).private
    friends.use_firebase()
    assert friends.seated(cy.host("monday")).private
    assert "No room called" in friends.ended(di.join("monday"))
    assert not friends.seated(di.host("monday", private=False)).private


@pytest.mark.parametrize("gone", ["crash", "quit"])
@pytest.mark.parametrize("command", ["host", "join"])
def test_the_bare_name_leads_a_private_rooms_host_back_to_it(friends, gone, command):
    ann, bo, cy, _ = friends
    friends.use_firebase()
    friends.gather(ann, bo)
    friends.seated(cy.host(private=False))
    if gone == "crash":
        ann.crash()
    else:
        ann.send(actions.Leave())
        friends.shown(bo, Lobby, lambda lobby: lobby.hosting)
    lobby = friends.seated(getattr(ann, command)("FRIDAY"))
    assert (lobby.invite, sorted(names(lobby))) == (friends.invite, ["Ann", "Bo"])


def test_a_guests_seat_in_a_private_room_comes_before_an_open_room_of_that_name(friends):
    ann, bo, cy, _ = friends
    friends.use_firebase()
    friends.gather(ann, bo)
    ann.crash(), bo.crash()
    friends.wait(5)
    friends.seated(cy.host(private=False))
    assert friends.seated(bo.join()).invite == friends.invite


@pytest.mark.parametrize("private", [False, True])
def test_a_rooms_privacy_cannot_change(friends, private):
    ann, *_ = friends
    friends.gather(ann, private=private)
    ann.crash()
    flag = "--open" if private else "--private"
    assert f"Leave out {flag}" in friends.ended(ann.host(private=not private))
    assert friends.seated(ann.host()).invite == friends.invite
    ann.crash()
    assert friends.seated(ann.host(private=not private, fresh=True)).private != private


def test_flags_change_a_later_lobby_and_the_same_command_undoes_nothing(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    score = friends.play(ann, bo).standings
    ann.crash()
    ann.host(setup=Setup(call_timer=7), bots=1, given=("bots", "call_timer"))
    lobby = friends.shown(ann, Lobby, lambda lobby: len(lobby.members) == 3)
    assert (lobby.setup, lobby.standings) == (Setup("cheat", SHORT.options, 0, 7), score)
    ann.send(actions.Configure(DURAK))
    friends.shown(ann, Lobby, lambda lobby: lobby.setup == DURAK)
    ann.crash()
    friends.seated(ann.again())
    friends.wait(5)
    assert ann.sees(Lobby).setup == DURAK


def test_in_a_game_only_flags_that_hold_already_are_taken(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    begun = friends.deal(ann, bo)
    ann.crash()
    refusal = friends.ended(ann.host(setup=DURAK, bots=1, given=("bots", "game")))
    assert "middle of a game. Leave out --bots, --game" in refusal
    ann.host(setup=LONG, start_at=2, given=("bots", "game", "name", "options", "start_at"))
    assert friends.shown(ann, Begun).fingerprint == begun.fingerprint
    friends.finish(ann, bo)


def test_another_hosts_lobby_takes_only_a_name(friends):
    ann, bo, *_ = friends
    friends.use_serve()
    friends.gather(ann, bo)
    ann.crash()
    friends.shown(bo, Lobby, lambda lobby: lobby.may_take_over)
    bo.send(actions.TakeOver())
    friends.shown(bo, Lobby, lambda lobby: lobby.hosting)
    ann.name = "Anna"
    ann.host(setup=DURAK, database=friends.url, given=("game", "name"))
    assert "another host now. Leave out --game to" in friends.ended(ann)
    ann.host(database=friends.url, given=("name",))
    friends.shown(bo, Lobby, lambda lobby: names(lobby) == ["Anna", "Bo"])
