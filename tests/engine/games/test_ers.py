"""The rules of Egyptian Rat Slap."""

from itertools import takewhile

import pytest

from engine.dealing.open import Layout
from engine.games.ers import PATTERNS, Burned, Challenged, Flip, Flipped, Slap, Slapper, patterns_in
from engine.moves import Pass
from engine.record import Record
from engine.refusal import Refusal
from engine.steps import Chore, Question
from models.card import card
from tests.support.games import Puzzle, replayed
from tests.support.sealed import SealedRoom

STANDARD = ("double", "sandwich", "tens", "marriage", "divorce")


def ers(*hands, **options):
    return Puzzle("ers", hands, **options)


def race(game, times):
    """The seats in `times` slap, in that many ms, and the others let the card go by."""
    for seat in game.engine.awaited if Slap in game.engine.step.kinds else ():
        game.engine.play(seat, Slap(times[seat]) if seat in times else Pass())
    return game


def flips(game, *seats, slaps=None):
    """Nobody slaps any card but the last."""
    for number, seat in enumerate(seats, 1):
        game.play(f"{seat} flip")
        race(game, (slaps or {}) if number == len(seats) else {})
    return game


@pytest.mark.parametrize(
    ("flipped", "expected"),
    [
        ("7", ""),
        ("3 8 8", "double"),
        ("8 3 4 9", ""),
        ("2 9 4 9", "sandwich"),
        ("4 6", "tens"),
        ("9 A", "tens"),
        ("2 5 5", "double tens"),
        ("10 J", ""),
        ("K 10", ""),
        ("K Q", "marriage"),
        ("Q K", "marriage"),
        ("K 3 Q", "divorce"),
        ("Q 3 K", "divorce"),
        ("K J", ""),
        ("A 3 9", "tens_sandwich"),
        ("2 7 9 J 7", "double_sandwich"),
        ("7 2 9 J 4 7", "top_bottom"),
        ("7 7", "double top_bottom"),
        ("6 7 8 9", "run"),
        ("9 8 7 6", "run"),
        ("A 2 3 4", "run"),
        ("4 3 2 A", "run"),
        ("J Q K A", "run"),
        ("Q K A 2", ""),
        ("7 8 9", ""),
        ("6 7 9 8", ""),
    ],
)
def test_patterns(flipped, expected):
    pile = [card("S" + rank) for rank in flipped.split()]
    first = pile[0] if len(pile) > 1 else None
    assert patterns_in(pile[::-1], first, PATTERNS) == tuple(expected.split())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, STANDARD),
        ({"slaps": "all"}, tuple(PATTERNS)),
        ({"slaps": "none"}, ()),
        ({"slaps": "none", "run": "on"}, ("run",)),
        ({"slaps": "all", "double": "off"}, tuple(PATTERNS)[1:]),
        ({"divorce": "off", "run": "on"}, (*STANDARD[:-1], "run")),
    ],
)
def test_a_patterns_own_option_overrides_slaps(options, expected):
    assert ers("S2", "S3", **options).engine.view(0).patterns == expected


def test_a_plain_card_passes_the_turn_to_the_next_player_with_cards():
    game = flips(ers("S2 S3", "", "S4 S5"), 0)
    assert game.engine.awaited == (2,)
    assert game.refusal("0 flip") == "out_of_turn"


@pytest.mark.parametrize(("face", "tries"), [("SJ", 1), ("SQ", 2), ("SK", 3), ("SA", 4)])
def test_the_challenger_takes_the_pile_when_the_tries_are_used_up(face, tries):
    paid = ["H2", "H3", "H4", "H5"][:tries]
    game = flips(ers(f"{face} S9", "H2 H3 H4 H5 H6"), 0, *[1] * tries)
    assert Challenged(0, 1, tries) in game.events
    assert game.hand(0) == ["S9", face, *paid]
    assert game.engine.awaited == (0,)


def test_a_face_card_among_the_tries_challenges_the_next_player():
    game = flips(ers("SA S2", "H3 HJ H4", "D5 D6"), 0, 1, 1, 2)
    assert game.hand(1) == ["H4", "SA", "H3", "HJ", "D5"]


def test_a_payer_who_runs_out_loses_the_pile_even_to_an_empty_stack():
    game = flips(ers("SA", "H3", "D5"), 0, 1)
    assert game.hand(0) == ["SA", "H3"]
    assert game.engine.awaited == (0,)


def test_a_payer_goes_on_trying_although_nobody_else_has_a_card():
    game = flips(ers("SQ", "H3 H4 H5"), 0, 1, 1)
    assert game.hand(0) == ["SQ", "H3", "H4"]
    assert not game.engine.outcome


@pytest.mark.parametrize("last", ["H3", "HJ"])
def test_the_flipper_takes_the_pile_when_the_turn_has_nobody_to_pass_to(last):
    game = flips(ers("S2", last), 0)
    assert not game.engine.outcome
    flips(game, 1)
    assert game.events[-1].reason == "unopposed"
    assert (game.engine.outcome.winners, game.engine.outcome.reason) == ((1,), "all_cards")


def test_the_quickest_slap_wins_whenever_it_arrives_and_the_slower_lose_nothing():
    game = flips(ers("S7 S2", "H7 H3", "D4"), 0, 1, slaps={2: 500, 0: 400, 1: 300})
    assert game.events[-1].slaps == (Slapper(1, 300), Slapper(0, 400), Slapper(2, 500))
    assert [game.hand(seat) for seat in range(3)] == [["S2"], ["H3", "S7", "H7"], ["D4"]]
    assert game.engine.awaited == (1,)


@pytest.mark.parametrize(("tied", "taker"), [((0, 1, 2), 2), ((0, 1), 0)])
def test_a_tie_goes_to_the_first_seat_after_the_flipper(tied, taker):
    game = flips(ers("S7 S2", "H7 H3", "D4"), 0, 1, slaps=dict.fromkeys(tied, 400))
    assert game.events[-1].seat == taker


def test_a_slap_on_the_last_try_voids_the_challenge():
    game = flips(ers("SQ S2", "H3 H7 H8", "D4 D5"), 0, 1, 1, slaps={2: 400})
    assert game.hand(2) == ["D4", "D5", "SQ", "H3", "H7"]
    assert flips(game, 2).engine.awaited == (0,)


def test_a_pattern_that_nobody_slaps_changes_nothing():
    view = flips(ers("S7 S2", "H7 H3"), 0, 1).engine.view(0)
    assert (view.pile, view.player) == (2, 0)


def test_wrong_slappers_burn_to_the_very_bottom_quickest_first():
    game = flips(ers("SJ S2 S3 S4", "H2 H3 H5 H6", burn=2), 0, slaps={0: 500, 1: 400})
    assert flips(game, 1).hand(0) == ["S4", "S3", "S2", "H3", "H2", "SJ", "H5"]


def test_burned_cards_form_no_pattern_and_start_no_challenge():
    game = flips(ers("S7 SA S3", "HA H4 H5", slaps="all"), 0, slaps={0: 400})
    assert game.engine.view(0).challenger is None
    flips(game, 1, slaps={1: 400})
    assert Burned(1, (card("H4"),), False) in game.events


def test_a_burn_is_not_a_try_but_changes_the_next_card():
    game = flips(ers("SJ S2", "H3 HK H4"), 0, slaps={1: 400})
    assert flips(game, 1).events[-1] == Challenged(1, 0, 3)


def test_a_player_who_burns_their_last_card_is_skipped():
    game = flips(ers("SJ S2", "H3", "D4"), 0, slaps={1: 400})
    assert game.events[-1] == Challenged(0, 2, 1)
    assert 1 in game.engine.view(0).slappers


def test_a_payer_who_burns_their_last_card_loses_the_challenge():
    game = flips(ers("SA S2", "H3 H4", "D4"), 0, 1, slaps={1: 400})
    assert game.hand(0) == ["S2", "H4", "SA", "H3"]


def test_with_burn_0_a_wrong_slap_is_free():
    assert flips(ers("S2 S3", "H4", burn=0), 0, slaps={1: 400}).hand(1) == ["H4"]


def test_a_player_with_no_cards_can_slap_back_in():
    game = flips(ers("S7", "H7 H3", "D4"), 0, 1, slaps={0: 400})
    assert game.hand(0) == ["S7", "H7"]


def test_a_wrong_slap_with_nothing_to_burn_bars_until_cards_come_back():
    game = flips(ers("SJ", "H3 H4"), 0, slaps={0: 400})
    assert Burned(0, (), True) in game.events
    assert game.play("1 flip").refusal("0 slap") == "out_of_turn"
    race(game, {})
    flips(game, 0, slaps={0: 400})  # The jack again, and the last card burned.
    assert game.hand(0) == []
    assert 0 in game.play("1 flip").engine.awaited


def test_slap_in_off_shuts_out_even_whoever_just_flipped_their_last_card():
    assert ers("S7", "H7", "", slap_in="off").play("0 flip").engine.awaited == (1,)


def test_each_player_slaps_once():
    assert ers("S2 S3", "H4").play("0 flip", "1 slap").refusal("1 slap") == "answered"


def test_with_no_pattern_on_there_is_no_race():
    game = ers("S7 S2", "H7 H3", slaps="none").play("0 flip")
    assert game.engine.step.kinds == (Flip,)
    assert game.refusal("1 slap") == "unreadable"


@pytest.mark.parametrize(("limit", "winners"), [(1, (1,)), (2, (0, 1))])
def test_at_the_limit_the_largest_stacks_win(limit, winners):
    outcome = flips(ers("S2 S3", "H4 H5", limit=limit), *range(limit)).engine.outcome
    assert (outcome.winners, outcome.reason) == (winners, "limit")


def test_the_last_flip_is_settled_before_the_limit_counts():
    outcome = flips(ers("SJ", "H4", limit=2), 0, 1).engine.outcome
    assert (outcome.winners, outcome.reason) == ((0,), "all_cards")


def test_odd_deals():
    assert ers("", "S2 S3").engine.awaited == (1,)
    with pytest.raises(Refusal, match="deal_empty"):
        ers("", "")


def test_a_record_lists_slaps_quickest_first_and_implies_the_passes():
    moves = [(0, "flip"), (1, "flip"), (1, "slap"), (2, "slap"), (1, "flip")]
    deal = Layout([["S7", "S2"], ["H7", "H3"], ["D4"]])
    engine = replayed(Record(format=1, game="ers", players=[*"ABC"], deal=deal, moves=moves))
    assert engine.view(0).counts == (1, 2, 1)
    assert engine.awaited == (2,)


def test_a_pile_leaves_the_view_once_it_is_under_a_stack():
    view = flips(ers("SJ S2", "H3 H4 H5"), 0, 1, slaps={1: 400}).engine.view(0)
    assert (view.hand, view.top, view.first, view.burns) == ((), (), None, ())


def test_a_flip_tells_as_much_of_the_pile_as_the_patterns_need():
    hands = "S2 S4 S7", "H3 H9 H5"
    standard, every = (flips(ers(*hands, slaps=s), 0, 1, 0, 1, 0) for s in ("standard", "all"))
    assert standard.events[-1] == Flipped(0, card("S7"), (card("H9"), card("S4")), None)
    assert (every.events[-1].under[2:], every.events[-1].first) == ((card("H3"),), card("S2"))


def trailing_slappers(moves):
    """Who has slapped since the last flip."""
    return [seat for seat, _ in takewhile(lambda made: isinstance(made[1], Slap), moves[::-1])]


def watch_the_seals(room):
    """Check every step of a game, and count the flips of cards that had been seen."""
    ledger = room.ledgers[0]
    state, seals = ledger.engine.state, ledger.dealer.seals
    laid, flipping, again = set(), None, 0
    for step in room.steps():
        if flipping is not None:
            assert isinstance(step, Chore) == (flipping not in laid)
            again += flipping in laid
        flipping = None
        if isinstance(step, Question):
            laid |= set(state.pile)
            shared = {slot for slot, seal in seals.items() if seal.shares}
            assert shared == laid
            if Flip in step.kinds:
                flipping = state.hands[step.seats[0]].top
        elif slappers := trailing_slappers(ledger.engine.moves):
            laid |= {state.hands[seat].top for seat in slappers if state.hands[seat]}
    return again


def test_a_sealed_card_is_opened_when_flipped_or_burned_and_only_once():
    # No seed fixes a sealed deal, and a rare one is over before any card comes round again.
    assert any(watch_the_seals(SealedRoom("ers", 2, {"limit": 90}, seed)) for seed in range(8))


def test_a_slap_that_arrives_last_wins_if_it_was_quickest_on_its_own_screen():
    room = SealedRoom("ers", 2, seed=4, level="easy")
    near, far = room.ledgers
    for step in room.steps():
        view = near.engine.view(0)
        if isinstance(step, Question) and patterns_in(view.top, view.first, view.patterns):
            break
    for ledger, seat, ms in ((near, 0, 420), (far, 1, 400)):
        room.post(ledger.place(seat), room.answer(ledger, seat, Slap(ms)))
        room.deliver()
    assert [ledger.engine.view(None).taken.seat for ledger in room.ledgers] == [1, 1]
