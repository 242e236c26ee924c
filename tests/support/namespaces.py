"""Several machines on one: network namespaces on a bridge that has a namespace of its own.

Nothing sent in them, multicast included, can reach the real network.

    from tests.support.namespaces import network  # noqa: F401

    def test_two_machines(network):
        ann, bo = network(2).machines
        subprocess.run([*bo.prefix, "curl", ann.address])
"""

import ctypes
import secrets
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Machine:
    namespace: str
    address: str

    @property
    def prefix(self):
        """Put this before a command to run it here. The command keeps the process id."""
        return ["ip", "netns", "exec", self.namespace]

    def ip(self, *commands):
        _ip(self.namespace, *commands)

    @contextmanager
    def entered(self):
        """The sockets that this thread opens meanwhile, and the programs it starts, are here."""
        with Path("/proc/thread-self/ns/net").open() as outside:
            with Path("/run/netns", self.namespace).open() as inside:
                _enter(inside)
            try:
                yield
            finally:
                _enter(outside)


class Network:
    """Each machine has loopback and `eth0`, and no default route."""

    def __init__(self, size):
        self._hub = f"cheat-{secrets.token_hex(4)}"
        self._made = []
        self.machines = [Machine(f"{self._hub}-{n}", f"10.77.0.{n + 1}") for n in range(size)]

    def __enter__(self):
        try:
            self._build()
        except (OSError, subprocess.CalledProcessError) as error:
            self.__exit__()
            reason = getattr(error, "stderr", error)
            pytest.skip(f"cannot make network namespaces (needs root and iproute2): {reason}")
        return self

    def __exit__(self, *error):
        while self._made:
            subprocess.run(["ip", "netns", "delete", self._made.pop()], check=True)

    def block_multicast(self):
        """As guest Wi-Fi does: it can be sent, and never arrives."""
        ports = range(len(self.machines))
        _ip(self._hub, *(f"link set port{n} type bridge_slave mcast_flood off" for n in ports))

    def _build(self):
        for name in (self._hub, *(machine.namespace for machine in self.machines)):
            subprocess.run(["ip", "netns", "add", name], check=True, capture_output=True, text=True)
            self._made.append(name)
        _ip(self._hub, "link add switch type bridge mcast_snooping 0", "link set switch up")
        for n, machine in enumerate(self.machines):
            _ip(
                self._hub,
                f"link add port{n} type veth peer name eth0 netns {machine.namespace}",
                f"link set port{n} master switch up",
            )
            machine.ip(
                "link set lo up", f"address add {machine.address}/24 dev eth0", "link set eth0 up"
            )


@pytest.fixture
def network():
    """Call it with a number of machines. The test is skipped where they cannot be made."""
    with ExitStack() as networks:
        yield lambda size: networks.enter_context(Network(size))


def _enter(namespace):
    """`os.setns` needs Python 3.12."""
    assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0


def _ip(namespace, *commands):
    subprocess.run(
        ["ip", "-netns", namespace, "-batch", "-"],
        input="\n".join(commands) + "\n",
        check=True,
        capture_output=True,
        text=True,
    )
