import asyncio
from contextlib import AsyncExitStack

import pytest

from client.core.settings import Settings
from client.terminal.screen.app import CardRoom
from tests.client.terminal.screen.desk import Desk, Stage


@pytest.fixture
def anyio_backend():
    return "asyncio"


async def leave(app):
    """End between two frames, as a real run does. `run_test` alone can cut into one."""
    app.exit()
    while app.is_running:
        await asyncio.sleep(0.001)


@pytest.fixture
async def sit():
    """`desk = await sit(Menu)` runs the screen on the page that `Menu()` makes."""
    async with AsyncExitStack() as stack:

        async def sit(first, size=(80, 24), **prefs):
            usual = {"name": "Ann", "pace": "instant", "animation": False}
            app = CardRoom(first, Settings(**usual | prefs))
            stack.callback(app.close_pages)
            desk = Desk(app, await stack.enter_async_context(app.run_test(size=size)))
            stack.push_async_callback(leave, app)
            if isinstance(first, Stage):
                first.desk = desk
            await desk.settle()
            return desk

        yield sit
