"""A deal outlives a machine. The toy group keeps these quick, except where secrecy is at stake."""

from collections import Counter
from itertools import count, islice

import pytest

from engine import crypto
from engine.crypto.group import WORD, words
from engine.dealing.sealed import ID_BYTES
from engine.games.cheat import Call, CalledOff
from engine.steps import Question
from models.decks import FRENCH
from tests.simulator.chance import seeded, toy_group
from tests.support.games import replayed, slots_in
from tests.support.sealed import SealedRoom

SHORT_GAMES = {
    "cheat": ("cheat", 4, {"limit": 3}),
    "twins": ("cheat", 3, {"limit": 2, "deck": 36, "decks": 2, "jokers": 2, "cards": 3}),
    "durak": ("durak", 3, {"limit": 2}),
    "war": ("war", 3, {"limit": 4, "pickup": "shuffled"}),
    "ers": ("ers", 3, {"limit": 6}),
    "casino": ("blackjack", 3, {"mode": "casino", "rounds": 1, "decks": 1}),
}


@pytest.fixture
def toy():
    with seeded(0), toy_group():
        yield


def play_until(room, condition):
    return any(condition(step) for step in room.steps())


def after_steps(room, number):
    return play_until(room, lambda step: room.working[0].number >= number)


def known_hands(room):
    return {each.machines.me: each.engine.view(each.machines.me).hand for each in room.working}


def assert_sound_end(room):
    room.run()
    first, *_ = ledgers = [*room.working, room.rejoined(None)]
    assert first.engine.outcome
    assert {ledger.digest() for ledger in ledgers} == {first.digest()}
    faces = Counter(room.true_face(slot, first) for slot in slots_in(first.engine.state))
    assert faces == Counter(first.dealer._deck)
    for ledger in ledgers:
        again, me = replayed(ledger.record()), ledger.machines.me
        assert (again.outcome, again.view(me)) == (first.engine.outcome, ledger.engine.view(me))
    assert room.rejoined(first.machines.me, first.memory).digest() == first.digest()


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_machine_is_lost_at_every_step_in_turn(toy, game):
    repairs = 0
    for step in count():
        with seeded(1):  # The steps so far then have the proofs that were checked last time.
            room = SealedRoom(*SHORT_GAMES[game], seed=1)
            if not after_steps(room, step):
                break
        room.silent = {step % len(room.ledgers)}
        if play_until(room, lambda _step, room=room: room.working[0].roll_call):
            hands, view = known_hands(room), room.working[0].engine.view(None)
            question = isinstance(room.working[0].engine.step, Question)
            play_until(room, lambda _step, room=room: is_repaired(room))
            if question:
                assert (known_hands(room), room.working[0].engine.view(None)) == (hands, view)
            repairs += 1
        assert_sound_end(room)
    assert repairs > step / 2


def is_repaired(room):
    first = room.working[0]
    return first.losses.keys() == room.silent and not first.repairing


@pytest.mark.parametrize("first_loss", [7, 9, 10])
def test_a_second_machine_is_lost_at_every_step_of_the_repair(toy, first_loss):
    for step in count(first_loss):
        with seeded(1):
            room = SealedRoom("cheat", 4, {"limit": 4}, seed=2)
            after_steps(room, first_loss)
            room.silent = {3}
            after_steps(room, step)
        if is_repaired(room):
            break
        room.silent.add(step % 3)
        assert_sound_end(room)
        assert room.working[0].losses.keys() == room.silent
    assert step - first_loss > 8


def test_a_hand_that_is_being_picked_up_is_kept(toy):
    """Between the mix and the shares, none of the taker's new slots can be read by anyone."""
    room = SealedRoom("cheat", 3, {"limit": 9})
    play_until(room, lambda _step: room.ledgers[0].engine.state.revealed)
    state = room.ledgers[0].engine.state
    taker = state.revealed.seat if state.revealed.lied else state.revealed.callers[0]
    hand = Counter(room.true_face(slot) for slot in state.hands[taker])
    after_steps(room, room.ledgers[0].number + 1)
    room.silent = {(taker + 1) % 3}
    play_until(room, lambda step: is_repaired(room) and isinstance(step, Question))
    assert Counter(room.ledgers[taker].engine.view(taker).hand) == hand


def test_the_bots_of_a_lost_host_go_to_the_others(toy):
    room = SealedRoom("cheat", 5, {"limit": 8}, bots=2)
    after_steps(room, 8)
    room.silent = {0}
    assert_sound_end(room)
    assert room.ledgers[1].machines.of == [1, 1, 2, 2, 1]


def test_cards_that_all_saw_a_player_win_stay_theirs(toy):
    room = SealedRoom("war", 3, {"limit": 30, "pickup": "shuffled"})
    first = room.ledgers[0]
    play_until(room, lambda step: isinstance(step, Question) and first.engine.state.battle == 9)

    def winnings():
        won = {slot: heap.faces for heap in first.dealer._heaps for slot in heap.slots}
        hands = first.engine.state.hands
        return [{room.true_face(s) for s in hand if s in won} & {*won_faces} for hand in hands]

    won_faces = [face for heap in first.dealer._heaps for face in heap.faces]
    before, room.silent = winnings(), {2}
    play_until(room, lambda _step: is_repaired(room))
    assert winnings() == before
    assert sum(map(len, before)) >= 27


def test_a_lost_machines_play_cannot_be_called(toy):
    room = SealedRoom("cheat", 3, {"limit": 3})
    play_until(room, lambda _step: room.ledgers[1].engine.state.played)
    for seat in (1, 2):
        room.post(room.ledgers[seat].place(seat), room.ledgers[seat].sign_move(seat, Call()))
    room.silent = {0}
    assert_sound_end(room)
    events = []
    watcher = room.ledger(None)
    watcher.engine.start(lambda event, to: events.append(event))
    watcher.audit(room.store)
    while watcher.advance():
        pass
    assert [type(event).__name__ for event in events[1:3]] == ["Played", "Called"]
    assert events[3] == CalledOff(0)


@pytest.mark.parametrize("name", ["mighty", "pedrosky", "blackjack"])
def test_where_a_repair_would_be_unfair_the_deal_is_void(toy, name):
    room = SealedRoom(name, 5 if name == "mighty" else 3)
    play_until(room, lambda step: isinstance(step, Question))
    room.silent = {1}
    room.run()
    assert {(each.void.cause.code, *each.losses) for each in room.working} == {("given_up", 1)}


def test_everyone_elses_secrets_and_the_whole_store_open_no_card_of_an_honest_survivor(monkeypatch):
    """Seat 0 is honest. Any word of any entry may be a share, or a half of a ciphertext."""
    monkeypatch.setattr("engine.games.cheat.laws.FRENCH", FRENCH[:12])
    room = SealedRoom("cheat", 4, {"limit": 9})
    play_until(room, lambda step: isinstance(step, Question))
    honest, room.silent = room.ledgers[0], {3}
    play_until(room, lambda _step: is_repaired(room))
    bodies = [room.body(place) for place, entry in room.store.items() if isinstance(entry, str)]
    proofs = [data for body in bodies for data in (body.proof, body.proof[ID_BYTES:])]
    posted = {word for data in proofs for word in words(data, len(data) // WORD)}
    theirs = [ledger.machines.secret for ledger in room.ledgers[1:]]
    own = [slot for slot in honest.engine.state.hands[0] if not slot.public]
    hidden = {crypto.face_point(str(slot.known_face)) for slot in own}
    assert own and not hidden & posted

    # The share that its cards lack was never posted, for them or for any copy of them.
    opened = 0
    for data in proofs:
        points = words(data, len(data) // WORD)
        for cipher in map(crypto.Ciphertext, points[::2], islice(points, 1, None, 2)):
            try:
                shares = [crypto.share(secret, cipher) for secret in theirs]
                lacking = crypto.share(honest.machines.secret, cipher)
                shares += [lacking] * (lacking in posted)
                subsets = [[s for n, s in enumerate(shares) if bits >> n & 1] for bits in range(16)]
                faces = {crypto.decrypt(cipher, subset) for subset in subsets}
            except crypto.BadProof:  # These two words are no ciphertext.
                continue
            assert not faces & hidden
            opened += bool(faces & honest.dealer._faces.keys())
    assert opened >= 9, "the attack does open the other seats' cards"
