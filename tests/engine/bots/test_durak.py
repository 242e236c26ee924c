"""The bots of Durak, in set positions. Hearts are trump."""

from random import Random

import pytest

from engine.bots import LEVELS
from engine.bots.bot import Turn
from engine.bots.durak import BOTS, as_move
from engine.bots.durak.habits import candidates, habit
from engine.bots.durak.memory import Guesser, Memory
from engine.bots.durak.position import bits
from engine.dealing.open import OpenDealer
from engine.games.durak import events
from engine.games.durak.state import DurakOptions
from engine.moves import Pass
from models.card import card
from tests.support.games import Puzzle, new_engine, slots_in, turns

RULES = [
    (2, {}),
    (2, {"transfer": "on", "draws": "off"}),
    (3, {"pile_on": "on", "deck": 52}),
    (5, {"transfer": "on", "pile_on": "on", "throwers": "neighbours"}),
    (2, {"deck": 24, "first_bout": 5, "transfer": "on", "pile_on": "on"}),
    (4, {"teams": "on", "first_bout": 5}),
    (4, {"teams": "on", "deck": 24, "transfer": "on", "pile_on": "on", "draws": "off"}),
]
LONG_STOCK = "D9 D10 DJ DQ C9 C10 CJ CQ S10 SJ SQ HK"


def durak(*hands, stock="", **options):
    return Puzzle("durak", hands, stock, "H", **options)


def choice(level, game, seed=0):
    """The move of a bot that has seen the rest of the deck being discarded."""
    (seat,) = game.engine.awaited
    bot = BOTS[level](seat, game.engine.options, Random(seed), False)
    dealt = {slot.known_face for slot in slots_in(game.state)}
    rest = tuple(face for face in game.engine.options.cards if face not in dealt)
    for event in (*game.events, events.BeatenOff(0, rest)):
        bot.observe(event)
    return str(bot.choose(Turn(game.engine, seat)))


def usual(game):
    (seat,) = game.engine.awaited
    view = game.engine.view(seat)
    position = Guesser(view, seat, game.engine.options, Memory(2)).guess(Random(0))
    return str(as_move(habit(position), view, seat))


def packed(slots, trump):
    return sum(bits(trump)[slot.known_face] for slot in slots)


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        (("H6 SA D7 S7", "C6 C7"), [], "attack D7"),
        (("H9 H6", "C6"), [], "attack H6"),
        (("H6 S7", "H7 SA S9 S6"), ["0 attack S7"], "beat S7 S9"),
        (("H6 S7", "HA H7 S6"), ["0 attack S7"], "beat S7 H7"),
        (("H6 S7", "DA S6"), ["0 attack S7"], "take"),
        (("H7 S7 D9", "S9 CA"), ["0 attack S7", "1 beat S9"], "throw D9"),
        (("H7 S7 D8", "S9 CA"), ["0 attack S7", "1 beat S9"], "throw H7"),
        (("H6 S7 D8", "S9 CA"), ["0 attack S7", "1 beat S9"], "pass"),
    ],
)
def test_easy_plays_its_lowest_legal_card_trumps_last(hands, moves, expected):
    assert choice("easy", durak(*hands).play(*moves)) == expected


@pytest.mark.parametrize(("hand", "expected"), [("D7 S9", "transfer D7"), ("H7 S9", "beat S7 S9")])
def test_easy_transfers_when_that_is_its_lowest_card(hand, expected):
    game = durak("H6 S7 CA", hand, transfer="on").play("0 attack S7")
    assert choice("easy", game) == expected


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        (("H6 S6 S7 D7", "C6 C7"), [], "attack D7 S7"),
        (("H6 S7 D7", "S8 C6"), ["0 attack S7 D7"], "take"),
        (("H6 S6 D6", "DK S8 SK"), ["0 attack S6 D6", "1 beat D6 DK"], "beat S6 SK"),
        (("H7 S7 D8", "S9 CA"), ["0 attack S7", "1 beat S9"], "pass"),
    ],
    ids=["leads a pair", "covers all or none", "shows no new rank", "keeps its trumps"],
)
def test_habits_while_the_stock_lasts(hands, moves, expected):
    assert usual(durak(*hands, stock=LONG_STOCK).play(*moves)) == expected


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_thinker_leads_the_card_that_cannot_be_beaten_to_keep_the_lead(level):
    # If the 10 is led it is covered, and the ace is no defence against the last spade.
    game = durak("D10 CA", "DJ SK")
    assert choice("easy", game) == "attack D10"
    assert {choice(level, game, seed) for seed in range(5)} == {"attack CA"}


def test_hard_plays_for_the_draw_when_it_cannot_win():
    game = durak("H6 S6", "H7 S7").play("0 attack S6")
    assert choice("hard", game) == "beat S6 S7"


def test_hard_pauses_in_a_long_thought():
    game = durak("H6 S7 D8 C8 S9 CK", "S6 D6 C7 H9 DK SA", stock=LONG_STOCK)
    bot = BOTS["hard"](0, game.engine.options, Random(0), False)
    assert len([*bot.think(Turn(game.engine, 0))]) >= 5


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_thinker_does_not_always_make_the_same_lead(level):
    game = durak("H6 S7 D8 C8 S9 CK", "S6 D6 C7 H9 DK SA", stock=LONG_STOCK)
    assert len({choice(level, game, seed) for seed in range(40)}) > 1


@pytest.mark.parametrize(
    ("hand", "trumps"), [("H6 HA HQ SA DA CK", set()), ("H6 H9 H10 HJ HQ HA", {"H6"})]
)
def test_normal_leads_a_trump_into_a_deep_stock_only_if_it_must(hand, trumps, monkeypatch):
    monkeypatch.setattr(BOTS["normal"], "second_thoughts", 1)
    game = durak(hand, "S6 D6 C7 H7 DK S9", stock=LONG_STOCK)
    led = {word for seed in range(30) for word in choice("normal", game, seed).split()}
    assert {word for word in led if word.startswith("H")} == trumps


def test_normal_forgets_low_cards_but_no_trump():
    memory = BOTS["normal"](0, DurakOptions(), Random(0), False).memory
    memory.observe(events.Dealt("H", None))
    memory.observe(events.BeatenOff(1, tuple(map(card, ["S6", "H6", "D7", "DK"]))))
    memory.observe(events.PickedUp(1, tuple(map(card, ["C7", "CA"]))))
    assert (memory.discarded, memory.holders) == ([card("H6"), card("DK")], {card("CA"): 1})


@pytest.mark.parametrize("lowest", [2, 10])
@pytest.mark.parametrize(("count", "options"), RULES)
def test_a_guess_agrees_with_all_that_the_seat_knows(count, options, lowest):
    memory, rng = Memory(lowest), Random(0)
    game = turns("durak", count, options, 3, "easy", lambda _, event, to: memory.observe(event))
    for engine, seat in game:
        if seat is None:
            break
        state, view = engine.state, engine.view(seat)
        guesser = Guesser(view, seat, engine.options, memory)
        guess = guesser.guess(rng)
        true = [packed(hand, state.trump) for hand in state.hands]
        assert tuple(hand.bit_count() for hand in guess.hands) == view.counts
        assert (guess.hands[seat], len(guess.stock)) == (true[seat], view.stock)
        placed = sum(guess.hands) + sum(guess.stock) + guess.table
        assert placed.bit_count() == engine.options.deck - view.discard
        if lowest == 2 and count == 2 and not view.stock:
            assert guesser.certain
            assert guess.hands == true


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("count", "options"), RULES)
def test_the_quick_model_plays_as_the_rules_do(count, options, seed):
    rng = Random(seed)
    engine = new_engine("durak", count, options | {"limit": 0}, OpenDealer(rng))
    engine.start()
    state, lead = engine.state, engine.state.lead
    model = Guesser(engine.view(lead), lead, engine.options, Memory(2)).guess(rng)
    model.hands = [packed(hand, state.trump) for hand in state.hands]
    model.stock = [packed([slot], state.trump) for slot in reversed(state.stock)]
    while not engine.outcome:
        (seat,) = engine.awaited
        if Turn(engine, seat).moves == [Pass()]:
            engine.play(seat, Pass())
            continue
        assert (model.mover, model.room) == (seat, state.room)
        assert model.hands == [packed(hand, state.trump) for hand in state.hands]
        play = rng.choice(candidates(model)) if rng.random() < 0.3 else habit(model)
        engine.play(seat, as_move(play, engine.view(seat), seat))
        model.play(*play)
    assert set(engine.outcome.winners) == {seat for seat in range(count) if not model.at_risk(seat)}


def test_an_attacker_with_nothing_to_throw_passes():
    game = durak("H6 S7", "S9 CA").play("0 attack S7", "1 beat S9")
    assert {choice(level, game) for level in LEVELS} == {"pass"}
