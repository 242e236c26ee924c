from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.core.address import Address, parse_address
from client.errors import BadKey, Failure
from client.firebase.endpoints import endpoints_of

FIREBASE = "https://x.europe-west1.firebasedatabase.app"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.168.1.5:8765", "http://192.168.1.5:8765"),
        ("\ufeff HTTP://Attic.local:8765/ \r\n", "http://attic.local:8765"),
        ("[::1]:80", "http://[::1]:80"),
        ("https://cards.example", "https://cards.example"),
        ("X.europe-west1.FirebaseDatabase.app", FIREBASE),
        ("http://x.europe-west1.firebasedatabase.app/.json", FIREBASE),
        (f'"{FIREBASE}/",', FIREBASE),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url):
    assert parse_address(typed) == Address(url)


def test_a_key_keeps_its_letter_case():
    assert parse_address(FIREBASE, " AIza-_9\n") == Address(FIREBASE, "AIza-_9")


@pytest.mark.parametrize(
    "typed", ["", "ftp://a", "a b", "a:0", "a:65536", "a/rooms", "me@a", "a?x", "a..b", "[:::]"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Failure, match="looks like"):
        parse_address(typed)


def test_the_console_and_a_mangled_key_are_named():
    with pytest.raises(Failure, match="console"):
        parse_address("https://console.firebase.google.com/project/x/database")
    with pytest.raises(Failure, match="API key"):
        parse_address(FIREBASE, "a&b=c")


@given(st.text("htps:/.[]a1 -\n", max_size=20) | st.text())
def test_an_accepted_address_is_stable_and_usable(text):
    with suppress(Failure):
        address = parse_address(text)
        assert parse_address(address.url) == address
        assert urlsplit(endpoints_of(address).database).netloc


def test_without_emulators_a_key_means_google_by_way_of_any_proxy(monkeypatch):
    monkeypatch.delenv("FIREBASE_DATABASE_EMULATOR_HOST")
    monkeypatch.setenv("FIREBASE_AUTH_EMULATOR_HOST", "")
    endpoints = endpoints_of(Address(FIREBASE, "K"))
    assert (endpoints.database, endpoints.query, endpoints.proxied) == (FIREBASE, {}, True)
    assert endpoints.sign_up == "https://identitytoolkit.googleapis.com/v1/accounts:signUp?key=K"
    assert endpoints.refresh == "https://securetoken.googleapis.com/v1/token?key=K"


def test_firebase_without_a_key_is_refused():
    with pytest.raises(BadKey):
        endpoints_of(Address(FIREBASE))
