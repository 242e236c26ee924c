"""People come and go."""

import pytest

from client.core import actions
from client.core.plans import FrontEndOptions, Setup
from client.core.standings import totals
from client.core.updates import (
    Ask,
    Begun,
    Lobby,
    Missing,
    NameWanted,
    NoSeat,
    Onlookers,
    Over,
    Said,
    Statuses,
)
from tests.simulator.friends import LONG, SHORT, member, names
from tests.simulator.person import PROGRAM


def test_a_rematch_has_new_keys_a_new_leader_and_a_running_score(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    first, overs = friends.deal(ann, bo), [friends.finish(ann, bo)]
    second = friends.deal(ann, bo)
    overs.append(friends.finish(ann, bo))
    assert second.fingerprint != first.fingerprint
    assert (names(first), names(second)) == (["Ann", "Bo"], ["Bo", "Ann"])
    while len(overs[-1].outcome.winners) > 1:
        overs.append(friends.play(ann, bo))
    wins = sum(standing.wins for standing in totals(bo.sees(Lobby).standings.season))
    assert wins == sum(len(over.outcome.winners) == 1 for over in overs) > 0


def test_between_games_a_newcomer_gets_a_seat_and_everyone_is_told(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo)
    friends.play(ann, bo)
    friends.seated(cy.join())
    for person in (ann, bo):
        friends.told(person, "Cy has a seat in the next game")
    ann.send(actions.Configure(Setup("war", {"limit": "2"})))
    begun = friends.deal(ann, bo, cy)
    assert (begun.setup.game, sorted(names(begun))) == ("war", ["Ann", "Bo", "Cy"])


def test_a_program_is_refused_during_a_game(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    assert "already begun" in friends.ended(cy.join(options=PROGRAM))
    assert not cy.machine.seats


@pytest.mark.parametrize("asked", [True, False])
def test_a_latecomer_watches_and_is_dealt_into_the_next_game(friends, asked):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    cy.join(wait=not asked)
    if asked:
        assert "already begun" in friends.shown(cy, NoSeat).reason
        cy.send(actions.Sit())
    assert friends.shown(cy, Begun).seat is None
    friends.shown(bo, Onlookers, lambda onlookers: onlookers.waiting == ("Cy",))
    friends.finish(ann, bo, cy)
    friends.seated(cy)
    assert "Cy" in names(friends.deal(ann, bo, cy))
    assert bool(cy.run.all(NoSeat)) == asked


def test_a_newcomer_at_a_full_table_takes_the_place_of_a_bot(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, bots=5)
    assert [bool(each.bot) for each in bo.sees(Lobby).members] == [False, *[True] * 4, False]


def test_a_watcher_chats_as_one_and_takes_a_free_seat_between_games(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    friends.shown(cy.join(watch=True), Begun)
    cy.send(actions.Say("he is lying"))
    assert friends.shown(ann, Said) == Said("Cy", "he is lying", watcher=True)
    assert ann.sees(Onlookers).watching == ("Cy",)
    friends.finish(ann, bo, cy)
    assert names(ann.sees(Lobby)) == ["Ann", "Bo"]
    cy.send(actions.Sit())
    friends.seated(cy)
    cy.send(actions.Say("deal"))
    assert not friends.shown(bo, Said, lambda said: said.text == "deal").watcher


def test_a_name_that_is_taken_is_asked_for_again(friends):
    ann, bo, *_ = friends
    friends.gather(ann)
    bo.name = " aNN"
    assert "already at this table" in friends.shown(bo.join(), NameWanted).reason
    bo.send(actions.Rename("Bo"))
    assert names(friends.seated(bo)) == ["Ann", "Bo"]


def test_a_first_time_player_is_asked_for_a_name_before_they_enter(friends):
    ann, bo, *_ = friends
    for person, start in ((ann, ann.host), (bo, bo.join)):
        assert not friends.shown(start(name_from="login"), NameWanted).reason
        friends.wait(20)
        assert not person.sees(Lobby)
        person.send(actions.Rename(f"{person.name} B"))
        friends.seated(person)
    assert names(bo.sees(Lobby)) == ["Ann B", "Bo B"]


def test_a_new_name_keeps_the_saved_seat_and_leaves_the_old_name_its_line(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    before = {each.name: each.wins for each in totals(friends.play(ann, bo).standings.season)}
    bo.send(actions.Rename("ann"))
    friends.told(bo, "already at this table")
    bo.send(actions.Rename("Bob"))
    friends.told(ann, "Bo is now called Bob")
    bo.crash()
    lobby = friends.seated(bo.again())
    assert names(lobby) == ["Ann", "Bob"]
    assert {each.name: each.wins for each in totals(lobby.standings.season)} == before


def test_all_see_who_is_ready_for_a_rematch(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, cy)
    friends.play(ann, bo, cy)
    bo.send(actions.Rematch())
    for person in (ann, bo, cy):
        lobby = friends.shown(person, Lobby, lambda lobby: member(lobby, "Bo").ready)
        assert not member(lobby, "Cy").ready
    ann.send(actions.Rematch())
    friends.shown(cy, Begun)


def test_only_the_host_can_end_a_deal_and_nobody_scores_by_it(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.send(actions.EndDeal())
    friends.told(bo, "Only the host")
    ann.send(actions.EndDeal())
    friends.told(bo, "The host has ended the deal")
    lobby = friends.seated(bo)
    assert names(lobby) == ["Ann", "Bo"]
    assert not any(each.wins or each.abandoned for each in totals(lobby.standings.season))
    ann.send(actions.Configure(SHORT))
    assert friends.play(ann, bo).outcome


def test_a_person_is_asked_before_a_bot_takes_a_seat_which_its_owner_gets_back(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.crash()
    friends.shown(ann, Missing, lambda missing: missing.remedies)
    friends.wait(300)
    assert len(ann.run.all(Begun)) == 1
    ann.send(actions.WaitOn())
    friends.shown(ann, Missing, lambda missing: missing.deadline)
    ann.send(actions.Redeal())
    begun = friends.shown(ann, Begun, lambda begun: begun.stand_ins)
    assert (begun.stand_ins, begun.players[1].bot) == ({1: "Bo"}, "normal")
    bo.again()
    assert names(friends.seated(bo)) == ["Ann", "Bo"]
    assert not any(bo.machine.results.values())


def test_a_bot_that_finishes_for_a_player_is_shown_and_is_not_counted_as_them(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.send(actions.Leave(bot=True))
    friends.shown(ann, Statuses, lambda statuses: statuses.seats == ("here", "bot"))
    friends.shown(ann, Over)
    assert not friends.ended(bo)
    assert list(bo.machine.results.values()) == [None]
    assert [result.game for result in ann.machine.results.values()] == ["cheat"]


def test_a_game_that_was_begun_by_autoplay_stays_out_of_the_statistics(friends):
    ann, bo, *_ = friends
    friends.gather(ann, setup=LONG)
    friends.seated(bo.join(options=FrontEndOptions(autoplay="easy", attended=True)))
    friends.shown(ann, Lobby, lambda lobby: len(lobby.members) == 2)
    friends.deal(ann, bo)
    bo.crash()
    friends.shown(bo.join(), Ask)
    friends.finish(ann, bo)
    assert list(bo.machine.results.values()) == [None]


def test_a_guest_keeps_the_result_on_screen_when_the_room_closes(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    friends.play(ann, bo)
    ann.send(actions.Leave())
    friends.told(bo, "closed the room")
    friends.wait(60)
    assert bo.running and bo.sees(Over)
    assert ann.machine.seats and not bo.machine.seats


def test_someone_who_was_removed_is_told_and_may_come_again(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    ann.send(actions.Remove(" BO"))
    assert "removed you" in friends.ended(bo)
    assert names(friends.seated(bo.again())) == ["Ann", "Bo"]


def test_a_deal_is_made_to_those_who_have_the_chairs_when_it_lands(friends):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, bo, bots=1)
    ann.machine.latency = 3
    ann.send(actions.Start())
    bo.send(actions.Leave())
    friends.wait(0.3)
    cy.join(friends.invite)
    assert names(friends.shown(cy, Begun)) == ["Ann", "Badger", "Cy"]
