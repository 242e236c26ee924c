"""Blackjack in words and pictures."""

from dataclasses import replace

import pytest

from client.present.games.blackjack import PRESENTER
from client.present.look import Look
from engine.bots.bot import Turn
from tests.support.games import PEOPLE, Puzzle
from tests.support.tables import SMALL, both_sizes, drawn_table, spoken

LOOK = Look(PEOPLE[:2], 0)
ALONE = replace(LOOK, names=PEOPLE[:1])


def pot(**options):
    return Puzzle("blackjack", ["S5 HA", "D9 CQ"], "DA C5 DK", **{"rounds": 1} | options)


def casino(hand, shoe, **options):
    return Puzzle("blackjack", [hand], shoe, **{"mode": "casino", "rounds": 1} | options)


def drawn(view, look, size=SMALL):
    return drawn_table("blackjack", view, look, size)


def asked(game, seat=0):
    verbs = dict.fromkeys(move.verb for move in Turn(game.engine, seat).moves)
    return PRESENTER.question(game.engine.view(seat), list(verbs), replace(LOOK, seat=seat))


def bets(game):
    choices = PRESENTER.choices(game.engine.view(0), [], Turn(game.engine, 0).moves, ALONE)
    return [int(choice.move.removeprefix("bet ")) for choice in choices]


@both_sizes
def test_a_rivals_hole_card_is_drawn_only_at_the_showdown(size):
    game = pot().play("0 call", "1 call", "0 stand")
    before = drawn(game.engine.view(0), LOOK, size)
    assert ("soft 16" in before, "9+?" in before, "Q" in before) == (True, True, False)
    assert "Q" in drawn(game.play("1 stand").engine.view(0), LOOK, size)


def test_a_full_casino_table_shows_every_hand_as_cards():
    hands = ["S2 S3", "S4 S5", "S6 S7", "S8 S9", "H2 H3", "H4 H5"]
    game = Puzzle("blackjack", hands, "DK", mode="casino", rounds=1)
    game.play(*(f"{seat} bet 10" for seat in range(6)))
    picture = drawn(game.engine.view(0), replace(LOOK, names=PEOPLE), (50, 20))
    assert (picture.count("▐♠"), picture.count("▐♥"), picture.count("▐♦")) == (8, 4, 1)


def test_the_questions_of_a_pot_round():
    game = pot()
    assert asked(game) == "Call for free, or bet up to 20?"
    assert asked(game.play("0 bet 3"), 1) == "Call for 3, fold, or raise to at most 20?"
    assert asked(game.play("1 bet 20")) == "Call for 17, or fold?"
    assert asked(game.play("0 call")) == "You have soft 16: hit, stand?"
    assert asked(game.play("0 hit", "0 hit")) == "You have 12: hit, stand?"
    assert asked(game.play("0 hit")) == "You are bust with 22, but nobody knows. Stand."


def test_the_sentences_total_only_the_hands_that_the_viewer_can_see():
    assert spoken(PRESENTER, pot().play("0 bet 3").engine.view(0), LOOK) == [
        "Round 1 of 1.",
        "Pot: 5. Stake: 3.",
        "Ann: 5♠ A♥, soft 16, bet 3.",
        "Bo: 9♦ ??, 9+?, dealer.",
    ]


def test_a_casino_round_is_told_step_by_step():
    game = casino("S8 H8", "DA S3 SK HK D9").play("0 bet 10", "0 insure", "0 split")
    assert asked(game) == "Hand 1 of 2 has 11: hit, stand, double down?"
    game.play("0 double", "0 stand")
    assert [PRESENTER.tell(event, ALONE) for event in game.events[2:]] == [
        "Ann bets 10.",
        "Face up: Ann 8♠ 8♥, House A♦.",
        "Ann insures for 5.",
        "Ann splits.",
        "Ann draws 3♠ and has 11.",
        "Ann doubles to 20.",
        "Ann draws K♠ and has 21.",
        "Ann draws K♥ and has 18.",
        "Ann stands.",
        "The house draws 9♦ and has 20.",
        "Ann wins 5.",
    ]
    verdict = PRESENTER.verdict(game.engine.outcome, game.engine.view(0), ALONE)
    assert verdict == "Ann leaves the table with 105 chips."


@pytest.mark.parametrize(
    ("hands", "winners", "verdict"),
    [
        (["SK S8"], (), "Ann leaves the table with 90 chips. Only a gain beats the house."),
        (["SK S9"], (), "Ann leaves the table with 100 chips. Only a gain beats the house."),
        (["SK S8", "HK H9"], (), "Nobody has gained any chips, so nobody wins."),
        (["SK S8", "HK HQ"], (1,), "Bo wins with 110 chips!"),
        (["SK SQ", "HK HQ"], (0, 1), "Everyone is level: a draw."),
    ],
)
def test_against_the_house_only_a_gain_is_a_win(hands, winners, verdict):
    game, seats = Puzzle("blackjack", hands, "DK D9", mode="casino", rounds=1), range(len(hands))
    game.play(*(f"{seat} {move}" for move in ("bet 10", "stand") for seat in seats))
    outcome, look = game.engine.outcome, Look(PEOPLE[: len(hands)], 0)
    assert outcome.winners == winners
    assert PRESENTER.verdict(outcome, game.engine.view(0), look) == verdict


def test_four_split_hands_show_their_totals_at_the_smallest_table():
    game = casino("S8 H8", "DK D8 C8 SK H9 D7 C6 S9").play("0 bet 10", *["0 split"] * 3)
    picture = drawn(game.play(*["0 stand"] * 3).engine.view(0), ALONE)
    assert all(total in picture for total in ("18", "17", "15", "14"))


def test_a_wide_range_of_bets_is_offered_as_round_figures():
    game = casino("S2 S3", "S4", chips=1000, max_bet=300)
    assert bets(game) == [2, 4, 8, 10, 20, 50, 100, 200, 300]


def test_the_last_bet_is_offered_first_and_its_round_stays_on_the_table():
    hearts = " ".join(f"H{rank}" for rank in [*range(2, 11), *"JQKA"])
    game = casino("SK S9", f"DK D8 {hearts}", decks=1, rounds=2)
    game.play("0 bet 14", "0 stand")
    assert bets(game)[:3] == [14, 2, 4]
    assert "+14" in drawn(game.engine.view(0), ALONE)


def test_a_blackjack_is_tallied():
    settled = casino("SA SK", "DK D8").play("0 bet 10").events[-1]
    assert PRESENTER.tell(settled, ALONE) == "Blackjack! Ann wins 15."
    assert [list(PRESENTER.tally(settled, seat)) for seat in (0, 1)] == [["blackjacks"], []]
