"""How moves travel in a room: a Ledger, fed from the database and writing to it."""

from base64 import b32encode
from collections.abc import Container, Iterable

from client.core.room import protocol
from client.core.room.connection import Connection
from client.core.room.membership import Membership
from client.core.room.opening import Legacy
from client.core.room.protocol import StartEntry
from client.core.room.seating import NoPlace
from client.core.room.state import RoomState
from client.core.tasks import Tasks
from client.core.tree import Path
from client.core.updates import Begun
from client.errors import Denied, Failure
from client.i18n import _
from client.present.presenter import find_presenter
from client.present.refusals import explained
from engine.afterword import Afterword
from engine.engine import Engine
from engine.entry import Marker, Place, digest
from engine.ledger import Ledger, Memory
from engine.moves import Move
from models.player import Player, Seat

MARKER_PAUSE = 3.0
"""Seconds before a marker that was denied is tried again."""


class RoomChannel:
    def __init__(
        self, member: Membership, connection: Connection, tasks: Tasks, *, watch: bool
    ) -> None:
        """For the game that the connection is following, which has started."""
        self.text = connection.state.get("start")
        self.start = start = _read_start(connection.state, member)
        self.chairs = [chair for chair, _who in start.roster]
        self._connection, self._tasks, self._journal = connection, tasks, member.journal
        self._posted: set[Place] = set()
        self._afterword: Afterword | None = None
        self.bot_moves = False
        """The player has quit, and their bot is finishing the game."""
        table = digest(b"start", str(self.text).encode())
        self.id = table.hex()[:8]

        host, old = self.chairs.index(start.host), start.protocol == protocol.OLD_PROTOCOL
        roster = [who for _chair, who in start.roster]
        players = [
            Player(protocol.printable(w.name), w.bot, host if w.bot else None) for w in roster
        ]
        keys = [bytes.fromhex((roster[host] if who.bot else who).key) for who in roster]
        people = {(who.uid, who.key): seat for seat, who in enumerate(roster) if not who.bot}
        own_seat = people.get((member.uid, member.key))
        self.erased = bool(member.journal and member.journal.has_erased(start.game))
        """This seat has seen the game through, and can now only watch it again."""
        self.seat = None if watch or self.erased else own_seat
        game, options = start.setup.rules(sealed=True)
        with explained(game.name):
            memory = Memory() if self.seat is None else self._memory(table, member)
            self.ledger = Ledger(
                game,
                options,
                players,
                keys,
                table,
                self.seat,
                member.seed,
                memory,
                first_protocol=old,
            )
            self.engine.resume(start.progress)
        self._shows_bluffs = start.setup.show_bluffs and find_presenter(game.name).bluffs
        code = b32encode(table).decode()
        self.begun = Begun(
            protocol.checked(start.setup),
            tuple(players),
            self.seat,
            member.invite.room,
            fingerprint="-".join(code[at : at + 4] for at in range(0, 16 if old else 32, 4)),
            hosting=own_seat == host and not old,
            needed=self.seat is not None and (bool(member.server) or not self.ledger.repairable),
            stand_ins={
                seat: protocol.printable(who.stands_for)
                for seat, who in enumerate(roster)
                if who.bot and who.stands_for
            },
        )

    @property
    def engine(self) -> Engine:
        return self.ledger.engine

    @property
    def ended(self) -> bool:
        return self.ledger.ended

    @property
    def number(self) -> int:
        return self.ledger.number

    @property
    def paused(self) -> bool:
        return bool(self.ledger.roll_call) or self.ledger.repairing

    @property
    def redealt(self) -> bool:
        """Whether the deal is void for want of a machine, and is made again without it."""
        void, losses = self.ledger.void, self.ledger.losses.values()
        if void and self.start.protocol == protocol.OLD_PROTOCOL:
            return void.cause.code == "given_up"
        return any(void and loss.cause is void.cause for loss in losses)

    @property
    def fouled(self) -> list[Seat]:
        """The machines that are out for what they wrote, rather than for being away."""
        losses = self.ledger.losses.items()
        return [machine for machine, loss in losses if loss.cause.code != "given_up"]

    @property
    def unshown(self) -> list[Seat]:
        """The machines that have yet to prove what they laid."""
        return list(self._afterword.awaited) if self._afterword else []

    def owed(self) -> list[Seat]:
        return self.ledger.owed()

    def submit(self, seat: Seat, move: Move) -> None:
        connection, handed = self._connection, ("handed", self.chairs[seat])
        if self.bot_moves and seat == self.seat and not connection.state.get(*handed):
            connection.put(connection.path(*handed), protocol.step_key(self.number))
        self._post(self.ledger.place(seat), self.ledger.sign_move(seat, move))

    def receive(self, path: Path) -> None:
        """Take the entries that a change at this path has brought."""
        seats = {chair: seat for seat, chair in enumerate(self.chairs)}
        placed = {}
        for step, chair, other, entry in self._connection.state.entries(path):
            if chair in seats and other in ("", *seats):
                runner = seats[chair] if other else None
                placed[Place(step, seats[other or chair], runner)] = self._entry(entry)
        if len(path) < 2:  # These are all that the database holds.
            self.ledger.audit(placed)
            self._posted = set(placed)
        else:
            for place, entry in placed.items():
                self.ledger.receive(place, entry)

    def work(self) -> None:
        """Apply what has arrived, do this machine's chores, and send what a crash left unsent."""
        ledger = self.ledger
        while ledger.advance():
            pass
        for seat in ledger.mine():
            place = ledger.place(seat)
            if place in ledger.memory.sent:
                self._post(place, ledger.memory.sent[place])
            elif ledger.chore:
                self._post(place, ledger.do_chore(seat))
        if self.engine.outcome and self._shows_bluffs:
            self._show_bluffs()

    def give_up_on(self, machines: Container[Seat], *, redeal: bool) -> None:
        """Put a marker wherever one of these machines is awaited."""
        ledger = self.ledger
        for seat in ledger.awaited:
            if ledger.machines.of[seat] in machines and ledger.place(seat) not in self._posted:
                by, entry = ledger.give_up_on(seat, redeal=redeal)
                self._post(ledger.place(seat), {"by": self.chairs[by], "void": entry})

    def answer_roll_call(self, gone: Iterable[Seat]) -> None:
        for seat in self.ledger.owed():
            self._post(self.ledger.place(seat), self.ledger.answer_roll_call(seat, gone))

    def _show_bluffs(self) -> None:
        if not self._afterword:
            self._afterword = Afterword(self.ledger)
            if own := self._afterword.own_entry():
                self._post(*own)
        self._afterword.advance()

    def _entry(self, stored: object) -> object:
        match stored:
            case {"by": str(chair), "void": str(entry)}:
                return Marker(self.chairs.index(chair) if chair in self.chairs else -1, entry)
        return stored

    def _post(self, place: Place, value: object) -> None:
        if place not in self._posted:
            self._posted.add(place)
            self._tasks.spawn(self._send(place, value))

    async def _send(self, place: Place, value: object) -> None:
        assert self._journal
        # An entry is saved before it is sent: after a crash, a different one would be a fork.
        await self._journal.saved
        connection, game = self._connection, self.start.game
        chair, other = self.chairs[place.seat], ""
        if place.runner is not None:
            chair, other = self.chairs[place.runner], chair
        path = connection.path("steps", protocol.step_key(place.step, other), chair, game=game)
        try:
            await connection.put(path, value)
        except Denied:
            if not isinstance(value, str):  # The database may have heard from the marked player.
                self._tasks.later(MARKER_PAUSE, lambda: self._posted.discard(place))
                return
            # Usually the place is filled already, or the deal is over, and the stream will say so.
            ends = connection.path("next", "ends", game=game)
            if await connection.get(path) is None and await connection.get(ends) is None:
                raise Failure(_("The database refused your move.")) from None

    def _memory(self, table: bytes, member: Membership) -> Memory:
        assert self._journal
        game, before = self.start.game, self._journal.heading
        if not self._journal.covers(game, table.hex()):
            if before and before.game >= game:
                raise rolled_back()
            first_entry = "steps", protocol.step_key(0), self.chairs[self.seat or 0]
            if isinstance(self._connection.state.get(*first_entry), str):
                raise Failure(
                    _("Your seat's journal is missing, and with it the key to your hand.")
                )
            if self.start.protocol != protocol.OLD_PROTOCOL:
                _require_true_match(self.start, self._connection.state, member)
            self._journal.begin(game, table.hex())
        return self._journal


def rolled_back() -> Failure:
    return Failure(_("The log was rolled back: the database has lost entries that it showed."))


def _read_start(state: RoomState, member: Membership) -> StartEntry:
    if start := protocol.unpacked(state.get("start"), StartEntry):
        old = start.protocol == protocol.OLD_PROTOCOL and member.allows_old_protocol(state.game)
        if not (old or start.protocol in protocol.PLAYED_ALIKE):
            protocol.require_protocol(start.protocol)
        occupants = dict(start.roster)
        uids = [who.uid for who in occupants.values() if not who.bot]
        # The place is checked because an old start, used again, would bring back old keys.
        if (
            (start.room, start.game) == (member.saved.id, state.game)
            and len(occupants) == len(start.roster)
            and len(set(uids)) == len(uids)
            and start.host in occupants
            and not occupants[start.host].bot
            and (old or _fits_the_chairs(start, state, member))
        ):
            return start
    raise NoPlace(_("The host's start entry is malformed."))


def _fits_the_chairs(start: StartEntry, state: RoomState, member: Membership) -> bool:
    """The rules go by chairs. A host must not have this player answer for one that is another's."""
    own = [chair for chair, who in start.roster if who.uid == member.uid and not who.bot]
    dealt = state.old or state.children("dealt").keys() == dict(start.roster).keys()
    return (
        dealt
        and own in ([], [state.chairs.get(member.uid)])
        and start.host == state.chairs.get(state.host)
    )


def _require_true_match(start: StartEntry, state: RoomState, member: Membership) -> None:
    """A deal that is made again keeps its rules, its order and its scores, and has nobody new."""
    true = start.progress in ((), member.saved.progress)
    if match := Legacy.of_lobby(state).redeal_for(member.key):
        true = (
            true
            and (start.setup, start.progress) == (match.setup, state.opening.progress)
            and [chair for chair, _who in start.roster] == state.in_playing_order(match.chairs)
            and all(who.bot or who.key in match.keys for _chair, who in start.roster)
        )
    if not true:
        raise NoPlace(_("The host has dealt with scores that this table never had."))
