import io
import json
import sys
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.access import rules_text
from client.commands import firebase
from client.core.address import Address
from client.errors import Failure
from client.files import settings
from client.firebase.hosts import host_key, link_key
from client.firebase.setup import read_config

ADDRESS = Address("https://friday-default-rtdb.europe-west1.firebasedatabase.app", "Not-a_Key1")
CONFIG = f"""{{
  apiKey: "{ADDRESS.api_key}",
  authDomain: "friday.firebaseapp.com",
  // databaseURL: "https://old.firebaseio.com", }}
  databaseURL: "{ADDRESS.url}",
  appId: "1:2:web:3"
}}"""
SNIPPET = f"""// What's needed, from https://example.com/docs
import {{ initializeApp }} from "firebase/app";
/* apiKey: "unused" */
const firebaseConfig = {CONFIG};

const app = initializeApp(firebaseConfig);
"""


@pytest.mark.parametrize(
    "pasted",
    [
        SNIPPET,
        "\ufeff" + SNIPPET.replace("\n", "\r\n"),
        SNIPPET.replace(': "', ":\u00a0“").replace('",', "”,"),
        SNIPPET.replace('"', "'"),
        f'<script type="module">\n{SNIPPET}</script>',
        json.dumps({"databaseUrl": ADDRESS.url + "/", "apiKey": ADDRESS.api_key}),
    ],
    ids=["snippet", "BOM and CRLF", "curly quotes", "single quotes", "script tag", "JSON"],
)
def test_a_config_is_read_as_it_was_pasted(pasted):
    assert read_config(pasted) == ADDRESS


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "no apiKey"),
        ('{apiKey: "k", projectId: "friday"}', "Create the Realtime Database first"),
        ('{"type": "service_account", "private_key": "x"}', "secret key"),
        (SNIPPET + '{apiKey: "other"}', "more than one apiKey"),
        ('{apiKey: "k", databaseURL: "not one"}', "looks like"),
        ('{apiKey: "k", databaseURL: "cards.example"}', "ends in firebaseio.com"),
        ("/*" * 50_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_paste_names_its_cause(pasted, cause):
    with pytest.raises(Failure, match=cause):
        read_config(pasted)


@given(st.integers(0, len(SNIPPET)))
def test_a_paste_cut_short_never_gives_a_wrong_address(length):
    with suppress(Failure):
        assert read_config(SNIPPET[:length]) == ADDRESS


def test_setup_saves_a_piped_config_and_forget_drops_only_that(monkeypatch, capsys):
    settings.remember(name="Ann")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SNIPPET.encode("utf-8-sig"))))
    assert firebase.setup(None, None) == 0
    assert settings.load().firebase == ADDRESS
    assert rules_text([host_key(ADDRESS), link_key(ADDRESS)]) in capsys.readouterr().out
    assert firebase.forget() == 0
    assert settings.load() == settings.Settings(name="Ann")


def test_setup_prints_the_host_link_once_there_is_a_page(capsys):
    firebase.setup(ADDRESS.url, ADDRESS.api_key)
    assert "#host=" not in capsys.readouterr().out
    link = f"https://cards.test/#host={link_key(ADDRESS)}@{ADDRESS.host}/{ADDRESS.api_key}\n"
    firebase.setup(None, None, page="cards.test")
    assert capsys.readouterr().out.endswith(link)
    firebase.setup(ADDRESS.url, ADDRESS.api_key)
    assert capsys.readouterr().out.endswith(link)


@pytest.mark.parametrize(
    "flags", [("x.firebaseio.com", None), (None, "k"), ("x.firebaseio.com", " ")]
)
def test_half_the_flags_change_nothing(flags):
    firebase.setup(ADDRESS.url, ADDRESS.api_key)
    with pytest.raises(Failure, match="both"):
        firebase.setup(*flags)
    assert settings.load().firebase == ADDRESS


@pytest.mark.parametrize("pasted", [SNIPPET, CONFIG], ids=["more follows", "no line end"])
def test_a_paste_on_a_terminal_ends_by_itself_and_leaves_nothing_for_the_shell(pasted):
    code = "from client.commands.firebase import setup; setup(None, None); print([input('$ ')])"
    with pexpect.spawn(sys.executable, ["-c", code], cwd=Path(__file__).parents[3]) as terminal:
        terminal.expect("Paste")
        terminal.send(pasted.replace("\n", "\r"))
        terminal.expect(r"firebase check\.\s+\$ ")
        terminal.sendline("next")
        terminal.expect_exact("['next']")
    assert settings.load().firebase == ADDRESS
