from contextlib import AsyncExitStack

import pytest

from client.files.settings import Settings
from client.terminal.screen.app import CardRoom
from tests.client.terminal.screen.desk import Desk


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def sit():
    """`desk = await sit(Menu)` runs the screen on the page that `Menu(app)` makes."""
    async with AsyncExitStack() as stack:

        async def sit(first, size=(80, 24), **prefs):
            app = CardRoom(Settings(**{"name": "Ann", "pace": "instant", **prefs}))
            app.pages.append(first(app))
            stack.callback(app.close_pages)
            return Desk(app, await stack.enter_async_context(app.run_test(size=size)))

        yield sit
