"""Pedrosky's bots, in set positions."""

from random import Random

import pytest

from engine.bots import LEVELS, find_bot
from engine.bots.bot import Turn
from engine.bots.pedrosky.memory import Memory
from engine.dealing.open import Layout, StackedDealer
from engine.games.pedrosky import events
from engine.simulation import audience
from tests.support.games import finished, new_engine, turns

THINKERS = LEVELS[1:]
RIVAL = "S6 H6 D10 C11"


def choice(level, hand, stock, *moves, rival=RIVAL, peek=4, seed=0, attended=False, **options):
    """What a bot in seat 0 does after the peeks and these moves. The stock starts at the table."""
    layout = Layout([hand.split(), rival.split()], f"{stock} D11 H11 S11".split())
    engine = new_engine("pedrosky", 2, {"peek": peek} | options, StackedDealer([layout]))
    bot = find_bot("pedrosky", level)(0, engine.options, Random(seed), attended)
    engine.start(audience({0: bot}))
    for move in (f"0 peek 1-{peek}", f"1 peek 1-{peek}", *moves):
        seat, text = move.split(" ", 1)
        engine.play(int(seat), engine.read(int(seat), text))
    return str(bot.choose(Turn(engine, 0)))


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("hand", "stock", "moves", "best"),
    [
        ("S8 H9 D7 C12", "C1", [], "swap 4"),
        ("S5 H4 D7 C12", "H10", [], "draw"),
        ("S1 H2 D1 S12", "H10", [], "call"),
        ("S5 H4 D7 C12", "H10 D1", ["0 draw"], "swap 4"),
        ("S5 H4 D7 C12", "H10 JK", ["0 draw"], "match 4"),
        ("S5 H4 D3 C2", "H10 C12", ["0 draw"], "drop"),
    ],
)
def test_the_plain_best_move_is_made(level, hand, stock, moves, best):
    assert choice(level, hand, stock, *moves) == best


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(
    ("hand", "table", "best"),
    [
        ("S10 H10 D9 C12", "H7", "burn 1 2"),
        ("S10 H5 D9 C12", "H12", "match 4"),
        ("S10 JK D9 C8", "H7", "burn 2"),
    ],
)
def test_simple_bots_burn_as_soon_as_they_can(level, hand, table, best):
    assert choice(level, hand, table) == best


def test_hard_keeps_a_pair_for_later_until_a_rival_looks_ready_to_call():
    hand, stock = "S10 H10 D9 C12", "H7 D12"
    assert choice("hard", hand, stock) == "draw"
    moves = "0 draw", "0 drop", "1 burn 1 2 3"
    assert choice("hard", hand, stock, *moves, rival="S6 H6 D6 C1") == "burn 1 2"


@pytest.mark.parametrize("level", THINKERS)
def test_a_seven_is_used_on_a_card_not_yet_seen(level):
    assert choice(level, "S1 H2 D3 C12", "H10 S7", "0 draw", peek=3) == "look 4"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_nine_steals_a_low_card_that_was_seen_going_into_a_slot(level):
    moves = "0 swap 1", "1 swap 3", "0 draw"
    assert choice(level, "S1 H4 D7 C12", "H2 S9", *moves) == "trade 4 1 3"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_there_is_no_call_against_a_hand_known_to_be_lower(level):
    moves = "0 draw", "0 drop", "1 burn 1 2 3", "0 draw", "0 spy 1 4", "1 draw", "1 drop"
    hand, stock = "S1 H2 D1 C1", "H10 C10 S8 D12"
    assert choice(level, hand, stock, *moves, rival="S6 H6 D6 S12") != "call"
    assert choice(level, hand, stock, *moves, rival="S6 H6 D6 JK") == "call"


@pytest.mark.parametrize("level", THINKERS)
def test_cards_that_were_not_shown_do_not_change_a_move(level):
    one = choice(level, "S5 H9 D12 C12", "H12 S1", peek=2)
    assert choice(level, "S5 H9 S12 C1", "H12 JK", peek=2, rival="S1 H1 D1 C2") == one


def test_memory_holds_just_the_cards_that_the_seat_was_shown():
    memories = [Memory(seat) for seat in range(3)]

    def hear(engine, event, to):
        kinds.add(type(event))
        for memory in memories:
            if to in (None, memory.seat):
                memory.observe(event)

    kinds = set()
    for level in ("random", "normal"):
        for engine, _seat in turns("pedrosky", 3, {"target": 200, "limit": 30}, 1, level, hear):
            for memory in memories if not engine.state.shown else ():
                noted = [{n: note.card for n, note in row.items()} for row in memory.rows]
                rows = engine.state.rows
                assert noted == [{n: s.face_for(memory.seat) for n, s in r.items()} for r in rows]
    assert {events.Traded, events.Looked, events.Penalised, events.Burned} <= kinds


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_never_burns_wrongly(level):
    heard = []
    options = {"mode": "wins", "rounds": 4}
    list(turns("pedrosky", 4, options, 2, level, lambda _, event, to: heard.append(type(event))))
    assert events.Burned in heard
    assert events.Missed not in heard


@pytest.mark.parametrize(
    ("level", "hand"),
    [("easy", "S1 H2 D3 S12"), ("normal", "S4 H3 D2 C1"), ("hard", "S8 H7 D5 C2")],
)
def test_a_middling_hand_is_not_always_played_alike(level, hand):
    moves = {choice(level, hand, "H10", seed=seed) for seed in range(20)}
    assert moves == {"call", "draw"}


@pytest.mark.parametrize("level", LEVELS)
def test_bots_alone_stop_an_open_match_after_ten_rounds(level):
    engine = finished("pedrosky", 2, {"mode": "wins", "hand": 1}, 0, level)
    assert (engine.outcome.reason, engine.state.round) == ("stopped", 10)


def test_with_a_person_at_the_table_bots_play_on(monkeypatch):
    monkeypatch.setattr("engine.bots.pedrosky.simple.ROUNDS_ALONE", 1)
    position = "easy", "S1 H2 D3 C4", "H10", "0 call"
    assert choice(*position, mode="wins") == "stop"
    assert choice(*position, mode="wins", attended=True) == "again"
