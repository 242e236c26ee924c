"""Game records: writing them, and playing them back."""

from dataclasses import dataclass, replace
from random import Random

import msgspec
import pytest

from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.games.cheat import GAME, CheatOptions, CheatState
from engine.record import Record, Replay, record_of
from engine.refusal import Refusal
from models.player import Player
from tests.support.games import Puzzle, finished, replayed
from tests.support.sealed import SealedRoom

WRITTEN = {
    "format": 1,
    "game": "cheat",
    "options": {},
    "players": ["Ann", "Bo", "Cy"],
    "deal": {"hands": [["S2", "H9"], ["D3", "CK"], ["H4", "SA"]], "stock": []},
    "moves": [[0, "play H9"], [1, "call"], [2, "pass"]],
}


def record(**changes):
    return msgspec.convert(WRITTEN | changes, Record)


def as_json(record):
    return msgspec.json.decode(msgspec.json.encode(record))


def test_a_record_is_written_in_its_published_form():
    game = Puzzle("cheat", ["S2 H9", "D3 CK", "H4 SA"]).play("0 9h", "2 p", "1 c")
    assert as_json(record_of(game.engine)) == WRITTEN


def test_options_are_written_as_numbers_and_words():
    game = Puzzle("cheat", ["S2", "D3"], cards=2, ranks="free", decks=1)
    assert record_of(game.engine).options == {"cards": 2, "ranks": "free"}


def test_a_record_may_stop_within_a_step():
    game = Puzzle("cheat", ["S2 H9", "D3 CK", "H4 SA"]).play("0 H9", "2 call")
    assert replayed(record_of(game.engine)).awaited == (1,)


def test_a_record_that_was_typed_loosely_plays_the_same():
    loose = record(
        game=" Cheat ",
        options=None,
        players=[" Ann", "Bo\r", "Cy"],
        deal={"hands": [["2s", "♥9"], ["d3", "Kc"], ["H4", " SA"]]},
        moves=[[0, "9H"], [2, "P"], [1, "CALL "]],
        comment="A field that a later version might add.",
    )
    assert as_json(record_of(replayed(loose))) == WRITTEN


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"game": "snap"}, "game_unknown"),
        ({"options": {"cards": 0}}, "option_number"),
        ({"players": ["Ann"]}, "too_few"),
        ({"players": list("ABCDEFG")}, "too_many"),
        ({"players": ["Ann", "Bo", "ANN"]}, "name_taken"),
        ({"deal": None}, "deal_missing"),
        ({"deal": {"hands": [["S2"], ["S3"]]}}, "deal_hands"),
        ({"deal": {"hands": [["S2"], ["S3"], ["S2"]]}}, "deal_card"),
        ({"deal": {"hands": [["S2"], ["S3"], ["JK"]]}}, "deal_card"),
        ({"deal": {"hands": [["S2"], ["S3"], ["X4"]]}}, "not_a_card"),
    ],
)
def test_a_table_that_cannot_be_is_refused(changes, code):
    with pytest.raises(Refusal, match=code):
        replayed(record(**changes))


@pytest.mark.parametrize(
    ("move", "code"),
    [([1, "play SA"], "not_held"), ([0, "play S2"], "out_of_turn"), ([-1, "c"], "not_a_seat")],
)
def test_a_bad_move_is_found_by_its_number(move, code):
    replay = Replay(record(moves=[*WRITTEN["moves"], move]))
    replay.engine.start()
    with pytest.raises(Refusal, match=code):
        list(replay.play())
    assert replay.done == 3


def test_a_later_format_is_not_guessed_at():
    with pytest.raises(msgspec.ValidationError):
        record(format=2)


def test_later_shuffles_must_be_listed_and_hold_the_same_cards():
    written = record_of(finished("war", 2, {"pickup": "shuffled", "limit": 5}, seed=0))
    short = msgspec.structs.replace(written, shuffles=[])
    wrong = msgspec.structs.replace(written, shuffles=[written.shuffles[0][1:]])
    for bad, code in ((short, "no_more_cards"), (wrong, "shuffle_differs")):
        with pytest.raises(Refusal, match=code):
            replayed(bad)


@dataclass
class Match(CheatState):
    """Cheat, taken up at a later turn."""

    def resume(self, progress):
        if len(progress) != 1:
            raise Refusal("entry_malformed")
        (self.turns,) = progress


def test_a_resumed_match_carries_its_progress_in_its_record(monkeypatch):
    game = replace(GAME, state=Match)
    monkeypatch.setattr("engine.games.cheat.GAME", game)
    engine = Engine(game, CheatOptions(), [Player("Ann"), Player("Bo")], OpenDealer(Random(0)))
    engine.resume([41])
    engine.start()
    assert as_json(record_of(engine))["progress"] == [41]
    assert replayed(record_of(engine)).view(None).turn == 42
    with pytest.raises(Refusal, match="entry_malformed"):
        replayed(record(progress=[1, 2]))


def test_a_rooms_record_lists_only_the_cards_that_its_owner_saw():
    room = SealedRoom("cheat", 2, {"limit": 3}, level="easy")
    room.run()
    for seat, ledger in enumerate(room.ledgers):
        written = ledger.record()
        shown = {str(slot.id) for slot in ledger.dealer.seals if slot.seen_by >> seat & 1}
        assert (written.deal, set(written.witness.faces)) == (None, shown)
        assert {text for _, text in written.moves} <= {"play ??", "call", "pass"}
        assert replayed(written).view(seat) == ledger.engine.view(seat)
