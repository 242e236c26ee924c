"""`web setup` and `web export`."""

import gzip
from pathlib import Path

from client.errors import Failure
from client.i18n import _
from client.web.site import runtime
from client.web.site.files import Site


def setup() -> None:
    _fetch_once()
    print(_("The page is ready. A room that you host shows a link for phones and browsers."))


def export(folder: Path | None) -> None:
    if folder is None:
        raise Failure(_("Name a folder to write the site into: web export DIR"))
    # An earlier export is written over. Anything else in the way might be someone's own site.
    if folder.exists() and any(folder.iterdir()) and not (folder / "game.zip").exists():
        raise Failure(_("{path} has other files in it. Name a new folder.").format(path=folder))
    _fetch_once()
    site = Site(exported=True)
    for name in site.names():
        file, path = site.file(name), folder / name
        assert file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.decompress(file.gzipped))
    line = _("The site is in {path}. Publish it, then run firebase setup --page URL.")
    print(line.format(path=folder))


def _fetch_once() -> None:
    def report(number: int, package: runtime.Package) -> None:
        line = _("Fetching {package} ({number} of {count})...")
        name = f"{package.name} {package.version}"
        print(line.format(package=name, number=number, count=len(runtime.PACKAGES)), flush=True)

    if not runtime.files():
        runtime.fetch(report)
