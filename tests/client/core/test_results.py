"""What counts as a win."""

from dataclasses import replace
from random import Random

import pytest

from client.core.updates import Over
from client.present.look import Look
from client.present.presenter import find_presenter
from engine.game import Outcome
from engine.games import NAMES, find_game
from engine.simulation import Simulation, play_out
from tests.client.core.test_saved_games import Player, solo


@pytest.mark.parametrize(
    ("game", "options", "bots"),
    [
        ("blackjack", {"mode": "casino", "rounds": 1}, 0),
        ("blackjack", {"mode": "casino", "chips": 2}, 1),
        ("cheat", {"limit": 2}, 1),
        ("durak", {"limit": 1}, 2),
    ],
    ids=["alone", "broke", "level", "no fool"],
)
def test_neither_a_draw_nor_a_loss_to_the_house_is_counted_as_a_win(game, options, bots):
    undecided = 0
    for seed in range(12):
        ann = Player(replace(solo(game, options, bots), seed=seed))
        assert not ann.play(200)
        over, (result,) = ann.last(Over), ann.machine.results.values()
        if game == "blackjack":
            decided = max(over.outcome.scores) > options.get("chips", 100)
        else:
            decided = len(over.outcome.winners) <= bots
        undecided += not decided
        assert any(standing.wins for standing in over.standings.tonight) == decided
        assert result.won == (decided and 0 in over.outcome.winners)
    assert undecided


def test_sim_counts_only_gains_against_the_house():
    game = find_game("blackjack")
    series = Simulation(game, game.options.read({"mode": "casino"}), ["random"], 1)
    gains = sum(series.play_one().outcome.scores[0] > 100 for _game in range(20))
    assert 0 < series.tallies[0].wins == gains < 20


@pytest.mark.parametrize("name", NAMES)
def test_no_verdict_names_a_winner_where_all_are_level(name):
    game = find_game(name)
    seats = range(game.usual_seats)
    engine = play_out(game, game.options(), ["easy" for _seat in seats], Random(1))
    look, level = Look([f"P{seat}" for seat in seats], 0), Outcome(tuple(seats), "limit")
    assert "a draw" in find_presenter(name).verdict(level, engine.view(0), look)
