"""The two other engines that a guest's phone may have, at one sealed table with a terminal."""

import base64
import json
import os
import shutil
import time
from pathlib import Path

import pytest

from tests.support.namespaces import network  # noqa: F401
from tests.support.players import PATIENCE
from tests.web.browser import give_runtime
from tests.web.drivers import PROGRAMS, Firefox, WebKit

# ruff: noqa: F811

MISSING = [program for program in PROGRAMS if not shutil.which(program)]
PREFERENCES = {"format": 3, "pace": "instant", "call_bar": "ask"}
CALL, PASS = ".moves [data-key=c]", ".moves [data-key=p]"
DIGEST = "document.querySelector('[data-digest]').dataset.digest"
POINT_ON = """(selector => {
  const control = document.querySelector(selector);
  const moving = (each) => each.playState === "running"
    && each.effect.target.contains(control) && isFinite(each.effect.getComputedTiming().endTime);
  if (!control || document.getAnimations().some(moving)) return null;
  const box = (control.querySelector(".corner") ?? control).getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
})"""
"""Where to press a control, once it is still and uncovered. A fan shows only a card's corner."""


class Guest:
    """Someone who goes by what the page shows, with a pointer and a keyboard."""

    def __init__(self, browser):
        self.browser, self.name = browser, type(browser).__name__

    def until(self, expression):
        deadline = time.monotonic() + 2 * PATIENCE
        while not (value := self.browser.evaluate(expression)):
            assert time.monotonic() < deadline, (
                f"{self.name} waits for {expression}, at:\n"
                + self.browser.evaluate("document.body.innerText")
            )
            time.sleep(0.2)
        return value

    def find(self, selector):
        self.until(f"!!document.querySelector({selector!r})")

    def sees(self, text):
        self.until(f"document.body.innerText.includes({json.dumps(text)})")

    def press(self, selector):
        steps = [{"type": "pointerMove", **self.until(f"{POINT_ON}({selector!r})")}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.browser.perform({"type": "pointer", "id": "pointer", "actions": steps})

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": steps})

    def join(self, link):
        self.browser.goto(link.partition("#")[0] + "icon.svg")
        self.browser.evaluate(f"localStorage['cheat.preferences'] = '{json.dumps(PREFERENCES)}'")
        self.browser.goto(link)
        self.press("#name")
        self.type(self.name)
        self.shoot("door")
        self.press("form .main")

    def play(self):
        self.sees("Your turn")
        self.press(".held")
        self.find(".held.picked")
        self.shoot("table")
        self.press(".moves .main")

    def answer(self, claimant, button):
        self.until(f"/{claimant} claims .*Call or pass/.test(document.body.innerText)")
        self.shoot("call")
        self.press(button)

    def shoot(self, moment):
        if folder := os.environ.get("SCREENSHOTS"):
            picture = base64.b64decode(self.browser.screenshot())
            Path(folder, f"{self.name.lower()}-{moment}.png").write_bytes(picture)


@pytest.mark.skipif(MISSING, reason=f"not on PATH: {', '.join(MISSING)}")
def test_both_finish_a_sealed_game_against_a_terminal(network, party, runtime, tmp_path):
    desk, phones = network(2).machines
    give_runtime(party.home("Ann"))
    flags = ("--bind", desk.address, "--option", "deck=36", "--option", "limit=3")
    ann = party.host("Ann", *flags, "--call-timer", 0, prefix=desk.prefix)
    link = ann.expect("room")["link"]
    with phones.entered(), Firefox() as firefox, WebKit() as webkit:
        guests = [Guest(firefox), Guest(webkit)]
        for guest in guests:
            guest.browser.start(tmp_path / guest.name)
            guest.join(link)
        for guest in guests:
            guest.sees("Ann")
            guest.shoot("lobby")
        seated = ann.expect("room", where=lambda line: len(line["players"]) == 3)["players"]
        ann.type("start")
        ann.play_on()
        # Either may have been first to sit down.
        first, second = sorted(guests, key=lambda guest: seated.index(guest.name))
        first.answer("Ann", CALL), second.answer("Ann", PASS)
        first.play(), second.answer(first.name, CALL)
        second.play(), first.answer(second.name, PASS)
        for guest in guests:
            guest.find("[data-digest]")
            guest.shoot("result")
        digests = [guest.browser.evaluate(DIGEST) for guest in guests]
    result = ann.result()
    assert [call["callers"] for call in ann.all("called")] == [[1], [2]]
    assert (result["reason"], digests) == ("limit", [result["digest"]] * 2)
