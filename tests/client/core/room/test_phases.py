"""The table of phases is whole, and nothing gets round it."""

import pytest

from client.core.room import phases
from client.core.tasks import Pending


def test_every_phase_can_be_reached_and_can_reach_an_end():
    def after(kind):
        found, new = set(), {kind}
        while new:
            found |= new
            new = {each for kind in new for each in phases.NEXT[kind]} - found
        return found

    kinds = {each for each in vars(phases).values() if isinstance(each, type(phases.Phase))}
    assert after(phases.Searching) == {kind for kind in kinds if phases.Phase in kind.__mro__[1:]}
    assert all(after(kind) & {phases.Leaving, phases.Deserted} for kind in phases.NEXT)


def test_a_step_outside_the_table_is_an_error_and_changes_nothing():
    course = phases.Phases(first := phases.Searching(Pending()))
    with pytest.raises(RuntimeError, match="AtTheDoor cannot follow Searching"):
        course.enter(phases.AtTheDoor(0))
    assert course.now is first


def test_the_simulator_fails_on_such_a_step(friends, monkeypatch):
    ann, bo, *_ = friends
    monkeypatch.setitem(phases.NEXT, phases.AfterGame, {phases.Leaving})
    friends.gather(ann, bo)
    with pytest.raises(RuntimeError, match="Loading cannot follow AfterGame"):
        friends.play(ann, bo)
