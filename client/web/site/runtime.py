"""Other people's code that the page runs on. It is fetched once, and never committed."""

import gzip
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from client.errors import Failure
from client.files import home
from client.i18n import _
from client.web.site import precompile

FETCH_SECONDS = 600
NO_PACKAGES = json.dumps({"info": {"abi_version": "2026_0", "python": "3.14.2"}, "packages": {}})
"""Pyodide wants a list of the packages that it may install. We ask it for none."""
WHEEL_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str
    notice: str
    """Its licence, and where its source is."""
    files: tuple[str, ...] = ()
    """What the site takes from an npm package. A wheel has none listed, and is kept whole."""


PACKAGES = (
    Package(
        "pyodide",
        "314.0.7",  # 314.0.8 lacks its guard against a fault in iOS's WebAssembly.
        "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0",
        "Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/\n"
        "Source: https://github.com/pyodide/pyodide\n"
        "It contains Python, under the PSF License, https://docs.python.org/3/license.html\n"
        "pyodide/stdlib.zip is its python_stdlib.zip, with some modules compiled or left out",
        ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"),
    ),
    Package(
        "libsodium-sumo",
        "0.8.4",
        "c51e7573c7b048acd07ec7b8677640208e9c00e0ab11416d3895bf6e299e5f7e",
        "ISC License, in libsodium-sumo/LICENSE",
        ("LICENSE", "dist/modules-sumo-esm/libsodium-sumo.mjs"),
    ),
    Package(
        "lit-html",
        "3.3.3",
        "ae004138a6327c362fee8e48db2a8ee9619a6ca3014c802857395e6ac447a0eb",
        "BSD 3-Clause License, in lit-html/LICENSE",
        ("LICENSE", "lit-html.js", "directive.js", "directive-helpers.js", "directives/repeat.js"),
    ),
    Package(
        "lean-qr",
        "2.7.4",
        "e751d84a17c979a79d231828b9a3da0595614340d0d1138dec557ddc63deb10e",
        "MIT License, in lean-qr/LICENSE",
        ("LICENSE", "nano.mjs"),
    ),
    Package(
        "msgspec",
        "0.23.0",
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
        "BSD 3-Clause License, inside msgspec.whl",
    ),
)


def folder() -> Path:
    """It is named after its contents, so a release with other versions fetches its own."""
    pins = sha256(
        repr((PACKAGES, precompile.ALSO_USED, precompile.NEVER_USED)).encode()
    ).hexdigest()[:12]
    return home.data_folder() / "web" / pins


def files() -> dict[str, Path]:
    """Each file, gzipped, by its name in the site. Empty until `fetch` has succeeded."""
    root = folder()
    return {str(path.relative_to(root).with_suffix("")): path for path in root.rglob("*.gz")}


def fetch(report: Callable[[int, Package], object]) -> None:
    """The folder appears whole or not at all. `report` hears of each package, counted from 1."""
    if not shutil.which("npm"):
        raise Failure(_("The page's runtime is fetched with npm. Install Node.js, and try again."))
    target = folder()
    with home.writing(target), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        plain, draft = Path(scratch, "plain"), Path(scratch, "draft")
        for number, package in enumerate(PACKAGES, 1):
            report(number, package)
            archive = _download(package, Path(scratch, str(number)))
            for name, content in _contents(package, archive):
                _write(plain / name, content)
        for library in plain.glob("pyodide/python_stdlib.zip"):
            _precompile(library)
        for path in filter(Path.is_file, plain.rglob("*")):
            _write(draft / f"{path.relative_to(plain)}.gz", gzip.compress(path.read_bytes()))
        with suppress(OSError):  # Another terminal has just done the same.
            draft.rename(target)


def notices(place: str) -> str:
    listed = (f"{each.name} {each.version}\n{each.notice}\n" for each in PACKAGES)
    return "\n".join((f"This page runs on the following, in {place}.\n", *listed))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _precompile(library: Path) -> None:
    """Make stdlib.zip. With a Node too old to run Pyodide it is a copy, and the page is slower."""
    shutil.copy(library, library.with_name("stdlib.zip"))
    script = f"""
        import {{ readFileSync, writeFileSync }} from "fs";
        import {{ loadPyodide }} from "./pyodide.mjs";
        const python = await loadPyodide({{ lockFileContents: {json.dumps(NO_PACKAGES)} }});
        python.runPython(readFileSync(process.argv[1], "utf8"));
        writeFileSync("stdlib.zip", python.FS.readFile("{precompile.COMPILED}"));
    """
    command = ["node", "--input-type=module", "--eval", script, precompile.__file__]
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(command, cwd=library.parent, capture_output=True, timeout=FETCH_SECONDS)


def _download(package: Package, into: Path) -> Path:
    into.mkdir()
    if package.files:
        command = ["npm", "pack", "--ignore-scripts", f"{package.name}@{package.version}"]
    else:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        command += [*WHEEL_PLATFORM, f"{package.name}=={package.version}"]
    failed = _("Cannot fetch {package}: {reason}")
    try:
        done = subprocess.run(
            command, cwd=into, capture_output=True, errors="replace", timeout=FETCH_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Failure(failed.format(package=package.name, reason=_("No answer."))) from None
    archive = next(into.iterdir(), None)
    if done.returncode or not archive:
        raise Failure(failed.format(package=package.name, reason=done.stderr.strip()[:300]))
    if sha256(archive.read_bytes()).hexdigest() != package.sha256:
        reason = _("What came is not the file that this version of Cheat expects.")
        raise Failure(failed.format(package=package.name, reason=reason))
    return archive


def _contents(package: Package, archive: Path) -> Iterator[tuple[str, bytes]]:
    if not package.files:
        yield f"{package.name}.whl", archive.read_bytes()
        return
    with tarfile.open(archive) as tar:
        for name in package.files:
            member = tar.extractfile(f"package/{name}")
            assert member
            yield f"{package.name}/{name}", member.read()
