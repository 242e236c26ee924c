"""The CPU that sealed cards cost."""

import statistics
from collections import Counter
from functools import partial
from time import process_time
from unittest.mock import patch

from engine.crypto import group
from engine.steps import Chore
from tests.support.sealed import SealedRoom

MULTIPLICATIONS = ("crypto_scalarmult_ed25519_noclamp", "crypto_scalarmult_ed25519_base_noclamp")


def _deal(seed):
    room, began = SealedRoom("cheat", 4, seed=seed), process_time()
    next(step for step in room.steps() if not isinstance(step, Chore))
    return process_time() - began


def deal_seconds(deals=5):
    """On each of four machines: a deal of 52, and the very same scalar multiplications alone."""
    calls = []

    def noting(function):
        return lambda *operands: calls.append((function, operands)) or function(*operands)

    with patch.multiple(group, **{name: noting(getattr(group, name)) for name in MULTIPLICATIONS}):
        _deal(0)
    whole, alone = [], []
    for seed in range(deals):
        whole.append(_deal(seed))
        began = process_time()
        for function, operands in calls:
            function(*operands)
        alone.append(process_time() - began)
    return min(whole) / 4, min(alone) / 4


def _repair(seed):
    """After three turns, from the roll call to the next question."""
    room = SealedRoom("cheat", 4, seed=seed, level="normal")
    first = room.ledgers[0]
    next(step for step in room.steps() if first.engine.state.turns == 3)
    room.silent = {3}
    room.post = partial(_post_to_those_present, room)
    next(step for step in room.steps() if first.roll_call)
    began = process_time()
    next(step for step in room.steps() if first.losses and not first.repairing)
    return process_time() - began


def _post_to_those_present(room, place, entry):
    room.store[place] = entry
    room.mail += [(ledger, place) for ledger in room.working]


def repair_seconds(times=5):
    """On each machine: a repair after one of four is lost, and the deal for those four."""
    laps = [(_repair(seed) / 3, _deal(seed) / 4) for seed in range(times)]
    return tuple(map(min, zip(*laps, strict=True)))


def call_proof_seconds():
    """The proofs on a called turn's path: in each step, the slowest to make and to check them."""
    room, turns = SealedRoom("cheat", 3), Counter()
    steps = room.steps()
    next(step for step in steps if not isinstance(step, Chore))
    engine = room.ledgers[0].engine
    while (turn := engine.state.turns) < 9:
        chore, making, checking = isinstance(engine.step, Chore), [], []
        for ledger in room.ledgers:
            for seat in ledger.owed():
                move, began = None if chore else _lie_or_call(ledger.engine, seat), process_time()
                room.post(ledger.place(seat), room.answer(ledger, seat, move))
                making.append(process_time() - began)
        for ledger in room.ledgers:
            began = process_time()
            for place in [place for to, place in room.mail if to is ledger]:
                ledger.receive(place, room.store[place])
                while ledger.advance():
                    pass
            checking.append(process_time() - began)
        room.mail.clear()
        turns[turn] += chore * (max(making) + max(checking))
    return statistics.median(turns.values())


def _lie_or_call(engine, seat):
    view = engine.view(seat)
    if seat != view.player:
        return engine.read(seat, "call")
    return engine.read(seat, next(str(c) for c in view.hand if str(c)[1:] not in view.claims))
