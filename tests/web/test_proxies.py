"""Whole games between a terminal and a browser, behind real nginx and Caddy with TLS."""

import re
from random import Random

import pytest

from tests.support.proxies import BARE, public_site
from tests.web.browser import give_runtime

SHORT_GAME = ("--start-at", 2, "--option", "cards=4", "--option", "limit=2")
CADDY_STRIPS = {"reverse_proxy /Cards*": "handle_path /Cards* {\nreverse_proxy", "8765": "8765\n}"}


@pytest.fixture
def phone(party, friend):
    party.defaults = {}  # A page has the real timeouts, so the terminal must beat as it expects.
    give_runtime(party.folder / "server")
    return friend(ignore_https_errors=True, service_workers="block")


def play_and_find_no_secret_logged(site, link, phone, terminal):
    assert re.fullmatch(rf"{site.url}/#friday\+[0-9a-f]{{24}}", link)
    phone.hurry()
    phone.until("body.kind === 'table'")
    phone.play_out(Random(1))
    assert terminal.result()["digest"] == phone.screen["body"]["ending"]["digest"]
    log = site.log.read_text()
    assert {*re.findall(r"/presence/(p\d)", log)} == {"p0", "p1"}
    assert not re.search(r"auth=|(id|refresh)\.[0-9a-f]{28}", log)
    assert site.server.link.rpartition("=")[2] not in log


@pytest.mark.parametrize(
    ("proxy", "folder", "changes"),
    [("nginx", "", BARE), ("nginx", "/Cards", {}), ("caddy", "", {})],
    ids=["bare nginx", "nginx in a folder", "caddy"],
)
def test_a_terminal_hosts(party, phone, proxy, folder, changes):
    with public_site(party, proxy, folder, changes) as site:
        ann = party.host("Ann", "--database", site.url, *SHORT_GAME, home="server", auto=True)
        phone.join(link := ann.expect("room")["link"], "Bo")
        play_and_find_no_secret_logged(site, link, phone, ann)


def test_a_phone_hosts_in_a_folder_that_caddy_strips_by_a_link_with_no_slash(party, phone):
    with public_site(party, "caddy", "/Cards", CADDY_STRIPS) as site:
        phone.page.goto(site.server.link.replace("/#", "#"))
        phone.tap("New room")
        typed = {"A name for the room": "friday", "Your name": "Ann", "Game": "blackjack"}
        for label, value in typed.items():
            phone.set(label, value)
        phone.tap("Open the room")
        link = phone.until("body.kind === 'lobby'")["link"]
        phone.page.get_by_text("Options", exact=True).click()
        phone.set("Rounds", "1")
        bo = party.join("Bo", room=link, auto=True)
        phone.until("body.people.length === 2")
        phone.tap("Start the game")
        play_and_find_no_secret_logged(site, link, phone, bo)
