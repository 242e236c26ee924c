"""Browsers and terminals at one table."""

import base64
import functools
import http.server
import json
import os
import re
import threading
from random import Random
from urllib.parse import quote

import msgspec
from playwright.sync_api import expect

from engine.entry import Body
from tests.web.browser import DESKTOP, OTHER_SITE, SIDEWAYS, by_name

MARKUP = "<img src=x>&amp;"
SHORT_GAME = ("--option", "cards=4", "--option", "deck=36", "--option", "limit=6")


def play_cheat(friend, may_call):
    """Lay as many cards as may be laid, and call once."""
    body = friend.screen["body"]
    if body["prompt"]["alone"] and any(button["weight"] == "idle" for button in body["buttons"]):
        for at in range(count := min(4, len(body["hand"]))):
            friend.pick(at)
        friend.until(f"body.hand.filter(held => held.state === 'picked').length === {count}")
        friend.tap("Claim")
    elif any(button["weight"] == "shout" for button in body["buttons"]):
        friend.tap("Cheat!" if may_call.pop() else "Pass")
    else:
        friend.page.wait_for_timeout(100)
        return
    friend.until(f"body.prompt.ask !== {body['prompt']['ask']}")


def test_a_terminal_and_two_browsers_finish_a_game_of_cheat(host, friend):
    ann = host(*SHORT_GAME)
    bo, cy = friend(call_bar="ask"), friend(DESKTOP, call_bar="ask", color_scheme="dark")
    sent = []
    bo.context.on("request", lambda request: sent.append((request.url, request.post_data)))
    bo.page.goto(ann.link)
    bo.sees("You are invited to friday")
    assert not bo.page.evaluate("isSecureContext")
    bo.shoot("door")
    bo.join(ann.link, "Bo")
    cy.join(ann.link, MARKUP)
    ann.expect("room", where=lambda line: len(line["players"]) == 3)
    bo.sees(MARKUP)
    cy.page.get_by_label("Say something").fill("<b>hi</b>")
    cy.tap("Send")
    ann.expect("chat", name=MARKUP, text="<b>hi</b>")
    bo.sees("<b>hi</b>")
    bo.shoot("lobby"), cy.shoot("lobby-desktop")
    assert bo.page.locator("img").count() == 0

    ann.type("start")
    ann.play_on()
    cy.until("body.hand?.length")
    expect(cy.page.locator(".plate", has_text="Bo")).to_contain_text("browser")
    bo.until("body.hand?.length")
    calls = {bo: [False] * 99 + [True], cy: [False] * 99}
    bo.shoot("table"), cy.shoot("table-desktop")
    bo.hurry(), cy.hurry()
    while not all(each.screen["body"]["ending"] for each in calls):
        for each, may_call in calls.items():
            play_cheat(each, may_call)
    bo.shoot("result"), cy.shoot("result-desktop")

    result = ann.result()
    assert [each.screen["body"]["ending"]["digest"] for each in calls] == [result["digest"]] * 2
    bo.sees(result["text"])
    assert {url.split("/")[2] for url, _body in sent} == {ann.link.split("/")[2]}
    assert_names_no_card(sent)


def assert_names_no_card(sent):
    """A play travels as slots. Even a called card is opened by a share, and is never named."""
    entries = [json.loads(body) for url, body in sent if "/steps/" in url and body]
    moves = [msgspec.msgpack.decode(base64.b64decode(e)[64:], type=Body).move for e in entries]
    assert any(move.startswith("play ??") for move in moves)
    others = [body for url, body in sent if body and "/steps/" not in url and "/rooms/" in url]
    face = r"\b[SHDC](10|[2-9JQKA])\b|[♠♥♦♣]"
    assert [text for text in (*moves, *others) if re.search(face, text)] == []


def test_a_seat_outlives_a_reload_a_dropped_link_a_locked_screen_and_a_second_tab(
    host, friend, party
):
    ann, bo = host("--start-at", 2), friend(call_bar="ask")
    bo.join(ann.link, "Bo")
    ann.expect("begun")
    bo.page.reload()  # The cards are still being shuffled.
    bo.until("body.hand?.length === 26")
    hand = bo.hand()

    ann.kill()
    bo.sees("Reconnecting...")
    bo.shoot("link-lost")
    ann = party.host("Ann", "--bind", "127.0.0.1", "--port", ann.link.split(":")[2].split("/")[0])
    screen = bo.context.new_cdp_session(bo.page)
    screen.send("Page.setWebLifecycleState", {"state": "frozen"})
    ann.type(ann.expect("prompt")["moves"][0])
    ann.expect("played")
    screen.send("Page.setWebLifecycleState", {"state": "active"})
    bo.sees("Call or pass?")

    first, bo.page = bo.page, bo.new_tab()
    bo.page.goto(first.url)
    bo.sees("Call or pass?")
    assert bo.hand() == hand
    assert first.get_by_role("alert").inner_text() == "Your seat is open in another tab."
    bo.tap("Pass")
    ann.expect("passed")
    assert ann.all("begun")[-1]["players"] == ["Ann", "Bo"]


def test_an_export_plays_at_another_origin_and_takes_over_as_host(party, friend, tmp_path):
    party.defaults = {}
    server, folder = party.serve(), tmp_path / "site" / "cards"
    export = party.run("web", "export", folder, home=os.environ["CHEAT_HOME"])
    assert export.wait() == 0
    assert "Mozilla Public License" in (folder / "NOTICES.txt").read_text()
    files = functools.partial(Quiet, directory=folder.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        ann = party.host("Ann", "--database", server.url, "--private", room="пятница")
        room = ann.expect("room")
        assert room["link"] is None
        bo = friend(SIDEWAYS)
        bo.join(f"http://{OTHER_SITE}:{site.server_port}/cards/#{by_name(room['invite'])}", "Ann")
        bo.sees("The name Ann is already at this table.")
        bo.shoot("name-taken")
        bo.page.get_by_label("Your name").fill("Bo")
        bo.page.keyboard.press("Enter")
        ann.expect("room", players=["Ann", "Bo"])
        site.shutdown()

    ann.kill()
    bo.tap("Take over as host")
    bo.page.get_by_label("Game").first.select_option("blackjack")
    bo.page.get_by_text("Options", exact=True).click()
    bo.set("Rounds", "1")
    bo.until("body.setup?.some(input => input.label === 'Rounds' && input.value === '1')")
    bo.tap("Remove: Ann")
    bo.page.get_by_role("group", name="Add a bot").get_by_text("easy").click()
    bo.sees("Badger")
    bo.shoot("lobby-host-sideways")
    bo.tap("Start the game")
    bo.until("body.kind === 'table'")
    bo.play_out(Random(1))
    game = bo.screen["body"]["number"]
    bo.tap("Rematch")
    assert bo.until(f"body.number > {game}")["ending"] is None


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *line):
        pass


def test_a_latecomer_watches_and_is_dealt_in_next(host, friend, party):
    ann, cy = host("--bots", 1, "--start-at", 2), friend(locale="ru-RU")
    ann.expect("prompt")
    cy.page.goto(ann.link)
    cy.page.get_by_label("Ваше имя").fill("Сеня")
    cy.tap("Войти")
    question = cy.until("window.shown.sheets.length") and cy.screen["sheets"][-1]
    cy.shoot("no-seat-ru")
    cy.tap(question["buttons"][0]["label"])
    ann.expect("onlookers", waiting=["Сеня"])
    assert cy.until("body.kind === 'table'")["hand"] == []
    cy.sees("Сеня")
    cy.shoot("watching-ru")
    ann.type("lobby")
    ann.expect("room", players=["Ann", "Badger", "Сеня"])
    cy.sees("Следующая игра")


def test_a_link_that_a_messenger_has_encoded_greets_and_seats_its_guest(host, friend):
    ann, bo = host("--private", room="c++ night"), friend()
    page, _hash, invite = ann.link.partition("#")
    link = page + quote(f"#{invite}") + "?utm_source=chat"
    bo.page.goto(link)
    bo.sees("You are invited to c++ night")
    assert "c++ night+" not in bo.page.inner_text("main")
    bo.join(bo.page.url, "Bo")
    ann.expect("room", players=["Ann", "Bo"])


def test_a_link_is_passed_on_without_its_tracking_and_is_forgotten_on_leaving(host, friend):
    ann, bo = host("--private"), friend()
    bo.join(ann.link.replace("#", "?utm_source=chat#"), "Bo")
    bo.until("body.kind === 'lobby'")
    assert "/#friday+" in bo.screen["body"]["link"]
    bo.tap("Leave")
    bo.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    bo.page.wait_for_function("() => JSON.parse(localStorage['cheat.visit']).link === ''")


def test_a_guest_keeps_their_name_hears_of_trouble_and_is_offered_a_way_on(host, friend):
    ann, bo = host(), friend(call_bar=10)
    bo.join(ann.link, "Bo")
    bo.set("Your name", "Bob")
    ann.expect("room", players=["Ann", "Bob"])
    bo.page.reload()
    bo.until("body.kind === 'lobby'")
    bo.tap("I am ready")
    ann.expect("room", players=["Ann", "Bob"], ready=["Bob"])

    for area in ("localStorage", "sessionStorage"):  # As it is after half a day.
        bo.page.evaluate(f"delete {area}['cheat.visit']")
    bo.page.goto("about:blank")
    bo.join(ann.link, "Cy")
    ann.expect("room", players=["Ann", "Cy"])

    ann.type("start")
    ann.expect("prompt")
    bo.until("body.hand?.length")
    bo.tap("Settings")
    bo.sees("Time to call")
    ann.type(ann.all("prompt")[-1]["moves"][0])
    bo.until("body.prompt.ask && body.prompt.countdown?.kind !== 'bar'")
    assert bo.screen["alert"]["text"] == "The table is waiting for you."
    assert bo.in_sight("dialog .alert")
    bo.shoot("waiting-behind-a-sheet")
    bo.tap("Close")

    bo.context.set_offline(True)
    bo.sees("You are offline. Reconnecting...")
    assert bo.in_sight(".frame > .alert")
    assert "has gone" not in bo.page.inner_text("body")
    bo.context.set_offline(False)
    bo.until("!window.shown.alert")
    bo.tap("Pass")
    ann.expect("passed")

    ann.type("lobby")
    bo.until("body.kind === 'lobby'")
    ann.type("quit")
    bo.until("body.kind === 'waiting' && body.buttons.length")
    bo.shoot("closed")
    assert bo.page.locator("progress").count() == 0
    bo.tap("Play against bots")
    bo.deal("War", {})
