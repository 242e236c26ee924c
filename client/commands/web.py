"""`web setup` and `web export`."""

from pathlib import Path

from client.errors import Failure
from client.i18n import _
from client.web.site import runtime
from client.web.site.export import write_site


def setup() -> None:
    fetch_once()
    print(_("The page is ready. A room that you host shows a link for phones and browsers."))


def export(folder: Path | None) -> None:
    if folder is None:
        raise Failure(_("Name a folder to write the site into: web export DIR"))
    fetch_once()
    write_site(folder)
    line = _("The site is in {path}. Publish it, then run firebase setup --page URL.")
    print(line.format(path=folder))


def fetch_once() -> None:
    def report(number: int, package: runtime.Package) -> None:
        line = _("Fetching {package} ({number} of {count})...")
        name = f"{package.name} {package.version}"
        print(line.format(package=name, number=number, count=len(runtime.PACKAGES)), flush=True)

    if not runtime.files():
        runtime.fetch(report)
