"""Unfinished and finished games on a disk."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from client.core.stored import Result, SavedGame
from client.files import archive, home, unfinished
from client.files.storage import FileStorage
from tests.formats.test_games_3 import SAMPLES, outcome

SAVED = home.load(SAMPLES / "unfinished.json", SavedGame)


def test_a_save_is_replaced_or_deleted_only_by_one_who_has_seen_it():
    later = replace(SAVED, date=SAVED.date + 1)
    assert unfinished.save(SAVED, None)
    assert unfinished.save(later, SAVED.date)
    assert not unfinished.save(SAVED, None)
    assert not unfinished.save(SAVED, SAVED.date)
    unfinished.forget(SAVED.id, SAVED.date)
    assert unfinished.games() == ([later], [])
    unfinished.forget(SAVED.id)
    assert not unfinished.save(later, later.date)
    assert unfinished.games() == ([], [])


def test_of_many_who_save_at_once_just_one_succeeds():
    unfinished.save(SAVED, None)
    rivals = [replace(SAVED, date=date) for date in map(float, range(16))]
    with ThreadPoolExecutor(len(rivals)) as pool:
        saved = [*pool.map(lambda game: unfinished.save(game, SAVED.date), rivals)]
    assert saved.count(True) == 1
    assert unfinished.games()[0] == [rivals[saved.index(True)]]


def test_a_save_from_a_newer_release_is_left_alone():
    home.save(path := unfinished.folder() / f"{SAVED.id}.json", b'{"format": 99}')
    assert not unfinished.save(SAVED, SAVED.date)
    unfinished.forget(SAVED.id, SAVED.date)
    assert path.read_bytes() == b'{"format": 99}'


def test_finished_games_are_read_back_and_the_first_result_stands():
    storage, won = FileStorage(), Result(1, "a", "cheat", True, {})
    place = outcome(storage.save_game("a", SAVED.record, won))
    Path(outcome(storage.save_game("b", SAVED.record, replace(won, won=False)))).rename(
        renamed := archive.records_folder() / "my-best-ever-game.json"
    )
    os.utime(renamed, (0, 0))
    listed = [(game.place, game.game) for game in outcome(storage.finished_games())]
    assert listed == [(place, "cheat"), (str(renamed), "")]
    assert outcome(storage.record(place)) == SAVED.record
    assert outcome(storage.results()) == ([won], [])
