"""Dealing afresh the cards that a room's record lacks."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.completion import complete
from engine.record import Replay
from tests.simulator.chance import seeded, toy_group
from tests.support.games import every_game, short_variant
from tests.support.sealed import SealedRoom


def witnessed(name, count, options, level="random"):
    """The record that the second of two people keeps. Bots have the other seats."""
    with seeded(0), toy_group():
        room = SealedRoom(name, count, options, bots=count - 2, level=level)
        room.run()
    return room.ledgers[1].record()


def completed(record, seed=0):
    thinking = complete(record, Random(seed))
    with pytest.raises(StopIteration) as done:
        while True:
            next(thinking)
    return done.value.value


def seen_by_owner(record):
    """Every event that they heard, with the table as it left it."""
    replay, seen = Replay(record), []

    def hear(event, to):
        if to in (None, replay.seat):
            seen.append((event, replay.engine.view(replay.seat)))

    replay.engine.start(hear)
    list(replay.play())
    return seen


@every_game
def test_the_owner_of_a_completed_record_sees_the_very_same_game(name):
    record = witnessed(name, *short_variant(name))
    whole = completed(record)
    assert (whole.witness, whole.seat) == (None, 1)
    assert seen_by_owner(whole) == seen_by_owner(record)


@pytest.mark.parametrize("options", [{}, {"decks": 2, "jokers": 2}], ids=["one deck", "two decks"])
def test_cards_are_followed_through_many_piles_that_others_picked_up(options):
    record = witnessed("cheat", 4, {"cards": 4, "callers": "next", "limit": 40} | options)
    first, second = completed(record, 0), completed(record, 1)
    assert seen_by_owner(first) == seen_by_owner(second) == seen_by_owner(record)
    assert first.deal != second.deal


def test_it_ends_before_a_call_that_could_not_be_settled():
    """The cards were lost with their player's machine. In an open deal they would be turned up."""
    record = witnessed("cheat", 3, {"callers": "next", "limit": 2}, "normal")
    first, second = (move for move in record.moves if move[1].startswith("play"))
    lost = replace(record.witness, withheld=record.witness.slots[0][:1])
    record = replace(record, moves=[first, (1, "call"), second], witness=lost)
    assert len(completed(record).moves) == 1
