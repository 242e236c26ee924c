"""`firebase setup`, `firebase check` and `firebase forget`. Each returns its exit status."""

import os
import select
import shutil
import sys
import termios
from collections.abc import Sequence

from client.access import rules_text
from client.core.address import Address
from client.core.room.host_link import HostLink
from client.errors import Failure
from client.files import settings
from client.firebase import hosts, tool
from client.firebase.setup import MAX_CONFIG, is_whole, read_config, read_page, read_project
from client.i18n import _

END_OF_INPUT = b"\x04"
QUIET_SECONDS = 0.3
"""A paste is over when nothing more has come for this long."""


def setup(
    url: str | None,
    api_key: str | None,
    other_hosts: Sequence[str] | None = None,
    page: str | None = None,
) -> int:
    """The rules let this machine, its host link and `other_hosts` open rooms. None: as before."""
    named = None if other_hosts is None else hosts.read_keys(other_hosts)
    stored, page = settings.load(), None if page is None else read_page(page)
    if stored.firebase and page is not None and url is api_key is other_hosts is None:
        settings.remember(page=page)
        print(_("Saved. Links to your rooms lead to {url}").format(url=page or "-"))
        _show_host_link(stored.firebase, page)
        return 0
    address = read_config(_read_paste()) if url is api_key is None else _from_flags(url, api_key)
    key, link_key, *others = hosts.keys_to_list(address, named, [])
    if page is None:
        page = stored.page if address == stored.firebase else ""
    settings.remember(firebase=address, page=page)
    print(rules_text([key, link_key, *others]))
    print(_("Saved. Rooms that you host now live at {url}.").format(url=address.url))
    line = _("Under these rules this machine can open rooms. Friends listed with --hosts: {count}.")
    print(line.format(count=len(others)))
    print(_("If the project is a friend's, they may need your host key: {key}").format(key=key))
    print(_("1. In the console, enable Authentication > Sign-in method > Anonymous."))
    print(_("2. Publish the rules above under Databases & Storage > Realtime Database > Rules."))
    print(_("3. Run firebase check."))
    _show_host_link(address, page)
    return 0


def check() -> int:
    if not (address := settings.load().firebase):
        raise Failure(_("No Firebase project is set up. Run firebase deploy first."))
    from client.firebase.check import check as findings

    print(_("Checking {url}").format(url=address.url), flush=True)
    ready = True
    for finding in findings(address):
        line = _("{trial}: ok") if finding.ok else _("{trial}: FAILED")
        print("  " + line.format(trial=finding.title), flush=True)
        if not finding.ok:
            print(finding.fix, file=sys.stderr)
            ready = False
    if ready:
        print(_("Ready. Host a room and send the invite; guests need nothing else."))
    return 0 if ready else 1


def forget() -> int:
    settings.remember(firebase=None, page="")
    if tool.account_folder().exists():
        shutil.rmtree(tool.account_folder())
    print(_("No Firebase project is set up now. Rooms that you host live on this machine."))
    return 0


def _show_host_link(address: Address, page: str) -> None:
    if page:
        print(_("Under the rules that firebase setup prints, this host link can start a room:"))
        print(HostLink(hosts.link_key(address), address).link(page))


def _from_flags(url: str | None, api_key: str | None) -> Address:
    if url and api_key and (address := read_project(url, api_key)).api_key:
        return address
    raise Failure(_("Give both --database and --api-key, or neither to paste the config."))


def _read_paste() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.buffer.read(MAX_CONFIG * 4 + 1).decode(errors="replace")
    terminal = sys.stdin.fileno()
    usual, unbuffered = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    unbuffered[3] &= ~termios.ICANON  # The closing brace may have no line end after it.
    unbuffered[6][termios.VMIN], unbuffered[6][termios.VTIME] = 1, 0
    termios.tcsetattr(terminal, termios.TCSANOW, unbuffered)
    try:
        print(_("Paste your web app's config from the Firebase console (Ctrl-C to cancel):"))
        return _read_to_closing_brace(terminal)
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, usual)
        print()


def _read_to_closing_brace(terminal: int) -> str:
    pasted, text = b"", ""
    while len(text) <= MAX_CONFIG and not is_whole(text) and END_OF_INPUT not in pasted:
        pasted += os.read(terminal, 4096) or END_OF_INPUT
        text = pasted.decode(errors="replace")
    # The snippet goes on after the brace, and the shell would run whatever is left unread.
    while select.select([terminal], [], [], QUIET_SECONDS)[0] and os.read(terminal, 4096):
        pass
    return text
