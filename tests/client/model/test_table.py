"""At the table: picking cards, the call bar, letters that may be chat, and what stays in sight."""

from random import Random

import pytest

from client.core import actions, updates
from client.core.game import HOLD, SHORTEST_RESULT
from client.core.updates import Answered, Declined, Scene
from engine.bots.bot import Turn
from engine.dealing.open import OpenDealer
from engine.games.pedrosky.events import Traded
from engine.games.pedrosky.moves import Call
from models.card import read_card
from models.player import Player as Seated
from tests.client.model.player import Player
from tests.simulator.device import press_something
from tests.support.games import Puzzle, new_engine


def a_play_to_judge(bo, seconds=3):
    engine = Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).play("0 play S2").engine
    bo.begin(engine)
    return bo.ask(engine, deadline=bo.device.scheduler.now() + seconds, bar=3)


def his_turn(bo, hand="S2 H5 D9 CK", **options):
    engine = Puzzle("cheat", [hand, "H3 D4"], **options).engine
    bo.begin(engine, 0)
    return bo.ask(engine, 0)


def until_the_bar(ann):
    ann.app.press(ann.body.go, ann.body.hand[0].id)
    ann.wait(0.01)
    assert ann.until_asked().prompt.countdown.kind in ("bar", "joining")


def test_a_second_card_is_a_change_of_mind_where_a_play_is_one_card(bo):
    his_turn(bo)
    bo.press("Play")
    assert bo.message == "First pick the cards that you want to use."
    bo.pick("D9", "H5")
    bo.press("Claim a two")
    assert bo.answers == ["play H5 as 2"]


def test_several_cards_are_picked_and_the_claims_start_on_the_truth(bo):
    his_turn(bo, cards=4, ranks="free")
    bo.pick("H5", "D9")
    bo.press("Play...")
    assert bo.sheet.inputs[0].items[0].value == "play H5 D9 as 5"
    bo.press("Which move?", "play H5 D9 as Q")
    assert (bo.answers, bo.sheet) == (["play H5 D9 as Q"], None)


def test_picks_outlast_a_refusal_and_a_sort_but_not_their_move(bo):
    ask = his_turn(bo, "S2 H4 S9 HK")
    bo.pick("H4")
    bo.press("sort")
    assert [card.held.word for card in bo.body.hand] == ["S2", "S9", "H4", "HK"]
    bo.app.press(bo.body.move, "nonsense")
    bo.tell(Declined("No."), ask)
    assert [card.held.word for card in bo.body.hand if card.state == "picked"] == ["H4"]
    bo.press("Claim")
    bo.tell(Answered())
    assert {card.state for card in bo.body.hand} == {"plain"}
    assert bo.machine.settings.sort == "auto"


def test_the_key_that_plays_a_card_neither_calls_nor_passes(bo):
    a_play_to_judge(bo)
    bo.app.press(bo.body.go, bo.body.hand[0].id)
    assert (bo.answers, bo.message) == ([], "Choose one: call, pass.")


def test_calling_the_round_asks_first_and_the_question_closes_with_the_turn(bo):
    engine = new_engine("pedrosky", 2, {}, OpenDealer(Random(1)))
    engine.start()
    while not engine.allows(seat := engine.awaited[0], Call()):
        engine.play(seat, Turn(engine, seat).moves[0])
    bo.begin(engine, seat)
    bo.ask(engine, seat)
    bo.press("call")
    assert bo.sheet.title.startswith("Call the round?")
    bo.tell(Answered())
    bo.ask(engine, seat)
    assert (bo.sheet, bo.answers) == (None, [])
    bo.press("call")
    bo.press("Call")
    assert bo.answers == ["call"]


def test_a_press_for_an_earlier_question_finds_nothing(bo):
    a_play_to_judge(bo)
    shout = bo.control("Cheat!")
    bo.tell(Answered())
    bo.wait(1)
    bo.ask(Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).play("0 play S5").engine)
    assert not bo.app.press(shout.id)
    assert bo.answers == []


def test_a_call_just_after_the_bar_is_told_that_it_is_late(bo):
    a_play_to_judge(bo)
    bo.tell_now(Answered())
    bo.press("call")
    assert (bo.message, bo.answers) == ("Too late: that play has passed.", [])


def test_a_typed_letter_calls_after_a_moment_and_shows_at_once(bo):
    a_play_to_judge(bo)
    bo.press("call", "typed")
    assert (bo.body.seats[1].remark, bo.answers) == ("Cheat!", [])
    bo.wait(HOLD)
    assert bo.answers == ["call"]


@pytest.mark.parametrize("seconds_left", [3, 0.2])
@pytest.mark.parametrize("verb", ["call", "pass"])
def test_a_letter_that_begins_a_word_never_moves(bo, verb, seconds_left):
    a_play_to_judge(bo, seconds_left)
    bo.press(verb, "typed")
    bo.wait(0.4)
    bo.app.press("typing")
    bo.wait(5)
    assert (bo.answers, bo.body.seats[1].remark) == ([], "")


def test_the_same_letter_twice_does_not_wait(bo):
    a_play_to_judge(bo)
    bo.press("call", "typed")
    bo.press("call", "typed")
    assert bo.answers == ["call"]


def test_a_letter_at_the_end_of_the_bar_stops_the_bar(bo):
    a_play_to_judge(bo, seconds=0.2)
    bo.press("call", "typed")
    bo.wait(HOLD)
    assert [*map(type, bo.actions)] == [actions.TakeTime, actions.Answer]


@pytest.mark.parametrize("medium", ["screen", "page"])
@pytest.mark.parametrize(("setting", "seconds"), [("auto", 3), (10, 10)])
def test_silence_passes_after_as_long_in_every_view(medium, setting, seconds):
    ann = Player(medium, call_bar=setting)
    ann.play(bots=1)
    until_the_bar(ann)
    prompt = ann.body.prompt
    assert prompt.countdown.length == seconds
    ann.wait(seconds + 0.1)
    assert ann.body.prompt.ask != prompt.ask


@pytest.mark.parametrize("tool", ["Help", "Settings", "Leave"])
@pytest.mark.parametrize("opened", ["before", "after"])
def test_the_bar_waits_behind_a_sheet(ann, tool, opened):
    ann.play(bots=1)
    if opened == "before":
        ann.app.press(ann.body.go, ann.body.hand[0].id)
    else:
        until_the_bar(ann)
    ann.press(tool)
    ann.wait(60)
    assert [verb.label for verb in ann.body.verbs] == ["call", "pass"]
    assert ann.body.prompt.countdown is None


def test_a_stopped_bar_gives_way_to_the_call_timer(ann):
    ann.play(bots=1, call_timer=30)
    until_the_bar(ann)
    ann.press("Help")
    countdown = ann.body.prompt.countdown
    assert (countdown.kind, round(countdown.left)) == ("timer", 30)


def test_a_room_that_waits_says_so_over_the_sheet(bo):
    bo.begin(Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).engine)
    bo.press("Help")
    assert bo.screen.alert is None
    bo.ask(Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).play("0 play S2").engine, bar=3)
    bo.wait(0.1)
    assert (bo.screen.alert.text, bo.actions) == (
        "The table is waiting for you.",
        [actions.TakeTime()],
    )


def test_anothers_call_is_seen_at_their_seat_and_can_be_joined(bo):
    a_play_to_judge(bo)
    bo.tell(updates.Remark("Cy", "Cheat!", shout=True))
    assert (bo.body.seats[2].remark, bo.body.prompt.countdown.words) == ("Cheat!", "Join in?")


def test_a_reaction_fades_from_its_seat_and_a_watchers_goes_to_the_chat(bo):
    a_play_to_judge(bo)
    bo.tell(updates.Remark("Cy", "Wow!"), updates.Remark("Di", "Oops!"))
    assert bo.body.seats[2].remark == "Wow!"
    assert [(line.speaker, line.text) for line in bo.screen.talk.lines] == [("Di", "Oops!")]
    bo.wait(2)
    assert bo.body.seats[2].remark == ""


def a_race(bo):
    puzzle = Puzzle("ers", ["S2 S5 S9", "H2 D4 D9"]).play("0 flip")
    while puzzle.engine.step.manner != "race":
        puzzle.play(f"{puzzle.engine.awaited[0]} flip")
    bo.begin(puzzle.engine, 0)
    bo.tell_now(Scene(puzzle.engine.view(0), event=puzzle.events[-1]))
    bo.ask(puzzle.engine, 0, race=True)


def test_a_slap_counts_only_for_the_card_that_was_drawn(bo):
    a_race(bo)
    bo.app.press("slap", f"{bo.body.moment - 1} 950")
    bo.app.press("slap", f"{bo.body.moment} 240")
    assert [(action.text, action.ms) for action in bo.actions] == [("slap", 240)]


def test_an_early_flip_waits_for_the_race_to_end(bo):
    a_race(bo)
    bo.press("Flip")
    bo.tell(Answered())
    assert bo.answers == []
    bo.ask(Puzzle("ers", ["S2 S5", "H2 D4"]).engine, 0)
    bo.wait(0.1)
    assert bo.answers == ["flip"]


@pytest.mark.parametrize("ending", ["answered", "a new question", "a sheet", "a new game"])
def test_an_error_ends_with_its_question(bo, ending):
    ask = his_turn(bo)
    bo.tell_now(Declined("The number of cards to put away is 3."), ask)
    assert "put away" in bo.text
    engine = Puzzle("cheat", ["S2 H5", "H3 D4"]).engine
    match ending:
        case "answered":
            bo.tell_now(Answered())
        case "a new question":
            bo.ask(engine, 0)
        case "a sheet":
            bo.press("Help")
        case "a new game":
            bo.begin(engine)
    assert "put away" not in bo.text


def test_a_peek_leaves_the_screen_and_the_log(ann):
    ann.play("pedrosky")
    ann.pick("1", "2")
    ann.press("Peek")
    seen = [card.held.card for card in ann.until_asked().hand if card.held.card]
    assert (len(seen), ann.body.prompt.kind) == (2, "glimpse")
    ann.wait(600)
    ann.press("I will remember")
    assert not any(card.held.card for card in ann.until_asked().hand)
    look = ann.app.visit.table.look
    assert not any(look.card(face) in line.text for face in seen for line in ann.body.log)


def test_what_befell_the_players_cards_stays_until_they_have_moved(bo):
    engine = new_engine("pedrosky", 2, {}, OpenDealer(Random(1)))
    engine.start()
    bo.begin(engine)
    mine, others = Traded(0, read_card("S9"), 1, 1, 3), Traded(1, read_card("S9"), 2, 0, 4)
    bo.tell(Scene(engine.view(1), event=mine), Scene(engine.view(1), event=others))
    bo.ask(engine)
    bo.wait(60)
    assert bo.body.mishap == bo.body.log[-2].text != bo.body.log[-1].text
    bo.app.press(bo.body.move, "peek 1 2")
    assert bo.body.mishap == ""


def test_a_move_is_taken_back(ann):
    hand = ann.play().hand
    ann.app.press(ann.body.go, hand[0].id)
    ann.wait(0.01)
    ann.until_asked()
    ann.press("undo")
    assert ann.until_asked().hand == hand
    assert ann.message.startswith("Your move is taken back.")


def test_war_is_fast_forwarded_to_its_end():
    ann = Player(pace="normal")
    ann.play("war", {"limit": "40"})
    ann.press("fast-forward")
    ann.wait(10)
    assert ann.body.ending


def test_the_pace_is_changed_for_this_run_only(ann):
    ann.play()
    ann.press("slower")
    assert (ann.message, ann.machine.settings.pace) == ("Pace: fast", "instant")
    assert ann.device.session.options.pace > 0


def test_the_table_says_whom_it_trusts(bo):
    players = Seated("Ann"), Seated("Bo"), Seated("Otter", "easy", 0)
    bo.begin(Puzzle("cheat", ["S2", "H3", "C3"]).engine, players=players)
    bo.tell(updates.TableWords("radio tango"))
    assert "Ann runs every other seat" in bo.body.warning
    assert bo.body.seats[2].about[0] == "Ann's bot, easy"
    bo.press("Help")
    bo.press("The full rules")
    assert "radio tango" in bo.sheet.paragraphs[0]


def to_a_result(player):
    rng = Random(1)
    while (body := player.until_asked()).prompt.kind != "result" and not body.ending:
        press_something(player.app, rng)
        player.wait(0.01)
    return body


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blackjack", {"rounds": "2"}),
        ("blackjack", {"rounds": "2", "ties": "split"}),
        ("blackjack", {"rounds": "2", "mode": "casino"}),
        ("pedrosky", {"rounds": "2", "mode": "wins"}),
        ("mighty", {"deals": "2"}),
    ],
)
def test_a_result_stays_until_the_player_goes_on_and_the_last_stays_for_good(ann, game, options):
    ann.play(game, options)
    result = to_a_result(ann)
    ann.wait(600)
    assert (ann.body, ann.labels) == (result, ["Go on"])
    assert result.zones[0].tone in ("good", "bad", "urgent")
    ann.press("Go on")
    last = to_a_result(ann)
    assert last.ending
    assert last.zones[0].tone in ("good", "bad", "urgent")


def test_plain_prompts_do_not_wait_at_a_result():
    ann = Player("prompts")
    ann.play("blackjack", {"rounds": "2", "mode": "casino"})
    assert to_a_result(ann).prompt.countdown
    ann.wait(SHORTEST_RESULT + 1)
    assert ann.body.prompt.ask


def test_a_call_in_blackjack_says_what_it_costs(ann):
    labels, rng = set(), Random(1)
    ann.play("blackjack")
    while not (body := ann.until_asked()).ending:
        for call in (each for each in body.buttons if each.id.startswith("call")):
            labels.add(call.label)
            assert body.prompt.text.startswith(call.label)
        press_something(ann.app, rng)
        ann.wait(0.01)
    assert labels > {"Call for free"}


def test_cards_that_were_taken_in_durak_are_told_until_the_next_move(ann):
    ann.play("durak")
    rng = Random(1)
    while not any(each.id.startswith("take") for each in ann.until_asked().buttons):
        press_something(ann.app, rng)
        ann.wait(0.01)
    ann.press("Take")
    assert ann.until_asked().mishap.startswith("Ann takes")
