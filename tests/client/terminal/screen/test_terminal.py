"""The real program on a pseudo-terminal."""

import re
import signal
import sys

import pytest

from client.files import settings
from client.model.lobby import SETTLE
from client.terminal.screen.guard import BURST
from tests.support.terminal import (
    CTRL_C,
    CTRL_Z,
    DOWN,
    ENTER,
    ENTRY,
    ESCAPE,
    LEFT,
    RIGHT,
    TAB,
    UP,
    Terminal,
)

FACE = re.compile("▐[♠♥♦♣]")


def answer(terminal, question, key):
    terminal.wait_for(question)
    terminal.linger(max(BURST, SETTLE))
    terminal.send(key)


def patched(folder, arguments):
    """The program, with `unittest.mock.patch(arguments)` in force."""
    script = folder / "patched.py"
    script.write_text(
        f"import sys, unittest.mock; sys.path.insert(0, {str(ENTRY.parent)!r})\n"
        f"unittest.mock.patch({arguments}).start()\n"
        "from client.cli import main; sys.exit(main())"
    )
    return sys.executable, script


def assert_restored(terminal):
    assert terminal.cooked
    switches = re.findall(r"\x1b\[\?(1049|25|1000|1003|2004)([hl])", terminal.output)
    assert dict(switches) == {"1049": "l", "25": "h", "1000": "l", "1003": "l", "2004": "l"}
    assert "Traceback" not in terminal.output


def test_a_whole_game_in_a_room_with_a_crash_and_an_onlooker(party):
    server = party.serve()
    where = ("--database", server.url)
    flags = ("--option", "limit=6", "--bots", 1, "--start-at", 3, *where)
    host = party.host("Ann", *flags, auto=True)
    host.expect("room", where=lambda line: len(line["players"]) == 2)

    settings.remember(call_bar="ask")
    wide = (120, 24)  # The table words are then in the top line.
    with Terminal("join", "friday", "--name=Bo", "--pace=instant", *where, size=wide) as first:
        answer(first, "claims a two. Call or pass?", "p")
        for text in ("claims a three. Call or pass?", "Ann's bot", "Ann runs every other seat"):
            first.wait_for(text)
        words = re.search(r"friday · (\w+( \w+){5})", first.text)[1]
        first.child.kill(signal.SIGKILL)
        first.wait_for_exit()

    with (
        Terminal("--pace", "instant", size=wide) as bo,
        Terminal("watch", "friday", "--pace", "instant", *where, size=wide) as onlooker,
    ):
        answer(bo, "friday - Here now: Ann", ENTER)
        bo.wait_for("claims a three. Call or pass?")
        onlooker.wait_for("Waiting for Bo")
        for terminal in (bo, onlooker):
            terminal.wait_for(words)
        bo.wait_until(lambda: FACE.search(bo.text))
        assert not FACE.search(onlooker.text)
        bo.send(f"{TAB}back again{ENTER}")
        onlooker.wait_for("Bo: back again")
        bo.send(TAB)
        answer(bo, "claims a three. Call or pass?", "c")
        answer(bo, "claiming a four", ENTER)
        answer(bo, "claims a five. Call or pass?", "p")
        answer(bo, "claims a six. Call or pass?", "p")
        answer(bo, "claiming a seven", ENTER)
        for terminal in (bo, onlooker):
            terminal.wait_for("The turn limit is reached")
        assert host.result()["reason"] == "limit"
        bo.send(ESCAPE)
        answer(bo, "Leave this room?", ENTER)
        answer(bo, "Your rooms", ESCAPE)
        assert bo.wait_for_exit() == 0
        assert_restored(bo)


def test_people_come_and_go(party, tmp_path):
    where = ("friday", "--database", party.serve().url)
    with Terminal("host", *where, "--name", "Ann", "--bots", 1) as ann:
        answer(ann, "Start the game", ENTER)
        ann.wait_for("The cards are dealt.")
        with Terminal("join", *where, "--name", "ann", env={"CHEAT_HOME": str(tmp_path)}) as bo:
            answer(bo, "The name ann is already at this table.", f"Bo{ENTER}")
            answer(bo, "Deal me in next", ENTER)
            answer(ann, "Waiting for a seat: Bo.", ESCAPE)
            answer(ann, "End the deal", f"{RIGHT}{ENTER}")
            answer(bo, "❯ I am ready", ENTER)
            ann.wait_until(lambda: re.search("Bo +ready", ann.text))
            ann.send(CTRL_C)
            assert ann.wait_for_exit() == 130
            answer(bo, "❯ Take over as host", ENTER)
            bo.wait_for("❯ Start the game")
            bo.wait_until(lambda: re.search("Ann +away", bo.text))


@pytest.mark.parametrize("way_out", [CTRL_C, signal.SIGTERM], ids=["ctrl-c", "sigterm"])
def test_the_terminal_is_restored_after_an_interruption(way_out):
    with Terminal("play", env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Your turn")
        assert not terminal.cooked
        assert not re.search(r"[\[;][34]8;[25];", terminal.output)
        terminal.resize(120, 40)
        terminal.wait_for("normal bot")
        if way_out == CTRL_C:
            terminal.send(way_out)
        else:
            terminal.child.kill(way_out)
        assert terminal.wait_for_exit() == 130
        assert_restored(terminal)


def test_a_refusal_is_printed_once_the_terminal_is_restored():
    with Terminal("join", "nowhere", "--name", "Ann") as terminal:
        assert terminal.wait_for_exit() == 1
        assert_restored(terminal)
        assert "nowhere" in terminal.output.rpartition("\x1b[?1049l")[2]


def test_the_program_ends_when_its_terminal_is_closed(tmp_path):
    # With so short a queue, output that nobody takes would always hold the program up.
    program = patched(tmp_path, "'textual.drivers._writer_thread.MAX_QUEUED_WRITES', 1")
    with Terminal("play", program=program) as terminal:
        terminal.wait_for("Your turn")
        assert terminal.hang_up() is not None


PLAY = ("play", "--seed", 1, "--name", "Ann", "--pace", "instant")


@pytest.mark.parametrize("stray", [b"\xf1", b"\xff\xfe", b"\xe2\x99"])
def test_bytes_that_are_not_utf_8_are_ignored(stray):
    with Terminal(*PLAY) as terminal:
        answer(terminal, "Your turn", stray + b"\r")
        terminal.wait_for("Call or pass?")
    with Terminal(*PLAY, "--plain") as terminal:
        answer(terminal, "Your turn", b"he" + stray + b"lp\r")
        terminal.wait_for("Read the rules")


@pytest.mark.parametrize(
    "victim",
    [
        "textual._xterm_parser.XTermParser.feed",
        "client.terminal.screen.picker.Picker.press",
        "client.core.game.CheatGame.act",
    ],
    ids=["keyboard thread", "screen", "session"],
)
def test_a_crash_restores_the_terminal_and_never_exits_0(victim, tmp_path):
    program = patched(tmp_path, f"{victim!r}, side_effect=ZeroDivisionError")
    with Terminal(*PLAY, program=program) as terminal:
        answer(terminal, "Your turn", ENTER)
        assert terminal.wait_for_exit() == 1
        assert terminal.cooked
        assert "ZeroDivisionError" in terminal.output


def test_the_kitty_protocol_stays_off_so_any_layout_and_input_method_works():
    with Terminal() as terminal:
        answer(terminal, "Play against bots", UP)
        answer(terminal, "What shall the others call you?", "小明 Аня")
        terminal.wait_for("Аня")
        assert re.findall(r"\x1b\[>(\d+)u", terminal.output) == ["0"]
        terminal.send("\x1b[1089;5u")  # Ctrl-C in Russian, from a terminal that keeps it on.
        assert terminal.wait_for_exit() == 130


def test_keys_that_arrive_together_keep_their_order():
    with Terminal() as terminal:
        answer(terminal, "Play against bots", f"{UP}Anx\x7fn{LEFT}{LEFT}-{DOWN}{ENTER}")
        terminal.wait_for("Your turn")
        assert "A-nn" in terminal.text


def test_a_stale_size_in_the_environment_is_ignored():
    stale = {"COLUMNS": "30", "LINES": "10"}
    with Terminal(*PLAY, env=stale) as terminal:
        terminal.wait_for("Your turn")
        terminal.resize(45, 24)
        terminal.wait_for("45x24")
    with Terminal(*PLAY, "--plain", env=stale) as terminal:
        terminal.wait_for("Type help at any time, or rules to read how to play.")


def test_ctrl_z_suspends_the_whole_job_and_fg_draws_the_table_again():
    with Terminal(program=("bash", "--norc", "-i"), env={"PS1": "shell> "}) as terminal:
        # The inner shell stands for `make run`, which has to stop too.
        answer(terminal, "shell>", f"sh -c '{sys.executable} {ENTRY} play; true'{ENTER}")
        answer(terminal, "Your turn", CTRL_Z)
        terminal.wait_for("Stopped")
        assert terminal.output.rfind("\x1b[?1049l") > terminal.output.rfind("\x1b[?1049h")
        terminal.screen.reset()
        terminal.send("fg" + ENTER)
        answer(terminal, "Your turn", "?")
        terminal.wait_for("What you can do now")
        terminal.send(CTRL_C)
        terminal.wait_for("shell>")


def test_ctrl_z_does_not_freeze_a_game_that_no_shell_could_resume():
    with Terminal(*PLAY) as terminal:
        answer(terminal, "Your turn", CTRL_Z)
        terminal.wait_until(lambda: terminal.output.count("\x1b[?1049h") == 2)
        answer(terminal, "Your turn", "?")
        terminal.wait_for("What you can do now")


def test_a_game_that_was_stopped_from_outside_still_ends_cleanly():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.child.kill(signal.SIGSTOP)
        terminal.child.kill(signal.SIGCONT)
        answer(terminal, "Your turn", CTRL_C)
        assert terminal.wait_for_exit() == 130
        assert_restored(terminal)
