"""One link, a month apart, between real processes and a browser."""

import os
import time
from random import Random

from client.core.stored import DAY
from tests.support.players import assert_same_game, spare_port
from tests.web.browser import by_name, give_runtime


def test_a_phone_comes_first_to_the_link_after_30_days(party, friend):
    party.defaults, port = {"PRETEND_DAYS_AGO": "30"}, spare_port()
    give_runtime(party.folder / "server")
    server = party.serve(port)
    flags = ("--database", server.url, "--option", "limit=2", "--bots", 1, "--start-at", 3)
    ann = party.host("Ann", *flags, auto=True)
    link = ann.expect("room")["link"]
    first = assert_same_game(ann, party.join("Bo", room=link, auto=True))
    server.kill()
    for path in party.folder.glob("*/seats/*/*"):
        os.utime(path, (time.time() - 30 * DAY,) * 2)

    party.defaults = {}
    party.serve(port)
    bo = friend()
    bo.join(by_name(link), "bo")
    lobby = bo.until("body.kind === 'lobby'")
    assert lobby["hosting"] and [each["name"] for each in lobby["people"]] == ["bo", "Badger"]
    assert lobby["leaders"]["headings"][1:] == ["Season 1"]
    bo.shoot("a-month-later")
    ann = party.join("Ann", room=link, auto=True)
    standings = ann.expect("room")["standings"]
    assert {each["name"]: each["games"] for each in standings} == {"Ann": 1, "Badger": 1, "Bo": 1}
    assert sum(each["wins"] for each in standings) == len(first["winners"]) % 3

    bo.sees("Ann")
    bo.page.wait_for_timeout(500)  # A lobby's new button ignores a press for so long.
    bo.tap("Start the game")
    bo.until("body.kind === 'table'")
    bo.hurry(), bo.play_out(Random(0))
    assert ann.result()["digest"] == bo.screen["body"]["ending"]["digest"]
    bo.tap("Standings")
    bo.sees("Wins, out of games played.")
    bo.shoot("standings")
    (grid,) = bo.screen["sheets"][-1]["grids"]
    assert {name: (tonight[-1], season[-1]) for name, tonight, season in grid["rows"]} == (
        dict.fromkeys(("Ann", "bo", "Badger"), ("1", "2"))
    )
