"""What a player is told is true, and is in their language and their front end's terms."""

import re
from dataclasses import replace
from gettext import NullTranslations

import pytest

from client.core import actions
from client.core.game import SHORTEST_RESULT
from client.core.plans import FrontEndOptions, Setup
from client.core.updates import (
    Ask,
    Begun,
    Link,
    Lobby,
    Missing,
    NoSeat,
    Notice,
    Onlookers,
    Over,
    Scene,
    Statuses,
)
from client.i18n import again, use_catalogue
from tests.simulator.chance import toy_group
from tests.simulator.checks import lasting_text
from tests.simulator.evening import play_evening
from tests.simulator.friends import LONG, Friends, member
from tests.simulator.person import ATTENDED, Person
from tests.simulator.rogue import Rogue

TYPED = FrontEndOptions(attended=True)
DRAWN = replace(TYPED, typed=False)


@pytest.mark.parametrize(("people", "full"), [(4, [False, False, True]), (6, [True, True, True])])
def test_one_who_finds_the_next_game_full_too_is_told_so_and_sees_their_place(
    friends, people, full
):
    ann, *others = (*friends, *(Person(friends.world, f"Guest {n}", n) for n in range(4, 9)))
    guests, late = others[: people - 1], others[people - 1 :]
    friends.checks.watch(*others[3:])
    ann.plays = False
    friends.gather(ann, *guests, setup=LONG)
    friends.deal(ann, *guests)
    for place, (person, is_full) in enumerate(zip(late, full, strict=False), 1):
        question = friends.shown(person.join(), NoSeat)
        assert (question.full, "table is full" in question.reason) == (is_full, is_full)
        person.send(actions.Sit())
        assert friends.shown(person, Onlookers, lambda it: it.waiting).place == place
    assert ann.sees(Onlookers).place == 0


@pytest.mark.parametrize("database", ["lan", "serve", "firebase"])
@pytest.mark.parametrize("playing", [False, True])
def test_a_guest_who_is_offline_is_not_told_that_the_host_has_gone(friends, database, playing):
    """Their own heartbeat is the last thing that they hear, long after the host's."""
    ann, bo, *_ = friends
    if database != "lan":
        getattr(friends, f"use_{database}")()
    beat = 15 if database == "firebase" else 4
    ann.plays = False
    friends.gather(ann, setup=LONG)
    friends.wait(beat * 0.8)
    friends.seated(bo.join(friends.invite))
    friends.shown(ann, Lobby, lambda lobby: len(lobby.members) == 2)
    if playing:
        friends.deal(ann, bo)
    for eighth in range(8):
        friends.wait(beat * (2 + eighth / 8))
        bo.machine.offline_until = friends.world.now + 3 * beat
        link = friends.shown(bo, Link, lambda link: not link.up)
        assert link.server == ("Ann" if database == "lan" else "")
        friends.shown(bo, Link, lambda link: link.up)
    assert {member(lobby, "Ann").status for lobby in bo.run.all(Lobby)} == {"here"}
    assert {each.seats[0] for each in bo.run.all(Statuses)} <= {"here"}
    assert not bo.run.all(Missing | Notice)


@pytest.mark.parametrize(("database", "seconds"), [("serve", 12), ("firebase", 40)])
@pytest.mark.parametrize("offset", range(4))
def test_one_who_has_really_gone_is_missed_in_the_stated_time(friends, database, seconds, offset):
    ann, bo, *_ = friends
    getattr(friends, f"use_{database}")()
    friends.gather(ann)
    friends.wait(seconds * offset / 11)
    friends.seated(bo.join(friends.invite))
    bo.crash()
    friends.wait(seconds + 1)
    assert member(ann.sees(Lobby), "Bo").status == "away"


def test_a_full_disk_is_told_once(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    ann.machine.disk_full_until = friends.world.now + 30
    for person in (ann, bo):
        assert "is full" in friends.shown(person, Link).cause
        assert not person.run.all(Notice)


class Mumbling(NullTranslations):
    """A language in which every word is the same."""

    def gettext(self, message):
        return re.sub(r"\b\w+\b(?!})", "mm", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


def lasting_texts(people):
    shown = (update for person in people if person.run for update in person.run.updates)
    return [*filter(None, map(lasting_text, shown))]


def assert_translated(texts):
    """No two words of English are left together, so each part of a joined text has changed."""
    use_catalogue(Mumbling())
    for text in map(again, texts):
        assert "mm" in text and not re.search(r"\b(?!mm)[a-z]+ (?!mm)[a-z]+", text), text


@pytest.mark.parametrize("seed", range(6))
def test_all_that_an_evening_leaves_on_show_follows_a_change_of_language(seed):
    with toy_group():
        texts = lasting_texts(play_evening(seed).people)
    assert texts
    assert_translated(texts)


@pytest.mark.parametrize("setup", [LONG, Setup("blackjack", {"rounds": "3"})], ids=["on", "void"])
def test_so_does_the_cause_of_a_foul(friends, setup):
    ann, bo, *_ = friends
    rogue = Rogue(friends.world, "Rogue", 9)
    friends.gather(ann, bo, rogue, setup=setup)
    friends.deal(ann, bo, rogue)
    while not any("Rogue is out" in text for text in lasting_texts([ann])):
        rogue.foul()
        friends.wait(2)
    assert_translated(lasting_texts([ann]))


@pytest.mark.parametrize("action", [actions.Ready(), actions.Rematch()], ids=repr)
def test_a_guests_wish_for_another_game_does_not_deal_when_they_become_the_host(friends, action):
    ann, bo, cy, _ = friends
    friends.use_serve()
    friends.gather(ann, bo, cy)
    friends.deal(ann, bo, cy)
    friends.shown(ann, Over)
    ann.send(actions.Leave())
    friends.shown(bo, Over)
    assert not bo.sees(Lobby)
    bo.send(action)
    friends.shown(bo, Lobby, lambda lobby: lobby.hosting)
    friends.wait(20)
    assert len(bo.run.all(Begun)) == 1


@pytest.mark.parametrize("options", [TYPED, DRAWN], ids=["typed", "drawn"])
def test_flags_are_named_only_where_they_can_be_typed(friends, options):
    ann, bo, *_ = friends = Friends(checked=False)
    friends.seated(ann.host(options=options))
    for name in ("Bo", "Cy"):
        bo.name = name
        friends.seated(bo.join(options=options))
        bo.crash()
    texts = [friends.ended(bo.join(options=options, name_from="settings"))]
    ann.crash()
    texts.append(friends.ended(ann.host(options=options, private=True)))
    texts.append(friends.shown(ann.host(options=options), Notice).text)
    assert ["--" in text for text in texts] == [options.typed] * 3
    assert all(texts)


@pytest.mark.parametrize("firebase", [False, True])
def test_a_lobby_knows_whether_its_invite_works_beyond_one_network(friends, firebase):
    ann, bo, *_others = friends
    if firebase:
        friends.use_firebase()
    friends.gather(ann, bo)
    assert [each.sees(Lobby).worldwide for each in (ann, bo)] == [firebase] * 2


def test_a_result_holds_nobody_up_and_can_be_looked_at_again(friends):
    ann, bo, *_others = friends
    watching = replace(ATTENDED, glimpse=6, typed=False)
    ann.host(options=watching, setup=Setup("blackjack", {"rounds": "2"}))
    friends.seated(bo.join(friends.shown(ann, Lobby).invite, options=watching))
    friends.shown(ann, Lobby, lambda lobby: len(lobby.members) == 2)
    friends.deal(ann, bo)
    friends.shown(bo, Scene, lambda scene: scene.result)
    result = bo.run.screen.body
    assert (result.prompt.kind, result.prompt.countdown.left) == ("result", SHORTEST_RESULT)
    bo.plays = False
    friends.shown(bo, Ask)
    assert bo.run.screen.body.zones != result.zones
    assert bo.run.press("look back")
    assert bo.run.screen.body.zones == result.zones
