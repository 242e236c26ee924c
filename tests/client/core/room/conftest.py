from tests.simulator.friends import friends  # noqa: F401
