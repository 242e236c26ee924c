import pytest

from tests.client.model.player import Player, Staged
from tests.simulator.chance import seeded
from tests.simulator.friends import friends  # noqa: F401


@pytest.fixture
def ann():
    """She is at the menu, and her sessions are real."""
    with seeded(1):
        yield Player()


@pytest.fixture
def bo():
    """He is in a room that says what the test tells it to."""
    return Staged()
