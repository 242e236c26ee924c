"""Running a session on this machine."""

from client.core.plans import FrontEndOptions, Plan, Solo
from client.core.session import Session


def open_session(plan: Plan, manner: FrontEndOptions) -> Session:
    """Quick: the network libraries are loaded by `run`, and only for a room."""
    if isinstance(plan, Solo):
        from client.core.solo import SoloSession

        return SoloSession(plan, manner)
    from client.room.session import RoomSession

    return RoomSession(plan, manner)
