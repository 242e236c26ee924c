"""A database on the internet: its folder, forwarded addresses, and what a stranger can take."""

import gzip
import sys
from contextlib import ExitStack

import pytest

from client.access import rules_document
from client.lan.database import Limits
from client.lan.database.answers import SIGN_UP
from client.lan.database.pages import PageFile
from tests.support.database import Client, first_game, room_opening, running_database

URL = "https://cards.example/Games/cheat"
HOST_KEY = "a" * 32
LARGE = "." * 100_000


class FakePages:
    policy = "base-uri 'none'"
    large = PageFile(gzip.compress(bytes(16_000_000), 0), "large")

    def file(self, name):
        index = PageFile(gzip.compress(b"<head></head>"), "index")
        return {"index.html": index, "large": self.large}.get(name)


@pytest.fixture
def hold():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def public(hold):
    """Start a database with one room. Gives its host, who like all here comes through the proxy."""

    def start(url=URL, **limits):
        rules = rules_document([HOST_KEY], embedded=True)
        options = {"rules": rules, "public_url": url, "pages": FakePages()}
        host = Client(hold(running_database(limits=Limits(**limits), **options)).port).sign_up()
        host.put(f"hosts/{host.uid}", HOST_KEY)
        assert host.patch("", room_opening(host.uid)).status == 200
        return host

    return start


def sign_ups(port, *forwarded, address="127.0.0.1"):
    clients = (
        Client(port, {"X-Forwarded-For": each} if each else {}, address) for each in forwarded
    )
    return [client.send("POST", SIGN_UP).status for client in clients]


def get(client, target, *headers):
    """A bare connection that has asked for `target`, and the head of the answer."""
    link = client.connect("\r\n".join((f"GET {target} HTTP/1.0", *headers, "", "")))
    return link, link.recv(1000).decode("latin-1")


@pytest.mark.parametrize("top", ["/Games/cheat", "", "/"])
def test_a_proxy_may_pass_the_folder_on_or_strip_it(public, top):
    host = public()
    assert host.send("POST", top + SIGN_UP).status == 200
    assert host.send("GET", top + host.target(f"{first_game()}/plan")).value == "{}"
    for target in (f"{top}/", top or "/"):
        with host.connect(f"GET {target} HTTP/1.0\r\n\r\n") as link, link.makefile() as answer:
            assert '<head><base href="/Games/cheat/">' in answer.read()
    for target in (f"{top}/%23a+b", f"{top or '/'}%23a+b"):
        assert host.send("GET", target).headers["Location"] == "/Games/cheat/#a+b"


def test_limits_count_the_address_that_the_proxy_adds(public):
    port = public(sign_ups_per_hour=1).port
    assert sign_ups(port, "192.0.2.1", "192.0.2.2") == [200, 200]
    assert sign_ups(port, "192.0.2.1", "192.0.2.3, 192.0.2.1", "::ffff:192.0.2.1") == [429] * 3
    assert sign_ups(port, "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1") == [200, 429, 200]


@pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
def test_a_forwarded_address_is_believed_from_nobody_else(public):
    port = public(sign_ups_per_hour=1).port
    assert sign_ups(port, "192.0.2.1", "192.0.2.2", address="127.0.0.2") == [200, 429]
    port = public(url="", sign_ups_per_hour=2).port
    assert sign_ups(port, "192.0.2.1", "192.0.2.2") == [200, 429]


def test_guests_of_a_bare_proxy_share_no_addresss_limits_and_a_forger_limits_only_themselves(
    public, hold
):
    host = public(sign_ups_per_hour=1, streams_per_address=1, connections_per_address=1)
    assert sign_ups(host.port, "127.0.0.1", "127.0.0.1", "", "") == [200, 429, 200, 200]
    guests = [Client(host.port).sign_up() for _ in range(3)]
    assert [hold(guest.listen(first_game())).status for guest in guests] == [200] * 3


def test_one_forwarded_address_cannot_keep_every_connection_busy(public, hold):
    host = public(connections_per_address=2)
    asked = [get(host, "/large", f"X-Forwarded-For: 192.0.2.{n}") for n in (1, 1, 1, 2)]
    assert [hold(link) and head.split()[1] for link, head in asked] == ["200", "200", "429", "200"]


def test_slow_downloads_of_the_page_keep_nobody_from_it(public, hold):
    host = public(transit_bytes=20_000_000)
    asked = [get(host, "/large", "Accept-Encoding: gzip") for _ in range(3)]
    assert [hold(link) and head.split()[1] for link, head in asked] == ["200"] * 3


def test_a_stranger_can_hold_no_stream(public, hold):
    host = public(streams=1)
    stranger = Client(host.port).sign_up()
    for path in (first_game(1), "doors/d1"):
        stream = hold(stranger.listen(path))
        assert list(iter(stream.next, None)) == [("put", {"path": "/", "data": None})]
    assert b"x-accel-buffering: no" in hold(host.listen(first_game())).head


def test_a_large_body_is_read_only_from_a_host_or_a_guest(public, hold):
    host = public()
    user = Client(host.port).sign_up()
    assert user.patch("", {"x": LARGE}).status == 413
    assert host.patch("", {"x": LARGE}).status == 401
    assert user.put(f"{first_game()}/x", LARGE).status == 401
    hold(user.listen(first_game()))
    assert user.patch("", {"x": LARGE}).status == 401
