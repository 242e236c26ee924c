"""Room games under a seeded mix of faults: `python -m tests.support.chaos [GAMES [FIRST_SEED]]`.

A seed fixes the game, its options, the seats, and which faults strike after how many writes. The
cards are sealed, so they differ every time.
"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

from client.core.recording import check
from client.files import archive
from engine.games import NAMES
from tests.support.games import PEOPLE, variants_of
from tests.support.players import PATIENCE, Party, assert_same_game, spare_port
from tests.support.relay import Relay

MOST_FAULTS = 6
AT_ONCE = 5
"""Games spend most of their time waiting for a fault to be noticed."""
IMPATIENT = (0.3, 5, 0.5, 1, 120)
"""For those who give up on another. The countdown has to end on every machine."""
UNREPEATED = ("autoplay", "words", "carried_on", "onlookers", "link", "notice", "missing", "saw")
"""Events that a player who comes back is not told again."""

LINK_FAULTS = {
    "stream cut": Relay.cut_streams,
    "stream silent": Relay.silence_streams,
    "stream stopped inside an event": Relay.stop_inside_event,
    "stream redirected": lambda relay: (relay.redirect_next_stream(), relay.cut_streams()),
    "stream cancelled": Relay.cancel_streams,
    "token revoked": Relay.revoke_streams,
    "reply lost": lambda relay: relay.lose_next_reply("/steps/"),
    "write lost": lambda relay: relay.swallow_next_write("/steps/"),
    "503": lambda relay: relay.refuse_next(2, 503),
    "link down": lambda relay: (relay.go_down(), time.sleep(0.5), relay.come_up()),
}


class Night:
    """One game. The host holds the database or shares a server, and each other link has a relay."""

    def __init__(self, seed, party, stack):
        self.party, self.rng = party, Random(seed)
        self.game = NAMES[seed % len(NAMES)]
        self.faults = Counter()
        self.lives = []
        """Every process that has played, with its player's name."""
        seats, options = self.rng.choice([each for each in variants_of(self.game) if each[0] > 1])
        host, *guests = names = PEOPLE[: min(seats, self.rng.choice((2, 3)))]
        self.port = spare_port()
        self.server = party.serve(self.port) if self.rng.random() < 0.5 else None
        self.relays = {
            name: stack.enter_context(Relay(self.port))
            for name in (names if self.server else guests)
        }
        flags = ["--game", self.game, "--start-at", seats, "--bots", seats - len(names)]
        flags += ["--level", "easy", *(f"--option={key}={value}" for key, value in options.items())]
        flags += self._link(host) or ("--bind", "127.0.0.1", "--port", self.port)
        self.players = {host: party.host(host, *flags, auto=True)}
        self.players[host].expect("room")
        for name in guests:
            self._join(name)

    def play(self):
        for _ in range(self.rng.randint(2, MOST_FAULTS)):
            if not self._goes_on(self.rng.randint(1, 8)):
                break
            self._strike()
        if self.rng.random() < 0.1 and self._goes_on(1):
            self._lose_a_player()
        self._judge()

    def _link(self, name):
        return ("--database", self.relays[name].url) if name in self.relays else ()

    def _join(self, name, **options):
        self.players[name] = self.party.join(name, *self._link(name), auto=True, **options)

    def _writes(self):
        return sum("/steps/" in path for each in self.relays.values() for _, path in each.requests)

    def _goes_on(self, writes):
        """Wait for this many more writes. False if the game ends first."""
        wanted, deadline = self._writes() + writes, time.monotonic() + PATIENCE
        while not any(each.all("over") or not each.running for each in self.players.values()):
            if self._writes() >= wanted:
                return True
            assert time.monotonic() < deadline, "the table is stuck"
            time.sleep(0.002)
        return False

    def _strike(self):
        fault = self.rng.choice([*LINK_FAULTS, *["player killed"] * 4, "database killed"])
        name = self.rng.choice(list(self.relays if fault in LINK_FAULTS else self.players))
        if fault in LINK_FAULTS:
            LINK_FAULTS[fault](self.relays[name])
        elif fault == "database killed" and self.server:
            self.server.kill()
            self.server = self.party.serve(self.port)
        else:
            name = PEOPLE[0] if fault == "database killed" else name
            fault = "player killed" if name in self.relays else "host killed with its database"
            self._restart(name)
        self.faults[fault] += 1

    def _kill(self, name):
        process = self.players.pop(name)
        process.kill()
        assert not process.stderr, process.stderr
        self.lives.append((name, process))
        return process

    def _restart(self, name, **options):
        # One who has seen the end has nothing to come back for, unless others need their database.
        if not self._kill(name).all("over") or any(self.party.home(name).glob("seats/*/seat.json")):
            self._join(name, **options)

    def _lose_a_player(self):
        gone = self.rng.choice(list(self.relays))
        self._kill(gone)
        for name in [*self.players]:
            self._restart(name, patience=IMPATIENT)
        self.faults["player gone for good"] += 1

    def _judge(self):
        over = assert_same_game(*self.players.values())
        for process in self.players.values():
            record = archive.load_record(Path(process.all("over")[-1]["record"]))
            assert list(check(record).engine.outcome.winners) == over["winners"]
        # What a player saw before a crash is the start of what they saw after it.
        for name, earlier in self.lives:
            for fingerprint, seen in _deals(earlier).items():
                final = (
                    _deals(self.players[name]).get(fingerprint) if name in self.players else None
                )
                assert final is None or final[: len(seen)] == seen, f"{name}'s game has changed"


def _deals(process):
    """The events of each deal, by its table's fingerprint."""
    deals = {}
    for line in process.lines:
        if line.get("event") == "begun":
            events = deals[line["fingerprint"]] = []
        elif deals and line["type"] == "event" and line["event"] not in UNREPEATED:
            events.append(line)
    return deals


def play_night(seed):
    """The faults that struck. Raises AssertionError if the game did not survive them."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        party = stack.enter_context(Party(folder))
        party.defaults |= {"TMPDIR": folder, "CHEAT_DISCOVERY": "off", "LC_ALL": "C.UTF-8"}
        night = Night(seed, party, stack)
        night.play()
        return night.faults


def _try_night(seed):
    try:
        return play_night(seed)
    except AssertionError:
        print(f"Seed {seed} failed.\n{traceback.format_exc()}", flush=True)
        return None


def main(games=1000, first=0):
    began = time.monotonic()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        nights = list(pool.map(_try_night, range(first, first + games)))
    faults = sum(filter(None, nights), Counter())
    for fault, count in faults.most_common():
        print(f"{count:6}  {fault}")
    failed, minutes = nights.count(None), (time.monotonic() - began) / 60
    print(f"{games} games, {faults.total()} faults, {failed} failed, in {minutes:.1f} minutes")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
