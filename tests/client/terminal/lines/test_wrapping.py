"""`--plain` at a terminal breaks its lines between words."""

import re

from tests.support.terminal import Terminal

PLAY = ("play", "--plain", "--seed", 1, "--name", "Ann", "--pace", "instant")
STYLE = re.compile(r"\x1b\[[\d;]*m")


def lines_of(terminal):
    """As the program wrote them, whatever the terminal then made of a long one."""
    return STYLE.sub("", terminal.output).splitlines()


def test_no_word_is_split_in_a_narrow_window():
    with Terminal(*PLAY, size=(33, 60)) as narrow, Terminal(*PLAY, size=(200, 60)) as wide:
        for terminal in (narrow, wide):
            terminal.wait_for("\n>")
        assert narrow.text.split() == wide.text.split()


def test_a_path_stays_whole(tmp_path):
    home = tmp_path / "a home with spaces"
    game = (*PLAY, "--autoplay", "easy", "--option", "limit=1")
    with Terminal(*game, size=(33, 60), env={"CHEAT_HOME": str(home)}) as terminal:
        assert terminal.wait_for_exit() == 0
        assert str(next(home.glob("records/*"))) in lines_of(terminal)


def test_the_command_to_join_stays_whole():
    host = ("host", "friday", "--plain", "--name", "Ann", "--bind", "127.0.0.1", "--port", 0)
    with Terminal(*host, size=(33, 60)) as terminal:
        terminal.wait_for("Players:")
        command = re.compile(r" *python3 cheat.py join friday@127.0.0.1:\d+\S*")
        assert any(map(command.fullmatch, lines_of(terminal)))
