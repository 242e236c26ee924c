import pytest

from tests.simulator.chance import shared_work


@pytest.fixture(autouse=True)
def proofs_are_worked_out_once():
    with shared_work():
        yield
