"""War's one bot."""

from engine.bots import LEVELS
from tests.support.games import finished


def test_every_level_plays_a_deal_to_the_same_end():
    engines = [finished("war", 2, {}, 2, level) for level in LEVELS]
    assert len({engine.digest() for engine in engines}) == 1
    assert engines[0].outcome.reason == "all_cards"
