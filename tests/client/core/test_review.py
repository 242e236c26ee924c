"""A review: whose moves are judged, and which are shown."""

from itertools import islice
from pathlib import Path

import pytest
from msgspec.structs import replace

from client.core.recording import BadRecord
from client.core.review import Review, SeatNeeded, worth_showing
from client.errors import Failure
from client.files.archive import load_record
from client.present.look import Look
from engine.record import record_of
from tests.support.games import finished

FORMATS = Path(__file__).parents[2] / "formats"


def judged(review):
    return [*filter(None, review.judgements())]


@pytest.mark.parametrize("path", sorted(FORMATS.glob("1/records/*.json")), ids=lambda p: p.stem)
def test_a_record_of_the_first_release_is_reviewed(path):
    review = Review(load_record(path))
    look = Look(review.names, review.seat, suits=review.presenter.suits)
    first = [*islice(filter(None, review.judgements()), 6)]
    own = [at for at, (seat, _text) in enumerate(review.record.moves) if seat == review.seat]
    listed = [each.move for each in first if each.move is not None]
    assert review.names[review.seat] == "Ann"
    assert listed == own[: len(listed)] != []
    assert all(review.reason(each, look).endswith(".") for each in first)
    assert not any("??" in str(each.played) for each in first)


def test_a_record_of_the_second_release_is_reviewed_from_the_seat_that_the_bots_follow():
    """There the player need not start, and the record does not say who they were."""
    record = record_of(finished("cheat", 3, {"limit": 3}, 0, "normal"))
    record = replace(record, players=["Heron", "Ann", "Badger"])
    assert {record.moves[each.move][0] for each in judged(Review(record))} == {1}
    with pytest.raises(SeatNeeded, match="0 Badger, 1 Heron, 2 Lynx"):
        Review(replace(record, players=["Badger", "Heron", "Lynx"]))


def test_a_rooms_record_has_only_its_owners_seat_and_only_the_cards_that_were_shown():
    record = load_record(FORMATS / "1/records/cheat-room.json")
    assert {each.truth for each in judged(Review(record))} == {()}
    with pytest.raises(Failure, match="owner's seat"):
        Review(record, 1)
    with pytest.raises(Failure, match="only watched"):
        Review(replace(record, witness=replace(record.witness, seat=None)))
    with pytest.raises(BadRecord, match="Move 1"):
        Review(replace(record, moves=[record.moves[0]] * 2))


def test_cheat_shows_the_three_costliest_and_another_game_every_disagreement():
    cheat = judged(Review(record_of(finished("cheat", 3, {"limit": 20}, 0))))
    costs = sorted((each.advice.cost for each in cheat if each.disagrees), reverse=True)
    assert [each.advice.cost for each in worth_showing(cheat)] == costs[:3] != costs
    casino = judged(Review(record_of(finished("blackjack", 1, {"mode": "casino"}, 0))))
    assert worth_showing(casino) == [each for each in casino if each.disagrees] != []
