"""One link, week after week."""

import json

import pytest

from client.core import actions
from client.core.plans import Setup
from client.core.room import protocol
from client.core.standings import totals
from client.core.stored import DAY
from client.core.updates import Begun, Closed, Declined, Lobby, NameWanted, Over, SeasonRead
from tests.simulator.friends import LONG, SHORT, Friends, member, names
from tests.simulator.person import PROGRAM
from tests.simulator.rogue import Rogue

WEEK = 7 * DAY
WAR = Setup("war", {"limit": "3"}, 45, 10)


@pytest.fixture
def friends(friends):
    """The checks of a single evening take a deleted room for a lost one."""
    return Friends(checked=False)


def the_room(database):
    (room,) = database.root["rooms"].values()
    return room


def games_of(lines):
    return {line.name: line.games for line in totals(lines)}


def part(friends, how, *people):
    if how == "leave":
        friends.leave(*people)
    for person in people:
        person.crash()


@pytest.mark.parametrize("days", [0.02, 3, 179])
@pytest.mark.parametrize("how", ["leave", "vanish"])
@pytest.mark.parametrize("where", ["serve", "firebase"])
def test_whoever_comes_first_hosts_with_the_same_game_and_bots(friends, where, how, days):
    ann, bo, cy, di = friends
    getattr(friends, f"use_{where}")()
    friends.gather(ann, bo, setup=WAR, bots=1, level="hard")
    friends.play(ann, bo)
    part(friends, how, ann, bo)
    friends.wait(days * DAY)

    lobby = friends.seated(cy.join(friends.invite))
    assert (lobby.hosting, lobby.setup, lobby.invite) == (True, WAR, friends.invite)
    assert [(each.name, each.bot) for each in lobby.members] == [("Cy", None), ("Badger", "hard")]
    assert games_of(lobby.standings.season) == {"Ann": 1, "Bo": 1, "Badger": 1}
    assert bool(lobby.standings.tonight) == (days < 1)

    di.name = "BO"  # Bo has a new phone.
    for guest in (ann, di):
        assert not friends.seated(guest.join(friends.invite)).hosting
    friends.shown(cy, Lobby, lambda lobby: len(lobby.members) == 4)
    standings = friends.play(cy, ann, di).standings
    assert games_of(standings.season) == {"Ann": 2, "BO": 2, "Badger": 2, "Cy": 1}
    assert games_of(standings.tonight)["Ann"] == (2 if days < 1 else 1)
    friends.shown(
        ann, Lobby, lambda lobby: totals(lobby.standings.season) == totals(standings.season)
    )


def test_a_room_that_nobody_has_played_in_for_180_days_is_deleted(friends):
    ann, bo, *_ = friends
    database = friends.use_firebase()
    friends.gather(ann)
    friends.leave(ann)
    friends.wait(181 * DAY)
    assert "180 days" in friends.ended(bo.join(friends.invite))
    assert "rooms" not in database.root


@pytest.mark.parametrize("with_seats", [False, True])
def test_of_those_who_come_first_at_once_one_hosts(friends, with_seats):
    ann, bo, cy, _ = friends
    friends.use_firebase()
    friends.gather(ann, bo, cy)
    part(friends, "vanish", ann, bo, cy)
    friends.wait(DAY if with_seats else 2 * WEEK)
    bo.join(friends.invite), cy.join(friends.invite)
    lobbies = [friends.shown(each, Lobby, lambda it: len(it.members) == 2) for each in (bo, cy)]
    assert sorted(lobby.hosting for lobby in lobbies) == [False, True]
    assert not (bo.run.all(NameWanted) or cy.run.all(NameWanted))


@pytest.mark.parametrize("clock_error", [0, 3600, -30 * DAY])
def test_a_deal_that_everyone_has_walked_away_from_does_not_hold_the_room(friends, clock_error):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    part(friends, "vanish", ann, bo)
    cy.machine.clock_error = clock_error
    cy.join(friends.invite, wait=True)
    friends.wait(9 * 60)
    assert not cy.sees(Lobby)
    friends.until(lambda: cy.sees(Lobby) and cy.sees(Lobby).hosting)
    assert names(friends.shown(ann.again(), Lobby, lambda it: it.me and not it.hosting)) == [
        "Cy",
        "Ann",
    ]
    assert not ann.sees(Lobby).standings.season


def test_a_player_who_comes_back_to_last_weeks_deal_may_end_it(friends):
    ann, bo, *_ = friends
    friends.use_serve()
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.send(actions.EndDeal()), friends.told(bo, "Only the host")
    part(friends, "vanish", ann, bo)
    friends.wait(6 * DAY)
    bo.again()
    friends.until(lambda: bo.run.press("end deal"), 30)
    lobby = friends.shown(bo, Lobby, lambda lobby: lobby.hosting)
    assert (names(lobby), lobby.standings.season) == (["Bo"], ())


@pytest.mark.parametrize("where", ["lan", "serve"])
def test_a_host_alone_with_bots_ends_a_deal_as_any_host_does(friends, where):
    ann, bo, *_ = friends
    where == "lan" or friends.use_serve()
    friends.gather(ann, bots=1, setup=LONG)
    friends.deal(ann), friends.shown(bo.join(friends.invite, wait=True), Begun)
    ann.send(actions.EndDeal())
    assert names(friends.seated(bo)) == ["Ann", "Badger", "Bo"]


def test_a_deal_on_a_lan_is_dropped_once_the_guests_seats_have_expired(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    part(friends, "vanish", ann, bo)
    friends.wait(8 * DAY)
    assert names(friends.seated(ann.again())) == ["Ann"] and not ann.run.all(Begun)


def test_a_host_who_is_away_for_a_few_minutes_is_still_the_host(friends):
    ann, bo, *_ = friends
    friends.use_serve()
    friends.gather(ann)
    ann.send(actions.StepAway())
    friends.wait(5 * 60)
    assert member(friends.seated(bo.join(friends.invite)), "Ann").host


@pytest.mark.parametrize("seconds", [1, 170 * DAY])
def test_a_room_on_a_lan_comes_back_with_its_host(friends, seconds):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=WAR, bots=1)
    friends.play(ann, bo)
    friends.leave(ann)
    friends.shown(bo, Closed), friends.leave(bo)
    friends.wait(seconds)
    lobby = friends.seated(ann.host())
    assert (lobby.invite, lobby.setup, names(lobby)) == (friends.invite, WAR, ["Ann", "Badger"])
    assert games_of(friends.seated(bo.again()).standings.season)["Bo"] == 1


@pytest.mark.parametrize("where", ["lan", "serve", "firebase"])
def test_the_same_commands_play_a_game_again_and_again(friends, where):
    ann, bo, *_ = friends
    database = where != "lan" and getattr(friends, f"use_{where}")()
    flags = {"setup": SHORT, "start_at": 2, "database": friends.url, "given": ("start_at",)}
    for played in range(3):
        lobby = friends.shown(ann.host(options=PROGRAM, **flags), Lobby)
        assert games_of(lobby.standings.season) == (
            dict.fromkeys(("Ann", "Bo"), played) if played else {}
        )
        bo.join(lobby.invite, PROGRAM)
        assert (friends.ended(ann), friends.ended(bo)) == ("", "")
        assert ann.sees(Over).digest == bo.sees(Over).digest
        assert not database or len(json.dumps(the_room(database))) < 5000


def test_finished_games_and_their_chat_are_deleted_once_all_have_seen_them(friends):
    ann, bo, cy, _ = friends
    database = friends.use_serve()
    friends.gather(ann, bo, cy, setup=LONG)
    ann.send(actions.Say("good luck"))
    friends.deal(ann, bo, cy)
    cy.crash()
    friends.shown(ann, Begun)
    friends.until(lambda: ann.run.press("carry on"))
    friends.finish(ann, bo)
    friends.wait(100)
    assert [*the_room(database)["games"]] == ["g001", "g002"]
    assert friends.shown(cy.again(), Over).digest == ann.sees(Over).digest
    friends.seated(cy), friends.wait(1)
    assert [*the_room(database)["games"]] == ["g002"]
    assert "good luck" not in json.dumps(database.root)


def test_a_seat_whose_game_has_been_deleted_goes_on_to_the_present_one(friends):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, bo, cy)
    cy.crash(), friends.wait(20)
    for _game in range(3):
        ann.send(actions.Start(anyway=True))
        friends.shown(ann, Begun), friends.shown(bo, Begun), friends.finish(ann, bo)
    assert games_of(friends.seated(cy.again()).standings.season) == {"Ann": 3, "Bo": 3}


@pytest.mark.parametrize("ms", range(0, 1200, 150))
def test_a_rematch_holds_whenever_it_is_pressed(friends, ms):
    ann, *_ = friends
    friends.use_firebase()
    friends.gather(ann, bots=1)
    friends.deal(ann), friends.shown(ann, Over)
    friends.wait(1 + ms / 1000)
    ann.send(actions.Rematch())
    friends.until(lambda: len(ann.run.all(Begun)) == 2)


def test_there_is_a_game_after_the_999th(friends, monkeypatch):
    ann, bo, *_ = friends
    database = friends.use_serve()
    monkeypatch.setattr(protocol, "FIRST_GAME", "g999")
    monkeypatch.setattr(protocol.new_room, "__defaults__", ("g999",))
    friends.gather(ann, bo)
    friends.play(ann, bo)
    friends.deal(ann, bo)
    bo.crash(), friends.shown(bo.again(), Begun)
    assert games_of(friends.finish(ann, bo).standings.season) == {"Ann": 2, "Bo": 2}
    assert "g1001" in the_room(database)["games"]


def test_a_new_season_leaves_the_old_one_to_be_read(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    ann.send(actions.NewSeason()), friends.told(ann, "no games yet")
    first = friends.play(ann, bo).standings
    bo.send(actions.NewSeason()), friends.told(bo, "Only the host")
    ann.send(actions.NewSeason()), friends.told(bo, "new season")
    assert not friends.shown(bo, Lobby, lambda it: it.standings.number == 2).standings.season
    assert games_of(friends.play(ann, bo).standings.season) == {"Ann": 1, "Bo": 1}
    bo.send(actions.ReadSeason(1))
    read = friends.shown(bo, SeasonRead)
    assert read.ended and totals(read.standings.season) == totals(first.season)
    bo.send(actions.ReadSeason(3)), friends.told(bo, "seasons 1 to 2")


@pytest.mark.parametrize("where", ["lan", "serve", "firebase"])
def test_a_new_link_shuts_out_the_old_and_keeps_the_standings(friends, where):
    ann, bo, cy, _ = friends
    where == "lan" or getattr(friends, f"use_{where}")()
    friends.gather(ann, bo, bots=1)
    friends.play(ann, bo)
    ann.send(actions.NewSeason()), friends.told(ann, "new season")
    before = friends.play(ann, bo).standings
    ann.send(actions.NewLink())
    assert "new link" in friends.shown(bo, Closed).text
    lobby = friends.shown(ann, Lobby, lambda lobby: lobby.invite != friends.invite)
    assert (lobby.private, names(lobby)) == (True, ["Ann", "Badger"])
    assert (lobby.standings.number, totals(lobby.standings.season)) == (2, totals(before.season))
    assert "no room called" in friends.ended(cy.join(friends.invite))
    friends.leave(bo)
    friends.seated(bo.join(lobby.invite))
    friends.shown(ann, Lobby, lambda lobby: len(lobby.members) == 3)
    assert games_of(friends.play(ann, bo).standings.season)["Bo"] == 2
    friends.leave(bo, ann)
    assert friends.seated(ann.host(database=friends.url)).invite == lobby.invite


@pytest.mark.parametrize("where", ["lan", "serve"])
@pytest.mark.parametrize("ms", range(0, 45, 3))
def test_a_crash_while_the_link_changes_loses_no_standings(friends, where, ms):
    ann, *_ = friends
    where == "lan" or friends.use_serve()
    friends.gather(ann, bots=1)
    friends.play(ann), friends.wait(1)
    ann.send(actions.NewLink())
    friends.wait(ms / 1000), ann.crash(), friends.wait(1)
    assert games_of(friends.seated(ann.again()).standings.season)["Ann"] == 1


@pytest.mark.parametrize("where", ["lan", "serve"])
def test_only_the_host_deletes_a_room_and_nothing_is_left(friends, where):
    ann, bo, *_ = friends
    database = where != "lan" and friends.use_serve()
    friends.gather(ann, bo)
    bo.send(actions.DeleteRoom()), friends.told(bo, "Only the host")
    ann.send(actions.DeleteRoom())
    assert not friends.ended(ann)
    assert "deleted" in friends.ended(bo)
    assert not (ann.machine.seats or bo.machine.seats or ann.machine.hosted or bo.machine.hosted)
    assert not database or [*database.root] == ["closing"]


@pytest.mark.parametrize("as_host", [False, True])
def test_one_player_cannot_write_themselves_a_win_or_keep_a_game_out(friends, as_host):
    ann, bo, *_ = friends
    rogue = Rogue(friends.world, "Rogue", 9)
    friends.use_serve()
    table = (rogue, ann, bo) if as_host else (ann, bo, rogue)
    friends.gather(*table, setup=LONG)
    assert not rogue.forge()
    friends.deal(*table)
    assert not rogue.forge()
    over = friends.finish(*table)
    friends.wait(1)
    assert not rogue.forge()
    winners = {over.names[seat] for seat in over.outcome.credited(3)}
    lines = totals(ann.sees(Lobby).standings.season)
    assert {line.name: (line.games, line.wins) for line in lines} == {
        name: (1, name in winners) for name in over.names
    }


def test_a_deal_that_was_ended_cannot_be_claimed_once_the_others_have_moved_on(friends):
    ann, *_ = friends
    rogue = Rogue(friends.world, "Rogue", 9)
    friends.use_serve()
    friends.gather(rogue, ann, setup=LONG)
    friends.deal(rogue, ann)
    state, result = rogue.state, "<cheat> games:p0 games:p1 wins:p0"
    assert not rogue.forge()
    rogue.send(actions.EndDeal())
    friends.seated(ann), friends.wait(120)
    assert not rogue.count(result, state)
    assert not ann.sees(Lobby).standings.season and not ann.run.all(Declined)
