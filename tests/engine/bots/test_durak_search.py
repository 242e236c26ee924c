"""Durak's solver and quick play-outs, held to the plain model of the game."""

from itertools import combinations
from random import Random

import pytest

from engine.bots.durak import duel, ending
from engine.bots.durak.position import BEATERS, NOTHING, SAME_RANK, Position, bits, each
from engine.bots.durak.solver import DRAW, WIN, OutOfWork, Solver
from engine.games.durak.state import DurakOptions
from tests.bench.durak import greedy_result

PLENTY = 10**9


def dealt(seed, counts, stock=0, **options):
    rules = DurakOptions(**options)
    cards = Random(seed).sample([bits("H")[face] for face in rules.cards], rules.deck)
    hands = [sum(cards.pop() for _card in range(count)) for count in counts]
    return Position(rules, hands, cards[:stock], (0, 1), 0, min(6, counts[1]), 6)


def after(position, play):
    position = position.copy()
    position.play(*play)
    return position


def every_play(position):
    hand = position.hands[position.mover]

    def some(cards, most):
        counts = range(1, most + 1)
        return [(sum(laid), 0) for count in counts for laid in combinations(each(cards), count)]

    if not position.table:
        ranks = {hand & SAME_RANK[card] for card in each(hand)}
        return [play for alike in ranks for play in some(alike, position.room)]
    if position.mover == position.ring[0]:
        return [*some(hand & position.throwable, position.room), NOTHING]
    covers = [(card, at) for at in each(position.uncovered) for card in each(hand & BEATERS[at])]
    return [*covers, *some(hand & position.throwable, position.most_to_transfer()), NOTHING]


def by_brute_force(position, play, known, bouts=12):
    """The mover's result after a play. A line of more than so many bouts counts as a draw."""
    mover, position = position.mover, after(position, play)
    if len(position.ring) < 2 or position.bouts > bouts:
        return position.result(mover) if len(position.ring) < 2 else 0.5
    if (key := repr(position)) not in known:
        known[key] = max(by_brute_force(position, reply, known) for reply in every_play(position))
    return known[key] if position.mover == mover else 1 - known[key]


def solved(position, play, solver):
    solver.work = PLENTY
    return (solver.clears(position, play, WIN) + solver.clears(position, play, DRAW)) / 2


def finish(thinking):
    """The thought's result, and how often it paused."""
    pauses = 0
    try:
        while True:
            next(thinking)
            pauses += 1
    except StopIteration as done:
        return done.value, pauses


@pytest.mark.parametrize("stock", [0, 1])
@pytest.mark.parametrize(
    "options", [{}, {"draws": False}, {"pile_on": True}, {"transfer": True, "pile_on": True}]
)
def test_the_solver_agrees_with_brute_force_all_through_an_ending(options, stock):
    for seed in range(12):
        position, known = dealt(seed, (3 - stock, 3), stock, deck=24, **options), {}
        solver, rng = Solver(position.options), Random(seed)
        while len(position.ring) == 2 and position.bouts < 3:
            results = {play: solved(position, play, solver) for play in solver.plays(position)}
            true = {play: by_brute_force(position, play, known) for play in every_play(position)}
            assert max(results.values()) == max(true.values())
            position = after(position, rng.choice([*results]))


def test_a_solver_that_is_cut_short_goes_on_to_the_same_answers():
    position = dealt(4, (6, 6))
    patient, hurried, cuts = Solver(position.options), Solver(position.options), 0
    for play in patient.plays(position):
        while True:
            hurried.work = 200
            try:
                wins = hurried.clears(position, play, WIN)
                break
            except OutOfWork:
                cuts += 1
        assert wins == (solved(position, play, patient) == 1)
    assert cuts > 10


@pytest.mark.parametrize("seed", range(12))
def test_no_result_is_thrown_away_from_six_cards_each(seed):
    position = dealt(seed, (6, 6))
    solver, referee = Solver(position.options), Solver(position.options)
    while len(position.ring) == 2:
        play, _pauses = finish(ending.best_ending(position, solver))
        plays = referee.plays(position)
        assert solved(position, play, referee) == max(solved(position, p, referee) for p in plays)
        position = after(position, play)


def test_an_ending_that_is_out_of_reach_takes_only_so_much_work(monkeypatch):
    monkeypatch.setattr(ending, "SLICE", 500)
    position = dealt(0, (18, 18), deck=52, transfer=True, pile_on=True)
    play, pauses = finish(ending.best_ending(position, Solver(position.options)))
    assert play in every_play(position)
    assert 0 < pauses <= ending.FIRST_LOOK + ending.RANKING + ending.LONG_LOOK


def cheapest_play(position):
    hand = position.hands[position.mover]
    if not position.table:
        return hand & -hand, 0
    plain = hand & position.throwable & duel.PLAIN
    if position.mover == position.ring[1]:
        if plain and position.most_to_transfer() > 0:
            return plain & -plain, 0
        attack = min(each(position.uncovered))
        return next(((card, attack) for card in each(hand & BEATERS[attack])), NOTHING)
    if position.taking:
        return sum([*each(plain)][: position.room]), 0
    return plain & -plain, 0


@pytest.mark.parametrize("options", [{}, {"transfer": True}, {"pile_on": True, "deck": 52}])
def test_a_play_out_reaches_the_same_ending_as_the_model(options, monkeypatch):
    reached = []
    monkeypatch.setattr(duel, "CROWDING", 0)
    monkeypatch.setattr(duel, "odds", lambda *hands: reached.append(hands) or 1.0)
    for seed in range(30):
        start = position = dealt(seed, (6, 6), 24, **options)
        chance, _work = duel.play_out(start, cheapest_play(start))
        while position.stock:
            position = after(position, cheapest_play(position))
        if len(position.ring) == 2:
            assert reached.pop() == tuple(position.hands[seat] for seat in position.ring)
            assert (chance > 0.5) == (position.mover == 0)
        else:
            assert chance == position.result(0)


def test_the_sparring_partner_plays_out_as_the_model_does():
    def greedy(position):
        matching = position.hands[position.mover] & position.throwable
        throwing_last = position.table and not (position.uncovered or position.stock)
        return (matching & -matching, 0) if throwing_last else cheapest_play(position)

    for seed in range(50):
        start = position = dealt(seed, (6, 6), 24)
        while len(position.ring) == 2:
            position = after(position, greedy(position))
        assert greedy_result(start, greedy(start)) == position.result(0)
