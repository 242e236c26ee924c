"""Somebody opens the next lobby, whoever is left."""

from client.core import actions
from client.core.updates import Lobby, Over
from tests.simulator.friends import LONG
from tests.simulator.rogue import Rogue


def test_the_queue_gets_in_when_the_only_player_left_has_fouled(friends):
    ann, bo, cy, _ = friends
    rogue = Rogue(friends.world, "Rogue", 9)
    friends.use_serve()
    friends.gather(ann, bo, rogue, setup=LONG)
    friends.deal(ann, bo, rogue)
    while not rogue.foul():
        friends.wait(1)
    friends.shown(ann, Over)
    bo.crash()
    ann.send(actions.Leave())
    cy.join(friends.invite, wait=True)
    friends.shown(cy, Lobby, lambda lobby: any(each.me for each in lobby.members))
    assert rogue.hosting
