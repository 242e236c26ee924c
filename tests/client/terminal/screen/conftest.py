from contextlib import AsyncExitStack

import pytest

from client.files.settings import Settings
from client.terminal.screen.app import CardRoom
from tests.client.terminal.screen.desk import Desk, Stage


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def sit():
    """`desk = await sit(Menu)` runs the screen on the page that `Menu()` makes."""
    async with AsyncExitStack() as stack:

        async def sit(first, size=(80, 24), **prefs):
            usual = {"name": "Ann", "pace": "instant", "animation": False}
            app = CardRoom(first, Settings(**usual | prefs))
            stack.callback(app.close_pages)
            desk = Desk(app, await stack.enter_async_context(app.run_test(size=size)))
            if isinstance(first, Stage):
                first.desk = desk
            await desk.settle()
            return desk

        yield sit
