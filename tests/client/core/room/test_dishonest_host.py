"""A host can remove a player from a lobby, and end a deal, and do nothing else to them."""

import pytest
from msgspec.structs import replace

from client.core import actions
from client.core.plans import Setup
from client.core.room import protocol, stay, succession
from client.core.tree import TIMESTAMP
from client.core.updates import Begun, CarriedOn, Lobby, Missing, Over
from tests.simulator.friends import LONG, member, names
from tests.simulator.observed import ledger_of
from tests.simulator.rogue import Rogue

POT = Setup("blackjack", {"rounds": "3"})


@pytest.fixture
def rogue(friends):
    friends.use_serve()
    return Rogue(friends.world, "Rogue", 9)


def foul_until(friends, rogue, condition):
    for _try in range(300):
        if condition():
            return
        rogue.foul()
        friends.wait(0.2)
    raise AssertionError("the foul was never caught")


def in_the_second_round(friends, host, *guests):
    friends.gather(host, *guests, setup=POT)
    friends.deal(host, *guests)
    engine = guests[0].run.room.game.engine
    friends.until(lambda: engine.state.round == 2)
    return engine


def ask_for_a_redeal(friends, person):
    friends.shown(person, Missing, lambda missing: missing.remedies)
    person.send(actions.Redeal())


def test_a_host_cannot_make_players_look_gone_or_remove_them_from_a_deal(friends, rogue):
    ann, *_ = friends
    friends.gather(rogue, ann, setup=LONG)
    assert not rogue.ambush()
    friends.deal(rogue, ann)
    assert not rogue.ambush()
    assert not rogue.mark()
    assert friends.finish(ann, rogue).names == ("Rogue", "Ann")


def test_a_player_who_has_yet_to_reach_a_new_lobby_is_not_gone(friends, rogue):
    ann, *_ = friends
    friends.gather(rogue, ann)
    friends.deal(rogue, ann)
    ann.run.process.stall(30)
    rogue.send(actions.EndDeal())
    friends.shown(rogue, Lobby)
    assert not rogue.open_lobby(without=["p1"])
    rogue.send(actions.Start())
    friends.shown(rogue, Begun)
    assert not rogue.mark()
    friends.until(lambda: len(ann.run.all(Begun)) == 2)
    assert friends.finish(ann, rogue).outcome


@pytest.mark.parametrize(
    "way",
    [{"without": ["p1"]}, {"game": "g999"}, {"opened": {"seat": None}}, {"opened": {"lease": 0}}],
    ids=str,
)
def test_a_host_cannot_move_the_room_on_without_its_players(friends, rogue, way):
    ann, *_ = friends
    friends.gather(rogue, ann, setup=LONG)
    friends.deal(rogue, ann)
    assert not rogue.open_lobby(**way)
    assert friends.finish(ann, rogue).outcome


def test_a_lobby_that_is_opened_during_a_deal_ends_it_for_all_to_see(friends, rogue):
    ann, *_ = friends
    friends.gather(rogue, ann, setup=LONG)
    friends.deal(rogue, ann)
    assert rogue.open_lobby()
    friends.told(ann, "ended the deal")
    assert names(friends.seated(ann)) == ["Rogue", "Ann"]


def test_a_host_cannot_change_the_rooms_invite_by_a_false_opening(friends, rogue):
    ann, *_ = friends
    friends.gather(rogue, ann, setup=LONG)
    friends.deal(rogue, ann)
    assert rogue.open_lobby(ends=True, invite="a@elsewhere:1")
    assert friends.seated(ann).invite == friends.invite
    ann.crash()
    assert friends.seated(ann.again()).invite == friends.invite
    assert friends.play(rogue, ann).outcome


def test_a_host_cannot_have_a_guest_answer_for_its_bots(friends, rogue):
    """Only the host could write in their places, and the guest would be blamed for its junk."""
    ann, *_ = friends
    friends.gather(rogue, ann, bots=1)
    rogue.wipe(host="p2")
    rogue.send(actions.Start())
    assert "malformed" in friends.ended(ann)
    assert not ann.run.all(Begun)


def test_a_host_who_fouls_is_replaced(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(rogue, ann, bo, setup=LONG)
    friends.deal(rogue, ann, bo)
    foul_until(friends, rogue, lambda: ann.sees(CarriedOn))
    rogue.send(actions.EndDeal())
    assert friends.finish(ann, bo, rogue).outcome
    assert member(bo.sees(Lobby), "Ann").host


@pytest.mark.parametrize("serving", [False, True])
def test_a_host_who_fouls_has_no_part_in_the_deal_that_is_made_again(friends, rogue, serving):
    ann, bo, *_ = friends
    friends.url = None if serving else friends.url
    in_the_second_round(friends, rogue, ann, bo)
    ledger = ledger_of(ann.run)
    foul_until(friends, rogue, lambda: ledger.losses)
    begun = friends.shown(ann, Begun, lambda begun: begun.stand_ins)
    assert (list(begun.stand_ins.values()), begun.hosting) == (["Rogue"], True)
    assert friends.finish(ann, bo).outcome


def test_nobody_plays_on_under_a_host_who_fouls_and_keeps_the_room(friends, rogue):
    ann, bo, *_ = friends
    friends.gather(rogue, ann, bo, setup=LONG)
    friends.deal(rogue, ann, bo)
    foul_until(friends, rogue, lambda: ann.sees(CarriedOn))
    friends.until(lambda: ledger_of(rogue.run).ended)
    assert rogue.cling()
    for person in (ann, bo):
        assert "caught in a foul" in friends.ended(person)
        assert person.sees(Over).outcome


@pytest.mark.parametrize("way", ["no scores", "other rules", "another order", "no match"])
def test_a_host_cannot_wipe_the_scores_of_a_match(friends, rogue, monkeypatch, way):
    ann, bo, *_ = friends
    in_the_second_round(friends, rogue, ann, bo)
    bo.crash()
    true_opening = succession.opening_after
    true_corrections = stay.corrections

    def only_for_others(state, before, carried, uid, key):
        return {} if uid == rogue.uid else true_corrections(state, before, carried, uid, key)

    lies = {"another order": {"lead": 1}, "no match": {"progress": ()}}
    if way in lies:
        lie = lambda *details: replace(true_opening(*details), **lies[way])  # noqa: E731
        monkeypatch.setattr(succession, "opening_after", lie)
        monkeypatch.setattr(stay, "corrections", only_for_others)
    else:
        rogue.wipe(progress=(), setup=replace(POT, turn_timer=60 if way == "other rules" else 0))
    ask_for_a_redeal(friends, ann)
    assert "scores that this table never had" in friends.ended(ann)
    assert len(ann.run.all(Begun)) == 1


@pytest.mark.parametrize("returns", [False, True])
def test_a_guest_cannot_wipe_them_by_giving_up_a_chair_before_the_new_deal(friends, rogue, returns):
    ann, bo, *_ = friends
    engine = in_the_second_round(friends, ann, rogue, bo)
    bo.crash()
    ask_for_a_redeal(friends, ann)
    database = friends.world.listening[friends.url]
    friends.until(lambda: database.get("rooms", ann.run.seen.room, "games", "g002"))
    uid, who = rogue.stranger(), rogue.state.occupants["p1"]
    assert rogue.write({}, next_game=("g002", protocol.release("p1", who.tag)))
    if returns:
        claim = protocol.claim("p1", protocol.occupant(uid, "Other", "a" * 64))
        beat = {"presence/p1": {"at": TIMESTAMP, "state": "here"}}
        assert rogue.write({}, uid, next_game=("g002", claim | beat))
    rogue.crash()
    friends.shown(ann, Begun, lambda begun: begun.stand_ins)
    assert ann.run.room.game.engine.resumed == engine.state.progress() != ()
