"""Every game on the one table screen."""

import pytest

from client.files.languages import languages, use_language
from tests.client.terminal.screen.desk import play_by_keys, solo
from tests.support.games import every_game, every_variant, variants_of

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def the_last_result_is_not_held(monkeypatch):
    monkeypatch.setattr("client.core.game.SHORTEST_RESULT", 0)


@every_variant
async def test_it_fits_80x24_and_is_played_by_keys(sit, name, count, options):
    desk = await sit(solo(name, options, bots=count - 1, name="小明 Ann♥️"))
    assert await play_by_keys(desk, 8 if (count, options) == variants_of(name)[0] else 3)


@every_game
async def test_a_large_window_in_ascii(sit, name):
    desk = await sit(solo(name), (120, 40), ascii=True)
    assert await play_by_keys(desk, 5)
    await desk.hit("?", "?")
    await desk.hit("end")
    await desk.sees("Scroll the log.")
    assert desk.text.isascii()


@every_game
@pytest.mark.parametrize("language", languages()[1:])
async def test_it_fits_in_every_language(sit, name, language):
    """Russian has the longest words, so it is played in the narrowest window, a phone's."""
    use_language(language)
    size, questions = ((50, 24), 8) if language == "ru" else ((80, 24), 3)
    desk = await sit(solo(name), size)
    assert await play_by_keys(desk, questions)
    assert " help " not in desk.text
