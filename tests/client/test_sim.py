"""`sim` on several cores, and with outside programs."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from client.commands import arena, cores
from client.core.plans import Setup
from client.errors import Failure
from engine.games import NAMES
from engine.simulation import Simulation
from tests.support.games import short_variant
from tests.support.players import CHEAT

SCRIBE = """
import json, os, sys
with open(f"{sys.argv[1]}/{os.getpid()}.jsonl", "w") as notes:
    for text in sys.stdin:
        notes.write(text)
        if (line := json.loads(text))["type"] == "prompt":
            print(line["moves"][0].upper(), flush=True)
"""


def python(*words):
    return [sys.executable, "-c", *map(str, words)]


def sim(*flags, bot=None):
    guest = ["--bot", f" Mine = {shlex.join(bot)}"] if bot else []
    command = [*CHEAT, "sim", *map(str, flags), *guest, "--seed", "1", "--json"]
    return subprocess.run(command, capture_output=True, text=True)


def summary(run):
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout) | {"seconds": 0}


def notes_in(folder):
    return [[*map(json.loads, path.read_text().splitlines())] for path in folder.iterdir()]


def test_games_that_are_shared_out_end_as_they_do_in_one_process():
    setup = Setup("blackjack", {"rounds": "2"})
    series = Simulation(*setup.rules(), ["normal", "easy", "random"], 1)
    with cores.shared_out(setup, series, range(3, 20), jobs=3, most=4) as results:
        assert sorted(results) == [*map(series.result, range(3, 20))]


def test_a_seed_gives_one_result_on_any_number_of_cores():
    flags = "mighty", "--players", "normal,easy,easy,random,easy", "--games", 150
    assert summary(sim(*flags, "--jobs", 1)) == summary(sim(*flags, "--jobs", 3))


@pytest.mark.parametrize("name", NAMES)
def test_a_program_is_started_once_for_each_seat_and_plays_every_game(name, tmp_path):
    count, options = short_variant(name)
    players = ",".join(["mine", "MINE", *["easy"] * (count - 2)])
    rules = [f"--option={key}={value}" for key, value in options.items()]
    run = sim(name, *rules, "--players", players, "--games", 3, bot=python(SCRIBE, tmp_path))
    assert summary(run)["games"] == 3
    heard = notes_in(tmp_path)
    seats = [[line["seat"] for line in each if line.get("event") == "begun"] for each in heard]
    assert sorted(seats) == [[(first + game) % count for game in range(3)] for first in (0, 1)]
    ours, theirs = ([line["digest"] for line in each if line["type"] == "over"] for each in heard)
    assert (ours, len(ours)) == (theirs, 3)


def test_a_program_reads_the_lines_of_json_play(tmp_path):
    def shapes(lines):
        return {(line["type"], line.get("event"), *line) for line in lines}

    rules = "cheat", "--option", "limit=1"
    summary(sim(*rules, "--games", 1, bot=python(SCRIBE, tmp_path)))
    (heard,) = notes_in(tmp_path)
    command = [*CHEAT, "play", *rules, "--json", "--seed", "1"]
    first = json.loads(subprocess.check_output(command, input=b"").splitlines()[-1])
    played = subprocess.check_output(command, input=first["moves"][0].encode() + b"\n")
    common = {"begun", "played", None}
    ours = shapes(line for line in heard if line.get("event") in common)
    assert len(ours) == 4
    assert ours <= shapes(map(json.loads, played.splitlines()))


def test_a_program_is_shown_no_card_of_another_seat(tmp_path):
    rules = "pedrosky", "--preset", "practice", "--option", "limit=1"
    summary(sim(*rules, "--games", 1, bot=python(SCRIBE, tmp_path)))
    (heard,) = notes_in(tmp_path)
    assert [line["owner"] for line in heard if line.get("event") == "saw"] == [0]


def test_a_refused_move_is_explained_and_asked_for_again(tmp_path):
    clumsy = f"print('play nothing')\n{SCRIBE}".replace('== "prompt"', '== "prompt" and next(due)')
    bot = python(f"due = iter([False, *[True] * 9])\n{clumsy}", tmp_path)
    summary(sim("--option", "limit=1", "--games", 1, bot=bot))
    (heard,) = notes_in(tmp_path)
    prompt, error, again = [line for line in heard if line["type"] != "event"][:3]
    assert (error["type"], again) == ("error", prompt)
    assert "'nothing' is not a card" in error["message"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("raise SystemExit(3)", "mine stopped before the last game ended, with status 3"),
        ("import sys; sys.stdin.read()", "mine kept the table waiting for 1 s"),
        ("import sys\nfor _ in sys.stdin: print('fold', flush=True)", "mine keeps making illegal"),
        ("import os, sys\nfor _ in sys.stdin: os.write(1, b'\\xff\\n')", "mine keeps making"),
    ],
    ids=["crashes", "is silent", "plays illegally", "sends no text"],
)
def test_a_program_at_fault_is_named_and_stops_the_run(code, reason):
    run = sim("--bot-timer", 1 if "waiting" in reason else 0, bot=python(code))
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert reason in run.stderr


def test_a_program_that_reads_nothing_is_given_up_and_stopped(monkeypatch):
    monkeypatch.setattr(arena, "TIME_TO_EXIT", 0)
    program = arena.Program("deaf", ["sleep", "600"], 1)
    program.tell("more than a pipe holds " * 100_000)
    with pytest.raises(Failure, match="deaf kept the table waiting"):
        program.answer()
    program.close()
    with pytest.raises(ProcessLookupError):
        os.kill(program._process.pid, 0)


def test_a_script_is_seated_by_its_name_unless_a_program_has_it():
    flags = "--players", "counter,gambler", "--games", 2, "--option", "limit=6"
    assert summary(sim(*flags))["moves"] == 24
    assert "could not be started" in sim(*flags, "--bot", "counter=./nothing").stderr
    assert "needs levels from" in sim("durak", "--players", "counter,easy").stderr
