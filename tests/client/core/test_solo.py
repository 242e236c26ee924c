"""Against bots, a person gets time to look, and is not asked what has only one answer."""

from dataclasses import replace
from random import Random

import pytest

from client.core.actions import Answer, Dismiss, TakeTime, WantHint
from client.core.game import SHORTEST_RESULT
from client.core.plans import FrontEndOptions, Setup, Solo
from client.core.solo import SoloSession
from client.core.updates import Answered, Ask, Declined, Remark, Scene
from engine.bots.durak import Easy
from engine.games.pedrosky.events import Scored
from tests.simulator.world import Machine, Process, World

PERSON = FrontEndOptions(pace=0, glimpse=6, attended=True)
PROGRAM = FrontEndOptions()
HOUR = 3600


class Player:
    def __init__(self, game, options, **plan):
        self.world, self.updates = World(Random(1)), []
        ports = Process(Machine(self.world, 0)).ports
        plan = Solo("Ann", Setup(game), level="easy", seed=1, **plan)
        self.session = SoloSession(plan, options, ports, self.updates.append)
        self.session.open()

    def wait(self):
        """The question that is open an hour from now, if any."""
        self.world.run(HOUR)
        news = [each for each in self.updates if isinstance(each, Ask | Answered)]
        return news[-1] if isinstance(news[-1], Ask) else None

    def answer(self, ask):
        self.session.take(Answer(ask.id, str(ask.moves[0])))


def test_a_peek_stays_until_it_is_dismissed():
    ann = Player("pedrosky", PERSON)
    ann.answer(ann.wait())
    assert not ann.wait()
    assert ann.updates[-1].glimpse
    ann.session.take(Dismiss())
    assert ann.wait()


@pytest.mark.parametrize(("options", "asked"), [(PERSON, False), (PROGRAM, True)])
def test_only_a_program_is_asked_to_keep_a_hand_that_it_must_keep(options, asked):
    ann, questions = Player("mighty", options), []
    while "play" not in (ask := ann.wait()).verbs:
        questions.append(ask.verbs)
        ann.answer(ask)
    assert (("keep",) in questions) == asked


def test_the_result_of_a_round_is_held_even_at_the_instant_pace():
    ann = Player("pedrosky", FrontEndOptions(pace=0, glimpse=6, autoplay="easy"))

    def scored():
        return isinstance(last := ann.updates[-1], Scene) and isinstance(last.event, Scored)

    while not ann.world.run(1, until=scored):
        assert ann.world.now < 2 * HOUR
        ann.session.take(Dismiss())
    ann.world.run(0.9 * SHORTEST_RESULT)
    assert scored()
    ann.world.run(0.2 * SHORTEST_RESULT)
    assert not scored()


def test_silence_passes_and_a_call_that_just_misses_its_bar_is_not_one_for_the_next_play():
    ann = Player("cheat", replace(PERSON, call_bar=3))
    ann.answer(ann.wait())

    def bars():
        return [*{each.id: each for each in ann.updates if getattr(each, "bar", 0)}.values()]

    ann.world.run(HOUR, until=lambda: len(bars()) == 2)
    ann.session.take(Answer(bars()[1].id, "call"))
    assert Declined("Too late: that play has passed.") in ann.updates
    ann.world.run(1.1)
    ann.session.take(Answer(bars()[1].id, "call"))
    assert Remark("Ann", "Cheat!", shout=True) in ann.updates


@pytest.mark.parametrize(("lead", "seat"), [(None, 0), (0, 0), (1, 3), (6, 2)])
def test_the_lead_moves_the_player_round_the_table(lead, seat):
    assert Player("cheat", PERSON, lead=lead).updates[0].seat == seat


def test_other_work_is_done_in_the_pauses_of_a_long_thought(monkeypatch):
    done = []

    def think(bot, turn):
        ann.world.later(0, lambda: done.append("other work"))
        yield
        done.append("thought")
        return bot.choose(turn)

    monkeypatch.setattr(Easy, "think", think)
    ann = Player("durak", PROGRAM)
    ann.answer(ann.wait())
    assert ann.wait()
    assert done[:2] == ["other work", "thought"]


@pytest.mark.parametrize("action", [TakeTime(), WantHint()])
def test_reading_the_help_or_a_hint_stops_the_bar(action):
    ann = Player("cheat", replace(PERSON, call_bar=3))
    ann.answer(ann.wait())
    ann.world.run(1)
    ann.session.take(action)
    assert "call" in ann.wait().verbs
