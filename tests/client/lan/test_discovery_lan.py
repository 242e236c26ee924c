"""Rooms on other machines. Multicast is turned on only inside network namespaces."""

import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.support.database import wait_until
from tests.support.namespaces import network  # noqa: F401

# ruff: noqa: F811

ROOT = Path(__file__).parents[3]

PLAYER = """
import sys, msgspec
from client.lan.discovery import *
from client.lan.interfaces import lan_addresses

def say(value):
    print(msgspec.json.encode(value).decode(), flush=True)

def host(name, key, bind="0.0.0.0", private=False):
    return announce(name, key, 8765, bind, "cheat", "小明", private=private)

for line in sys.stdin:
    exec(line)
"""


class Player:
    """A process on one of the machines, which runs the lines that it is given."""

    def __init__(self, machine, temporary):
        temporary.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [*machine.prefix, sys.executable, "-c", PLAYER],
            cwd=ROOT,
            env=os.environ | {"CHEAT_DISCOVERY": "", "TMPDIR": str(temporary)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)

    def do(self, line):
        print(line, file=self.process.stdin, flush=True)

    def hear(self):
        return json.loads(self._lines.get(timeout=30))

    def ask(self, expression):
        self.do(f"say({expression})")
        return self.hear()

    def wait_for(self, rooms):
        while (heard := self.hear()) != rooms:
            assert len(heard) <= 1


@pytest.fixture
def player(tmp_path):
    players = []

    def start(machine):
        players.append(Player(machine, tmp_path / machine.namespace))
        return players[-1]

    yield start
    for each in players:
        each.process.kill()
        each.process.wait()


def friday(address, game="cheat"):
    return {"name": "Friday", "url": f"http://{address}:8765", "game": game, "host": "小明"}


def add_docker(machine):
    machine.ip(
        "link add docker0 type bridge",
        "address add 172.17.0.1/16 dev docker0",
        "link set docker0 up",
    )


def test_a_room_is_found_from_another_machine_at_an_address_that_it_can_reach(network, player):
    here, there = network(2).machines
    add_docker(here)
    add_docker(there)
    ann, bo = player(here), player(there)
    ann.do("rooms = host('Friday', 'f1'), host('Other', 'f2')")
    assert bo.ask("find('f1', timeout=20)") == [friday(here.address)]


def test_the_menu_follows_a_room_and_lists_it_once(network, player):
    here, there = network(2).machines
    ann, beside_ann, bo = player(here), player(here), player(there)
    ann.do("hidden = host('Secret', 'f2', private=True), host('Solo', 'f3', '127.0.0.1')")
    bo.do("browser = Browser(say)")
    assert bo.hear() == []
    ann.do("room = host('Friday', 'f1')")
    assert bo.hear() == [friday(here.address)]
    ann.do("hidden[1].close(); say('closed')")
    ann.hear()
    beside_ann.do("browser = Browser(say)")
    assert beside_ann.hear() == [friday("127.0.0.1")]
    ann.do("room.update('war')")
    assert bo.hear() == [friday(here.address, "war")]
    assert beside_ann.hear() == [friday("127.0.0.1", "war")]
    ann.do("room.close()")
    assert bo.hear() == []
    beside_ann.wait_for([])


def test_nothing_is_found_where_multicast_is_blocked(network, player):
    lan = network(2)
    lan.block_multicast()
    ann, bo = map(player, lan.machines)
    assert ann.ask("(room := host('Friday', 'f1')) and find('f1')") == [friday("127.0.0.1")]
    assert bo.ask("find('f1', timeout=2)") == []


def test_the_invite_address_and_a_machine_with_no_network(network, player):
    [machine] = network(1).machines
    ann = player(machine)
    add_docker(machine)
    wait_until(lambda: ann.ask("lan_addresses('0.0.0.0')[0]") == machine.address)
    machine.ip(
        "link add wlan0 type veth peer name router",
        "link set router up",
        "address add 192.168.5.2/24 dev wlan0",
        "link set wlan0 up",
        "route add default via 192.168.5.1",
    )
    wait_until(lambda: ann.ask("lan_addresses('0.0.0.0')[0]") == "192.168.5.2")
    machine.ip("link delete wlan0", "link delete eth0", "link delete docker0", "link set lo down")
    assert ann.ask("lan_addresses('0.0.0.0')[0]") == "127.0.0.1"
    ann.do("room = host('Friday', 'f1')")
    assert ann.ask("find('f2', timeout=0.3)") == []
    assert ann.ask("find('f1')") == [friday("127.0.0.1")]


TUNNEL = """
import fcntl, os, struct
def connect_vpn(kind):
    TUNSETIFF, request = 0x400454CA, struct.pack("16sH22x", b"eth9", {"tun": 1, "tap": 2}[kind])
    fcntl.ioctl(os.open("/dev/net/tun", os.O_RDWR), TUNSETIFF, request)
"""


@pytest.mark.parametrize("kind", ["tun", "tap"])
def test_an_invite_passes_over_a_vpn_and_a_vm_network_whatever_they_are_called(
    network, player, kind
):
    if not os.access("/dev/net/tun", os.W_OK):
        pytest.skip("cannot make tunnels")
    [machine] = network(1).machines
    ann = player(machine)
    ann.do(f"exec({TUNNEL!r})")
    ann.ask(f"connect_vpn({kind!r})")
    machine.ip(
        "address flush dev eth0",
        "address add 192.168.122.1/24 dev eth0",
        "address add 10.5.0.2/16 dev eth9",
        "link set eth9 up",
        "route add default dev eth9",
        "link add tun0 type veth peer name unplugged",
        "address add 192.168.1.5/24 dev tun0",
        "link set tun0 up",
    )
    lan, vms, vpn = "192.168.1.5", "192.168.122.1", "10.5.0.2"
    wait_until(lambda: ann.ask("lan_addresses('0.0.0.0')") == [vms, vpn, lan])
    machine.ip("link set unplugged up")
    wait_until(lambda: ann.ask("lan_addresses('0.0.0.0')") == [lan, vms, vpn])


def test_the_host_picks_another_address_and_keeps_it_after_a_crash(network, party):
    here, there = network(2).machines
    here.ip("address add 192.168.5.2/24 dev eth0")
    invite = f"friday@{here.address}:8765"

    def host():
        return party.run("host", "friday", "--plain", "--name", "Ann", prefix=here.prefix)

    ann = host()
    ann.says("join friday@192.168.5.2:8765")
    ann.says(here.address)
    ann.type("address 10.9.9.9")
    ann.says(f"addresses are: 192.168.5.2, {here.address}")
    ann.type(f"address {here.address}")
    ann.says(f"join {invite}")
    party.join("Bo", room=invite, prefix=there.prefix).expect("room", invite=invite)
    ann.kill()
    assert host().says("cheat.py join")["text"].endswith(invite)
