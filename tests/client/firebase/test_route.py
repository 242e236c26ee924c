"""Writes and streams over HTTPS, through proxies, all of them on loopback."""

import asyncio
import base64
import os
import ssl
import threading
from contextlib import closing, suppress

import pytest

from client.core.address import Address
from client.core.ports import Reach
from client.desktop.network import DesktopNetwork
from client.errors import Failure
from client.firebase.database import Database
from client.firebase.stream import Stream
from tests.support.proxies import write_certificate


@pytest.fixture
def certificate(tmp_path):
    return write_certificate(tmp_path / "localhost.pem", "localhost")


class Way:
    """HTTPS in front of a database, and two proxies that lead only there."""

    def __init__(self, database, certificate):
        self.tunnels = []
        self._database = database
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate)
        self._ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve()])
        self._thread.start()
        self._ready.wait()

    def close(self):
        self._stop()
        self._thread.join()

    async def _serve(self):
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        loop.set_exception_handler(lambda loop, context: None)
        doors = (self._front, self._tls), (self._proxy, None), (self._proxy, self._tls)
        servers = [await asyncio.start_server(run, "127.0.0.1", ssl=tls) for run, tls in doors]
        ports = (server.sockets[0].getsockname()[1] for server in servers)
        self.port, self.proxy, self.secure_proxy = ports
        self._stop = lambda: loop.call_soon_threadsafe(stopping.set)
        self._ready.set()
        await stopping.wait()
        for server in servers:
            server.close()

    async def _front(self, reader, writer):
        await splice(reader, writer, self._database)

    async def _proxy(self, reader, writer):
        self.tunnels.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await splice(reader, writer, self.port)


async def splice(reader, writer, port):
    async def pump(source, sink):
        with closing(sink), suppress(OSError):
            while data := await source.read(65536):
                sink.write(data)

    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))


@pytest.fixture
def way(server, certificate, stack):
    return stack.enter_context(closing(Way(server.port, certificate)))


@pytest.fixture
def database_with(way, server, certificate, dead_port, stack, monkeypatch):
    def start(variables, host="localhost", key="the-key"):
        for name in [name for name in os.environ if name.upper().endswith(("_PROXY", "_BUNDLE"))]:
            monkeypatch.delenv(name)
        monkeypatch.delenv("FIREBASE_DATABASE_EMULATOR_HOST")
        monkeypatch.setenv("FIREBASE_AUTH_EMULATOR_HOST", f"127.0.0.1:{server.port}")
        (netrc := certificate.with_name("netrc")).write_text("default login ann password x")
        places = vars(way) | {"dead": dead_port, "certificate": certificate, "netrc": netrc}
        usual = {"NO_PROXY": "127.0.0.1", "REQUESTS_CA_BUNDLE": "{certificate}"}
        for name, value in (usual | variables).items():
            monkeypatch.setenv(name, value.format(**places))
        address = Address(f"https://{host}:{way.port}", key)
        return stack.enter_context(closing(Database(address)))

    return start


def write_and_follow(database, inbox):
    database.put(("open",), 1)
    with closing(Stream(database, ("open",), inbox.put, bool, inbox.put)):
        assert inbox.next() == [((), 1)]


PROXY = {"HTTPS_PROXY": "http://127.0.0.1:{proxy}"}


@pytest.mark.parametrize(
    ("variables", "tunnels"),
    [
        ({}, 0),
        ({"REQUESTS_CA_BUNDLE": "", "CURL_CA_BUNDLE": "{certificate}"}, 0),
        ({"SSL_CERT_FILE": "/nowhere"}, 0),
        ({"NETRC": "{netrc}"}, 0),
        (PROXY, 2),
        (PROXY | {"ALL_PROXY": "socks://127.0.0.1:{dead}"}, 2),
        (PROXY | {"HTTP_PROXY": "socks5://127.0.0.1:{dead}"}, 2),
        (PROXY | {"NO_PROXY": "127.0.0.0/8, fe80::/10, [::1]"}, 2),
        (PROXY | {"NO_PROXY": "127.0.0.1,.localhost"}, 0),
        ({"ALL_PROXY": "localhost:{proxy}"}, 2),
        ({"HTTPS_PROXY": "https://localhost:{secure_proxy}"}, 2),
    ],
    ids=str,
)
def test_the_stream_goes_the_way_that_writes_go(database_with, way, inbox, variables, tunnels):
    write_and_follow(database_with(variables), inbox)
    assert len(way.tunnels) == tunnels


def test_a_server_of_ones_own_is_reached_the_same_way(database_with, way, inbox):
    write_and_follow(database := database_with(PROXY, key=""), inbox)
    DesktopNetwork(inbox.put).reach(database.address).then(inbox.put)
    inbox.next()()
    assert (inbox.next(), len(way.tunnels)) == (Reach(database.address), 3)


def test_a_database_that_does_not_say_where_it_is_gets_private_rooms(dead_port, inbox):
    DesktopNetwork(inbox.put).reach(Address(f"http://127.0.0.1:{dead_port}")).then(inbox.put)
    inbox.next()()
    assert inbox.next().worldwide


def test_both_give_the_proxy_its_password(database_with, way, inbox):
    write_and_follow(database_with({"HTTPS_PROXY": "http://ann:p%40ss@127.0.0.1:{proxy}"}), inbox)
    assert [base64.b64encode(b"ann:p@ss") in request for request in way.tunnels] == [True, True]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"REQUESTS_CA_BUNDLE": ""}, "certificate of localhost.* is not trusted"),
        (PROXY | {"REQUESTS_CA_BUNDLE": ""}, "is not trusted"),
        ({"REQUESTS_CA_BUNDLE": "{netrc}"}, "is not trusted"),
        ({"REQUESTS_CA_BUNDLE": "/nowhere"}, "no certificates at /nowhere"),
        ({"ALL_PROXY": "socks5://127.0.0.1:{dead}"}, "Set HTTPS_PROXY"),
        ({"HTTPS_PROXY": "http://ann:secret@127.0.0.1:x"}, "Set HTTPS_PROXY"),
        ({"HTTPS_PROXY": "http://ann:secret@127.0.0.1:{dead}"}, "through the proxy"),
    ],
    ids=str,
)
def test_what_stands_in_the_way_is_named(database_with, variables, cause):
    with pytest.raises(Failure, match=cause) as caught:
        database_with(variables).put(("open",), 1)
    assert "secret" not in str(caught.value)


def test_a_certificate_for_another_host_is_not_trusted(database_with):
    with pytest.raises(Failure, match="is not trusted"):
        database_with({}, host="127.0.0.1").put(("open",), 1)
