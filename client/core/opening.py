"""The session that carries out a plan."""

from client.core.plans import FrontEndOptions, Learning, Plan, Solo
from client.core.ports import Ports
from client.core.session import Session, Show


def session_for(plan: Plan, options: FrontEndOptions, ports: Ports, show: Show) -> Session:
    """Each kind is imported only if it is needed, so that a game starts sooner."""
    if isinstance(plan, Solo):
        from client.core.solo import SoloSession

        return SoloSession(plan, options, ports, show)
    if isinstance(plan, Learning):
        from client.core.lesson import LessonSession

        return LessonSession(plan, options, ports, show)
    from client.core.room.room import Room

    return Room(plan, options, ports, show)
