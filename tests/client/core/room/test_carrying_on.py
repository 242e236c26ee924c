"""A deal goes on when a machine is gone for good."""

import pytest

from client.core import actions
from client.core.plans import Setup
from client.core.standings import totals
from client.core.updates import Begun, CarriedOn, Missing, Over, Scene, Statuses
from tests.simulator.friends import LONG, names
from tests.simulator.observed import ledger_of
from tests.simulator.person import PROGRAM

GAMES = [
    LONG,
    Setup("cheat", {"limit": "12", "ranks": "same", "fours": "discard", "cards": "4"}),
    Setup("durak"),
    Setup("war", {"limit": "12"}),
    Setup("ers", {"limit": "25"}),
    Setup("blackjack", {"mode": "casino", "rounds": "4", "decks": "1"}),
]


def after_some_moves(friends, person):
    friends.until(lambda: len(person.run.room.game.engine.moves) >= 8)


@pytest.mark.parametrize("setup", GAMES, ids=lambda setup: setup.game)
def test_those_who_stay_keep_their_hands_and_a_bot_takes_the_seat(friends, setup):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, cy, setup=setup)
    friends.deal(ann, bo, cy)
    after_some_moves(friends, ann)
    cy.crash()
    missing = friends.shown(bo, Missing, lambda missing: missing.remedies)
    assert missing.remedies == ("carry on", "redeal", "wait")
    before = [set(person.sees(Scene).view.hand) for person in (ann, bo)]
    ann.plays = bo.plays = False
    bo.send(actions.CarryOn())
    assert friends.shown(ann, CarriedOn).runners == {2: 0}
    assert [set(person.sees(Scene).view.hand) for person in (ann, bo)] == before
    friends.shown(bo, Statuses, lambda statuses: statuses.seats == ("here", "here", "bot"))
    for person in (ann, bo):
        person.plays = True
        person.answer()
    friends.until(lambda: ann.sees(Over), 3000)
    over = friends.finish(ann, bo)
    assert len(ann.run.all(Begun)) == 1
    assert [
        (each.wins, each.abandoned) for each in totals(over.standings.season) if each.name == "Cy"
    ] == [(0, 1)]


def test_programs_carry_on_by_themselves_even_without_the_host(friends):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, setup=Setup("cheat", {"limit": "60"}), bots=1, start_at=4)
    for guest in (bo, cy):
        guest.join(friends.invite, PROGRAM)
    friends.shown(ann, Begun)
    after_some_moves(friends, ann)
    ann.crash()
    assert friends.ended(bo) == friends.ended(cy) == ""
    assert bo.sees(Over).digest == cy.sees(Over).digest
    assert len(bo.run.all(Begun)) == 1
    assert bo.sees(CarriedOn).runners == {0: 2, 1: 3}


def test_one_who_quits_hands_over_at_once_and_can_come_back_for_the_next_game(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, cy, setup=Setup("cheat", {"limit": "30"}))
    friends.deal(ann, bo, cy)
    assert (ann.sees(Begun).needed, cy.sees(Begun).needed) == (True, False)
    cy.send(actions.Leave())
    assert not friends.ended(cy)
    friends.until(lambda: ann.sees(CarriedOn), 10)
    assert not any(missing.remedies for missing in ann.run.all(Missing))

    friends.shown(cy.again(), Begun, lambda begun: begun.seat is None)
    friends.told(cy, "gone on without you")
    friends.finish(ann, bo, cy)
    assert not any(cy.machine.results.values())
    assert sorted(names(friends.deal(ann, bo, cy))) == ["Ann", "Bo", "Cy"]


def test_one_who_comes_back_during_the_roll_call_keeps_their_hand(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, cy, setup=LONG)
    friends.deal(ann, bo, cy)
    cy.crash()
    friends.shown(bo, Missing, lambda missing: missing.remedies)
    bo.send(actions.WaitOn())
    friends.wait(1)
    ann.send(actions.CarryOn())
    friends.until(lambda: ledger_of(bo.run).roll_call)
    friends.wait(10)
    friends.finish(ann, bo, cy.again())
    assert [begun.seat for begun in cy.run.all(Begun)] == [2]


def test_the_machine_that_runs_a_stand_in_can_crash_and_come_back(friends):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, bo, cy, setup=Setup("cheat", {"limit": "30"}))
    friends.deal(ann, bo, cy)
    cy.send(actions.Leave())
    friends.shown(ann, CarriedOn)
    friends.wait(10)
    ann.crash()
    assert friends.finish(ann.again(), bo).outcome


@pytest.mark.parametrize("shown", [False, True])
def test_the_story_has_every_bluff_only_if_the_host_chose_that(friends, shown):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, setup=Setup("cheat", {"limit": "20"}, show_bluffs=shown))
    cy.join(watch=True)
    story = friends.play(ann, bo, cy).story()
    assert bo.sees(Over).story() == cy.sees(Over).story() == story
    deeds = {deed for thread in story.threads for deed in thread.deeds}
    assert ("lie" in deeds, "unknown" in deeds, bool(story.note)) == (shown, not shown, not shown)
