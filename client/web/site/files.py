"""Every file of the site: the page, our own Python for its worker, and the runtime."""

import gettext
import gzip
import io
import json
import zipfile
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path

from client.core.game import HOLD
from client.core.plans import LONGEST_CHAT, LONGEST_NAME
from client.core.settings import FORMAT
from client.files.languages import compiled, languages
from client.lan.database.pages import PageFile
from client.web.site import runtime
from client.web.site.words import WORDS

ROOT = Path(__file__).parents[3]
PAGE = ROOT / "client" / "web" / "page"
PYTHON = (
    "models/*.py",
    "engine/**/*.py",
    "client/__init__.py",
    "client/errors.py",
    "client/i18n.py",
    "client/core/**/*.py",
    "client/model/*.py",
    "client/present/**/*.py",
    "client/firebase/__init__.py",
    "client/firebase/account.py",
    "client/firebase/endpoints.py",
    "client/firebase/follower.py",
    "client/firebase/replies.py",
    "client/web/__init__.py",
    "client/web/worker/*.py",
)
"""All that the worker imports."""
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; connect-src 'self'"
)


class Site:
    """Each file is made when it is first asked for. Without the runtime there are none."""

    def __init__(self, *, exported: bool = False) -> None:
        # An exported page has to reach whichever database its link names.
        self.policy = f"{POLICY} https: http:" if exported else POLICY
        self._made: dict[str, PageFile] = {}

    def names(self) -> list[str]:
        return sorted(self._makers())

    def file(self, name: str) -> PageFile | None:
        if name not in self._made and (make := self._makers().get(name)):
            gzipped = make()
            self._made[name] = PageFile(gzipped, f'W/"{sha256(gzipped).hexdigest()[:16]}"')
        return self._made.get(name)

    def _makers(self) -> dict[str, Callable[[], bytes]]:
        if not (fetched := runtime.files()):
            return {}
        own: dict[str, Callable[[], bytes]] = {
            str(path.relative_to(PAGE)): path.read_bytes
            for path in PAGE.rglob("*.*")
            if path.suffix != ".ts"
        }
        own["index.html"] = self._index
        own["given.js"] = _given
        own["game.zip"] = _game
        own["NOTICES.txt"] = lambda: runtime.notices().encode()
        makers: dict[str, Callable[[], bytes]] = {n: partial(_gzipped, m) for n, m in own.items()}
        return makers | {name: path.read_bytes for name, path in fetched.items()}

    def _index(self) -> bytes:
        """The policy is in the page too, for a static host that sends no headers of ours."""
        return (PAGE / "index.html").read_bytes().replace(b"{policy}", self.policy.encode())


def _gzipped(make: Callable[[], bytes]) -> bytes:
    return gzip.compress(make(), mtime=0)


def _given() -> bytes:
    """What the page's scripts are told by ours. given.d.ts describes it."""
    words = {}
    for language in languages():
        catalogue = gettext.NullTranslations()
        for each in compiled(language, "page").values():
            catalogue = gettext.GNUTranslations(io.BytesIO(each))
        words[language] = {key: catalogue.gettext(text) for key, text in WORDS.items()}
    given = {"WORDS": words, "LONGEST_NAME": LONGEST_NAME, "LONGEST_CHAT": LONGEST_CHAT}
    given |= {"SETTINGS_FORMAT": FORMAT, "HOLD_MS": HOLD * 1000, "NO_PACKAGES": runtime.NO_PACKAGES}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in given.items())
    return "".join(lines).encode()


def _game() -> bytes:
    paths = sorted(path for pattern in PYTHON for path in ROOT.glob(pattern))
    contents = {str(path.relative_to(ROOT)): path.read_bytes() for path in paths}
    for language in languages():
        for name, catalogue in compiled(language).items():
            contents[f"client/locales/{language}/{name}.mo"] = catalogue
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in contents.items():
            zipped.writestr(zipfile.ZipInfo(name), content)  # With no date, so the ETag holds.
    return archive.getvalue()
