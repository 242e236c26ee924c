"""One cheat cannot spoil a table. What needs no room is in tests/engine/test_fair_play.py."""

import pytest

from client.core import actions
from client.core.plans import BOT_NAMES, Setup
from client.core.room import protocol, succession
from client.core.standings import totals
from client.core.tree import TIMESTAMP
from client.core.updates import (
    Begun,
    CarriedOn,
    Lobby,
    Missing,
    NameWanted,
    Over,
    Said,
    TableWords,
)
from client.present.fingerprint import SPOKEN, WORDS
from tests.simulator.friends import LONG, names
from tests.simulator.rogue import Rogue

POT = Setup("blackjack", {"rounds": "3"})
CHIPS = (150, 298, 1, 1, 0)
"""A pot game's progress: the rounds played, three piles of chips and the next dealer."""


@pytest.fixture
def rogue(friends):
    return Rogue(friends.world, "Rogue", 9)


def blame(over):
    return {each.name: each.abandoned for each in totals(over.standings.season) if each.abandoned}


@pytest.mark.parametrize("others", [1, 2])
def test_a_connected_player_cannot_be_marked_and_the_room_cannot_be_taken(friends, rogue, others):
    honest = friends.all[:others]
    friends.gather(*honest, rogue, setup=LONG, bots=1)
    friends.deal(*honest, rogue)
    assert not rogue.mark()
    assert not rogue.hijack()
    assert not blame(friends.finish(*honest, rogue))
    assert len(honest[0].run.all(Begun)) == 1


@pytest.mark.parametrize("how", ["asleep", "stepped away"])
def test_a_short_absence_cannot_be_used_to_replace_a_player(friends, rogue, how):
    ann, *_ = friends
    friends.use_serve()
    friends.gather(rogue, ann, setup=LONG)
    friends.deal(rogue, ann)
    ann.run.process.sleep(35) if how == "asleep" else ann.send(actions.StepAway())
    friends.wait(30)
    assert not rogue.mark()
    assert friends.finish(ann if ann.running else ann.again(), rogue).names == ("Rogue", "Ann")


@pytest.mark.parametrize("others", [1, 2])
def test_markers_in_all_the_places_of_one_who_was_away_do_not_put_them_out(friends, rogue, others):
    honest = friends.all[:others]
    friends.use_serve()
    friends.gather(*honest, rogue, setup=LONG)
    friends.deal(*honest, rogue)
    friends.checks.troubled_until[honest[-1]] = friends.world.now + 50
    honest[-1].run.process.sleep(50)
    friends.wait(48)
    assert rogue.mark()
    friends.until(lambda: honest[0].sees(Over), 900)
    assert not blame(friends.finish(*honest, rogue))
    assert [begun.seat for begun in honest[-1].run.all(Begun)] == [others - 1]
    assert not honest[0].run.all(CarriedOn)


@pytest.mark.parametrize("trick", ["spoil", "foul"])
def test_one_who_spoils_their_entries_is_out_and_the_deal_goes_on(friends, rogue, trick):
    ann, bo, *_ = friends
    friends.gather(ann, bo, rogue, setup=LONG)
    friends.deal(ann, bo, rogue)
    while not ann.sees(CarriedOn):
        getattr(rogue, trick)()
        friends.wait(2)
    assert "Rogue is out of this game" in ann.sees(CarriedOn).text
    assert blame(friends.finish(ann, bo)) == {"Rogue": 1}
    assert len(ann.run.all(Begun)) == 1


def test_where_the_deal_is_made_again_its_spoiler_has_no_part_in_it(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(ann, bo, rogue, setup=POT)
    friends.deal(ann, bo, rogue)
    while len(ann.run.all(Begun)) < 2:
        rogue.foul()
        friends.wait(2)
    assert list(ann.sees(Begun).stand_ins.values()) == ["Rogue"]
    assert blame(friends.finish(ann, bo)) == {"Rogue": 1}


@pytest.mark.parametrize("claim", [{"name": "Bo"}, {"name": "B\u200bo"}])
def test_a_chair_cannot_be_held_unseen_or_be_used_to_stop_a_deal(friends, rogue, claim):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.shown(rogue.join(watch=True), Lobby)
    for _chair in range(2):
        assert rogue.squat(**claim)
        friends.wait(1)
    for person in (ann, bo):
        friends.shown(person, Lobby, lambda lobby: names(lobby) == ["Ann", "Bo", "?3", "?4"])
    ann.send(actions.Remove("?4"))
    friends.shown(bo, Lobby, lambda lobby: len(lobby.members) == 3)
    assert names(friends.deal(ann, bo)) == ["Ann", "Bo"]

    bo.run.process.sleep(20)
    friends.wait(15)
    squatter, marker = rogue.strangers[0], {"by": "p2", "void": "AAAA"}
    for step in range(40):
        key = protocol.step_key(step)
        assert not rogue.write({f"steps/{key}/p1": marker}, squatter)
        assert not rogue.write({f"steps/{key}/p2": "AAAA"}, squatter)
    assert friends.finish(ann, bo).outcome


def test_a_name_that_is_held_unseen_stops_neither_a_bot_nor_a_newcomer(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(ann)
    friends.shown(rogue.join(watch=True), Lobby)
    for name in ("Badger", "Bo"):
        assert rogue.squat(tag=protocol.name_tag(name))
        friends.wait(1)
    for name in (*BOT_NAMES[1:], *(f"{name} 2" for name in BOT_NAMES)):
        uid = rogue.stranger()
        assert rogue.write({f"visitors/{uid}": {"name": name, "since": TIMESTAMP}}, uid)
    friends.wait(1)
    ann.send(actions.AddBot("easy"))
    friends.shown(ann, Lobby, lambda lobby: "Badger 3" in names(lobby))
    assert "already at this table" in friends.shown(bo.join(), NameWanted).reason


def test_a_crowd_of_visitors_is_not_all_carried_into_the_next_lobby(friends, rogue):
    ann, bo, *_ = friends
    database = friends.use_serve()
    friends.gather(ann, bo, rogue)
    friends.deal(ann, bo, rogue)
    for _visitor in range(succession.MOST_VISITORS + 1):
        uid = rogue.stranger()
        visitor = {"name": uid, "since": TIMESTAMP, "key": "a" * 64}
        assert rogue.write({f"visitors/{uid}": visitor}, uid)
    friends.wait(15)
    friends.finish(ann, bo)
    lobby = database.get(*ann.run.process.stream.path)
    assert len(lobby["visitors"]) + len(lobby["seats"]) - 3 == succession.MOST_VISITORS


def test_a_copied_key_does_not_keep_the_others_from_playing(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    friends.shown(rogue.join(watch=True), Lobby)
    assert rogue.squat(key=rogue.state.occupants["p1"].key)
    friends.shown(ann, Lobby, lambda lobby: len(lobby.members) == 3)
    ann.send(actions.Start())
    friends.shown(ann, Missing, lambda missing: missing.remedies)
    ann.send(actions.CarryOn())
    assert friends.finish(ann, bo).outcome
    assert bo.run.all(Begun)[-1].seat == 1


def test_nobody_speaks_under_anothers_name(friends, rogue):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, rogue)
    assert rogue.impersonate("Bo")
    friends.shown(ann, Said)
    assert rogue.write({f"visitors/{rogue.strangers[0]}": None}, rogue.strangers[0])
    friends.seated(cy.join())
    for person in (ann, cy):
        assert person.run.all(Said) == [Said("Bo 2", "lie 1", watcher=True)]


def test_all_see_the_same_few_words_and_the_next_game_has_others(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo)
    friends.shown(cy.join(watch=True), Lobby)
    for _game in range(2):
        friends.play(ann, bo, cy)
    first, second = ann.run.all(TableWords)
    assert bo.run.all(TableWords) == cy.run.all(TableWords) == [first, second]
    assert first != second
    assert len(first.words.split()) == SPOKEN and len(set(WORDS)) ** SPOKEN >= 2**40
