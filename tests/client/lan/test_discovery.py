"""Rooms on one machine, with multicast off."""

import queue
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from zeroconf import ServiceInfo

from client.errors import Failure
from client.lan import multicast
from client.lan.discovery import Browser, NameInUse, Nearby, announce, find
from client.lan.interfaces import lan_addresses

ROOT = Path(__file__).parents[3]
FRIDAY = Nearby("Friday", "http://127.0.0.1:8765", "cheat", "Ann")


def friday(bind="127.0.0.1", private=False):
    return closing(announce("Friday", "f1", 8765, bind, "cheat", "Ann", private=private))


def python(code):
    command = [sys.executable, "-c", f"from client.lan.discovery import *\n{code}"]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def board():
    [folder] = Path(tempfile.gettempdir()).iterdir()
    return folder


@pytest.mark.parametrize("bind", ["127.0.0.1", "0.0.0.0"])
def test_a_room_is_found_by_its_key_while_it_is_open(bind):
    with friday(bind) as announcement:
        assert find("f1") == [FRIDAY]
        assert find("f2") == []
        announcement.update("war")
        assert [room.game for room in find("f1")] == ["war"]
    assert find("f1") == []


def test_a_private_room_leaves_no_trace():
    with friday(private=True) as announcement:
        announcement.update("war")
        assert find("f1") == []
        assert list(Path(tempfile.gettempdir()).iterdir()) == []


def test_a_name_is_taken_until_its_owner_dies():
    with python(
        "room = announce('Friday', 'f1', 8765, '127.0.0.1', 'cheat', 'Ann', private=False)\n"
        "print(flush=True); input()"
    ) as owner:
        owner.stdout.readline()
        with pytest.raises(NameInUse, match="Friday"):
            friday()
        assert find("f1") == [FRIDAY]
        owner.kill()
    assert find("f1") == []
    with friday():
        assert find("f1") == [FRIDAY]


def test_closing_twice_spares_the_next_room_of_that_name():
    with friday() as first:
        first.close()
        with friday():
            first.close()
            assert find("f1") == [FRIDAY]


def test_one_of_many_hosts_gets_a_name_while_others_look():
    def host(_):
        find("f1")
        try:
            return friday().thing
        except NameInUse:
            return None

    with ThreadPoolExecutor(8) as pool:
        [winner] = filter(None, list(pool.map(host, range(32))))
    winner.close()


def test_the_board_is_for_its_user_alone():
    with friday():
        assert board().stat().st_mode & 0o777 == 0o700
        board().chmod(0o777)
        assert find("f1") == []
        with pytest.raises(Failure, match="other users"):
            friday()


def test_a_damaged_file_hides_no_other_room():
    with friday(), closing(announce("B", "b2", 1, "127.0.0.1", "war", "Bo", private=False)):
        (board() / "b2.json").write_bytes(b'{"id": "\xff')
        assert (find("f1"), find("b2")) == ([FRIDAY], [])


def test_a_key_cannot_be_a_path():
    with pytest.raises(ValueError, match="key"):
        announce("x", "../x", 1, "127.0.0.1", "cheat", "Ann", private=False)


def test_the_browser_follows_rooms_as_they_come_and_go():
    lists = queue.SimpleQueue()
    with closing(Browser(lists.put)):
        assert lists.get(timeout=20) == []
        with friday():
            assert lists.get(timeout=20) == [FRIDAY]
        assert lists.get(timeout=20) == []


def test_zeroconf_is_not_even_loaded_when_discovery_is_off(monkeypatch):
    monkeypatch.setenv("CHEAT_DISCOVERY", " OFF")
    # With zeroconf made unloadable, a wrong reading of the variable fails and sends nothing.
    with python("import sys; sys.modules['zeroconf'] = None; print(find('f1'))") as process:
        assert process.stdout.read() == b"[]\n"


def test_an_invite_names_the_address_that_was_asked_for():
    assert lan_addresses("127.0.0.1") == ["127.0.0.1"]


def heard(address="10.77.0.9", **fields):
    properties = {"format": "1", "key": "f1", "name": "Friday"} | fields
    name = f"x.{multicast.SERVICE}"
    service = ServiceInfo(
        multicast.SERVICE, name, 8765, properties=properties, parsed_addresses=[address]
    )
    return multicast.advert_of(service)


def test_text_from_the_network_is_short_and_printable(monkeypatch):
    monkeypatch.setattr("client.lan.interfaces.interfaces", list)
    room = heard(name="\x1b[2J小明\r\n\u202ex", host=b"\xff" + b"A" * 200).room
    assert room == Nearby("[2J小明 x", "http://10.77.0.9:8765", "", "\ufffd" + "A" * 59)


@pytest.mark.parametrize("odd", [{"format": "2"}, {"name": "\x07"}, {"address": "127.0.0.1"}])
def test_an_unusable_notice_is_passed_over(odd, monkeypatch):
    monkeypatch.setattr("client.lan.interfaces.interfaces", list)
    assert heard(**odd) is None
