"""A mishap costs nobody their seat, their score or their room."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from client.core import actions
from client.core.plans import Setup
from client.core.standings import totals
from client.core.updates import Absent, Begun, Link, Lobby, Over, Said, Scene, Statuses
from client.lan.database.rules import Rules
from tests.simulator.friends import LONG, SHORT, Friends, member, names
from tests.simulator.person import PROGRAM
from tests.simulator.world import STRANGER

FIRST_RULES = Path(__file__).parents[3] / "formats" / "1" / "database.rules.json"


@pytest.fixture(params=["lan", "serve", "firebase"])
def anywhere(friends, request):
    if request.param != "lan":
        getattr(friends, f"use_{request.param}")()
    return friends


def hold_play(friends):
    """Nobody moves, so that the table can be compared before and after."""
    for person in friends:
        person.plays = False


def resume_play(friends):
    for person in friends:
        person.plays = True
        person.answer()


@pytest.mark.parametrize(
    "first", [{"private": True, "setup": LONG}, {"setup": Setup("durak", {"limit": "3"})}]
)
@pytest.mark.parametrize("same_command", [True, False])
def test_a_killed_host_comes_back_to_the_same_deal(anywhere, first, same_command):
    ann, bo, *_ = friends = anywhere
    friends.gather(ann, bo, **first)
    hold_play(friends)
    begun, view = friends.deal(ann, bo), friends.shown(ann, Scene, lambda it: it.awaited).view
    ann.crash()
    ann.again() if same_command else ann.host(database=friends.url)
    assert friends.shown(ann, Begun).fingerprint == begun.fingerprint
    assert friends.shown(ann, Scene, lambda scene: scene.awaited).view == view
    resume_play(friends)
    assert friends.finish(ann, bo).outcome


def test_starting_afresh_is_asked_for_and_guests_are_told_of_the_new_room(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    ann.crash()
    assert names(friends.seated(ann.host(fresh=True))) == ["Ann"]
    friends.told(bo, "Another room of this name has opened")


@pytest.mark.parametrize("phase", ["lobby", "game", "result"])
def test_guests_wait_for_a_host_who_was_stopped_by_a_signal(anywhere, phase):
    ann, bo, *_ = friends = anywhere
    friends.gather(ann, bo)
    score = friends.play(ann, bo).standings
    if phase != "lobby":
        friends.deal(ann, bo)
    if phase == "result":
        score = friends.shown(ann, Over).standings
    ann.send(actions.StepAway())
    assert not friends.ended(ann)
    friends.wait(30)
    assert bo.running
    ann.again()
    if phase == "game":
        score = friends.finish(ann, bo).standings
    lobby = friends.shown(ann, Lobby, lambda lobby: lobby.standings == score)
    assert names(lobby) == ["Ann", "Bo"]


@pytest.mark.parametrize("anyway", [False, True])
def test_the_host_is_asked_before_dealing_without_a_guest_who_is_asleep(friends, anyway):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, cy)
    score = friends.play(ann, bo, cy).standings
    bo.run.process.sleep(15)
    friends.wait(14)
    ann.send(actions.Rematch())
    assert friends.shown(ann, Absent).names == ("Bo",)
    ann.send(actions.Start(anyway=True) if anyway else actions.WaitOn())
    assert ("Bo" in names(friends.shown(ann, Begun))) != anyway
    friends.finish(ann, cy)
    wins = {each.name: each.wins for each in totals(friends.seated(bo).standings.season)}
    assert wins["Bo"] >= next(each.wins for each in totals(score.season) if each.name == "Bo")
    assert "Bo" in names(friends.deal(ann, bo, cy))


@pytest.mark.parametrize("days", [0, 2])
def test_an_invite_works_while_anyone_is_inside(friends, days):
    ann, bo, cy, _ = friends
    database = friends.use_serve()
    friends.gather(ann, bo)
    friends.play(ann, bo)
    ann.send(actions.Leave())
    friends.shown(bo, Lobby, lambda lobby: lobby.hosting)
    if days:
        del database.root["doors"]  # The database clears away listings that are a day old.
        bo.run.process.sleep(days * 3600)
        friends.wait(days * 3600 + 90)
    assert sorted(names(friends.seated(cy.join(friends.invite)))) == ["Bo", "Cy"]


@pytest.mark.parametrize("how", ["by itself", "cut off"])
def test_a_host_can_always_take_back_their_own_name(friends, how):
    ann, bo, cy, _ = friends
    friends.use_firebase()
    ann.host(options=PROGRAM, setup=SHORT, start_at=2, private=False)
    bo.join(friends.shown(ann, Lobby).invite, PROGRAM)
    friends.shown(ann, Over)
    if how == "cut off":
        ann.machine.offline_until = friends.world.now + 20
    assert not friends.ended(ann)
    friends.wait(30)
    assert names(friends.seated(ann.host(private=False))) == ["Ann"]
    assert "in use" in friends.ended(cy.host(private=False))


@pytest.mark.parametrize("port", [None, 9000])
@pytest.mark.parametrize("private", [False, True])
def test_a_room_moves_when_its_port_is_taken_and_guests_follow(friends, port, private):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG, private=private)
    begun = friends.deal(ann, bo)
    ann.crash()
    friends.world.listening["http://machine0:8765"] = STRANGER
    ann.start(replace(ann.run.plan, port=port))
    invite = friends.until(lambda: ann.run.all(Lobby))[0].invite
    assert invite.endswith(f":{port or 40000}")
    friends.told(ann, f"Its invite is now {invite}")
    if private:  # It is not announced, so its guests need the new invite.
        bo.send(actions.StepAway())
        friends.ended(bo)
        bo.join(invite)
    friends.finish(ann, bo)
    assert bo.run.all(Begun)[-1].fingerprint == begun.fingerprint


def test_guests_are_told_when_a_lobby_loses_its_host_and_one_can_take_over(friends):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, bo, cy)
    bo.send(actions.TakeOver())
    friends.told(bo, "cannot be done now")
    ann.crash()
    for guest in (bo, cy):
        friends.told(guest, "The host, Ann, is away")
    friends.wait(1)
    cy.send(actions.TakeOver())
    friends.told(bo, "Cy is now the host")
    assert friends.seated(ann.again()).hosting is False
    friends.shown(cy, Lobby, lambda lobby: member(lobby, "Ann").status == "here")
    assert len(friends.deal(cy, ann, bo).players) == 3


def test_a_rejoin_while_the_database_is_down_does_not_sign_up_again_and_again(friends):
    ann, bo, *_ = friends
    database = friends.use_firebase()
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.crash()
    database.go_down()
    bo.again()
    friends.wait(100)
    database.up = True
    friends.finish(ann, bo)
    assert len(bo.run.process.sign_ups) <= 1


def test_a_late_guest_reads_the_chat_in_the_order_that_it_was_said(friends):
    ann, bo, cy, _ = friends
    bo.machine.clock_error = -600
    friends.gather(ann, bo)
    for text, speaker in zip("1234", (ann, bo, ann, bo), strict=True):
        speaker.send(actions.Say(text))
        friends.wait(1)
    friends.seated(cy.join())
    assert [said.text for said in cy.run.all(Said)] == list("1234")


def test_heartbeats_do_not_wait_for_a_busy_core(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.run.process.stall(41)
    friends.finish(ann, bo)
    for person in (ann, bo):
        assert {each.seats for each in person.run.all(Statuses)} == {("here", "here")}
    assert all(link.up for link in ann.run.all(Link))


@pytest.mark.parametrize("whose", ["host", "guest"])
def test_a_seat_waits_for_space_on_its_disk(friends, whose):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    cramped = ann if whose == "host" else bo
    cramped.machine.disk_full_until = friends.world.now + (200 if whose == "host" else 30)
    assert "This machine's disk is full" in friends.shown(cramped, Link).cause
    if whose == "host":
        assert "holds the room is full" in friends.shown(bo, Link).cause
        friends.wait(190)
    else:
        friends.shown(ann, Statuses, lambda statuses: statuses.seats == ("here", "away"))
    assert not any(each.abandoned for each in totals(friends.finish(ann, bo).standings.season))
    assert cramped.run.all(Link)[1:] == [Link(True)]


def test_a_database_with_the_first_access_rules_asks_for_the_new_ones():
    ann, *_ = friends = Friends(checked=False)
    friends.use_firebase(rules=Rules(json.loads(FIRST_RULES.read_text())))
    assert "firebase deploy" in friends.ended(ann.host())
