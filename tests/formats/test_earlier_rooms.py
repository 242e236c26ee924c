"""`room.json` is what `serve` held after three games of that release, but for the games' steps."""

import json
from pathlib import Path

import pytest

from client.core.plans import Setup
from client.core.stored import DAY
from client.core.updates import Standing
from tests.simulator.friends import Friends, names


@pytest.fixture
def friends():
    return Friends(checked=False)


def restore(friends, format, seconds_later):
    database = friends.use_serve()
    database.root = json.loads((Path(__file__).parent / format / "room.json").read_text())
    (room,) = database.root["rooms"].values()
    friends.set_date(room["meta"]["created"] / 1000 + seconds_later)
    return database, room


@pytest.mark.parametrize(("format", "latest_name"), [("1", "Bo"), ("2", "Bob")])
def test_a_room_keeps_its_game_and_its_score_and_then_lasts(friends, format, latest_name):
    ann, _bo, cy, _di = friends
    database, room = restore(friends, format, 6 * DAY)
    lobby = friends.seated(cy.join("friday@club:8765"))
    assert (lobby.hosting, names(lobby)) == (True, ["Cy"])
    assert lobby.setup == Setup("war", {"limit": "3"}, 1, 1)
    assert set(lobby.standings.season) == {
        Standing("Ann", "cheat", 2, 1),
        Standing(latest_name, "cheat", 2, 1),
        Standing("Ann", "war", 1, 0),
        Standing(latest_name, "war", 1, 1),
    }
    friends.wait(5), friends.leave(cy)
    assert [*room["games"]] == ["g005"]
    assert [door["protocol"] for door in database.root["doors"].values()] == [3]
    friends.wait(179 * DAY)
    assert friends.seated(ann.join("friday@club:8765")).standings.season == lobby.standings.season


@pytest.mark.parametrize("format", ["1", "2"])
def test_a_room_in_which_an_earlier_release_is_still_playing_is_left_alone(friends, format):
    ann, *_ = friends
    _database, room = restore(friends, format, 120)
    assert "needs to update" in friends.ended(ann.join("friday@club:8765"))
    assert "season" not in room["meta"]
