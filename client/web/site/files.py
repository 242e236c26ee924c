"""Every file of the site: the page, our own Python for its worker, and the runtime.

Our files lie in one folder and the runtime in another, each named after its contents. So no cache
can mix two versions, and a browser never asks twice for a file.
"""

import gettext
import gzip
import io
import json
import re
import zipfile
from collections.abc import Callable
from functools import cached_property, partial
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
OTHER_SOURCES = ("client/locales/*/*.po", "client/web/site/*.py")
AT_THE_TOP = ("index.html", "offline.js", "manifest", "icon")
"""A browser remembers the addresses of these, so they are the same in every version."""
NEVER_LOADED = ("LICENSE", "python_stdlib.zip")
LINK = re.compile(r'(?:(?<=href=")|(?<=src="))[^"]+')
LIBRARY = re.compile(r'("[./]+/)(?=(?:pyodide|libsodium-sumo|lit-html|lean-qr)/|msgspec)')
"""Our scripts name the runtime's files as if those lay among them."""
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "style-src 'self'; img-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "connect-src 'self'"
)

Maker = Callable[[], bytes]


class Site:
    """Each file is made when it is first asked for. Without the runtime there are none."""

    def __init__(self, *, exported: bool = False) -> None:
        # An exported page has to reach whichever database its link names.
        self.policy = f"{POLICY} https: http:" if exported else POLICY
        self.libraries = f"runtime-{runtime.folder().name}"
        self._made: dict[str, PageFile] = {}
        self._listed: dict[str, Maker] = {}

    @cached_property
    def version(self) -> str:
        """The folder of our own files. It is named after all that they are made from."""
        digest = sha256(self.libraries.encode())
        for path in (*_matching(*PYTHON, *OTHER_SOURCES), *_page_files()):
            digest.update(path.read_bytes())
        return f"cheat-{digest.hexdigest()[:12]}"

    def names(self) -> list[str]:
        """Those at the top come last, since they lead to the others."""
        return sorted(self._makers(), key=lambda name: ("/" not in name, name))

    def file(self, name: str) -> PageFile | None:
        # Anyone can ask for a name that is not there, so that must cost no look at the disk.
        self._listed = self._listed or self._makers()
        if name not in self._made and (make := self._listed.get(name)):
            gzipped = make()
            etag = f'W/"{sha256(gzipped).hexdigest()[:16]}"'
            self._made[name] = PageFile(gzipped, etag, immutable="/" in name)
        return self._made.get(name)

    def _makers(self) -> dict[str, Maker]:
        if not (fetched := runtime.files()):
            return {}
        own = {self._place(path): self._maker(path) for path in _page_files()}
        own[f"{self.version}/given.js"] = _given
        own[f"{self.version}/game.zip"] = _game
        own["NOTICES.txt"] = lambda: runtime.notices(self.libraries).encode()
        makers: dict[str, Maker] = {name: partial(_gzipped, make) for name, make in own.items()}
        return makers | {f"{self.libraries}/{n}": path.read_bytes for n, path in fetched.items()}

    def _place(self, path: Path) -> str:
        name = str(path.relative_to(PAGE))
        return name if name.startswith(AT_THE_TOP) else f"{self.version}/{name}"

    def _maker(self, path: Path) -> Maker:
        if path.name == "index.html":
            return self._index
        if path.name == "offline.js":
            return self._service_worker
        return partial(self._script, path) if path.suffix == ".js" else path.read_bytes

    def _index(self) -> bytes:
        """The policy is in the page too, for a static host that sends no headers of ours."""
        text = (PAGE / "index.html").read_text("utf-8").replace("{policy}", self.policy)
        return LINK.sub(lambda link: self._place(PAGE / link[0]), text).encode()

    def _script(self, path: Path) -> bytes:
        return LIBRARY.sub(rf"\1../{self.libraries}/", path.read_text("utf-8")).encode()

    def _service_worker(self) -> bytes:
        needed = [name for name in self.names() if "/" in name and not name.endswith(NEVER_LOADED)]
        given = (
            f"const VERSION = {json.dumps(self.version)};\nconst FILES = {json.dumps(needed)};\n"
        )
        return given.encode() + (PAGE / "offline.js").read_bytes()


def _matching(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def _page_files() -> list[Path]:
    return sorted(path for path in PAGE.rglob("*.*") if path.suffix != ".ts")


def _gzipped(make: Maker) -> bytes:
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
    contents = {str(path.relative_to(ROOT)): path.read_bytes() for path in _matching(*PYTHON)}
    for language in languages():
        for name, catalogue in compiled(language).items():
            contents[f"client/locales/{language}/{name}.mo"] = catalogue
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in contents.items():
            zipped.writestr(zipfile.ZipInfo(name), content)  # With no date, so the ETag holds.
    return archive.getvalue()
