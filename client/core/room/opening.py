"""What a lobby is opened with. Its host writes that, and every other machine works it out too."""

from dataclasses import dataclass

from msgspec.structs import replace

from client.core.room.protocol import Match, Opening
from client.core.room.state import RoomState


@dataclass(frozen=True)
class CarriedOver:
    """What a game leaves to the next."""

    lead: int
    match: Match | None = None
    """After a void deal, what was being played."""
    progress: tuple[int, ...] = ()
    redeal: bool = False
    """Deal `match` again at once, with bots for those who have gone."""
    fouled: tuple[str, ...] = ()
    """The chairs of those who were out for a foul. They get no second deal, and do not host."""
    ends_deal: bool = False

    @classmethod
    def of_lobby(cls, state: RoomState) -> "CarriedOver":
        """A lobby that never dealt passes on what it was given."""
        opening = state.opening
        return cls(opening.lead, opening.match, opening.progress, state.redeal)

    def redeal_for(self, key: str) -> Match | None:
        """The match that is dealt again, if the machine with this key has a part in it."""
        return self.match if self.redeal and self.match and key in self.match.keys else None


def opening_after(state: RoomState, carried: CarriedOver, key: str) -> Opening:
    """As the machine with this key would write it."""
    redealt = carried.redeal_for(key)
    return replace(
        state.opening,
        invite=state.invite,
        start_at=len(redealt.chairs) if redealt else None,
        lead=carried.lead,
        progress=carried.progress,
        match=carried.match,
    )


def corrections(
    state: RoomState, before: RoomState, carried: CarriedOver, uid: str, key: str
) -> dict[str, object]:
    """Where the lobby for a second deal differs from what this machine saw, the true values."""
    # A host may have ended a deal before seeing all of it.
    if carried.ends_deal or not (carried.redeal_for(key) and uid in state.chairs):
        return {}
    own = opening_after(before, carried, key)
    return {
        name: getattr(own, name)
        for name in ("start_at", "lead", "match", "progress")
        if getattr(own, name) != getattr(state.opening, name)
    }
