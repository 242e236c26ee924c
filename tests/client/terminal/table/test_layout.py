"""Any table, at any size."""

import re
from itertools import groupby

import pytest

from client.core.updates import Scene, Statuses
from client.files.languages import use_language
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.zones import Badge
from client.terminal.table.layout import SeatingPlan
from client.terminal.table.seats import Nameplate
from tests.support.games import AWKWARD, PEOPLE, every_variant, turns
from tests.support.tables import LARGE, ROUND, SMALL, new_board, scenes_of, text_of, where


def has_a_card(line):
    return bool(set(line) & set("▗▐▝"))


def dealt(name, count, names=PEOPLE, **more):
    board = new_board(name, names[:count], **more)
    engine, _seat = next(turns(name, count, {}, 1))
    board.tell(Scene(engine.view(board.look.seat), engine.awaited))
    return board


@every_variant
@pytest.mark.parametrize(
    ("language", "window", "seat", "ascii", "moments"),
    [
        ("en", (50, 24), 0, True, 12),
        ("ru", (50, 24), 1, False, 12),
        ("es", (72, 30), None, False, 4),
        ("ru", (87, 40), 0, False, 4),
    ],
)
def test_every_moment_is_drawn_as_cards_and_fills_its_space(
    name, count, options, language, window, seat, ascii, moments, monkeypatch
):
    use_language(language)
    monkeypatch.setattr(
        SeatingPlan, "_in_sentences", lambda *_: pytest.fail("the cards do not fit")
    )
    seat = seat and seat % count
    board = new_board(name, (PEOPLE if ascii else AWKWARD)[:count], seat, ascii=ascii)
    scenes = scenes_of(name, count, options, seat=seat)
    for scene in scenes[:: max(1, len(scenes) // moments)]:
        board.tell(scene)
        width, below = window[0], board.hand_height(window[1])
        picture = board.draw_table(width, window[1] - 4 - below)
        picture += board.draw_hand(width, below, pointer=True)
        assert [line.cell_len for line in picture] == [width] * (window[1] - 4)
        assert text_of(picture).isascii() == ascii


@pytest.mark.parametrize("size", [(20, 3), (50, 8), (63, 17), (300, 90)])
def test_an_odd_size_is_still_filled_exactly(size):
    picture = dealt("blackjack", 6, AWKWARD).draw_table(*size)
    assert [line.cell_len for line in picture] == [size[0]] * size[1]


def test_players_sit_clockwise_from_the_viewer_at_the_bottom():
    picture = text_of(dealt("cheat", 6, seat=2).draw_table(*ROUND))
    (_, bottom), left, *far, right = (where(picture, name) for name in (*PEOPLE[2:], *PEOPLE[:2]))
    assert bottom == ROUND[1] - 1
    assert [y for _x, y in far] == [0, 0, 0]
    assert far == sorted(far)
    assert 0 < left[1] == right[1] < bottom
    assert left[0] < ROUND[0] / 4 < ROUND[0] * 3 / 4 < right[0]


def test_cards_grow_with_the_table():
    board = dealt("cheat", 4)
    board.tell(scenes_of("cheat", 4, {"limit": 3})[4])
    backs = [re.findall("░+", text_of(board.draw_table(*size))) for size in (SMALL, ROUND, LARGE)]
    assert [max(map(len, each)) for each in backs] == [5, 7, 11]


def test_the_viewers_cards_are_never_the_smallest_on_the_table():
    board = new_board("blackjack", PEOPLE[:3])
    scenes = scenes_of("blackjack", 3, {"mode": "casino", "rounds": 1})
    board.tell(scenes[-1])
    lines = text_of(board.draw_table(50, 19)).splitlines()
    far, *_middle, near = (len(list(run)) for card, run in groupby(lines, has_a_card) if card)
    assert far < near


def test_the_fans_of_the_side_seats_lie_below_them_and_leave_the_middle_free():
    picture = text_of(dealt("pedrosky", 4).draw_table(*LARGE))
    _far, sides = (
        y for y, line in enumerate(picture.splitlines()) if re.search("▐1░.*▐2░.*▐3░.*▐4░", line)
    )
    assert sides > where(picture, "Bo")[1]
    assert "Table card" in picture


@pytest.mark.parametrize("size", [ROUND, LARGE])
def test_the_cards_keep_their_size_as_a_bout_fills_up(size):
    presenter, look = find_presenter("durak"), Look(PEOPLE[:5], 0)
    plan = SeatingPlan([Nameplate(name, Badge(6), ()) for name in look.names], *size, look)
    views = [scene.view for scene in scenes_of("durak", 5, {}, seed=2, level="easy")]
    assert max(len(view.pairs) for view in views) == 6
    tables = (presenter.table(view, look) for view in views)
    assert len({plan.lay_out(table.zones, range(1, 5)).size for table in tables}) == 1


def test_a_fan_takes_the_room_that_lone_cards_beside_it_do_not_need():
    board = new_board("mighty", PEOPLE[:5])
    board.tell(next(scene for scene in scenes_of("mighty", 5, {}) if scene.view.phase == "kitty"))
    picture = text_of(board.draw_table(*LARGE))
    assert where(picture, "Kitty")[1] == where(picture, "Joker call")[1]


def test_more_cards_than_can_be_drawn_are_put_into_words():
    board = new_board("pedrosky", PEOPLE[:4])
    engine, _seat = next(turns("pedrosky", 4, {"decks": 16}, 1))
    board.tell(Scene(engine.view(0)))
    assert "Di: slots 1-64." in text_of(board.draw_table(*SMALL))


@pytest.mark.parametrize("size", [SMALL, ROUND, LARGE])
def test_a_seat_says_when_a_bot_plays_for_its_owner(size):
    board = dealt("cheat", 4, stand_ins={2: "Flo"})
    assert "bot for Flo" in text_of(board.draw_table(*size))
    board.model.statuses = Statuses(("bot", "bot", "here", "away"))
    board.redraw()
    picture = text_of(board.draw_table(*size))
    assert (picture.count("bot playing"), picture.count("away")) == (2, 1)
