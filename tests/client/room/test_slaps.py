"""A slap is timed on the slapper's own screen, so a slow link costs nothing."""

import re
import threading
import time

from engine.games.ers import patterns_in
from models.card import card
from tests.support.database import wait_until
from tests.support.players import PATIENCE
from tests.support.relay import Relay

LINK = 0.2
"""Seconds, each way."""
CALM = (60, 300, 300, 30, 300)
"""No heartbeat gets in front of a slap, and nobody is given up on."""


class SlowLink(Relay):
    """Notes when each step's entries set out on it, and can keep a write back."""

    def __init__(self, port):
        super().__init__(port)
        self.set_out = {}
        self.held_step = None
        self.release = threading.Event()
        self.rewrite = self._note

    def _note(self, event):
        for step in re.findall(rb"/steps/(\w+)", event):
            self.set_out[step.decode()] = time.monotonic()
        return event

    def hold_next_entry(self):
        def hold(connection, request):
            self.held_step = re.search(r"/steps/(\w+)", request.path)[1]
            self.release.wait(PATIENCE)
            connection.to_server.send(request.raw)

        self._arm(lambda request: request.method == "PUT" and "/steps/" in request.path, hold)


def shows_a_pattern(view):
    first = view["first"] and card(view["first"])
    return patterns_in([card(face) for face in view["top"]], first, view["patterns"])


def flip_until_a_pattern(players):
    """Returns once both have been asked whether to slap it."""
    while True:
        wait_until(lambda: any(map(is_to_flip, players)))
        next(filter(is_to_flip, players)).type("flip")
        views = [player.expect("prompt", moves=["slap", "pass"])["view"] for player in players]
        if shows_a_pattern(views[0]):
            return
        for player in players:
            player.type("pass")


def is_to_flip(player):
    return any(line["moves"] == ["flip"] for line in player.all("prompt")[-1:])


def test_the_quicker_hand_wins_from_a_slow_link_though_its_write_arrives_second(party):
    server = party.serve()
    with SlowLink(server.port) as link:
        game = ("--game", "ers", "--option", "slaps=all", "--start-at", 2)
        ann = party.host("Ann", "--database", server.url, *game, patience=CALM)
        ann.expect("room")
        bo = party.join("Bo", "--database", link.url, patience=CALM)
        bo.expect("dealt")
        link.delay_ms = LINK * 1000
        flip_until_a_pattern([ann, bo])
        # These two are bounds, so they hold however late a busy machine runs any of the processes.
        ann_saw_by = time.monotonic()
        bo_saw_after = max(link.set_out.values()) + LINK

        link.hold_next_entry()
        bo.type("slap")
        wait_until(lambda: link.held_step)
        bo_at_most = time.monotonic() - bo_saw_after
        time.sleep(max(0, ann_saw_by + bo_at_most + 0.01 - time.monotonic()))
        ann.type("slap")
        wait_until(lambda: link.held_step in link.set_out)  # The database has Ann's, and not Bo's.
        link.release.set()

        taken = ann.expect("taken", reason="slap")
        assert bo.expect("taken", reason="slap") == taken
    assert [taken["seat"], *(slap["seat"] for slap in taken["slaps"])] == [1, 1, 0]
    assert taken["slaps"][0]["ms"] <= round(bo_at_most * 1000), "the link's delay was counted"
