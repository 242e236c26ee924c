"""A phone starts the night, by a host link."""

import json
from pathlib import Path
from random import Random

import pytest

from client.access import rules_document
from client.core.address import Address
from client.core.room.host_link import HostLink
from client.lan.database import EmbeddedDatabase
from client.web.site.files import Site
from tests.web.browser import by_name
from tests.web.puppet import Puppet

SAMPLE = json.loads((Path(__file__).parents[1] / "formats/3/browser-host.json").read_text())
PAGE, PROJECT = "https://cards.web.app/", Address("https://cards.firebaseio.com", "AIzaKey_1")
KEY, OTHER_KEY = "0123456789abcdef" * 2, "f" * 32
LINK = HostLink(KEY, PROJECT).link(PAGE)


def offers_new_room(puppet):
    return "New room" in [row["label"] for row in puppet.body["rows"]]


@pytest.mark.parametrize(
    "link",
    [LINK, LINK.replace("#", "?utm_source=chat#") + ").", LINK.replace("=", "%3D", 1)],
    ids=["clean", "from a message", "encoded"],
)
def test_a_host_link_is_kept_and_taken_out_of_the_address_bar(link):
    puppet = Puppet(link)
    assert (puppet.url, puppet.host) == (PAGE, SAMPLE)
    assert offers_new_room(puppet)
    assert offers_new_room(Puppet(PAGE, SAMPLE))


def test_a_servers_host_link_leads_to_the_folder_of_its_page():
    server = Address("https://example.org/cards")
    puppet = Puppet(HostLink(KEY, server).link(f"{server.url}/"))
    assert puppet.app.host_link() == HostLink(KEY, server)


def test_a_host_link_can_be_pasted_into_an_installed_page():
    puppet = Puppet(PAGE)
    assert not offers_new_room(puppet)
    puppet.press("join")
    puppet.set("Link", f"Here you are: {LINK} Have fun")
    puppet.press("enter")
    assert (puppet.host, puppet.screen["sheets"]) == (SAMPLE, [])


@pytest.mark.parametrize("link", [f"{PAGE}#host=0123", f"{PAGE}#host={KEY}@"])
def test_a_host_link_that_is_cut_short_says_so_and_changes_nothing(link):
    puppet = Puppet(link, SAMPLE)
    assert "This host link is not whole" in puppet.body["text"]
    assert puppet.host == SAMPLE


@pytest.mark.parametrize("address", [PROJECT, Address("https://other.firebaseio.com", "K")])
def test_another_host_link_takes_the_place_of_the_first_only_if_the_player_agrees(address):
    other = HostLink(OTHER_KEY, address)
    for answer, kept in (("close", KEY), ("keep", KEY), ("change link", OTHER_KEY)):
        puppet = Puppet(other.link(PAGE), SAMPLE)
        (question,) = puppet.screen["sheets"]
        assert ("other.firebaseio.com" in str(question)) == (address != PROJECT)
        puppet.press(answer)
        assert puppet.host["link"]["key"] == puppet.app.host_link().key == kept
    assert not Puppet(LINK, SAMPLE).screen["sheets"]


def test_a_key_is_for_the_database_of_its_own_link_alone():
    network = Puppet(PAGE, SAMPLE).app._network
    others = Address("https://other.firebaseio.com", "AIzaKey_1"), Address(PAGE[:-1])
    assert [*map(network.host_key, (PROJECT, *others))] == [KEY, None, None]


def test_a_terminal_tells_a_host_link_from_an_invite_and_prints_no_key(party):
    refusal = party.join("Bo", room=LINK).refusal()
    assert "That is a host link" in refusal
    assert KEY[:8] not in refusal


def test_a_phone_opens_a_room_and_plays_in_it_with_a_friend(runtime, friend, tmp_path):
    rules = rules_document([KEY], embedded=True)
    with EmbeddedDatabase(tmp_path / "rooms.sqlite3", pages=Site(), rules=rules) as database:
        page, ann, bo = by_name(database.url) + "/", friend(), friend()
        ann.page.goto(f"{page}#host={KEY}")
        ann.tap("New room")
        assert ann.page.url == page
        typed = {"A name for the room": "friday", "Your name": "Ann", "Game": "blackjack"}
        for label, value in typed.items():
            ann.set(label, value)
        ann.shoot("new-room")
        ann.tap("Open the room")
        link = ann.until("body.kind === 'lobby'")["link"]
        assert ann.page.url == link
        assert link.startswith(f"{page}#friday+")
        assert not ann.screen["body"]["reach"]
        ann.page.go_back()
        ann.sees("Leave this room?")
        assert ann.page.url == link
        ann.page.reload()
        assert ann.until("body.kind === 'lobby'")["hosting"]
        assert json.loads(ann.page.evaluate("localStorage['cheat.host']"))["link"]["key"] == KEY

        bo.join(link, "Bo")
        bo.until("body.kind === 'lobby'")
        bo.tap("Leave")
        bo.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
        bo.sees("Here now: Ann")
        bo.shoot("your-rooms")
        assert bo.page.url == page
        assert "New room" not in bo.page.inner_text("main")
        bo.tap("friday")
        ann.sees("Bo")
        assert bo.page.url == link

        ann.page.get_by_text("Options", exact=True).click()
        ann.set("Rounds", "1")
        ann.page.get_by_role("group", name="Add a bot").get_by_text("easy").click()
        ann.sees("Badger")
        ann.tap("Start the game")
        rng, players = Random(1), (ann, bo)
        for each in players:
            each.until("body.kind === 'table'")
        while not all(each.screen["body"]["ending"] for each in players):
            for each in players:
                each.step(rng) if each.screen["body"]["buttons"] else each.page.wait_for_timeout(50)
        assert len({each.screen["body"]["ending"]["digest"] for each in players}) == 1
