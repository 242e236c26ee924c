"""What the flags of `host` do to a room that exists: they change its lobby, or are refused."""

from msgspec.structs import asdict, replace

from client.core import actions
from client.core.actions import Action
from client.core.plans import Hosting
from client.core.room import protocol
from client.core.room.invite import Invite
from client.core.room.protocol import Occupant
from client.core.room.state import RoomState
from client.core.stored import SavedSeat
from client.errors import Failure
from client.i18n import _


def given(plan: Hosting) -> dict[str, object]:
    values = vars(plan) | asdict(protocol.checked(plan.setup))
    return {field: values[field] for field in plan.given}


def are_new(plan: Hosting, seat: SavedSeat) -> bool:
    """The same command has taken effect already, and must not undo what the host did since."""
    return bool(plan.given) and given(plan) != seat.flags


def require_privacy(plan: Hosting, invite: Invite, *, typed: bool) -> None:
    """A room's privacy is part of the invite that its guests hold, so it cannot change."""
    if plan.private not in (None, bool(invite.secret)):
        reason = _("The room {room} is private, and cannot be made open.")
        if plan.private:
            reason = _("The room {room} is open, and cannot be made private.")
        reason = reason.format(room=invite.room)
        if typed or plan.given:
            raise _refusal(reason, ["private" if plan.private else "open"])
        raise Failure(reason + " " + _("Join it, or choose another name."))


def require_possible(plan: Hosting, state: RoomState, uid: str, name: str) -> None:
    unmet = _unmet(plan, state, name)
    if unmet and (state.started or state.redeal):
        raise _refusal(_("That room is in the middle of a game."), unmet)
    if (for_host := [field for field in unmet if field != "name"]) and state.host != uid:
        raise _refusal(_("That room has another host now."), for_host)


def amendments(plan: Hosting, state: RoomState, name: str) -> list[Action]:
    """What makes a lobby as the flags ask."""
    unmet, fields = _unmet(plan, state, name), asdict(plan.setup)
    changes = {field: value for field, value in fields.items() if field in unmet}
    if "game" in changes:
        changes["options"] = plan.setup.options
    steps: list[Action] = [actions.Rename(plan.name)] if "name" in unmet else []
    if changes:
        steps.append(actions.Configure(replace(state.setup, **changes)))
    if "bots" in plan.given:
        kept = _fitting_bots(plan, state)[: plan.bots]
        steps += [actions.Remove(bot.name) for bot in _bots(state) if bot not in kept]
        steps += [actions.AddBot(plan.level)] * (plan.bots - len(kept))
    return steps


def _unmet(plan: Hosting, state: RoomState, name: str) -> list[str]:
    bots, start_at = _bots(state), state.opening.start_at
    if state.started:
        start_at = min(plan.start_at or 0, len(state.occupants))
    level = plan.level if bots == _fitting_bots(plan, state) else None
    now = asdict(state.setup) | {"name": name, "start_at": start_at}
    now |= {"bots": len(bots), "level": level}
    return [field for field, value in given(plan).items() if value != now[field]]


def _bots(state: RoomState) -> list[Occupant]:
    return [who for who in state.occupants.values() if who.bot and not who.stands_for]


def _fitting_bots(plan: Hosting, state: RoomState) -> list[Occupant]:
    return [who for who in _bots(state) if who.bot == plan.level or "level" not in plan.given]


def _refusal(reason: str, fields: list[str]) -> Failure:
    flags = ["--option" if each == "options" else "--" + each.replace("_", "-") for each in fields]
    advice = _("Leave out {flags} to go back to it, or add --fresh to open a new room.")
    return Failure(reason + " " + advice.format(flags=", ".join(flags)))
