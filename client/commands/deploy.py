"""`firebase deploy`. Each step first looks at what is there, so any run can follow any other."""

import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import localtime, sleep

from client.access import rules_text
from client.commands import google, web
from client.core.address import Address
from client.core.room.host_link import HostLink
from client.errors import Failure
from client.files import settings
from client.firebase import hosts, tool
from client.firebase.check import check
from client.firebase.project import (
    NAME,
    PUBLIC,
    HostingSite,
    LiveRules,
    Project,
    WebApp,
    nearest_region,
)
from client.firebase.setup import read_page, read_project_id
from client.firebase.tool import Tool, ToolFailure
from client.i18n import N_, _
from client.terminal import stdio
from client.terminal.qr import draw_qr
from client.web.site.export import hosting_config, write_site

CHECK_PAUSES = (2, 4, 8, 16, 30)
"""Seconds between tries. New rules and a new way to sign in take a moment to apply."""
ADVICE = {
    r"Failed to make request|Timeout reached|npm.* network": N_("Check your connection."),
    r"(?i)project quota|quota for projects": N_(
        "Delete a project that you do not need, or name one with --project."
    ),
    r"HTTP Error: 403": N_(
        "A new project may need a minute. The account must own it, and have accepted the terms at"
        " https://console.firebase.google.com/."
    ),
    r"HTTP Error: (429|5\d\d)": N_("Google may be busy, so wait a minute."),
}
"""What to do, by the first pattern that is in the cause."""


def deploy(
    project_id: str | None, other_hosts: Sequence[str] | None, *, new_link: bool, qr: bool
) -> None:
    """With `other_hosts` None, the friends who may open rooms stay the same."""
    named = None if other_hosts is None else hosts.read_keys(other_hosts)
    wanted = None if project_id is None else read_project_id(project_id)
    tool.require_node()
    if not tool.folder().exists():
        with _step(_("Fetch Google's Firebase CLI, once")):
            tool.fetch()
    web.fetch_once()
    with tempfile.TemporaryDirectory() as scratch:
        cli = Tool(Path(scratch))
        with _step(_("Sign in to Google")):
            projects = google.sign_in(cli)
        with _step(_("Find or make the project")):
            project = Project(cli, google.choose_project(cli, wanted, projects))
        address, site, listed = _prepare(project)
        keys = hosts.keys_to_list(address, named, listed, new_link=new_link)
        with _step(_("Upload the rules and the page")):
            write_site(cli.scratch / PUBLIC)
            project.publish(rules_text(keys), site, hosting_config())
    with _step(_("Play a move")):
        _check(address)
    stored = settings.load()
    # A page that the owner has named, such as the site under a domain of their own, stays.
    page = stored.page if stored.page and stored.firebase == address else site.default_url
    page = settings.remember(firebase=address, page=read_page(page)).page
    google.forget_unfinished()
    _show(address, HostLink(hosts.link_key(address), address).link(page), qr=qr)


def _prepare(project: Project) -> tuple[Address, HostingSite, list[str]]:
    """Make the parts that the project lacks. Also gives the host keys that its rules list now."""
    with _step(_("See what {project} holds").format(project=project.id)):
        apps, rules, site = project.apps(), project.rules(), project.site()
        _confirm(project, list(_other_uses(project, apps, rules, site)))
    google.remember_unfinished(project.id)
    if not rules:
        region = nearest_region(localtime().tm_gmtoff / 3600)
        with _step(_("Make the database in {region}").format(region=region)):
            project.make_database(region)
    with _step(_("Find or make the web app and its site")):
        web_apps = [app for app in apps if app.platform == "WEB"]
        app = next((app for app in web_apps if app.display_name == NAME), None)
        app = app or (web_apps[0] if web_apps else project.make_app())
        site = site or project.site() or project.make_site()
        address = project.address(app)
    listed = rules.host_keys if rules and rules.are_ours else []
    if listed and listed[0] != hosts.host_key(address):
        warning = _(
            "The rules came from another machine. Its host key, its host link and the friends'"
            " keys that it listed would stop working."
        )
        _confirm(project, [warning])
        listed = []
    with _step(_("Turn on anonymous sign-in")):
        project.allow_anonymous_sign_in()
    return address, site, listed


def _other_uses(
    project: Project, apps: list[WebApp], rules: LiveRules | None, site: HostingSite | None
) -> Iterator[str]:
    if not (rules and rules.are_ours):
        if rules and (rules.places != set() or project.has_data()):
            yield _("The database is used for something else. Its rules would be replaced.")
        if any(app.display_name != NAME for app in apps):
            yield _("The project has other apps. Anyone could sign in to them anonymously.")
    if site and project.shows_another_page(site):
        line = _("{url} has a page that firebase deploy did not publish. It would be replaced.")
        yield line.format(url=site.default_url)


def _confirm(project: Project, warnings: list[str]) -> None:
    if not warnings:
        return
    stdio.discard_typing()
    prompt = _("To go on all the same, type {project}. To stop, press Enter.")
    print(*warnings, prompt.format(project=project.id), sep="\n", flush=True)
    if (stdio.read_line() or "").lower() != project.id:
        google.forget_unfinished()
        message = _("{project} was left as it is. Name another or a new project with --project.")
        raise Failure(message.format(project=project.id))


def _check(address: Address) -> None:
    for pause in (0, *CHECK_PAUSES):
        sleep(pause)
        *_passed, last = check(address)
        if last.ok:
            return
    raise ToolFailure(f"{last.title}: {last.fix}")


def _show(address: Address, link: str, *, qr: bool) -> None:
    print("\n" + _("Saved. Rooms that you host now live at {url}.").format(url=address.url))
    if qr and sys.stdout.isatty():
        stdio.console().print(*draw_qr(link), sep="\n")
    line = _("Whoever has the host link can open rooms, so give it only to those you trust:")
    print(line, link, sep="\n")


@contextmanager
def _step(title: str) -> Iterator[None]:
    print(f"{title}...", flush=True)
    try:
        yield
    except ToolFailure as failure:
        message = _("{trial}: FAILED").format(trial=title) + ". " + str(failure)
        for pattern, advice in ADVICE.items():
            if re.search(pattern, str(failure)):
                message += " " + _(advice)
                break
        message += " " + _("Run the same command again to go on from here.")
        raise Failure(message) from None
