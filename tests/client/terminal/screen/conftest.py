import asyncio
from contextlib import AsyncExitStack

import pytest

from client.core.settings import Settings
from client.terminal.screen import card_room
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
async def sit(monkeypatch):
    """`desk = await sit(start)` opens the screen on a plan, a record, a Stage or else the menu."""
    monkeypatch.setattr("client.model.lobby.SETTLE", 0)
    async with AsyncExitStack() as stack:

        async def sit(start=None, size=(80, 24), **prefs):
            stage = start if isinstance(start, Stage) else None
            if stage:
                monkeypatch.setattr("client.terminal.screen.device.Runner", stage.open)
            usual = {"name": "Ann", "pace": "instant", "animation": False}
            app = card_room(Settings(**usual | prefs), stage.plan if stage else start, None)
            stack.callback(lambda: app.device.stop())
            desk = Desk(app, await stack.enter_async_context(app.run_test(size=size)))
            stack.push_async_callback(leave, app)
            if stage:
                stage.desk = desk
            await desk.settle()
            return desk

        yield sit


@pytest.fixture
def stage():
    return Stage()
