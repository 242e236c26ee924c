"""Cheat's house rules, as a player is shown them."""

import pytest

from client.core.recording import recording_of
from client.present.games.cheat import PRESENTER
from client.present.look import Look
from client.present.sentences import table_lines
from client.terminal.story import draw_story
from engine.bots.bot import Turn
from engine.games.cheat import Found, Laid
from engine.record import record_of
from models.card import card
from tests.support.games import PEOPLE, Puzzle


def look(game, seat):
    return Look(PEOPLE[: len(game.engine.players)], seat, ascii=True)


def told(game):
    return [line for event in game.events if (line := PRESENTER.tell(event, look(game, 0)))]


def table(game, seat):
    return " ".join(table_lines(PRESENTER, game.engine.view(seat), look(game, seat)))


def question(game, seat):
    verbs = [move.verb for move in Turn(game.engine, seat).moves]
    return PRESENTER.question(game.engine.view(seat), verbs, look(game, seat))


def choices(game, seat, *words):
    view, moves = game.engine.view(seat), Turn(game.engine, seat).moves
    picked = [held for held in PRESENTER.hand(view, look(game, seat)) if held.word in words]
    return [choice.move for choice in PRESENTER.choices(view, picked, moves, look(game, seat))]


def test_the_taker_is_told_what_the_others_laid():
    plays = [(0, "S9", "2"), (1, "H3", "3"), (2, "DK", "4"), (1, "JK", "5"), (2, "C6 C2", "6")]
    laid = (Laid(seat, tuple(map(card, text.split())), claim) for seat, text, claim in plays)
    assert PRESENTER.tell(Found(0, tuple(laid)), Look(PEOPLE[:3], 0, ascii=True)) == (
        "True in the pile: Bo 3H, Joker. Lies in the pile: Cy KD as 4, 6C 2C as 6!"
    )


def test_a_round_that_all_skip_is_told_and_its_pile_is_set_aside():
    game = Puzzle("cheat", ["S7 S8", "H2 H3"], ranks="same").play("0 play S7 as 7", "1 pass")
    assert question(game, 1).endswith("claiming a seven. Bluff, or skip!")
    assert choices(game, 1) == ["skip"]
    assert "Bo 2 (skipped)" in table(game.play("1 skip"), 0)
    game.play("0 skip")
    assert told(game)[-3:] == ["Bo skips.", "Ann skips.", "All skip, so 1 card leaves the game."]
    assert "Out: 1. Pile: 0. Next claim: any rank." in table(game, 0)


def test_a_truthful_player_who_leads_again_is_not_shown_as_being_judged():
    game = Puzzle("cheat", ["S7 S8", "H2 H3"], ranks="same").play("0 play S7 as 7", "1 call")
    assert "Next claim: any rank." in table(game, 0)


def test_a_discard_is_offered_and_its_rank_leaves_the_scale():
    game = Puzzle("cheat", ["S7 H7 D7 C7 S8", "H9 H6"], fours="discard", deck=36)
    assert question(game, 0).endswith("You may first discard 7.")
    assert choices(game, 0) == ["discard 7"]
    game.play("0 discard 7")
    scale = PRESENTER.table(game.engine.view(0), look(game, 0)).zones[-1]
    assert scale.steps == ("6", "8", "9", "10", "J", "Q", "K", "A")


@pytest.mark.parametrize(("hand", "apt"), [("JK S2 S9", "S2"), ("JK S8 S9", "JK")])
def test_a_joker_is_no_bluff_and_is_suggested_last(hand, apt):
    game = Puzzle("cheat", [hand, "H3"], jokers=1)
    held = PRESENTER.hand(game.engine.view(0), look(game, 0))
    assert [each.word for each in held if each.apt] == [apt]
    assert "bluff" not in question(game, 0)
    assert not [*PRESENTER.tally(Laid(0, (card("JK"),), "2"), 0)]


def test_the_claims_open_on_the_truth_beside_a_joker():
    game = Puzzle("cheat", ["JK S9 S4", "H3"], jokers=1, cards=2, ranks="free")
    assert choices(game, 0, "JK", "S9")[0].endswith(" as 9")


def test_places_are_told_as_they_are_taken():
    game = Puzzle("cheat", ["S2", "H3", "D9 D8"], places="on").play("0 play S2", "1 pass", "2 pass")
    assert told(game)[-1] == "Ann has no cards left, and takes place 1."
    assert "Ann 0 (place 1)" in table(game, 1)
    engine = game.play("1 play H3", "2 pass").engine
    verdict = PRESENTER.verdict(engine.outcome, engine.view(0), look(game, 0))
    assert verdict == "Ann wins, and Cy is left holding the cards."


def test_the_story_marks_each_call_and_who_was_right():
    game = Puzzle("cheat", ["H9 S2", "D3 D8", "S4"])
    game.play("0 play H9", "1 call", "2 pass", "1 play D3", "2 pass", "0 call")
    game.play("2 play S4", "0 pass", "1 pass")
    story = recording_of(record_of(game.engine)).story
    assert {thread.seat: thread.deeds for thread in story.threads} == {
        0: ("caught", "wrong", None),
        1: ("right", "true", None),
        2: (None, None, "true"),
    }
    drawn = [line.plain.strip() for line in draw_story(story, Look(PEOPLE, ascii=True), 60)]
    assert {"+   .", "X   -"} <= {*drawn}
