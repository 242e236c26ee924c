"""The requests that a page makes of its database, without a browser."""

import json
import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from client.core.address import Address
from client.web.site.files import PAGE
from client.web.worker.bridge import Bridge
from client.web.worker.store import BrowserStore

SIGNED_IN = {"localId": "bo", "idToken": "token", "refreshToken": "again", "expiresIn": "3600"}
ONE_BEAT = """
const [status, body] = process.argv.slice(1);
globalThis.fetch = async () => new Response(body, { status: Number(status) });
globalThis.setTimeout = (_job, milliseconds) => console.log(milliseconds / 1000);
globalThis.onmessage = null;
eval(require("fs").readFileSync(0, "utf8"));
onmessage({ data: { url: "", body: "1", seconds: 15 } });
"""
"""Gives the heartbeat one answer, and prints the seconds until it would write again."""


def test_a_write_needs_no_preflight_and_asks_for_silence_only_where_firebase_can_keep_it():
    asked = []
    bridge = Bridge(lambda number, service, arguments: asked.append((number, service, arguments)))
    store, printing = BrowserStore(bridge, Address("http://party.test"), None), {}
    store.put(("a",), 1)
    store.patch(("a",), {"b": 1})
    store.put(("a",), None)
    for number, service, arguments in asked:
        if service == "fetch":
            method, url, headers, _body = json.loads(arguments)
            query = parse_qs(urlsplit(url).query)
            for meant in query.get("x-http-method-override", ()):
                assert (method, headers) == ("POST", {})
                printing[meant] = query.get("print")
            bridge.answer(number, json.dumps([200, json.dumps(SIGNED_IN)]))
    assert printing == {"PUT": ["silent"], "PATCH": ["silent"], "DELETE": None}


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node on PATH")
@pytest.mark.parametrize(
    ("status", "body", "pause"),
    [
        (200, '{"at": 1}', 15),
        (401, '{"error": "Auth token is expired"}', 1),
        (503, '{"error": "Try later"}', 1),
        (200, "<p>Sign in to this Wi-Fi</p>", 1),
    ],
)
def test_a_heartbeat_that_did_not_land_is_soon_sent_again(status, body, pause):
    script = (PAGE / "worker" / "heartbeat.js").read_bytes()
    said = subprocess.check_output(["node", "-e", ONE_BEAT, str(status), body], input=script)
    assert float(said) == pause
