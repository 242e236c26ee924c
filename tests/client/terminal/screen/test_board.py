"""The board: cards in flight, and the cursor in the hand."""

import pytest

from client.core.updates import Scene
from client.terminal.screen.board import FLIGHT
from engine.games.cheat import PickedUp
from models.decks import FRENCH
from tests.support.games import Puzzle
from tests.support.tables import LARGE, SMALL, new_board, scenes_of, text_of, where


@pytest.fixture
def clock(monkeypatch):
    """A list whose one item is the time."""
    now = [0.0]
    monkeypatch.setattr("client.terminal.screen.board.monotonic", lambda: now[0])
    return now


def attacked(*, past=False, **prefs):
    """A board that has drawn the table before an attack, and has been shown the one after."""
    game, board = Puzzle("durak", ["S7 CA", "S9 CK"], "", "H"), new_board("durak", **prefs)
    board.tell(Scene(game.engine.view(0)))
    board.draw_table(*LARGE)
    board.tell(Scene(game.play("0 attack S7").engine.view(0), past=past))
    return board


def test_a_card_travels_from_its_seat_to_its_place(clock):
    board, lines = attacked(animation=True), []
    for share in (0.05, 0.3, 0.6):
        clock[0] = FLIGHT * share
        lines.append(where(text_of(board.draw_table(*LARGE)), "▐7")[1])
        assert board.moving
    assert lines[0] > lines[1] > lines[2]
    clock[0] = FLIGHT
    assert board.draw_table(*LARGE) == attacked().draw_table(*LARGE)
    assert not board.moving


def test_a_liar_is_seen_to_take_the_cards_back(clock):
    board = new_board("cheat", seat=1, animation=True)
    for scene in scenes_of("cheat", 2, {"limit": 20}, seat=1):
        clock[0] += 2 * FLIGHT
        board.draw_table(*LARGE)
        board.tell(scene)
        if isinstance(scene.event, PickedUp) and scene.event.count == 1:
            break
    assert board.moving


def test_a_flip_that_stays_in_sight_is_not_seen_twice_as_it_is_taken(clock):
    board = new_board("war", animation=True)
    for scene in scenes_of("war", 2, {"limit": 1}):
        clock[0] += 2 * FLIGHT
        before = text_of(board.draw_table(*SMALL))
        board.tell(scene)
        if scene.view.won and not any(scene.view.laid):
            break
    clock[0] += FLIGHT / 2
    assert board.moving
    flying = text_of(board.draw_table(*SMALL))
    assert sum(map(flying.count, "♠♥♦♣")) <= sum(map(before.count, "♠♥♦♣"))


def test_nothing_travels_with_the_setting_off_or_while_catching_up():
    assert not attacked(animation=False).moving
    assert not attacked(animation=True, past=True).moving


def test_in_a_race_the_card_can_be_read_in_its_place_from_the_first_frame(clock):
    board = new_board("ers", animation=True, ascii=True)
    for scene in scenes_of("ers", 2, {"limit": 2}):
        board.tell(scene)
        first = text_of(board.draw_table(50, 20))
        if scene.view.top:
            break
    assert board.moving
    clock[0] = FLIGHT
    corner = f"|{scene.view.top[0].index} "
    assert where(first, corner) == where(text_of(board.draw_table(50, 20)), corner)


def test_while_a_claim_is_judged_its_own_rank_is_lit_and_it_is_said_in_words():
    game, board = Puzzle("cheat", ["S2 H3 S9 HK", "D5 D6"], cards=4), new_board("cheat")
    board.tell(Scene(game.play("0 play S2 H3 S9").engine.view(0)))
    picture = text_of(board.draw_table(*SMALL))
    assert all(part in picture for part in ("as 3 twos", "Claimed: [2] 3", "Pile: 0 "))
    board.tell(Scene(game.play("1 pass").engine.view(0)))
    picture = text_of(board.draw_table(*SMALL))
    assert all(part in picture for part in ("Next claim: 2 [3]", "Pile: 3 "))


@pytest.mark.parametrize("count", [1, 16, 30, 52, 103])
def test_the_card_at_the_cursor_is_in_sight_however_large_the_hand(count):
    board = new_board("cheat")
    faces = [str(face) for face in FRENCH * 2]
    board.tell(Scene(Puzzle("cheat", [" ".join(faces[:count]), faces[-1]], decks=2).engine.view(0)))
    for at in (0, count // 2, count - 1):
        board.move_to(at)
        assert f"║{board.table.hand[at].held.card.index}" in text_of(
            board.draw_hand(50, 7, pointer=True)
        )


def test_the_cursor_stays_with_its_card_when_the_hand_is_sorted():
    board = new_board("cheat")
    board.tell(Scene(Puzzle("cheat", ["S2 H3 S9 HK", "D5 D6"]).engine.view(0)))
    board.move_to(1)
    board.press("sort")
    assert (board.cursor, board.pointed.held.word) == (2, "H3")
