"""The files of the site: fetching, serving and exporting them. No browser is needed."""

import io
import os
import re
import tarfile
import zipfile
from dataclasses import replace
from hashlib import sha256

import pytest
import requests

from client.commands import firebase, web
from client.core.address import Address
from client.core.room.invite import OWN_PAGE, Invite, read_invite
from client.desktop.network import DesktopNetwork
from client.errors import Failure
from client.web.site import runtime as pinned
from client.web.site.files import Site
from tests.support.players import ROOT

LAN, PROJECT = Address("http://192.168.1.5:8765"), Address("https://x.firebaseio.com", "KEY")


@pytest.fixture
def get(database):
    with requests.Session() as session:
        session.trust_env = False
        yield lambda name, **headers: session.get(f"{database.url}/{name}", headers=headers)


def test_the_page_is_compressed_cacheable_and_confined(get):
    wasm, script = f"{Site().libraries}/pyodide/pyodide.asm.wasm", f"{Site().version}/main.js"
    for name, kind in {"": "text/html", wasm: "application/wasm"}.items():
        first = get(name)
        assert (first.headers["Content-Type"], first.headers["Content-Encoding"]) == (kind, "gzip")
        assert "default-src 'none'" in (policy := first.headers["Content-Security-Policy"])
        assert "connect-src 'self';" in policy
        assert get(name, **{"If-None-Match": first.headers["ETag"]}).status_code == 304
        assert ("immutable" in first.headers["Cache-Control"]) == (name == wasm)
    assert get(script, **{"Accept-Encoding": "identity"}).content == get(script).content


@pytest.mark.parametrize("name", ["%2e%2e/%2e%2e/cheat.py", "screen.d.ts", "views", "a b"])
def test_nothing_else_is_served(get, name):
    assert {get(name).status_code, get(f"{Site().version}/{name}").status_code} <= {404, 405}


def test_the_browser_is_sent_the_engine_as_it_is(get):
    archive = zipfile.ZipFile(io.BytesIO(get(f"{Site().version}/game.zip").content))
    assert archive.read("engine/ledger.py") == (ROOT / "engine/ledger.py").read_bytes()
    assert "client/locales/ru/cheat.mo" in archive.namelist()


def test_the_runtime_has_every_standard_module_that_the_browser_might_import(get):
    ours = zipfile.ZipFile(io.BytesIO(get(f"{Site().version}/game.zip").content))
    whole, kept = (
        zipfile.ZipFile(io.BytesIO(get(f"{Site().libraries}/pyodide/{name}").content)).namelist()
        for name in ("python_stdlib.zip", "stdlib.zip")
    )
    left_out = set(whole) - {name.removesuffix("c") for name in kept}
    sources = b"".join(ours.read(name) for name in ours.namelist() if name.endswith(".py"))
    imported = re.findall(r"(?m)^ *(?:from|import) ([\w.]+)", sources.decode())
    paths = {name.replace(".", "/") + end for name in imported for end in (".py", "/__init__.py")}
    assert "json/__init__.py" in paths
    assert paths & left_out == set()


@pytest.mark.parametrize(
    ("invite", "page", "link"),
    [
        (Invite("friday", address=LAN), OWN_PAGE, "http://192.168.1.5:8765/#friday"),
        (
            Invite("я и ты", "ab" * 12, LAN),
            OWN_PAGE,
            f"/#%D1%8F%20%D0%B8%20%D1%82%D1%8B+{'ab' * 12}",
        ),
        (Invite("a#b", address=PROJECT), "https://x.web.app/", "/#a%23b@x.firebaseio.com/KEY"),
    ],
)
def test_a_link_is_an_invite_too(invite, page, link):
    assert invite.link(page).endswith(link)
    assert read_invite(f"Come and play ({invite.link(page)}).") == invite


def test_without_the_runtime_there_is_no_link_and_the_host_is_told_why(party):
    assert party.host("Ann").expect("room")["link"] is None
    plain = party.run("host", "monday", "--plain", "--bind", "127.0.0.1", "--port", 0)
    assert plain.says("To let phones join")["text"].endswith("web setup")


def test_a_published_page_goes_into_links_for_its_project_alone():
    def page(address):
        found = []
        DesktopNetwork(print).reach(address).then(found.append)
        return found[0].page

    firebase.setup(PROJECT.url, PROJECT.api_key)
    assert page(PROJECT) is None
    firebase.setup(None, None, page=" X.web.app#old ")
    assert page(PROJECT) == "https://x.web.app/"
    assert page(Address("https://y.firebaseio.com", "KEY")) is None
    with pytest.raises(Failure, match="looks like"):
        firebase.setup(None, None, page="javascript:alert(1)")


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """An npm that has one small package. Gives the pin that fits it."""
    (tmp_path / "a.js").write_text("export {}")
    with tarfile.open(archive := tmp_path / "a.tgz", "w:gz") as tar:
        tar.add(tmp_path / "a.js", "package/a.js")
    (tmp_path / "npm").write_text(f'#!/bin/sh\n[ "$3" = a@1 ] && cp {archive} . || echo 404 >&2')
    (tmp_path / "npm").chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return pinned.Package("a", "1", sha256(archive.read_bytes()).hexdigest(), "", ("a.js",))


def test_setup_fetches_once(npm, monkeypatch, capsys):
    monkeypatch.setattr(pinned, "PACKAGES", (npm,))
    web.setup()
    web.setup()
    assert capsys.readouterr().out.count("Fetching a 1 (1 of 1)") == 1
    assert [*pinned.files()] == ["a/a.js"]


@pytest.mark.parametrize(
    ("change", "words"), [({"sha256": "0"}, "not the file"), ({"version": "2"}, "404")]
)
def test_a_setup_that_fails_leaves_nothing(npm, monkeypatch, change, words):
    monkeypatch.setattr(pinned, "PACKAGES", (npm, replace(npm, **change)))
    with pytest.raises(Failure, match=words):
        web.setup()
    assert [*pinned.folder().parent.iterdir()] == []


def test_setup_without_npm(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Failure, match="Install Node"):
        web.setup()
