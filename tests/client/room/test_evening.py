"""Several games in one room, through the sessions that the front ends use."""

import threading
from contextlib import contextmanager

from client.core import actions, updates
from client.core.plans import FrontEndOptions, Hosting, Joining, Setup
from client.desktop.runner import open_session
from client.errors import Failure
from tests.support.players import PATIENCE

SHORT = Setup("cheat", {"limit": "2"})


class Seated:
    def __init__(self, plan, manner):
        self.session = open_session(plan, manner)
        self.send = self.session.send
        self.updates, self._read, self._news = [], 0, threading.Condition()
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self):
        try:
            self.session.run(self._show)
        except Failure as failure:
            self._show(failure)

    def _show(self, update):
        with self._news:
            self.updates.append(update)
            self._news.notify_all()

    def expect(self, kind, where=lambda update: True):
        def found():
            later = enumerate(self.updates[self._read :], self._read + 1)
            return next((at for at, each in later if isinstance(each, kind) and where(each)), 0)

        with self._news:
            assert self._news.wait_for(found, PATIENCE), self.updates[-5:]
            self._read = found()
            return self.updates[self._read - 1]


@contextmanager
def seated(plan, autoplay="easy"):
    player = Seated(plan, FrontEndOptions(autoplay=autoplay, once=False, patient=True))
    try:
        yield player
    finally:
        player.session.loop.post(player.session.loop.stop)
        player.thread.join(PATIENCE)


def hosting(**more):
    return Hosting("Ann", "friday", SHORT, start_at=2, bind="127.0.0.1", port=0, **more)


def test_a_rematch_has_new_keys_a_new_leader_and_a_running_score():
    with seated(hosting()) as ann:
        ann.expect(updates.Lobby)
        with seated(Joining("Bo", "friday")) as bo:
            first = bo.expect(updates.Begun)
            assert not bo.expect(updates.Over).rematch
            over = ann.expect(updates.Over)
            ann.send(actions.Rematch())
            second = bo.expect(updates.Begun)
            assert second.fingerprint != first.fingerprint
            assert [player.name for player in second.players] == ["Bo", "Ann"]
            again = ann.expect(updates.Over)
            wins = len(over.outcome.winners) + len(again.outcome.winners)
            assert sum(standing.wins for standing in again.standings) == wins
            assert bo.expect(updates.Over).standings == again.standings

            ann.send(actions.Rematch(lobby=True))
            assert ann.expect(updates.Lobby).standings == again.standings
            with seated(Joining("Cy", "friday")) as cy:
                ann.expect(updates.Lobby, lambda lobby: len(lobby.members) == 3)
                ann.send(actions.Configure(Setup("war", {"limit": "2"})))
                ann.send(actions.Start())
                assert cy.expect(updates.Begun).setup.game == "war"
                assert cy.expect(updates.Over).digest == bo.expect(updates.Over).digest


def test_a_guest_takes_over_when_the_host_leaves_a_shared_database(party):
    url = party.serve().url
    with seated(hosting(database=url)) as ann:
        ann.expect(updates.Lobby)
        with seated(Joining("Bo", "friday", url)) as bo:
            ann.expect(updates.Over)
            ann.send(actions.Leave())
            bo.expect(updates.Over, lambda over: over.rematch)
            bo.send(actions.Rematch())
            assert bo.expect(updates.Lobby).hosting
            ann.thread.join(PATIENCE)
            party.host("Cy", "--database", url).expect("room", players=["Cy"])


def test_a_guest_keeps_the_result_on_screen_when_the_room_closes():
    with seated(hosting()) as ann:
        ann.expect(updates.Lobby)
        with seated(Joining("Bo", "friday")) as bo:
            ann.expect(updates.Over)
            ann.send(actions.Leave())
            bo.expect(updates.Notice, lambda notice: "closed the room" in notice.text)
            assert bo.thread.is_alive()


def test_a_person_is_asked_before_the_table_gives_up_on_someone():
    with seated(hosting(bots=0), autoplay=None) as ann:
        ann.expect(updates.Lobby)
        with seated(Joining("Bo", "friday"), autoplay=None) as bo:
            ask = ann.expect(updates.Ask)
            bo.send(actions.Leave())
            bo.thread.join(PATIENCE)
        ann.send(actions.Answer(ask.id, str(ask.moves[0])))
        assert ann.expect(updates.Missing) == updates.Missing((1,), None)
        ann.send(actions.WaitOn())
        assert ann.expect(updates.Missing).deadline
        ann.send(actions.Redeal())
        assert [player.bot for player in ann.expect(updates.Begun).players] == [None, "normal"]
