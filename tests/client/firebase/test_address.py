from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.access import rules_document
from client.core.address import DATA_FOLDERS, Address, parse_address, public_address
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
        ("HTTPS://Cards.example/Games/cheat//", "https://cards.example/Games/cheat"),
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


def test_firebase_is_in_no_folder():
    with pytest.raises(Failure, match="looks like"):
        parse_address(f"{FIREBASE}/rooms")


@pytest.mark.parametrize(
    "typed", ["cards.example/Cheat", " <HTTPS://Cards.example:443/Cheat/>", "cards.example/Cheat/."]
)
def test_a_public_url_is_spelled_as_a_browser_spells_it(typed):
    assert public_address(typed) == Address("https://cards.example/Cheat")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ftp://cards.example/", "looks like"),
        ("https://", "looks like"),
        ("https://cards.example/?a=b", "no query"),
        ("https://cards.example/#host=1", "looks like"),
        ("https://me:secret@cards.example/", "looks like"),
        ("https://cards.example/a/../b/", "its folder has only"),
        ("https://cards.example/карты/", "Latin"),
        ("https://cards.example/rooms/", "itself uses the folder /rooms"),
        (FIREBASE, "Firebase"),
    ],
)
def test_a_wrong_public_url_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Failure, match=cause):
        public_address(typed)


def test_no_folder_that_the_rules_know_can_be_a_public_one():
    assert {f"/{key}" for key in rules_document([])["rules"]} <= set(DATA_FOLDERS)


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
