"""A few simulated seasons, and proof that their count can fail."""

import pytest

from client.core.room import results
from tests.simulator.chance import toy_group
from tests.simulator.season import play_season


@pytest.mark.parametrize("seed", range(3))
def test_the_standings_equal_a_count_of_the_games_played(seed):
    with toy_group():
        assert play_season(seed).counts["games"]


def test_the_simulator_catches_a_win_that_is_not_counted(monkeypatch):
    written = results.written

    def without_wins(kind, chairs, void):
        return written(kind, chairs | {"wins": []}, void=void)

    monkeypatch.setattr(results, "written", without_wins)
    with toy_group(), pytest.raises(AssertionError):
        play_season(0)
