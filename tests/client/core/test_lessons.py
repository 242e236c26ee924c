"""Each game's lesson can be played to its end, and is an ordinary record."""

from dataclasses import replace
from random import Random

from client.core.actions import Answer, Dismiss, Undo
from client.core.lesson import LessonSession
from client.core.plans import FrontEndOptions, Learning
from client.core.recording import check
from client.core.updates import Answered, Ask, Coaching, Declined, Over
from client.present.presenter import find_presenter
from tests.simulator.world import Machine, Process, World
from tests.support.games import PEOPLE, every_game

PERSON = FrontEndOptions(pace=1, window=0.9, glimpse=6, call_bar=3, attended=True)
READING = 8
"""Seconds that a learner takes over a step."""


class Learner:
    def __init__(self, game, name="Ann", options=PERSON):
        self.world, self.updates = World(Random(1)), []
        self.machine = Machine(self.world, 0)
        ports = Process(self.machine).ports
        self.session = LessonSession(Learning(name, game), options, ports, self.updates.append)
        self.session.open()

    def all(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    def wait(self):
        """The next question, or the end."""
        for _second in range(60):
            if (news := self.all(Ask | Answered | Over)) and not isinstance(news[-1], Answered):
                return news[-1]
            self.world.run(1)
            if getattr(self.updates[-1], "glimpse", False):
                self.session.take(Dismiss())
        raise AssertionError("the lesson is stuck")


@every_game
def test_a_lesson_is_won_in_about_two_minutes_and_leaves_no_trace(name):
    ann = Learner(name)
    began = ann.world.now
    while isinstance(ask := ann.wait(), Ask):
        ann.world.run(READING)
        ann.session.take(Answer(ask.id, str(ann.all(Coaching)[-1].move)))
    *steps, closing = ann.all(Coaching)
    assert [each.step for each in steps] == [*range(1, closing.steps + 1)]
    assert closing.move is None
    assert 0 in ask.outcome.winners
    assert ann.world.now - began < 130
    assert not (ann.all(Declined) or ann.machine.results or ann.machine.unfinished)
    lesson = find_presenter(name).lesson
    assert check(lesson.record(name, PEOPLE[: lesson.seats])).engine.digest() == ask.digest


def test_a_lesson_takes_its_own_move_however_it_is_put_and_no_other():
    ann = Learner("cheat", options=replace(PERSON, pace=0))
    for text in ("HK", "nonsense"):
        ann.session.take(Answer(ann.wait().id, text))
    ann.session.take(Undo())
    assert "goes on with: play S2" in ann.all(Declined)[0].text
    assert len(ann.all(Declined)) == 3
    ann.session.take(Answer(ann.all(Ask)[-1].id, "2 as 2"))
    assert "call" in ann.wait().verbs
