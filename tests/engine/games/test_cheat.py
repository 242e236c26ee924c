"""The rules of Cheat."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from engine.dealing.open import OpenDealer
from engine.games.cheat import Called, CheatOptions, Laid, Passed, PickedUp, Play, Played, Revealed
from engine.refusal import Refusal
from models.card import card
from models.decks import FRENCH
from tests.support.games import Puzzle, new_engine, turns


def cheat(*hands, **options):
    return Puzzle("cheat", hands, **options)


def turn(game, words, callers=()):
    """Whoever is due plays, `callers` call, and the others pass."""
    game.play(f"{game.engine.awaited[0]} play {words}")
    for seat in game.engine.awaited:
        game.play(f"{seat} {'call' if seat in callers else 'pass'}")
    return game


def hands(game):
    return [" ".join(sorted(game.hand(seat))) for seat in range(len(game.engine.players))]


@pytest.mark.parametrize(
    ("count", "decks", "sizes"),
    [
        (2, 1, (26, 26)),
        (3, 1, (18, 17, 17)),
        (5, 1, (11, 11, 10, 10, 10)),
        (6, 2, (18, 18, 17, 17, 17, 17)),
    ],
)
def test_every_card_is_dealt_and_early_seats_hold_the_odd_ones(count, decks, sizes):
    engine = new_engine("cheat", count, {"decks": decks}, OpenDealer(Random(0)))
    engine.start()
    dealt = [face for seat in range(count) for face in engine.view(seat).hand]
    assert Counter(dealt) == Counter(FRENCH * decks)
    assert engine.view(None).counts == sizes
    assert engine.awaited == (0,)


def test_the_rank_rises_every_turn_whatever_happens_and_goes_round():
    claims = {}
    for engine, _seat in turns("cheat", 3, {"limit": 15}, seed=0):
        if engine.step.kinds == (Play,):
            view = engine.view(None)
            claims[view.turn] = (view.player, *view.claims)
    ranks = "2 3 4 5 6 7 8 9 10 J Q K A 2 3".split()  # noqa: SIM905
    assert list(claims.values()) == [(at % 3, rank) for at, rank in enumerate(ranks)]


def test_a_player_may_lie_with_the_true_card_in_hand_but_may_not_skip():
    game = cheat("S2 H9", "D3 CK")
    assert game.refusal("0 pass") == "unreadable"
    assert hands(turn(game, "H9")) == ["S2", "CK D3"]


def test_a_card_that_nobody_calls_stays_hidden():
    game = turn(cheat("S2 H9", "D3 CK", "H4 SA"), "H9")
    assert game.events[1:] == [Laid(0, (card("H9"),), "2"), Played(0, 1, "2"), Passed(0)]
    assert game.state.pile.top.seen_by == 1 << 0
    assert (game.engine.view(1).pile, game.engine.view(1).revealed) == (1, None)


def test_only_the_player_is_told_what_was_laid():
    heard = []
    for _ in turns("cheat", 3, {"limit": 6}, 0, hear=lambda _, *told: heard.append(told)):
        pass
    assert [to for event, to in heard if isinstance(event, Laid)] == [0, 1, 2, 0, 1, 2]


def test_answers_show_only_once_all_are_in():
    game = cheat("S2 H9", "D3 CK", "H4 SA").play("0 play H9")
    before = game.engine.view(1)
    game.play("2 call")
    assert (game.engine.view(1), game.events[-1]) == (before, Played(0, 1, "2"))
    assert Called(0, (2,)) in game.play("1 pass").events


def test_a_liar_takes_the_whole_pile():
    game = turn(turn(cheat("S2 H9", "D3 CK", "H4 SA"), "S2"), "CK", callers=[0, 2])
    assert hands(game) == ["H9", "CK D3 S2", "H4 SA"]
    assert game.events[-3:-1] == [Revealed(1, (2, 0), (card("CK"),), "3", True), PickedUp(1, 2)]
    assert game.engine.awaited == (2,)


@pytest.mark.parametrize("answers", [("0 call", "2 call"), ("2 call", "0 call")])
def test_wrong_callers_share_the_pile_from_the_top_beginning_after_the_player(answers):
    game = cheat("S2 S5 S9", "H3 H6 H9", "D4 D9")
    for words in ("S2", "H3", "D4", "S5"):
        turn(game, words)
    game.play("1 play H6", *answers)
    assert hands(game) == ["H3 S5 S9", "H9", "D4 D9 H6 S2"]


def test_callers_beyond_the_size_of_the_pile_take_nothing():
    game = turn(cheat("S2 H9", "D3", "H4", "C5"), "S2", callers=[2, 3])
    assert hands(game) == ["H9", "D3", "H4 S2", "C5"]
    assert [event for event in game.events if isinstance(event, PickedUp)] == [PickedUp(2, 1)]


def test_only_the_taker_sees_the_cards_picked_up():
    game = turn(turn(cheat("S2 H9", "D3 CK", "H4 SA"), "H9"), "D3", callers=[2])
    assert card("H9") in game.engine.view(2).hand
    assert [game.state.hands[2].cards_for(seat) for seat in (0, 1, None)] == [[], [], []]


@pytest.mark.parametrize(("last", "callers"), [("S2", []), ("H9", []), ("S2", [1])])
def test_a_last_card_wins_if_it_is_true_or_not_called(last, callers):
    game = turn(cheat(last, "D3 CK"), last, callers)
    outcome = game.engine.outcome
    assert (outcome.winners, outcome.reason, outcome.scores) == ((0,), "empty_hand", None)
    assert game.refusal("1 play D3") == "game_over"


def test_a_last_card_that_is_caught_keeps_the_game_going():
    game = turn(cheat("H9", "D3 CK"), "H9", callers=[1])
    assert (game.engine.outcome, game.engine.awaited) == (None, (1,))


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ([], "1 play D3", "out_of_turn"),
        ([], "0 play D3", "not_held"),
        ([], "0 play S2 H9", "too_many_cards"),
        ([], "0 play S2 as 3", "claim_wrong"),
        ([], "0 play", "incomplete"),
        (["0 play S2"], "0 call", "out_of_turn"),
        (["0 play S2", "1 pass"], "1 call", "answered"),
        (["0 play S2"], "1 play D3", "unreadable"),
    ],
)
def test_illegal_moves(before, move, code):
    assert cheat("S2 H9", "D3 CK", "H4 SA").play(*before).refusal(move) == code


def test_one_wrong_card_makes_a_lie_of_the_whole_play():
    game = turn(cheat("S2 H2 H9 SK", "D3", cards=3), "S2 H9 H2", callers=[1])
    assert Played(0, 3, "2") in game.events
    assert game.engine.view(1).revealed.lied
    assert hands(game) == ["H2 H9 S2 SK", "D3"]


def test_the_last_card_named_lies_on_top():
    game = turn(cheat("S2 H2 H9", "D3", "H4", cards=2), "S2 H2", callers=[1, 2])
    assert hands(game) == ["H9", "D3 H2", "H4 S2"]


def test_a_play_has_at_most_so_many_cards_and_each_once():
    game = cheat("S2 H2 D2 C2", "D3", cards=3)
    assert game.refusal("0 play S2 H2 D2 C2") == "too_many_cards"
    assert game.refusal("0 play S2 S2") == "named_twice"


def test_two_decks_have_twins_and_allow_eight_cards():
    twos = "S2 S2 H2 H2 D2 D2 C2 C2"
    assert turn(cheat(twos, "D3", decks=2, cards=8), twos, [1]).engine.outcome.winners == (0,)
    with pytest.raises(Refusal, match="cards_need_decks"):
        CheatOptions.read({"cards": 5})
    with pytest.raises(Refusal, match="deal_card"):
        cheat("S2 S2", "D3")


def test_adjacent_claims_begin_at_two_and_stay_within_one_with_ace_touching_two():
    game = cheat("S2 S3 S4", "H2 H3 H4", ranks="adjacent")
    assert game.refusal("0 play S3 as 3") == "claim_wrong"
    assert turn(game, "S2 as 2").engine.view(0).claims == ("A", "2", "3")
    assert game.refusal("1 play H2") == "claim_missing"
    assert game.refusal("1 play H4 as 4") == "claim_wrong"
    assert turn(game, "H4 as A").engine.view(0).claims == ("K", "A", "2")
    assert turn(game, "S3 as A").engine.view(0).claims == ("K", "A", "2")


@pytest.mark.parametrize(("claim", "lied"), [("9", False), ("2", True)])
def test_a_free_claim_is_judged_by_what_was_said(claim, lied):
    game = cheat("S9 H9 S2", "D3", ranks="free", cards=2)
    assert game.refusal("0 play S9") == "claim_missing"
    assert turn(game, f"S9 H9 as {claim}", [1]).engine.view(1).revealed.lied is lied


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("as as a", "play SA as A"),
        ("h9 as as 9", "play H9 SA as 9"),
        ("9 AS t", "play H9 as 10"),
        ("h9 as", "play H9 SA"),
    ],
)
def test_the_ace_of_spades_is_told_from_the_word_as(text, meant):
    assert str(cheat("SA H9", "D3", ranks="free", cards=2).engine.read(0, text)) == meant


def test_the_limit_gives_the_game_to_all_with_the_fewest_cards():
    game = turn(cheat("S2 S3 S4", "H2 H3 H4", "D2 D3 D4", limit=2), "S2")
    assert not game.engine.outcome
    outcome = turn(game, "H3").engine.outcome
    assert (outcome.winners, outcome.reason) == ((0, 1), "limit")


def test_the_last_turn_is_settled_before_the_limit_counts_the_cards():
    assert turn(cheat("S2 S3", "H2 H3", limit=1), "S2", [1]).engine.outcome.winners == (0,)
    assert turn(cheat("S2", "H2 H3", limit=1), "S2").engine.outcome.reason == "empty_hand"


def test_a_limit_of_zero_is_none():
    game = cheat("SA", "HA", limit=0, ranks="free")
    for _ in range(501):
        turn(turn(game, "SA as 2", [1]), "HA as 2", [0])
    assert (game.engine.outcome, game.engine.view(None).turn) == (None, 1003)


def test_plays_are_listed_lazily_and_twins_once():
    small = cheat("S2 S2 H9", "D3", decks=2, cards=2).engine
    assert [*map(str, small.legal(0))] == ["play S2", "play H9", "play S2 S2", "play S2 H9"]
    huge = new_engine("cheat", 2, {"decks": 2, "cards": 8}, OpenDealer(Random(0)))
    huge.start()
    assert len(set(islice(huge.legal(0), 500))) == 500
