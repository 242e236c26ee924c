"""A game against bots can be taken back a move, and outlasts its process."""

from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from client.core.actions import Answer, Dismiss, Leave, Rematch, Resign, Undo
from client.core.plans import FrontEndOptions, Setup, Solo
from client.core.recording import recording_of
from client.core.solo import SoloSession
from client.core.tasks import Pending
from client.core.updates import Answered, Ask, Begun, Declined, Notice, Over, Scene
from client.errors import Failure
from tests.simulator.world import Machine, Process, World
from tests.support.games import every_variant

PERSON = FrontEndOptions(glimpse=6, attended=True)


class Player:
    def __init__(self, plan, machine=None, options=PERSON):
        self.machine = machine or Machine(World(Random(1)), 0)
        self.updates, self._rng = [], Random(1)
        self.session = SoloSession(plan, options, Process(self.machine).ports, self.updates.append)
        self.session.open()

    def last(self, kind):
        return next((each for each in reversed(self.updates) if isinstance(each, kind)), None)

    def wait(self):
        """The next question, or None once the game is over."""
        for _try in range(500):
            self.machine.world.run(10)
            if isinstance(latest := self.last(Ask | Answered | Over), Ask | Over):
                return latest if isinstance(latest, Ask) else None
            self.session.take(Dismiss())
        raise AssertionError("the game is stuck")

    def play(self, count):
        for _move in range(count):
            if ask := self.wait():
                self.session.take(Answer(ask.id, str(self._rng.choice(ask.moves))))
        return self.wait()

    def crash(self):
        """The only saved game, as the next process finds it."""
        self.session.tasks.cancel()
        (saved,) = self.machine.unfinished.values()
        return saved


def solo(game="cheat", options=None, bots=None, **more):
    written = {key: str(value) for key, value in (options or {}).items()}
    return Solo("Ann", Setup(game, written), bots, "random", 1, **more)


@every_variant
def test_undo_goes_back_to_the_same_question(name, count, options):
    ann = Player(solo(name, options, count - 1, lead=1))
    for moves in (0, 3, 7):
        ask, view = ann.play(moves), ann.last(Scene).view
        if not ask:
            break
        move = next(move for move in ask.moves if not (ask.race and move.verb == "pass"))
        ann.session.take(Answer(ask.id, str(move)))
        if not ann.wait():
            break
        ann.session.take(Undo())
        assert (ann.wait().verbs, ann.last(Scene).view) == (ask.verbs, view)


@every_variant
def test_a_crashed_game_is_resumed_where_it_stood_and_goes_on(name, count, options):
    ann = Player(solo(name, options, count - 1, lead=1))
    if not (ann.play(8) and ann.session.game.decisions):
        return
    moves = [str(move) for move in ann.session.game.engine.moves]
    again = Player(ann.crash().plan(), ann.machine)
    again.machine.world.run(10, until=lambda: again.session.game)
    assert again.last(Begun).players == ann.last(Begun).players
    engine = again.session.game.engine
    assert engine.digest() == ann.session.game.engine.digest()
    again.play(15)
    assert len(engine.moves) > len(moves)


def test_a_resumed_match_deals_new_rounds_and_counts_once():
    ann = Player(solo("blackjack", {"rounds": 4}))
    ann.play(1)
    again = Player(ann.crash().plan(), ann.machine)
    assert not again.play(100)
    assert again.session.game.engine.state.round == 4
    assert not ann.machine.unfinished
    assert [result.game for result in ann.machine.results.values()] == ["blackjack"]


def test_a_game_with_an_undo_does_not_count_even_after_a_crash_but_its_rematch_does():
    ann = Player(solo(options={"limit": 8}))
    ann.session.take(Undo())
    assert ann.last(Declined).text == "You have no move to take back."
    ann.play(1)
    ann.session.take(Undo())
    ann.wait()
    again = Player(ann.crash().plan(), ann.machine)
    assert not again.play(20)
    assert not any(ann.machine.results.values())
    again.session.take(Rematch())
    assert not again.play(20)
    assert sum(map(bool, ann.machine.results.values())) == 1


def test_undo_skips_what_silence_passed():
    ann = Player(solo(), options=replace(PERSON, call_bar=1))
    first = ann.wait()
    assert "play" in ann.play(1).verbs
    ann.session.take(Undo())
    assert ann.wait().moves == first.moves


@pytest.mark.parametrize(
    ("options", "moves", "way_out", "kept"),
    [
        (PERSON, 1, Leave, 1),
        (PERSON, 1, Resign, 0),
        (PERSON, 0, Leave, 0),
        (FrontEndOptions(), 1, Leave, 0),
    ],
    ids=["left", "resigned", "untouched", "program"],
)
def test_what_is_kept(options, moves, way_out, kept):
    ann = Player(solo(), options=options)
    ann.play(moves)
    ann.session.take(way_out())
    ann.machine.world.run(10)
    assert len(ann.machine.unfinished) == kept


def test_every_unfinished_game_is_kept():
    machine = Machine(World(Random(1)), 0)
    for _game in range(12):
        Player(solo(), machine).play(1)
    assert len(machine.unfinished) == 12


@pytest.fixture
def windows():
    """Two sittings at one save. The first has played on since the second opened it."""
    first = Player(solo("durak", bots=1))
    first.play(1)
    (saved,) = first.machine.unfinished.values()
    second = Player(saved.plan(), first.machine)
    second.wait()
    assert first.play(3)
    return first, second


def test_a_stale_window_is_told_and_goes_on_in_a_copy(windows):
    first, second = windows
    saves = first.machine.unfinished
    (later,) = saves.values()
    second.play(2)
    (copy,) = (saved for saved in saves.values() if saved != later)
    assert (saves[later.id], copy.copy_of) == (later, later.id)
    assert len(copy.record.moves) == len(second.session.game.engine.moves)
    assert ["copy" in each.text for each in second.updates if isinstance(each, Notice)] == [True]
    assert first.play(1)
    assert (first.last(Notice), len(saves)) == (None, 2)


@pytest.mark.parametrize("end", ["resign", "finish"])
def test_the_end_of_a_stale_game_deletes_no_later_progress(windows, end):
    first, second = windows
    before = dict(first.machine.unfinished)
    if end == "resign":
        second.session.take(Resign())
    else:
        assert not second.play(300)
    first.machine.world.run(10)
    assert first.machine.unfinished == before


def test_a_game_that_two_windows_finish_has_two_records_and_the_first_result(windows):
    first, second = windows
    machine = first.machine
    assert not first.play(300)
    ((id, result),), records = machine.results.items(), dict(machine.records)
    assert second.play(1)
    assert id not in machine.unfinished
    assert not second.play(300)
    assert (len(machine.records), machine.records[id]) == (2, records[id])
    assert [each is result for each in machine.results.values()] == [True]
    assert not machine.unfinished


def test_a_move_just_before_leaving_is_saved_behind_the_one_on_its_way():
    ann = Player(solo("war"))
    ann.session.take(Answer(ann.wait().id, "flip"))
    ann.machine.world.run(0.5, until=lambda: len(ann.session.game.engine.moves) > 1)
    ann.session.take(Leave())
    ann.machine.world.run(10)
    (saved,) = ann.machine.unfinished.values()
    assert len(saved.record.moves) == len(ann.session.game.engine.moves) > 1


def test_a_game_whose_record_cannot_be_written_stays_saved():
    ann = Player(solo(options={"limit": 8}))
    ann.play(1)
    ann.session.ports.storage.save_game = lambda *game: full_disk()
    assert not ann.play(20)
    again = Player(ann.crash().plan(), ann.machine)
    assert not again.wait()
    assert (len(ann.machine.records), ann.machine.unfinished) == (1, {})


@pytest.mark.parametrize("name", ["Raven", "Badger"])
@pytest.mark.parametrize("lead", range(3))
def test_a_record_is_seen_by_whoever_played_it(name, lead):
    person = Player(replace(solo(options={"limit": 3}, bots=2, lead=lead), name=name))
    assert not person.play(20)
    ((_listed, record),) = person.machine.records.values()
    assert record.players[recording_of(record).begun.seat] == name


def full_disk():
    failed = Pending()
    failed.finish(Failure("The disk is full."))
    return failed


def test_a_full_disk_is_told_once_and_stops_nothing():
    ann = Player(solo())
    ann.session.ports.storage.save_unfinished = lambda game, over: full_disk()
    assert ann.play(5)
    assert ann.updates.count(Notice("The disk is full.")) == 1


def test_a_saved_game_with_an_illegal_move_is_refused():
    ann = Player(solo())
    ann.play(1)
    saved = ann.crash()
    record = structs.replace(saved.record, moves=[(3, "call")])
    ann.machine.unfinished[saved.id] = structs.replace(saved, record=record)
    again, ends = Player(saved.plan(), ann.machine), []
    again.session.ended.then(ends.append)
    ann.machine.world.run(10)
    assert "That saved game is damaged. Move 0" in str(ends[0])
