"""Pedrosky on the sealed dealer, where one card may be shown to several players in turn."""

import pytest

from engine import crypto
from engine.games.pedrosky import match
from engine.games.pedrosky.judge import SPY, TRADE
from engine.games.pedrosky.moves import Burn, Draw, Look, Peek, Spy, Swap, Trade
from engine.steps import Question
from models.card import SUITS, card
from tests.support.sealed import SealedRoom


def settle(room):
    """Let the machines deal and share until a player is asked."""
    room.deliver()
    next((step for step in room.steps() if isinstance(step, Question)), None)


def play(room, seat, move):
    ledger = room.ledgers[seat]
    room.post(ledger.place(seat), room.answer(ledger, seat, move))
    settle(room)


@pytest.fixture
def drawing(monkeypatch):
    """A room where all have peeked and seat 0 has drawn a card of some number.

    No seed reaches a sealed shuffle, so the whole deck is of that number.
    """

    def drawing(number):
        monkeypatch.setattr(match, "SPANISH", [card(f"{suit}{number}") for suit in SUITS] * 4)
        room = SealedRoom("pedrosky", 3, {"mode": "practice"})
        settle(room)
        for seat, ledger in enumerate(room.ledgers):
            room.post(ledger.place(seat), room.answer(ledger, seat, Peek((1, 2))))
        settle(room)
        play(room, 0, Draw())
        return room

    return drawing


def knowers(room, seat, number):
    """The machines that know the card in a slot."""
    rows = [ledger.engine.state.rows[seat] for ledger in room.ledgers]
    return {machine for machine, row in enumerate(rows) if row[number].known_face}


def ciphers(room):
    ledger = room.ledgers[0]
    return [[ledger.dealer.seals[s].cipher for s in r.values()] for r in ledger.engine.state.rows]


def test_a_machine_knows_only_what_its_player_peeked_at_and_drew(drawing):
    room = drawing(5)
    for seat in range(3):
        assert [knowers(room, seat, n) for n in (1, 2, 3, 4)] == [{seat}, {seat}, set(), set()]
    play(room, 0, Swap(3))
    assert knowers(room, 0, 3) == {0}


def test_spying_on_a_peeked_card_does_not_make_it_public(drawing):
    room = drawing(SPY)
    dealer, slot = room.ledgers[2].dealer, room.ledgers[2].engine.state.rows[1][1]
    old = dealer.seals[slot]
    play(room, 0, Spy(1, 1))
    new = dealer.seals[slot]
    assert knowers(room, 1, 1) == {0, 1}
    assert old.shares.keys() | new.shares.keys() == {0, 1, 2}
    for seal, other in ((old, new), (new, old)):
        pooled = (other.shares | seal.shares).values()
        assert crypto.decrypt(seal.cipher, pooled) not in dealer._faces
    play(room, 1, Burn((1, 2)))
    assert slot.card.rank == SPY


def test_a_trade_moves_two_slots_and_shows_nothing(drawing):
    room = drawing(TRADE)
    expected = ciphers(room)
    expected[0][0], expected[1][3] = expected[1][3], expected[0][0]
    play(room, 0, Trade(1, 1, 4))
    assert ciphers(room) == expected
    assert (knowers(room, 0, 1), knowers(room, 1, 4)) == (set(), {0})


def test_a_false_power_is_caught_before_any_share_of_the_slot_is_posted(drawing, monkeypatch):
    def check(move, state, seat):
        if state is not room.ledgers[0].engine.state:
            honest(move, state, seat)

    room, honest = drawing(5), Look.check
    monkeypatch.setattr(Look, "check", check)
    play(room, 0, Look(4))
    for ledger in room.ledgers:
        assert (ledger.void.cause.code, ledger.void.seat) == ("false_power", 0)
        assert not ledger.dealer.seals[ledger.engine.state.rows[0][4]].shares
