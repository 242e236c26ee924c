"""The commands that need no table, as a script would run them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from engine.games import NAMES
from tests.support.games import KINGS
from tests.support.players import CHEAT, ROOT

PUZZLE = {
    "format": 1,
    "game": "cheat",
    "options": {},
    "players": ["Ann", "Bo", "Cy"],
    "deal": {"hands": [["S2", "H9"], ["D3", "CK"], ["H4", "SA"]], "stock": []},
    "moves": [[0, "play H9"], [1, "call"], [2, "pass"]],
}
VERDICT = {"finished": False, "hands": PUZZLE["deal"]["hands"], "winners": [], "scores": None}


@pytest.fixture
def run(party):
    def run(*argv, status=0, **options):
        process = party.run(*argv, **options)
        process.end_input()
        assert process.wait() == status, process.stderr
        assert process.stderr.count("\n") == bool(status)
        process.text = "\n".join(line.get("text", "") for line in process.lines)
        return process

    return run


def saved(folder, name, record, encoding="utf-8"):
    path = folder / name
    path.write_text(json.dumps(record, indent=1), encoding=encoding, newline="\r\n")
    return path


def test_solo_play_loads_no_network_library_and_no_full_screen():
    command = [CHEAT[0], "-X", "importtime", CHEAT[1], "play", "--plain"]
    played = subprocess.run(command, input="", capture_output=True, text=True)
    assert "Your turn" in played.stdout
    loaded = {line.split()[-1] for line in played.stderr.splitlines()}
    assert not loaded & {"pyrebase", "httpx", "aiohttp", "zeroconf", "nacl", "textual", "asyncio"}
    assert not loaded & {"statistics", "tempfile"}


@pytest.mark.parametrize(
    ("argv", "status", "reason"),
    [
        (["deal"], 2, "invalid choice"),
        (["play", "poker"], 2, "invalid choice"),
        (["play", "--plain", "--json"], 2, "not allowed"),
        (["sim", "--players", "easy,clever"], 2, "needs levels"),
        (["sim", "--bot", "mine"], 2, "a name of one word and a command"),
        (["sim", "--bot", "mine='open"], 2, "a name of one word and a command"),
        (["sim", "--bot", "Hard=true"], 2, "hard is taken"),
        (["sim", "--bot", "mine=./nowhere"], 1, "mine could not be started"),
        (["play", "blackjack", "--bots", 0], 1, "try --preset casino"),
        (["serve", "--port", "70000"], 2, "0 to 65535"),
        (["serve", "--bind", " "], 2, "needs a value"),
        (["join", "friday", "--database", ""], 2, "needs a value"),
        (["host", "friday", "--private", "--open"], 2, "not allowed"),
        (["host", "friday", "--level", "hard"], 2, "--level needs --bots"),
        (["host", "friday", "--database", "127.0.0.1:9", "--lan"], 2, "--lan has no effect"),
        (["host", "friday", "--database", "127.0.0.1:9", "--port", 0], 2, "--port has no effect"),
        (["firebase", "check", "--hosts"], 2, "--hosts has no effect with check"),
        (["firebase", "forget", "--page", ""], 2, "--page has no effect with forget"),
        (["firebase", "setup", "--url", "x", "--key", "y"], 2, "unrecognized"),
        (["web", "setup", "site"], 2, "DIR has no effect with setup"),
        (["rules", "--json"], 2, "--json has no effect with rules"),
        (["play", "--json", "--pace", "slow"], 2, "--pace has no effect with --json"),
        (["play", "--plain", "--theme", "dark"], 2, "--theme has no effect with --plain"),
        (["replay", "--bell"], 2, "unrecognized"),
        (["sim", "--bot-timer", 0], 2, "--bot-timer needs --bot"),
        (["sim", "--bot", "mine=true", "--jobs", 2], 2, "--jobs has no effect with --bot"),
        (["sim", "--bot", "mine=true", "--players", "easy,easy"], 2, "no seat for mine"),
        (["play", "--bots", 6], 1, "at most 6"),
        (["play", "--option", "cards"], 1, "KEY=VALUE"),
        (["play", "--option", "cards=9"], 1, "cards"),
        (["play", "--option", "jokers=on"], 1, "jokers"),
        (["play", "--preset", "poker"], 1, "1 one-card, 2 classic"),
        (["sim", "durak", "--preset", ""], 1, "2 transfer"),
        (["play", "--name", "x" * 21], 1, "at most 20"),
        (["play", "--name", " \x1b "], 1, "empty"),
        (["sim", "mighty", "--players", "easy,easy"], 1, "5"),
        (["replay"], 1, "not finished a game"),
        (["replay", "nowhere.json"], 1, "Cannot read nowhere.json"),
        (["join", "friday@"], 1, "address"),
        (["settings", "pace=warp"], 1, "instant"),
        (["settings", "colour"], 1, "KEY=VALUE"),
    ],
)
def test_a_bad_command_gets_one_line(run, argv, status, reason):
    assert reason in run(*argv, status=status).stderr


def test_an_option_overrides_a_preset(run):
    flags = ("--option", "Cards=2", "--preset", " BLUFF ", "--json")
    begun = run("play", *flags).lines[0]
    assert begun["options"] == {"cards": "2", "ranks": "same"}


def test_commands_and_values_are_taken_in_any_case(run):
    flags = ("--json", "--seed", 5, "--games", 3, "--jobs", 1)
    (clean,) = run("sim", "cheat", "--players", "easy,random", "--option", "cards=2", *flags).lines
    (typed,) = run(
        "SIM", "Cheat", "--players", "Easy, RANDOM", "--option", "Cards = 2", *flags
    ).lines
    assert typed | {"seconds": 0} == clean | {"seconds": 0}


def test_sim_counts_wins_in_the_order_of_its_players(run):
    flags = ("--players", "random,easy,random", "--games", 12, "--seed", 1, "--jobs", 1)
    (summary,) = run("sim", "cheat", "--json", *flags).lines
    assert summary["games"] == 12
    assert summary["wins"][1] > summary["wins"][0] + summary["wins"][2]
    low, high = summary["win_intervals"][1]
    assert f"{low:.1%} .. {high:.1%}" in run("sim", "cheat", *flags).text


def test_rules_lists_the_games_and_speaks_the_language_asked_for(run):
    assert set(NAMES) <= set(run("rules").text.split())
    assert "limit=1000" in run("rules", "cheat").text
    assert "Игроков" in run("rules", "durak", "--lang", "ru").text
    assert "Jugadores" in run("rules", "durak", LC_ALL="es_ES.UTF-8").text


def test_replay_gives_a_line_for_each_file_whatever_is_wrong_with_another(run, tmp_path):
    illegal = PUZZLE | {"moves": [*PUZZLE["moves"], [1, "play SA"]]}
    files = [
        saved(tmp_path, "illegal.json", illegal),
        saved(tmp_path, "newer.json", PUZZLE | {"format": 4}),
        saved(tmp_path, "good.json", PUZZLE),
    ]
    bad, newer, good = run("replay", "--json", *files, status=1).lines
    assert (bad["move"], "Bo does not hold" in bad["error"]) == (3, True)
    assert "newer version" in newer["error"]
    assert good | {"hands": [*map(sorted, good["hands"])]} == VERDICT | {
        "hands": [["H9", "S2"], ["CK", "D3"], ["H4", "SA"]]
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_replay_reads_a_record_as_an_editor_saves_it(run, tmp_path, encoding):
    typed = PUZZLE | {"game": " Cheat", "moves": [[0, "PLAY  9♥ "], [1, "Call"], [2, "p"]]}
    files = saved(tmp_path, "clean.json", PUZZLE), saved(tmp_path, "typed.json", typed, encoding)
    clean, edited = run("replay", "--json", *files).lines
    assert edited == clean


def test_finished_games_are_kept_for_replay_and_stats_unless_a_bot_played_them(party, run):
    def play(*flags):
        game = party.run("play", "--json", "--level", "easy", "--option", "limit=30", *flags)
        while (line := game.expect("prompt", "over"))["type"] == "prompt":
            game.type(line["moves"][0])
        assert game.result()
        return game

    play("--autoplay", "easy")
    games = [play("--seed", seed) for seed in (1, 2)]
    (counts,) = run("stats", "--json").lines
    assert counts["cheat"]["games"] == 2
    assert counts["cheat"]["wins"] == sum(0 in game.result()["winners"] for game in games)
    calls = [event for game in games for event in game.all("revealed") if 0 in event["callers"]]
    assert counts["cheat"]["calls"] == len(calls)
    assert "Cheat" in run("stats").text
    last = games[-1].result()
    assert run("replay", last["record"]).text.endswith(last["text"])


def test_the_name_and_preferences_are_remembered(run):
    run("play", "--name", "小明")
    run("settings", "PACE=Fast", "four-colour=yes")
    assert "小明 13" in run("play").text
    assert {"name=小明", "pace=fast", "four_colour=on"} <= set(run("settings").text.split())


def test_settings_are_read_as_people_edit_them(run, party):
    (home := party.folder / "home").mkdir()
    edited = {"name": " Ann\x1b ", "language": " ES_mx ", "pace": "Fast "}
    saved(home, "settings.json", edited, "utf-8-sig")
    assert {"name=Ann", "language=es", "pace=fast"} <= set(run("settings").text.split())


@pytest.mark.parametrize(
    "content", ['{"name": "Ann"', '{"format": 4}', '{"pace": 3}', '{"language": "elvish"}', ""]
)
def test_damaged_settings_are_named_and_left_alone(run, party, content):
    path = party.folder / "home" / "settings.json"
    path.parent.mkdir()
    path.write_text(content)
    refusal = run("play", "--name", "Bo", status=1).stderr
    assert f"{path} is damaged" in refusal
    assert "delete it to start afresh" in refusal
    assert "--seed" in run("play", "--help").text
    assert path.read_text() == content


def test_a_full_disk_keeps_the_settings_and_does_not_spoil_a_game(run, party):
    run("settings", "name=Ann")
    assert "Cannot write" in run("settings", "name=Bo", status=1, file_limit=10).stderr
    game = run("play", "--json", "--autoplay", "easy", "--option", "limit=2", file_limit=10)
    assert "Cannot write" in game.all("notice")[0]["text"]
    assert game.result()["record"] is None
    assert "name=Ann" in run("settings").text
    assert not list((party.folder / "home").rglob(".draft-*"))


def test_stats_names_each_damaged_result_and_counts_the_rest(party, run):
    results = shutil.copytree(ROOT / "tests/formats/1/results", party.folder / "home/results")
    totals = run("stats", "--json").lines
    (results / "empty.json").touch()
    (results / "folder.json").mkdir()
    stats = party.run("stats", "--json")
    assert (stats.wait(), stats.lines) == (0, totals)
    empty, folder = stats.stderr.splitlines()
    assert "empty.json is damaged" in empty
    assert "folder.json" in folder


@pytest.mark.parametrize("locked", ["", "results"])
def test_a_folder_that_cannot_be_read_is_named(party, run, locked):
    (folder := party.folder / "home" / locked).mkdir(mode=0, parents=True)
    unprivileged = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    refused = run("stats", status=1, prefix=[] if os.geteuid() else unprivileged)
    folder.chmod(0o700)
    assert f"Cannot read {folder}" in refused.stderr


@pytest.mark.parametrize(
    ("argv", "redirection", "reason"),
    [
        (["rules"], ">&-", "closed"),
        (["--help"], ">/dev/full", "No space"),
        (["rules"], ">/dev/full", "No space"),
        (["play", "--json"], ">/dev/full", "No space"),
        (["firebase", "setup"], "<&-", "no apiKey"),
    ],
)
def test_a_closed_or_full_stream_gets_one_line(run, argv, redirection, reason):
    if "/dev/full" in redirection and not os.access("/dev/full", os.W_OK):
        pytest.skip("this system has no /dev/full")
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh"]
    assert reason in run(*argv, status=1, prefix=shell, PYTHONUNBUFFERED="").stderr


def test_review_gives_a_script_each_move_and_a_person_the_mistakes(run, tmp_path):
    path = saved(tmp_path, "kings.json", KINGS)
    (line,) = run("review", path, "--json").lines
    reason = "You held 3 of the 4 kings, so 2 kings had to be a lie."
    assert line.pop("cost") > 0
    assert line == {
        "move": 1,
        "played": "pass",
        "suggested": "call",
        "reason": reason,
        "lie_chance": 1,
    }
    text = run("review", path, "--ascii").text
    for words in "Your hand: KC KD KH", "Better: call", reason, "The cards were: 9H 8H":
        assert words in text


def test_the_latest_game_is_reviewed_from_the_players_seat_though_a_bot_played_it(run):
    assert "not finished a game" in run("review", status=1).stderr
    over = run("play", "--autoplay", "easy", "--option", "limit=5", "--json").lines[-1]
    record = json.loads(Path(over["record"]).read_text())
    own = [[at, text] for at, (seat, text) in enumerate(record["moves"]) if seat == record["seat"]]
    assert [[line["move"], line["played"]] for line in run("review", "--json").lines] == own


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"moves": [*KINGS["moves"], [1, "play S7 as 7"]]}, "Move 3"),
        ({"moves": "none"}, "damaged"),
        ({"seat": None, "players": ["Badger", "Heron", "Lynx"]}, "--seat"),
    ],
)
def test_a_record_that_cannot_be_reviewed_gets_one_line(run, tmp_path, damage, words):
    refused = run("review", saved(tmp_path, "bad.json", KINGS | damage), "--json", status=1)
    assert words in refused.stderr
    assert not refused.lines
