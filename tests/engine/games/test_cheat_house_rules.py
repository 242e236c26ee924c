"""Cheat's house rules, its placings, and what the taker of a pile is shown."""

from collections import Counter
from random import Random

import pytest

from engine import crypto
from engine.dealing.open import OpenDealer
from engine.games.cheat import (
    Call,
    Called,
    Cleared,
    Discarded,
    Found,
    Laid,
    Passed,
    Play,
    Shout,
    Skipped,
    WentOut,
)
from engine.moves import Pass
from engine.record import Replay, record_of
from models.card import JOKER, card
from models.decks import FRENCH_36
from tests.engine.games.test_cheat import cheat, hands, turn
from tests.support.games import new_engine, replayed, turns
from tests.support.sealed import SealedRoom

SEVENS = "S7 H7 D7 C7"


def claims(game):
    return " ".join(game.engine.view(None).claims)


def laid(seat, faces, claim):
    return Laid(seat, tuple(map(card, faces.split())), claim)


@pytest.mark.parametrize(
    ("options", "first", "second"),
    [
        ({"start": "a"}, "A", "2"),
        ({"deck": 36}, "6", "7"),
        ({"deck": 36, "start": "A"}, "A", "6"),
        ({"deck": 36, "ranks": "adjacent"}, "6", "A 6 7"),
        ({"start": "A", "ranks": "adjacent"}, "A", "K A 2"),
    ],
)
def test_the_first_rank_due_and_the_next(options, first, second):
    game = cheat("S8 S9", "H8 H9", **options)
    assert claims(game) == first
    assert claims(turn(game, "S8")) == second


def test_a_short_deck_has_no_low_cards_to_deal_or_to_claim():
    options = {"deck": 36, "decks": 2, "jokers": 2}
    engine = new_engine("cheat", 2, options, OpenDealer(Random(0)))
    engine.start()
    assert Counter(engine.view(0).hand + engine.view(1).hand) == Counter((*FRENCH_36, JOKER) * 2)
    assert cheat("S8", "H8", deck=36, ranks="free").refusal("0 play S8 as 5") == "claim_wrong"


@pytest.mark.parametrize(("play", "lied"), [("JK", False), ("joker S2", False), ("JK H9", True)])
def test_a_joker_is_true_for_any_claim(play, lied):
    game = turn(cheat("JK S2 H9", "D3", jokers=1, cards=2), play, [1])
    assert game.engine.view(None).revealed.lied is lied


def test_only_the_next_player_may_call():
    game = cheat("S2 H9", "D3", "H4", callers="next").play("0 play S2")
    assert game.refusal("2 call") == "out_of_turn"
    assert hands(game.play("1 call")) == ["H9", "D3 S2", "H4"]


@pytest.mark.parametrize(("times", "caller"), [((900, 400), 2), ((400, 900), 1), ((400, 400), 1)])
def test_only_the_quickest_caller_counts(times, caller):
    game = cheat("S2 H9", "D3", "H4", "C5", callers="first").play("0 play S2", "3 pass")
    game.engine.play(2, Shout(times[1]))
    game.engine.play(1, Shout(times[0]))
    assert Called(0, (caller,)) in game.events
    assert "S2" in game.hand(caller)
    assert replayed(record_of(game.engine)).digest() == game.engine.digest()


def test_a_race_that_nobody_enters_is_a_pass():
    game = cheat("S2 H9", "D3", callers="first").play("0 play S2")
    game.engine.play(1, Pass())
    assert game.events[-1] == Passed(0)


def test_a_discard_removes_a_rank_and_the_turn_goes_on():
    game = cheat("S3 H3 D3 C3 S9 H9", "D5 D6", fours="discard")
    assert "discard 3" in map(str, game.engine.legal(0))
    view = game.play("0 discard 3").engine.view(None)
    assert game.events[-1] == Discarded(0, "3")
    assert (view.counts, view.aside, view.turn, game.engine.awaited) == ((2, 2), 4, 1, (0,))
    assert claims(turn(game, "S9")) == "4"


@pytest.mark.parametrize(
    ("ranks", "after"),
    [("up", "4"), ("adjacent", "A 2 4"), ("free", "2 4 5 6 7 8 9 10 J Q K A"), ("same", "2")],
)
def test_a_discarded_rank_cannot_be_claimed(ranks, after):
    game = turn(cheat("S9 H9", "S3 H3 D3 C3 D5", fours="discard", ranks=ranks), "S9 as 2")
    assert claims(game.play("1 discard 3")) == after
    assert game.refusal("1 play D5 as 3") == "claim_wrong"


def test_whoever_discards_the_rank_of_the_round_names_another():
    game = turn(cheat("S9 H9", f"{SEVENS} D5 D6", fours="discard", ranks="same"), "S9 as 7")
    assert game.play("1 discard 7").refusal("1 skip") == "leader_skips"
    assert (claims(turn(game, "D5 as K")), game.engine.view(None).pile) == ("K", 2)


@pytest.mark.parametrize(
    ("hand", "options", "move", "code"),
    [
        (SEVENS, {"fours": "keep"}, "0 discard 7", "unreadable"),
        ("S7 H7 D7 JK", {"jokers": 1}, "0 discard 7", "discard_short"),
        (f"{SEVENS} S7", {"decks": 2}, "0 discard 7", "discard_short"),
        (SEVENS, {}, "0 discard", "incomplete"),
        (SEVENS, {}, "0 discard JK", "not_a_rank"),
        (SEVENS, {}, "1 discard 7", "out_of_turn"),
        (SEVENS, {"ranks": "free"}, "0 7", "claim_missing"),
        (SEVENS, {}, "0 skip", "unreadable"),
    ],
)
def test_illegal_discards_and_skips(hand, options, move, code):
    assert cheat(hand, "D3", **{"fours": "discard"} | options).refusal(move) == code


@pytest.mark.parametrize("decks", [1, 2])
def test_discarding_the_last_cards_wins(decks):
    game = cheat(f"{SEVENS} " * decks, "D3", fours="discard", decks=decks).play("0 DISCARD 7")
    assert game.engine.outcome.winners == (0,)


def test_jokers_can_still_be_played_when_every_rank_is_gone():
    game = cheat(" ".join(map(str, FRENCH_36)) + " JK", "JK", deck=36, jokers=2, fours="discard")
    game.play(*(f"0 discard {rank}" for rank in game.engine.view(None).ranks))
    assert turn(game, "JK", [1]).engine.outcome.winners == (0,)


def rounds(**options):
    game = cheat("S9 H9 S2", "D9 D3 D4", "C9 C3 C4", ranks="same", **options)
    return turn(game, "S9 as 9")


def test_the_leader_claims_any_rank_and_the_others_that_one_or_skip():
    game = cheat("S9 H9", "D9 D3", ranks="same")
    assert (game.refusal("0 skip"), game.refusal("0 play S9")) == ("leader_skips", "claim_missing")
    assert turn(game, "S9 as K").refusal("1 play D9 as 9") == "claim_wrong"
    assert game.play("1 skip").events[-1] == Skipped(1)
    assert (game.engine.awaited, claims(game)) == ((0,), "K")


@pytest.mark.parametrize(
    ("play", "callers", "leader"), [("D9", [0], 1), ("D3", [0], 0), ("D3", [0, 2], 2)]
)
def test_a_call_ends_the_round_and_whoever_was_right_leads(play, callers, leader):
    game = turn(rounds(), play, callers)
    assert (game.engine.awaited, len(game.engine.view(None).claims)) == ((leader,), 13)


def test_if_all_skip_the_pile_leaves_unseen_and_the_last_to_lay_leads():
    game = turn(rounds(), "D3").play("2 skip", "0 skip")
    assert game.engine.view(None).pile == 2
    view = game.play("1 skip").engine.view(None)
    assert game.events[-1] == Cleared(2)
    assert (view.pile, view.aside, view.player, len(view.claims)) == (0, 2, 1, 13)
    assert game.state.aside.cards_for(2) == []


def test_a_skip_does_not_bar_a_later_play():
    game = turn(rounds().play("1 skip"), "C9").play("0 skip")
    assert turn(game, "D9").play("2 skip", "0 skip").engine.view(None).pile == 3


def test_for_places_play_goes_on_without_those_who_are_out():
    game = turn(turn(cheat("S2 S5", "H3", "D4 D6 D7", places=True), "S2"), "H3")
    assert game.events[-1] == WentOut(1, 1)
    assert game.play("2 play D4").engine.awaited == (0,)
    outcome = turn(game.play("0 pass"), "S5").engine.outcome
    assert (outcome.winners, outcome.places) == ((1,), (2, 1, 3))


@pytest.mark.parametrize(("callers", "skips"), [([1], []), ([], ["1 skip", "2 skip"])])
def test_the_lead_of_one_who_is_out_passes_to_the_next(callers, skips):
    game = turn(cheat("S9", "D3", "C3", ranks="same", places=True), "S9 as 9", callers)
    view = game.play(*skips).engine.view(None)
    assert (view.player, view.pile, len(view.claims)) == (1, 0, 13)


def test_those_who_are_not_out_are_placed_by_their_cards():
    game = turn(cheat("S2", "H3 H4 H5", "D4", "C5"), "S2")
    assert game.engine.outcome.places == (1, 4, 2, 2)
    game = turn(turn(cheat("S2", "H3 H4 H5", "D4", places=True, limit=2), "S2"), "H3")
    outcome = game.engine.outcome
    assert (outcome.reason, outcome.winners, outcome.places) == ("limit", (0,), (1, 3, 2))


def test_the_taker_is_shown_what_each_play_was():
    game = turn(turn(cheat("S2 H9 HK", "D3 CK", cards=2), "S2 H9"), "CK", [0])
    assert game.events[-1] == Found(1, (laid(0, "S2 H9", "2"), laid(1, "CK", "3")))


def test_those_who_share_a_pile_are_shown_only_their_own_share():
    game = turn(turn(cheat("S2 H9 HK", "D3 CK", "C5", cards=2), "S2 H9"), "D3", [0, 2])
    assert [event for event in game.events if isinstance(event, Found)] == [
        Found(2, (laid(0, "S2", "2"), laid(1, "D3", "3"))),
        Found(0, (laid(0, "H9", "2"),)),
    ]


def test_nobody_else_is_shown_it():
    heard = []
    for _ in turns("cheat", 3, {"limit": 9}, 0, hear=lambda _, *told: heard.append(told)):
        pass
    assert {to == event.seat for event, to in heard if isinstance(event, Found)} == {True}


def findings(engine, go):
    events = []
    engine.start(lambda event, to: isinstance(event, Found) and events.append(event))
    go()
    return events


def rejoining(room, seat):
    ledger = room.ledger(seat)
    ledger.audit(room.store)
    events = findings(ledger.engine, lambda: [*iter(ledger.advance, False)])
    return ledger, [event for event in events if event.seat == seat]


class EveryThird:
    """Lays two cards, and calls on every third turn."""

    def choose(self, turn):
        if Play in turn.kinds:
            return Play(turn.view.hand[:2])
        return Pass() if turn.view.turn % 3 else Call()


def played_room():
    room = SealedRoom("cheat", 2, {"limit": 6, "cards": 2, "deck": 36})
    room.bots = dict.fromkeys(range(2), EveryThird())
    room.run()
    return room


def test_in_a_room_the_taker_is_shown_the_same_after_a_restart_and_in_the_record():
    room = played_room()
    dealt = cheat(*map(" ".join, room.layouts[0].hands), limit=6, cards=2, deck=36)
    for place, move in sorted(room.moves.items()):
        dealt.engine.play(place.seat, move)
    found = [event for event in dealt.events if isinstance(event, Found)]
    assert [len(event.plays) for event in found] == [3, 3]
    for seat in range(2):
        expected = [event for event in found if event.seat == seat]
        ledger, shown = rejoining(room, seat)
        assert shown == expected
        replay = Replay(ledger.record())
        replayed_events = findings(replay.engine, lambda replay=replay: [*replay.play()])
        assert [event for event in replayed_events if event.seat == seat] == expected


def test_a_mix_that_cannot_be_traced_shows_nothing_false(monkeypatch):
    """The first release mixed with masks that it did not keep."""
    prove = crypto.prove_shuffle
    monkeypatch.setattr(crypto, "prove_shuffle", lambda *given: prove(*given[:3]))
    room = played_room()
    for seat in range(2):
        ledger, shown = rejoining(room, seat)
        assert (ledger.digest(), shown) == (room.ledgers[0].digest(), [])


def test_a_discard_in_a_room_needs_the_real_cards():
    room = SealedRoom("cheat", 2, {"fours": "discard", "deck": 36})
    ledger = room.ledgers[0]
    next(step for step in room.steps() if hasattr(step, "kinds"))
    held = Counter(face.index for face in ledger.engine.view(0).hand)
    rank = next(rank for rank, count in held.items() if count < 4)
    slots = [*ledger.engine.state.hands[0]][:4]
    place = ledger.place(0)
    body = room.body(place, room.answer(ledger, 0))
    proof = ledger.dealer.prove_held(slots, ledger.context(0))
    ids = [slot.id for slot in slots]
    room.post(place, room.signed(place, body, move=f"discard {rank}", slots=ids, proof=proof))
    room.deliver()
    assert room.ledgers[1].losses[0].cause.code == "bad_proof"
