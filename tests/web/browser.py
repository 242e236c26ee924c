"""Real Chromium, and a friend who plays in it by tapping."""

import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.players import PATIENCE, ROOT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
RUNTIME = ROOT / ".venv" / "web-home" / "web"
"""`make test` fetches it there, once for all tests."""
SITE, OTHER_SITE = "party.test", "pages.test"
"""Names for loopback. Unlike `localhost` they are not secure contexts, and nor is a LAN's."""
PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)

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
def chromium():
    """It can resolve no name but ours, so it reaches nothing beyond loopback."""
    rules = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield (browser := playwright.chromium.launch(executable_path=CHROMIUM, args=flags))
        browser.close()


def give_runtime(home):
    Path(home).mkdir(parents=True, exist_ok=True)
    (Path(home) / "web").symlink_to(RUNTIME)


def by_name(url):
    return url.replace("127.0.0.1", SITE)


class Friend:
    """One browser profile. `screen` is what the worker last described to the page."""

    def __init__(self, browser, size=PHONE, pace="fast", **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=size != DESKTOP, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(RECORD_SCREENS)
        self.context.add_init_script(
            f"""try {{ localStorage["cheat.preferences"] ??= '{{"pace": "{pace}"}}' }} catch {{}}"""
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
        return self.page.evaluate("window.shown")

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

    def shoot(self, name):
        """With SCREENSHOTS set to a folder, keep a picture there for a person to look at."""
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(0.5)
            self.page.screenshot(path=Path(folder, f"{name}.png"))
