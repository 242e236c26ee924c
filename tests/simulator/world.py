"""The core's ports on a virtual clock: machines, their disks and links, and databases in memory."""

import heapq
from collections import deque
from copy import deepcopy
from functools import cache
from itertools import count
from unittest.mock import patch
from urllib.parse import urlsplit

from client.access import rooms
from client.core.address import Address, Identity
from client.core.ports import Ports, Reach
from client.core.settings import Settings
from client.core.stored import FinishedGame
from client.core.tasks import Pending
from client.errors import Denied, DiskFull, Failure, Forgotten, NoDatabase, PortBusy, Unreachable
from client.lan.database import tree
from client.lan.database.rules import Rules, shipped_rules

EPOCH = 1_800_000_000
REQUEST_TIMEOUT = 4
STREAM_TIMEOUT = 75
STRANGER = "another program"


class Timer:
    def __init__(self, job):
        self.job = job

    def cancel(self):
        self.job = None

    def ring(self):
        if self.job:
            self.job()


class World:
    def __init__(self, rng):
        self.rng = rng
        self.now = 1000.0
        self.listening = {}
        """What answers at each URL: a Database, or STRANGER."""
        self.journalled = set()
        """Each text that has reached a journal, though a later game may have replaced that."""
        self.announced = {}
        """The door of each room that can be found by name, by its URL."""
        self.sign_in_survives = False
        """As on Firebase, where signing in is a service of its own."""
        self.on_commit = self.on_send = lambda *details: None
        self._due, self._numbers = [], count()

    def later(self, seconds, job):
        heapq.heappush(self._due, (self.now + max(0, seconds), next(self._numbers), job))

    def run(self, seconds, until=lambda: False):
        """True if `until` came true in that time."""
        end = self.now + seconds
        while self._due and self._due[0][0] <= end:
            self.now, _number, job = heapq.heappop(self._due)
            job()
            if until():
                return True
        self.now = end
        return False


@cache
def firebase_rules():
    """With Firebase's longer silences. Anyone may host, since these machines have no host keys."""
    with patch.object(rooms, "ON_A_LAN", rooms.ON_FIREBASE):
        return Rules(rooms.rules_document())


class Database:
    """A tree that takes only the writes which the access rules allow."""

    def __init__(self, world, clock_error=0, rules=None, on_firebase=False):
        self.world, self.clock_error = world, clock_error
        self.rules = rules or (firebase_rules() if on_firebase else shipped_rules())
        self.root, self.users, self.streams = {}, set(), []
        self.up = True

    def get(self, *place):
        return tree.dig(self.root, place)

    def leaf(self, place):
        return None if isinstance(node := self.get(*place), dict) else node

    def exists(self, place):
        return self.get(*place) is not None

    def keys(self, place):
        return iter(node if isinstance(node := self.get(*place), dict) else ())

    def write(self, uid, values):
        now = round((EPOCH + self.world.now + self.clock_error) * 1000)

        def resolve(place, request):
            return now if request == "timestamp" else (self.leaf(place) or 0) + request["increment"]

        changes = {at: tree.absorb(at, value, resolve) for at, value in values.items()}
        if not self.rules.may_write(self, uid, changes, now):
            raise Denied("Permission denied")
        self.store(changes, uid)

    def store(self, changes, uid=None):
        """Whatever the rules say."""
        before = {place: self.get(*place) for place in changes}
        for place, node in changes.items():
            _store(self.root, place, deepcopy(node))
        self.world.on_commit(self, uid, changes, before)
        for stream in list(self.streams):
            depth = len(stream.path)
            news = [(p[depth:], node) for p, node in changes.items() if p[:depth] == stream.path]
            above = (p for p in changes if len(p) < depth and stream.path[: len(p)] == p)
            news += [((), self.get(*stream.path)) for _place in above]
            if news and changes != before:
                stream.send(deepcopy(news))

    def go_down(self):
        self.up = False
        for stream in list(self.streams):
            stream.cut()


def _outcome_of(job):
    try:
        return job()
    except Failure as failure:
        return failure


def _store(parent, place, node):
    key, *rest = place
    if rest:
        if not isinstance(parent.get(key), dict):
            parent[key] = {}
        _store(parent[key], rest, node)
    else:
        parent[key] = node
    if parent[key] in (None, {}):
        del parent[key]


class Machine:
    """What outlasts a process: an address, a clock, a link and a disk."""

    def __init__(self, world, number):
        self.world, self.host = world, f"machine{number}"
        self.latency = 0.002
        self.clock_error, self.project = 0, None
        self.offline_until = self.lossy_until = self.disk_full_until = 0
        self.settings, self.seats, self.hosted = Settings(), [], {}
        self.records, self.results, self.unfinished = {}, {}, {}

    @property
    def online(self):
        return self.world.now >= self.offline_until

    def hop(self):
        return self.latency * self.world.rng.uniform(0.5, 1.5)


class Process:
    """One run of the program. It is the core's Scheduler, Storage and Network."""

    def __init__(self, machine):
        self.machine, self.world = machine, machine.world
        self.ports = Ports(self, self, self)
        self.alive = True
        self.sign_ups = []
        self.stores, self.servers = [], []
        self.seat = self.stream = self.silent_since = None
        """The latest seat that it has held, stream that it has opened, and end of its heartbeat."""
        self.on_discard = self.on_hear = lambda *details: None
        self.asleep_until = self.busy_until = 0
        self._inbox, self._disk_queue = deque(), deque()

    # What befalls it

    def die(self):
        """Some of the writes that were on their way to the disk have landed."""
        self.alive = False
        for write, _done in list(self._disk_queue)[: self.world.rng.randint(0, 3)]:
            if isinstance(_outcome_of(write), Failure):
                break
        for held in (*self.stores, *self.servers):
            held.close()
        for seat in self.machine.seats:
            seat.holder = None if seat.holder is self else seat.holder

    def sleep(self, seconds):
        """Everything stops, and its connections die without a word."""
        self.asleep_until = max(self.asleep_until, self.world.now + seconds)
        self.machine.offline_until = max(self.machine.offline_until, self.asleep_until)
        self.stall(seconds)

    def stall(self, seconds):
        """The core is held up, as by a long proof. The threads behind its ports run on."""
        self.busy_until = max(self.busy_until, self.world.now + seconds)
        self.world.later(self.busy_until - self.world.now, self._drain)

    # Scheduler

    def now(self):
        return self.world.now

    def later(self, seconds, job):
        timer = Timer(job)
        self.world.later(seconds, lambda: self.post(timer.ring))
        return timer

    def post(self, job):
        self._inbox.append(job)
        self._drain()

    def _drain(self):
        while self._inbox and self.alive and self.world.now >= self.busy_until - 1e-6:
            self._inbox.popleft()()

    # Storage. Each write takes a moment, as in a browser.

    def date(self):
        return EPOCH + self.world.now + self.machine.clock_error

    def on_disk(self, job, *, writes=True):
        def attempt():
            if writes and self.world.now < self.machine.disk_full_until:
                raise DiskFull("Cannot write: No space left on device.")
            return job()

        def land():
            if self.alive:
                write, answer = self._disk_queue.popleft()
                Pending.of(write).then(lambda outcome: self.post(lambda: answer.finish(outcome)))

        self._disk_queue.append((attempt, done := Pending()))
        self.world.later(self.world.rng.uniform(0, 0.01), land)
        return done

    def remember(self, **changes):
        self.machine.settings = self.machine.settings.changed(**changes)

    def seats(self, door):
        latest_first = sorted(self.machine.seats, key=lambda seat: -seat.written)
        files = [SeatFile(self, seat) for seat in latest_first]
        return self.on_disk(lambda: [f for f in files if f.age < f.saved.lifetime], writes=False)

    def new_seat(self, door, saved):
        def create():
            self.seat = Seat(saved, self)
            self.machine.seats.append(self.seat)
            return SeatFile(self, self.seat)

        return self.on_disk(create)

    def known_rooms(self):
        return self.on_disk(lambda: list(self.machine.hosted.values()), writes=False)

    def save_known(self, room):
        return self.on_disk(lambda: self.machine.hosted.update({room.room: room}))

    def forget_known(self, room):
        self.machine.hosted.pop(room.room, None)

    def save_game(self, id, record, result):
        def save():
            self.machine.records[id] = FinishedGame(1, id, record.game, self.date()), record
            key = result.id if result else id
            self.machine.results[key] = self.machine.results.get(key) or result
            return id

        return self.on_disk(save)

    def finished_games(self):
        games = self.machine.records.values()
        return self.on_disk(lambda: [listed for listed, _record in games][::-1], writes=False)

    def record(self, place):
        return self.on_disk(lambda: self.machine.records[place][1], writes=False)

    def results(self):
        results = self.machine.results.values()
        return self.on_disk(lambda: ([*filter(None, results)], []), writes=False)

    def unfinished_games(self):
        games = self.machine.unfinished.values()
        return self.on_disk(lambda: (sorted(games, key=lambda game: -game.date), []), writes=False)

    def save_unfinished(self, game, over):
        def save():
            if unchanged := self._date_of(game.id) == over:
                self.machine.unfinished[game.id] = game
            return unchanged

        return self.on_disk(save)

    def forget_unfinished(self, id, date=None):
        games = self.machine.unfinished
        self.on_disk(lambda: date in (None, self._date_of(id)) and games.pop(id, None))

    def _date_of(self, id):
        return getattr(self.machine.unfinished.get(id), "date", None)

    # Network

    def project(self):
        return self.machine.project

    def connect(self, address, identity):
        self.stores.append(store := Store(self, address, identity))
        return store

    def host_key(self, address):
        return None

    def reach(self, address):
        return Pending.of(lambda: Reach(address, worldwide=bool(address.api_key)))

    def nearby(self, door, seconds):
        found = Pending()
        urls = [url for url, each in self.world.announced.items() if each == door]
        addresses = [Address(url) for url in urls if self.machine.online]
        self.later(0.01 if addresses else seconds, lambda: found.finish(addresses))
        return found

    def serve(self, seat, bind, port):
        def start():
            self.servers.append(server := Server(self, seat.stored, port))
            return server

        return Pending.of(start)


class Seat:
    """A seat's folder."""

    def __init__(self, saved, holder):
        self.saved, self.holder, self.written = saved, holder, holder.world.now
        self.heading, self.notes, self.database = None, [], None


class SeatFile:
    def __init__(self, process, stored):
        self._process, self.stored, self.saved = process, stored, stored.saved
        self.age = process.world.now - stored.written

    def in_use(self):
        return self.stored.holder is not None

    def hold(self):
        def take():
            if self.stored.holder:
                raise Failure("The seat is held by another terminal.")
            self.stored.holder, self._process.seat = self._process, self.stored
            return self.stored.heading, list(self.stored.notes)

        return self._process.on_disk(take, writes=False)

    def save(self, saved):
        return self._change(saved=saved)

    def begin_journal(self, heading):
        return self._change(heading=heading, notes=[])

    def add_note(self, note, *, durable):
        def write():
            self.stored.notes.append(note)
            self._process.world.journalled.add(note.text)

        return self._process.on_disk(write)

    def _change(self, **fields):
        written = self._process.world.now
        return self._process.on_disk(lambda: vars(self.stored).update(fields, written=written))

    def release(self):
        self.stored.holder = None

    def discard(self):
        self._process.on_discard(self.stored)
        self._process.machine.seats.remove(self.stored)


class Server:
    def __init__(self, process, seat, port):
        self._world = world = process.world
        host = process.machine.host
        free = (each for each in count(40000) if f"http://{host}:{each}" not in world.listening)
        self.port = port or next(free)
        self.address = Address(f"http://{host}:{self.port}")
        self.public_addresses = [self.address]
        if self.address.url in world.listening:
            raise PortBusy(f"Port {port} is already in use.")
        seat.database = seat.database or Database(world)
        self._database = world.listening[self.address.url] = seat.database
        seat.database.up, seat.database.machine = True, process.machine
        seat.database.clock_error = process.machine.clock_error

    def announce(self, room, door, game, host, *, private):
        self._world.announced.pop(self.address.url, None)
        if not private:
            self._world.announced[self.address.url] = door

    def close(self):
        if database := self._database:
            self._database = None
            database.go_down()
            del self._world.listening[self.address.url]
            self._world.announced.pop(self.address.url, None)


class Store:
    def __init__(self, process, address, identity):
        self.process, self.address, self.identity = process, address, identity
        self._world, self._machine = process.world, process.machine
        self._streams, self._signed_up_at = [], []
        self._repeating, self._beat_lands = None, 0

    @property
    def local(self):
        return urlsplit(self.address.url).hostname == self._machine.host

    def hop(self):
        return 0.001 if self.local else self._machine.hop()

    @property
    def linked(self):
        """Whether packets get through, whatever is there to take them."""
        far = getattr(self._world.listening.get(self.address.url), "machine", self._machine)
        return self.local or (self._machine.online and far.online)

    def reach(self, *, signing_in=False):
        database = self._world.listening.get(self.address.url)
        if database is STRANGER:
            raise NoDatabase("It answers, but not as a database does.")
        if not database or not (database.up or (signing_in and self._world.sign_in_survives)):
            raise Unreachable("Cannot reach it.")
        if self.identity and self.identity.uid not in database.users:
            raise Forgotten("The database no longer knows this player.")
        return database

    def _request(self, handle):
        """A request or its reply can be lost, and the client cannot tell which."""
        answer, world, there = Pending(), self._world, self.hop()

        def reply(seconds, outcome):
            self.process.later(seconds, lambda: answer.finish(outcome))

        def is_lost():
            lossy = world.now < self._machine.lossy_until and not self.local
            return not self.linked or (lossy and world.rng.random() < 0.25)

        def arrive():
            if is_lost():
                return reply(REQUEST_TIMEOUT, Unreachable("Cannot reach it."))
            outcome = _outcome_of(handle)
            if is_lost():
                return reply(world.rng.choice((0.01, REQUEST_TIMEOUT)), Unreachable("No reply."))
            return reply(self.hop(), outcome)

        world.later(there, arrive)
        return answer

    def sign_in(self):
        """A sign-up is counted once its reply has come: one that was lost has to be repeated."""

        def handle():
            database = self.reach(signing_in=True)
            if not self.identity:
                self.identity = Identity(f"u{self._world.rng.getrandbits(48):x}", "token")
                database.users.add(self.identity.uid)
                self._signed_up_at = [database]
            return self.identity

        def count(outcome):
            if not isinstance(outcome, Failure):
                self.process.sign_ups += self._signed_up_at
                self._signed_up_at = []

        (answer := self._request(handle)).then(count)
        return answer

    def get(self, path, shallow=False):
        def handle():
            node = self.reach().get(*path)
            return dict.fromkeys(node, True) if shallow and node else deepcopy(node)

        return self._request(handle)

    def put(self, path, value):
        self._world.on_send(self.process, path, value)
        return self._request(lambda: self.reach().write(self.identity.uid, {path: value}))

    def patch(self, path, children):
        values = {(*path, *key.split("/")): value for key, value in children.items()}
        return self._request(lambda: self.reach().write(self.identity.uid, values))

    def listen(self, path, on_change, on_link, on_failure):
        def hear(changes):
            self.process.on_hear(stream, changes)
            on_change(changes)

        self.process.stream = stream = Stream(self, path, hear, on_link, on_failure)
        self._streams.append(stream)
        return stream

    def repeat(self, path, value, seconds):
        def write():
            if self.linked:
                _outcome_of(lambda: self.reach().write(self.identity.uid, {path: value}))

        def beat():
            if self._repeating is beat:
                self._beat_lands = max(self._beat_lands, self._world.now + self.hop())
                if self._world.now >= self.process.asleep_until:
                    self._world.later(self._beat_lands - self._world.now, write)
                self._world.later(seconds, beat)

        self._repeating, self.process.silent_since = beat, None
        beat()

    def stop_repeating(self):
        self._repeating, stopped = None, Pending()
        self.process.silent_since = self._world.now
        self.process.later(self._beat_lands - self._world.now, lambda: stopped.finish(None))
        return stopped

    def close(self):
        self._repeating = None
        for stream in self._streams:
            stream.close()


class Stream:
    def __init__(self, store, path, on_change, on_link, on_failure):
        self.path = path
        self.store, self._world = store, store.process.world
        self._on_change, self._on_link, self._on_failure = on_change, on_link, on_failure
        self._database, self._attempt, self._arrives, self._silent = None, None, 0, False
        self._connect(store.hop())

    def send(self, changes):
        """One event that cannot get through silences the connection, which still looks open."""
        if not self._silent and not self.store.linked:
            self._silent, attempt = True, self._attempt
            self._world.later(STREAM_TIMEOUT, lambda: attempt is self._attempt and self.cut())
        if not self._silent:
            self._deliver(self._on_change, changes)

    def cut(self):
        if not self._silent or self.store.linked:
            self._deliver(self._on_link, False)
        self._connect(self._world.rng.uniform(0.1, 3))

    def reconnect(self):
        if self._attempt:
            self._connect(self.store.hop())

    def close(self):
        self._attempt = None
        if self._database:
            self._database.streams.remove(self)
            self._database = None

    def _deliver(self, handler, news):
        self._arrives = max(self._arrives + 1e-6, self._world.now + self.store.hop())
        self.store.process.later(self._arrives - self._world.now, lambda: handler(news))

    def _connect(self, seconds):
        def attempt():
            if attempt is not self._attempt:
                return
            self._silent = False
            try:
                if not self.store.linked:
                    raise Unreachable("Cannot reach it.")
                self.source = self._database = self.store.reach()
            except Unreachable:
                self.cut()
            except Failure as failure:
                self.close()
                self._deliver(self._on_failure, failure)
            else:
                self._database.streams.append(self)
                self.send([((), deepcopy(self._database.get(*self.path)))])

        self.close()
        self._attempt = attempt
        self._world.later(seconds, attempt)
