"""A room in memory: one Ledger for each machine, and a store that delivers in any order."""

from random import Random

from msgspec.structs import replace

from engine import crypto
from engine.bots import find_bot
from engine.bots.bot import Turn
from engine.dealing.open import Layout
from engine.entry import read_body, write_body
from engine.games import find_game
from engine.ledger import Ledger, Memory, signing_key
from engine.simulation import audience
from engine.steps import Chore
from models.player import Player
from tests.support.games import PEOPLE


class SealedRoom:
    """The last `bots` seats run on seat 0's machine. `level` plays every seat."""

    def __init__(self, name, count, options=None, seed=0, bots=0, level="random"):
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
            mine = {s: bot for s, bot in self.bots.items() if ledger.dealer.machine_of[s] == me}
            ledger.engine.start(audience(mine))
        self.mail = []

    def ledger(self, me, memory=None):
        """A machine that has not been started. `me` is None for an onlooker."""
        runners = [s if p.runner is None else p.runner for s, p in enumerate(self.players)]
        keys = [bytes(signing_key(self.seeds[runner]).verify_key) for runner in runners]
        seed = b"" if me is None else self.seeds[me]
        return Ledger(
            self.game, self.options, self.players, keys, self.table, me, seed, memory or Memory()
        )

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
        if isinstance(ledger.engine.step, Chore):
            return ledger.do_chore(seat)
        move = move or self.bots[seat].choose(Turn(ledger.engine, seat))
        self.moves[ledger.place(seat)] = move
        return ledger.sign_move(seat, move)

    def body(self, place, entry=None):
        """What an entry says. By default, the one in the store."""
        first = self.ledgers[0]
        purpose = first._purpose(b"answer", place)
        return read_body(first._keys[place.seat], purpose, entry or self.store[place])

    def signed(self, place, body, **changes):
        """An entry as a modified client in that place's seat would write it."""
        first = self.ledgers[0]
        key = signing_key(self.seeds[first.dealer.machine_of[place.seat]])
        return write_body(key, first._purpose(b"answer", place), replace(body, **changes))

    def deliver(self, count=None):
        self.rng.shuffle(self.mail)
        batch = self.mail[:count]
        del self.mail[:count]
        for ledger, place in batch:
            ledger.receive(place, self.store[place])
            while ledger.advance():
                pass

    def run(self, until=lambda: False):
        """Play on in a jumble of deliveries. If `until` stops it, all machines are in step."""
        while not all(ledger.ended for ledger in self.ledgers):
            if not self.mail and until():
                return
            owing = [(ledger, seat) for ledger in self.ledgers for seat in ledger.owed()]
            assert owing or self.mail, "the game is stuck"
            for ledger, seat in owing:
                self.post(ledger.place(seat), self.answer(ledger, seat))
            self.deliver(self.rng.randint(1, 2 * len(self.ledgers)))

    def steps(self):
        """Play in lockstep, yielding before each step while all machines are level."""
        while not self.ledgers[0].ended:
            yield self.ledgers[0].engine.step
            for ledger in self.ledgers:
                for seat in ledger.owed():
                    self.post(ledger.place(seat), self.answer(ledger, seat))
            self.deliver()

    def true_face(self, slot):
        """What all the machines' secrets together say of a slot of the first machine's."""
        dealer = self.ledgers[0].dealer
        cipher = dealer.seals[slot].cipher
        shares = [crypto.share(ledger.dealer._secret, cipher) for ledger in self.ledgers]
        return dealer._faces[crypto.decrypt(cipher, shares)]

    def _record_deals(self, dealer):
        def written(slots):
            return [str(self.true_face(slot)) for slot in slots]

        def dealt(hands, stock):
            self.layouts.append(Layout([written(hand) for hand in hands], written(stock)))

        def shuffle(slots, sealed_shuffle=dealer.shuffle):
            shuffled = yield from sealed_shuffle(slots)
            self.orders.append(written(shuffled))
            return shuffled

        dealer.dealt, dealer.shuffle = dealt, shuffle
