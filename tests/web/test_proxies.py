"""Whole games between a terminal and a browser, behind real nginx and Caddy with TLS."""

import re
from random import Random

import pytest

from tests.support.proxies import BARE, public_site
from tests.web.browser import give_runtime

SHORT_GAME = ("--start-at", 2, "--option", "cards=4", "--option", "limit=2")
CADDY_STRIPS = {"reverse_proxy /Cards*": "handle_path /Cards* {\nreverse_proxy", "8765": "8765\n}"}


@pytest.mark.parametrize(
    ("proxy", "folder", "changes"),
    [
        ("nginx", "", BARE),
        ("nginx", "/Cards", {}),
        ("caddy", "", {}),
        ("caddy", "/Cards", CADDY_STRIPS),
    ],
    ids=["bare nginx", "nginx in a folder", "caddy", "caddy stripping a folder"],
)
def test_a_game_is_played_and_no_token_is_logged(party, friend, proxy, folder, changes):
    party.defaults = {}  # A page has the real timeouts, so the terminal must beat as it expects.
    give_runtime(party.folder / "server")
    with public_site(party, proxy, folder, changes) as site:
        flags = ("--database", site.url, *SHORT_GAME)
        ann = party.host("Ann", *flags, home="server", auto=True)
        link = ann.expect("room")["link"]
        assert re.fullmatch(rf"{site.url}/#friday\+[0-9a-f]{{24}}", link)

        bo = friend(ignore_https_errors=True, service_workers="block")
        bo.join(link.replace("/Cards/#", "/Cards#"), "Bo")
        bo.hurry()
        bo.until("body.kind === 'table'")
        bo.play_out(Random(1))
        assert ann.result()["reason"] != "void"

        log = site.log.read_text()
        assert "/presence/p1.json" in log
        assert not re.search(r"auth=|(id|refresh)\.[0-9a-f]{28}", log)
