"""How moves travel in a room: a Ledger, fed from the database and writing to it."""

from base64 import b32encode
from collections.abc import Container, Iterable

from client.core.room import protocol
from client.core.room.context import Context, Part
from client.core.room.opening import CarriedOver
from client.core.room.protocol import StartEntry
from client.core.room.seating import NoPlace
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


class RoomChannel(Part):
    """For the game that the connection is following, which has started."""

    first_protocol = False
    ends_with_its_lobby = True
    """Whoever opens the next lobby during the deal has ended it, whether or not they say so."""

    def __init__(self, context: Context, *, watch: bool) -> None:
        super().__init__(context)
        self.text = self._state.get("start")
        start, member = protocol.unpacked(self.text, StartEntry), self._member
        if not start:
            raise _malformed()
        if not (start.protocol in protocol.PLAYED_ALIKE or self.first_protocol):
            protocol.require_protocol(start.protocol)
        self.start = start
        self.chairs = [chair for chair, _who in start.roster]
        self.uids = [who.uid for _chair, who in start.roster]
        if not (self._is_well_formed() and self._fits_the_chairs()):
            raise _malformed()
        self._posted: set[Place] = set()
        self._afterword: Afterword | None = None
        self.bot_moves = False
        """The player has quit, and their bot is finishing the game."""
        table = digest(b"start", str(self.text).encode())
        self.id = table.hex()[:8]

        host, roster = self.chairs.index(start.host), [who for _chair, who in start.roster]
        players = [
            Player(protocol.printable(w.name), w.bot, host if w.bot else None) for w in roster
        ]
        keys = [bytes.fromhex((roster[host] if who.bot else who).key) for who in roster]
        people = {(who.uid, who.key): seat for seat, who in enumerate(roster) if not who.bot}
        self._own_seat = people.get((self._me, member.key))
        self.erased = bool(member.journal and member.journal.has_erased(start.game))
        """This seat has seen the game through, and can now only watch it again."""
        self.seat = None if watch or self.erased else self._own_seat
        game, options = start.setup.rules(sealed=True)
        with explained(game.name):
            memory = Memory() if self.seat is None else self._memory(table)
            own, first = (self.seat, member.seed, memory), self.first_protocol
            self.ledger = Ledger(game, options, players, keys, table, *own, first_protocol=first)
            self.engine.resume(start.progress)
        self.begun = self._describe(table, tuple(players))

    def _describe(self, table: bytes, players: tuple[Player, ...]) -> Begun:
        start, member, code = self.start, self._member, b32encode(table).decode()
        return Begun(
            protocol.checked(start.setup),
            players,
            self.seat,
            member.invite.room,
            fingerprint="-".join(code[at : at + 4] for at in range(0, 32, 4)),
            hosting=self._own_seat == self.chairs.index(start.host),
            needed=self.seat is not None and (bool(member.server) or not self.ledger.repairable),
            stand_ins={
                seat: protocol.printable(who.stands_for)
                for seat, (_chair, who) in enumerate(start.roster)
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
        return any(void and loss.cause is void.cause for loss in losses)

    @property
    def fouled(self) -> list[Seat]:
        """The machines that are out for what they wrote, rather than for being away."""
        losses = self.ledger.losses.items()
        return [machine for machine, loss in losses if loss.cause.code != "given_up"]

    @property
    def unshown(self) -> list[str]:
        """The users who have yet to prove what they laid."""
        awaited = self._afterword.awaited if self._afterword else ()
        return [self.uids[machine] for machine in awaited]

    def owed(self) -> list[Seat]:
        return self.ledger.owed()

    def submit(self, seat: Seat, move: Move) -> None:
        connection, handed = self._connection, ("handed", self.chairs[seat])
        if self.bot_moves and seat == self.seat and not self._state.get(*handed):
            connection.put(connection.path(*handed), protocol.step_key(self.number))
        self._post(self.ledger.place(seat), self.ledger.sign_move(seat, move))

    def receive(self, path: Path) -> None:
        """Take the entries that a change at this path has brought."""
        seats = {chair: seat for seat, chair in enumerate(self.chairs)}
        placed = {}
        for step, chair, other, entry in self._state.entries(path):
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
        wanted = self.start.setup.show_bluffs and find_presenter(self.engine.game.name).bluffs
        if self.engine.outcome and wanted:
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
        assert self._member.journal
        # An entry is saved before it is sent: after a crash, a different one would be a fork.
        await self._member.journal.saved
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

    def _memory(self, table: bytes) -> Memory:
        journal, game = self._member.journal, self.start.game
        assert journal
        if not journal.covers(game, table.hex()):
            if journal.heading and not protocol.is_before(journal.heading.game, game):
                raise rolled_back()
            first_entry = "steps", protocol.step_key(0), self.chairs[self.seat or 0]
            if isinstance(self._state.get(*first_entry), str):
                raise Failure(
                    _("Your seat's journal is missing, and with it the key to your hand.")
                )
            if not self._is_true_match():
                raise NoPlace(_("The host has dealt with scores that this table never had."))
            journal.begin(game, table.hex())
        return journal

    # What a host may not deal

    def _is_well_formed(self) -> bool:
        start = self.start
        people = {chair: who.uid for chair, who in start.roster if not who.bot}
        # The place is checked because an old start, used again, would bring back old keys.
        return (
            (start.room, start.game) == (self._member.saved.id, self._state.game)
            and len(set(self.chairs)) == len(self.chairs)
            and len(set(people.values())) == len(people)
            and start.host in people
        )

    def _fits_the_chairs(self) -> bool:
        """The rules go by chairs. A host must not have this player answer for another's."""
        state = self._state
        own = [chair for chair, who in self.start.roster if who.uid == self._me and not who.bot]
        return (
            self._is_listed_as_dealt()
            and own in ([], [state.chairs.get(self._me)])
            and self.start.host == state.chairs.get(state.host)
        )

    def _is_listed_as_dealt(self) -> bool:
        return self._state.children("dealt").keys() == set(self.chairs)

    def _is_true_match(self) -> bool:
        """A deal that is made again keeps its rules, order and scores, and has nobody new."""
        start, state = self.start, self._state
        if start.progress not in ((), self._member.saved.progress):
            return False
        match = CarriedOver.of_lobby(state).redeal_for(self._member.key)
        return not match or (
            (start.setup, start.progress) == (match.setup, state.opening.progress)
            and self.chairs == state.in_playing_order(match.chairs)
            and all(who.bot or who.key in match.keys for _chair, who in start.roster)
        )


def rolled_back() -> Failure:
    return Failure(_("The log was rolled back: the database has lost entries that it showed."))


def _malformed() -> Failure:
    return NoPlace(_("The host's start entry is malformed."))
