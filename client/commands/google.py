"""The owner's Google account: signing in, and finding or making the project to deploy to."""

import re
import secrets
from pathlib import Path
from typing import Literal

from msgspec import Struct

from client.errors import Failure
from client.files import home, settings
from client.firebase.project import NAME
from client.firebase.tool import Tool, ToolFailure, account_folder
from client.i18n import _
from client.terminal import stdio

SIGNED_OUT = r"HTTP Error: 401|credentials are no longer valid"
ALREADY_THERE = r"HTTP Error: 409"
CLOUD_TERMS = "https://console.cloud.google.com/"
FIREBASE_TERMS = "https://console.firebase.google.com/?forceCheckTos=true"


class GoogleUser(Struct):
    email: str


class GoogleLogin(Struct):
    user: GoogleUser


class ListedProject(Struct, rename="camel"):
    project_id: str
    display_name: str = ""


class UnfinishedDeploy(Struct, frozen=True):
    format: Literal[1]
    project: str


def sign_in(tool: Tool) -> list[ListedProject]:
    """Gives the account's projects, since listing them is what shows that a sign-in still holds."""
    if logins := tool.ask(list[GoogleLogin], "login:list"):
        try:
            projects = tool.ask(list[ListedProject], "projects:list")
        except ToolFailure as failure:
            if not re.search(SIGNED_OUT, str(failure)):
                raise
        else:
            print(_("Signed in as {email}.").format(email=logins[0].user.email))
            return projects
    while not _trade_a_code(tool):
        print(_("Google did not accept that code. Here is a new address."))
    return tool.ask(list[ListedProject], "projects:list")


def _trade_a_code(tool: Tool) -> bool:
    """The browser may be on any device, so this works over SSH too."""
    session, address = re.findall(r"(?m)^ +(\S+)$", tool.run("login"))[:2]
    line = _("Open this address on any device, and sign in. Its session ID should be {session}.")
    print(line.format(session=session), address, sep="\n")
    words: list[str] = []
    while not words:
        words = _wait(_("Then paste the code that Google shows:")).split()
    try:
        tool.run("login", "--", words[-1].strip("\"'"))  # The page may show it within a command.
    except ToolFailure:
        return False
    return True


def choose_project(tool: Tool, wanted: str | None, projects: list[ListedProject]) -> str:
    """The project's ID. It is made if the account has none of that ID."""
    begun = home.load(_unfinished(), UnfinishedDeploy).project if _unfinished().exists() else None
    project = wanted or _stored_project(projects) or begun or _project_by_name(projects)
    if project not in (each.project_id for each in projects):
        print(_("Making the project {project}.").format(project=project), flush=True)
        _make_project(tool, project, begun=project == begun)
    return project


def remember_unfinished(project: str) -> None:
    """Until the settings have the project, this is how a new run finds it."""
    home.save_json(_unfinished(), UnfinishedDeploy(1, project))


def forget_unfinished() -> None:
    _unfinished().unlink(missing_ok=True)


def _unfinished() -> Path:
    return account_folder() / "deploy.json"


def _stored_project(projects: list[ListedProject]) -> str | None:
    if not (stored := settings.load().firebase):
        return None
    project = stored.host.partition(".")[0].removesuffix("-default-rtdb")
    if project not in (each.project_id for each in projects):
        message = _(
            "Your rooms live at {url}, which is not a project of this Google account. Name a"
            " project with --project, or run firebase forget to start afresh with any account."
        )
        raise Failure(message.format(url=stored.url))
    return project


def _project_by_name(projects: list[ListedProject]) -> str:
    """One that an earlier run has made, perhaps on another machine, or else a new ID."""
    ours = [each.project_id for each in projects if each.display_name == NAME]
    if len(ours) > 1:
        message = _("Several of your projects are called Cheat. Name one with --project: {ids}")
        raise Failure(message.format(ids=", ".join(ours)))
    return ours[0] if ours else f"cheat-{secrets.token_hex(4)}"


def _make_project(tool: Tool, project: str, *, begun: bool) -> None:
    """Google makes a Cloud project and then adds Firebase, and may stop between the two."""
    remember_unfinished(project)
    create = ("projects:create", project, "--display-name", NAME)
    add_firebase = ("projects:addfirebase", project)
    command: tuple[str, ...] = create
    while True:
        try:
            tool.ask(dict, *command)
            return
        except ToolFailure as failure:
            cause = str(failure)
            if "Firebase Terms of Service" in cause:
                _have_terms_accepted(FIREBASE_TERMS)
                command = add_firebase
            elif "Terms of Service" in cause:
                _have_terms_accepted(CLOUD_TERMS)
            elif not re.search(ALREADY_THERE, cause):
                raise
            elif command == add_firebase:
                return  # It is whole, but too new to be listed.
            elif begun:
                command = add_firebase
            else:
                forget_unfinished()
                message = _("The project ID {project} is taken. Name another with --project.")
                raise Failure(message.format(project=project)) from None


def _have_terms_accepted(address: str) -> None:
    print(_("Google asks you to accept its terms, with the same account, at:"), address, sep="\n")
    _wait(_("Press Enter when you have."))


def _wait(prompt: str) -> str:
    stdio.discard_typing()
    print(prompt, flush=True)
    if (line := stdio.read_line()) is None:
        raise Failure(_("Google needs a person here. Run firebase deploy in a terminal."))
    return line
