"""Solo play through `--json`, as a program sees it."""

import signal

import pytest

from engine.games import NAMES
from tests.support.games import variants_of


@pytest.fixture
def game(party):
    return party.run("play", "--json", "--seed", 1, "--option", "limit=4")


@pytest.mark.parametrize("name", NAMES)
def test_every_game_is_played_by_its_listed_moves_and_its_record_replays(party, name):
    seats, options = variants_of(name)[0]
    flags = [f"--option={key}={value}" for key, value in options.items()]
    flags += ["--bots", seats - 1, "--level", "easy", "--seed", 1]
    game = party.run("play", name, "--json", *flags)
    while (line := game.expect("prompt", "over"))["type"] == "prompt":
        game.type(line["moves"][0])
    over = game.result()
    assert not game.all("error")
    replayed = party.run("replay", "--json", over["record"]).expect(finished=True)
    assert (replayed["winners"], replayed["scores"]) == (over["winners"], over["scores"])


@pytest.mark.parametrize("nonsense", ["", "dance", "play", "play Z9", "\x1b[2J", "x" * 100_000])
def test_a_refused_line_brings_one_error_and_the_same_prompt(game, nonsense):
    prompt = game.expect("prompt")
    game.type(nonsense)
    game.expect("error")
    assert game.expect("prompt") == prompt
    game.type(prompt["moves"][0])
    game.expect("played", seat=0)
    assert len(game.all("error")) == 1


def test_an_unreadable_answer_is_never_a_pass(game):
    game.type(game.expect("prompt")["moves"][0])
    prompt = game.expect("prompt", moves=["call", "pass"])
    for nonsense in ("", "no", "pas s"):
        game.type(nonsense)
        game.expect("error")
        assert game.expect("prompt") == prompt


def test_a_script_saved_on_windows_plays_the_same_game(party, game):
    game.play_on()
    over = game.result()
    moves = [prompt["moves"][-1] for prompt in game.all("prompt")]
    again = party.run(*game.argv)
    again.type("\ufeff" + "".join(f"  {move.upper()} \r\n" for move in moves))
    again.end_input()
    assert again.result()["digest"] == over["digest"]


def test_a_hint_is_a_legal_move_and_is_not_played(game):
    prompt = game.expect("prompt")
    game.type("hint")
    assert game.expect("hint")["move"] in prompt["moves"]
    assert game.expect("prompt") == prompt


@pytest.mark.parametrize(("leave", "status"), [("quit", 0), ("eof", 0), ("interrupt", 130)])
def test_leaving_is_quiet(game, leave, status):
    game.expect("prompt")
    ways = {"eof": game.end_input, "interrupt": lambda: game.signal(signal.SIGINT)}
    ways.get(leave, lambda: game.type(" Quit"))()
    assert (game.wait(), game.stderr, game.all("over")) == (status, "", [])


def test_an_order_takes_effect_before_the_end_of_input_does(party):
    game = party.run("play", "war", "--json", "--seed", 1, "--option", "limit=20")
    game.type("ff")
    game.end_input()
    assert game.result()["reason"] == "limit"


def test_a_hint_has_a_reason_and_a_move_can_be_taken_back(party):
    game = party.run("play", "durak", "--json", "--seed", 1)
    first = game.expect("prompt")
    game.type(f"hint\n{first['moves'][0]}\nundo")
    assert game.expect("hint")["reason"]
    game.expect("notice")
    assert game.expect("prompt") == first


def test_a_program_can_follow_a_lesson(party):
    game = party.run("learn", "war", "--json")
    while (line := game.expect("lesson"))["move"]:
        game.type(line["move"])
    assert game.result()["winners"] == [0]
