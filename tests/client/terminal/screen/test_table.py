"""The table: choosing cards, and what each game needs of it."""

import re
from random import Random

import pytest

from client.core.recording import recording_of
from client.core.updates import Answered, Notice, Scene
from client.model.screen import Input, Item
from client.terminal.screen.chooser import Chooser
from engine.bots.bot import Turn
from engine.dealing.open import OpenDealer
from engine.games.cheat import Called, Revealed
from engine.games.pedrosky.events import Saw
from engine.games.pedrosky.moves import Call
from engine.record import record_of
from models.decks import FRENCH
from tests.client.terminal.screen.desk import Stage, play_by_keys, solo
from tests.support.games import Puzzle, finished, new_engine, variants_of

pytestmark = pytest.mark.anyio


async def my_turn(sit, hand="S2 H5 D9 CK", size=(80, 24), prefs=None, **options):
    stage = Stage()
    desk = await sit(stage, size, **prefs or {})
    engine = Puzzle("cheat", [hand, "H3 D4"], **options).engine
    await stage.begin(engine)
    await stage.ask(engine)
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
    await desk.hit("k")
    assert "║K" in desk.text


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
    await desk.hit("right", "space", "right", "space", "enter")
    assert desk.view.picker.chooser.move(0) == "play H5 D9 as 5"
    await desk.hit("q", "enter")
    assert stage.answers == ["play H5 D9 as Q"]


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
    await stage.begin(engine)
    await stage.ask(engine)
    await desk.hit("end")
    assert re.search("║A[♠♥♦♣]", desk.text)


async def test_it_survives_resizing_and_takes_no_move_blind(sit):
    desk, stage = await my_turn(sit)
    await desk.pilot.resize_terminal(40, 10)
    await desk.sees("40x10")
    assert "--plain" in desk.text
    await desk.hit("enter")
    assert not stage.answers
    for size in ((200, 60), (81, 25), (50, 24)):
        await desk.pilot.resize_terminal(*size)
        await desk.until(lambda size=size: len(desk.lines) == size[1])
        await desk.sees("Your turn")


async def test_the_bell_rings_once_on_your_turn_if_wanted(sit, monkeypatch):
    rung = []
    monkeypatch.setattr("client.terminal.screen.app.CardRoom.bell", lambda app: rung.append(app))
    await my_turn(sit)
    desk, stage = await my_turn(sit, prefs={"bell": True})
    await stage.tell(desk.model.picking.ask)
    assert rung == [desk.app]


async def test_the_bell_rings_behind_a_sheet_too(sit, monkeypatch):
    rung = []
    monkeypatch.setattr("client.terminal.screen.app.CardRoom.bell", lambda app: rung.append(app))
    desk, stage = await my_turn(sit, prefs={"bell": True})
    await desk.hit("?")
    await stage.ask(Puzzle("cheat", ["S2", "H3"]).engine)
    assert len(rung) == 2


async def test_a_bad_move_is_explained_and_asked_again(sit):
    desk = await sit(solo())
    ask = await desk.asked()
    await desk.hit(*"zz", "enter")
    await desk.until(lambda: desk.table.prompt.ask == ask.id)
    await desk.sees("That is not a move here")


async def test_a_hint_marks_its_card_and_the_cursor_goes_there(sit):
    desk = await sit(solo())
    await desk.asked()
    await desk.hit("!")
    await desk.sees("Hint: play")
    card = desk.view.board.pointed.held.card
    assert f"Hint: play {desk.app.look.card(card)}" in desk.text
    assert f"┃{card.index}" in desk.text


async def test_keys_change_the_pace(sit):
    desk, _stage = await my_turn(sit)
    await desk.hit("-", "-", "+")
    assert "Pace: fast" in desk.text


async def test_a_call_and_then_its_reveal_are_shown(sit):
    stage = Stage()
    desk = await sit(stage)
    recording = recording_of(record_of(finished("cheat", 2, {"limit": 20}, 1)))
    at = next(at for at, scene in enumerate(recording.scenes) if isinstance(scene.event, Revealed))
    call = next(scene for scene in recording.scenes if isinstance(scene.event, Called))
    await stage.tell(recording.begun, call)
    assert "CHEAT!" in desk.text
    await stage.tell(recording.scenes[at])
    assert re.search("A LIE!|THE TRUTH!", desk.text)


async def test_a_result_shows_the_running_score_and_enter_deals_again(sit):
    desk = await sit(solo(options={"limit": "2"}, bots=5), call_bar="ask")
    await play_by_keys(desk, 5)
    assert "The turn limit is reached" in desk.text
    assert len(re.search(r"Games won([ \d]+)", desk.text)[1].split()) == 6
    await desk.hit("enter")
    await desk.until(lambda: not desk.table.ending)


async def test_a_peek_leaves_the_screen_and_the_log(sit):
    desk = await sit(solo("pedrosky"))
    await desk.asked()
    await desk.hit("enter", "enter")
    await desk.sees("Remember it")
    seen = [desk.model.look.card(card.held.card) for card in desk.table.hand if card.held.card]
    assert len(seen) == 2
    assert all(face in desk.text for face in seen)
    await desk.hit("x")
    await desk.asked()
    log = "\n".join(line.text for line in desk.table.log)
    assert not any(card.held.card for card in desk.table.hand)
    assert not any(re.search(rf"\b{re.escape(face)}", desk.text + log) for face in seen)


async def test_a_peek_in_a_room_counts_down(sit):
    stage = Stage()
    desk = await sit(stage)
    recording = recording_of(record_of(finished("pedrosky", *variants_of("pedrosky")[0], 1)))
    saw = next(scene for scene in recording.scenes if isinstance(scene.event, Saw))
    await stage.tell(recording.begun, Scene(saw.view, (), saw.event, glimpse=True, seconds=1))
    await desk.sees("press any key. 0 s")


async def test_calling_the_round_asks_first(sit):
    stage = Stage()
    desk = await sit(stage)
    engine = new_engine("pedrosky", 2, {}, OpenDealer(Random(1)))
    engine.start()
    while not engine.allows(seat := engine.awaited[0], Call()):
        engine.play(seat, Turn(engine, seat).moves[0])
    await stage.begin(engine, seat)
    await stage.ask(engine, seat)
    await desk.hit("c", "escape", "c")
    assert "Call the round?" in desk.text
    await stage.tell(Answered())
    assert "Call the round?" not in desk.text
    await stage.ask(engine, seat)
    assert not stage.answers
    await desk.hit("c", "enter")
    assert stage.answers == ["call"]


async def test_the_log_scrolls_back_and_stays_there(sit):
    desk, stage = await my_turn(sit)
    await stage.tell(*(Notice(f"line {number}.") for number in range(40)))
    await desk.hit(*["pageup"] * 9)
    await stage.tell(Notice("the last"))
    assert "line 0." in desk.text
    await desk.hit(*["pagedown"] * 9)
    assert "line 39." in desk.text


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
    await stage.begin(engine, seat)
    await stage.ask(engine, seat)
    playable = {move.cards for move in moves}
    assert desk.text.count("╭┄") == len(engine.view(seat).hand) - len(playable) > 0


@pytest.mark.parametrize("typed", ["bs 14", "bid s 14", "/bid S 14"])
async def test_a_bid_is_typed_in_short_or_in_full(sit, typed):
    stage = Stage()
    desk = await sit(stage)
    engine = new_engine("mighty", 5, {}, OpenDealer(Random(1)))
    engine.start()
    (seat,) = engine.awaited
    await stage.begin(engine, seat)
    await stage.ask(engine, seat)
    await desk.asked()
    await desk.hit(*(key.strip() or "space" for key in typed), "enter")
    assert [engine.read(seat, text) for text in stage.answers] == [engine.read(seat, "bid S 14")]


async def test_war_is_fast_forwarded_to_its_end(sit):
    desk = await sit(solo("war", {"limit": "60"}), pace="normal")
    await desk.asked()
    await desk.hit(">")
    await desk.sees("Rematch")


async def test_the_cursor_starts_on_a_true_card(sit):
    stage = Stage()
    desk = await sit(stage)
    engine = Puzzle("cheat", ["S2 C3 H4 D9", "H3 D4"]).engine
    for seat, move in ((0, "S2"), (1, "pass"), (1, "H3"), (0, "pass")):
        engine.play(seat, engine.read(seat, move))
    await stage.begin(engine)
    await stage.ask(engine)
    await desk.asked()
    await desk.hit("enter")
    assert stage.answers == ["play H4 as 4"]


def test_a_typed_number_is_not_taken_for_the_start_of_a_larger_one():
    bets = [Item(f"bet {chips}", f"bet {chips}") for chips in (2, 50, 300)]
    chooser = Chooser(Input("", "", "", items=bets), "b")
    chooser.typed = "30"
    assert chooser.move(0) == "bet 30"
