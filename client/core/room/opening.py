"""What a lobby is opened with. Its host writes that, and every other machine works it out too."""

from dataclasses import dataclass

from msgspec.structs import replace

from client.core.room.protocol import Match, Opening, Score
from client.core.room.state import RoomState
from client.core.updates import Standing
from models.player import name_key

MOST_SCORES = 12


@dataclass(frozen=True)
class CarriedOver:
    """What a game leaves to the next."""

    standings: tuple[Standing, ...]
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
        return cls(state.standings, opening.lead, opening.match, opening.progress, state.redeal)

    def redeal_for(self, key: str) -> Match | None:
        """The match that is dealt again, if the machine with this key has a part in it."""
        return self.match if self.redeal and self.match and key in self.match.keys else None


def opening_after(state: RoomState, carried: CarriedOver, key: str) -> Opening:
    """As the machine with this key would write it."""
    redealt = carried.redeal_for(key)
    return replace(
        state.opening,
        invite=state.invite,
        server_uid=state.server or "",
        start_at=len(redealt.chairs) if redealt else None,
        lead=carried.lead,
        standings=scores_of(carried.standings, state),
        progress=carried.progress,
        match=carried.match,
    )


def corrections(
    state: RoomState, before: RoomState, carried: CarriedOver | None, uid: str, key: str
) -> dict[str, object]:
    """The fields of a lobby's opening that this machine knows better, with their true values.

    `before` is any earlier game. What it `carried` is known if this machine has just left it.
    """
    own = opening_after(before, carried or CarriedOver.of_lobby(before), key)
    known = ["server", "server_uid"]
    if not before.server:  # A served room can move, and whoever serves it puts its invite right.
        known.append("invite")
    if carried and not carried.ends_deal:  # A host may have ended a deal before seeing all of it.
        if carried.redeal_for(key) and uid in state.chairs:
            known += ["start_at", "lead", "match", "progress"]
        if _is_invented(state, own.standings):
            known.append("standings")
    return {
        name: getattr(own, name)
        for name in known
        if getattr(own, name) != getattr(state.opening, name)
    }


def scores_of(standings: tuple[Standing, ...], state: RoomState) -> tuple[Score, ...]:
    """Only so many fit in an opening. Those who have left are dropped first."""
    players = {uid: v.name for uid, v in state.visitors.items() if v.key}
    players |= {uid: state.names[uid] for uid in state.chairs}
    uids = {name_key(name): uid for uid, name in players.items()}
    expected = {name_key(who.stands_for or who.name) for who in state.occupants.values()}
    kept = sorted(standings, key=lambda each: name_key(each.name) not in {*uids, *expected})
    return tuple(
        Score(each.name, each.wins, each.abandoned, uids.get(name_key(each.name), ""))
        for each in standings
        if each in kept[:MOST_SCORES]
    )


def _is_invented(state: RoomState, counted: tuple[Score, ...]) -> bool:
    """Whether a lobby was opened with a score other than the one that this machine counted."""

    def is_among(score: Score, others: tuple[Score, ...]) -> bool:
        return not (score.wins or score.abandoned) or any(
            (other.wins, other.abandoned) == (score.wins, score.abandoned)
            and (name_key(other.name) == name_key(score.name) or other.uid == score.uid != "")
            for other in others
        )

    given = state.opening.standings
    staying = (score for score in counted if score.uid in state.chairs)
    return not (
        all(is_among(s, counted) for s in given) and all(is_among(s, given) for s in staying)
    )
