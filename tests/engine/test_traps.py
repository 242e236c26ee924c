"""The ways that mental poker goes wrong, tried on whole tables.

The traps within a single proof are in crypto/. Those of one game are with that game's tests.
"""

from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from copy import deepcopy
from functools import cache
from random import Random
from statistics import correlation

import pytest

from engine import crypto
from engine.bots import LEVELS, find_bot
from engine.bots.bot import Turn
from engine.crypto.group import IDENTITY, WORD, words
from engine.dealing.sealed import ID_BYTES
from engine.entry import LONGEST_ENTRY, Marker, Place, sign
from engine.games.cheat import Call, Play
from engine.ledger import Memory, signing_key
from engine.moves import Pass
from engine.refusal import Refusal
from engine.steps import Question
from models.card import ACE, card
from models.decks import FRENCH
from tests.support.games import every_game, short_variant, slots_in
from tests.support.sealed import SealedRoom

KEYS, SHUFFLE, SHARES, PLAY, CALL = 0, 2, 4, 5, 6
"""Steps of three-handed Cheat. Seat 0 answers the play, and seat 1 each of the others."""


@pytest.fixture
def small_deck(monkeypatch):
    """Six cards keep the proofs quick. None is an ace."""
    monkeypatch.setattr("engine.games.cheat.laws.FRENCH", FRENCH[:6])


@pytest.fixture
def room(small_deck):
    return SealedRoom("cheat", 3, {"limit": 4, "cards": 2})


def reach(room, step):
    next(each for each in room.steps() if room.ledgers[0].number == step)


def post(room, place, entry):
    room.post(place, entry)
    room.deliver()


def move(room, seat, move):
    """Make a move, and do the chores that follow it."""
    ledger = room.ledgers[seat]
    post(room, ledger.place(seat), ledger.sign_move(seat, move))
    next(step for step in room.steps() if isinstance(step, Question))


def verdicts(*ledgers):
    return {ledger.void and (ledger.void.cause.code, ledger.void.seat) for ledger in ledgers}


def outcome_of(room, place, entry):
    """Who is out, and why, once a game in which this was posted has been played to its end."""
    post(room, place, entry)
    room.run()
    ledgers = [*room.working, room.rejoined(None)]
    assert len({ledger.digest() for ledger in ledgers}) == 1
    assert ledgers[0].engine.outcome
    return {machine: loss.cause.code for machine, loss in ledgers[0].losses.items()}


# What can be read


@every_game
def test_the_store_and_one_players_secrets_open_only_what_that_player_was_shown(name):
    """This trusts no dealer's accounts: after each step it seeks each share in the raw entries."""
    count, options = short_variant(name)
    room = SealedRoom(name, count, options, seed=3, bots=max(0, count - 3))
    dealer, share = room.ledgers[0].dealer, cache(crypto.share)
    posted, read, needed = set(), set(), defaultdict(set)

    def attack():
        for place in room.store.keys() - read:
            read.add(place)
            proof = room.body(place).proof
            for data in (proof, proof[ID_BYTES:]):
                posted.update(words(data, len(data) // WORD))
        secrets = [ledger.machines.secret for ledger in room.ledgers]
        assert not posted & {secret.to_bytes(WORD, "little") for secret in secrets}
        for slot in slots_in(room.ledgers[0].engine.state):
            needed[slot].add(tuple(share(secret, dealer.seals[slot].cipher) for secret in secrets))
        for slot, sealings in needed.items():
            lacking = [{m for m, s in enumerate(each) if s not in posted} for each in sealings]
            assert (set() in lacking) == slot.public
            shown = {m for seat, m in enumerate(dealer.machines.of) if slot.seen_by >> seat & 1}
            readers = {m for m in dealer.machines.present if {m} in lacking}
            # A slot that was mixed away is shown to its mixer with no shares at all.
            assert slot.public or (readers <= shown if slot.group is None else readers == shown)

    for _step in room.steps():
        attack()
    attack()
    assert room.ledgers[0].engine.outcome
    assert needed


def test_a_card_laid_face_down_travels_as_its_slot_alone(room):
    reach(room, CALL)
    body = room.body(Place(PLAY, 0))
    assert (set(body.move.split()), body.proof) == ({"play", "??"}, b"")
    assert body.slots == [slot.id for slot in reversed(room.ledgers[1].engine.state.pile)]


def test_a_card_is_never_given_twice_without_a_mix(room):
    reach(room, PLAY)
    dealer, slot = room.ledgers[0].dealer, room.ledgers[0].engine.state.hands[0].top
    assert next(dealer.give({1: [slot]})).seats == (1,)


def test_no_machine_posts_a_share_on_request(room):
    reach(room, PLAY)
    body = room.body(Place(SHARES, 1))
    for place in (Place(PLAY, 1), Place(CALL + 1, 1)):
        post(room, place, room.signed(place, body, history=room.ledgers[1]._history))
    assert verdicts(*room.ledgers) == {None}
    assert [ledger.owed() for ledger in room.ledgers] == [[0], [], []]
    for seat, ledger in enumerate(room.ledgers):
        with pytest.raises(Refusal, match="out_of_turn"):
            ledger.do_chore(seat)


def test_a_card_cannot_be_followed_into_a_hand(small_deck):
    room = SealedRoom("cheat", 2, {"ranks": "free"})
    next(step for step in room.steps() if isinstance(step, Question))
    positions = Counter()
    for seat in [0, 1] * 40:
        ledger = room.ledgers[seat]
        hand, seals = ledger.engine.state.hands[seat], ledger.dealer.seals
        face, old = hand.top.known_face, {point for slot in seals for point in seals[slot].cipher}
        move(room, seat, Play((face,), claim=ACE))
        move(room, 1 - seat, Call())
        assert old.isdisjoint(point for slot in hand for point in seals[slot].cipher)
        assert not any(s.known_face for s in room.ledgers[1 - seat].engine.state.hands[seat])
        positions[hand.cards_for(seat).index(face)] += 1
    # Each of the three expects 27. Fewer than 5 comes less than once in a hundred million runs.
    assert min(positions[at] for at in range(3)) >= 5


def test_a_slots_number_says_nothing_of_its_card():
    room = SealedRoom("cheat", 2, {"decks": 2}, bots=1)
    next(step for step in room.steps() if isinstance(step, Question))
    engine = room.ledgers[0].engine
    shown, slots = engine.view(0).hand, list(engine.state.hands[0])
    ids, ranks = [slot.id for slot in slots], [slot.known_face.rank for slot in slots]
    assert [face.rank for face in shown] == sorted(ranks)
    assert ids == sorted(ids)
    assert abs(correlation(ids, ranks)) < 0.75
    twin = next(face for face in shown if shown.count(face) == 2)
    for text, alike in ((str(twin), 2), (twin.index, ranks.count(twin.rank))):
        assert len({engine.prepare(0, engine.read(0, text)).slots for _ in range(300)}) == alike


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_is_blind_to_the_other_hands_on_its_machine(level):
    room = SealedRoom("cheat", 3, bots=2)
    next(step for step in room.steps() if isinstance(step, Question))
    engine = room.ledgers[0].engine
    move(room, 0, Play(engine.view(0).hand[:1]))

    def outlook():
        bots = [find_bot("cheat", level)(1, engine.options, Random(n), False) for n in range(8)]
        return engine.view(1), [bot.choose(Turn(engine, 1)) for bot in bots]

    before = outlook()
    others = [slot for slot in slots_in(engine.state) if not slot.face_for(1)]
    for slot, face in zip(others, [slot.known_face for slot in reversed(others)], strict=True):
        assert face
        slot.learn(face)
    assert outlook() == before


# Bad entries


def exchanged(proof):
    return proof[WORD : 2 * WORD] + proof[:WORD] + proof[2 * WORD :]


def duplicated(proof):
    return proof[: 2 * WORD] * 2 + proof[4 * WORD :]


@pytest.mark.parametrize(
    ("step", "spoil"),
    [
        pytest.param(KEYS, lambda proof: IDENTITY + proof[WORD:], id="identity for a key"),
        pytest.param(SHUFFLE, duplicated, id="card duplicated"),
        pytest.param(SHUFFLE, lambda proof: proof + proof, id="shuffle too long"),
        pytest.param(SHARES, exchanged, id="shares exchanged"),
        pytest.param(SHARES, lambda proof: b"", id="shares withheld"),
    ],
)
def test_a_bad_proof_puts_its_signer_out(room, step, spoil):
    reach(room, step)
    place = Place(step, 1)
    body = room.body(place, room.answer(room.ledgers[1], 1))
    entry = room.signed(place, body, proof=spoil(body.proof))
    assert outcome_of(room, place, entry) == {1: "bad_proof"}
    assert room.rejoined(0, room.ledgers[0].memory).digest() == room.ledgers[0].digest()


@pytest.mark.parametrize("origin", ["another player", "another table"])
def test_a_copied_key_is_refused(room, origin):
    place = Place(KEYS, 1)
    source, seat = (room, 0) if origin == "another player" else (SealedRoom("cheat", 3, seed=9), 1)
    post(source, Place(KEYS, seat), source.answer(source.ledgers[seat], seat))
    copied = source.body(Place(KEYS, seat)).proof
    body = room.body(place, room.answer(room.ledgers[1], 1))
    assert outcome_of(room, place, room.signed(place, body, proof=copied)) == {1: "bad_proof"}


def test_each_deal_has_fresh_keys_and_an_old_one_is_refused(room):
    def key(step):
        return step.make(0, b"context")[:WORD]

    ledger = room.ledgers[0]
    first = key(ledger.engine.step)
    second = next(ledger.dealer.new_deck(FRENCH, [], []))
    assert key(second) != first
    with pytest.raises(crypto.BadProof):
        second.take(0, second.make(0, b"an earlier step"), b"this step", False)


def flipped(entry):
    raw = b64decode(entry)
    return b64encode(raw[:-1] + bytes([raw[-1] ^ 1])).decode()


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (flipped, "entry_forged"),
        (lambda entry: entry[4:], "entry_forged"),
        (lambda entry: "", "entry_forged"),
        (lambda entry: entry + "\n", "entry_malformed"),
        (lambda entry: "é" + entry, "entry_malformed"),
        (lambda entry: {"move": entry}, "entry_malformed"),
        (lambda entry: "A" * (LONGEST_ENTRY + 4), "entry_oversized"),
        (lambda entry: Marker(1, entry), "entry_forged"),
        (lambda entry: Marker(0, entry), "entry_malformed"),
        (lambda entry: Marker(3, entry), "entry_malformed"),
    ],
)
def test_what_the_store_spoils_is_asked_for_again(room, spoil, code):
    reach(room, PLAY)
    assert outcome_of(room, Place(PLAY, 0), spoil(room.answer(room.ledgers[0], 0))) == {}
    assert room.body(Place(PLAY + 1, 0)).move.startswith("play")

    old = SealedRoom("cheat", 3, first_protocol=True)
    reach(old, PLAY)
    post(old, Place(PLAY, 0), spoil(old.answer(old.ledgers[0], 0)))
    assert verdicts(*old.ledgers) == {(code, 0)}


@pytest.mark.parametrize("origin", ["seat", "step", "table"])
def test_an_entry_from_another_place_is_forged(room, origin):
    other = SealedRoom("cheat", 3)
    other.table = b"the same players and keys, in their next game"
    other.ledgers = [other.ledger(me) for me in range(3)]
    reach(room, CALL)
    place, body = Place(CALL, 1), room.body(Place(CALL, 1), room.ledgers[1].sign_move(1, Pass()))
    entries = {
        "seat": room.signed(Place(CALL, 2), body),
        "step": room.signed(Place(CALL + 2, 1), body),
        "table": other.signed(place, body),
    }
    post(room, place, entries[origin])
    assert {each._setbacks[1].cause.code for each in room.ledgers} == {"entry_forged"}


def test_signed_junk_is_a_foul(room):
    place = Place(KEYS, 1)
    purpose = room.ledgers[1]._purpose(b"answer", place)
    entry = sign(signing_key(room.seeds[1]), purpose, b"\xc1 not msgpack")
    assert outcome_of(room, place, entry) == {1: "entry_malformed"}


@pytest.mark.parametrize(
    ("text", "whose", "code"),
    [
        ("play ??", [1], "slot_not_held"),
        ("play ?? ??", [0, 0], "slot_not_held"),
        ("play ??", [], "slot_not_held"),
        ("play ?? as 9", [0], "claim_wrong"),
        ("play S2", [0], "entry_malformed"),
        ("pass", [], "unreadable"),
    ],
)
def test_an_illegal_move_puts_its_signer_out_by_the_rule_that_it_breaks(room, text, whose, code):
    reach(room, PLAY)
    place, hands = Place(PLAY, 0), room.ledgers[0].engine.state.hands
    body = room.body(place, room.answer(room.ledgers[0], 0))
    slots = [hands[seat].top.id for seat in whose]
    assert outcome_of(room, place, room.signed(place, body, move=text, slots=slots)) == {0: code}


def test_a_card_laid_face_up_cannot_be_passed_off_as_another():
    room = SealedRoom("durak", 2, {"limit": 2})
    (seat,) = next(step for step in room.steps() if isinstance(step, Question)).seats
    ledger = room.ledgers[seat]
    attack = next(ledger.engine.legal(seat))
    body = room.body(ledger.place(seat), ledger.sign_move(seat, attack))
    other = next(face for face in map(card, ("SA", "HA")) if face not in attack.cards)
    entry = room.signed(ledger.place(seat), body, move=f"attack {other}")
    assert outcome_of(room, ledger.place(seat), entry) == {seat: "bad_proof"}


def test_a_marker_cannot_be_exchanged_for_a_late_answer(room):
    reach(room, PLAY)
    place, late = Place(PLAY, 0), room.answer(room.ledgers[0], 0)
    post(room, place, room.ledgers[2].give_up_on(0))
    revived = room.rejoined(1, room.ledgers[1].memory, room.store | {place: late})
    assert verdicts(revived) == {("log_altered", 0)}


# A store that lies


def test_a_machine_that_restarts_at_any_step_has_its_hand_and_signs_nothing_anew(room):
    ledger = room.ledgers[1]
    while not ledger.ended:
        unsent = {each.place(s): room.answer(each, s) for each in room.ledgers for s in each.owed()}
        again = room.rejoined(1, deepcopy(ledger.memory))
        assert (again.digest(), again.engine.view(1)) == (ledger.digest(), ledger.engine.view(1))
        assert again.owed() == []
        for seat in again.mine():
            assert again.memory.sent[again.place(seat)] == unsent[again.place(seat)]
            with pytest.raises(Refusal, match="answered"):
                room.answer(again, seat, Pass())
        for place, entry in unsent.items():
            post(room, place, entry)
    assert ledger.engine.outcome


def test_a_machine_that_lost_its_memory_would_still_repeat_no_nonce(room):
    place = Place(KEYS, 1)
    first, second = (room.body(place, room.rejoined(1).do_chore(1)).proof for _ in range(2))
    assert first[:WORD] == second[:WORD]
    assert first[WORD : 2 * WORD] != second[WORD : 2 * WORD]


@pytest.mark.parametrize("kept", [0, SHARES, CALL])
def test_a_log_that_was_rolled_back_stops_the_deal(room, kept):
    reach(room, CALL + 1)
    shorter = {place: entry for place, entry in room.store.items() if place.step < kept}
    again = room.rejoined(1, room.ledgers[1].memory, shorter)
    assert verdicts(again) == {("log_shortened", None)}
    assert again.owed() == []
    with pytest.raises(Refusal, match="game_over"):
        again.do_chore(1)


def two_plays(room):
    """Seat 0 signs two different answers to one step."""
    reach(room, PLAY)
    place, hand = Place(PLAY, 0), room.ledgers[0].engine.state.hands[0]
    body = room.body(place, room.answer(room.ledgers[0], 0))
    return place, [room.signed(place, body, move="play ??", slots=[slot.id]) for slot in hand]


def test_a_log_that_was_altered_stops_the_deal_and_names_the_place(room):
    place, (first, second) = two_plays(room)
    post(room, place, first)
    again = room.rejoined(1, Memory(seen=room.ledgers[1].memory.seen), room.store | {place: second})
    post(room, place, second)
    assert verdicts(again, *room.ledgers) == {("log_altered", 0)}


def test_the_two_sides_of_a_fork_take_no_answer_from_each_other(room):
    place, plays = two_plays(room)
    _, bo, cy = room.ledgers
    for ledger, entry in zip((bo, cy), plays, strict=True):
        ledger.receive(place, entry)
        assert ledger.advance()
    calls = {Place(CALL, seat): room.ledgers[seat].sign_move(seat, Call()) for seat in (1, 2)}
    for place, entry in calls.items():
        post(room, place, entry)
    assert (bo.awaited, cy.awaited) == ((2,), (1,))
    assert not any(slot.public for ledger in (bo, cy) for slot in ledger.dealer.seals)
