"""`web export` replaces only what it wrote itself."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

from client.commands import web
from client.errors import Failure
from client.web.site import export, runtime
from client.web.site.files import Site

OLD_MANIFEST = Path(__file__).parents[1] / "formats" / "3" / "export.json"


@pytest.fixture(autouse=True)
def small_runtime():
    (library := runtime.folder() / "library").mkdir(parents=True)
    (library / "a.js.gz").write_bytes(gzip.compress(b"export {}"))


@pytest.fixture
def site(tmp_path):
    """An earlier export, beside a file that its owner has added."""
    (tmp_path / "site" / "views").mkdir(parents=True)
    for name in ("index.html", "views/gone.js", "CNAME"):
        (tmp_path / "site" / name).write_text("old")
    shutil.copy(OLD_MANIFEST, tmp_path / "site" / export.MANIFEST)
    return tmp_path / "site"


def files_in(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def refuse(folder, words):
    before = files_in(folder.parent)
    with pytest.raises(Failure, match=words):
        web.export(folder)
    assert files_in(folder.parent) == before


@pytest.mark.parametrize("listed", [True, False])
def test_an_export_replaces_and_removes_its_own_files(site, tmp_path, monkeypatch, listed):
    if not listed:
        (site / export.MANIFEST).unlink()
        monkeypatch.setattr(export, "UNLISTED", OLD_MANIFEST)
    for folder in (site, site, tmp_path / "new" / "site"):
        web.export(folder)
    assert files_in(site) == files_in(tmp_path / "new" / "site") | {"CNAME": b"old"}
    assert not (site / "views").exists()
    assert (site / "index.html").stat().st_mode & 0o044 == 0o044


def test_a_folder_with_another_game_zip_is_refused(site):
    (site / export.MANIFEST).unlink()
    (site / "game.zip").write_text("mine")
    refuse(site, "has other files")


@pytest.mark.parametrize("name", ["index.html", "offline.js", Site().libraries])
def test_a_file_that_its_owner_wrote_is_never_replaced(site, name):
    (site / name).write_text("mine")
    refuse(site, f"{name} is not as Cheat wrote it")


def test_an_edited_file_that_is_no_longer_needed_stays(site):
    (site / "views" / "gone.js").write_text("mine")
    web.export(site)
    assert (site / "views" / "gone.js").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", Site().libraries, export.MANIFEST])
def test_no_link_is_followed(site, tmp_path, name):
    (site / Site().libraries).mkdir()
    (site / name).symlink_to((site / name).rename(tmp_path / "elsewhere"))
    refuse(site, "is not as Cheat wrote it")


def test_a_manifest_cannot_name_a_file_outside(site, tmp_path):
    (tmp_path / "outside").write_text("old")
    manifest = OLD_MANIFEST.read_text().replace("views/gone.js", "../outside")
    (site / export.MANIFEST).write_text(manifest)
    web.export(site)
    assert (tmp_path / "outside").exists()


def test_a_file_is_no_folder(site):
    refuse(site / "CNAME", "Not a directory")


def hosted_headers(name):
    """No header may have two values, since it would depend on Hosting which one is sent."""
    rules = [
        each for each in export.hosting_config()["headers"] if re.match(each["regex"], f"/{name}")
    ]
    sent = [(header["key"], header["value"]) for rule in rules for header in rule["headers"]]
    assert len(dict(sent)) == len(sent)
    return dict(sent)


def test_hosting_lets_a_browser_keep_only_what_cannot_change():
    site = Site(exported=True)
    for name in ("", *site.names()):
        headers, fixed = hosted_headers(name), name.startswith((site.version, site.libraries))
        assert headers["Cache-Control"].endswith("immutable" if fixed else "=0, must-revalidate")
        assert headers["Content-Security-Policy"] == f"{site.policy}; frame-ancestors 'none'"
    assert hosted_headers("runtime/python.wasm")["Content-Type"] == "application/wasm"
