"""A room in memory: one Ledger for each machine, and a store that delivers in any order."""

from random import Random

from msgspec.structs import replace

from engine import crypto
from engine.bots import find_bot
from engine.bots.bot import Turn
from engine.dealing.open import Layout
from engine.entry import read_body, verify, write_body
from engine.games import find_game
from engine.ledger import Ledger, Memory, signing_key
from engine.simulation import audience
from models.player import Player
from tests.support.games import PEOPLE


class SealedRoom:
    """The last `bots` seats run on seat 0's machine. `level` plays every seat."""

    def __init__(self, name, count, options=None, seed=0, bots=0, level="random", **more):
        self.more = more
        self.rng = Random(seed)
        self.game = find_game(name)
        self.options = self.game.options.read(options or {}, sealed=True)
        people = count - bots
        self.players = [Player(PEOPLE[seat]) for seat in range(people)]
        self.players += [Player(PEOPLE[seat], level, 0) for seat in range(people, count)]
        self.seeds = [self.rng.randbytes(32) for _ in range(people)]
        self.table = self.rng.randbytes(32)
        self.store = {}
        self.moves = {}
        """The true move behind each entry."""
        self.layouts, self.orders = [], []
        self.bots = {
            seat: find_bot(name, level)(seat, self.options, self.rng, False)
            for seat in range(count)
        }
        self.ledgers = [self.ledger(me) for me in range(people)]
        self._record_deals(self.ledgers[0].dealer)
        for me, ledger in enumerate(self.ledgers):
            mine = {s: bot for s, bot in self.bots.items() if ledger.machines.of[s] == me}
            ledger.engine.start(audience(mine))
        self.mail = []
        self.silent = set()
        """The machines that have stopped. The others give up on them at once."""

    @property
    def working(self):
        present = (each for each in self.ledgers if each.machines.me not in each.losses)
        return [ledger for ledger in present if ledger.machines.me not in self.silent]

    def ledger(self, me, memory=None):
        """A machine that has not been started. `me` is None for an onlooker."""
        runners = [s if p.runner is None else p.runner for s, p in enumerate(self.players)]
        keys = [bytes(signing_key(self.seeds[runner]).verify_key) for runner in runners]
        seed = b"" if me is None else self.seeds[me]
        table = self.game, self.options, self.players, keys, self.table
        return Ledger(*table, me, seed, memory or Memory(), **self.more)

    def rejoined(self, me, memory=None, store=None):
        """A new machine that has read the whole store."""
        ledger = self.ledger(me, memory)
        ledger.engine.start()
        ledger.audit(self.store if store is None else store)
        while ledger.advance():
            pass
        return ledger

    def post(self, place, entry):
        self.store[place] = entry
        self.mail += [(ledger, place) for ledger in self.ledgers]

    def answer(self, ledger, seat, move=None):
        """The entry that a machine would send. It is not posted."""
        if ledger.roll_call:
            return ledger.answer_roll_call(seat, self.silent)
        if ledger.chore:
            return ledger.do_chore(seat)
        move = move or self.bots[seat].choose(Turn(ledger.engine, seat))
        self.moves[ledger.place(seat)] = move
        return ledger.sign_move(seat, move)

    def body(self, place, entry=None):
        """What an entry says. By default, the one in the store."""
        first = self.ledgers[0]
        purpose = first._purpose(b"answer", place)
        key = first._keys[place.seat if place.runner is None else place.runner]
        return read_body(verify(key, purpose, entry or self.store[place]))

    def signed(self, place, body, **changes):
        """An entry as a modified client in that place's seat would write it."""
        first = self.ledgers[0]
        key = signing_key(self.seeds[first.machines.of[place.seat]])
        return write_body(key, first._purpose(b"answer", place), replace(body, **changes))

    def deliver(self, count=None):
        self.rng.shuffle(self.mail)
        batch = self.mail[:count]
        del self.mail[:count]
        for ledger, place in batch:
            ledger.receive(place, self.store[place])
            while ledger.advance():
                pass

    def write(self):
        """Each working machine posts what it owes. False if there was nothing."""
        before = len(self.store)
        for ledger in self.working:
            for seat in ledger.awaited:
                if (place := ledger.place(seat)) in self.store:
                    continue
                if seat in ledger.owed():
                    self.post(place, self.answer(ledger, seat))
                elif ledger.machines.of[seat] in self.silent:
                    self.post(place, ledger.give_up_on(seat))
        return len(self.store) > before

    def run(self, until=lambda: False):
        """Play on in a jumble of deliveries. If `until` stops it, all machines are in step."""
        while not all(ledger.ended for ledger in self.working):
            if not self.mail and until():
                return
            assert self.write() or self.mail, "the game is stuck"
            self.deliver(self.rng.randint(1, 2 * len(self.ledgers)))

    def steps(self):
        """Play in lockstep, yielding the Engine's step before each while all machines are level."""
        while not all(ledger.ended for ledger in self.working):
            yield self.working[0].engine.step
            assert self.write() or self.mail or self.working[0].ended, "the game is stuck"
            self.deliver()

    def true_face(self, slot, ledger=None):
        """What all the secrets together say of a slot of this machine's, or else the first's."""
        dealer = (ledger or self.ledgers[0]).dealer
        cipher = dealer.seals[slot].cipher
        secrets = [self.ledgers[machine].machines.secret for machine in dealer.machines.keys]
        return dealer._faces[crypto.decrypt(cipher, [crypto.share(x, cipher) for x in secrets])]

    def _record_deals(self, dealer):
        def written(slots):
            return [str(self.true_face(slot)) for slot in slots]

        def dealt(hands, stock, sealed_dealt=dealer.dealt):
            sealed_dealt(hands, stock)
            self.layouts.append(Layout([written(hand) for hand in hands], written(stock)))

        def shuffle(slots, sealed_shuffle=dealer.shuffle):
            shuffled = yield from sealed_shuffle(slots)
            self.orders.append(written(shuffled))
            return shuffled

        dealer.dealt, dealer.shuffle = dealt, shuffle
