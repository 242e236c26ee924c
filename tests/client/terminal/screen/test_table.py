"""The table: choosing cards, and what each game needs of it."""

import re
from random import Random

import pytest

from client.core.plans import Setup, Solo
from client.files import archive, settings
from client.present.presenter import Choice
from client.terminal.screen.chooser import Chooser
from client.terminal.screen.keys import Key
from client.terminal.screen.session import SessionPage
from engine.bots.bot import Turn
from engine.dealing.open import OpenDealer
from models.decks import FRENCH
from tests.client.terminal.screen.desk import Stage, play_by_keys, solo
from tests.support.games import Puzzle, new_engine

pytestmark = pytest.mark.anyio


async def my_turn(sit, hand="S2 H5 D9 CK", size=(80, 24), prefs=None, **options):
    stage = Stage()
    desk = await sit(stage, size, **prefs or {})
    engine = Puzzle("cheat", [hand, "H3 D4"], **options).engine
    stage.begin(engine)
    stage.ask(engine)
    await desk.asked()
    return desk, stage


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        (["right", "right", "enter"], "play D9 as 2"),
        (["left", "enter"], "play CK as 2"),
        (["h", "5", "enter"], "h5"),
    ],
)
async def test_a_card_is_chosen_with_arrows_or_typed(sit, keys, answer):
    desk, stage = await my_turn(sit)
    await desk.press(*keys)
    assert stage.answers == [answer]


async def test_typing_a_rank_points_at_it(sit):
    desk, _stage = await my_turn(sit)
    desk.hit("k")
    assert [held.word for held in desk.table.board.hand.pointed] == ["CK"]


async def test_a_second_click_is_a_change_of_mind_and_the_bar_can_be_clicked(sit):
    desk, stage = await my_turn(sit)
    await desk.click("▐9")
    await desk.click("▐5")
    await desk.click("Enter")
    assert stage.answers == ["play H5 as 2"]


async def test_a_double_click_plays_a_card(sit):
    desk, stage = await my_turn(sit)
    await desk.click("▐K", times=2)
    assert stage.answers == ["play CK as 2"]


async def test_several_cards_are_marked_and_the_claim_starts_on_the_truth(sit):
    desk, stage = await my_turn(sit, cards=4, ranks="free")
    desk.hit("right", "space", "right", "space", "enter")
    assert "❯fives" in desk.text
    desk.hit("q", "enter")
    assert stage.answers == ["play H5 D9 as Q"]


async def test_a_player_with_no_true_card_is_told_to_bluff(sit):
    desk, _stage = await my_turn(sit, "H5 D9")
    assert "claiming a two. You have to bluff!" in desk.text


@pytest.mark.parametrize("ascii", [False, True])
async def test_fifty_cards_can_all_be_read_at_80x24(sit, ascii):
    faces = [str(face) for face in FRENCH if str(face) not in ("H3", "D4")]
    desk, _stage = await my_turn(sit, " ".join(faces), prefs={"ascii": ascii})
    lines, letters = desk.lines[15:22], str.maketrans("♠♥♦♣", "SHDC")
    read = [
        below[found.start()].translate(letters) + found[0]
        for line, below in (lines[1:3], lines[4:6])
        for found in re.finditer(r"10|[2-9JQKA]", line)
    ]
    assert sorted(read) == sorted(faces)


async def test_the_last_of_a_hundred_cards_can_be_reached(sit):
    stage = Stage()
    desk = await sit(stage)
    faces = [str(face) for face in FRENCH]
    engine = Puzzle("cheat", [" ".join(faces * 2)[3:], faces[0]], decks=2).engine
    stage.begin(engine)
    stage.ask(engine)
    desk.hit("end")
    assert re.search("║A[♠♥♦♣]", desk.text)


async def test_it_survives_resizing_and_takes_no_move_blind(sit):
    desk, stage = await my_turn(sit)
    await desk.pilot.resize_terminal(40, 10)
    await desk.sees("40x10")
    desk.hit("enter")
    assert not stage.answers
    for size in ((200, 60), (81, 25), (80, 24)):
        await desk.pilot.resize_terminal(*size)
        await desk.until(lambda size=size: len(desk.app.canvas.picture) == size[1])
        assert "Your turn" in desk.text


async def test_the_bell_rings_once_on_your_turn_if_wanted(sit, monkeypatch):
    rung = []
    monkeypatch.setattr("client.terminal.screen.app.CardRoom.bell", lambda app: rung.append(app))
    await my_turn(sit)
    desk, stage = await my_turn(sit, prefs={"bell": True})
    stage.tell(desk.table.picker.ask)
    assert rung == [desk.app]


async def test_a_bad_move_is_explained_and_asked_again(sit):
    desk = await sit(solo())
    ask = await desk.asked()
    desk.hit(*"zz", "enter")
    await desk.until(lambda: desk.table.picker.ask is ask)
    assert "That is not a move here" in desk.lines[-2]


async def test_a_hint_marks_its_card(sit):
    desk = await sit(solo())
    await desk.asked()
    desk.hit("!")
    await desk.sees("Hint: play")
    board = desk.table.board
    (held,) = board.hand.marked
    assert f"Hint: play {board.look.card(held.card)}" in desk.text


async def test_the_pace_is_changed_and_remembered(sit):
    desk = await sit(solo())
    await desk.asked()
    desk.hit("-")
    assert "Pace: fast" in desk.text
    assert settings.load().pace == "fast"


async def test_a_call_and_then_its_reveal_are_shown(sit):
    desk = await sit(solo(bots=1), pace="fast")
    shown, take = [], desk.page._take

    def take_and_look(update):
        take(update)
        shown.append(desk.text)

    await desk.asked()
    desk.page._take = take_and_look
    desk.hit("enter")
    await desk.sees("Call or pass?")
    desk.hit("c")
    await desk.until(lambda: "Your turn" in shown[-1])
    shouts = [found[0] for text in shown if (found := re.search("CHEAT!|A LIE!|THE TRUTH!", text))]
    assert "CHEAT!" in shouts
    assert shouts[-1] != "CHEAT!"


async def test_the_machine_moves_when_the_timer_runs_out(sit):
    desk = await sit(lambda app: SessionPage(app, Solo("Ann", Setup(turn_timer=1), 1, "easy", 1)))
    await desk.sees("Call or pass?")
    assert "Time is up" in desk.text


async def test_a_whole_game_and_a_rematch_with_the_running_score(sit):
    desk = await sit(solo(bots=5))
    table = await desk.until(lambda: desk.table)
    while await desk.until(lambda: table.picker.ask or table.over) and not table.over:
        desk.app.draw()
        desk.hit("p" if "pass" in table.picker.ask.verbs else "enter")
    assert "has no cards left, and wins!" in desk.text
    assert sorted(re.search(r"Games won([ \d]+)", desk.text)[1].split()) == [*"000001"]
    assert len(archive.records()) == 1
    desk.hit("enter")
    await desk.until(lambda: desk.table is not table)
    await desk.sees("Your turn")


async def test_another_game_opens_the_form(sit):
    desk = await sit(solo(options={"limit": "1"}))
    await play_by_keys(desk, 3)
    desk.hit("right", "enter")
    await desk.sees("❯ Deal")


async def test_a_peek_leaves_the_screen_and_the_log(sit):
    desk = await sit(solo("pedrosky"))
    await desk.asked()
    desk.hit("enter", "enter")
    await desk.sees("Remember it")
    board = desk.table.board
    seen = [board.look.card(held.card) for held in board.hand.cards if held.card]
    assert len(seen) == 2
    assert all(face in desk.text for face in seen)
    desk.hit("x")
    await desk.asked()
    log = "\n".join(entry.plain for entry in desk.table.log.entries)
    assert not any(held.card for held in board.hand.cards)
    assert not any(re.search(rf"\b{re.escape(face)}", desk.text + log) for face in seen)


async def test_mighty_dims_the_cards_that_cannot_be_played(sit):
    stage, rng = Stage(), Random(1)
    desk = await sit(stage)
    engine = new_engine("mighty", 5, {}, OpenDealer(rng))
    engine.start()
    while True:
        seat = engine.awaited[0]
        moves = Turn(engine, seat).moves
        if moves[0].verb == "play" and len(moves) < 5:
            break
        engine.play(seat, moves[-1] if moves[0].verb == "play" else moves[0])
    stage.begin(engine, seat)
    stage.ask(engine, seat)
    playable = {move.cards for move in moves}
    assert desk.text.count("╭┄") == len(engine.view(seat).hand) - len(playable) > 0


@pytest.mark.parametrize("typed", ["bs 14", "bid s 14", "/bid S 14"])
async def test_a_bid_is_typed_in_short_or_in_full(sit, typed):
    stage = Stage()
    desk = await sit(stage)
    engine = new_engine("mighty", 5, {}, OpenDealer(Random(1)))
    engine.start()
    (seat,) = engine.awaited
    stage.begin(engine, seat)
    stage.ask(engine, seat)
    await desk.asked()
    desk.hit(*(key.strip() or "space" for key in typed), "enter")
    assert [engine.read(seat, text) for text in stage.answers] == [engine.read(seat, "bid S 14")]


async def test_war_is_fast_forwarded_to_its_end(sit):
    desk = await sit(solo("war", {"limit": "60"}), pace="normal")
    await desk.asked()
    desk.hit(">")
    await desk.sees("Rematch")


async def test_the_cursor_starts_on_a_true_card(sit):
    stage = Stage()
    desk = await sit(stage)
    engine = Puzzle("cheat", ["S2 C3 H4 D9", "H3 D4"]).engine
    for seat, move in ((0, "S2"), (1, "pass"), (1, "H3"), (0, "pass")):
        engine.play(seat, engine.read(seat, move))
    stage.begin(engine)
    stage.ask(engine)
    await desk.asked()
    desk.hit("enter")
    assert stage.answers == ["play H4 as 4"]


def test_a_typed_number_is_not_taken_for_the_start_of_a_larger_one():
    chooser = Chooser([Choice(f"bet {chips}", f"bet {chips}") for chips in (2, 50, 300)], "b")
    chooser.press(Key("paste", "30"))
    assert chooser.press(Key("enter")) == "bet 30"
