"""The real program on a pseudo-terminal."""

import re
import signal

import pytest

from client.terminal.screen.guard import BURST
from tests.support.terminal import CTRL_C, ENTER, ESCAPE, TAB, Terminal

FACE = re.compile("▐[♠♥♦♣]")


def answer(terminal, question, key):
    terminal.wait_for(question)
    terminal.linger(BURST)
    terminal.send(key)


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

    with Terminal("join", "friday", "--name", "Bo", "--pace", "instant", *where) as first:
        answer(first, "claims a two. Call or pass?", "p")
        for text in ("claims a three. Call or pass?", "Ann's bot", "Ann runs every other seat"):
            first.wait_for(text)
        fingerprint = re.search(r"(\w{4}-){3}\w{4}", first.text)[0]
        first.child.kill(signal.SIGKILL)
        first.wait_for_exit()

    with (
        Terminal("--pace", "instant") as bo,
        Terminal("watch", "friday", "--pace", "instant", *where) as onlooker,
    ):
        answer(bo, "Resume a game", ENTER)
        bo.wait_for("claims a three. Call or pass?")
        onlooker.wait_for("Waiting for Bo")
        for terminal in (bo, onlooker):
            terminal.wait_for(fingerprint)
        bo.wait_until(lambda: FACE.search(bo.text))
        assert not FACE.search(onlooker.text)
        bo.send(f"{TAB}back again{ENTER}")
        onlooker.wait_for("Bo: back again")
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
        answer(bo, "A card room", ESCAPE)
        assert bo.wait_for_exit() == 0
        assert_restored(bo)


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
    with Terminal("play", "--bots", 9) as terminal:
        assert terminal.wait_for_exit() == 1
        assert_restored(terminal)
        assert "Too many players" in terminal.output.rpartition("\x1b[?1049l")[2]


def test_the_program_ends_when_its_terminal_is_closed():
    with Terminal("play") as terminal:
        terminal.wait_for("Your turn")
        assert terminal.hang_up() is not None
