"""Judging a seat's moves in a record."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from client.present.games.cheat.manual import PRESETS
from engine.record import Replay, record_of
from engine.review import judge
from tests.support.games import Puzzle, every_variant, finished, turns

every_preset = pytest.mark.parametrize("preset", PRESETS)


def judgements(record, seat=0):
    return [*filter(None, judge(record, seat))]


def opening(name, count, options, moves, seed=0, level="easy"):
    """The record of a game's first so many answers."""
    *_, (engine, _seat) = islice(turns(name, count, options, seed, level), moves)
    return record_of(engine)


def asked(record, judgement):
    """The engine at the question that was judged."""
    replay = Replay(replace(record, moves=record.moves[: judgement.before]))
    replay.engine.start()
    list(replay.play_first(judgement.before) if judgement.racing else replay.play())
    return replay.engine


def cheat(hands, *moves, **options):
    return record_of(Puzzle("cheat", hands, **options).play(*moves).engine)


@every_variant
def test_each_move_is_judged_at_its_question_and_the_advice_is_legal(name, count, options):
    record = opening(name, count, options, 40 if name == "cheat" else 3 * count + 4, level="random")
    judged = judgements(record)
    own = [(at, text) for at, (seat, text) in enumerate(record.moves) if seat == 0]
    assert [(each.move, str(each.played)) for each in judged if each.move is not None] == own
    for each in judged:
        engine = asked(record, each)
        assert engine.view(0) == each.view
        assert engine.allows(0, engine.read(0, str(each.advice.move)))
        calls = name == "cheat" and each.played.verb in ("call", "pass")
        assert (each.advice.lie_chance is not None) == calls
        if name == "cheat":
            assert 0 <= each.advice.cost <= 1
            assert each.disagrees == (each.advice.cost > 0)


def with_unseen_cards_shuffled(record, seat):
    """The same game, but the cards that this seat was never shown have changed places."""
    replay, slots = Replay(record), []

    def hear(_event, _to):
        state = replay.engine.state
        slots.extend(slot for group in (*state.hands, state.pile) for slot in group)

    replay.engine.start(hear)
    list(replay.play())
    seen = {str(slot.known_face) for slot in slots if slot.face_for(seat)}
    # A discard names its rank, so those cards cannot stand for others.
    discarded = {text.split()[1] for _seat, text in record.moves if text.startswith("discard")}
    cards = [card for hand in record.deal.hands for card in hand]
    unseen = [card for card in cards if card not in seen and card[1:] not in discarded]
    other = dict(zip(unseen, Random(0).sample(unseen, len(unseen)), strict=True))

    def swap(words):
        return [other.get(word, word) for word in words]

    deal = replace(record.deal, hands=[*map(swap, record.deal.hands)])
    moves = [(mover, " ".join(swap(text.split()))) for mover, text in record.moves]
    return replace(record, deal=deal, moves=moves)


@every_preset
def test_cards_that_the_player_never_saw_change_no_advice(preset):
    record = opening("cheat", 4, PRESETS[preset].options, 70, seed=1, level="normal")
    judged, others = judgements(record), judgements(with_unseen_cards_shuffled(record, 0))
    assert [each.advice for each in judged] == [each.advice for each in others]
    assert [each.truth for each in judged] != [each.truth for each in others]


@pytest.mark.parametrize(("name", "count"), [("durak", 2), ("pedrosky", 3), ("blackjack", 3)])
def test_in_the_other_games_too_the_bot_has_only_the_seats_view(name, count):
    """Two cards deep in the stock change places."""
    record = opening(name, count, {}, 2 * count + 1)
    *top, first, second, last = record.deal.stock
    other = replace(record, deal=replace(record.deal, stock=[*top, second, first, last]))
    assert judgements(record) == judgements(other) != []


def test_later_moves_change_no_judgement():
    record = record_of(finished("cheat", 3, PRESETS["quick"].options, 0, "normal"))
    early = judgements(replace(record, moves=record.moves[:25]))
    assert early == judgements(record)[: len(early)] != []


HANDS = "H9 S2 S5", "D3 H2 D2 C2 D6", "S4 S7 S10"


@pytest.mark.parametrize("laid", ["H9", "S2"])
def test_a_sound_call_is_no_mistake_however_it_goes(laid):
    """It is a last card, so only a call can stop the game."""
    record = cheat([laid, "D3 D6", "S4 S7"], f"0 play {laid}", "1 call", "2 pass")
    (call,) = judgements(record, 1)
    assert (call.disagrees, call.advice.cost, [*map(str, call.truth)]) == (False, 0, [laid])


def test_passing_a_certain_lie_costs_more_the_more_there_was_to_gain():
    def passing(*liars_cards):
        hands = " ".join(("H9", "H8", *liars_cards)), "D3 H2 D2 C2 D6", "S4 S7 S10 SK SQ"
        (judged,) = judgements(cheat(hands, "0 play H9 H8", "1 pass", cards=2), 1)
        assert (str(judged.advice.move), judged.advice.lie_chance) == ("call", 1)
        return judged.advice.cost

    assert passing("S5") > passing("S5", "C5", "C6", "C7", "C8", "C9", "C10", "CJ", "CQ") > 0


def test_a_race_that_all_let_go_is_judged_but_not_one_that_another_won():
    moves = "0 play H9", "1 pass", "2 pass", "1 play D3", "0 call", "2 pass"
    (judged,) = judgements(cheat(HANDS, *moves, callers="first"), 2)
    assert (judged.move, judged.before, str(judged.played)) == (None, 1, "pass")


def test_a_pattern_that_was_missed_is_pointed_out():
    game = Puzzle("ers", ["S5 S3", "H5 H4"])
    game.play("0 flip", "0 pass", "1 pass", "1 flip", "0 pass", "1 pass")
    judged = judgements(record_of(game.engine))
    assert [str(each.advice.move) for each in judged] == ["flip", "pass", "slap"]
