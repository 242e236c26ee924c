"""Bots against bots."""

from statistics import fmean, stdev

import pytest

from engine.bots.bot import RandomBot
from engine.game import Event
from engine.games import find_game
from engine.refusal import Refusal
from engine.simulation import Simulation, Tally, audience


def series(name, levels, games, seed=0, **options):
    game = find_game(name)
    simulation = Simulation(game, game.options.read(options), levels, seed)
    return simulation, [simulation.play_one() for _ in range(games)]


def test_players_move_on_a_seat_and_keep_their_own_results():
    levels = ["normal", "easy", "random"]
    simulation, engines = series("cheat", levels, 6, limit=10)
    seated = [[player.bot for player in engine.players] for engine in engines]
    assert [order.index("normal") for order in seated] == [0, 1, 2, 0, 1, 2]
    winners = [engine.players[seat].bot for engine in engines for seat in engine.outcome.winners]
    assert [tally.wins for tally in simulation.tallies] == [*map(winners.count, levels)]
    assert simulation.moves == sum(len(engine.moves) for engine in engines)
    assert (simulation.games, simulation.unfinished, simulation.scored) == (6, 6, False)


def test_a_seed_repeats_and_each_game_has_its_own_deal():
    def deals(seed):
        _, engines = series("cheat", ["easy"] * 2, 3, seed, limit=1)
        return [str(engine.dealer.layouts()) for engine in engines]

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2)}) == 6


def test_a_draw_is_nobodys_win():
    simulation, engines = series("cheat", ["easy"] * 4, 1, ranks="free", limit=4)
    assert engines[0].outcome.winners == (0, 1, 2, 3)
    assert (simulation.draws, [tally.wins for tally in simulation.tallies]) == (1, [0] * 4)


def test_scores_have_a_mean_and_an_interval():
    simulation, engines = series("blackjack", ["easy"], 12, mode="casino", rounds=2)
    scores = [engine.outcome.scores[0] for engine in engines]
    (tally,) = simulation.tallies
    assert simulation.scored
    assert tally.mean == pytest.approx(fmean(scores))
    assert tally.margin == pytest.approx(1.96 * stdev(scores) / 12**0.5)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_wins_have_wilsons_interval(wins, games, interval):
    assert Tally(games, wins).win_interval == pytest.approx(interval, abs=1e-4)


def test_an_unknown_level_is_refused():
    with pytest.raises(Refusal, match="level_unknown"):
        series("cheat", ["easy", "expert"], 1)


def test_a_bot_hears_only_what_is_for_all_or_for_it():
    heard = []

    class Listening(RandomBot):
        def observe(self, event):
            heard.append(self.seat)

    tell = audience({seat: Listening(seat, None, None, False) for seat in (0, 2)})
    for to in (None, 1, 2):
        tell(Event(), to)
    assert heard == [0, 2, 2]
