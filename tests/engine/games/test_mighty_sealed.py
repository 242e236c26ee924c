"""Mighty at sealed tables: what a modified client gets away with, and what the others learn."""

from collections import Counter
from random import Random

import pytest

from engine.games.mighty import laws
from engine.games.mighty.moves import PLAIN, Bid, Discard, Friend, Misdeal, Play
from engine.moves import Pass
from engine.steps import Question
from tests.support.sealed import SealedRoom

CHEAT = 1
"""The seat of the modified client. Seat 0's machine runs all the others."""


def table(seed=0, **options):
    """Two machines keep the proofs few. The cheat is the declarer, with 13 in hearts."""
    room = SealedRoom("mighty", 5, {"misdeal": "off"} | options, seed, bots=3)
    for move in (Pass(), Bid("H", 13), Pass(), Pass(), Pass()):
        send(room, *asked(room, Bid), move)
    return room


def asked(room, kind):
    """Play on to a question of this kind. Gives the machine and the seat first awaited."""
    for step in room.steps():
        if isinstance(step, Question) and kind in step.kinds:
            seat = step.seats[0]
            return room.ledgers[seat == CHEAT], seat
    raise AssertionError(f"nobody was asked to {kind.verb}")


def send(room, ledger, seat, move=None):
    room.post(ledger.place(seat), room.answer(ledger, seat, move))
    room.deliver()


def send_unchecked(room, move):
    """The cheat's machine signs a move that its own Engine would have refused."""
    ledger = room.ledgers[CHEAT]
    with pytest.MonkeyPatch.context() as modified:
        modified.setattr(type(move), "check", lambda *_: None)
        entry = room.answer(ledger, CHEAT, move)
        room.post(ledger.place(CHEAT), entry)
        ledger.receive(ledger.place(CHEAT), entry)
        ledger.advance()
    room.deliver()


def hand(room):
    return room.ledgers[CHEAT].engine.view(CHEAT).hand


def with_a_chance(to_offend, **options):
    """A table at which the cheat can make a forbidden play of this sort, and the card for it."""
    for seed in range(20):
        room = table(seed, **options)
        while (trick := asked(room, Play)[0].engine.state.deal.trick).number < 9:
            ledger, seat = asked(room, Play)
            forbidden = set(hand(room)) - laws.permitted(hand(room), trick)
            if seat == CHEAT and forbidden and to_offend(trick):
                return room, laws.in_order(forbidden)[0]
            send(room, ledger, seat)
    raise AssertionError("no deal gave the chance")


@pytest.mark.parametrize(
    "offence",
    [lambda trick: trick.cards, lambda trick: not trick.cards],
    ids=["not following suit", "opening with a trump"],
)
def test_a_revoke_is_caught_and_named_when_the_card_held_back_comes_out(offence):
    room, face = with_a_chance(offence)
    honest = room.ledgers[0]
    held_back = laws.denied_by(face, honest.engine.state.deal.trick)
    send_unchecked(room, PLAIN[face])
    assert not honest.void
    while not honest.ended:
        ledger, seat = asked(room, Play)
        if seat == CHEAT:
            send_unchecked(room, next(ledger.engine.legal(seat)))
        else:
            send(room, ledger, seat)
    for witness in (honest, room.rejoined(None)):
        cause = witness.void.cause
        assert (cause.code, witness.void.seat, cause.fields["seat"]) == ("revoke", CHEAT, CHEAT)
        assert cause.fields["card"] in held_back
        assert not witness.engine.outcome


def test_a_false_misdeal_is_caught_and_named():
    for seed in range(20):
        room = table(seed, misdeal="on")
        asked(room, Misdeal)
        if not room.ledgers[CHEAT].engine.allows(CHEAT, Misdeal()):
            break
    send_unchecked(room, Misdeal())
    room.run()
    void = room.ledgers[0].void
    assert (void.cause.code, void.seat) == ("false_misdeal", CHEAT)


def test_no_other_machine_knows_the_friend():
    room = table()
    ledger, seat = asked(room, Friend)
    called = room.ledgers[0].engine.view(3).hand[0]
    send(room, ledger, seat, Friend(called))
    onlooker = room.rejoined(None)
    assert room.ledgers[0].engine.view(3).friend == 3
    for machine in (ledger, onlooker):
        assert machine.engine.state.deal.friend is None
        assert called not in [slot.known_face for slot in machine.dealer.seals]


def test_the_kitty_cannot_be_followed_into_the_hand_or_out_again():
    places = Counter()
    for seed in range(4):
        room = table(seed)
        other = room.ledgers[0]
        old = {other.dealer.seals[slot].cipher for slot in other.dealer.seals}
        ledger, seat = asked(room, Discard)
        slots = list(other.engine.state.hands[seat])
        assert len(slots) == 13
        assert old.isdisjoint(other.dealer.seals[slot].cipher for slot in slots)
        kitty = ledger.engine.view(seat).picked_up
        places.update(n for n, slot in enumerate(slots) if room.true_face(slot) in kitty)

        send(room, ledger, seat, Discard(tuple(Random(seed).sample(kitty, 3))))
        put_away = list(other.engine.state.deal.put_away)
        assert put_away == sorted(put_away, key=lambda slot: slot.id)
        assert [slot.known_face for slot in put_away] == [None] * 3
    # Unmixed, the kitty would always lie in the last three places.
    assert len(places) > laws.KITTY
