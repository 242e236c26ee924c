import re
import shlex

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from client.core.address import Address
from client.core.room.invite import Invite, read_invite, room_name
from client.errors import Failure

LAN = Address("http://192.168.1.5:8765")
FIREBASE = Address("https://cards.europe-west1.firebasedatabase.app", "AIzaKey_1-x")
SECRET = "0123456789abcdef01234567"

pieces = st.sampled_from(
    ["friday", "@", "+", SECRET, "%", "%40", "://", "/", ":", "[", "]", "1.2.3.4"]
)


@pytest.mark.parametrize(
    "pasted",
    [
        "friday@192.168.1.5:8765",
        "\ufeff friday@192.168.1.5:8765\r\n",
        "python3 cheat.py join friday@192.168.1.5:8765",
        "“friday@192.168.1.5:8765”",
        "friday@192.168.1.5:8765.",
        "friday@HTTP://192.168.1.5:8765/",
        "(friday@192.168.1.5:8765)",
        "cheat-cards join friday@192.168.1.5:8765 --name Bo",
        "[21:04] Ann: @bo come to friday@192.168.1.5:8765, we're starting!",
        "ann@example.com wrote:\n> friday@192.168.1.5:8765\n> see you",
        "[friday@192.168.1.5:8765](mailto:friday@192.168.1.5)",
        "**`friday@192.168.1.5:8765`**",
        "_friday@192.168.1.5:8765_",
        "👉friday@192.168.1.5:8765👈",
        "Заходи: «friday@192.168.1.5:8765»?",
        "房间：friday@192.168.1.5:8765快来",
    ],
)
def test_an_invite_is_read_as_it_is_pasted(pasted):
    assert read_invite(pasted) == Invite("friday", "", LAN)


@pytest.mark.parametrize(
    "mistyped", ["friday@", "friday@192.168.1.5:87x5", "friday@192.168.1.5:99999", "@192.168.1.5"]
)
def test_a_mistyped_invite_is_not_taken_for_another(mistyped):
    with pytest.raises(Failure, match=r"address|invite"):
        read_invite(mistyped)


def test_a_door_ignores_letter_case_and_needs_the_secret():
    assert read_invite(" FRIDAY").door == Invite("friday").door != Invite("friday", SECRET).door


def test_a_long_invite_is_refused_at_once():
    with pytest.raises(Failure, match="at most 600"):
        read_invite("x@" * 1_000_000)


@given(st.text(max_size=20), st.sampled_from(["", SECRET]), st.sampled_from([LAN, FIREBASE]))
def test_any_room_has_an_invite_of_one_word_that_reads_back(name, secret, address):
    try:
        invite = Invite(room_name(name), secret, address)
    except Failure:
        assume(False)
    assert read_invite(str(invite)) == read_invite(f"Join me ({invite}).") == invite
    assert shlex.split(str(invite)) == [str(invite)]


@given(st.lists(pieces | st.text(max_size=6), max_size=8).map("".join))
def test_any_text_is_an_invite_or_is_refused(text):
    try:
        invite = read_invite(text)
    except Failure as failure:
        assert str(failure).isprintable()
    else:
        assert re.fullmatch("d[0-9a-f]{32}", invite.door)
        assert invite.room.replace("\u200c", "").replace("\u200d", "").isprintable()
