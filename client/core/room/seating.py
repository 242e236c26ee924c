"""This player's own place in the room: a chair, the queue for one, or a place to watch from.

`settle` compares what the player wants with what the database shows, and takes one step towards
it. So a lost race, a crash or a change of game needs no code of its own: it is settled again.
"""

from enum import Enum, auto
from functools import partial
from itertools import takewhile

from client.core.plans import Hosting, Joining, good_name
from client.core.room import protocol
from client.core.room.connection import Write
from client.core.room.context import Context, Part
from client.core.room.protocol import Changes, Visitor
from client.core.tree import TIMESTAMP
from client.core.updates import NameWanted, NoSeat, Role
from client.errors import Failure
from client.i18n import _, phrase, sentences
from models.player import name_key


class NoPlace(Failure):
    """The room has no place for this player, so there is no seat to come back to."""


class Aim(Enum):
    """How this player means to sit. Where they are for now is their `Role`."""

    WATCH = auto()
    SIT_NOW = auto()
    """If there is no seat, a person is asked whether they will wait, and a program is refused."""
    WAIT = auto()


class Seating(Part):
    def __init__(self, context: Context, plan: Hosting | Joining) -> None:
        super().__init__(context)
        joining, resumed = plan if isinstance(plan, Joining) else None, self._member.resumed
        self._aim = Aim.SIT_NOW
        if joining and joining.watch and not resumed:
            self._aim = Aim.WATCH
        elif (joining and joining.wait) or (context.attended and resumed):
            self._aim = Aim.WAIT
        self._entered = False
        """Whether the player has had a place at any time in this session."""
        self.name = self._member.saved.name
        self.question: NameWanted | NoSeat | None = None
        """What keeps the player at the door."""
        if joining and joining.name_from == "login" and context.attended and not resumed:
            self.question = NameWanted(self.name)

    @property
    def wants_seat(self) -> bool:
        return self._aim != Aim.WATCH

    @property
    def role(self) -> Role:
        if self._me in self._state.chairs:
            return "seated"
        return "waiting" if self.wants_seat else "watching"

    @property
    def placed(self) -> bool:
        """Whether the player has a place in this game, as a visitor or in a chair."""
        return self._me in self._state.names and not self._stale_chair()

    def look(self) -> None:
        """Raises NoPlace if the player was removed."""
        state, me = self._state, self._me
        if self._entered and state.get("removed", me) and me not in state.chairs:
            raise NoPlace(_("The host has removed you from the room."))
        if self.placed:
            self._entered = True
            if self._aim == Aim.SIT_NOW and self.context.attended:
                self._aim = Aim.WAIT

    def sit(self) -> None:
        if self.role == "seated":
            raise Failure(_("You have a seat already."))
        self._aim = Aim.WAIT
        if isinstance(self.question, NoSeat):
            self.question = None

    def rename(self, text: str) -> None:
        state, name = self._state, good_name(text)
        if not self.question and self.role == "seated" and state.started:
            raise Failure(_("You can change your name between games."))
        if not self.question and self.wants_seat and self._is_taken(name):
            raise Failure(_name_taken(name))
        self.name, self.question = name, None
        self._display.forget(NameWanted, NoSeat)

    def settle(self) -> Write | None:
        """The next write that the player's place needs, if any. It may ask them first."""
        state, me = self._state, self._me
        if chair := state.chairs.get(me):
            self.question = None
            return self._keep_chair(chair)
        self.question = self.question or self._open_question()
        if self.question and not self.context.attended:
            raise _refusal(self.question)
        if self.question:
            self._display.show_if_new(self.question)
            return None
        here, visitor = protocol.heartbeat("here"), state.visitors.get(me)
        if self.wants_seat and (chair := self._chair_to_take()):
            claim = protocol.claim(chair, self._member.occupant(self.name))
            arrival = {f"presence/{chair}": here, f"visitors/{me}": None, f"removed/{me}": None}
            return self._writing(claim | arrival)
        key = self._member.key if self.wants_seat else None
        if visitor and (visitor.name, visitor.key) == (self.name, key):
            return None
        since = visitor.since if visitor and visitor.key == key else TIMESTAMP
        entry = {"name": self.name, "key": key, "since": since, "presence": here}
        return self._writing({f"visitors/{me}": entry, f"removed/{me}": None})

    def require_dealt_in(self, *, put_out: bool) -> None:
        """For one who has a chair but no cards. A program does not wait unless it was asked to."""
        if (put_out or self._state.opening.start_at) and self._aim != Aim.WAIT:
            raise _refusal(NoSeat(_gone_on() if put_out else _begun()))

    def _open_question(self) -> NameWanted | NoSeat | None:
        if self.wants_seat and self._is_taken(self.name):
            return NameWanted(self.name, _name_taken(self.name))
        return self._no_seat() if self._aim == Aim.SIT_NOW else None

    def _stale_chair(self) -> bool:
        """Whether this user once left a chair behind, with a key that has since been deleted."""
        state, member = self._state, self._member
        chair = state.chairs.get(member.uid)
        return chair is not None and state.occupants[chair].key != member.key

    def _keep_chair(self, chair: str) -> Write | None:
        state, member = self._state, self._member
        sitting = state.occupants[chair]
        if self._stale_chair():
            if state.started and not (self.context.attended or self._aim == Aim.WAIT):
                raise _refusal(NoSeat(_begun()))
            if state.started:
                line = sentences(_begun(), phrase("You are in the next game."))
                self._display.trouble("stale chair", line)
            return None if state.started else self._writing(protocol.release(chair, sitting.tag))
        if self.name != sitting.name and (state.started or self._is_taken(self.name)):
            self.name = sitting.name  # The deal, or someone else's new name, came first.
        if self.name != sitting.name:
            return self._writing(protocol.claim(chair, member.occupant(self.name), sitting))
        return None if member.saved.name == self.name else partial(member.renamed, self.name)

    def _is_taken(self, name: str) -> bool:
        """By anyone seated, or by anyone ahead of this player in the queue."""
        state, me = self._state, self._me
        names = [who.name for who in state.occupants.values() if who.bot or who.uid != me]
        names += [visitor.name for visitor in self._ahead()]
        held_unseen = str(state.get("names", protocol.name_tag(name))) in state.invalid_claims
        return held_unseen or name_key(name) in map(name_key, names)

    def _chair_to_take(self) -> str | None:
        """Whoever is first in the queue takes a free chair. Only the host can replace a bot."""
        state = self._state
        if not (self._ahead() or state.started or state.redeal or state.stand_in(self.name)):
            return state.free_chair()
        return None

    def _no_seat(self) -> NoSeat | None:
        """None if the next game has not begun, and has room."""
        state, reasons = self._state, []
        if (state.started or state.redeal) and not state.seen_to_end:
            reasons.append(_gone_on() if self._entered else _begun())
        ahead = [who for who in self._ahead() if not state.stand_in(who.name)]
        if full := len(ahead) >= state.spare_chairs and not state.stand_in(self.name):
            reasons.append(
                phrase("The table is full: this game seats {most}.", most=state.most_seats)
            )
        return NoSeat(sentences(*reasons), full) if reasons else None

    def _ahead(self) -> list[Visitor]:
        """Those who are before this player in the queue."""
        queue = takewhile(lambda each: each[0] != self._me, self._presence.waiting().items())
        return [visitor for _uid, visitor in queue]

    def _writing(self, changes: Changes) -> Write:
        member, game = self._member, self._state.game

        async def write() -> None:
            await member.renamed(self.name)
            if self.wants_seat:
                await member.keep()
            if self._state.game == game:
                await self._connection.change(changes)

        return write


def _refusal(question: NameWanted | NoSeat) -> NoPlace:
    """What a program is told, where a person would be asked."""
    advice = _("You can watch it, or join with --wait.") if isinstance(question, NoSeat) else ""
    return NoPlace(f"{question.reason} {advice}".strip())


def _name_taken(name: str) -> str:
    return phrase("The name {name} is already at this table.", name=name)


def _gone_on() -> str:
    return phrase("The table has gone on without you.")


def _begun() -> str:
    return phrase("Play has already begun in that room.")
