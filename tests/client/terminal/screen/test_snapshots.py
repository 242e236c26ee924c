"""The whole window at a busy moment of each game, at three sizes.

After a change that is meant, renew the files in `snapshots` and read their diff:

    REWRITE_TRANSCRIPTS=1 make test ARGS="-k snapshot"
"""

from itertools import islice
from pathlib import Path

import pytest

from client.core.plans import Setup, Solo
from client.core.updates import Ask, Begun, Scene
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.zones import pieces
from engine.bots.bot import Turn
from engine.games import NAMES, find_game
from models.player import Player
from tests.client.terminal.screen.desk import Stage
from tests.support.games import PEOPLE, turns
from tests.support.kept import assert_kept

pytestmark = pytest.mark.anyio

SNAPSHOTS = Path(__file__).with_name("snapshots")
WINDOWS = [(50, 24), (80, 24), (120, 40)]
MOST_TURNS, LOGGED = 60, 20
TABLES = {name: (name, find_game(name).usual_seats, {}) for name in NAMES} | {
    "blackjack-casino": ("blackjack", 3, {"mode": "casino"}),
    "blackjack-casino-six": ("blackjack", 6, {"mode": "casino"}),
    "cheat-big-hand": ("cheat", 2, {"decks": 2, "cards": 4}),
    "cheat-six": ("cheat", 6, {"cards": 4}),
    "durak-five": ("durak", 5, {"deck": 52}),
    "pedrosky-three-decks": ("pedrosky", 4, {"decks": 3}),
    "war-six": ("war", 6, {}),
}


def busiest_moment(name, count, options):
    """The updates that lead up to the first seat's question with the most cards in sight."""
    presenter, players = find_presenter(name), PEOPLE[:count]
    look, scenes, moments = Look(players, 0, suits=presenter.suits), [], []

    def hear(engine, event, to):
        if to in (None, 0) and not presenter.fleeting(event):
            scenes.append(Scene(engine.view(0), (), event))

    for engine, _seat in islice(turns(name, count, options, 1, "easy", hear), MOST_TURNS):
        if 0 in engine.awaited:
            moves = tuple(Turn(engine, 0).moves)
            ask = Ask(1, tuple(dict.fromkeys(move.verb for move in moves)), moves)
            moments.append([*scenes[-LOGGED:], Scene(engine.view(0), engine.awaited), ask])

    def cards_in_sight(updates):
        view = updates[-2].view
        laid = [piece for zone in presenter.table(view, look).zones for piece in pieces(zone)]
        # A card that lies face up says more about a table than one in the hand.
        return sum(6 if piece.face else 1 for piece in laid) + len(presenter.hand(view, look))

    seated = (Player(players[0]), *(Player(bot, bot="easy") for bot in players[1:]))
    return Begun(Setup(name, options), seated, 0), *max(moments[::-1], key=cards_in_sight)


@pytest.mark.parametrize("table", TABLES)
async def test_the_snapshot_is_unchanged(sit, table):
    stage, shots = Stage(Solo("Ann", Setup(TABLES[table][0], {}))), []
    desk = await sit(stage, WINDOWS[0])
    await stage.tell(*busiest_moment(*TABLES[table]))
    for width, height in WINDOWS:
        await desk.pilot.resize_terminal(width, height)
        await desk.settle()
        shots += [f" {width}x{height} ".center(width, "="), *map(str.rstrip, desk.lines)]
    assert_kept(SNAPSHOTS / f"{table}.txt", "\n".join(shots) + "\n")
