"""What one modified client can try on a Ledger. Those that need a room are in tests/client/core."""

from itertools import islice

import pytest

from engine.afterword import Afterword
from engine.entry import Body, Marker, Place, write_body
from engine.games.blackjack import casino
from engine.steps import Question
from models.card import card
from tests.simulator.chance import seeded, toy_group
from tests.support.games import replayed
from tests.support.sealed import SealedRoom


@pytest.fixture(autouse=True)
def toy():
    with seeded(0), toy_group():
        yield


def at_first_question(room):
    (seat, *_) = next(step for step in room.steps() if isinstance(step, Question)).seats
    return seat


def post(room, place, entry):
    room.post(place, entry)
    room.deliver()


def losses(room):
    room.run()
    first = room.working[0]
    assert first.engine.outcome
    return {machine: (loss.cause.code, loss.blamed) for machine, loss in first.losses.items()}


@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_marker_on_a_player_who_is_there_changes_nothing(people):
    room = SealedRoom("cheat", people, {"limit": 3})
    victim, liar = at_first_question(room), room.ledgers[1]
    hand = room.ledgers[victim].engine.view(victim).hand
    post(room, liar.place(victim), liar.give_up_on(victim, redeal=True))
    post(room, liar.place(1), liar.answer_roll_call(1, [victim]))
    at_first_question(room)
    assert room.ledgers[victim].engine.view(victim).hand == hand
    assert losses(room) == {}


@pytest.mark.parametrize(("people", "expected"), [(2, {0: ("given_up", False)}), (3, {}), (6, {})])
def test_one_who_also_takes_the_victims_place_in_the_roll_call_is_outvoted(people, expected):
    """Only the database's owner can do this to a connected player. Between two, it blames none."""
    room = SealedRoom("cheat", people, {"limit": 3})
    victim, liar = at_first_question(room), room.ledgers[1]
    for _marker in range(2):
        post(room, liar.place(victim), liar.give_up_on(victim))
    post(room, liar.place(1), liar.answer_roll_call(1, [victim]))
    assert losses(room) == expected


@pytest.mark.parametrize("people", [2, 3])
def test_markers_for_steps_that_have_not_come_put_nobody_out(people):
    """The first is for the present step, and so calls a roll. The rest are in the way of it."""
    room = SealedRoom("cheat", people, {"limit": 3})
    victim, liar = at_first_question(room), room.ledgers[1]
    for step in range(liar.number, liar.number + 30):
        purpose = liar._purpose(b"marker", place := Place(step, victim))
        room.post(place, Marker(1, write_body(liar._key, purpose, Body(liar._history))))
    room.deliver()
    post(room, liar.place(1), liar.answer_roll_call(1, [victim]))
    assert losses(room) == {}


def test_a_stray_marker_does_not_save_a_machine_that_has_gone():
    room = SealedRoom("cheat", 3, {"limit": 3})
    gone = at_first_question(room)
    room.post(Place(room.ledgers[0].number + 1, gone), Marker(1, "AAAA"))
    room.silent = {gone}
    assert losses(room) == {gone: ("given_up", True)}


@pytest.mark.parametrize(("silent", "blamed"), [({3}, True), ({2, 3}, False), ({1, 2, 3}, False)])
def test_blame_takes_most_of_the_table(silent, blamed):
    room = SealedRoom("cheat", 4, {"limit": 3})
    at_first_question(room)
    room.silent = silent
    assert losses(room) == dict.fromkeys(silent, ("given_up", blamed))


@pytest.mark.parametrize("junk", ["unsigned", "another history", "a marker of its own"])
def test_spoiling_ones_own_entry_brings_no_second_deal_and_no_refund(junk):
    room = SealedRoom("blackjack", 3, {"mode": "casino", "rounds": 1, "decks": 1})
    cheat, honest = room.ledgers[1], room.ledgers[0]
    next(step for step in room.steps() if honest.engine.state.house.cards)
    table = honest.engine.view(None)
    assert isinstance(honest.engine.state, casino.CasinoState)

    for expected in ({}, {1}):
        next(step for step in room.steps() if cheat.owed())
        place = cheat.place(1)
        body = room.body(place, room.answer(cheat, 1))
        entries = {
            "unsigned": "AAAA",
            "another history": room.signed(place, body, history=b"none"),
            "a marker of its own": cheat.give_up_on(1),
        }
        post(room, place, entries[junk])
        room.write()
        room.deliver()
        assert honest.losses.keys() == {*expected}
    assert losses(room) == {1: ("junk_repeated", True)}
    assert len(room.layouts) == 1
    assert honest.engine.state.house.cards[0] is table.house.cards[0]


def test_a_fingerprint_needs_every_nonce_and_none_is_shown_before_all_have_committed():
    room = SealedRoom("cheat", 3, {"limit": 1})
    for _step in islice(room.steps(), 4):
        assert room.ledgers[0].fingerprint.value is None
    for machine, ledger in enumerate(room.ledgers):
        assert room.body(Place(0, machine)).nonce != ledger.fingerprint._nonce
    room.run()
    assert len({each.fingerprint.value for each in (*room.ledgers, room.rejoined(None))}) == 1


def test_a_host_between_two_guests_cannot_give_them_one_fingerprint():
    """Even with the very same start entry, which is what grinding two of them would aim at."""
    one, other = (SealedRoom("cheat", 2, {"limit": 1}) for _table in range(2))
    other.seeds[1] = b"the second guest"
    other.ledgers = [other.ledger(me) for me in range(2)]
    for ledger in other.ledgers:
        ledger.engine.start()
    for room in (one, other):
        at_first_question(room)
    assert one.table == other.table
    assert one.ledgers[1].fingerprint.value != other.ledgers[1].fingerprint.value


def test_a_host_cannot_choose_its_nonce_after_seeing_the_others():
    room = SealedRoom("cheat", 3, {"limit": 1})
    next(step for step in room.steps() if room.ledgers[2].awaited == (2,))
    room.ledgers[2].fingerprint._nonce = b"one that gives the words it wants"
    assert losses(room) == {2: ("bad_proof", True)}


def test_a_trump_that_was_denied_is_a_foul_when_it_is_played():
    room = SealedRoom("durak", 3)
    hands = room.ledgers[0].engine.state.hands
    next(step for step in room.steps() if hands[0] and hands[0].top.known_face)
    trump = room.ledgers[0].engine.state.trump
    held = [
        (f.rank, s)
        for s in range(3)
        for f in room.ledgers[s].engine.view(s).hand
        if f.suit == trump
    ]
    rank, liar = min(held)
    hidden = next(
        f for f in room.ledgers[liar].engine.view(liar).hand if (f.rank, f.suit) == (rank, trump)
    )
    sign = room.ledgers[liar]._sign

    def deny_everything(seat, body):
        if room.ledgers[liar].engine.state.bout == 0:
            body.proof = b""
        return sign(seat, body)

    room.ledgers[liar]._sign = deny_everything
    assert losses(room) == {liar: ("denied", True)}
    assert room.working[0].losses[liar].cause.fields["card"] is card(str(hidden))


def after_the_game(room):
    room.run()
    return [Afterword(ledger) for ledger in room.ledgers]


def laid(ledger):
    plays = [(seat, move) for seat, move in ledger.engine.moves if move.verb == "play"]
    return [(seat, [slot.face_for(None) for slot in move.slots]) for seat, move in plays]


def test_afterwards_each_machine_proves_what_it_laid_and_no_more():
    room = SealedRoom("cheat", 4, {"limit": 12, "cards": 2, "callers": "next"}, bots=1)
    afterwords = after_the_game(room)
    digest = room.ledgers[0].digest()
    assert any(None in faces for _seat, faces in laid(room.ledgers[0]))
    for afterword in afterwords:
        post(room, *afterword.own_entry())
    plays = [move for _place, move in sorted(room.moves.items()) if move.verb == "play"]
    for ledger, afterword in zip(room.ledgers, afterwords, strict=True):
        afterword.advance()
        assert not afterword.awaited
        assert [{*faces} for _seat, faces in laid(ledger)] == [{*play.cards} for play in plays]
        assert not any(slot.public for hand in ledger.engine.state.hands for slot in hand)
        assert ledger.digest() == digest
        assert replayed(ledger.record()).outcome == ledger.engine.outcome


@pytest.mark.parametrize("signed", [True, False])
def test_a_false_account_of_what_was_laid_shows_nothing(signed):
    room = SealedRoom("cheat", 3, {"limit": 12, "callers": "next"})
    honest, liar, _ = after_the_game(room)
    before = laid(room.ledgers[0])
    place, entry = liar.own_entry()
    body = room.body(place, entry)
    post(room, place, room.signed(place, body, proof=body.proof[::-1]) if signed else entry[4:])
    honest.advance()
    assert 1 not in honest.awaited
    assert laid(room.ledgers[0]) == before
