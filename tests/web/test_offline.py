"""The page on a home screen: its manifest, play with no network, and updates."""

import gzip
import http.server
import mimetypes
import shutil
import struct
import threading
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest

from client.web.site import files
from tests.web.browser import CHROMIUM
from tests.web.puppet import PLAIN_WORKER, Puppet

SECRET = "ab" * 12
KEPT = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
    async name => [name, (await (await caches.open(name)).keys()).map(each => each.url)])))"""
IN_CHARGE = "async () => { await navigator.serviceWorker.ready; }"


class Shelf(http.server.BaseHTTPRequestHandler):
    """A static host that lets browsers keep every file for an hour, as Firebase Hosting does."""

    def do_GET(self):
        name = self.path.removeprefix("/cards/") or "index.html"
        if name.endswith(self.server.missing) or not (file := self.server.site.file(name)):
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        self.wfile.write(file.gzipped)

    def log_message(self, *_words):
        pass


@contextmanager
def published():
    """Loopback is a secure context when it is named by its number."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Shelf) as host:
        host.site, host.missing = files.Site(exported=True), ()
        host.url = f"http://127.0.0.1:{host.server_port}/cards/"
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        yield host
        host.missing = ""  # A connection that the browser opened in advance outlives the host.
        host.shutdown()


def wait_until_kept(friend, site):
    for _try in range(600):
        kept = friend.page.evaluate(KEPT)
        if [name.split()[-1] for name in kept] == [site.version] and any(kept.values()):
            return friend.page.evaluate(IN_CHARGE)
        friend.page.wait_for_timeout(100)
    raise AssertionError(kept)


@pytest.mark.parametrize("program", [CHROMIUM], ids=["whole browser"])
def test_the_page_keeps_no_secret_and_deals_and_reloads_with_its_host_gone(friend):
    bo = friend()
    with published() as host:
        bo.page.goto(f"{host.url}#friday+{SECRET}")
        bo.until("true")
        wait_until_kept(bo, host.site)
        session = bo.context.new_cdp_session(bo.page)
        manifest = session.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == host.url
        obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
        icon = bo.page.get_attribute("[rel=apple-touch-icon]", "href")
        png = gzip.decompress(host.site.file(icon).gzipped)
        assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (180, 180))
    session.send("Network.clearBrowserCache")
    bo.page = bo.new_tab()
    bo.page.goto(host.url)
    bo.deal("Durak", {"Bots": "1"})
    assert len(hand := bo.hand()) == 6
    bo.page.reload()
    bo.until("body.buttons?.length")
    assert bo.hand() == hand
    assert SECRET not in str([manifest, bo.page.evaluate(KEPT)])


@pytest.fixture
def revise(tmp_path, monkeypatch):
    """Gives a new version of the site, in which a script and a style sheet both say its number."""
    monkeypatch.setattr(files, "PAGE", shutil.copytree(files.PAGE, tmp_path / "page"))

    def revised(number):
        with (files.PAGE / "keys.js").open("a") as script:
            script.write(f"window.number = {number};")
        with (files.PAGE / "styles" / "base.css").open("a") as styles:
            styles.write(f"body {{ order: {number}; }}")
        return files.Site(exported=True)

    return revised


def test_an_update_comes_at_once_and_whole_and_a_broken_one_spoils_nothing(friend, revise):
    bo, menu = friend(), Puppet().screen
    bo.page.add_init_script(PLAIN_WORKER)

    def visit():
        bo.page.goto("about:blank")
        bo.page.goto(host.url)
        bo.page.evaluate("screen => show(screen)", menu)
        return bo.page.evaluate("[number, Number(getComputedStyle(document.body).order)]")

    with published() as host:
        for number in (1, 2):
            host.site = revise(number)
            assert visit() == [number, number]
            bo.page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
            wait_until_kept(bo, host.site)
        host.site, host.missing = revise(3), "game.zip"
        assert visit() == [3, 3]
        bo.page.evaluate(
            """async () => {
                const { installing } = await (await navigator.serviceWorker.ready).update();
                if (installing) await new Promise((done) => (installing.onstatechange = done));
            }"""
        )
    assert visit() == [2, 2]


def test_the_embedded_server_can_be_kept_too_but_not_its_database(database, friend):
    bo, site = friend(), files.Site()
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.goto(database.url)
    bo.page.evaluate("screen => show(screen)", Puppet().screen)
    wait_until_kept(bo, site)
    bo.page.reload()
    for name, kept in {f"{site.version}/game.zip": True, "rooms.json?auth=x": False}.items():
        with bo.page.expect_response(url := urljoin(database.url, name)) as answer:
            bo.page.evaluate("url => fetch(url).then(answer => answer.text()).then(Boolean)", url)
        assert answer.value.from_service_worker == kept
    route = "url => performance.getEntriesByName(url)[0]?.workerMatchedSourceType"
    assert bo.page.wait_for_function(route, arg=url).json_value() == "network"
