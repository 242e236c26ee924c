"""What opens a seat's cards is kept for as long as its deal lasts, and no longer."""

from client.core import actions
from client.core.room.pruning import Pruning
from client.core.standings import totals
from client.core.tasks import Pending
from client.core.updates import Lobby, Over
from engine import ledger
from tests.simulator.friends import LONG, Friends, names
from tests.simulator.observed import ledger_of


def test_nothing_that_is_kept_after_a_game_gives_its_deck_keys(friends, monkeypatch):
    ann, bo, *_ = friends
    inputs, digest = [], ledger.digest
    monkeypatch.setattr(ledger, "digest", lambda *parts: inputs.append(parts) or digest(*parts))
    friends.gather(ann, bo)
    for _game in range(2):
        friends.play(ann, bo)
    friends.wait(1)
    secrets = [parts[1].hex() for parts in inputs if parts[0] == b"deck keys"]
    assert len(set(secrets)) == 4
    for (seat,) in (ann.machine.seats, bo.machine.seats):
        assert not seat.notes
        assert not any(secret in repr((seat.saved, seat.heading)) for secret in secrets)


def test_a_host_who_leaves_at_the_end_keeps_the_database_for_a_guest_but_not_the_cards(friends):
    ann, bo, *_ = friends
    friends.gather(ann, bo)
    friends.deal(ann, bo)
    friends.until(lambda: ledger_of(bo.run).ended)
    bo.crash()
    over = friends.shown(ann, Over)
    ann.send(actions.Leave())
    friends.ended(ann)
    (seat,) = ann.machine.seats
    assert (seat.heading.seed, seat.notes) == (None, [])
    friends.seated(ann.join())
    assert friends.shown(bo.again(), Over).digest == over.digest


def test_a_room_goes_on_if_its_database_loses_the_lobby_after_a_game(friends, monkeypatch):
    monkeypatch.setattr(Pruning, "_delete", lambda *details: Pending.of(lambda: True))
    ann, bo, *_ = friends = Friends(checked=False)
    friends.gather(ann, bo)
    score = friends.play(ann, bo).standings
    friends.wait(1)
    ann.crash(), bo.crash()
    (room,) = ann.machine.seats[0].database.root["rooms"].values()
    del room["games"]["g002"], room["games"]["g001"]["next"]
    assert totals(friends.shown(ann.again(), Over).standings.season) == totals(score.season)
    friends.shown(
        bo.again(), Lobby, lambda lobby: totals(lobby.standings.season) == totals(score.season)
    )
    assert friends.deal(ann, bo).seat is not None


def test_a_seat_without_its_journal_says_so_and_signs_nothing(friends):
    ann, bo, *_ = friends = Friends(checked=False)
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    bo.crash()
    (seat,) = bo.machine.seats
    seat.heading, seat.notes = None, []
    assert "journal is missing" in friends.ended(bo.again())
    assert not seat.notes


def test_a_seat_is_deleted_once_its_database_says_that_the_room_has_gone(friends):
    ann, bo, *_ = friends = Friends(checked=False)
    database = friends.use_serve()
    friends.gather(ann, bo, setup=LONG)
    friends.deal(ann, bo)
    ann.crash(), bo.crash()
    friends.wait(1)
    database.root.clear()
    assert "no room called" in friends.ended(bo.again())
    assert names(friends.seated(ann.again())) == ["Ann"]
    assert (len(ann.machine.seats), bo.machine.seats) == (1, [])
