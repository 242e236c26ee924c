"""The bots of Cheat."""

from collections import Counter
from itertools import chain, product
from random import Random

import pytest

from engine.bots.bot import Turn
from engine.bots.cheat import BOTS, SCRIPTS, Hard, Normal
from engine.bots.cheat.count import GUESSES
from engine.bots.cheat.plans import DEAD_END, Rising
from engine.bots.cheat.reader import Reader
from engine.bots.cheat.spares import latest_first
from engine.bots.cheat.tempers import TEMPERS
from engine.games.cheat import CheatOptions, Laid, Passed, Played, Revealed, Skipped, is_lie
from models.card import RANKS, card, rank_name
from tests.bench.cheat import Match
from tests.bench.sparring import BAITER
from tests.bench.strength import TABLES
from tests.support.games import Puzzle, finished, turns

TRIALS = 60
planners = pytest.mark.parametrize("level", ["normal", "hard"])


def cheat(*hands, **options):
    return Puzzle("cheat", hands, **options)


def cards(text):
    return [card(each) for each in text.split()]


def uncalled(game, *plays):
    """Each play is made in turn. All but the last have been passed."""
    for number, words in enumerate(plays, 1):
        game.play(f"{game.engine.awaited[0]} play {words}")
        game.play(*(f"{seat} pass" for seat in game.engine.awaited if number < len(plays)))
    return game


def answers(level, game, seat, trials=TRIALS):
    """What bots with different seeds would say, having heard the game from that seat."""
    said = Counter()
    for seed in range(trials):
        bot = (BOTS | SCRIPTS)[level](seat, game.engine.options, Random(seed), False)
        for event in game.events:
            if not isinstance(event, Laid) or event.seat == seat:
                bot.observe(event)
        said[str(bot.choose(Turn(game.engine, seat)))] += 1
    return said


def test_easy_plays_every_true_card_that_it_may_and_otherwise_any_one():
    assert answers("easy", cheat("S2 H2 D2 S9", "D3", cards=2), 0).keys() == {"play D2 H2"}
    assert answers("easy", cheat("S8 S9", "D3", cards=2), 0).keys() == {"play S8", "play S9"}
    free = cheat("S2 S9 H9", "D3", cards=4, ranks="free")
    assert answers("easy", free, 0).keys() == {"play H9 S9 as 9"}


@pytest.mark.parametrize(
    ("theirs", "play", "mine", "decks", "answer"),
    [
        ("S9 H9 D9", "S9", "S2 H2 D2 C2", 1, "call"),
        ("S9 H9 D9", "S9", "S2 H2 D2", 1, "pass"),
        ("S9 H9 D9", "S9 H9", "S2 H2 D2", 1, "call"),
        ("S9 H9 D9", "S9", "S2 H2 D2 C2", 2, "pass"),
        ("S2", "S2", "H9", 1, "call"),
    ],
)
def test_easy_calls_only_a_proven_lie_or_a_last_card(theirs, play, mine, decks, answer):
    game = uncalled(cheat(theirs, mine, cards=2, decks=decks), play)
    assert answers("easy", game, 1).keys() == {answer}


@planners
def test_a_last_card_is_always_called(level):
    assert answers(level, uncalled(cheat("S2", "H9 H8"), "S2"), 1, 20).keys() == {"call"}


@planners
def test_a_proven_lie_is_called_mostly_but_not_always(level):
    said = answers(level, uncalled(cheat("S9 H9", "S2 H2 D2 C2 S3", "D5 D6"), "S9"), 1)
    assert 0.7 * TRIALS < said["call"] < TRIALS


@planners
def test_a_true_last_play_is_never_thrown_away(level):
    said = answers(level, cheat("S2 H2", "D3", cards=4), 0)
    assert said.keys() <= {"play S2 H2", "play H2 S2"}


@planners
def test_a_lie_keeps_the_cards_whose_turn_is_coming(level):
    """Seat 0 of two is due to claim 2, then 4, then 6."""
    assert answers(level, cheat("S4 S6 SK", "D3 D5 D7"), 0).keys() == {"play SK"}


@planners
def test_with_adjacent_claims_it_holds_back_the_card_that_it_can_go_out_on(level):
    said = answers(level, cheat("S2 S8", "D3 D5 D7", ranks="adjacent"), 0)
    assert said.keys() == {"play S8 as 2"}


def test_easy_does_not_give_its_lies_away_by_their_rank():
    game = uncalled(cheat("S2 S3", "D8", ranks="adjacent"), "S2 as 2").play("1 pass")
    assert answers("easy", game, 1).keys() == {f"play D8 as {rank}" for rank in "A23"}


@planners
def test_with_a_true_card_it_tells_the_truth_mostly_and_bluffs_at_times(level):
    lied = []

    def hear(engine, event, to):
        if isinstance(event, Laid):
            hand = (*engine.view(to).hand, *event.cards)
            if any(face.index == event.claim for face in hand):
                lied.append(is_lie(event.cards, event.claim))

    for seed in range(3):
        list(turns("cheat", 4, {"limit": 40}, seed, level, hear))
    assert 0 < sum(lied) < len(lied) / 2


@planners
def test_a_lie_is_not_always_one_card(level):
    said = answers(level, cheat("S3 S5 S7 S9 H3 H5 H7 S8 S10", "D3 D5", cards=4), 0)
    assert len({len(text.split()) for text in said}) > 1


@planners
def test_a_leader_keeps_quiet_but_one_in_a_dead_end_goes_for_a_small_pile(level):
    """Seat 1 of three is due to claim 3, then 6, then 9."""

    def calls(hand):
        return answers(level, uncalled(cheat("S2 H9 H10 HJ", hand, "D4 D5 D7"), "S2"), 1)["call"]

    assert calls("S3 S6") < TRIALS / 2 < calls("S3 S9")


@planners
def test_it_calls_less_as_the_game_drags_on(level):
    game = uncalled(cheat("S9 H9", "S2 H2 D2 C2", "D5 D6"), "S9")
    game.state.turns = 400
    assert 0 < answers(level, game, 1)["call"] < TRIALS / 3


@planners
def test_in_a_round_it_calls_once_there_have_been_too_many_of_the_rank(level):
    hands = "S7 H7 S2 S3 S4 S5", "D7 C7 H2 H3 H4 H5", "D2 D3 D4 D5 D6 D8", "C2 C3 C4 C5 C6 C8"

    def calls(*plays):
        return answers(level, uncalled(cheat(*hands, ranks="same", cards=4), *plays), 3)["call"]

    assert calls("S7 H7 as 7") < TRIALS / 2
    assert calls("S7 H7 as 7", "D7 C7 as 7", "D2 D3 D4 as 7") > TRIALS / 2


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_whole_rank_is_discarded_and_a_joker_is_true(level):
    fours = cheat("S7 H7 D7 C7 S8", "H9", fours="discard")
    assert answers(level, fours, 0, 5).keys() == {"discard 7"}
    joker = uncalled(cheat("JK S9", "S2 H2 D2 C2", jokers=1), "JK")
    bot = BOTS[level](1, joker.engine.options, Random(0), False)
    assert not bot.is_proven(joker.engine.view(1), joker.state.played)


def test_bots_have_differing_tempers():
    drawn = {Normal(0, CheatOptions(), Random(seed), False).temper for seed in range(40)}
    assert drawn == set(TEMPERS)


def test_four_normal_bots_keep_a_game_lively():
    match = Match(["normal"] * 4).play(20)
    assert match.longest_run <= 12
    assert 0.2 <= match.called <= 0.45
    assert match.turns <= 120


@pytest.mark.parametrize("most", [1, 4])
def test_hard_is_not_farmed_by_cheap_wrong_calls(most):
    assert Match([BAITER, "hard"], {"cards": most}).play(6).wins <= 0.4


def test_hard_is_not_farmed_by_one_who_lies_only_to_shed_its_fullest_rank():
    assert Match([("covered", "bait, tallied"), "hard"]).play(6).wins <= 0.35


def test_hard_is_not_farmed_by_one_who_keeps_true_cards_and_calls_on_three():
    assert Match([("covered", "likely"), "hard"], {"limit": 200}).play(4).wins <= 0.5


def test_hard_does_the_calling_at_a_table_where_nobody_else_does():
    match = Match(["hard", *["easy"] * 3]).play(10)
    assert match.manner()[1] > 0.14
    assert match.wins >= 0.5


def test_hard_finishes_off_a_player_who_calls_everything():
    match = Match([("honest", "always"), "hard"], {"limit": 400}).play(2)
    assert (match.wins, match.stopped) == (0, 0)


def reader_of(*counts):
    return Reader(0, CheatOptions(cards=4), [*map(rank_name, RANKS)], counts, 0, Random(0))


def doubt_after(reader, *events):
    for event in events:
        reader.observe(event)
    return reader.doubt()


def test_hard_remembers_the_cards_that_it_laid():
    """It laid all four fives as lies, so the next claim of a five is false."""
    fives = Laid(0, tuple(cards("S5 H5 D5 C5")), "4"), Played(0, 4, "4"), Passed(0)
    assert doubt_after(reader_of(26, 26), *fives, Played(1, 1, "5")) == 1


def test_hard_follows_a_shared_pile_into_each_hand():
    reader = reader_of(18, 17, 17)
    faces = tuple(cards("S5 H6 D7"))
    for event in Laid(0, faces, "2"), Played(0, 3, "2"), Passed(0), Played(1, 1, "3"):
        reader.observe(event)
    reader.observe(Revealed(1, (2, 0), (card("S3"),), "3", False))
    reader.look(())
    for guess in reader.count.guesses:
        assert {"3", "6"} <= {*guess.hands[2]}


def test_hard_takes_a_skip_to_mean_that_the_player_has_none():
    def doubt(*skips):
        options = CheatOptions(cards=4, ranks="same")
        reader = Reader(0, options, [*map(rank_name, RANKS)], (18, 17, 17), 0, Random(0))
        return doubt_after(reader, Played(1, 1, "9"), Passed(1), *skips, Played(2, 1, "9"))

    assert doubt(Skipped(2)) > doubt() + 0.3


def test_hard_doubts_a_claim_more_the_more_of_its_rank_the_round_has_had():
    def doubt(*earlier):
        options = CheatOptions(cards=4, ranks="same")
        reader = Reader(0, options, [*map(rank_name, RANKS)], (13,) * 4, 0, Random(0))
        plays = [
            e for seat, n in enumerate(earlier, 1) for e in (Played(seat, n, "7"), Passed(seat))
        ]
        return doubt_after(reader, *plays, Played(3, 2, "7"))

    assert doubt(2, 2) > doubt(1) + 0.2


@pytest.mark.parametrize("script", ["counter", "doubler"])
def test_hard_is_not_farmed_in_rounds_for_two(script):
    assert Match([script, "hard"], TABLES["bluff"]).play(4).wins == 0


def test_hard_is_not_farmed_by_one_who_adds_a_card_to_every_play():
    assert Match(["padder", "hard"], TABLES["quick"]).play(8).wins <= 0.25


def test_hard_is_not_farmed_by_one_who_slips_spare_cards_in_among_true_ones():
    assert Match(["doubler", "hard"], TABLES["quick"]).play(24).wins <= 0.35


def test_a_liar_is_taken_to_shed_first_what_one_play_cannot_take():
    order = latest_first("2", [*map(rank_name, RANKS)], seats=2, most=2)
    assert order(["4", "4", "4", "6", "K"]) == ["4", "K", "6", "4", "4"]


def test_hard_comes_to_doubt_a_player_who_keeps_being_caught():
    def doubt(lied):
        reader = reader_of(10, 32, 10)
        for claim in "234567":
            reader.observe(Played(1, 1, claim))
            reader.observe(Revealed(1, (2,), (card("SK" if lied else "S" + claim),), claim, lied))
        return doubt_after(reader, Played(1, 1, "9"))

    assert doubt(lied=True) > doubt(lied=False) + 0.2


@pytest.mark.parametrize("options", [{}, {"decks": 2, "cards": 8, "ranks": "adjacent"}])
def test_hards_guesses_fit_all_that_it_knows_even_when_another_plays_its_seat(options):
    """As when it only gives hints. It is asked now and then, and not before the tenth move."""
    bot = Hard(1, CheatOptions(**options), Random(0), False)

    def hear(engine, event, to):
        if to in (None, 1):
            bot.observe(event)

    asked = 0
    game = turns("cheat", 3, options | {"limit": 40}, 0, hear=hear)
    for number, (engine, seat) in enumerate(game):
        if seat == 1 and number > 10 and number % 2:
            asked += 1
            view = engine.view(1)
            assert engine.allows(1, bot.choose(Turn(engine, 1)))
            reader = bot.prospects(view).reader
            for guess in reader.imagine(True, GUESSES):
                assert (*map(len, guess.hands), len(guess.pile)) == (*view.counts, view.pile)
                whole = guess.filled([*chain(*guess.hands), *guess.pile])
                assert Counter(whole) == Counter(face.index for face in bot.options.all_cards)
                assert Counter(guess.hands[1]) == Counter(face.index for face in view.hand)
    assert asked > 5


def test_hard_can_take_over_a_game_that_it_has_not_heard():
    game = uncalled(cheat("S2 S4 S6", "H3 H5 H7"), "S2", "H3")
    bot = Hard(0, game.engine.options, Random(0), False)
    assert game.engine.allows(0, bot.choose(Turn(game.engine, 0)))


def test_a_plan_knows_which_claim_it_goes_out_on():
    plan = Rising(1, [*map(rank_name, RANKS)], seats=4, claim="A", wait=1, price=0.3)
    assert plan.distance(cards("S2 S6 S10")) == 3
    assert 3 < plan.distance(cards("SK SQ S10")) < 4
    assert plan.distance(cards("S2 S6 SK")) > DEAD_END
    assert plan.spare_first(cards("S10 S6 SK S2"), 1)[::3] == cards("SK S10")


@planners
@pytest.mark.parametrize(
    ("count", "ranks"), [*product((2, 5), ("up", "adjacent", "free", "same"))], ids=str
)
def test_any_table_is_played_by_the_rules(level, count, ranks):
    options = {"ranks": ranks, "cards": count + 1, "decks": 1 + count // 5, "limit": 15}
    assert finished("cheat", count, options, seed=0, level=level).outcome.winners


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_plays_any_table_by_the_rules(script):
    for options in TABLES.values():
        assert Match([script] * 3, {**options, "jokers": 1, "limit": 30}).play(1).tally.games == 1


def test_each_script_has_its_trick():
    def said(script, game, seat):
        return answers(script, game, seat, 1).popitem()[0]

    opening = cheat("S2 H2 S4 S6 SQ SK", "D3 D5", cards=4)
    assert said("counter", opening, 0) == "play H2 S2"
    assert len(said("padder", opening, 0).split()) == 4
    hands = "S7 H7 S2 S3", "D7 H2 H3", "C7 C2 C3"
    third = uncalled(cheat(*hands, ranks="same", cards=4), "S7 H7 as 7", "D7 H2 as 7")
    assert [said(each, third, 2) for each in ("counter", "tallier")] == ["pass", "call"]
    first = uncalled(cheat(*hands, ranks="same", cards=4), "S7 H7 S2 as 7")
    assert [said(each, first, 2) for each in ("doubler", "gambler")] == ["pass", "call"]
    assert said("doubler", cheat(*hands, ranks="same", cards=4), 0) == "play S2 S3 as 7"
    shown = cheat("S3 H3 D3 C3 S9", "H5 H6", "D8 D9", cards=4).play("0 play S3 H3 D3 C3")
    shown.play("1 call", "2 pass", "1 play H5")
    assert [said(each, shown, 2) for each in ("counter", "tracker")] == ["pass", "call"]
