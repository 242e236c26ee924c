"""Blackjack's bots, in set positions."""

from random import Random

import pytest

from engine.bots import LEVELS, find_bot
from engine.bots.blackjack.odds import BUST, Odds, Points, rivals_tie
from engine.bots.bot import Turn
from models.card import card
from tests.support.games import Puzzle

THINKERS = LEVELS[1:]
HOUSE = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")


def choice(level, game, seed=0):
    (seat,) = game.engine.awaited
    bot = find_bot("blackjack", level)(seat, game.engine.options, Random(seed), False)
    for event in game.events:
        bot.observe(event)
    return str(bot.choose(Turn(game.engine, seat)))


def choices(level, game):
    return [choice(level, game, seed) for seed in range(30)]


def casino(ranks, house, draws=(), **options):
    hand = " ".join(f"S{rank}" for rank in ranks.split())
    game = Puzzle(
        "blackjack", [hand], " ".join([f"H{house}", *draws, "C2"]), mode="casino", **options
    )
    return game.play("0 bet 10", *["0 pass"] * (house == "A" and len(game.engine.awaited)))


def pot(*hands, **options):
    return Puzzle("blackjack", hands, "D2 D3 D4", **options)


@pytest.mark.parametrize(
    ("ranks", "row"),
    [
        ("5 3", "h h h h h h h h h h"),
        ("5 4", "h d d d d h h h h h"),
        ("5 5", "d d d d d d d d h h"),
        ("5 6", "d d d d d d d d d h"),
        ("K 2", "h h s s s h h h h h"),
        ("K 6", "s s s s s h h h h h"),
        ("K 7", "s s s s s s s s s s"),
        ("A 2", "h h h d d h h h h h"),
        ("A 4", "h h d d d h h h h h"),
        ("A 6", "h d d d d h h h h h"),
        ("A 7", "s d d d d s s h h h"),
        ("A 8", "s s s s s s s s s s"),
        ("2 2", "x x x x x x h h h h"),
        ("4 4", "h h h x x h h h h h"),
        ("6 6", "x x x x x h h h h h"),
        ("8 8", "x x x x x x x x x x"),
        ("9 9", "x x x x x s x x s s"),
        ("K Q", "s s s s s s s s s s"),
        ("A A", "x x x x x x x x x x"),
    ],
)
def test_hard_plays_basic_strategy_for_six_decks(ranks, row):
    letters = {"hit": "h", "stand": "s", "double": "d", "split": "x"}
    assert " ".join(letters[choice("hard", casino(ranks, house))] for house in HOUSE) == row


@pytest.mark.parametrize(
    ("ranks", "house", "options", "move"),
    [
        ("K 6", "10", {"surrender": "on"}, "surrender"),
        ("8 8", "10", {"surrender": "on"}, "split"),
        ("5 6", "A", {"soft17": "hit"}, "double"),
        ("5 3", "6", {"decks": 1}, "double"),
        ("5 6", "6", {"chips": 12}, "hit"),
        ("8 8", "6", {"chips": 12}, "stand"),
    ],
)
def test_hard_suits_its_chart_to_the_options_and_its_chips(ranks, house, options, move):
    assert choice("hard", casino(ranks, house, **options)) == move


def test_a_soft_18_that_can_no_longer_double_stands():
    assert choice("hard", casino("A 2", "5", ["D5"]).play("0 hit")) == "stand"


def test_easy_copies_the_house_and_normal_knows_when_it_is_weak():
    assert [choice(level, casino("K 4", "6")) for level in ("easy", "normal")] == ["hit", "stand"]


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("options", "bet"), [({}, 10), ({"chips": 7}, 6), ({"max_bet": 5}, 4)])
def test_the_bet_is_flat(level, options, bet):
    game = Puzzle("blackjack", ["SK S9"], "HA", mode="casino", **options)
    assert set(choices(level, game)) == {f"bet {bet}"}


@pytest.mark.parametrize("level", THINKERS)
def test_insurance_is_declined(level):
    game = Puzzle("blackjack", ["SK S9"], "HA", mode="casino").play("0 bet 10")
    assert choice(level, game) == "pass"


@pytest.mark.parametrize("level", THINKERS)
def test_a_strong_hand_bets_but_not_always_the_same(level):
    bets = set(choices(level, pot("SA HK", "S6 H9")))
    assert len(bets) > 1
    assert all(move.startswith("bet") for move in bets)


@pytest.mark.parametrize("level", THINKERS)
def test_a_weak_hand_folds_to_a_large_bet(level):
    assert set(choices(level, pot("SK HK", "S6 H10", "SA H9").play("0 bet 20"))) == {"fold"}


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("hand", "move"), [("S5 H6", "hit"), ("SK HQ", "stand")])
def test_an_eleven_hits_and_a_twenty_stands(level, hand, move):
    assert choice(level, pot(hand, "S9 H9").play("0 call", "1 call")) == move


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_stands_low_against_a_rival_who_is_surely_bust(level):
    game = Puzzle("blackjack", ["SK H2", "S10 H4"], "D2 DK D3", ties="split")
    assert choice(level, game.play("0 call", "1 call", "0 hit", "0 hit", "0 stand")) == "stand"


def test_hard_bluffs_now_and_then():
    game = pot("S6 H10", "SK H9", "SQ H8")
    bluffs = [choice("hard", game, seed) != "call" for seed in range(100)]
    assert 0 < sum(bluffs) < 25


@pytest.mark.parametrize("level", THINKERS)
def test_a_rivals_hole_card_does_not_change_a_move(level):
    strong, weak = (pot(rival, "S9 H9").play("0 bet 5") for rival in ("SK HA", "SK H5"))
    assert choices(level, strong) == choices(level, weak)


def test_the_odds_leave_out_the_cards_that_were_seen():
    odds = Odds(card(f"{suit}A") for suit in "SHDC")
    assert (odds.draws.get(1), odds.draws[10]) == (None, pytest.approx(16 / 48))
    endings = odds.endings(Points(16))
    assert sum(endings.values()) == pytest.approx(1)
    assert endings[BUST] > endings[21] > 0


def test_the_chance_that_rivals_tie():
    assert rivals_tie([{20: 0.5, 19: 0.5}] * 2) == pytest.approx(0.5)
    assert rivals_tie([{20: 0.5, 19: 0.5}] * 2, above=19) == pytest.approx(0.25)
