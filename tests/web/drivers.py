"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds of those.

Both dial their makers when they start, so run them only in a network namespace. Their ports are
fixed, because nothing else listens there. Neither optimises Python's WebAssembly, which takes
longer than it saves in a test.
"""

import asyncio
import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import aiohttp
import httpx

from tests.support.database import wait_until
from tests.support.players import PATIENCE

PROGRAMS = ("firefox-esr", "WebKitWebDriver", "xvfb-run")
WIDTH, HEIGHT = 390, 720


@contextmanager
def listening(command, port, home, **environment):
    """Runs a program until it listens. At the end, it is killed with all that it has started."""
    home.mkdir(exist_ok=True)
    environment |= {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    # Either browser would otherwise start a session bus, which would outlive it.
    environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"

    def listens():
        assert process.poll() is None, f"{command} has ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            wait_until(listens, PATIENCE)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class Firefox(ExitStack):
    """It speaks WebDriver BiDi itself, over a WebSocket."""

    PORT = 9222
    PREFERENCES = 'user_pref("javascript.options.wasm_optimizingjit", false);'

    def start(self, home):
        home.mkdir()
        (home / "user.js").write_text(self.PREFERENCES)
        command = ["firefox-esr", "--headless", "--profile", home]
        command += ["--remote-debugging-port", str(self.PORT)]
        self.enter_context(listening(command, self.PORT, home))
        self._loop = self.enter_context(asyncio.Runner())
        self._socket = self._loop.run(self._connect())
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        outcome = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def perform(self, actions):
        self._call("input.performActions", context=self._tab, actions=[actions])

    def screenshot(self):
        return self._call("browsingContext.captureScreenshot", context=self._tab)["data"]

    async def _connect(self):
        session = aiohttp.ClientSession()
        self.callback(lambda: self._loop.run(session.close()))
        return await session.ws_connect(f"ws://127.0.0.1:{self.PORT}/session")

    def _call(self, method, **params):
        """No events are asked for, so the next message is the answer."""
        self._loop.run(self._socket.send_json({"id": 1, "method": method, "params": params}))
        answer = self._loop.run(self._socket.receive_json(timeout=PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit(ExitStack):
    """Safari's engine in GTK's window. It speaks WebDriver over HTTP, and needs a display."""

    PORT = 4444

    def start(self, home):
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={self.PORT}"]
        self.enter_context(listening(command, self.PORT, home, JSC_useOMGJIT="0"))
        self._http = self.enter_context(httpx.Client(timeout=PATIENCE, trust_env=False))
        self._url = f"http://127.0.0.1:{self.PORT}/session"
        self._url += "/" + self._call("", capabilities={})["sessionId"]
        wide, high = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._call("/window/rect", width=WIDTH + wide, height=HEIGHT + high)

    def goto(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, actions):
        self._call("/actions", actions=[actions])

    def screenshot(self):
        return self._http.get(f"{self._url}/screenshot").json()["value"]

    def _call(self, path, **body):
        response = self._http.post(self._url + path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]
