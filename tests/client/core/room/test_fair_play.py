"""One cheat cannot spoil a table. What needs no room is in tests/engine/test_fair_play.py."""

import pytest
from msgspec.structs import replace

from client.core import actions
from client.core.plans import Setup
from client.core.room import lobby, protocol, succession
from client.core.updates import Begun, CarriedOn, Lobby, Missing, Notice, Over, Said, TableWords
from client.present.fingerprint import SPOKEN, WORDS
from tests.simulator.friends import LONG, member, names
from tests.simulator.rogue import Rogue

POT = Setup("blackjack", {"rounds": "3"})
CHIPS = (150, 298, 1, 1, 0)
"""A pot game's progress: the rounds played, three piles of chips and the next dealer."""


@pytest.fixture
def rogue(friends):
    return Rogue(friends.world, "Rogue", 9)


def blame(over):
    return {each.name: each.abandoned for each in over.standings if each.abandoned}


@pytest.mark.parametrize("others", [1, 2])
def test_a_connected_player_cannot_be_marked_and_the_room_cannot_be_taken(friends, rogue, others):
    honest = friends.all[:others]
    friends.gather(*honest, rogue, setup=LONG, bots=1)
    friends.deal(*honest, rogue)
    assert not rogue.mark()
    assert not rogue.hijack()
    assert not blame(friends.finish(*honest, rogue))
    assert len(honest[0].run.all(Begun)) == 1


def test_a_short_nap_cannot_be_used_to_replace_a_player(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(ann, bo, rogue, setup=LONG)
    friends.deal(ann, bo, rogue)
    bo.run.process.sleep(25)
    friends.wait(20)
    assert rogue.mark()
    assert not blame(friends.finish(ann, bo, rogue))
    assert [begun.seat for begun in bo.run.all(Begun)] == [1]
    assert not ann.run.all(CarriedOn)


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


@pytest.mark.parametrize("claim", [{"key": "z"}, {"name": "Bo"}, {"name": "B\u200bo"}])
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


def test_a_copied_key_does_not_keep_the_others_from_playing(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    friends.shown(rogue.join(watch=True), Lobby)
    assert rogue.squat(key=bo.run.room._member.key)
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


def test_a_host_cannot_invent_the_chips_of_a_match(friends, monkeypatch):
    ann, bo, cy, _ = friends
    ann.on_end = bo.on_end = cy.on_end = lambda run: None
    honest_start = lobby.StartEntry
    monkeypatch.setattr(lobby, "StartEntry", lambda *fields: honest_start(*fields[:-1], CHIPS))
    friends.gather(ann, bo, cy, setup=Setup("blackjack", {"rounds": "200", "max_bet": "100"}))
    ann.send(actions.Start())
    assert "scores that this table never had" in friends.ended(bo)
    assert not bo.run.all(Begun)


def test_a_match_goes_on_from_its_true_scores_after_a_redeal(friends):
    ann, bo, cy, _ = friends
    friends.gather(ann, bo, cy, setup=POT)
    friends.deal(ann, bo, cy)
    engine = bo.run.room.game.engine
    friends.until(lambda: engine.state.round == 2)
    cy.crash()
    friends.shown(ann, Missing, lambda missing: missing.remedies == ("redeal", "wait"))
    ann.send(actions.Redeal())
    friends.shown(bo, Begun, lambda begun: begun.stand_ins)
    assert bo.run.room.game.engine.resumed == engine.state.progress() != ()
    assert friends.finish(ann, bo).outcome


def test_a_host_cannot_invent_the_rooms_score(friends, monkeypatch):
    ann, bo, *_ = friends
    ann.on_show = bo.on_show = lambda run, update: None
    true_scores = succession.scores_of

    def padded(standings, state):
        return tuple(
            replace(s, wins=9) if s.name == "Ann" else s for s in true_scores(standings, state)
        )

    monkeypatch.setattr(succession, "scores_of", padded)
    friends.gather(ann, bo)
    friends.play(ann, bo)
    assert bo.sees(Lobby).standings == bo.sees(Over).standings
    assert "host's score" in bo.sees(Notice).text
    assert member(bo.sees(Lobby), "Ann").host
