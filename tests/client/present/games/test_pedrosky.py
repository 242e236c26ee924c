"""Pedrosky in words and pictures, and how a card that was seen goes away again."""

import re
from dataclasses import replace
from time import sleep

import pytest

from client.core.updates import Scene
from client.present.games.pedrosky import PRESENTER
from client.present.look import Look
from client.present.sentences import table_lines
from client.terminal.screen.guard import BURST, SETTLE
from engine.bots.bot import Turn
from engine.games.pedrosky import events
from tests.support.games import PEOPLE, Puzzle, turns
from tests.support.tables import (
    LARGE,
    ROUND,
    SMALL,
    both_sizes,
    drawn_table,
    new_board,
    spoken,
    text_of,
)
from tests.support.terminal import CTRL_C, ENTER, RIGHT, Terminal

LOOK = Look(PEOPLE[:2], 0, suits=PRESENTER.suits)
HANDS = "S1 H5 D5 C10", "S12 H3 D4 C6"
PLAY = ("play", "pedrosky", "--seed", 3, "--name", "Ann")
PEEKED, DRAWN = ("Joker", "2♣"), "10†"
"""What that seed puts in slots 1 and 2, and on top of the stock."""
OTHER_SCREEN = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.DOTALL)


def pedrosky(drawn="D11", **options):
    return Puzzle("pedrosky", HANDS, f"H12 {drawn} H11", **{"peek": 0} | options)


def drawn(view, look=LOOK, size=SMALL):
    return drawn_table("pedrosky", view, look, size)


def asked(game):
    verbs = dict.fromkeys(move.verb for move in Turn(game.engine, 0).moves)
    return PRESENTER.question(game.engine.view(0), list(verbs), LOOK)


def offered(game, *slots):
    view, moves = game.engine.view(0), Turn(game.engine, 0).moves
    picked = [PRESENTER.hand(view, LOOK)[slot - 1] for slot in slots]
    return [choice.move for choice in PRESENTER.choices(view, picked, moves, LOOK)]


@both_sizes
def test_a_spied_card_is_drawn_only_during_its_glimpse(size):
    game = pedrosky("H8").play("0 draw", "0 spy 1 1")
    *told, saw = game.events
    view = game.engine.view(0)
    assert (PRESENTER.fleeting(saw), PRESENTER.tell(saw, LOOK)) == (True, "Bo has [1] 12†=0")
    assert "†" in drawn(view, replace(LOOK, glimpse=saw), size).replace("† swords", "")
    lasting = [drawn(view, LOOK, size), *spoken(PRESENTER, view, LOOK)]
    lasting += [PRESENTER.tell(event, LOOK) or "" for event in told]
    assert "†" not in "".join(lasting).replace("† swords", "")


def test_a_drawn_card_that_is_kept_is_never_logged():
    game = pedrosky("C2").play("0 draw")
    assert PRESENTER.secret(game.engine.view(0))
    assert not PRESENTER.secret(game.engine.view(1))
    assert [PRESENTER.tell(event, LOOK) for event in game.play("0 swap 2").events[1:]] == [
        None,
        "Ann draws from the stock.",
        "Ann keeps it in slot 2 and lays down 5∪.",
    ]


def test_an_emptied_slot_keeps_its_place():
    hand = PRESENTER.hand(pedrosky().play("0 burn 2 3").engine.view(0), LOOK)
    assert [(held.label, held.word) for held in hand] == [
        ("1", "1"),
        ("2", ""),
        ("3", ""),
        ("4", "4"),
    ]


@pytest.mark.parametrize(
    ("card", "question"),
    [
        ("C2", "You drew 2♣: drop it, swap it in, match it?"),
        ("H7", "You drew 7∪: drop it, swap it in, match it, look at a card of yours?"),
        ("JK", "You drew Joker=20: drop it, swap it in, match any one card?"),
    ],
)
def test_the_question_says_what_a_drawn_card_can_do(card, question):
    assert asked(pedrosky(card).play("0 draw")) == question


def test_a_plain_prompt_shows_how_a_move_is_typed_to_the_player_in_turn():
    view = pedrosky("H8").play("0 draw").engine.view(0)
    typed = table_lines(PRESENTER, view, replace(LOOK, typed=True))
    assert typed[-1].endswith("drop, swap N, match N, spy NAME N")
    assert typed[:-1] == table_lines(PRESENTER, view, LOOK)
    assert not PRESENTER.reminders(pedrosky().engine.view(1), replace(LOOK, seat=1, typed=True))


def test_picked_slots_become_moves():
    assert offered(pedrosky(), 2) == ["swap 2", "match 2", "burn 2"]
    assert offered(pedrosky(), 3, 2) == ["match 3 2", "burn 3 2"]
    assert offered(pedrosky("H9").play("0 draw"), 4)[2:] == [f"trade 4 1 {n}" for n in range(1, 5)]


def test_one_slot_of_a_peek_brings_up_the_others():
    assert sorted(offered(pedrosky(peek=2), 3)) == ["peek 1 3", "peek 2 3", "peek 3 4"]


@pytest.mark.parametrize("size", [SMALL, ROUND, LARGE])
def test_every_slot_of_three_decks_is_drawn(size):
    engine, _seat = next(turns("pedrosky", 4, {"decks": 3}, 0))
    labels = re.findall(r"▐(\d+)", drawn(engine.view(0), replace(LOOK, names=PEOPLE[:4]), size))
    labels.remove(engine.view(0).table.index)
    assert sorted(map(int, labels)) == sorted([*range(1, 13)] * 3)


def test_the_suits_are_named_on_the_table():
    assert "† swords · ∪ cups · ◉ coins · ♣ cudgels" in drawn(pedrosky().engine.view(0))


def test_a_trade_is_two_cards_that_cross():
    traded = pedrosky("H9").play("0 draw", "0 trade 4 1 2").events[-1]
    ends = [(each.source, each.target, each.face) for each in PRESENTER.exchanges(traded, LOOK)]
    assert ends == [("seat 0", "slot 1.2", None), ("slot 1.2", "seat 0", None)]


def test_the_showdown_gives_every_sum_and_what_it_scored():
    game = pedrosky().play("0 call")
    picture = drawn(game.engine.view(0))
    assert all(part in picture for part in ("beaten by Bo", "sum 21 (+31)", "sum 13 (+13)"))
    assert list(PRESENTER.tally(game.events[-1], 0)) == ["calls"]
    assert list(PRESENTER.tally(events.Scored(0, (0,), ()), 0)) == ["calls", "calls_won"]


def lasting(terminal):
    """All that went to the terminal's main screen, and so to its scrollback."""
    return OTHER_SCREEN.sub("", terminal.output)


def test_plain_prompts_wipe_a_peek_and_a_drawn_card():
    with Terminal(*PLAY, "--plain") as terminal:
        terminal.wait_for("peek at")
        terminal.send("peek 1 2" + ENTER)
        terminal.wait_for("Remember it")
        assert all(card in terminal.text for card in PEEKED)
        terminal.send(ENTER)
        terminal.wait_for("Your turn")
        assert not any(card in terminal.text for card in PEEKED)
        terminal.send("draw" + ENTER)
        terminal.wait_for(f"You drew {DRAWN}")
        terminal.send("swap 3" + ENTER)
        terminal.wait_for("Ann keeps it in slot 3")
        assert not any(card in terminal.text + lasting(terminal) for card in (*PEEKED, DRAWN))


def test_leaving_during_a_peek_wipes_it_too():
    with Terminal(*PLAY, "--plain") as terminal:
        terminal.wait_for("peek at")
        terminal.send("1 2" + ENTER)
        terminal.wait_for("Remember it")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
        assert not any(card in terminal.text + lasting(terminal) for card in PEEKED)


def test_a_peek_leaves_the_full_screen_and_its_log():
    with Terminal(*PLAY, size=(120, 40)) as terminal:
        terminal.wait_for("peek at")
        sleep(SETTLE)  # A key that comes sooner after a question does not answer it.
        terminal.send(f" {RIGHT} {ENTER}")
        terminal.wait_for("Remember it")
        terminal.linger(BURST)
        terminal.send(ENTER)
        terminal.wait_for("Your turn")
        assert all(card in terminal.output for card in PEEKED)
        terminal.wait_until(lambda: not any(each in terminal.text for each in (*PEEKED, "JK")))
        assert "Ann peeks at slots 1, 2." in terminal.text


def slots_after(game):
    """The label and the face of each marked card: in Ann's hand, and in Bo's row."""
    view, look = game.engine.view(0), replace(LOOK, recent=game.events)
    row = next(zone for zone in PRESENTER.table(view, look).zones if zone.owner == 1)
    own = {held.label: held.card for held in PRESENTER.hand(view, look) if held.marked}
    theirs = {card.label: card.face for card in row.cards if card.emphasis == "marked"}
    return tuple({at: face and str(face) for at, face in each.items()} for each in (own, theirs))


def test_a_wrong_burn_lies_face_up_until_that_players_next_turn():
    game = pedrosky("C2 C3 C4").play("0 burn 1 2", "1 burn 3 4")
    theirs = {"3": "D4", "4": "C6", "5": None}
    assert slots_after(game) == ({"1": "S1", "2": "H5", "5": None}, theirs)
    assert slots_after(game.play("0 draw", "0 drop")) == ({}, theirs)
    assert slots_after(game.play("1 draw")) == ({}, {})


def test_both_slots_of_a_trade_are_marked_and_a_traded_card_is_not_left_face_up():
    game = pedrosky("H9 C3").play("0 burn 1 2", "1 draw", "1 trade 4 0 2")
    assert slots_after(game) == ({"1": "S1", "2⇄": None, "5": None}, {"4⇄": None})
    assert slots_after(game.play("0 draw")) == ({"2⇄": None}, {"4⇄": None})
    board = new_board("pedrosky")
    for event in game.events:
        board.tell(Scene(game.engine.view(0), event=event))
    assert "4⇄" in text_of(board.draw_table(*SMALL))
    assert "2⇄" in text_of(board.draw_hand(50, 6, pointer=False))
