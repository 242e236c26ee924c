"""What Blackjack's two games share: totals, options, and taking a match up again."""

from random import Random

import pytest

from engine.dealing.open import OpenDealer
from engine.games.blackjack import GAME
from engine.games.blackjack.totals import count
from engine.refusal import Refusal
from models.card import card
from tests.support.games import Puzzle, new_engine, turns

CASINO = {"mode": "casino"}


def resumed(progress, **options):
    engine = new_engine("blackjack", 3, options, OpenDealer(Random(0)))
    engine.resume(progress)
    engine.start()
    return engine


@pytest.mark.parametrize(
    ("ranks", "total", "soft"),
    [
        ("5 A A 5", 12, False),
        ("A A", 12, True),
        ("A 6", 17, True),
        ("A 6 10", 17, False),
        ("A K", 21, True),
        ("A A 9", 21, True),
        ("A A A A 7", 21, True),
        ("J Q A", 21, False),
        ("K Q 2", 22, False),
    ],
)
def test_an_ace_counts_eleven_unless_that_would_bust(ranks, total, soft):
    assert count(card(f"S{rank}") for rank in ranks.split()) == (total, soft)


def test_only_the_casino_seats_one_player():
    assert GAME.seats(GAME.options()) == range(2, 7)
    assert GAME.seats(GAME.options(**CASINO)) == range(1, 7)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"rounds": 0}, "option_number"),
        ({"decks": 9}, "option_number"),
        ({"chips": 2, "ante": 3}, "chips_too_few"),
        (CASINO | {"chips": 1}, "chips_too_few"),
        (CASINO | {"max_bet": 1}, "max_bet_too_low"),
    ],
)
def test_options_that_allow_no_round_are_refused(options, code):
    with pytest.raises(Refusal, match=code):
        GAME.options.read(options)


def test_a_void_pot_goes_back_and_the_same_dealer_deals_again():
    hands = ["S10 H10", "S9 H9", "S8 H8"]
    game = Puzzle("blackjack", hands, redeals=[(hands,)])
    game.play("0 bet 5", "1 fold", "2 fold", "1 bet 9", "2 call")
    view = resumed(game.state.progress()).view(0)
    assert (view.round, view.dealer, view.pot) == (2, 0, 3)
    assert [place.chips + place.spent for place in view.places] == [102, 99, 99]


def test_void_casino_bets_and_insurance_go_back():
    game = Puzzle("blackjack", ["S8 H8"], "SA H2", **CASINO).play("0 bet 10", "0 insure", "0 split")
    assert (game.state.standing(), game.state.progress()) == ((75,), (0, 100))


def test_a_player_who_was_out_stays_out():
    engine = resumed((7, 130, 1, 40), **CASINO)
    assert (engine.view(0).round, engine.awaited) == (8, (0, 2))
    view = resumed((7, 200, 0, 100, 1)).view(0)
    assert (view.dealer, view.places[1].out) == (2, True)


@pytest.mark.parametrize("options", [{"chips": 30}, CASINO | {"chips": 30, "decks": 1}])
def test_a_match_can_be_taken_up_from_any_moment(options):
    moments = {e.state.progress() for e, _ in turns("blackjack", 3, options, 1) if not e.outcome}
    assert len(moments) == len({settled for settled, *_ in moments}) > 1
    assert {resumed(each, **options).state.progress() for each in moments} == moments


@pytest.mark.parametrize(
    ("progress", "options"),
    [
        ((1,), {}),
        ((1, 100, 100, 100), {}),
        ((1, 100, 100, 100, 3), {}),
        ((1, 100, 100, 100, -1), {}),
        ((-1, 100, 100, 100, 0), {}),
        ((12, 100, 100, 100, 0), {}),
        ((1, 100, 100, 101, 0), {}),
        ((1, 150, 50, 100, 0), {}),
        ((9, 201, -1, 100, 0), {}),
        ((9, 300, 0, 0, 0), {}),
        ((1, 100, 100, 100, 0), CASINO),
        ((0, 102, 100, 100), CASINO),
        ((1, 10**30, 100, 100), CASINO),
        ((9, 1, 0, 1), CASINO),
    ],
)
def test_progress_that_cannot_be_is_refused(progress, options):
    with pytest.raises(Refusal, match="entry_malformed"):
        resumed(progress, **options)
