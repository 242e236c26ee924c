"""Real Chromium, and a friend who plays in it by tapping."""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.players import PATIENCE, ROOT
from tests.web.puppet import next_tap, offered

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HEADLESS_SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
"""Chromium's engine without the browser around it, which saves each test seconds."""
RUNTIME = ROOT / ".venv" / "web-home" / "web"
"""`make test` fetches it there, once for all tests."""
SITE, OTHER_SITE = "party.test", "pages.test"
"""Names for loopback. Unlike `localhost` they are not secure contexts, and nor is a LAN's."""
PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
TAP_MS = 3000

RECORD_SCREENS = """
window.Worker &&= class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data[0] === "show" && (window.shown = data[1]));
  }
};
"""

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium(*flags, program=CHROMIUM):
    """It can resolve no name but ours, so it reaches nothing beyond loopback."""
    rules = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu", *flags]
    with sync_playwright() as playwright:
        yield (browser := playwright.chromium.launch(executable_path=program, args=flags))
        browser.close()


def give_runtime(home):
    Path(home).mkdir(parents=True, exist_ok=True)
    (Path(home) / "web").symlink_to(RUNTIME)


def by_name(url):
    return url.replace("127.0.0.1", SITE)


class Friend:
    """One browser profile. `screen` is what the worker last described to the page."""

    def __init__(self, browser, size=PHONE, pace="instant", call_bar=4, **options):
        viewport = {"width": size[0], "height": size[1]}
        options["device_scale_factor"] = 2 if "SCREENSHOTS" in os.environ else 1
        self.context = browser.new_context(viewport=viewport, has_touch=size != DESKTOP, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(RECORD_SCREENS)
        chosen = json.dumps({"format": 3, "pace": pace, "call_bar": call_bar})
        self.context.add_init_script(
            f"if (location.host) localStorage['cheat.preferences'] ??= '{chosen}'"
        )
        self.errors = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        return page

    def _note(self, message):
        if message.type == "error" and not re.search("Failed to load resource", message.text):
            self.errors.append(message.text)

    @property
    def screen(self):
        return self._read("window.shown")

    def _read(self, expression):
        """Playwright carries one string many times faster than the tree that it stands for."""
        return json.loads(self.page.evaluate(f"JSON.stringify({expression}) ?? 'null'"))

    def join(self, link, name, how="Join"):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.tap(how)

    def tap(self, label):
        self.page.get_by_role("button", name=re.compile(rf"^\s*{re.escape(label)}")).first.click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def until(self, condition):
        """`condition` is JavaScript over `body`, the screen's main part."""
        self.page.wait_for_function(f"() => (body => body && ({condition}))(window.shown?.body)")
        return self.screen["body"]

    def hand(self):
        return self.page.locator(".held").evaluate_all("all => all.map(each => each.ariaLabel)")

    def pick(self, at):
        """Only the corner of a card shows in a fan."""
        self.page.locator(".held").nth(at).locator(".corner, .back").first.click(timeout=TAP_MS)

    def step(self, rng):
        """Make one tap, unless the game is over. Returns whether it is."""
        if (screen := self._read("window.seen = window.shown"))["body"]["ending"]:
            return True
        with suppress(Error):  # The table can move on between the look and the tap.
            match next_tap(screen, rng):
                case "hand", at:
                    self.pick(at)
                case row, at:
                    label = offered(screen, row)[at][0]
                    button = self.page.locator(f".{row} button").nth(at).filter(has_text=label)
                    button.click(timeout=TAP_MS)
            self.page.wait_for_function("() => window.shown !== window.seen", timeout=TAP_MS)
        return False

    def hurry(self):
        """Playwright taps only what has stopped moving, so a long game speeds the motion up."""
        session = self.context.new_cdp_session(self.page)
        session.send("Animation.setPlaybackRate", {"playbackRate": 20})

    def play_out(self, rng):
        deadline = time.monotonic() + 4 * PATIENCE
        while not self.step(rng):
            assert time.monotonic() < deadline, self.screen

    def field(self, label):
        row = self.page.locator("label").filter(has=self.page.get_by_text(label, exact=True))
        return row.locator("select, input")

    def set(self, label, value):
        if (field := self.field(label)).evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
            field.blur()

    def deal(self, game, choices):
        self.tap(game)
        for label, value in choices.items():
            self.set(label, value)
        self.tap("Deal")
        self.until("body.kind === 'table' && body.buttons.length")

    def in_sight(self, selector):
        """Whether it has words, and nothing lies over its middle, once it has come in."""
        return self.page.locator(selector).evaluate(
            """each => {
                for (const motion of each.getAnimations()) motion.finish();
                const { x, y, width, height } = each.getBoundingClientRect();
                return each.contains(document.elementFromPoint(x + width / 2, y + height / 2))
                    && each.checkVisibility({ opacityProperty: true }) && each.innerText !== "";
            }"""
        )

    def shoot(self, name):
        """With SCREENSHOTS set to a folder, keep a picture there for a person to look at."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(animations="disabled", path=Path(folder, f"{name}.png"))
