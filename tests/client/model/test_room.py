"""In a room: its lobby, its questions, and what is offered round a game."""

import pytest
from msgspec.structs import replace

from client.core import actions, updates
from client.core.plans import Setup
from client.errors import Failure
from tests.client.model.player import ANN, BO, GUEST, HOST, Staged
from tests.support.games import Puzzle


@pytest.fixture
def engine():
    return Puzzle("cheat", ["S2 S5", "H3 D4"]).engine


def test_the_host_sets_the_table(bo):
    bo.tell(HOST)
    bo.press("Add a bot", "hard")
    bo.press("Remove")
    bo.set("Game", "durak")
    bo.press("Start the game")
    wanted = [actions.AddBot("hard"), actions.Remove("Ann"), actions.Configure(Setup("durak"))]
    assert bo.actions == [*wanted, actions.Start()]


def test_only_a_lan_lobby_says_that_its_link_is_for_this_network(bo):
    bo.tell(HOST)
    assert bo.body.reach.endswith("For friends elsewhere: python3 cheat.py firebase deploy")
    bo.tell(replace(HOST, worldwide=True))
    assert not bo.body.reach


def test_a_guest_sees_the_plan_and_cannot_change_it(bo):
    bo.tell(replace(GUEST, setup=Setup("durak", turn_timer=45)))
    assert [each.value for each in bo.body.setup if each.label == "Turn timer"] == ["45"]
    assert not any(each.id for each in bo.body.setup)
    assert not any(map(bo.app.press, ("turn timer", "start", "remove")))


def test_changes_in_quick_succession_all_hold_whatever_comes_back_meanwhile(bo):
    bo.tell(HOST)
    bo.set("Turn timer", "30")
    bo.set("Cards in a play", "4")
    bo.tell(replace(HOST, setup=Setup(turn_timer=30)), updates.Declined("The table is full."))
    bo.set("Call timer", "15")
    assert bo.actions[-1] == actions.Configure(Setup("cheat", {"cards": "4"}, 30, 15))


@pytest.mark.parametrize(
    ("label", "value"), [("Turn limit", "-5"), ("Turn timer", "x"), ("Cards in a play", "8")]
)
def test_a_refused_value_changes_nothing_and_the_field_shows_what_holds(bo, label, value):
    bo.tell(HOST)
    before = bo.body
    bo.set(label, value)
    assert (bo.body, bo.actions, bo.screen.message.kind) == (before, [], "error")


def test_a_guests_rematch_can_never_deal(bo, engine):
    bo.begin(engine)
    bo.end(engine)
    rematch = bo.control("Rematch")
    bo.press("Rematch")
    bo.tell(HOST)
    assert not bo.app.press(rematch.id)
    assert bo.actions == [actions.Ready()]


@pytest.mark.parametrize("change", ["the result gives way", "the guest becomes host"])
def test_a_press_meant_for_the_button_before_does_not_start_the_game(bo, engine, change):
    if change == "the result gives way":
        bo.begin(engine)
        bo.end(engine)
    else:
        bo.tell(GUEST)
    bo.tell_now(replace(HOST, setup=Setup("durak")))
    bo.press("Start the game")
    assert bo.actions == []
    bo.wait(1)
    bo.press("Start the game")
    assert bo.actions == [actions.Start()]


def test_the_result_stays_until_the_game_is_changed_and_is_then_said_again(bo, engine):
    bo.begin(engine)
    tonight = updates.Standing("Bo", "cheat", 2, 2), updates.Standing("Ann", "cheat", 2, 0, 1)
    season = *tonight, updates.Standing("ANN", "war", 9, 5)
    bo.end(engine, standings=updates.Standings(tonight, season, 1))
    bo.tell(replace(GUEST, members=(replace(ANN, ready=True), BO)))
    assert bo.body.ending.next_game == "Next game: Ann (ready), Bo."
    assert bo.body.ending.scores.rows == [["Ann", "0/2", "5/11", "1"], ["Bo", "2/2", "2/2", "0"]]
    assert bo.labels == ["Rematch", "Lobby", "Standings", "Leave"]
    bo.tell(replace(GUEST, setup=Setup("durak")))
    assert bo.body.game == "durak"
    assert bo.screen.talk.lines[-1].text == "Last game: It is void."


@pytest.mark.parametrize(("own", "remembered"), [("", "Di"), ("Bo", "Bo")])
def test_a_first_name_is_remembered_and_one_that_avoids_a_clash_is_not(own, remembered):
    bo = Staged(name=own)
    for reason, name in (("", "Cy"), ("Cy is taken.", "Di")):
        bo.tell(updates.NameWanted("Bo", reason))
        bo.press("Your name", " ")
        assert (bo.message, bo.sheet.id) == ("A name cannot be empty.", "name")
        bo.press("Join", name)
    assert bo.actions == [actions.Rename("Cy"), actions.Rename("Di")]
    assert bo.machine.settings.name == remembered


def test_a_returning_guest_gets_the_name_that_they_typed_as_soon_as_a_lobby_allows(engine):
    bo = Staged(typed_name="Robert")
    bo.tell(GUEST, GUEST)
    bo.begin(engine)
    bo.tell(GUEST, replace(GUEST, members=(ANN, replace(BO, name="Robert"))))
    bo.begin(engine)
    bo.tell(GUEST)
    assert bo.actions == [actions.Rename("Robert")] * 2


@pytest.mark.parametrize(("full", "label"), [(False, "Deal me in next"), (True, "Join the queue")])
def test_one_who_finds_no_seat_is_offered_what_there_is(bo, full, label):
    bo.tell(updates.NoSeat("No seat.", full))
    assert bo.labels == [label, "Leave"]
    bo.press(label)
    assert (bo.actions, bo.sheet) == ([actions.Sit()], None)


def test_a_watcher_is_still_asked_for_another_name_when_a_game_begins():
    bo = Staged()
    bo.tell(GUEST, updates.NameWanted("Bo", "The name Bo is already at this table."))
    bo.begin(Puzzle("cheat", ["S2 S5", "H3 D4"]).engine, seat=None)
    bo.press("Your name", "Bob")
    assert bo.actions[-1] == actions.Rename("Bob")


def test_one_who_waits_sees_their_place_in_the_queue(bo, engine):
    bo.tell(replace(GUEST, members=(ANN,)), updates.Onlookers(("Cy", "Bo"), (), "waiting", 2))
    assert bo.body.onlookers.startswith("You are number 2 in the queue.")
    bo.begin(engine, None)
    assert bo.body.onlookers.startswith("You are number 2 in the queue.")


def test_the_host_is_asked_about_those_who_are_away(bo):
    bo.tell(HOST, updates.Absent(("Cy",)), updates.Absent(()))
    assert bo.sheet is None
    bo.tell(updates.Absent(("Cy",)))
    assert bo.sheet.title == "Cy is away."
    bo.press("Deal without them")
    assert bo.actions == [actions.Start(anyway=True)]


def test_a_watcher_chats_and_takes_a_seat(bo, engine):
    bo.begin(engine, None)
    bo.tell(updates.Onlookers((), ("Bo",), "watching"), updates.Said("Bo", "hi", watcher=True))
    assert bo.screen.talk.lines[-1].speaker == "Bo (watching)"
    bo.app.press(bo.screen.talk.say, "ho")
    bo.press("Take a seat")
    assert bo.actions == [actions.Say("ho"), actions.Sit()]


def test_a_player_who_has_gone_is_waited_for_or_replaced(bo, engine):
    bo.begin(engine)
    bo.tell(updates.Missing((0,), bo.device.scheduler.now() + 46))
    assert bo.screen.alert.text == "Ann has gone."
    assert bo.body.prompt.countdown.words == "Waiting 45 s for a return."
    bo.tell(updates.Missing((0,), None, ("carry on", "redeal", "wait")))
    for label in bo.labels:
        bo.press(label)
    assert bo.actions == [actions.CarryOn(), actions.Redeal(), actions.WaitOn()]
    bo.tell(updates.Missing(()))
    assert (bo.screen.alert, bo.labels) == (None, [])


@pytest.mark.parametrize("known", [True, False], ids=["by the device", "by silence"])
def test_a_guest_who_is_offline_is_not_told_that_others_have_gone(bo, engine, known):
    hostless = replace(GUEST, members=(replace(ANN, status="away"), BO), may_take_over=True)
    bo.tell(hostless, updates.Link(up=known))
    bo.app.visit.offline = known
    assert bo.screen.alert.text.startswith("You are offline")
    assert not any(word in bo.text for word in ("gone", '"away":true', "Take over"))
    bo.begin(engine)
    bo.tell(updates.Statuses(("away", "here")), updates.Missing((0,), None, ("wait",)))
    assert not any(word in bo.text for word in ("gone", "away", "Wait on"))


def test_a_guest_takes_over_from_a_host_who_has_gone(bo):
    bo.tell(replace(GUEST, may_take_over=True))
    assert bo.body.advice == "The host has gone."
    bo.press("Take over as host")
    assert bo.actions == [actions.TakeOver()]


@pytest.mark.parametrize("place", ["result", "lobby"])
def test_a_room_that_closes_offers_a_way_on(bo, engine, place):
    bo.begin(engine)
    bo.end(engine)
    if place == "lobby":
        bo.tell(GUEST)
        bo.press("Lobby")
    bo.tell(updates.Closed("The room has closed."))
    assert "The room has closed." in bo.text
    assert bo.labels == ["Leave", "Play against bots"]
    bo.press("Play against bots")
    bo.device.session.ended.finish(None)
    assert bo.labels[0] == "Deal"


def test_a_failure_is_reported_with_a_way_to_try_again(bo):
    first = bo.device.session
    first.ended.finish(Failure("No such room."))
    assert (bo.body.text, bo.labels) == ("No such room.", ["Try again", "Back"])
    bo.press("Try again")
    assert bo.device.session is not first


@pytest.mark.parametrize(
    ("fields", "ways"),
    [
        ({}, {"Leave": actions.Leave()}),
        ({"needed": True}, {"Let a bot finish": actions.Leave(bot=True), "Leave": actions.Leave()}),
        ({"hosting": True}, {"Leave": actions.Leave(), "End the deal": actions.EndDeal()}),
    ],
)
def test_leaving_a_game_asks_first(engine, fields, ways):
    for label, action in ways.items():
        bo = Staged()
        bo.begin(engine, **fields)
        bo.press("Leave")
        assert (bo.labels, bo.actions) == ([*ways, "Stay"], [])
        bo.press(label)
        assert (bo.actions, bo.sheet) == ([action], None)


def test_a_second_leave_cuts_a_slow_one_short(bo, engine):
    bo.begin(engine, needed=True)
    bo.press("Leave")
    bo.press("Let a bot finish")
    assert bo.screen.alert.text.startswith("Leaving when the others are done.")
    bo.press("Leave")
    assert bo.actions == [actions.Leave(bot=True), actions.Leave()]


def test_a_question_about_leaving_the_lobby_is_withdrawn_by_a_deal(bo, engine):
    bo.tell(GUEST)
    bo.press("Leave")
    bo.begin(engine)
    assert bo.sheet is None
