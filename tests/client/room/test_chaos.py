import pytest

from engine.games import NAMES
from tests.support.chaos import play_night


@pytest.mark.parametrize("seed", range(len(NAMES)), ids=NAMES)
def test_every_game_survives_a_mix_of_faults_in_a_sealed_room(seed):
    assert play_night(seed), "no fault struck"
