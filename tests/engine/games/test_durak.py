"""The rules of Durak. Hearts are trump unless a stock says otherwise."""

import pytest

from engine.dealing.open import Layout
from engine.games.durak import events
from engine.games.durak.state import Pair, beats
from engine.record import Record
from engine.refusal import Refusal
from engine.steps import Chore, Question
from models.card import card
from models.card_group import EVERYONE
from tests.support.games import Puzzle, replayed, slots_in, turns
from tests.support.sealed import SealedRoom


def durak(*hands, stock="", **options):
    return Puzzle("durak", hands, stock, None if stock else "H", **options)


def legal(game, seat):
    return [str(move) for move in game.engine.legal(seat)]


def told(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def roles(game):
    """The lead attacker and the defender."""
    view = game.engine.view(None)
    return view.lead, view.defender


def result(game):
    return game.engine.outcome.winners, game.engine.outcome.reason


@pytest.mark.parametrize(
    ("defence", "attack", "expected"),
    [
        ("S7", "S6", True),
        ("S6", "S7", False),
        ("SA", "SK", True),
        ("SJ", "S10", True),
        ("DA", "S6", False),
        ("H6", "SA", True),
        ("SA", "H6", False),
        ("H7", "H6", True),
        ("H6", "H7", False),
    ],
)
def test_what_beats_what(defence, attack, expected):
    assert beats(card(defence), card(attack), "H") == expected


@pytest.mark.parametrize(("count", "deck", "lowest"), [(2, 36, 6), (5, 36, 6), (3, 52, 2)])
def test_six_each_and_the_trump_under_the_stock(count, deck, lowest):
    engine, _ = next(turns("durak", count, {"deck": deck}, 0))
    view = engine.view(0)
    assert (view.counts, view.stock) == ((6,) * count, deck - 6 * count)
    assert view.trump_card is engine.state.stock.bottom.card
    assert view.trump == view.trump_card.suit
    assert min(slot.known_face.rank for slot in slots_in(engine.state)) == lowest


def test_the_lowest_trump_is_shown_and_its_holder_attacks_with_any_card():
    game = durak("H9 S6", "D6 HA", "H8 H10 SK", stock="H6 H7")
    assert game.events == [events.Dealt("H", card("H7")), events.Chosen(2, card("H8"))]
    assert game.refusal("0 attack S6") == "out_of_turn"
    assert roles(game.play("2 attack SK")) == (2, 0)


def test_with_no_trump_in_any_hand_seat_0_attacks():
    game = durak("SA", "D6")
    assert told(game, events.Chosen) == [events.Chosen(0, None)]
    assert game.engine.awaited == (0,)


def test_an_attack_is_one_card_or_several_of_a_rank():
    game = durak("S6 D6 S7", "S8 D8 C8")
    assert legal(game, 0) == ["attack D6", "attack S6", "attack S7", "attack D6 S6"]
    assert game.refusal("0 attack S6 S7") == "mixed_ranks"
    assert game.refusal("0 attack S6 S6") == "named_twice"
    assert game.refusal("0 attack C6") == "not_held"
    assert game.refusal("0 pass") == "unreadable"
    game.play("0 attack S6 D6")
    assert game.engine.view(1).pairs == (Pair(card("S6")), Pair(card("D6")))


def test_the_defender_covers_in_any_order_and_nobody_throws_until_all_is_covered():
    game = durak("S7 D7 C7", "S6 S8 D8 CA").play("0 attack S7 D7")
    assert legal(game, 1) == ["beat D7 D8", "beat S7 S8", "take"]
    assert game.refusal("1 beat S7 S6") == "does_not_beat"
    assert game.refusal("1 beat S7 CA") == "does_not_beat"
    game.play("1 beat D7 D8")
    assert game.refusal("1 beat D7 S8") == "not_uncovered"
    assert game.refusal("0 throw C7") == "out_of_turn"
    assert game.play("1 beat S7 S8").engine.awaited == (0,)


def test_the_attack_card_may_go_unnamed_unless_there_is_doubt():
    game = durak("H6 S7 D7", "S8 H8 C6").play("0 attack S7 D7")
    assert game.refusal("1 beat H8") == "ambiguous"
    game.play("1 s8", "1 8")
    assert game.state.pairs == [Pair(card("S7"), card("S8")), Pair(card("D7"), card("H8"))]


def test_a_throw_matches_the_rank_of_any_card_on_the_table():
    game = durak("S6 D6 D9 D7", "S9 DA DK CA").play("0 attack S6", "1 beat S6 S9")
    assert legal(game, 0) == ["throw D6", "throw D9", "throw D6 D9", "pass"]
    assert game.refusal("0 throw D6 D7") == "throw_rank"
    assert game.play("0 throw D9 D6").engine.awaited == (1,)


def test_attackers_are_asked_one_at_a_time_from_the_lead():
    game = durak("C7 SK", "SA DA", "H6 S7 CJ", "S9 CQ C10 DK")
    game.play("2 attack S7", "3 beat S7 S9")
    assert game.refusal("0 throw C7") == "out_of_turn"
    game.play("2 pass", "0 throw C7", "3 beat C7 C10", "2 pass", "0 pass", "1 pass")
    assert told(game, events.BeatenOff)


def test_a_pass_does_not_bar_a_later_throw():
    game = durak("S6 DJ CA", "S9 CJ DQ SA", "C6 CK").play("0 attack S6", "1 beat S6 S9")
    game.play("0 pass", "2 throw C6", "1 beat C6 CJ", "0 throw DJ")
    assert len(game.state.pairs) == 3


def test_an_attacker_with_nothing_to_throw_is_asked_but_one_with_no_cards_is_not():
    game = durak("S6", "S9 CA", "DK").play("0 attack S6", "1 beat S6 S9")
    assert (game.engine.awaited, legal(game, 2)) == ((2,), ["pass"])


def test_a_beaten_attack_is_discarded_and_the_defender_leads():
    game = durak("S6 C7", "S9 CA", "DK").play("0 attack S6", "1 beat S6 S9", "0 pass", "2 pass")
    view = game.engine.view(None)
    assert (view.discard, view.pairs, view.counts, roles(game)) == (2, (), (1, 1, 1), (1, 2))


def test_a_defender_who_takes_gets_every_card_and_loses_the_lead():
    game = durak("S6 D6 C6", "S9 DA C7", "DK").play("0 attack S6", "1 beat S6 S9", "0 throw D6")
    game.play("1 take")
    assert sorted(game.hand(1)) == ["C7", "D6", "DA", "S6", "S9"]
    assert (game.engine.awaited, roles(game)) == ((2,), (2, 0))
    assert game.refusal("0 throw C6") == "out_of_turn"


def test_the_attack_is_capped_by_the_hand_that_the_defender_began_with():
    game = durak("S6 D6 C6 C9", "S9 D9")
    assert game.refusal("0 attack S6 D6 C6") == "past_the_cap"
    game.play("0 attack S6", "1 beat S6 S9")
    assert game.refusal("0 throw D6 C9") == "past_the_cap"
    assert legal(game, 0) == ["throw C6", "throw D6", "throw C9", "pass"]
    game.play("0 throw D6", "1 beat D6 D9")
    assert result(game) == ((1,), "fool")


def test_the_attack_is_capped_at_six_however_large_the_defenders_hand():
    game = durak("S6 D6 C6 S7 D7 C9 H9", "S9 D9 C7 S10 D10 C10 CA SA")
    game.play("0 attack S6 D6 C6", "1 beat S6 S9", "1 beat D6 D9", "1 beat C6 C7")
    assert game.refusal("0 throw S7 D7 C9 H9") == "past_the_cap"
    game.play("0 throw S7 D7 C9", "1 beat S7 S10", "1 beat D7 D10", "1 beat C9 C10")
    assert (game.engine.view(0).discard, roles(game)) == (12, (1, 0))


def test_hands_are_filled_from_the_lead_with_the_defender_last_and_the_trump_drawn_last():
    full = "S7 S8 S10 SJ SQ", "H6 S6 D7 D8 D9 D10", "S9 C7 C8 C9 C10 CJ"
    game = durak(*full, stock="DA CA SA HA")
    game.play("1 attack S6", "2 beat S6 S9", "1 pass", "0 pass")
    assert told(game, events.Drew) == [events.Drew(seat, 1, None) for seat in (1, 0, 2)]
    assert [game.hand(seat)[-1] for seat in (1, 0, 2)] == ["DA", "CA", "SA"]
    game.play("2 attack C7", "0 take")
    assert told(game, events.Drew)[3:] == [events.Drew(2, 1, card("HA"))]
    view = game.engine.view(2)
    assert (view.stock, view.trump_card, view.trump) == (0, None, "H")


def test_an_empty_hand_that_draws_is_still_in_and_one_that_cannot_is_out():
    game = durak("S6", "S9", "DK", stock="C6 HA").play("0 attack S6", "1 beat S6 S9")
    assert (game.hand(0), game.state.out) == (["C6", "HA"], [1])
    assert roles(game) == (2, 0)


def test_players_who_are_out_are_skipped_everywhere():
    game = durak("S6", "C7 C8", "D7 D8 DA", "D9 CA SK").play("0 attack S6", "1 take")
    assert told(game, events.WentOut) == [events.WentOut(0)]
    game.play("2 attack D7", "3 beat D7 D9", "2 pass", "1 pass", "3 attack CA")
    assert roles(game) == (3, 1)


def test_the_last_player_with_cards_is_the_fool_and_all_the_others_win():
    game = durak("S6", "S9", "DK").play("0 attack S6", "1 beat S6 S9")
    assert result(game) == ((0, 1), "fool")
    assert game.events[-1] == events.Fooled(2)
    assert game.engine.outcome.scores is None
    assert game.refusal("2 attack DK") == "game_over"


def test_playing_a_last_card_does_not_end_the_bout():
    game = durak("S6", "S9 DA").play("0 attack S6")
    assert not game.engine.outcome
    assert result(game.play("1 beat S6 S9")) == ((0,), "fool")


@pytest.mark.parametrize(("draws", "expected"), [("on", ((0, 1), "draw")), ("off", ((0,), "fool"))])
def test_the_last_hands_empty_together(draws, expected):
    assert result(durak("S6", "S9", draws=draws).play("0 attack S6", "1 beat S6 S9")) == expected


def test_with_draws_off_a_defender_still_goes_out_before_someone_with_cards():
    game = durak("S6", "S9", "DK", draws="off").play("0 attack S6", "1 beat S6 S9")
    assert result(game) == ((0, 1), "fool")


def test_there_is_no_transfer_by_default():
    assert durak("S6 S7 S8", "D6").play("0 attack S6").refusal("1 transfer D6") == "unreadable"


def test_a_transfer_makes_the_defender_lead_attacker_with_a_fresh_cap():
    game = durak("S6 C9", "D6 CA", "S9 D9 CK SA", transfer="on").play("0 attack S6")
    assert game.refusal("1 transfer CA") == "transfer_rank"
    game.play("1 transfer D6")
    assert (roles(game), game.state.cap) == ((1, 2), 4)
    game.play("2 beat S6 S9", "2 beat D6 D9", "1 pass", "0 throw C9")
    assert len(game.state.pairs) == 3


def test_a_transfer_can_be_sent_on_and_the_last_to_send_it_draws_first():
    game = durak("S6 S7 S8 S9", "D6 CA", "C6 DA", stock="SA HA", transfer="on")
    game.play("0 attack S6", "1 transfer D6", "2 transfer C6")
    assert roles(game) == (2, 0)
    game.play("0 take")
    assert (game.hand(2), roles(game)) == (["DA", "SA", "HA"], (1, 2))


def test_a_transfer_needs_a_hand_that_could_cover_it_all():
    game = durak("S6 S7 S8", "D6 C6", transfer="on").play("0 attack S6")
    assert legal(game, 1) == ["transfer C6", "transfer D6", "take"]
    assert game.refusal("1 transfer D6 C6") == "transfer_too_many"


def test_there_is_no_transfer_once_a_card_is_covered():
    game = durak("S6 D6 S7 S8 S10", "S9 C6", transfer="on").play("0 attack S6 D6", "1 beat S6 S9")
    assert game.refusal("1 transfer C6") == "transfer_too_late"


def test_with_pile_on_each_attacker_gets_one_last_throw_within_the_cap():
    game = durak("S6 D6 CA", "C7 C8 C9", "C6 H6 DA", "SK", pile_on="on")
    game.play("2 attack DA", "3 take")
    assert told(game, events.PickedUp), "with no room, nobody is asked"
    game.play("0 attack S6", "1 take", "0 throw D6")
    assert game.refusal("2 throw C6 H6") == "past_the_cap"
    game.play("2 throw C6")
    assert (len(game.hand(1)), roles(game)) == (6, (2, 3))


@pytest.mark.parametrize(("throwers", "asked"), [("all", [0, 2, 3]), ("neighbours", [0, 2])])
def test_who_may_throw_in(throwers, asked):
    game = durak("S6 SA", "S9 CA", "DK", "D6", throwers=throwers)
    game.play("0 attack S6", "1 beat S6 S9", *(f"{seat} pass" for seat in asked))
    assert told(game, events.BeatenOff)


def test_a_neighbour_is_the_nearest_player_who_is_still_in():
    game = durak("S6 SA", "S9 CA", "", "D6", "C6", throwers="neighbours")
    assert game.engine.view(None).attackers == (0, 3)


@pytest.mark.parametrize(("third", "winners"), [("DK", (0, 2)), ("DK DA D7", (0, 1, 2))])
def test_at_the_limit_the_largest_hand_is_the_fool_and_a_tie_is_a_draw(third, winners):
    game = durak("S6 SA", "C7 C8", third, limit=1).play("0 attack S6", "1 take")
    assert result(game) == (winners, "limit")


def test_a_game_that_ends_on_its_last_bout_was_not_stopped_by_the_limit():
    assert result(durak("S6", "C7", limit=1).play("0 attack S6", "1 take")) == ((0,), "fool")


def test_limit_0_is_none():
    assert not durak("S6 S7", "C7", limit=0).play("0 attack S6", "1 take").engine.outcome


@pytest.mark.parametrize(
    ("hands", "stock", "trump", "code"),
    [
        (["S6", "S7"], "", None, "deal_no_trump"),
        (["S6", "S7"], "", "X", "not_a_suit"),
        (["S6", "S7"], "H6 D6", "H", "deal_two_trumps"),
        (["S6", ""], "", "H", "deal_empty_hand"),
        (["S6", "S7", ""], "H6", None, "deal_empty_hand"),
        (["S5", "S7"], "", "H", "deal_card"),
    ],
)
def test_impossible_deals_are_refused(hands, stock, trump, code):
    with pytest.raises(Refusal) as refused:
        Puzzle("durak", hands, stock, trump)
    assert refused.value.code == code


def test_a_record_with_no_stock_names_its_trump():
    deal = Layout([["S6"], ["D6", "C7"]], [], "d")
    moves = [(1, "attack C7"), (0, "take"), (1, "attack D6"), (0, "take")]
    record = Record(format=1, game="durak", players=["Ann", "Bo"], deal=deal, moves=moves)
    assert replayed(record).outcome.winners == (1,)


def test_a_sealed_search_asks_every_machine_and_opens_only_the_lowest_trump():
    room = SealedRoom("durak", 3, {"limit": 1})
    engine = room.ledgers[0].engine
    searches = []
    for step in room.steps():
        if isinstance(step, Question):
            break
        if engine.state.trump:
            searches.append(step.seats)
    state = engine.state
    held = {room.true_face(slot): slot for hand in state.hands for slot in hand}
    trumps = sorted((face for face in held if face.suit == state.trump), key=lambda f: f.rank)
    public = {slot for slot in slots_in(state) if slot.seen_by == EVERYONE}
    assert public == {state.stock.bottom, *(held[face] for face in trumps[:1])}
    assert set(searches) == {(0, 1, 2)}
    assert all(held[face] in state.hands[state.lead] for face in trumps[:1])


def test_a_sealed_pick_up_keeps_its_slots_and_a_card_played_costs_no_step():
    room = SealedRoom("durak", 2, {"limit": 12})
    state = room.ledgers[0].engine.state
    dealt = None
    for step in room.steps():
        if state.bout:
            dealt = dealt or set(slots_in(state))
            assert set(slots_in(state)) == dealt
            assert not (isinstance(step, Chore) and state.pairs)
    assert dealt
