"""What must hold in every game, with every option, on both dealers."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine import crypto
from engine.bots import LEVELS
from engine.bots.bot import Turn
from engine.dealing.open import OpenDealer, StackedDealer
from engine.games import find_game
from engine.moves import CardMove, Move
from engine.record import record_of
from engine.refusal import Refusal
from engine.steps import Question
from tests.simulator.chance import toy_group
from tests.support.games import (
    every_game,
    every_variant,
    finished,
    new_engine,
    replayed,
    slots_in,
    turns,
    variants_of,
)
from tests.support.sealed import SealedRoom

SEEDS = range(4)


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    """No test here is of a bot's strength, and Mighty's hardest takes seconds over a deal."""
    monkeypatch.setattr("engine.bots.mighty.contest.WORK", 2000)


def snapshot(engine):
    views = [engine.view(seat) for seat in range(len(engine.players))]
    places = [(slot.id, slot.seen_by) for slot in slots_in(engine.state)]
    return views, places, engine.awaited, engine.number, len(engine.moves)


@every_game
def test_the_variants_try_every_option(name):
    tried = {key for _count, options in variants_of(name) for key in options}
    assert tried == set(find_game(name).options.listed())


@every_variant
def test_cards_are_conserved(name, count, options):
    for seed in SEEDS:
        for engine, _seat in turns(name, count, options, seed):
            deal = engine.dealer.layouts()[-1]
            dealt = Counter(face for part in (*deal.hands, deal.stock) for face in part)
            assert Counter(str(slot.known_face) for slot in slots_in(engine.state)) == dealt


@every_variant
def test_listed_moves_are_accepted_and_read_back_as_themselves(name, count, options):
    rng = Random(0)
    for engine, seat in turns(name, count, options, 1):
        moves = [] if seat is None else Turn(engine, seat).moves
        assert moves or seat is None
        assert len(set(moves)) == len(moves)
        for move in moves:
            engine.prepare(seat, move)
        for move in rng.sample(moves, min(8, len(moves))):
            assert engine.read(seat, f"  {str(move).swapcase()} \r\n") == move


@every_variant
def test_a_refused_move_changes_nothing(name, count, options):
    rng = Random(0)
    others = [move for _seat, move in finished(name, count, options, 2).moves]
    codes = set()
    for engine, _seat in turns(name, count, options, 3):
        before = snapshot(engine)
        for seat in range(count):
            for move in (*rng.sample(others, min(3, len(others))), Move()):
                if not engine.allows(seat, move):
                    with pytest.raises(Refusal) as refused:
                        engine.play(seat, move)
                    codes.add(refused.value.code)
        assert snapshot(engine) == before
    assert codes >= {"unreadable", "game_over"}


@every_variant
@pytest.mark.parametrize("level", LEVELS)
def test_bots_finish_and_the_record_replays(name, count, options, level):
    engine = finished(name, count, options, 5, level)
    again = replayed(record_of(engine))
    assert again.outcome == engine.outcome
    assert again.digest() == engine.digest()


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats(name, level):
    count, options = variants_of(name)[0]
    first, second = (finished(name, count, options, 7, level) for _ in range(2))
    assert first.digest() == second.digest()


@every_variant
def test_unseen_cards_change_neither_a_view_nor_its_moves(name, count, options):
    rng = Random(0)
    for engine, mover in turns(name, count, options, 4):
        seat = rng.choice([mover, None, *range(count)])
        unseen = [slot for slot in slots_in(engine.state) if slot.face_for(seat) is None]
        faces = [slot.known_face for slot in unseen]

        def outlook(engine=engine, seat=seat):
            moves = Turn(engine, seat).moves if seat in engine.awaited else None
            return engine.view(seat), engine.awaited, moves

        before = outlook()
        for slot, face in zip(unseen, rng.sample(faces, len(faces)), strict=True):
            slot.learn(face)
        assert outlook() == before
        for slot, face in zip(unseen, faces, strict=True):
            slot.learn(face)


class Tampering(OpenDealer):
    """Puts `faces` into the slots of those numbers, and repeats the searches of an earlier game."""

    def __init__(self, faces, finds=()):
        super().__init__(Random(0))
        self.faces, self.finds, self.minted = faces, [*finds], []
        self._searches = 0

    def mint(self, faces):
        slots = super().mint(faces)
        for slot in slots:
            slot.learn(self.faces.get(slot.id, slot.known_face))
        self.minted += slots
        return slots

    def search(self, face, hands):
        if not self.faces:
            self.finds.append((yield from super().search(face, hands)))
        found = self.finds[self._searches]
        self._searches += 1
        return found and self.minted[found.id]


@every_variant
def test_other_cards_in_the_unseen_places_make_the_same_game_for_a_seat(name, count, options):
    """The same slots are played, so the seat has to see the same views, events and waits."""
    rng, seat, made = Random(0), count - 1, []

    def watch(dealer, answer):
        engine, seen = new_engine(name, count, options, dealer), []
        engine.start(lambda event, to: to in (None, seat) and seen.append(event))
        while engine.awaited and len(seen) < 150:
            seen.append((engine.awaited, engine.view(seat)))
            engine.accept(engine.awaited[0], answer(engine, engine.awaited[0]))
        return seen, engine.outcome

    def at_random(engine, mover):
        made.append(engine.prepare(mover, rng.choice(Turn(engine, mover).moves)))
        return made[-1]

    def as_before(engine, mover):
        move = made.pop(0)
        if isinstance(move, CardMove):
            return replace(move, slots=tuple(engine.dealer.minted[slot.id] for slot in move.slots))
        return move

    honest = Tampering({})
    expected = watch(honest, at_random)
    deck = [slot.known_face for slot in honest.minted]
    faces = {slot.id: slot.face_for(seat) or rng.choice(deck) for slot in honest.minted}
    assert watch(Tampering(faces, honest.finds), as_before) == expected


@every_variant
def test_views_and_events_are_plain_data(name, count, options):
    def as_json(value):
        return msgspec.json.encode(value, enc_hook=lambda card: card.suit + card.index)

    events = []
    for engine, _seat in turns(
        name, count, options, 6, hear=lambda _, event, to: events.append(event)
    ):
        assert b'"hand":[' in as_json(engine.view(0))
    for event in events:
        assert not {"type", "event"} & set(event.__struct_fields__)
        as_json(event)


@every_game
def test_machines_agree_whatever_the_order_of_delivery(name):
    count, options = variants_of(name)[0]
    room = SealedRoom(name, count, options, seed=1)
    room.run()
    first = room.ledgers[0]
    assert first.engine.outcome
    onlooker = room.rejoined(None)
    assert {ledger.digest() for ledger in (*room.ledgers, onlooker)} == {first.digest()}
    dealt = Counter(
        face for part in (*room.layouts[-1].hands, room.layouts[-1].stock) for face in part
    )
    assert Counter(str(room.true_face(slot)) for slot in slots_in(first.engine.state)) == dealt
    for ledger in (*room.ledgers, onlooker):
        again = replayed(ledger.record())
        assert again.outcome == first.engine.outcome
        assert again.view(ledger.machines.me) == ledger.engine.view(ledger.machines.me)


@every_variant
@toy_group()
def test_the_sealed_dealer_plays_as_the_open_one_and_leaks_nothing(name, count, options):
    """A sealed machine lacks the hidden faces, so its views and waits cannot depend on them."""
    room = SealedRoom(name, count, options, seed=2, bots=max(0, count - 3))
    first, sealed_steps = room.ledgers[0], []
    for step in room.steps():
        if isinstance(step, Question):
            machines = [room.ledgers[machine] for machine in first.machines.of]
            views = [ledger.engine.view(seat) for seat, ledger in enumerate(machines)]
            sealed_steps.append(([first.place(seat) for seat in step.seats], views))
    assert first.engine.outcome
    for ledger in room.ledgers:
        assert_knows_only_what_it_was_shown(ledger)

    engine = new_engine(name, count, options, StackedDealer(room.layouts, room.orders))
    engine.start()
    for places, views in sealed_steps:
        assert engine.awaited == tuple(place.seat for place in places)
        assert [engine.view(seat) for seat in range(count)] == views
        for place in places:
            move = room.moves[place]
            engine.play(place.seat, move)
    assert engine.outcome == first.engine.outcome


def assert_knows_only_what_it_was_shown(ledger):
    """Every posted share and this machine's secret open no card beyond its seats' own."""
    dealer, machines = ledger.dealer, ledger.machines
    seats = machines.seats(machines.me)
    for slot, seal in dealer.seals.items():
        shown = any(slot.seen_by >> seat & 1 for seat in seats)
        assert (slot.known_face is not None) == shown
        if len(machines.present) > 1 and seal.shares and not shown:
            shares = seal.shares | {machines.me: crypto.share(machines.secret, seal.cipher)}
            assert crypto.decrypt(seal.cipher, shares.values()) not in dealer._faces
        assert slot.public or len(seal.shares) < len(machines.present)
