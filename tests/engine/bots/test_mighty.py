"""The bots of Mighty, in set positions."""

from random import Random

import pytest

from engine.bots.bot import Turn
from engine.bots.mighty import BOTS
from engine.bots.mighty.playing import unlike_plays
from engine.bots.mighty.worlds import PUT_AWAY, Guesser
from engine.games.mighty import laws
from engine.games.mighty.events import Won
from tests.support.games import turns
from tests.support.mighty import KEEP, dealt, in_turn, legal, won_by_first

STRONG = "HA HK HQ HJ H9 H8 JK CA C5 D4"
WEAK = "S2 S3 S4 H2 H3 C2 C4 D2 D3 D5"
OTHERS = [
    "SA S5 S6 H4 C3 C6 C7 D6 D7 DK",
    "SK SQ S7 H5 H10 C8 C9 D8 D9 DQ",
    "SJ S10 S8 H6 C10 CJ CQ D10 DJ DA",
]
KITTY = "S9 H7 CK"

sensible = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
counting = pytest.mark.parametrize("level", ["normal", "hard"])


def full_deal(hands=(STRONG, WEAK, *OTHERS)):
    return dealt("|".join(hands), KITTY)


def at_the_call(game):
    return won_by_first(game, "H 14").play("0 discard S9 D4 C5", "0 trump H", *KEEP)


def choice(level, game, seat=None, seed=0):
    seat = game.engine.awaited[0] if seat is None else seat
    bot = BOTS[level](seat, game.engine.options, Random(seed), False)
    for event in game.events:
        bot.observe(event)
    return str(bot.choose(Turn(game.engine, seat)))


@sensible
def test_a_strong_hand_bids_its_long_suit_and_a_weak_one_passes(level):
    assert choice(level, full_deal()).startswith("bid H ")
    assert choice(level, in_turn(full_deal(), "pass")) == "pass"
    assert choice(level, in_turn(full_deal((WEAK, STRONG, *OTHERS)), "bid S 20")) == "pass"


def holding(hand):
    """A deal in which seat 0 has this hand, and the other cards lie in the deck's order."""
    rest = [str(face) for face in laws.DECK if str(face) not in hand.split()]
    return dealt(
        "|".join([hand, *(" ".join(rest[at:40:4]) for at in range(4))]), " ".join(rest[40:])
    )


def test_hard_bids_more_on_a_better_hand():
    hands = "HA HQ H9 H8 H4 CA C5 D4 D3 S2", STRONG
    fair, strong = (int(choice("hard", holding(hand)).split()[2]) for hand in hands)
    assert 13 <= fair < strong


def test_hard_bids_no_trump_on_high_cards_in_every_suit():
    assert choice("hard", holding("SA SK HA HK DA DK DQ CA CK C4")).startswith("bid N ")


def test_hard_plays_alone_on_a_hand_that_needs_no_friend():
    game = holding("SA JK HA HK HQ HJ H10 H9 CA DA")
    won_by_first(game, "H 17")
    for _discard_and_trump in range(2):
        in_turn(game, choice("hard", game))
    assert choice("hard", game.play(*KEEP)) == "friend none"


def test_a_middling_hand_is_not_always_bid():
    game = full_deal(("HK HJ H9 H8 CA C5 D4 D3 S2 S3", "HA HQ JK S4 H2 H3 C2 C4 D2 D5", *OTHERS))
    assert {choice("easy", game, seed=seed) for seed in range(20)} == {"bid H 13", "pass"}


@sensible
def test_the_declarer_keeps_trumps_and_winners(level):
    put_away = choice(level, won_by_first(full_deal(), "H 14")).split()[1:]
    assert len(put_away) == 3
    assert set(put_away) < {"S9", "D4", "C5", "CK"}


@counting
def test_a_hopeless_trump_is_changed(level):
    game = won_by_first(full_deal(), "D 13").play("0 discard S9 D4 C5")
    assert choice(level, game) == "trump H"


@sensible
def test_a_defender_with_no_points_claims_a_misdeal(level):
    game = won_by_first(full_deal(), "H 14").play("0 discard S9 D4 C5", "0 trump H")
    assert [choice(level, game, seat) for seat in (0, 1, 3)] == ["keep", "misdeal", "keep"]


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_declarer_calls_the_mighty_and_saves_the_joker_from_the_first_trick(level):
    game = at_the_call(full_deal())
    assert choice(level, game) == "friend SA"
    assert choice(level, in_turn(game, "friend SA")) == "play CA"


def test_the_declarer_draws_trumps():
    game = in_turn(at_the_call(full_deal()), "friend SA, CA, C2, C6, C8, C10")
    assert choice("normal", game) == "play JK H"


def test_the_friend_feeds_points_to_a_trick_that_the_declarer_is_sure_of():
    game = in_turn(at_the_call(full_deal()), "friend SK, CA, C2, C6, C8, C10, HA, H2, H4")
    assert choice("normal", game) == "play H10"


@counting
def test_a_defender_keeps_points_out_of_it(level):
    game = in_turn(at_the_call(full_deal()), "friend SA, CA, C2, C6, C8, C10, HA, H2, H4")
    assert choice(level, game) == "play H5"


@sensible
def test_the_joker_is_not_kept_for_the_last_trick(level):
    hands = (WEAK, STRONG, *OTHERS)
    game = won_by_first(full_deal(hands), "C 13")
    game.play("0 discard S9 H7 CK", "0 trump C", *KEEP, "0 friend SA")
    while (view := game.engine.view(1)).trick.number < 9 or game.engine.awaited != (1,):
        in_turn(game, min(move for move in legal(game) if not move.startswith("JK")))
    assert len(view.hand) == 2
    assert choice(level, game).startswith("play JK")


@sensible
def test_cards_that_a_bot_has_not_seen_do_not_change_its_move(level):
    deals = [full_deal((STRONG, WEAK, *others)) for others in (OTHERS, OTHERS[::-1])]
    first, second = (choice(level, in_turn(at_the_call(game), "friend SA")) for game in deals)
    assert first == second


def test_of_cards_that_must_come_to_the_same_only_one_is_weighed():
    game = in_turn(at_the_call(full_deal()), "friend SA, CA, C2, C6, C8, C10")
    view = game.engine.view(0)
    plays = [move for move in Turn(game.engine, 0).moves if not move.suit]
    unlike = unlike_plays(plays, view, view.trick, laws.DECK)
    assert sorted(str(play.cards[0]) for play in unlike) == ["CK", "H9", "HA"]


def test_guesses_hold_the_whole_deck_and_fit_the_play_so_far():
    rng, tricks, fitting = Random(0), [], []

    def hear(engine, event, to):
        tricks.extend([event.trick] if isinstance(event, Won) else [])

    for engine, seat in turns("mighty", 5, {}, 1, "normal", hear):
        if seat is not None and (view := engine.view(seat)).trick:
            guess = Guesser(view, seat, [*tricks, view.trick]).guess(rng)
            deal = engine.state.deal
            placed = [face for hand in (*guess, deal.played.cards()) for face in hand]
            assert laws.in_order(placed) == laws.in_order(laws.DECK)
            assert (tuple(guess[seat]), len(guess[PUT_AWAY])) == (view.hand, laws.KITTY)
            assert tuple(map(len, guess[:PUT_AWAY])) == view.counts
            fitting.append(all(map(set.isdisjoint, deal.denied, guess)))
    assert len(fitting) == 50
    assert sum(fitting) >= 48


@sensible
def test_a_bot_that_sits_down_in_the_middle_of_a_deal_can_finish_it(level):
    game = in_turn(at_the_call(full_deal()), "friend SA")
    while not game.engine.outcome:
        game.events.clear()
        late = game.engine.view(0).trick.number > 7
        in_turn(game, choice(level, game) if late else min(legal(game)))
    assert sum(game.engine.outcome.scores) == 0
